//! Bounds a search that makes many calculations.

use std::cell::Cell;

use plaguetally_engine::{Meter, limits};

/// What a calculation costs besides its arithmetic.
const OVERHEAD: usize = 300_000;

/// When it is spent, a search keeps the best that it has found, and says that it was not exhaustive.
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(limits::WORK))
    }

    /// Makes one calculation, of at most `limit` steps.
    pub fn spend<T>(&self, limit: usize, work: impl FnOnce(&Meter) -> T) -> T {
        let meter = Meter::new(limit);
        let result = work(&meter);
        self.0.set(self.0.get().saturating_sub(limit - meter.left() + OVERHEAD));
        result
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}
