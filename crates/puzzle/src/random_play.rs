//! Plays a puzzle at random (monkey testing), to see how often luck alone solves it.

use std::collections::HashSet;
use std::sync::Arc;

use relayc_board::{Board, Cell, Fingerprint, Fingerprints, Piece, RelayKind, Side, Size, Width};
use relayc_grade::{Never, Rng, Verdict};
use relayc_sim::Netlist;
use relayc_stage::Stage;
use relayc_stage::puzzle::Task;

use crate::Setup;
use crate::setup::relays;

/// The most edits that are drawn for each try. Most draws break a rule or repeat a board.
const DRAWS_PER_TRY: u64 = 30;
/// The most cells in all the boards that are drawn, which bounds the time.
const MAX_CELLS: u64 = 50_000_000;

/// What playing a puzzle at random showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RandomPlayReport {
    /// How many boards were graded. All keep to the puzzle's rules, and no two are alike.
    pub tried: usize,
    /// How many of them passed.
    pub passed: usize,
    /// Whether every filling or edit was among them.
    pub is_complete: bool,
    /// Each entry of the palette of which no board that passed used all: its index, and the most
    /// that one used.
    pub spare: Vec<(usize, usize)>,
}

impl RandomPlayReport {
    /// How many tries there are for each pass. With no pass, that is more than this.
    pub fn odds(&self) -> f64 {
        self.tried.max(1) as f64 / self.passed.max(1) as f64
    }
}

/// A change to the starter: the piece, or none, to put in each of some cells.
type Edit = Vec<(Cell, Option<Piece>)>;

/// The edits that a puzzle allows. Each takes so many of the places, and one of the pieces for
/// each.
struct EditSpace {
    places: Vec<(Cell, Arc<[Option<Piece>]>)>,
    taken: usize,
}

/// Grades up to `tries` random answers to a puzzle: all that there are, if they are so few.
pub fn monkey(setup: &Setup, stage: &Stage, tries: usize, seed: u64) -> RandomPlayReport {
    if setup.is_wiring() {
        return crate::random_wiring::monkey(&setup.starter, stage, tries, seed);
    }
    let (space, mut rng) = (EditSpace::of(setup), Rng::new(seed));
    let draws = (DRAWS_PER_TRY * tries as u64).min(MAX_CELLS / setup.starter.size().area());
    let mut seen = HashSet::from([fingerprint(Arc::clone(&setup.starter))]);
    let is_fresh = |edit: &Edit| {
        let board = setup.starter.with_replaced(edit);
        let is_fair =
            !board.contacts().any(|it| it.is_mismatch()) && setup.breaches(&board).is_empty();
        is_fair && seen.insert(fingerprint(Arc::new(board)))
    };
    let is_small = space.len() <= draws as f64;
    let mut edits: Vec<Edit> = match is_small {
        true => space.all().into_iter().filter(is_fresh).collect(),
        false => (0..draws).map(|_| space.draw(&mut rng)).filter(is_fresh).take(tries).collect(),
    };
    let is_complete = is_small && edits.len() <= tries;
    rng.shuffle(&mut edits);
    edits.truncate(tries);

    let (mut passed, mut most_used) = (0, vec![0; setup.palette().len()]);
    let boards = edits.iter().map(|edit| setup.starter.with_replaced(edit));
    for board in boards.filter(|board| passes(board, stage)) {
        passed += 1;
        for (most, slots) in most_used.iter_mut().zip(setup.uses(&board).0) {
            *most = slots.len().max(*most);
        }
    }
    let is_spare = |&(stock, most): &(usize, usize)| most < setup.palette()[stock].count as usize;
    let spare = most_used.into_iter().enumerate().filter(|it| passed > 0 && is_spare(it));
    RandomPlayReport { tried: edits.len(), passed, is_complete, spare: spare.collect() }
}

/// The hash by which a repeated board is recognised.
fn fingerprint(board: Arc<Board>) -> Fingerprint {
    Fingerprints::default().of(&board)
}

