//! From a trace of events to its [`Timeline`].

use super::activity::{self, Activity, covered_by};
use super::findings::TimelineRules;
use super::ledger::{Account, Amount, Ledger};
use super::report::{Detail, TimeSplit, Timeline};
use super::tally::{Launches, Tally};
use super::trace::{Gpu, Name, Trace};
use super::{clocks, delays, origin, roofline, sequences, window};
use crate::catalog::format::timeline::{Measure, TimelineSummary};

/// The trace must hold some work.
pub(super) fn analyze(mut trace: Trace, rules: &TimelineRules) -> Timeline {
    trace.work.sort_by(|a, b| a.time.start.total_cmp(&b.time.start));
    trace.calls.sort_by(|a, b| a.time.start.total_cmp(&b.time.start));
    origin::sort(&mut trace.scopes);
    let devices = window::busy_by_device(&trace.work);
    let device = devices.first().map(|&(device, _)| device).unwrap_or_default();
    let gpu = gpu_of(&trace, device);
    trace.has_several_gpus = devices.len() > 1;

    let mut work = std::mem::take(&mut trace.work);
    work.retain(|work| work.device == device);
    let recorded_launches = work.len();
    work.drain(..window::model_uploads(&work));
    let locations = activity::locate_calls(&mut trace);
    let mut activities = activity::describe(work, &locations, &trace, &rules.lexicon);
    clocks::align(&mut activities, &trace);
    let steps = window::keep_steady_state(&mut activities, &trace);

    let mut ledger = Ledger::default();
    sequences::find(&mut activities, &trace, &mut ledger);
    let tally = tally(&activities, &trace, rules, &gpu);
    tally.enter_classes(rules.lexicon.vocabulary, &mut ledger);

    let time = split_time(&activities);
    let mut summary = summarize_work(&activities, time, &mut ledger, &trace, rules);
    let has_host = activities.iter().any(|activity| activity.call().is_some());
    let delays = if has_host {
        delays::by_replay(&activities, &locations, &mut trace, steps, &mut ledger)
    } else {
        delays::by_gaps(&activities, &trace, &mut ledger)
    };
    delays.enter(&mut summary);

    let others = devices.iter().skip(1).map(|&(id, busy_ns)| (trace.names.printable(id), busy_ns));
    Timeline {
        detail: if has_host { Detail::HostAndGpu } else { Detail::GpuOnly },
        gpu,
        other_gpus: others.collect(),
        steps,
        warm_up_launches: recorded_launches - activities.len(),
        time,
        summary,
        culprits: ledger.culprits(&trace.names),
        other_host_work_ns: delays.other_host_work.total_ns(),
        other_host_work: delays.other_host_work.culprits(&trace.names),
        ..tally.into_timeline(rules.lexicon.vocabulary, &trace.names)
    }
}

fn gpu_of(trace: &Trace, device: Name) -> Gpu {
    let id = trace.names.printable(device);
    // ROCm numbers the devices of events in its own way, and a host's GPUs are mostly alike.
    let described = trace.gpus.iter().find(|gpu| gpu.id == id).or(trace.gpus.first());
    Gpu { id, ..described.cloned().unwrap_or_default() }
}

fn tally(activities: &[Activity], trace: &Trace, rules: &TimelineRules, gpu: &Gpu) -> Tally {
    let device = gpu.name.as_deref().and_then(|name| rules.catalog.device_named(name));
    let least_times = roofline::least_times(activities, trace, device.map(|device| &device.peaks));
    let mut tally = Tally::default();
    for (activity, least_ns) in activities.iter().zip(least_times) {
        if !activity.is_transfer() {
            tally.add(&Launches {
                name: activity.work.name,
                account: Account::of(activity, trace),
                class: activity.class,
                part_of: activity.part_of,
                amount: Amount::once(activity.duration()),
                least_ns,
            });
        }
    }
    tally
}

fn split_time(activities: &[Activity]) -> TimeSplit {
    let kernels_ns =
        covered_by(activities, |activity| !activity.is_collective() && !activity.is_transfer());
    let with_copies = covered_by(activities, |activity| !activity.is_collective());
    let start = activities.first().map_or(0.0, |first| first.work.time.start);
    let end = activities.iter().map(|activity| activity.work.time.end).fold(start, f64::max);
    TimeSplit {
        span_ns: end - start,
        kernels_ns,
        copying_ns: (with_copies - kernels_ns).max(0.0),
        collectives_ns: (covered_by(activities, |_| true) - with_copies).max(0.0),
    }
}

/// The metrics that the GPU's work gives by itself.
fn summarize_work(
    activities: &[Activity],
    time: TimeSplit,
    ledger: &mut Ledger,
    trace: &Trace,
    rules: &TimelineRules,
) -> TimelineSummary {
    let mut kernels_sum = 0.0;
    for activity in activities {
        let amount = Amount::once(activity.duration());
        if activity.is_collective() {
            // Such as `nccl:all_reduce`, which says more than the hook that called it.
            let annotation = activity.location.origin.annotation;
            let is_named = trace.names.text(annotation).contains("ccl:");
            let operator = if is_named { annotation } else { activity.work.name };
            let account = Account { operator, ..Account::of(activity, trace) };
            ledger.of(Measure::CollectiveWait.key()).add(account, amount);
        } else if !activity.is_transfer() {
            kernels_sum += amount.ns;
        }
    }
    // Kernels that run side by side share the time.
    let share_alone = (time.kernels_ns / kernels_sum.max(1.0)).min(1.0);
    let mut summary = ledger.class_times(rules.lexicon.vocabulary, share_alone);
    for measure in [Measure::ScoreTime, Measure::FusableTime] {
        summary.set(measure, share_alone * ledger.total_ns(measure.key()));
    }
    let count = |counts: fn(&Activity) -> bool| {
        activities.iter().filter(|each| counts(each)).count() as f64
    };
    summary.set(Measure::Span, time.span_ns);
    summary.set(Measure::BusyTime, time.busy_ns());
    summary.set(Measure::CollectiveWait, time.collectives_ns);
    summary.set(Measure::Kernels, count(Activity::is_kernel));
    summary.set(Measure::SingleLaunches, count(|each| each.is_kernel() && !each.is_in_graph));
    summary.set(Measure::OptimizerLaunches, count(Activity::is_in_optimizer_loop));
    summary
}
