//! The figures in `docs/internals/performance.md`. Arguments choose among the sections, by name.

mod editing;
mod grading;
mod interactive;
mod making;
mod measure;
mod proving;
mod scaling;
mod simulators;
mod synthesis;
mod teaching;

const SECTIONS: [(&str, fn()); 11] = [
    ("simulators", simulators::run),
    ("grading", grading::run),
    ("proving", proving::run),
    ("textbook", proving::run_textbook),
    ("limits", proving::run_limits),
    ("scaling", scaling::run),
    ("interactive", interactive::run),
    ("editing", editing::run),
    ("synthesis", synthesis::run),
    ("making", making::run),
    ("teaching", teaching::run),
];

fn main() {
    // Cargo adds `--bench`.
    let chosen: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let names = SECTIONS.map(|(name, _)| name);
    assert!(chosen.iter().all(|it| names.contains(&&**it)), "the sections are {names:?}");
    for (name, run) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            println!("\n{name}");
            run();
        }
    }
}
