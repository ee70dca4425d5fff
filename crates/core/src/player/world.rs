//! Watching a board drive its stage's world. The run is worked out first, and then its steps are played.

use relayc_grade::{Ending, Episode, InputTrace};
use relayc_stage::world::{Sprite, World};

use super::timeline::Timeline;
use super::{Model, Speed};

/// A world at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldView<'a> {
    /// The world, with its ground.
    pub world: &'a World,
    /// What stands on the ground.
    pub sprites: Vec<Sprite>,
    /// A sentence on how far the run has got, or on how it ended.
    pub caption: String,
}

impl<'a> Model<'a> {
    /// The stage's world as it is now, if it has one. With no run under way, that is its first start.
    pub fn world(&self) -> Option<WorldView<'a>> {
        let world = self.compiled().unit.stage.as_ref()?.world()?;
        let Some((start, episode)) = &self.episode else {
            return Some(WorldView {
                world,
                sprites: world.sprites(&world.starts()[0]),
                caption: String::new(),
            });
        };
        let taken = self.now().step as usize - usize::from(self.is_busy());
        let turn = episode.states.partition_point(|&(steps, _)| steps <= taken) - 1;
        let outcome = if self.is_busy() { String::new() } else { episode.outcome() };
        // A turn that goes wrong leads to no state, and still counts.
        let is_cut_short = !self.is_busy()
            && matches!(episode.ending, Ending::Crash(_) | Ending::Fault(_) | Ending::Glitch(_));
        let (starts, number) = (world.starts().len(), turn + usize::from(is_cut_short));
        let caption = format!("Start {} of {starts}, turn {number}. {outcome}", start + 1);
        Some(WorldView { world, sprites: world.sprites(&episode.states[turn].1), caption })
    }

    /// The run in the stage's world that takes these steps, with the index of its start.
    pub(super) fn episode_of(&self, steps: &InputTrace) -> Option<(usize, Episode)> {
        Episode::all(self.netlist(), self.compiled().unit.stage.as_ref()?)
            .enumerate()
            .find(|(_, episode)| episode.steps.iter().eq(steps.iter()))
    }

    /// Runs the board from the world's next start. At first that is the first from which it fails, if any.
    pub(super) fn run_world(&mut self) {
        let Some(stage) = &self.compiled().unit.stage else { return };
        let Some(world) = stage.world() else { return };
        let fails = || Episode::all(self.netlist(), stage).position(|it| it.ending != Ending::Goal);
        let start = self
            .episode
            .as_ref()
            .map_or_else(|| fails().unwrap_or(0), |it| (it.0 + 1) % world.starts().len());
        let Some(episode) = Episode::run(self.netlist(), stage, &world.starts()[start]) else {
            return;
        };
        let mut steps = episode.steps.iter().cloned();
        let first = steps.next().unwrap_or_else(|| self.now().inputs.clone());
        self.timeline = Timeline::new(self.netlist(), first, None);
        self.timeline.enqueue(steps);
        // A turn with a clock has three steps, and would drag.
        let speed = if self.has_clock() { Speed::Fast } else { Speed::Normal };
        (self.settings_mut().speed, self.settings_mut().is_paused) = (speed, false);
        self.episode = Some((start, episode));
    }
}
