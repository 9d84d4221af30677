//! What changed between two timelines.

use indexmap::IndexMap;

use super::Both;
use super::findings::Status;
use crate::advise::timeline::{Detail, Timeline, TimelineDiagnosis, TimelineFinding};

/// Ratios of launch counts that differ by less than this share are the same.
const RATIO_TOLERANCE: f64 = 0.02;

pub(crate) struct TimelineDiff<'a> {
    pub sides: Both<TimelineDiagnosis<'a>>,
    /// `None` unless both traces mark their steps. Times are then those of one step.
    pub steps: Option<Both<usize>>,
}

pub(crate) struct TimelineFindingChange<'a> {
    /// From the before if it is found there, and else from the after.
    pub finding: &'a TimelineFinding<'a>,
    pub status: Status,
    pub savings_ns: Both<Option<f64>>,
}

pub(crate) struct KernelChange<'a> {
    pub name: &'a str,
    /// Zero on a side that does not launch it.
    pub total_ns: Both<f64>,
}

impl<'a> TimelineDiff<'a> {
    pub fn new(sides: Both<TimelineDiagnosis<'a>>) -> Self {
        Self { steps: sides.try_map(|side| side.timeline.steps), sides }
    }

    /// Any figure of the two sides, for one step if steps are marked.
    pub fn figure(&self, of: impl Fn(&TimelineDiagnosis) -> f64) -> Both<f64> {
        let steps = self.divisors();
        Both {
            before: of(&self.sides.before) / steps.before,
            after: of(&self.sides.after) / steps.after,
        }
    }

    /// Those of the before first, each side's by its savings.
    pub fn findings(&self) -> Vec<TimelineFindingChange<'_>> {
        let mut changes: IndexMap<&str, TimelineFindingChange> = IndexMap::new();
        let steps = self.divisors();
        for finding in self.sides.before.findings.iter().chain(&self.sides.after.findings) {
            let id = &finding.entry.id;
            let savings_ns = self.sides.map(|side| {
                side.findings.iter().find(|each| each.entry.id == *id).map(|each| each.saving_ns)
            });
            let is_checked =
                self.sides.map(|side| side.values.contains_key(&finding.trigger.saving));
            let status = match (savings_ns.before, savings_ns.after) {
                (Some(_), Some(_)) => Status::Remains,
                (Some(_), None) if is_checked.after => Status::Cleared,
                (Some(_), None) => Status::UncheckedAfter,
                (None, _) if is_checked.before => Status::Appeared,
                (None, _) => Status::UncheckedBefore,
            };
            let savings_ns = Both {
                before: savings_ns.before.map(|ns| ns / steps.before),
                after: savings_ns.after.map(|ns| ns / steps.after),
            };
            changes.entry(id).or_insert(TimelineFindingChange { finding, status, savings_ns });
        }
        changes.into_values().collect()
    }

    /// By name, the largest change first.
    pub fn kernels(&self) -> Vec<KernelChange<'a>> {
        let mut totals: IndexMap<&str, Both<f64>> = IndexMap::new();
        let steps = self.divisors();
        for kernel in &self.sides.before.kernels {
            totals.entry(&kernel.name).or_default().before += kernel.total_ns / steps.before;
        }
        for kernel in &self.sides.after.kernels {
            totals.entry(&kernel.name).or_default().after += kernel.total_ns / steps.after;
        }
        totals.sort_by(|_, a, _, b| b.distance().total_cmp(&a.distance()));
        totals.into_iter().map(|(name, total_ns)| KernelChange { name, total_ns }).collect()
    }

    /// What differs beside the code, as sentences.
    pub fn caveats(&self) -> Vec<String> {
        let timelines = self.sides.map(|side| side.timeline);
        let mut caveats = Vec::new();
        if let Some(Both { before, after }) =
            timelines.try_map(|timeline| timeline.gpu.name.as_ref())
            && before != after
        {
            caveats.push(format!(
                "The GPUs differ ({before}, then {after}), so a change may not be the code's."
            ));
        }
        let has_gaps = timelines.map(|timeline| timeline.detail != Detail::Totals);
        if has_gaps.before != has_gaps.after {
            caveats
                .push("Only one of the files shows idle time, so compare the busy times.".into());
        }
        if self.steps.is_none() && is_multiple(timelines) {
            caveats.push(
                "One trace launches the same kernels more often, and may hold more steps.".into(),
            );
        }
        caveats
    }

    fn divisors(&self) -> Both<f64> {
        self.steps.unwrap_or(Both { before: 1, after: 1 }).map(|&steps| steps as f64)
    }
}

/// Whether the kernels that both have are all launched more often in one, by the same factor.
fn is_multiple(timelines: Both<&Timeline>) -> bool {
    let mut counts: IndexMap<&str, Both<f64>> = IndexMap::new();
    for kernel in &timelines.before.kernels {
        counts.entry(&kernel.name).or_default().before += kernel.count as f64;
    }
    for kernel in &timelines.after.kernels {
        counts.entry(&kernel.name).or_default().after += kernel.count as f64;
    }
    let ratios = Vec::from_iter(counts.values().filter_map(|counts| counts.speedup()));
    let is_near = |a: f64, b: f64| (a / b - 1.0).abs() < RATIO_TOLERANCE;
    ratios.first().is_some_and(|&first| {
        !is_near(first, 1.0) && ratios.iter().all(|&ratio| is_near(ratio, first))
    })
}
