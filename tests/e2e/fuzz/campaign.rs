//! Feeds mutated files to a reader, and keeps those that it cannot take.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use relayc_grade::Rng;
use relayc_tests::{GIVE_UP, repository};
use walkdir::WalkDir;

use super::mutate::mutate;

/// Set to a number, each reader is fuzzed for that long, and not for its usual few cases.
const SECONDS: &str = "RELAYC_FUZZ_SECONDS";
/// One case in so many goes through the whole program too, which draws the errors.
const RUN_WHOLE: u64 = 100;

pub(super) struct Campaign {
    pub name: &'static str,
    /// Each with the place that a mutant of it takes.
    pub seeds: Vec<(PathBuf, Vec<u8>)>,
    pub cases: u64,
    /// The arguments that make relayc read the file `name`, or for `{}` its text.
    pub command: &'static [&'static str],
}

/// The repository's files of one kind.
pub(super) fn seeds(extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let folders =
        ["examples", "stages", "tests/fixtures"].map(|it| repository(it).canonicalize().unwrap());
    let entries = folders.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name());
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|it| {
        it.extension().is_some_and(|it| it == extension) && !it.ends_with("Cargo.toml")
    });
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

impl Campaign {
    /// `read` panics if it finds anything amiss, and otherwise says whether the file was accepted.
    pub(super) fn run(&self, read: impl Fn(&Path, &[u8]) -> bool) {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz");
        fs::create_dir_all(&kept).unwrap();
        let seconds =
            std::env::var(SECONDS).ok().map(|it| Duration::from_secs(it.parse().unwrap()));
        let (sandbox, all) =
            (crate::workspace(&["xor"]), Vec::from_iter(self.seeds.iter().map(|it| it.1.clone())));
        let (start, mut faults, progress) =
            (Instant::now(), BTreeMap::new(), watchdog(kept.join(self.name)));
        let (mut cases, mut accepted, mut slowest) = (0, 0, Duration::ZERO);
        while seconds.map_or(cases < self.cases, |seconds| start.elapsed() < seconds) {
            let mut rng = Rng::new(cases);
            // The shorter of two, since small files give more cases.
            let picks = [(); 2].map(|()| &self.seeds[rng.index(self.seeds.len())]);
            let (path, seed) = picks.into_iter().min_by_key(|it| it.1.len()).unwrap();
            let (bytes, begun) = (mutate(seed, &all, &mut rng), Instant::now());
            progress.send(bytes.clone()).unwrap();
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                if cases % RUN_WHOLE == 0 {
                    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(30_000)])
                        .replace('\0', "");
                    let args = self.command.iter().map(|&it| if it == "{}" { &text } else { it });
                    assert!(sandbox.write(self.name, &bytes).run(&Vec::from_iter(args)).exit <= 2);
                }
                read(path, &bytes)
            }));
            match outcome {
                Ok(is_accepted) => accepted += u64::from(is_accepted),
                Err(panic) => {
                    let text = panic
                        .downcast_ref::<String>()
                        .map(String::as_str)
                        .or(panic.downcast_ref().copied());
                    let kind: String = text
                        .unwrap_or_default()
                        .chars()
                        .filter(|it| !it.is_numeric())
                        .take(40)
                        .collect();
                    faults.entry(kind).or_insert_with(|| {
                        let file = kept.join(format!("{cases}-{}", self.name));
                        fs::write(&file, &bytes).map(|()| file).unwrap()
                    });
                }
            }
            if begun.elapsed() > slowest {
                slowest = begun.elapsed();
                fs::write(kept.join(format!("slowest-{}", self.name)), &bytes).unwrap();
            }
            cases += 1;
        }
        println!("{}: {cases} cases, {accepted} accepted, the slowest in {slowest:.2?}", self.name);
        assert!(faults.is_empty(), "{faults:#?}");
        assert!((1..cases).contains(&accepted), "the mutants are all alike to it");
    }
}

/// Ends the process if the case that it was last sent never does, and keeps that case.
fn watchdog(file: PathBuf) -> mpsc::Sender<Vec<u8>> {
    let (sender, cases) = mpsc::channel();
    thread::spawn(move || {
        let mut last = Vec::new();
        let ending = loop {
            match cases.recv_timeout(2 * GIVE_UP) {
                Ok(case) => last = case,
                Err(ending) => break ending,
            }
        };
        if ending == RecvTimeoutError::Timeout {
            fs::write(&file, last).unwrap();
            std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("{file:?} hangs\n").as_bytes(),
            )
            .unwrap();
            std::process::exit(1);
        }
    });
    sender
}
