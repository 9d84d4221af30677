//! Plays the trace again with one fault after another taken out, to see how much sooner it ends.
//!
//! Work starts when the GPU is free and the host has launched it. A wait holds the host until the
//! GPU has caught up. Each fault is taken out on top of those before it, causes first, so no time
//! is counted twice.

use std::collections::HashSet;

use super::activity::Activity;
use super::host::{HostEvent, HostEventKind};
use super::trace::{MICROSECOND, Trace};

/// The most that passes between two kernels that were both queued.
pub(super) const QUEUED_GAP: f64 = 2.0 * MICROSECOND;
/// From a launch to its start on an idle GPU, and from the end of work to the end of a wait.
const LATENCY: f64 = 4.0 * MICROSECOND;
/// Work that starts this late, though launched and on an idle GPU, waited for something else.
const SHORTEST_DEPENDENCY: f64 = 50.0 * MICROSECOND;
/// What a kernel takes however little it does.
const KERNEL_FLOOR: f64 = 2.0 * MICROSECOND;
/// An optimizer with this many different kernels makes several passes, and a fused one a third of them.
const KERNELS_OF_A_FUSABLE_UPDATE: usize = 4;
const FUSED_UPDATE_SHARE: f64 = 0.35;

/// Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Without {
    Profiler,
    Transfers,
    Synchronizations,
    OptimizerLoop,
    LaunchCost,
}

pub(super) struct Replay<'a> {
    activities: &'a [Activity],
    events: &'a [HostEvent],
    /// By call, the index of its launch among the events.
    launch_of_call: Vec<Option<usize>>,
    /// What a fused optimizer keeps of the loop's time.
    optimizer_share: f64,
    /// Late work then waited for one of them. On a single GPU it was held up by chance.
    has_other_gpus: bool,
}

/// Where one run has got to.
struct Progress {
    host: f64,
    /// When the work so far ends: in this run, and for the same work as it was recorded.
    gpu: f64,
    recorded_gpu: f64,
    /// The recorded end with the work that this run leaves out.
    recorded_end_of_all: f64,
    /// The GPU has run dry at a step's end, so the next launch costs its time in any case.
    starts_step: bool,
    /// When each event that has been played took place.
    event_times: Vec<f64>,
}

impl<'a> Replay<'a> {
    pub fn new(activities: &'a [Activity], events: &'a [HostEvent], trace: &Trace) -> Self {
        let mut launch_of_call = vec![None; trace.calls.len()];
        for (index, event) in events.iter().enumerate().filter(|(_, event)| !event.is_wait()) {
            launch_of_call[event.call] = Some(index);
        }
        let updates = activities.iter().filter(|activity| activity.is_in_optimizer_loop());
        let kernels: HashSet<_> = updates.map(|activity| activity.work.name).collect();
        let is_fusable = kernels.len() >= KERNELS_OF_A_FUSABLE_UPDATE;
        let optimizer_share = if is_fusable { FUSED_UPDATE_SHARE } else { 1.0 };
        Self {
            activities,
            events,
            launch_of_call,
            optimizer_share,
            has_other_gpus: trace.has_several_gpus,
        }
    }

    /// From the start of the first work to the end of the last.
    pub fn span(&self, without: Without) -> f64 {
        let Some(first) = self.activities.first() else { return 0.0 };
        let start = first.work.time.start;
        let mut progress = Progress {
            host: self.events.first().map_or(start, |event| event.time.start.min(start - LATENCY)),
            gpu: start,
            recorded_gpu: start,
            recorded_end_of_all: start,
            starts_step: false,
            event_times: Vec::with_capacity(self.events.len()),
        };
        for activity in self.activities {
            let launch = activity.call().and_then(|call| self.launch_of_call[call]);
            // The two clocks may disagree, but a launch comes before its work.
            while let Some(event) = self.events.get(progress.event_times.len())
                && (event.time.end <= activity.work.time.start
                    || Some(progress.event_times.len()) <= launch)
            {
                self.play(event, without, &mut progress);
            }
            if without < Without::Transfers || !activity.work.kind.is_bulk_transfer() {
                self.run(activity, launch, without, &mut progress);
            }
            progress.recorded_end_of_all = progress.recorded_end_of_all.max(activity.work.time.end);
        }
        progress.gpu - start
    }

    fn run(
        &self,
        activity: &Activity,
        launch: Option<usize>,
        without: Without,
        progress: &mut Progress,
    ) {
        let time = activity.work.time;
        // A negative gap is an overlap with another stream, and stays.
        let mut gap = (time.start - progress.recorded_gpu).min(QUEUED_GAP);
        let mut duration = time.duration();
        if without >= Without::OptimizerLoop && activity.is_in_optimizer_loop() {
            gap = gap.min(0.0);
            duration = (duration - KERNEL_FLOOR).max(0.0) * self.optimizer_share;
        }
        let mut start = progress.gpu + gap;
        if let Some(launch) = launch {
            start = start.max(progress.event_times[launch] + LATENCY);
            let could_start = progress.recorded_end_of_all.max(self.events[launch].time.end);
            if self.has_other_gpus && time.start - could_start > SHORTEST_DEPENDENCY {
                start += time.start - could_start;
            }
        }
        progress.gpu = progress.gpu.max(start + duration);
        progress.recorded_gpu = progress.recorded_gpu.max(time.end);
    }

    fn play(&self, event: &HostEvent, without: Without, progress: &mut Progress) {
        let is_cured = match event.kind {
            HostEventKind::TransferWait => without >= Without::Transfers,
            HostEventKind::Synchronization | HostEventKind::ReadBack => {
                without >= Without::Synchronizations
            }
            HostEventKind::OptimizerLaunch => without >= Without::OptimizerLoop,
            HostEventKind::Launch => without >= Without::LaunchCost,
            HostEventKind::GraphLaunch | HostEventKind::StepWait => false,
        };
        if !is_cured || progress.starts_step || event.follows_other_work() {
            progress.host += event.lead;
        }
        progress.starts_step = event.kind == HostEventKind::StepWait;
        if event.is_wait() && !is_cured {
            // It may have waited for only a part of the work, which then ends as much earlier.
            let unawaited = (progress.recorded_gpu - event.time.end).max(0.0);
            let after_work = event.time.end - progress.recorded_end_of_all.max(event.time.start);
            // A pageable copy goes on in the host's memory.
            let awaits_more = self.has_other_gpus || event.kind == HostEventKind::TransferWait;
            let is_waiting = awaits_more && after_work > SHORTEST_DEPENDENCY;
            let return_time = if is_waiting { after_work } else { after_work.clamp(0.0, LATENCY) };
            progress.host = progress.host.max(progress.gpu - unawaited) + return_time;
        }
        progress.event_times.push(progress.host);
    }
}
