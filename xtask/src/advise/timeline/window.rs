//! The part of a trace that shows the steady state: one GPU, after compilation and warm-up.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::LazyLock;

use regex::Regex;

use super::activity::Activity;
use super::origin::STEP_PREFIX;
use super::trace::{
    CallKind, Interval, MILLISECOND, Name, ScopeKind, Trace, Work, WorkKind, covered,
};
use crate::analysis::stats::median;

/// A stretch between two compilations is too short to judge by if it has under this share of the
/// work of the longest.
const LEAST_SHARE_OF_LONGEST: f64 = 0.02;
/// A first step is a warm-up if it takes this many times as long as the later ones.
const SLOW_FIRST_STEP: f64 = 3.0;
/// A longer pause before a kernel's first launch is a library that loads or plans.
const SHORTEST_FIRST_USE_STALL: f64 = 20.0 * MILLISECOND;

/// When the host launched a piece of work.
struct Launch<'a> {
    time: f64,
    work: &'a Work,
}

/// The busy time of each GPU, the busiest first.
pub(super) fn busy_by_device(work: &[Work]) -> Vec<(Name, f64)> {
    let mut intervals: BTreeMap<Name, Vec<Interval>> = BTreeMap::new();
    for work in work {
        intervals.entry(work.device).or_default().push(work.time);
    }
    let busy = intervals.into_iter().map(|(device, intervals)| (device, covered(intervals)));
    let mut busy = Vec::from_iter(busy);
    busy.sort_by(|a, b| b.1.total_cmp(&a.1));
    busy
}

/// Drops the work of compilation and warm-up, and returns how many marked steps remain.
pub(super) fn keep_steady_state(activities: &mut Vec<Activity>, trace: &Trace) -> Option<usize> {
    let launches =
        activities.iter().map(|each| Launch { time: each.launch_time(trace), work: &each.work });
    let mut launches = Vec::from_iter(launches);
    launches.sort_by(|a, b| a.time.total_cmp(&b.time));
    let marks = step_marks(trace);
    let steady = steady_state(trace, &marks, &launches);
    launches.retain(|launch| steady.contains(launch.time));
    let has_launch = |mark: &&Interval| {
        let first = launches.partition_point(|launch| launch.time < mark.start);
        launches.get(first).is_some_and(|launch| launch.time <= mark.end)
    };
    let steps = marks.iter().filter(has_launch).count();
    activities.retain(|activity| steady.contains(activity.launch_time(trace)));
    (steps > 0).then_some(steps)
}

/// The profiler's marks of steps on the first thread that has any.
fn step_marks(trace: &Trace) -> Vec<Interval> {
    let is_mark = |name| trace.names.text(name).starts_with(STEP_PREFIX);
    let mut marks = trace.scopes.iter().filter(|scope| is_mark(scope.name)).peekable();
    let thread = marks.peek().map(|mark| mark.thread);
    marks.filter(|mark| Some(mark.thread) == thread).map(|mark| mark.time).collect()
}

/// The host's times between which launches count. `launches` must be in their order.
fn steady_state(trace: &Trace, marks: &[Interval], launches: &[Launch]) -> Interval {
    let mut preparations = preparations(trace);
    if marks.is_empty() {
        preparations.extend(first_use_stalls(launches));
    }
    preparations.extend(slow_first_step(marks));
    // The rest of a step that prepares is no whole step. The last one may be all that there is.
    let earlier_marks = marks.split_last().map_or(marks, |(_, earlier)| earlier);
    for preparation in &mut preparations {
        let begun = earlier_marks.partition_point(|mark| mark.start < preparation.end);
        let step_end = earlier_marks[..begun].last().map_or(f64::MIN, |mark| mark.end);
        preparation.end = preparation.end.max(step_end);
    }
    preparations.sort_by(|a, b| a.start.total_cmp(&b.start));
    let mut stretches = Vec::new();
    let mut start = f64::MIN;
    for preparation in preparations {
        if preparation.start > start {
            stretches.push(Interval { start, end: preparation.start });
        }
        start = start.max(preparation.end);
    }
    stretches.push(Interval { start, end: f64::MAX });

    let launches_in = |stretch: &Interval| {
        let before = |limit: f64| launches.partition_point(|launch| launch.time < limit);
        before(stretch.end) - before(stretch.start)
    };
    let most = stretches.iter().map(launches_in).max().unwrap_or(0) as f64;
    let is_long_enough =
        |stretch: &Interval| launches_in(stretch) as f64 > LEAST_SHARE_OF_LONGEST * most;
    stretches
        .into_iter()
        .rfind(is_long_enough)
        .unwrap_or(Interval { start: f64::MIN, end: f64::MAX })
}

