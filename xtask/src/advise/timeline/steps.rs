//! From a trace of events to its [`Timeline`].

use super::activity::{self, Activity, covered_by};
use super::findings::TimelineRules;
use super::ledger::{Account, Amount, Ledger};
use super::report::{Detail, TimeSplit, Timeline};
use super::tally::{Launches, Tally};
use super::trace::{Gpu, Interval, MICROSECOND, Name, Trace, Work, WorkKind};
use super::window::Launch;
use super::{delays, origin, roofline, sequences, window};
use crate::catalog::format::timeline::{Measure, TimelineSummary};

/// The work that is judged, each piece with the index of the call that launched it.
struct Selection {
    launched: Vec<(Work, Option<usize>)>,
    steps: Option<usize>,
    warm_up_launches: usize,
}

/// The trace must hold some work.
pub(super) fn analyze(mut trace: Trace, rules: &TimelineRules) -> Timeline {
    trace.work.sort_by(|a, b| a.time.start.total_cmp(&b.time.start));
    trace.calls.sort_by(|a, b| a.time.start.total_cmp(&b.time.start));
    origin::sort(&mut trace.scopes);
    let devices = window::busy_by_device(&trace.work);
    let device = devices.first().map(|&(device, _)| device).unwrap_or_default();
    let gpu = gpu_of(&trace, device);
    trace.has_several_gpus = devices.len() > 1;

    let Selection { launched, steps, warm_up_launches } = select(&mut trace, device);
    let locations = activity::locate_calls(&mut trace);
    let mut activities = activity::describe(launched, &locations, &trace, &rules.lexicon);
    let mut ledger = Ledger::default();
    sequences::find(&mut activities, &trace, &mut ledger);
    let tally = tally(&activities, &trace, rules, &gpu);
    tally.enter_classes(rules.lexicon.vocabulary, &mut ledger);

    let time = split_time(&activities);
    let mut summary = summarize_work(&activities, time, &mut ledger, &trace, rules);
    let has_host = activities.iter().any(|activity| activity.call.is_some());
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
        warm_up_launches,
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

fn select(trace: &mut Trace, device: Name) -> Selection {
    let mut work = std::mem::take(&mut trace.work);
    work.retain(|work| work.device == device);
    let total = work.len();
    work.drain(..window::model_uploads(&work));
    let calls = activity::launching_calls(&work, &trace.calls);
    let mut launched = Vec::from_iter(work.into_iter().zip(calls));
    align_clocks(&mut launched, trace);

    let launch_time = |&(work, call): &(Work, Option<usize>)| {
        call.map_or(work.time.start, |call| trace.calls[call].time.start)
    };
    let launches = launched.iter().map(|each| Launch { time: launch_time(each), work: each.0 });
    let mut launches = Vec::from_iter(launches);
    launches.sort_by(|a, b| a.time.total_cmp(&b.time));
    let marks = window::step_marks(trace);
    let steady = window::steady_state(trace, &marks, &launches);
    launched.retain(|launch| steady.contains(launch_time(launch)));
    launches.retain(|launch| steady.contains(launch.time));

    let has_launch = |mark: &&Interval| {
        let first = launches.partition_point(|launch| launch.time < mark.start);
        launches.get(first).is_some_and(|launch| launch.time <= mark.end)
    };
    let steps = Some(marks.iter().filter(has_launch).count()).filter(|&steps| steps > 0);
    Selection { warm_up_launches: total - launched.len(), launched, steps }
}

/// The GPU's clock may be set off from the host's. A kernel that finds the GPU idle starts a few
/// microseconds after its launch, which gives the offset.
fn align_clocks(launched: &mut [(Work, Option<usize>)], trace: &Trace) {
    const USUAL_DELAY: f64 = 8.0 * MICROSECOND;
    const LONGEST_USUAL_DELAY: f64 = 30.0 * MICROSECOND;
    const FEWEST_SAMPLES: usize = 10;
    let mut delays = Vec::new();
    let mut busy_until = f64::MIN;
    for &(work, call) in launched.iter() {
        if let Some(call) = call
            && work.kind == WorkKind::Kernel
            && work.time.start > busy_until + USUAL_DELAY
        {
            delays.push(work.time.start - trace.calls[call].time.start);
        }
        busy_until = busy_until.max(work.time.end);
    }
    delays.sort_by(f64::total_cmp);
    let Some(&short_delay) = delays.get(delays.len() / 10) else { return };
    let is_late = short_delay > LONGEST_USUAL_DELAY && delays.len() >= FEWEST_SAMPLES;
    // Work that waits for another GPU is late too, but by amounts that vary.
    let is_steady = delays[delays.len() / 2] - short_delay < LONGEST_USUAL_DELAY;
    if short_delay < 0.0 || (is_late && is_steady) {
        for (work, _) in launched {
            work.time.start += USUAL_DELAY - short_delay;
            work.time.end += USUAL_DELAY - short_delay;
        }
    }
}

fn tally(activities: &[Activity], trace: &Trace, rules: &TimelineRules, gpu: &Gpu) -> Tally {
    let device = gpu.name.as_deref().and_then(|name| rules.catalog.device_named(name));
    let least_times = roofline::least_times(activities, trace, device.map(|device| &device.peaks));
    let mut tally = Tally::default();
    for (activity, least_ns) in activities.iter().zip(least_times) {
        if activity.is_kernel() {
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
