//! Rip-up and reroute on a drawn board: cuts the branches in a new wire's way, and then joins their
//! nets again, which may push out others in turn. A track grows dearer with each conflict, as in
//! PathFinder's negotiated congestion.

use std::collections::{BTreeSet, VecDeque};

use relayc_board::{Board, Cell, Face};
use relayc_grade::Rng;

use super::Others;
use super::anchor::Anchor;
use super::cut::{cut, remove_track};
use super::path::{Fragment, Path, Pathfinder, occupant};
use crate::conductor::Conductor;

/// The anchors that are to be one net.
pub(crate) type Net = Vec<Anchor>;

/// A board on which nets are being routed.
pub(crate) struct Rerouter<'a> {
    pub board: Board,
    pub(super) pathfinder: Pathfinder,
    /// Whether each pin may move while it has no link.
    pub movable: Vec<bool>,
    /// How many more paths may be searched for.
    pub paths_left: u64,
    /// Tells whether the caller wants the search to end.
    pub is_over: &'a dyn Fn() -> bool,
    /// An anchor of each net that had to give way, once for each time.
    pub evicted: Vec<Anchor>,
}

impl Rerouter<'_> {
    /// Starts on a board whose wires have no open sides. No pin may move.
    pub(crate) fn new(board: Board, seed: u64, paths: u64) -> Self {
        Self {
            pathfinder: Pathfinder::new(board.size(), Rng::new(seed)),
            movable: vec![false; board.pins().len()],
            board,
            paths_left: paths,
            is_over: &|| false,
            evicted: Vec::new(),
        }
    }

    /// Keeps new wire from blocking the terminals that are still to be joined, where it can.
    pub(crate) fn spare_open_terminals(&mut self) {
        self.pathfinder.spare_open_terminals(&self.board);
    }

    /// Joins the anchors of each net. Returns how many cells the first path passes through, or else
    /// two anchors that could not be joined.
    pub(crate) fn route(&mut self, nets: Vec<Net>, others: Others) -> Result<usize, [Anchor; 2]> {
        self.pathfinder.anchored = nets.iter().flatten().filter_map(|it| it.cell()).collect();
        let (mut pending, mut cells) = (VecDeque::from(nets), None);
        while let Some(net) = pending.pop_front() {
            let mut fragments = self.fragments(&net);
            // A free pin is joined last, at the face nearest to all the rest.
            fragments.sort_by_key(|it| (it.free_pin.is_none(), it.wire.length()));
            let pins = fragments.iter().filter(|it| it.free_pin.is_some()).count();
            let (from, to) = match fragments.len() {
                ..2 => continue,
                count if count - pins > 1 => (&fragments[pins], &fragments[pins + 1..]),
                count => (&fragments[0], &fragments[count - 1..]),
            };
            let apart = [from.anchor, to[0].anchor];
            self.paths_left = self.paths_left.checked_sub(1).ok_or(apart)?;
            let path = self.pathfinder.find(&self.board, from, to, others);
            let path = path.filter(|_| !(self.is_over)()).ok_or(apart)?;
            cells.get_or_insert(path.cells);
            pending.extend(self.lay(path));
            pending.push_front(net);
        }
        Ok(cells.unwrap_or(0))
    }

    /// Routes a net again while the others stay, and keeps the result if it is shorter. Returns
    /// whether it was.
    pub(crate) fn shorten(&mut self, anchor: Anchor) -> bool {
        let old = anchor.conductor(&self.board);
        let net = Anchor::all_of(&old, &self.board);
        let is_finished = old.tracks().all(|it| net.iter().all(|end| end.cell() != Some(it.cell)));
        if old.length() == 0 || !is_finished {
            return false;
        }
        let mut trial = Self::new(self.board.clone(), 0, u64::MAX);
        old.tracks().for_each(|track| _ = remove_track(&mut trial.board, track));
        let first = net.first().copied();
        let is_shorter = trial.route(vec![net], Others::Fixed).is_ok()
            && first.is_some_and(|it| it.conductor(&trial.board).length() < old.length());
        if is_shorter {
            self.board = trial.board;
        }
        is_shorter
    }

    /// Takes out the detours that conflicts have left in the nets that gave way.
    pub(crate) fn shorten_evicted(&mut self) {
        for fragment in self.fragments(&self.evicted) {
            self.shorten(fragment.anchor);
        }
    }

    /// Groups anchors by the wire that joins them already.
    pub(super) fn fragments(&self, anchors: &[Anchor]) -> Vec<Fragment> {
        let mut fragments: Vec<Fragment> = Vec::new();
        for &anchor in anchors {
            let holds = |it: &Fragment| match anchor {
                Anchor::Terminal(face) => it.wire.has_terminal(face),
                _ => false,
            };
            if !fragments.iter().any(|it| it.anchor == anchor || holds(it)) {
                let new = Fragment::new(&self.board, anchor, &self.movable);
                if !fragments.iter().any(|it| it.wire.overlaps(&new.wire)) {
                    fragments.push(new);
                }
            }
        }
        fragments
    }

    /// Cuts what is in a path's way, and draws it. Returns the nets that were cut.
    fn lay(&mut self, path: Path) -> Vec<Net> {
        let nets = path.evicted.iter().filter_map(|&track| self.evict(track)).collect();
        path.lay(&mut self.board);
        nets
    }

    /// Cuts the branch that takes a track, unless an earlier cut has, and returns its net.
    fn evict(&mut self, track: Face) -> Option<Net> {
        self.pathfinder.note_conflict(track);
        let face = occupant(&self.board, track)?;
        let wire = Conductor::through_constants(&self.board, self.board.end_at(face));
        let net = Anchor::all_of(&wire, &self.board);
        let kept: BTreeSet<Cell> = net.iter().filter_map(|anchor| anchor.cell()).collect();
        cut(&mut self.board, face, &kept);
        self.pathfinder.anchored.extend(kept);
        self.evicted.extend(net.first());
        Some(net)
    }
}
