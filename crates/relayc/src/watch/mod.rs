//! Follows a board from save to save. Events only say when to look; what counts as a save is
//! that the compiler would now read something other than its [`Recording`].

mod screen;
mod watcher;

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use relayc_core::{Checked, Compiled, Compiler, try_check};
use relayc_grade::{Effort, GradeOptions};
use relayc_workspace::{Disk, GradingProgress, Recording, observe_grading};

pub(crate) use self::screen::Screen;
use self::watcher::{Wake, Watcher};
use crate::exit::Result;

/// The flags of every command that follows saves.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct WatchArgs {
    /// Look for saves four times a second, on a drive that does not report them (NFS, WSL's /mnt/c)
    #[arg(long)]
    pub(crate) poll: bool,
}

/// Something that has happened to a watched board.
pub(crate) enum Update<'a> {
    Unreadable(io::Error),
    /// Any further file that is read through the compiler now is followed too.
    Compiled(&'a Compiled),
    /// Unless another save came first.
    Graded(Box<Checked>),
}

/// Compiles a board at every save, until there is an error. `folder` is kept as a path, since a
/// checkout may replace the folder that this process is in.
///
/// The board is graded only if there is a `report_progress`, which another thread calls while a
/// grading is slow.
pub(crate) fn follow(
    folder: &Path,
    file: &Path,
    following: WatchArgs,
    report_progress: Option<&(dyn Fn(GradingProgress) + Sync)>,
    mut update: impl FnMut(Update<'_>, &mut Compiler<'_>) -> Result<()>,
) -> Result {
    let mut watcher = Watcher::new(following.poll);
    loop {
        let recording = Recording::of(Disk);
        let mut compiler = Compiler::new(&recording, folder);
        let cancel = &AtomicBool::new(false);
        thread::scope(|scope| {
            match compiler.compile_for_check(file) {
                Ok(compiled) => {
                    update(Update::Compiled(&compiled), &mut compiler)?;
                    let graded = watcher.grading_sender();
                    if let Some(report_progress) = report_progress {
                        scope.spawn(move || {
                            let checked = observe_grading(report_progress, |on_progress| {
                                let options = GradeOptions::new(Effort::Full, cancel);
                                try_check(compiled, &GradeOptions { on_progress, ..options })
                            });
                            checked.map(graded)
                        });
                    }
                }
                Err(error) => update(Update::Unreadable(error), &mut compiler)?,
            }
            let mut await_save = || {
                while let Wake::Graded(checked) = watcher.wait(&recording) {
                    update(Update::Graded(checked), &mut compiler)?;
                }
                Ok(())
            };
            let result: Result<()> = await_save();
            cancel.store(true, Ordering::Relaxed);
            result
        })?;
    }
}
