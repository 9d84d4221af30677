//! What the host does between the GPU's pieces of work, less what the profiler adds.

use std::collections::{HashMap, HashSet};

use super::activity::Activity;
use super::trace::{CallKind, HostMemory, Interval, MICROSECOND, MILLISECOND, Name, Trace};

/// What recording an event costs the host. These were fitted to the host-bound steps of
/// `benches/timelines`, whose times without the profiler are known.
const COST_OF_AN_OPERATOR: f64 = 3.0 * MICROSECOND;
const COST_OF_A_CALL: f64 = 4.0 * MICROSECOND;
const COST_OF_A_PYTHON_CALL: f64 = 1.0 * MICROSECOND;
/// The most that those costs take off any stretch, without Python's stacks and with them.
const MOST_OVERHEAD: f64 = 0.6;
const MOST_OVERHEAD_WITH_STACKS: f64 = 0.75;
/// The profiler makes a graph's launch cost about as much as launching each of its kernels.
const GRAPH_LAUNCH: f64 = 10.0 * MICROSECOND;
/// A kernel's first launch may load it or plan it. Later ones take no more than this.
const LONGEST_FIRST_LAUNCH: f64 = 40.0 * MICROSECOND;
/// A longer stretch between two launches is other work, such as loading a batch.
const LONGEST_LAUNCH: f64 = MILLISECOND;
/// A shorter wait for an event found it complete.
const SHORTEST_EVENT_WAIT: f64 = 20.0 * MICROSECOND;
/// With no marks of steps, up to this many waits for the whole device are a timing loop's.
const MOST_UNMARKED_STEPS: usize = 10;

/// A call that launches work or waits for it.
pub(super) struct HostEvent {
    /// An index into the trace's calls.
    pub call: usize,
    /// A wait's own time. For a launch, the moment that the work was handed over.
    pub time: Interval,
    pub kind: HostEventKind,
    /// The host's time since the event before, as it would be without the profiler.
    pub lead: f64,
    /// The same stretch as it was recorded.
    pub recorded_lead: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HostEventKind {
    Launch,
    OptimizerLaunch,
    GraphLaunch,
    /// It starts work that is there only to be waited for, such as a small copy to the host.
    ReadBack,
    TransferWait,
    Synchronization,
    /// The wait with which a timing loop ends each step.
    StepWait,
}

impl HostEvent {
    pub fn is_wait(&self) -> bool {
        use HostEventKind::{StepWait, Synchronization, TransferWait};
        matches!(self.kind, TransferWait | Synchronization | StepWait)
    }

