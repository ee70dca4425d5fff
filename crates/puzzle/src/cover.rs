//! Exact two-level minimisation: the fewest prime implicants that cover the 1s of a Karnaugh map.

use std::cmp::Reverse;

/// The most inputs that a Karnaugh map can have.
pub const MOST_MAPPED_INPUTS: usize = 6;
/// The most partial covers that [`cover_within_budget`] looks at.
const BUDGET: u64 = 300_000;
/// The cost of a group, which is more than all the inputs that a cover can name.
const GROUP_COST: u32 = 1 << 10;

/// An implicant: the rows in which some inputs have given values. A row's number has a bit for each
/// input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    /// The inputs that it names, a bit for each.
    pub mask: usize,
    /// The values of those inputs, with 0 for the others.
    pub values: usize,
}

impl Group {
    /// Whether a row is in the group.
    pub fn holds(self, row: usize) -> bool {
        row & self.mask == self.values
    }

    /// The smallest group that holds some rows, of a map with so many in all. `None` if there are none.
    pub fn around(rows: &[usize], of: usize) -> Option<Self> {
        let first = rows.first()?;
        let mask = rows.iter().fold(of - 1, |mask, row| mask & !(row ^ first));
        Some(Self { mask, values: first & mask })
    }

    /// Writes it as a product of inputs, of which the first is the highest bit of a row's number.
    pub fn term(self, inputs: &[impl AsRef<str>]) -> String {
        let bits = (0..inputs.len()).rev().map(|at| 1 << at).zip(inputs);
        let named = bits.filter(|(bit, _)| self.mask & bit != 0);
        let named = named.map(|(bit, name)| {
            format!("{}{}", if self.values & bit == 0 { "not " } else { "" }, name.as_ref())
        });
        if self.mask == 0 { "1".to_owned() } else { Vec::from_iter(named).join(" and ") }
    }

    /// Whether every row of another group is in this one.
    fn contains(self, other: Self) -> bool {
        self.mask & !other.mask == 0 && self.holds(other.values)
    }
}

/// Lists the values of so many inputs in Gray code order, in which one changes at a time.
pub fn gray_codes(inputs: usize) -> impl Iterator<Item = usize> {
    (0..1 << inputs).map(|index: usize| index ^ index >> 1)
}

/// Finds a minimum cover of a truth table. No cover has fewer groups, nor as many that name fewer
/// inputs: the search is complete. There is a value for each row, or `None` where either will do.
///
/// # Panics
/// If there are more than [`MOST_MAPPED_INPUTS`] inputs.
pub fn smallest_cover(rows: &[Option<bool>]) -> Vec<Group> {
    search(rows, u64::MAX).0
}

/// Does what [`smallest_cover`] does, but may give up early, with the best so far. Returns whether
/// the search was complete, too.
pub fn cover_within_budget(rows: &[Option<bool>]) -> (Vec<Group>, bool) {
    search(rows, BUDGET)
}

fn search(rows: &[Option<bool>], budget: u64) -> (Vec<Group>, bool) {
    assert!(rows.len() <= 1 << MOST_MAPPED_INPUTS, "a map has 6 inputs at most");
    let numbers = || 0..rows.len();
    let set =
        |holds: &dyn Fn(usize) -> bool| numbers().map(|row| u64::from(holds(row)) << row).sum();
    let [ones, zeros]: [u64; 2] = [true, false].map(|value| set(&|row| rows[row] == Some(value)));
    let groups = numbers().flat_map(|mask| numbers().map(move |values| Group { mask, values }));
    let groups = groups.filter(|group| group.values & !group.mask == 0);
    let groups = groups.map(|group| Prime { group, rows: set(&|row| group.holds(row)) });
    let sound = Vec::from_iter(groups.filter(|it| it.rows & zeros == 0));
    let is_prime = |own: &&Prime| {
        !sound.iter().any(|it| it.group != own.group && it.group.contains(own.group))
    };
    let primes = Vec::from_iter(sound.iter().filter(is_prime).copied());

    let holding =
        |row: usize| Vec::from_iter(primes.iter().copied().filter(|it| it.group.holds(row)));
    let mut choices =
        Vec::from_iter(numbers().filter(|row| ones >> row & 1 == 1).map(|row| (row, holding(row))));
    choices.sort_by_key(|(_, primes)| primes.len());
    let mut search =
        Search { choices, chosen: Vec::new(), best: Vec::new(), least: u32::MAX, budget };
    search.extend(ones, 0);
    search.best.sort_by_key(|group| (group.mask.count_ones(), Reverse(*group)));
    (search.best, search.budget > 0)
}

