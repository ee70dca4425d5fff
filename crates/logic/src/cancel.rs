//! How a long computation learns that it is no longer wanted.

use std::sync::atomic::{AtomicBool, Ordering};

/// Something that a long computation polls, to learn whether it should stop.
///
/// A flag suits a caller with threads. A closure suits one without, which can look at a clock.
/// Once it has answered `true`, it must go on doing so.
pub trait Cancel: Sync {
    /// Whether the computation should stop. It is asked often, so it should be quick.
    fn is_cancelled(&self) -> bool;
}

/// The [`Cancel`] that lets every computation run to its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Never;

impl Cancel for Never {
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Cancel for AtomicBool {
    fn is_cancelled(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

impl<F: Fn() -> bool + Sync> Cancel for F {
    fn is_cancelled(&self) -> bool {
        self()
    }
}
