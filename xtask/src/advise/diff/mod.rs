//! What changed between two profiles, or two timelines.
//!
//! [`ProfileDiff`] pairs their launches. [`KernelDiff`] compares any launches with any others.

mod caveats;
mod counters;
mod findings;
mod kernel;
mod pairing;
mod profiles;
mod side;
mod timelines;

pub(crate) use counters::CounterChange;
pub(crate) use findings::{FindingChange, Status};
pub(crate) use kernel::KernelDiff;
pub(crate) use pairing::PairedBy;
pub(crate) use profiles::{ChosenPair, PairGroup, ProfileDiff, Unpaired};
pub(crate) use side::Side;
pub(crate) use timelines::{TimelineDiff, TimelineFindingChange};

/// One thing as it was before a change, and after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Both<T> {
    pub before: T,
    pub after: T,
}

impl<T> Both<T> {
    pub fn map<'b, U>(&'b self, mut convert: impl FnMut(&'b T) -> U) -> Both<U> {
        Both { before: convert(&self.before), after: convert(&self.after) }
    }

    /// `None` unless both sides have a value.
    pub fn try_map<'b, U>(&'b self, convert: impl Fn(&'b T) -> Option<U>) -> Option<Both<U>> {
        Some(Both { before: convert(&self.before)?, after: convert(&self.after)? })
    }
}

impl Both<f64> {
    fn distance(self) -> f64 {
        (self.after - self.before).abs()
    }

    fn larger(self) -> f64 {
        self.before.max(self.after)
    }

    /// Of two times. `None` unless both are above zero.
    pub fn speedup(self) -> Option<f64> {
        (self.before > 0.0 && self.after > 0.0).then(|| self.before / self.after)
    }
}
