//! The counters that moved most. A change is weighed by roughly how much of the launch it stands
//! for, and never by its ratio: going from 2 bank conflicts to 200 explains nothing.

use super::side::Side;
use super::{Both, caveats};
use crate::catalog::format::metric::{Metric, Unit, Vocabulary};

/// Amounts of work, each with about how much of it an SM gets through in a cycle. The rates only
/// rank changes, so one figure serves every GPU.
const WORK_PER_SM_CYCLE: [(&str, f64); 16] = [
    ("instructions", 4.0),
    ("dram-read-bytes", 16.0),
    ("dram-write-bytes", 16.0),
    ("l2-read-bytes", 48.0),
    ("global-load-requests", 0.5),
    ("global-store-requests", 0.5),
    ("global-load-sectors", 4.0),
    ("global-store-sectors", 2.0),
    ("atomic-requests", 0.05),
    ("shared-atomics", 0.25),
    ("local-load-requests", 0.5),
    ("local-store-requests", 0.5),
    ("shared-load-wavefronts", 1.0),
    ("shared-store-wavefronts", 1.0),
    ("shared-load-conflicts", 1.0),
    ("shared-store-conflicts", 1.0),
];
/// About a hundred SMs at 1.5 GHz, for a profile that has a time and no cycles.
const USUAL_SM_CYCLES_PER_NS: f64 = 150.0;
/// For a profile that has neither: those of a launch of a few microseconds.
const FEWEST_SM_CYCLES: f64 = 1e6;
/// Work that changes by less than this share of itself is the same work.
const LEAST_RELATIVE_CHANGE: f64 = 0.05;

/// Beside the units that can limit a launch, these percentages count in full.
const MAIN_PERCENTAGES: [&str; 3] = ["achieved-occupancy", "active-share", "wasted-sector-share"];
/// The other percentages and the stalls mostly follow from the main ones.
const MINOR_PERCENTAGE_WEIGHT: f64 = 0.25;
const STALL_WEIGHT: f64 = 0.5;
const ACTIVE_THREADS: &str = "active-threads";
const WARP_SIZE: f64 = 32.0;

const LEAST_WEIGHT: f64 = 0.03;
/// Counters of one kind move together, and would crowd out the other kinds.
const MOST_OF_A_KIND: usize = 3;

pub(crate) struct CounterChange<'a> {
    pub id: &'a str,
    pub metric: &'a Metric,
    /// The metric's own, but a stall reason is a percentage of the warps' time.
    pub unit: Unit,
    pub values: Both<f64>,
}

struct Weighed<'a> {
    change: CounterChange<'a>,
    /// From 0 to about 1.
    weight: f64,
}

impl<'a> CounterChange<'a> {
    /// `None` unless both sides have the metric.
    pub(super) fn of(id: &'a str, sides: &Both<Side<'a>>) -> Option<Self> {
        let metric = sides.before.metric(id)?;
        let values = sides.try_map(|side| side.value(id))?;
        Some(Self { id, metric, unit: metric.unit, values })
    }

    /// Whether the two values differ as they are written.
    pub fn is_visible(&self) -> bool {
        self.unit.format(self.values.before) != self.unit.format(self.values.after)
    }
}

pub(super) fn moved_most<'a>(sides: &Both<Side<'a>>) -> Vec<CounterChange<'a>> {
    let Some(launch) = sides.before.0.first() else { return Vec::new() };
    let vocabulary = launch.lexicon().vocabulary;
    let by_weight = |a: &Weighed, b: &Weighed| b.weight.total_cmp(&a.weight);
    let mut moved = Vec::new();
    for mut kind in [work(sides), utilization(sides, vocabulary), stalls(sides, vocabulary)] {
        kind.retain(|counter| counter.weight >= LEAST_WEIGHT);
        kind.sort_by(by_weight);
        moved.extend(kind.into_iter().take(MOST_OF_A_KIND));
    }
    moved.sort_by(by_weight);
    moved.into_iter().map(|counter| counter.change).collect()
}