    /// Whether its lead is more than the cost of a launch.
    pub fn follows_other_work(&self) -> bool {
        self.lead > LONGEST_LAUNCH
    }
}

/// In the order of their ends. A final wait, which holds nothing up, is left out.
pub(super) fn events(
    trace: &Trace,
    activities: &[Activity],
    steps: Option<usize>,
) -> Vec<HostEvent> {
    let mut first_work: Vec<Option<&Activity>> = vec![None; trace.calls.len()];
    for activity in activities.iter().rev() {
        if let Some(call) = activity.call() {
            first_work[call] = Some(activity);
        }
    }
    let mut events = launches_and_waits(trace, &first_work);
    excuse_step_waits(&mut events, trace, steps);
    mark_read_backs(&mut events, &first_work, trace);
    events.sort_by(|a, b| a.time.end.total_cmp(&b.time.end));
    set_leads(&mut events, trace);
    shorten_first_launches(&mut events, &first_work);
    events
}

fn launches_and_waits(trace: &Trace, first_work: &[Option<&Activity>]) -> Vec<HostEvent> {
    let launching = || (0..trace.calls.len()).filter(|&call| first_work[call].is_some());
    let (Some(first), Some(last)) = (launching().next(), launching().next_back()) else {
        return Vec::new();
    };
    let launches_kernel = |call: &usize| first_work[*call].is_some_and(Activity::is_kernel);
    let kernel_times = launching().filter(launches_kernel).map(|call| trace.calls[call].time.start);
    let kernel_times = Vec::from_iter(kernel_times);
    // A thread that waits while another launches, such as a prefetcher, holds nothing up.
    let holds_up_launches = |time: Interval| {
        let next = kernel_times.partition_point(|&launch| launch <= time.start);
        kernel_times.get(next).is_none_or(|&launch| launch >= time.end)
    };
    let mut last_launched: HashMap<Name, &Activity> = HashMap::new();
    let mut events = Vec::new();
    for (index, call) in trace.calls.iter().enumerate().take(last + 1).skip(first) {
        let mut add = |kind, time| {
            events.push(HostEvent { call: index, time, kind, lead: 0.0, recorded_lead: 0.0 });
        };
        let call_kind = CallKind::of(trace.names.text(call.name));
        let mut wait = call.time;
        let waits = if let Some(activity) = first_work[index] {
            last_launched.insert(call.thread, activity);
            wait.start = activity.work.time.start.clamp(call.time.start, call.time.end);
            let blocks = activity.work.kind.transfer().is_some_and(|transfer| {
                let is_staged = transfer.memory == HostMemory::Pageable;
                call_kind == CallKind::BlockingCopy
                    || (is_staged && (transfer.to_host || transfer.is_bulk))
            });
            if blocks {
                wait.start = call.time.start;
            }
            add(launch_kind(activity), Interval { start: wait.start, end: wait.start });
            blocks
        } else {
            matches!(call_kind, CallKind::StreamWait | CallKind::DeviceWait)
                || (call_kind == CallKind::EventWait && wait.duration() >= SHORTEST_EVENT_WAIT)
        };
        if !waits || !holds_up_launches(wait) {
            continue;
        }
        let awaited = last_launched.get(&call.thread);
        if awaited.is_some_and(|awaited| awaited.work.kind.is_bulk_transfer()) {
            add(HostEventKind::TransferWait, wait);
        } else {
            add(HostEventKind::Synchronization, wait);
        }
    }
    events
}

fn launch_kind(activity: &Activity) -> HostEventKind {
    if activity.is_in_graph {
        HostEventKind::GraphLaunch
    } else if activity.is_in_optimizer_loop() {
        HostEventKind::OptimizerLaunch
    } else if activity.work.kind.transfer().is_some_and(|copy| copy.to_host && !copy.is_bulk) {
        HostEventKind::ReadBack
    } else {
        HostEventKind::Launch
    }
}

/// An operator such as `nonzero` launches kernels to find the value that it then reads back.
fn mark_read_backs(events: &mut [HostEvent], first_work: &[Option<&Activity>], trace: &Trace) {
    let path_of = |event: &HostEvent| Some(first_work[event.call]?.location.origin.path);
    let read_backs = events.iter().filter(|event| event.kind == HostEventKind::ReadBack);
    let mut paths: HashSet<Name> = read_backs.filter_map(path_of).collect();
    // Casts go through `copy_` too, and anything may run under an operator of the user's.
    paths.retain(|&path| {
        let innermost = trace.names.text(path).rsplit(" > ").next().unwrap_or_default();
        innermost.starts_with("aten::") && innermost != "aten::copy_"
    });
    for event in events.iter_mut().filter(|event| event.kind == HostEventKind::Launch) {
        if path_of(event).is_some_and(|path| paths.contains(&path)) {
            event.kind = HostEventKind::ReadBack;
        }
    }
}

fn excuse_step_waits(events: &mut [HostEvent], trace: &Trace, steps: Option<usize>) {
    let mut device_waits = Vec::new();
    let mut has_launched = false;
    let mut rounds = 0;
    for event in events {
        let is_device_wait = event.is_wait()
            && CallKind::of(trace.names.text(trace.calls[event.call].name)) == CallKind::DeviceWait;
        if is_device_wait {
            // A timing loop may wait both after one step and before the next.
            rounds += usize::from(std::mem::take(&mut has_launched));
            device_waits.push(event);
        } else {
            has_launched |= !event.is_wait();
        }
    }
    if rounds <= steps.unwrap_or(MOST_UNMARKED_STEPS) {
        device_waits.into_iter().for_each(|event| event.kind = HostEventKind::StepWait);
    }
}

fn set_leads(events: &mut [HostEvent], trace: &Trace) {
    let mut recording = Costs::of_recording(trace);
    let mut one_time = Costs::of_one_time_work(trace);
    let most_overhead =
        if trace.python_calls.is_empty() { MOST_OVERHEAD } else { MOST_OVERHEAD_WITH_STACKS };
    let mut previous_end = events.first().map_or(0.0, |event| event.time.start);
    for event in events {
        let stretch = Interval { start: previous_end, end: event.time.start.max(previous_end) };
        previous_end = event.time.end;
        event.recorded_lead = stretch.duration();
        let lead = (stretch.duration() - one_time.within(stretch)).max(0.0);
        event.lead = lead - recording.within(stretch).min(most_overhead * lead);
    }
}

fn shorten_first_launches(events: &mut [HostEvent], first_work: &[Option<&Activity>]) {
    let mut launched_later = HashSet::new();
    let mut first_of_several: HashMap<_, &mut HostEvent> = HashMap::new();
    for event in events.iter_mut().rev().filter(|event| !event.is_wait()) {
        let Some(activity) = first_work[event.call] else { continue };
        let launch = (activity.work.name, activity.location.origin.path);
        if !launched_later.insert(launch) {
            first_of_several.insert(launch, event);
        }
    }
    for event in first_of_several.into_values() {
        event.lead = event.lead.min(LONGEST_FIRST_LAUNCH);
    }
}

/// Costs on the host's timeline, which are read from early to late. Each is spread evenly over
/// its interval, or falls at one moment.
struct Costs {
    /// The latest first.
    pending: Vec<(Interval, f64)>,
    begun: Vec<(Interval, f64)>,
}

impl Costs {
    fn new(mut pending: Vec<(Interval, f64)>) -> Self {
        pending.sort_by(|a, b| b.0.start.total_cmp(&a.0.start));
        Self { pending, begun: Vec::new() }
    }

