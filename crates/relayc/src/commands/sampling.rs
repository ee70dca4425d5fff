//! The flag `--allow-sampled`, which every command that needs a pass shares.

use relayc_core::Checked;

/// Whether a sample may stand in for a proof.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct SamplingArgs {
    /// Pass a board with no proof if no failure is found. `status` does not count such a pass
    #[arg(long)]
    pub(super) allow_sampled: bool,
}

impl SamplingArgs {
    /// Turns an unproved verdict into a sampled pass, if the flag is set.
    pub(super) fn apply_to(self, checked: Checked) -> Checked {
        if self.allow_sampled { checked.allowing_sampled() } else { checked }
    }
}
