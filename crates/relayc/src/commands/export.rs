//! The command `relayc export`: write a save, SVG, Verilog, a netlist or AIGER.

use std::path::{Path, PathBuf};

use relayc_core::{Compiler, Error, explain_fault, has_extension, make};
use relayc_diagnostic::words::counted;
use relayc_sim::Engine;
use relayc_syntax::Reference;
use relayc_workspace::game;

use super::output::Output;
use super::steps::StepArgs;
use crate::exit::{CliError, Exit, Result};
use crate::show::{self, diagnostic};

#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  relayc export svg xor.rg\n  relayc export game -o save.json")]
pub(crate) enum Args {
    /// Write a save for the browser game. Loading it there replaces all that the game holds
    #[command(after_help = "Example:\n  relayc export game -o save.json")]
    Game {
        /// The boards, with the parts in them [default: the whole workspace]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Draw a board as a picture for a web page, lit as any steps leave it
    #[command(after_help = "Example:\n  relayc export svg xor.rg \"a=1 b=0\" -o xor.svg")]
    Svg {
        /// The board
        file: PathBuf,
        #[command(flatten)]
        steps: StepArgs,
        #[command(flatten)]
        output: Output,
    },
    /// Write a Verilog module that follows a board tick for tick
    #[command(after_help = "Example:\n  relayc export verilog xor.rg -o xor.v")]
    Verilog(Board),
    /// Write a board's relays as the text that `build` reads
    #[command(after_help = "Example:\n  relayc export netlist xor.rg -o xor.net")]
    Netlist(Board),
    /// Write a board or a netlist against its stage for a model checker, with one output that means "wrong"
    #[command(after_help = "Example:\n  relayc export aiger dff.rg -o dff.aig")]
    Aiger {
        #[command(flatten)]
        board: Board,
        /// Write the text form, as for a file that ends in .aag, and not the binary one
        #[arg(long)]
        ascii: bool,
    },
}

#[derive(clap::Args)]
pub(crate) struct Board {
    /// The board
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

/// Runs `relayc export`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| match args {
        Args::Game { files, output } => save(compiler, files, output),
        Args::Svg { file, steps, output } => svg(compiler, file, steps, output),
        Args::Verilog(Board { file, output }) => {
            let compiled = super::compile(compiler, file)?;
            output.write(&relayc_export::verilog(
                &stem(file),
                super::netlist_of(&compiled, "export")?,
            ))
        }
        Args::Netlist(board) => netlist(compiler, board),
        Args::Aiger { board, ascii } => aiger(compiler, board, *ascii),
    })
}

fn save(compiler: &mut Compiler<'_>, files: &[PathBuf], output: &Output) -> Result {
    let save = if files.is_empty() {
        let workspace = super::workspace()?;
        let _lock = workspace.lock_for_reading();
        game::export_workspace(&workspace, compiler)?
    } else {
        game::export_files(compiler, files)?
    };
    output.write(&save.to_json())?;
    game::caveats(&save).iter().try_for_each(|caveat| show::warn(caveat))?;
    show::err(&format!(
        "Exported {} and {}.\nLoading this save in the game replaces everything that the game \
         holds. To keep that, export it there and `relayc import` it first.\n",
        counted(save.components.len(), "component"),
        counted(save.drafts.len(), "draft"),
    ))?;
    Ok(Exit::Success)
}

/// Runs the steps, and writes the board as SVG. A step that goes wrong is drawn as it stood then.
fn svg(compiler: &mut Compiler<'_>, file: &Path, steps: &StepArgs, output: &Output) -> Result {
    let compiled = super::compile(compiler, file)?;
    let netlist = super::netlist_of(&compiled, "export")?;
    let map = compiled.net_map().ok_or_else(|| super::has_errors(&compiled, "export"))?;
    let Some(run) = steps.read(netlist)? else { return Ok(Exit::Error) };
    let mut engine = steps.is_given().then(|| Engine::new(netlist));
    let ending =
        engine.iter_mut().try_for_each(|it| run.try_for_each(|inputs| it.step(inputs).map(drop)));
    output.write(&relayc_export::svg(&stem(file), &map, engine.as_ref()))?;
    let Err(fault) = ending else { return Ok(Exit::Success) };
    let fault = explain_fault(&compiled.unit, netlist, &fault);
    show::err(&diagnostic::all(&[fault], compiler.sources(), show::width()))?;
    Ok(Exit::Failure)
}

fn netlist(compiler: &mut Compiler<'_>, Board { file, output }: &Board) -> Result {
    let compiled = super::compile(compiler, file)?;
    let (unit, netlist) = (&compiled.unit, super::netlist_of(&compiled, "export")?);
    let stage = unit.header.stage.as_ref().map(|stage| match &stage.value {
        Reference::Path(written) => compiler.reference(
            &unit.path.with_file_name("").join(written),
            output.file().unwrap_or(Path::new(super::STREAM)),
        ),
        name => Ok(name.clone()),
    });
    let text = make::netlist_of(unit, netlist, stage.transpose()?);
    let refusal =
        |why| Error::Refused(format!("cannot write {} as a netlist: {why}", compiled.name));
    output.write(&text.map_err(refusal)?)
}

fn aiger(compiler: &mut Compiler<'_>, Board { file, output }: &Board, is_ascii: bool) -> Result {
    let compiled = compiler
        .compile_board_or_netlist(file)
        .map_err(|error| CliError::file("read", file, error))?;
    let netlist = super::netlist_of(&compiled, "export")?;
    let refusal = |why: &str| Error::Refused(format!("cannot export {}: {why}", compiled.name));
    let stage =
        compiled.unit.stage.as_ref().ok_or_else(|| refusal("it has no stage to be held to"))?;
    let circuit =
        relayc_grade::tick_circuit(netlist, stage).map_err(|it| refusal(&it.to_string()))?;
    match is_ascii || output.file().is_some_and(|it| has_extension(it, "aag")) {
        true => output.write(&circuit.to_ascii_aiger()),
        false => output.write_binary(&circuit.to_aiger()),
    }
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
