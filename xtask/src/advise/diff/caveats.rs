//! What differs between two profiles beside the code.

use super::Both;
use crate::advise::diagnose::LaunchReport;
use crate::support::figure;

/// Clocks that differ by more than this share change the times by themselves.
const CLOCK_TOLERANCE: f64 = 0.1;
/// Of the larger set. A few counters have no value in a kernel that never uses their unit.
const LEAST_SHARED_METRICS: f64 = 0.9;

/// As sentences.
pub(super) fn of(launches: Both<&LaunchReport>) -> Vec<String> {
    let hardware = other_gpu(launches).or_else(|| other_clock(launches));
    hardware.into_iter().chain(other_metrics(launches)).collect()
}

fn other_gpu(launches: Both<&LaunchReport>) -> Option<String> {
    let descriptions = [
        launches.try_map(|launch| Some(launch.device()?.to_owned())),
        launches.try_map(|launch| Some(launch.architecture_id()?.to_owned())),
        launches.try_map(|launch| Some(format!("{} SMs", launch.value("sm-count")?))),
    ];
    let Both { before, after } =
        descriptions.into_iter().flatten().find(|gpus| gpus.before != gpus.after)?;
    Some(format!("The GPUs differ ({before}, then {after}), so a change may not be the code's."))
}

fn other_clock(launches: Both<&LaunchReport>) -> Option<String> {
    let clocks = launches.try_map(|launch| launch.value("sm-clock"))?;
    let Both { before, after } = clocks.map(|hertz| figure::number(hertz / 1e9));
    (clocks.distance() > CLOCK_TOLERANCE * clocks.larger()).then(|| {
        format!("The SM clock differs ({before} GHz, then {after} GHz), which moves the times.")
    })
}

pub(super) fn other_metrics(launches: Both<&LaunchReport>) -> Option<String> {
    let metrics = &launches.before.lexicon().vocabulary.metrics;
    let ids = || metrics.iter().filter(|(_, metric)| metric.counter.is_some()).map(|(id, _)| id);
    let Both { before, after } =
        launches.map(|launch| ids().filter(|id| launch.value(id).is_some()).count());
    let shared = ids().filter_map(|id| launches.try_map(|launch| launch.value(id))).count();
    ((shared as f64) < LEAST_SHARED_METRICS * before.max(after) as f64).then(|| {
        format!(
            "The profiles hold different metrics ({before}, then {after}), \
             and only the {shared} that both have are compared."
        )
    })
}
