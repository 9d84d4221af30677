//! What can be said of a launch as a whole: what limits it, and whether it is fast enough.

use std::fmt;

use super::diagnosis::Diagnosis;
use super::units::{Load, Units};
use crate::analysis::lexicon::Values;
use crate::catalog::format::diagnosis::Verdicts;

/// Below this percentage of every unit's peak, a kernel is waiting and not working.
const BUSY_PERCENT: f64 = 60.0;

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum LaunchVerdict<'a> {
    /// The profiler could not measure it.
    Failed,
    HasFindings,
    /// It has no findings, and is near this real limit.
    Healthy(Load<'a>),
    /// It is mostly its own start and end.
    Short,
    /// It is near no real limit, and no entry says why.
    Unexplained,
    /// The input measures no unit.
    Unchecked,
}

/// What limits a launch. It displays as the phrase that follows "limited by".
pub(crate) enum Bottleneck<'a> {
    Unit(Load<'a>),
    /// No unit is busy, not even this one.
    Latency {
        busiest: &'a str,
        highest_percent: f64,
    },
}

impl<'a> LaunchVerdict<'a> {
    /// Of a launch that did not fail.
    pub(super) fn of(
        diagnosis: &Diagnosis,
        values: &Values,
        duration_ns: Option<f64>,
        units: &Units<'a>,
        verdicts: &Verdicts,
    ) -> Self {
        if !diagnosis.findings.is_empty() {
            return Self::HasFindings;
        }
        if let Some(limit) = units.reached_limit(values) {
            return Self::Healthy(limit);
        }
        // A unit that the chip lacks reads as zero without being measured.
        let measures_a_unit = units.highest_percent(values).is_some_and(|percent| percent > 0.0);
        let lacks_metrics = diagnosis.undecided.iter().any(|entry| entry.missing_metrics > 0);
        if !measures_a_unit && lacks_metrics {
            Self::Unchecked
        } else if duration_ns.is_some_and(|ns| ns < verdicts.short_below_ns) {
            Self::Short
        } else {
            Self::Unexplained
        }
    }

    /// The rows that were lost may hold the fault that keeps a unit busy.
    pub(super) fn of_partial_launch(self) -> Self {
        if matches!(self, Self::Healthy(_)) { Self::Unexplained } else { self }
    }

    pub fn key(self) -> &'static str {
        self.into()
    }
}

impl<'a> Bottleneck<'a> {
    /// `None` if it may be a unit that was not measured.
    pub(super) fn of(units: &Units<'a>, values: &Values) -> Option<Self> {
        let busiest = units.busiest(values)?;
        let highest_percent = units.highest_percent(values)?;
        if highest_percent >= BUSY_PERCENT {
            return Some(Self::Unit(busiest));
        }
        let latency = Self::Latency { busiest: busiest.unit, highest_percent };
        units.are_all_bounded(values).then_some(latency)
    }
}

impl fmt::Display for Bottleneck<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit(load) => load.fmt(f),
            Self::Latency { busiest, highest_percent } => write!(
                f,
                "latency: no unit passes {highest_percent:.0}% of peak, and the busiest is {busiest}"
            ),
        }
    }
}
