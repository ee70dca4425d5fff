//! What the author of a puzzle wants to know of it.

use std::path::Path;

use relayc_grade::{Effort, Never, Verdict};
use relayc_puzzle::RandomPlayReport;
use relayc_stage::Stage;
use relayc_stage::puzzle::{Puzzle, Stars};

use super::NamedStage;
use crate::karnaugh::Map;
use crate::pack::puzzle::{Flaw, Role};
use crate::{Checked, Compiler, Error, describe_unproved};

/// The graded boards that show that a puzzle is sound.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The author's solution, which passes with every star. If there is none, relays made from the
    /// stage's own formulas pass.
    pub reference: Option<Checked>,
    /// The board that the player starts from, which fails.
    pub starter: Option<Checked>,
}

impl Compiler<'_> {
    /// Checks that a puzzle can be solved, and is not solved already.
    pub fn audit(&mut self, named: &NamedStage) -> Result<Audit, Error> {
        self.find_flaw(named).map_err(|(why, errors)| Error::Diagnosed(why, errors))
    }

    /// Plays a puzzle at random. One that is drawn freely gives `None`.
    pub fn monkey(
        &mut self,
        named: &NamedStage,
        tries: usize,
        seed: u64,
    ) -> Result<Option<RandomPlayReport>, Error> {
        self.monkey_all(std::slice::from_ref(named), tries, seed).swap_remove(0)
    }

    /// Does what [`Self::monkey`] does for each of some puzzles, side by side.
    pub fn monkey_all(
        &mut self,
        stages: &[NamedStage],
        tries: usize,
        seed: u64,
    ) -> Vec<Result<Option<RandomPlayReport>, Error>> {
        let loaded = stages.iter().map(|named| {
            let stage = named.stage();
            Ok((self.load_setup(&stage, &named.path).map_err(|flaw| named.broken(flaw))?, stage))
        });
        relayc_grade::parallel::map(loaded.collect(), |loaded: Result<_, Error>| {
            let (setup, stage) = loaded?;
            let played = setup
                .filter(|it| !it.is_free_form())
                .map(|it| relayc_puzzle::monkey(&it, &stage, tries, seed));
            Ok(played.or_else(|| Some(Map::of(&stage)?.monkey(tries, seed))))
        })
    }

    /// Does the work of [`Self::audit`].
    fn find_flaw(&mut self, named: &NamedStage) -> Result<Audit, Flaw> {
        let (stage, flaw) = (named.stage(), |why: String| Err((why, Vec::new())));
        let Puzzle { starter, stars, .. } = stage.puzzle();
        self.load_starter(&stage, &named.path)?;
        self.load_setup(&stage, &named.path)?;
        let mut grade = |role| {
            let path = self.authors_board(&stage, &named.path, role);
            path.map(|path| self.grade_authors_board(&named.path, role, &path)).transpose()
        };
        let audit = Audit { reference: grade(Role::Reference)?, starter: grade(Role::Starter)? };
        if audit.starter.as_ref().is_some_and(Checked::passes) {
            return flaw("its starter already passes".to_owned());
        }
        match (&audit.reference, stars) {
            (None, None) if starter.is_none() && stage.has_gates() => {
                can_be_built(&stage).map_err(|why| (why, Vec::new()))?
            }
            (None, _) => {
                return flaw("it has no `reference`, to show that it can be solved".to_owned());
            }
            (Some(checked), _) if !checked.passes() => {
                let verdict = if checked.is_unproved() { "is unproved" } else { "does not pass" };
                return Err((
                    format!("its reference {verdict}"),
                    checked.compiled.diagnostics.clone(),
                ));
            }
            (Some(checked), Some(stars)) => {
                if let Some(cost) = checked.cost().filter(|&cost| stars.earned(cost) < Stars::MOST)
                {
                    let [has, needs] = [cost, stars.for_three].map(|it| stars.measure.show(it));
                    return flaw(format!("three stars need {needs}, and its reference has {has}"));
                }
            }
            (Some(_), None) => {}
        }
        if audit.starter.as_ref().is_some_and(Checked::is_unproved) {
            return flaw("its starter is unproved, so it may already be right".to_owned());
        }
        Ok(audit)
    }

    /// Grades the starter or the reference that a stage's file names.
    fn grade_authors_board(
        &mut self,
        stage_path: &Path,
        role: Role,
        path: &Path,
    ) -> Result<Checked, Flaw> {
        let flaw = |what: &str, errors| (format!("its {role} {} {what}", path.display()), errors);
        let compiled = self
            .compile(path)
            .and_then(|it| self.named(it.unit.clone()).map(|_| it))
            .map_err(|why| flaw(&format!("cannot be read: {why}"), Vec::new()))?;
        match compiled.unit.stage_path.as_deref() {
            Some(own) if own == stage_path => Ok(compiled.check(Effort::Full)),
            _ => Err(flaw(
                "does not name this stage in its `stage` line",
                compiled.unit.errors().cloned().collect(),
            )),
        }
    }
}

impl NamedStage {
    /// The error for a flaw in this puzzle.
    pub(crate) fn broken(&self, (why, errors): Flaw) -> Error {
        Error::Diagnosed(format!("{} is broken: {why}", self.name), errors)
    }
}

/// Checks that relays made from a stage's own formulas pass it.
fn can_be_built(stage: &Stage) -> Result<(), String> {
    match relayc_synth::synthesise(stage.schematic(), &[], Some(stage), &Never) {
        Ok((_, Some(Verdict::Pass(_)))) => Ok(()),
        Ok((_, Some(Verdict::Unproved(coverage)))) => Err(format!(
            "it has no `reference`, and the circuit made from its formulas is unproved: {}",
            coverage.unproved().map_or("", describe_unproved)
        )),
        _ => Err("it has no `reference`, and relays made from its formulas do not pass".to_owned()),
    }
}
