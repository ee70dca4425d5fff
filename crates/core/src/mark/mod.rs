//! Marks a class: each student's folder against each puzzle of a pack.
//!
//! A board is graded against the pack's stage, whatever its own `stage` line says. It is read through
//! `confined` files, and its `shape` tells whether it is another student's.

mod confined;
mod shape;
mod submissions;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use relayc_board::Fingerprint;
use relayc_grade::{Algorithm, Coverage, Effort, GradeOptions, Never, parallel};
use relayc_stage::puzzle::Task;
use serde::Serialize;

use self::confined::Confined;
use self::submissions::Submissions;
use crate::{Compiler, Error, Files, NamedStage, Outcome, Pack, try_check};

/// How a class is marked.
#[derive(Clone, Copy)]
pub struct MarkOptions<'a> {
    /// Whether a board that would be unproved gets a sampled pass.
    pub allow_sampled: bool,
    /// Called with each algorithm of each grading as it starts.
    pub on_progress: &'a (dyn Fn(Algorithm) + Sync),
}

/// One student's marks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Student {
    /// The name of the folder, or its whole path if two students' have one name.
    pub student: String,
    /// How many puzzles pass.
    pub passed: usize,
    /// The stars that they earn together.
    pub stars: usize,
    /// Why the folder could not be read, or some of it was not marked.
    pub error: Option<String>,
    /// A mark for each puzzle, in the pack's order.
    pub marks: Vec<Mark>,
}

/// One student's result on one puzzle.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The puzzle's id.
    pub puzzle: String,
    /// How it went.
    pub verdict: Verdict,
    /// `proved` or `sampled`, if it passes.
    pub coverage: Option<&'static str>,
    /// The file that was marked, within the student's folder.
    pub file: Option<String>,
    /// The stars earned. A pass earns one where the puzzle sets no marks for them.
    pub stars: usize,
    /// The board's area, if its picture could be read.
    pub area: Option<u64>,
    /// The code and the message of its first error.
    pub error: Option<String>,
    /// Whether its comments say that a tool laid it out.
    pub by_tool: bool,
    /// The other students whose board this is, turned, mirrored or stretched.
    pub same_as: Vec<String>,
    /// The shape of a passing board, where the puzzle leaves that to the player.
    #[serde(skip)]
    shape: Option<Fingerprint>,
}

/// The result of one puzzle, from the worst to the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The student has no file for it.
    #[default]
    Missing,
    /// The file cannot be read or compiled.
    Error,
    /// It does not do what the puzzle asks.
    Fail,
    /// The grader found neither a proof nor a counterexample.
    Unproved,
    /// It passes.
    Pass,
}

impl Mark {
    /// Whether it is a pass that rests on a sample, and not on a proof.
    pub fn is_sampled(&self) -> bool {
        self.coverage == Some("sampled")
    }
}

impl Verdict {
    /// Its name, as JSON has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Error => "error",
            Self::Fail => "fail",
            Self::Unproved => "unproved",
            Self::Pass => "pass",
        }
    }
}

/// Marks some folders, side by side. `files` are those that the compiler reads. It fails only if the
/// pack itself is broken.
pub fn mark(
    compiler: &mut Compiler<'_>,
    files: &(dyn Files + Sync),
    pack: &Pack,
    folders: &[PathBuf],
    options: &MarkOptions,
) -> Result<Vec<Student>, Error> {
    let mut shared = HashSet::new();
    for named in &pack.stages {
        compiler.load_setup(&named.stage(), &named.path).map_err(|flaw| named.broken(flaw))?;
        shared.extend(compiler.players_files(named)?);
    }
    let name = |folder: &Path| {
        files
            .locate(&compiler.folder().join(folder))
            .unwrap_or(folder.into())
            .file_name()
            .map(ToOwned::to_owned)
    };
    let names = Vec::from_iter(folders.iter().map(|folder| name(folder)));
    let jobs = folders.iter().zip(&names).map(|(folder, own)| {
        let is_unique = names.iter().filter(|&other| other == own).count() == 1;
        let student = own.as_deref().filter(|_| is_unique).unwrap_or(folder.as_os_str());
        (student.to_string_lossy().into_owned(), compiler.folder().join(folder))
    });
    let mut students = parallel::map(jobs.collect(), |(student, folder)| {
        let (marks, error) = mark_folder(files, pack, &shared, &folder, options);
        let passed = marks.iter().filter(|it| it.verdict == Verdict::Pass).count();
        Student { student, passed, stars: marks.iter().map(|it| it.stars).sum(), error, marks }
    });
    (0..pack.stages.len()).for_each(|puzzle| note_copies(&mut students, puzzle));
    Ok(students)
}