    fn of_recording(trace: &Trace) -> Self {
        let at = |time: f64, cost: f64| (Interval { start: time, end: time }, cost);
        let operators = trace.scopes.iter().map(|scope| at(scope.time.start, COST_OF_AN_OPERATOR));
        let calls = trace.calls.iter().map(|call| at(call.time.start, COST_OF_A_CALL));
        let python = trace.python_calls.iter().map(|&time| at(time, COST_OF_A_PYTHON_CALL));
        Self::new(operators.chain(calls).chain(python).collect())
    }

    /// What a later step without the profiler would not spend at all.
    fn of_one_time_work(trace: &Trace) -> Self {
        let calls =
            trace.calls.iter().filter_map(|call| match CallKind::of(trace.names.text(call.name)) {
                CallKind::SetUp => Some((call.time, call.time.duration())),
                CallKind::GraphLaunch => {
                    Some((call.time, (call.time.duration() - GRAPH_LAUNCH).max(0.0)))
                }
                _ => None,
            });
        let overhead = trace.overhead.iter().map(|&time| (time, time.duration()));
        Self::new(calls.chain(overhead).collect())
    }

    fn within(&mut self, stretch: Interval) -> f64 {
        // A few threads can overlap. More would only make this slow.
        const MOST_AT_ONCE: usize = 16;
        while let Some(cost) = self.pending.pop_if(|(time, _)| time.start < stretch.end) {
            self.begun.push(cost);
        }
        let parts = self.begun.iter().map(|&(time, cost)| {
            if time.duration() == 0.0 {
                return if stretch.contains(time.start) { cost } else { 0.0 };
            }
            let overlap = time.end.min(stretch.end) - time.start.max(stretch.start);
            cost * overlap.max(0.0) / time.duration()
        });
        let total = parts.sum();
        self.begun.retain(|(time, _)| time.end > stretch.end);
        self.begun.truncate(MOST_AT_ONCE);
        total
    }
}