/// Whether a board is well formed and passes a stage.
fn passes(board: &Board, stage: &Stage) -> bool {
    relayc_sim::lower(board).is_ok_and(|netlist| netlist_passes(&netlist, stage))
}

/// Whether a netlist passes. Most fail, and trying for a proof finds that out soonest.
pub(crate) fn netlist_passes(netlist: &Netlist, stage: &Stage) -> bool {
    match relayc_grade::prove(netlist, stage, &Never) {
        Ok(Verdict::Pass(_)) => true,
        Ok(Verdict::Unproved(_)) => relayc_grade::passes(netlist, stage),
        _ => false,
    }
}

impl EditSpace {
    /// The edits of a puzzle: a filling for every slot, or a few changed cells for a repair.
    fn of(setup: &Setup) -> Self {
        let Task::Repair(most) = setup.task else {
            let places = setup.slots.iter().map(|choices| {
                (
                    choices.slot.at,
                    choices.fillings.iter().map(|it| Some(it.piece.clone())).collect(),
                )
            });
            return Self { places: places.collect(), taken: setup.slots.len() };
        };
        let starter = &setup.starter;
        let has_bus = starter.contacts().any(|it| it.0.terminal.width == Width::Bus);
        let pieces =
            small_pieces(if has_bus { &[Width::Single, Width::Bus] } else { &[Width::Single] });
        let is_small = |&cell: &Cell| {
            starter.piece_at(cell).is_none_or(|placed| placed.piece.size() == Size::new(1, 1))
        };
        let cells = starter.size().cells().filter(is_small);
        let places: Vec<_> = cells.map(|cell| (cell, Arc::clone(&pieces))).collect();
        // A cell may be given the piece that it had, so this covers fewer changes too.
        Self { taken: places.len().min(most as usize), places }
    }

    /// How many edits there are. It is exact while it is small enough to matter.
    fn len(&self) -> f64 {
        let choices = |(index, (_, pieces)): (usize, &(_, Arc<[_]>))| {
            (pieces.len() * (self.places.len() - index)) as f64 / (self.taken - index) as f64
        };
        self.places[..self.taken].iter().enumerate().map(choices).product()
    }

    /// Lists every edit.
    fn all(&self) -> Vec<Edit> {
        // Each with the first place that it may still take.
        let mut edits = vec![(Edit::new(), 0)];
        for left in (0..self.taken).rev() {
            let extend = |(edit, first): &(Edit, usize)| {
                let places = (*first..self.places.len() - left).map(|at| (at, &self.places[at]));
                let choices = places.flat_map(|(at, (cell, pieces))| {
                    pieces.iter().map(move |piece| ((*cell, piece.clone()), at + 1))
                });
                choices
                    .map(|(choice, next)| ([&edit[..], &[choice]].concat(), next))
                    .collect::<Vec<_>>()
            };
            edits = edits.iter().flat_map(extend).collect();
        }
        edits.into_iter().map(|(edit, _)| edit).collect()
    }

    /// Draws one edit at random.
    fn draw(&self, rng: &mut Rng) -> Edit {
        let mut places: Vec<_> = self.places.iter().collect();
        rng.shuffle(&mut places);
        let taken = places[..self.taken].iter();
        taken.map(|(cell, pieces)| (*cell, pieces[rng.index(pieces.len())].clone())).collect()
    }
}

/// Lists all that one cell can hold, with wires of these widths.
fn small_pieces(widths: &[Width]) -> Arc<[Option<Piece>]> {
    let sides =
        |set: u8| Side::ALL.into_iter().filter(|&side| set >> side as u8 & 1 == 1).collect();
    let of_width = |&width: &Width| {
        let crossings = widths.iter().map(move |&down| Piece::Crossing { across: width, down });
        (1..16).map(move |set| Piece::Wire { width, sides: sides(set) }).chain(crossings)
    };
    let relays = [RelayKind::DefaultOff, RelayKind::DefaultOn].into_iter().flat_map(relays);
    let pieces = widths.iter().flat_map(of_width).chain(relays).chain([Piece::One]);
    pieces.map(Some).chain([None]).collect()
}
