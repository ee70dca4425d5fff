//! The command `relayc open`: serve a folder's boards to a page in the browser.

use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use relayc_core::has_extension;
use relayc_server::Server;
use relayc_workspace::{Disk, Workspace};

use crate::exit::{CliError, Result};
use crate::show::{self, style::sanitize};
use crate::watch::WatchArgs;

#[derive(clap::Args)]
#[command(
    after_help = "It serves the workspace that you are in, or else this folder, to this machine \
    alone. The first line that it prints is the address. Ctrl-C stops it.\n\n\
    Examples:\n  relayc open\n  relayc open xor.rg\n  relayc open --port 8080 --no-browser"
)]
pub(crate) struct Args {
    /// A board or a stage to show first, or another folder to serve
    file: Option<PathBuf>,
    /// The port to listen on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    #[command(flatten)]
    following: WatchArgs,
}

/// Runs `relayc open`.
pub(crate) fn run(args: &Args) -> Result {
    let (folder, route) = destination(args.file.as_deref())?;
    let port = args.port.unwrap_or(0);
    let server = Server::bind(&folder, port, args.following.poll)
        .map_err(|why| CliError::new(format!("cannot listen on port {port}: {why}")))?;
    let address = server.address() + &route;
    show::data(&format!("{address}\n"))?;
    show::err(&format!("Serving {}. Ctrl-C stops it.\n", sanitize(&folder.to_string_lossy())))?;
    if !args.no_browser && open::that_detached(&address).is_err() {
        show::err("No browser could be started. Open that address in yours.\n")?;
    }
    match server.run().map_err(|why| CliError::new(format!("the server has stopped: {why}")))? {}
}

/// The folder to serve, and what to put after the address to show a board or a stage.
fn destination(file: Option<&Path>) -> Result<(PathBuf, String)> {
    let locate = |path: &Path| path.canonicalize().map_err(|why| CliError::file("open", path, why));
    let top = |folder: &Path| {
        Ok::<_, CliError>(
            Workspace::find(&Disk, folder)?.map_or(folder.to_owned(), |it| it.root().to_owned()),
        )
    };
    let route = |kind: &str, name: &str| {
        format!("#/{kind}/{}", utf8_percent_encode(name, NON_ALPHANUMERIC))
    };
    let here = top(&locate(&super::current_folder()?)?)?;
    let Some(file) = file else { return Ok((here, String::new())) };
    if file.is_dir() {
        return Ok((top(&locate(file)?)?, String::new()));
    }
    if !has_extension(file, "rg") && !file.exists() {
        let named =
            relayc_core::Compiler::new(&Disk, &here).named_stage(&file.to_string_lossy())?;
        return Ok((here, route("stage", &named.name)));
    }
    let path = locate(file)?;
    let folder = if path.starts_with(&here) { here } else { top(&path.with_file_name(""))? };
    let names =
        path.strip_prefix(&folder).unwrap_or(&path).iter().map(|name| name.to_string_lossy());
    let kind = if has_extension(file, "toml") { "stage" } else { "board" };
    if kind == "board" && !has_extension(&path, "rg") {
        return Err(CliError::file(
            "open",
            file,
            "the page shows only boards whose names end in .rg",
        ));
    }
    let route = route(kind, &Vec::from_iter(names).join("/"));
    Ok((folder, route))
}
