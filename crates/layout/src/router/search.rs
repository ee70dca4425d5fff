//! A* search over tracks, with a bucket queue (Dial's algorithm). A step goes along a track to the
//! next cell, or turns onto the cell's other one.

use relayc_board::Side;

use super::grid::{Layer, NodeIndexer, Resource};

/// The end of a bucket's list.
const NONE: u32 = u32::MAX;

/// The costs, the heuristic and the goal of a search.
pub(crate) trait CostModel {
    /// The cost of entering a track, or `None` if it cannot be used. A turn comes from the other
    /// track of the same cell.
    fn price(&self, track: Resource, is_turn: bool) -> Option<u32>;
    /// A lower bound on the cost from a track to a goal.
    fn estimate(&self, track: Resource) -> u32;
    /// Whether a path may end on a track.
    fn is_goal(&self, track: Resource) -> bool;
}

/// The cheapest known way to a track.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The number of the search that wrote this, which saves clearing the table.
    search: u32,
    cost: u32,
    /// The track before it, or itself for a start.
    from: Resource,
}

/// A track in the queue, linked to the next in its bucket.
#[derive(Clone, Copy, Debug)]
struct Entry {
    track: Resource,
    cost: u32,
    next: u32,
}

/// The memory of an A* search, which is reused from one to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct AStar {
    visits: Vec<Visit>,
    number: u32,
    /// The first entry for each estimated total cost.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
    lowest: u32,
    limit: u32,
    /// How many tracks have been expanded, in all searches.
    pub work: u64,
}

impl AStar {
    /// Finds a cheapest path that costs `limit` at most, and returns its last track. Each start
    /// comes with a cost. `order` settles ties.
    pub(crate) fn run(
        &mut self,
        indexer: NodeIndexer,
        costs: &impl CostModel,
        starts: impl Iterator<Item = (Resource, u32)>,
        limit: u32,
        order: u8,
    ) -> Option<Resource> {
        self.reset(indexer, limit);
        starts.for_each(|(track, cost)| self.offer(costs, track, track, cost));
        let sides = [[Side::North, Side::South], [Side::West, Side::East]];
        let (first, turns_first) = (usize::from(order & 1), order & 2 == 0);
        while let Some(Entry { track, cost, .. }) = self.pop() {
            if self.visits[track.index()].cost < cost {
                continue;
            }
            if costs.is_goal(track) {
                return Some(track);
            }
            self.work += 1;
            let sides = sides[usize::from(track.is_across())];
            let [a, b] = [sides[first], sides[1 - first]]
                .map(|side| indexer.beside(track.node(), side).on(Layer::through(side)));
            for next in if turns_first { [a, b, track.turned()] } else { [track.turned(), a, b] } {
                if let Some(price) = costs.price(next, next == track.turned()) {
                    self.offer(costs, track, next, cost + price);
                }
            }
        }
        None
    }

    /// The path that was found, from its last track back to its first.
    pub(crate) fn path(&self, last: Resource) -> impl Iterator<Item = Resource> {
        let before =
            |&track: &Resource| Some(self.visits[track.index()].from).filter(|&it| it != track);
        std::iter::successors(Some(last), before)
    }

    /// Empties the queue, and forgets the last search.
    fn reset(&mut self, indexer: NodeIndexer, limit: u32) {
        if self.visits.len() < 4 * indexer.nodes() || self.number == u32::MAX {
            (self.visits, self.number) = (vec![Visit::default(); 4 * indexer.nodes()], 0);
        }
        self.buckets.clear();
        self.entries.clear();
        (self.number, self.lowest, self.limit) = (self.number + 1, 0, limit);
    }

    /// Queues a track, if this way to it is the cheapest yet and can stay within the limit.
    #[inline(always)]
    fn offer(&mut self, costs: &impl CostModel, from: Resource, track: Resource, cost: u32) {
        let visit = &mut self.visits[track.index()];
        if visit.search == self.number && visit.cost <= cost {
            return;
        }
        let total = (cost + costs.estimate(track)).max(self.lowest);
        if total > self.limit {
            return;
        }
        *visit = Visit { search: self.number, cost, from };
        if self.buckets.len() <= total as usize {
            self.buckets.resize(total as usize + 8, NONE);
        }
        let next = std::mem::replace(&mut self.buckets[total as usize], self.entries.len() as u32);
        self.entries.push(Entry { track, cost, next });
    }

    /// Takes the entry with the lowest estimated total from the queue.
    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        loop {
            let head = self.buckets.get_mut(self.lowest as usize)?;
            if let Some(&entry) = self.entries.get(*head as usize) {
                *head = entry.next;
                return Some(entry);
            }
            self.lowest += 1;
        }
    }
}