/// Marks one folder, and gives any reason why some of it was not marked.
fn mark_folder(
    files: &dyn Files,
    pack: &Pack,
    shared: &HashSet<PathBuf>,
    folder: &Path,
    options: &MarkOptions,
) -> (Vec<Mark>, Option<String>) {
    let missing = |named: &NamedStage| Mark { puzzle: named.id.clone(), ..Mark::default() };
    let folder = match files.locate(folder) {
        Ok(folder) => folder,
        Err(error) => return (pack.stages.iter().map(missing).collect(), Some(error.to_string())),
    };
    let own = pack.stages.first().map(|it| it.path.with_file_name("")).unwrap_or_default();
    let files = Confined { files, folder: &folder, shared, pack: &own };
    let Submissions { boards, remarks } = submissions::find(&files, pack);
    let marks = pack.stages.iter().zip(boards).map(|(named, paths)| {
        let marks = paths.iter().rev().map(|path| mark_file(&files, named, path, options));
        marks
            .max_by_key(|mark| (mark.verdict, mark.stars, !mark.is_sampled()))
            .unwrap_or_else(|| missing(named))
    });
    (marks.collect(), Some(remarks.join("; ")).filter(|it| !it.is_empty()))
}

fn mark_file(files: &Confined, named: &NamedStage, path: &Path, options: &MarkOptions) -> Mark {
    // A compiler for each file, so that a huge one is soon forgotten.
    let mut compiler = Compiler::new(files, files.folder);
    let file = Some(path.to_string_lossy().into_owned());
    let mark = Mark { puzzle: named.id.clone(), file, verdict: Verdict::Error, ..Mark::default() };
    let compiled =
        compiler.compile_against(path, named).map_err(|error| format!("cannot read it: {error}"));
    let grade_options = GradeOptions {
        on_progress: options.on_progress,
        ..GradeOptions::new(Effort::Full, &Never)
    };
    let check = |compiled| try_check(compiled, &grade_options).map_err(|error| error.to_string());
    let checked = match compiled.and_then(check) {
        Ok(checked) if options.allow_sampled => checked.allowing_sampled(),
        Ok(checked) => checked,
        Err(error) => return Mark { error: Some(error), ..mark },
    };
    let unit = &checked.compiled.unit;
    let is_own_layout = named.stage().puzzle().task == Task::Draw
        && !checked.compiled.setup.as_ref().is_some_and(|it| it.is_wiring());
    Mark {
        verdict: match checked.outcome {
            Outcome::Pass(_) => Verdict::Pass,
            Outcome::Unproved(_) => Verdict::Unproved,
            Outcome::Fail => Verdict::Fail,
            Outcome::Error => Verdict::Error,
        },
        coverage: checked.coverage().map(Coverage::word),
        stars: if checked.passes() { named.stars_for(checked.cost().unwrap_or(0)) } else { 0 },
        area: unit.board().map(|board| board.size().area()),
        error: checked
            .compiled
            .diagnostics
            .iter()
            .find(|it| it.is_error())
            .map(|it| format!("{}: {}", it.code, it.message)),
        by_tool: is_own_layout && unit.is_by_tool_besides(|part| files.in_pack(part).is_some()),
        shape: unit
            .board()
            .filter(|_| is_own_layout && checked.passes())
            .map(|board| shape::of(board)),
        ..mark
    }
}

/// Notes the passing boards of one puzzle that have one shape, unless most of them do.
fn note_copies(students: &mut [Student], puzzle: usize) {
    let mut owners = HashMap::<Fingerprint, Vec<usize>>::new();
    for (index, student) in students.iter().enumerate() {
        student.marks[puzzle]
            .shape
            .into_iter()
            .for_each(|shape| owners.entry(shape).or_default().push(index));
    }
    let passing: usize = owners.values().map(Vec::len).sum();
    for group in owners.values().filter(|group| 2 * group.len() <= passing) {
        for &own in group {
            let others = group.iter().filter(|&&other| other != own);
            students[own].marks[puzzle].same_as =
                others.map(|&other| students[other].student.clone()).collect();
        }
    }
}
