//! The hardware units that can limit a launch, and how far the launch is from their peaks.

use std::fmt;

use crate::analysis::lexicon::{Lexicon, Values};
use crate::catalog::format::diagnosis::RealLimit;
use crate::support::figure;

/// A unit that is less busy has too little work for its peak to say anything of a gain.
const IDLE_PERCENT: f64 = 1.0;

/// Parts go before totals.
#[derive(Default)]
pub(super) struct Units<'a>(Vec<HardwareUnit<'a>>);

/// A part of the GPU that can limit a launch, such as DRAM.
#[derive(Clone, Copy)]
pub(super) struct HardwareUnit<'a> {
    pub id: &'a str,
    /// The index of its utilization metric.
    metric: usize,
    pub phrase: &'a str,
    real_limit: Option<&'a RealLimit>,
    /// The metric of the total that it is a part of.
    within: Option<usize>,
    at_least: Option<usize>,
    scaled_by: Option<usize>,
}

/// How busy one unit is in one launch. It displays as a phrase.
#[derive(Clone, Copy)]
pub(crate) struct Load<'a> {
    /// The id of its metric.
    pub id: &'a str,
    pub unit: &'a str,
    pub percent: f64,
}

/// How much faster the same work could run before a unit is at its peak. It displays as a phrase.
#[derive(Clone, Copy)]
pub(crate) struct Headroom<'a> {
    /// The id of its metric.
    pub id: &'a str,
    pub unit: &'a str,
    pub speedup: f64,
}

impl<'a> Units<'a> {
    pub fn new(lexicon: &Lexicon<'a>) -> Self {
        let vocabulary = lexicon.vocabulary;
        let units = vocabulary.limits.iter().filter_map(|(id, phrase)| {
            let real_limit = vocabulary.verdicts.real_limits.get(id);
            Some(HardwareUnit {
                id,
                metric: lexicon.index(id)?,
                phrase,
                real_limit,
                within: real_limit.and_then(|limit| lexicon.index(limit.within.as_ref()?)),
                at_least: real_limit.and_then(|limit| lexicon.index(limit.at_least.as_ref()?)),
                scaled_by: real_limit.and_then(|limit| lexicon.index(limit.scaled_by.as_ref()?)),
            })
        });
        Self(units.collect())
    }

    pub fn named(&self, id: &str) -> Option<HardwareUnit<'a>> {
        self.0.iter().find(|unit| unit.id == id).copied()
    }

    pub fn with_metric(&self, metric: usize) -> Option<&HardwareUnit<'a>> {
        self.0.iter().find(|unit| unit.metric == metric)
    }

    pub fn real_limits(&self) -> impl Iterator<Item = &HardwareUnit<'a>> {
        self.0.iter().filter(|unit| unit.real_limit.is_some())
    }

    /// Of the units that were measured.
    fn loads(&self, values: &Values) -> impl Iterator<Item = Load<'a>> + Clone {
        self.0.iter().filter_map(|unit| unit.load(values))
    }

    pub fn highest_percent(&self, values: &Values) -> Option<f64> {
        self.loads(values).map(|load| load.percent).reduce(f64::max)
    }

    pub fn busiest(&self, values: &Values) -> Option<Load<'a>> {
        // A total is at least as high as each of its parts, but a part says more. Parts are listed
        // first, so the first unit that is nearly the busiest wins.
        const NEARLY: f64 = 0.9;
        let highest = self.highest_percent(values)?;
        self.loads(values).find(|load| load.percent >= highest * NEARLY)
    }

    /// The busiest of the real limits that the launch is near.
    pub fn reached_limit(&self, values: &Values) -> Option<Load<'a>> {
        let reached = self.0.iter().filter(|unit| unit.is_reached(values));
        let reached = reached.filter_map(|unit| unit.load(values));
        reached.max_by(|a, b| a.percent.total_cmp(&b.percent))
    }

    /// Whether the totals were measured, so that no unit can be busier than those that were.
    pub fn are_all_bounded(&self, values: &Values) -> bool {
        self.0.iter().filter_map(|unit| unit.within).all(|total| values[total].is_some())
    }

    /// Against the busiest real limit. `None` if one that was not measured could be busier.
    pub fn headroom(&self, values: &Values) -> Option<Headroom<'a>> {
        /// A total is rounded, and is taken over slightly other cycles than its parts.
        const SLACK_PERCENT: f64 = 1.0;
        let loads = self.real_limits().filter_map(|unit| unit.load(values));
        let highest = loads.map(|load| load.percent).reduce(f64::max)?;
        for unit in self.real_limits().filter(|unit| values[unit.metric].is_none()) {
            if values[unit.within?]? > highest + SLACK_PERCENT {
                return None;
            }
        }
        least_headroom(self.real_limits(), values)
    }
}

/// `None` if all of the units are idle or were not measured.
pub(super) fn least_headroom<'a: 'u, 'u>(
    units: impl Iterator<Item = &'u HardwareUnit<'a>>,
    values: &Values,
) -> Option<Headroom<'a>> {
    units.filter_map(|unit| unit.headroom(values)).min_by(|a, b| a.speedup.total_cmp(&b.speedup))
}

impl<'a> HardwareUnit<'a> {
    /// Whether it is a real limit, and the launch is near it.
    pub fn is_reached(&self, values: &Values) -> bool {
        let limit_and_load = self.real_limit.zip(self.load(values));
        limit_and_load.is_some_and(|(limit, load)| load.percent >= limit.healthy_from)
            && !self.is_busy_on_few_sms(values)
    }

    /// Its counter leaves out idle SMs. Without their share, the total shows whether many are idle.
    fn is_busy_on_few_sms(&self, values: &Values) -> bool {
        const LEAST_TOTAL_PERCENT: f64 = 60.0;
        let lacks_share = self.scaled_by.is_some_and(|share| values[share].is_none());
        let total = self.within.and_then(|total| values[total]);
        lacks_share && total.is_some_and(|total| total < LEAST_TOTAL_PERCENT)
    }

    /// Roughly the least that its metric can be.
    pub fn lower_bound(&self, values: &Values) -> Option<f64> {
        values[self.at_least?]
    }

    /// The most that its metric can be, going by the total that it is a part of.
    pub fn upper_bound(&self, values: &Values) -> Option<f64> {
        // A counter that leaves out idle SMs can pass the total.
        values[self.within?].filter(|_| self.scaled_by.is_none())
    }

    /// Over all SMs and all of the kernel's time.
    fn load(&self, values: &Values) -> Option<Load<'a>> {
        let covered = self.scaled_by.and_then(|metric| values[metric]).unwrap_or(100.0);
        let percent = values[self.metric]? * covered / 100.0;
        Some(Load { id: self.id, unit: self.phrase, percent })
    }

    fn headroom(&self, values: &Values) -> Option<Headroom<'a>> {
        let load = self.load(values).filter(|load| load.percent >= IDLE_PERCENT)?;
        let reachable = self.real_limit.and_then(|limit| limit.reachable).unwrap_or(100.0);
        Some(Headroom {
            id: self.id,
            unit: self.phrase,
            speedup: (reachable / load.percent).max(1.0),
        })
    }
}

impl fmt::Display for Load<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at {:.0}% of peak", self.unit, self.percent)
    }
}

impl fmt::Display for Headroom<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of headroom before the limit of {}", figure::speedup(self.speedup), self.unit)
    }
}
