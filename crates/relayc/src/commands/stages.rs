//! The command `relayc stages`: list a pack's stages, or show one's lesson.

use relayc_core::Pack;
use relayc_core::next_stage::means_pack;

use crate::exit::Result;
use crate::show::stages;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  relayc stages xor\n  relayc stages learn")]
pub(crate) struct Args {
    /// A stage or a pack: built in, or the path of your own
    #[arg(value_name = "STAGE|PACK")]
    name: Option<String>,
}

/// Runs `relayc stages`.
pub(crate) fn run(args: &Args) -> Result {
    super::with_compiler(|compiler| {
        super::done(&match &args.name {
            None => stages::list(&Pack::of_game()) + &stages::other_packs(),
            Some(name) if means_pack(compiler, name) => stages::list(&compiler.pack(name)?),
            Some(name) => stages::describe(&compiler.named_stage(name)?),
        })
    })
}