/// Weighed by the share of the slower side's cycles that the difference would take.
fn work<'a>(sides: &Both<Side<'a>>) -> Vec<Weighed<'a>> {
    let sm_cycles = sides.map(|side| {
        let by_time = || Some(side.duration_ns()? * USUAL_SM_CYCLES_PER_NS);
        side.value("sm-cycles").or_else(by_time).filter(|&cycles| cycles > 0.0)
    });
    let sm_cycles = sm_cycles.map(|cycles| cycles.unwrap_or(FEWEST_SM_CYCLES)).larger();
    let weighed = WORK_PER_SM_CYCLE.iter().filter_map(|&(id, rate)| {
        let change = CounterChange::of(id, sides)?;
        let distance = change.values.distance();
        let has_changed = distance >= LEAST_RELATIVE_CHANGE * change.values.larger();
        has_changed.then_some(Weighed { change, weight: distance / rate / sm_cycles })
    });
    weighed.collect()
}

/// Weighed by the change in percentage points.
fn utilization<'a>(sides: &Both<Side<'a>>, vocabulary: &'a Vocabulary) -> Vec<Weighed<'a>> {
    let launches = sides.try_map(|side| side.0.first());
    let bases_may_differ = launches.and_then(caveats::other_metrics).is_some()
        && (has_idle_sms(&sides.before) || has_idle_sms(&sides.after));
    let mut weighed = Vec::new();
    for (id, metric) in &vocabulary.metrics {
        if bases_may_differ && has_two_bases(metric) {
            continue;
        }
        let is_main = vocabulary.limits.contains_key(id) || MAIN_PERCENTAGES.contains(&id.as_str());
        let weight_per_unit = if id == ACTIVE_THREADS {
            1.0 / WARP_SIZE
        } else if metric.unit != Unit::Percent || has_measured_part(id, sides, vocabulary) {
            continue;
        } else if is_main {
            1.0 / 100.0
        } else if metric.counter.is_some() {
            MINOR_PERCENTAGE_WEIGHT / 100.0
        } else {
            continue;
        };
        if let Some(change) = CounterChange::of(id, sides) {
            weighed.push(Weighed { weight: change.values.distance() * weight_per_unit, change });
        }
    }
    weighed
}

/// Some pages give it as a share of the elapsed cycles, and others of the active ones.
fn has_two_bases(metric: &Metric) -> bool {
    let has_name = |suffix| metric.profile_names().any(|name| name.ends_with(suffix));
    has_name("_elapsed") && has_name("_active")
}

/// Without them, active and elapsed cycles are nearly the same.
fn has_idle_sms(side: &Side) -> bool {
    const NEARLY_ALWAYS_PERCENT: f64 = 97.0;
    side.value("active-share").is_some_and(|percent| percent < NEARLY_ALWAYS_PERCENT)
}

/// A total such as SM throughput repeats its busiest part, and says less.
fn has_measured_part(total: &str, sides: &Both<Side>, vocabulary: &Vocabulary) -> bool {
    vocabulary.verdicts.real_limits.iter().any(|(part, limit)| {
        limit.within.as_deref() == Some(total) && sides.try_map(|side| side.value(part)).is_some()
    })
}

/// As shares of the warps' time. The profiler's cycles per instruction rise whenever a kernel needs
/// fewer instructions.
fn stalls<'a>(sides: &Both<Side<'a>>, vocabulary: &'a Vocabulary) -> Vec<Weighed<'a>> {
    let weighed = vocabulary.metrics.iter().filter_map(|(id, metric)| {
        let shares = sides.try_map(|side| side.stall_share(id))?;
        let values = shares.map(|share| share * 100.0);
        let change = CounterChange { id, metric, unit: Unit::Percent, values };
        Some(Weighed { change, weight: shares.distance() * STALL_WEIGHT })
    });
    weighed.collect()
}