/// A prime implicant, with a bit for each row that it holds.
#[derive(Clone, Copy)]
struct Prime {
    group: Group,
    rows: u64,
}

impl Prime {
    fn cost(&self) -> u32 {
        GROUP_COST + self.group.mask.count_ones()
    }
}

/// A branch and bound search for a cover.
struct Search {
    /// Each row with a 1, and the primes that hold it. Those with the least choice come first.
    choices: Vec<(usize, Vec<Prime>)>,
    chosen: Vec<Group>,
    best: Vec<Group>,
    /// The cost of the best.
    least: u32,
    budget: u64,
}

impl Search {
    /// Tries each prime that holds one of the rows that are `left`.
    fn extend(&mut self, left: u64, cost: u32) {
        if cost + self.lower_bound(left) >= self.least || self.budget == 0 {
            return;
        }
        self.budget -= 1;
        let Some((_, primes)) = self.choices.iter().find(|(row, _)| left >> row & 1 == 1) else {
            return (self.best, self.least) = (self.chosen.clone(), cost);
        };
        let mut primes = primes.clone();
        primes.sort_by_key(|it| (Reverse((it.rows & left).count_ones()), it.cost()));
        for (index, prime) in primes.iter().enumerate() {
            let dominates =
                |it: &Prime| prime.rows & left & !it.rows == 0 && it.cost() <= prime.cost();
            if !primes[..index].iter().any(dominates) {
                self.chosen.push(prime.group);
                self.extend(left & !prime.rows, cost + prime.cost());
                self.chosen.pop();
            }
        }
    }

    /// The cost of some rows of which no two are in one prime, so that each needs its own.
    fn lower_bound(&self, mut left: u64) -> u32 {
        let mut bound = 0;
        for (row, primes) in &self.choices {
            if left >> row & 1 == 1 {
                bound += primes.iter().map(Prime::cost).min().unwrap_or(0);
                left &= !primes.iter().fold(0, |all, it| all | it.rows);
            }
        }
        bound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cover_of(rows: &str) -> Vec<(usize, usize)> {
        let rows: Vec<_> = rows.chars().map(|it| it.to_digit(2).map(|bit| bit == 1)).collect();
        smallest_cover(&rows).iter().map(|group| (group.mask, group.values)).collect()
    }

    #[test]
    fn groups_wrap_around_and_take_in_free_cells() {
        assert_eq!(cover_of("1010000010100000"), [(0b0101, 0)]);
        assert_eq!(cover_of("01-1"), [(0b01, 0b01)]);
        assert_eq!(cover_of("00"), []);
        assert_eq!(cover_of("1-"), [(0, 0)]);
    }

    #[test]
    fn the_largest_group_is_left_out_where_others_cover_it() {
        assert_eq!(cover_of("0001110101000111").len(), 4);
        assert_eq!(cover_of("11100111").len(), 3);
    }

    #[test]
    fn a_map_of_six_inputs_is_covered_or_the_search_says_that_it_gave_up() {
        let map = |holds: fn(u32) -> bool| {
            Vec::from_iter((0..64_u32).map(|row| Some(holds(row.count_ones()))))
        };
        for (holds, groups) in [((|ones| ones % 2 == 1) as fn(_) -> _, 32), (|ones| ones >= 3, 20)]
        {
            let (cover, is_complete) = cover_within_budget(&map(holds));
            assert_eq!((cover.len(), is_complete), (groups, true));
        }
        let cyclic = map(|ones| (2..=4).contains(&ones));
        let (cover, is_complete) = search(&cyclic, 40);
        assert!(!is_complete);
        assert!((0..64).all(|row| cyclic[row] == Some(cover.iter().any(|it| it.holds(row)))));
    }

    #[test]
    fn every_map_of_three_inputs_is_covered_exactly() {
        for ones in 0..256 {
            let rows: Vec<_> = (0..8).map(|row| Some(ones >> row & 1 == 1)).collect();
            let cover = smallest_cover(&rows);
            assert!((0..8).all(|row| rows[row] == Some(cover.iter().any(|it| it.holds(row)))));
        }
    }
}