/// Compiling, autotuning and capturing graphs.
fn preparations(trace: &Trace) -> Vec<Interval> {
    static COMPILING: LazyLock<Regex> = LazyLock::new(|| {
        let names = r"^(dynamo|entire_(frame|backward)_compile|backend_compile|inductor_compile)$";
        let timed = r"(?i:compile|benchmark|autotun|warm_?up|record_function|codecache)\S* \(dynamo_timed\)$";
        Regex::new(&format!("{names}|{timed}")).expect("the pattern is valid")
    });
    let names = &trace.names;
    let mut is_compiling = BTreeMap::new();
    let mut convolutions = Vec::new();
    let mut preparations = Vec::new();
    for scope in trace.scopes.iter().filter(|scope| scope.kind != ScopeKind::Function) {
        let name = names.text(scope.name);
        if *is_compiling.entry(scope.name).or_insert_with(|| COMPILING.is_match(name)) {
            preparations.push(scope.time);
        } else if name.starts_with("aten::cudnn_convolution")
            || name == "aten::convolution_backward"
        {
            convolutions.push(scope.time);
        }
    }
    convolutions.sort_by(|a, b| a.start.total_cmp(&b.start));
    for call in &trace.calls {
        match CallKind::of(names.text(call.name)) {
            CallKind::GraphCreation => preparations.push(call.time),
            // cuDNN waits only when it times its algorithms.
            CallKind::EventWait => {
                let begun = convolutions.partition_point(|time| time.start <= call.time.start);
                let around = convolutions[..begun].last();
                preparations.extend(around.filter(|time| time.contains(call.time.start)));
            }
            _ => {}
        }
    }
    preparations
}

/// Pauses of the host and the GPU before a kernel that is later launched again.
fn first_use_stalls(launches: &[Launch]) -> Vec<Interval> {
    let mut first_stall: BTreeMap<Name, Option<Interval>> = BTreeMap::new();
    let mut stalls = Vec::new();
    let Some(mut busy_until) = launches.first().map(|launch| launch.time) else { return stalls };
    for Launch { time, work } in
        launches.iter().filter(|launch| launch.work.kind == WorkKind::Kernel)
    {
        let pause = Interval { start: busy_until, end: *time };
        let stall = (pause.duration() > SHORTEST_FIRST_USE_STALL).then_some(pause);
        busy_until = busy_until.max(work.time.end);
        match first_stall.entry(work.name) {
            Entry::Vacant(entry) => {
                entry.insert(stall);
            }
            // One that stalls again waits for something else, such as its input.
            Entry::Occupied(mut entry) => {
                stalls.extend(entry.get_mut().take().filter(|_| stall.is_none()))
            }
        }
    }
    stalls
}

fn slow_first_step(marks: &[Interval]) -> Option<Interval> {
    // The last mark may hold nothing, or the final wait.
    let [first, later @ .., _] = marks else { return None };
    if later.is_empty() {
        return None;
    }
    let usual = median(marks[1..].iter().map(|mark| mark.duration()));
    (first.duration() > SLOW_FIRST_STEP * usual)
        .then_some(Interval { start: f64::MIN, end: first.end })
}

/// How many of the first pieces of work only load a model: they are uploads before any kernel, and
/// more than all later ones together.
pub(super) fn model_uploads(work: &[Work]) -> usize {
    const FEWEST_PARAMETERS: usize = 6;
    let is_upload = |work: &&Work| work.kind.transfer().is_some_and(|transfer| !transfer.to_host);
    let Some(first_kernel) = work.iter().position(|work| work.kind == WorkKind::Kernel) else {
        return 0;
    };
    let (before, after) = work.split_at(first_kernel);
    let [leading, later] = [before, after].map(|part| part.iter().filter(is_upload).count());
    if leading >= FEWEST_PARAMETERS && leading > later { first_kernel } else { 0 }
}
