//! What a launch's warps mostly wait for.

use crate::analysis::lexicon::{Lexicon, Values};
use crate::catalog::format::metric::Metric;

/// The stall reasons add up to this metric.
const TOTAL: &str = "cycles-per-instruction";
/// The profiler lists these with the stall reasons, but such a warp is ready.
const NOT_WAITING: [&str; 2] = ["stall-selected", "stall-not-selected"];
const LEAST_SHARE: f64 = 0.1;
const MOST_REASONS: usize = 3;

/// A catalog's stall reasons, as indexes of metrics.
pub(super) struct StallReasons {
    reasons: Vec<usize>,
    total: Option<usize>,
}

pub(crate) struct Stall<'a> {
    pub id: &'a str,
    pub metric: &'a Metric,
    /// Of the warps' time, from 0 to 1.
    pub share: f64,
}

impl StallReasons {
    pub fn new(lexicon: &Lexicon) -> Self {
        let groups = lexicon.vocabulary.groups.values().filter(|group| group.stall_reasons);
        let ids = groups.flat_map(|group| &group.metrics);
        let waits = ids.filter(|id| !NOT_WAITING.contains(&id.as_str()));
        Self {
            reasons: waits.filter_map(|id| lexicon.index(id)).collect(),
            total: lexicon.index(TOTAL),
        }
    }

    /// The largest first. Empty without the total, since a profile may have only some reasons.
    pub fn largest<'a>(&self, lexicon: &Lexicon<'a>, values: &Values) -> Vec<Stall<'a>> {
        let Some(total) = self.total_cycles(values) else { return Vec::new() };
        let cycles = self.reasons.iter().filter_map(|&reason| Some((reason, values[reason]?)));
        let mut stalls: Vec<Stall> = cycles
            .filter(|(_, cycles)| *cycles > LEAST_SHARE * total)
            .map(|(reason, cycles)| Stall {
                id: lexicon.id(reason),
                metric: lexicon.metric(reason),
                share: cycles / total,
            })
            .collect();
        stalls.sort_by(|a, b| b.share.total_cmp(&a.share));
        stalls.truncate(MOST_REASONS);
        stalls
    }

    /// `None` for a metric that is no stall reason.
    pub fn share(&self, reason: usize, values: &Values) -> Option<f64> {
        let cycles = values[reason].filter(|_| self.reasons.contains(&reason))?;
        Some(cycles / self.total_cycles(values).filter(|&total| total > 0.0)?)
    }

    fn total_cycles(&self, values: &Values) -> Option<f64> {
        // The reasons are counted in other passes than the total, and can add up to more.
        let sum = self.reasons.iter().filter_map(|&reason| values[reason]).sum();
        Some(values[self.total?]?.max(sum))
    }
}
