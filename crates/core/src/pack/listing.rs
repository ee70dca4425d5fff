//! A pack as its author has it, with any stages that are broken, and the repeats and jumps in it.

use std::sync::Arc;

use relayc_stage::{Pack as Manifest, builtin};

use super::{NamedStage, Pack, manifest_of};
use crate::compile::diagnose::InputKind;
use crate::{Compiler, FileError, LookupError};

/// By how many times the odds against luck may rise from one puzzle of an act to the next.
const STEEPEST: f64 = 10.0;

/// A pack, without the stages that cannot be loaded.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The pack. Its manifest still lists every stage.
    pub pack: Pack,
    /// The id of each stage that it lacks, and the reason.
    pub broken: Vec<(String, LookupError)>,
}

/// A step in an act's difficulty that is too steep, or that goes down.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Jump<'a> {
    /// The earlier puzzle, and the later.
    pub between: [&'a NamedStage; 2],
    /// The later one's odds against luck, divided by the earlier one's.
    pub ratio: f64,
}

impl Compiler<'_> {
    /// Loads as much of a pack as can be loaded. It fails only if the manifest cannot be.
    pub fn list_pack(&mut self, name: &str) -> Result<Listing, LookupError> {
        if let Some(pack) = Pack::all_built_in().find(|pack| pack.name.eq_ignore_ascii_case(name)) {
            return Ok(Listing { pack, broken: Vec::new() });
        }
        let path = manifest_of(name);
        let located = self.find(&path).map_err(|_| LookupError::UnknownPack(name.to_owned()))?;
        let read = self.parse(
            InputKind::Pack,
            &located,
            &path.to_string_lossy(),
            Manifest::parse_with_acts,
        );
        let (manifest, acts) =
            read.map_err(FileError::of("read", &path))?.map_err(|diagnostics| {
                LookupError::InvalidPack { name: name.to_owned(), diagnostics }
            })?;
        let (mut stages, mut broken) = (Vec::new(), Vec::new());
        for (group, act) in manifest.groups.iter().zip(acts.into_iter().map(Arc::new)) {
            for id in &group.stages {
                let name = path.with_file_name(id).to_string_lossy().into_owned();
                // The bare name could be taken for that of a built-in stage.
                let name = if builtin::entry(&name).is_some() { format!("./{name}") } else { name };
                match self.stage_in_file(&path.with_file_name(format!("{id}.toml")), name) {
                    Ok(stage) => stages.push(NamedStage { act: Some(Arc::clone(&act)), ..stage }),
                    Err(error) => broken.push((id.clone(), error)),
                }
            }
        }
        Ok(Listing { pack: Pack { name: name.to_owned(), manifest, stages }, broken })
    }
}

impl Pack {
    /// Each stage that is an earlier one's [twin](relayc_puzzle::are_twins), after the first such. One that
    /// says which stage it revisits is no twin of that.
    pub fn twins(&self) -> Vec<[&NamedStage; 2]> {
        let stages = Vec::from_iter(self.stages.iter().map(NamedStage::stage));
        let twin = |later: usize| {
            let is_meant = |earlier: usize| {
                stages[later]
                    .revisits()
                    .is_some_and(|id| id.eq_ignore_ascii_case(&self.stages[earlier].id))
            };
            let earlier = (0..later).find(|&it| {
                !is_meant(it) && relayc_puzzle::are_twins(&stages[it], &stages[later])
            })?;
            Some([&self.stages[earlier], &self.stages[later]])
        };
        relayc_grade::parallel::map((0..stages.len()).collect(), twin)
            .into_iter()
            .flatten()
            .collect()
    }

    /// Finds where the difficulty within an act falls, or rises more than ten times. `odds` has those
    /// against luck for each stage, or `None` for one that has no measure.
    pub fn jumps(&self, odds: &[Option<f64>]) -> Vec<Jump<'_>> {
        let measured = Vec::from_iter(
            self.stages.iter().zip(odds).filter_map(|(named, odds)| Some((named, (*odds)?))),
        );
        let steps = measured.windows(2).filter(|pair| pair[0].0.shares_act_with(pair[1].0));
        let jumps = steps
            .map(|pair| Jump { between: [pair[0].0, pair[1].0], ratio: pair[1].1 / pair[0].1 });
        jumps.filter(|it| !(1.0..=STEEPEST).contains(&it.ratio)).collect()
    }
}
