//! The Karnaugh map of a stage, and what is wrong with the groups that a player gives for it.

use relayc_board::{Direction, Signal};
use relayc_grade::Rng;
use relayc_stage::{Model, Stage};

use crate::{Group, RandomPlayReport, cover_within_budget};

/// The map of a stage that has one bit of output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// The inputs, as formulas name them. The first is the highest bit of a row's number.
    pub inputs: Vec<String>,
    /// The output in each row, or `None` where either will do.
    pub rows: Vec<Option<bool>>,
    /// The best cover that is known.
    best: Vec<Group>,
}

/// The first thing that is wrong with some groups.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverFault {
    /// The group with this index holds a row with a 0.
    HoldsZero(usize, usize),
    /// These rows have a 1, and are in no group.
    Uncovered(Vec<usize>),
    /// The others cover the map without the group with this index.
    Needless(usize),
    /// The group with this index could be twice as large.
    TooSmall(usize),
    /// So many groups would do.
    TooMany(usize),
    /// As many groups can be larger, and name only so many inputs.
    TooLong(u32),
}

impl Map {
    /// The map of a stage, if its answer is the groups of one.
    pub fn of(stage: &Stage) -> Option<Self> {
        let logic = stage.is_karnaugh().then(|| stage.logic())?;
        let names = |it: Signal| (0..it.bits).rev().map(move |bit| it.bit_name(bit));
        let inputs = Vec::from_iter(stage.signals(Direction::Input).into_iter().flat_map(names));
        let value = |row: usize| {
            let step = Vec::from_iter((0..inputs.len()).rev().map(|bit| (row >> bit & 1) as u8));
            Some(Model::new(logic).try_step(logic.pack(&step))?[0]? == 1)
        };
        let rows = Vec::from_iter((0..1 << inputs.len()).map(value));
        Some(Self { best: cover_within_budget(&rows).0, inputs, rows })
    }

    /// A cover that is right.
    pub fn solution(&self) -> &[Group] {
        &self.best
    }

    /// The inputs of one row in words, such as `a=0 b=1`.
    pub fn place(&self, row: usize) -> String {
        let bits = self.inputs.iter().rev().enumerate().rev();
        Vec::from_iter(bits.map(|(bit, name)| format!("{name}={}", row >> bit & 1))).join(" ")
    }

    /// Finds what is wrong with some groups, unless they are a smallest cover.
    pub fn fault(&self, groups: &[Group]) -> Option<CoverFault> {
        let rows = |value| (0..self.rows.len()).filter(move |&row| self.rows[row] == Some(value));
        let zero_in = |group: Group| rows(false).find(|&row| group.holds(row));
        let count = |row| groups.iter().filter(|group| group.holds(row)).count();
        let can_grow = |&Group { mask, values }: &Group| {
            let bits = (0..self.inputs.len()).map(|at| 1 << at).filter(|bit| mask & bit != 0);
            bits.map(|bit: usize| Group { mask: mask & !bit, values: values & !bit })
                .any(|it| zero_in(it).is_none())
        };
        let length = |groups: &[Group]| groups.iter().map(|it| it.mask.count_ones()).sum();
        let uncovered = Vec::from_iter(rows(true).filter(|&row| count(row) == 0));
        let zero = groups
            .iter()
            .enumerate()
            .find_map(|(index, &it)| Some(CoverFault::HoldsZero(index, zero_in(it)?)));
        let is_needless = |group: &Group| rows(true).all(|row| !group.holds(row) || count(row) > 1);
        zero.or((!uncovered.is_empty()).then_some(CoverFault::Uncovered(uncovered)))
            .or_else(|| groups.iter().rposition(is_needless).map(CoverFault::Needless))
            .or_else(|| groups.iter().position(can_grow).map(CoverFault::TooSmall))
            .or((groups.len() > self.best.len()).then_some(CoverFault::TooMany(self.best.len())))
            .or((groups.len() == self.best.len() && length(groups) > length(&self.best))
                .then_some(CoverFault::TooLong(length(&self.best))))
    }

    /// Grades up to `tries` answers that have the right number of groups, each with a 1 and no 0.
    pub fn monkey(&self, tries: usize, seed: u64) -> RandomPlayReport {
        let rows = || 0..self.rows.len();
        let has = |group: Group, value| {
            rows().any(|row| group.holds(row) && self.rows[row] == Some(value))
        };
        let groups = rows().flat_map(|mask| rows().map(move |values| Group { mask, values }));
        let mut groups = Vec::from_iter(groups.filter(|&it| has(it, true) && !has(it, false)));
        let size = self.best.len();
        let count: f64 =
            (0..size).map(|taken| (groups.len() - taken) as f64 / (taken + 1) as f64).product();
        let (is_complete, mut rng) = (count.round() <= tries as f64, Rng::new(seed));
        let draw = |groups: &mut [Group], rng: &mut Rng| {
            rng.shuffle(groups);
            groups[..size].to_vec()
        };
        let answers = if is_complete {
            combinations(&groups, size)
        } else {
            (0..tries).map(|_| draw(&mut groups, &mut rng)).collect()
        };
        let passed = answers.iter().filter(|it| self.fault(it).is_none()).count();
        RandomPlayReport { tried: answers.len(), passed, is_complete, spare: Vec::new() }
    }
}

/// Every way to take so many of some groups.
fn combinations(groups: &[Group], size: usize) -> Vec<Vec<Group>> {
    let Some(left) = size.checked_sub(1) else { return vec![Vec::new()] };
    let ending_at = |last: usize| {
        combinations(&groups[..last], left)
            .into_iter()
            .map(move |it| [it, vec![groups[last]]].concat())
    };
    (left..groups.len()).flat_map(ending_at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(rows: &str) -> Map {
        let rows = Vec::from_iter(rows.chars().map(|it| it.to_digit(2).map(|bit| bit == 1)));
        Map {
            inputs: ["a", "b", "c"].map(String::from).into(),
            best: cover_within_budget(&rows).0,
            rows,
        }
    }

    #[test]
    fn each_fault_is_told_from_the_others() {
        let ring = map("11100111");
        let fault = |groups: &[&[usize]]| {
            ring.fault(&Vec::from_iter(groups.iter().filter_map(|it| Group::around(it, 8))))
        };
        assert_eq!(fault(&[&[0, 3]]), Some(CoverFault::HoldsZero(0, 3)));
        assert_eq!(fault(&[&[0, 1], &[2, 6]]), Some(CoverFault::Uncovered(vec![5, 7])));
        assert_eq!(fault(&[&[0, 1], &[2, 6], &[5], &[7]]), Some(CoverFault::TooSmall(2)));
        assert_eq!(fault(&[&[0, 1], &[2, 6], &[5, 7], &[6, 7]]), Some(CoverFault::Needless(3)));
        assert_eq!(fault(&[&[0, 1], &[0, 2], &[5, 7], &[6, 7]]), Some(CoverFault::TooMany(3)));
        assert_eq!(fault(&[&[0, 1], &[2, 6], &[5, 7]]), None);
    }

    #[test]
    fn luck_picks_three_of_twelve_groups_and_two_ways_are_right() {
        let report = map("11100111").monkey(1000, 1);
        assert_eq!((report.tried, report.passed, report.is_complete), (220, 2, true));
    }
}
