//! The comparison of one piece of work before and after a change.

use super::Both;
use super::counters::{self, CounterChange};
use super::findings::{self, FindingChange, Status};
use super::side::Side;
use crate::advise::diagnose::LaunchReport;

/// What the author sets, or the compiler does. Any change in these is reported.
const LAUNCH_SETTINGS: [&str; 7] = [
    "grid-size",
    "block-size",
    "cluster-size",
    "launch-registers",
    "own-shared-bytes",
    "spill-bytes",
    "stack-bytes",
];

pub(crate) struct KernelDiff<'a> {
    pub sides: Both<Side<'a>>,
    /// Those of the before first, each side's in the order of its diagnosis.
    pub findings: Vec<FindingChange<'a>>,
}

impl<'a> KernelDiff<'a> {
    /// Each side needs a launch, and both must have been diagnosed with the same catalog.
    pub fn new(before: Vec<LaunchReport<'a>>, after: Vec<LaunchReport<'a>>) -> Self {
        let sides = Both { before: Side(before), after: Side(after) };
        Self { findings: findings::compare(&sides), sides }
    }

    pub fn speedup(&self) -> Option<f64> {
        self.sides.try_map(Side::duration_ns)?.speedup()
    }

    pub fn findings_with(&self, status: Status) -> impl Iterator<Item = &FindingChange<'a>> {
        self.findings.iter().filter(move |finding| finding.status == status)
    }

    /// The counters that moved enough to matter, the weightiest first.
    pub fn counters(&self) -> Vec<CounterChange<'a>> {
        counters::moved_most(&self.sides)
    }

    /// Empty unless each side is one launch.
    pub fn changed_settings(&self) -> Vec<CounterChange<'a>> {
        if self.sides.before.0.len() > 1 || self.sides.after.0.len() > 1 {
            return Vec::new();
        }
        let settings = LAUNCH_SETTINGS.iter().filter_map(|id| CounterChange::of(id, &self.sides));
        settings.filter(CounterChange::is_visible).collect()
    }
}
