//! Boolean logic as a graph of gates, and ways to ask what a graph does.
//!
//! An [`Aig`] holds the gates. A [`Cone`] evaluates some of them, for one run or for a [`Word`] of
//! runs. [`ExhaustiveSim`] evaluates them for every input. [`AigSolver`] searches for an input with
//! a SAT solver. [`Pdr`] decides whether a [`TransitionSystem`] can reach a bad step.
//!
//! ```
//! use relayc_logic::{Aig, AigSolver, Variable};
//!
//! let mut aig = Aig::default();
//! let [a, b] = [0, 1].map(|lane| aig.variable(Variable::Input(lane)));
//! let (differ, both) = (aig.xor(a, b), aig.and(a, b));
//! let mut solver = AigSolver::new(&relayc_logic::Never);
//! assert_eq!(solver.solve(&aig, &[differ, both], &mut 1_000_000), Some(false));
//! assert_eq!(solver.solve(&aig, &[differ, a], &mut 1_000_000), Some(true));
//! assert!(!solver.value(b));
//! ```
#![warn(missing_docs)]

mod aig;
mod aiger;
mod bmc;
mod cancel;
mod compat;
mod cone;
mod exhaustive;
mod pdr;
mod program;
mod sat;
mod substitution;
mod transition_system;
mod vector;
mod word;

pub use aig::{Aig, Lit, Node, Variable};
pub use aiger::Sequential;
pub use cancel::{Cancel, Never};
pub use cone::{Bits, Cone};
pub use exhaustive::ExhaustiveSim;
pub use pdr::{EquivalenceScope, Pdr, ReachableStates, Safety};
pub use sat::{AigSolver, Batsat, Budget, SatSolver, Satisfiability};
pub use substitution::Substitution;
pub use transition_system::{Step, TransitionSystem};
pub use vector::{Field, Vector};
pub use word::Word;
