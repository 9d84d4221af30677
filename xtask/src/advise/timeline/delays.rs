//! The time that the step loses to transfers, waits, the optimizer's loop and launches.

use super::activity::{Activity, covered_by};
use super::host::{self, HostEvent, HostEventKind};
use super::ledger::{Account, Accounts, Amount, Ledger};
use super::origin::{self, Location, Moment};
use super::replay::{QUEUED_GAP, Replay, Without};
use super::trace::{CallKind, HostMemory, Interval, MILLISECOND, Name, Trace};
use crate::catalog::format::timeline::{Measure, TimelineSummary};

/// Pinning makes a copy about this many times as fast.
const PINNING_GAIN: f64 = 4.0;

/// In nanoseconds, but for the count. No time is in two of them.
#[derive(Default)]
pub(super) struct Delays {
    pub step: f64,
    pub copies: BulkCopies,
    pub transfer: f64,
    pub sync: f64,
    pub synchronizations: f64,
    /// `None` if the input has no operators to tell an optimizer by.
    pub optimizer: Option<f64>,
    pub launch: f64,
    pub other_host_work: Accounts,
}

#[derive(Clone, Copy, Default)]
pub(super) struct BulkCopies {
    pub pageable: f64,
    pub pinned: f64,
}

impl Delays {
    pub fn enter(&self, summary: &mut TimelineSummary) {
        summary.set(Measure::StepTime, self.step);
        summary.set(Measure::PageableTime, self.copies.pageable);
        summary.set(Measure::PinnedTime, self.copies.pinned);
        summary.set(Measure::TransferDelay, self.transfer);
        summary.set(Measure::SyncDelay, self.sync);
        summary.set(Measure::Synchronizations, self.synchronizations);
        summary.set(Measure::LaunchDelay, self.launch);
        if let Some(optimizer) = self.optimizer {
            summary.set(Measure::OptimizerDelay, optimizer);
        }
    }
}

impl BulkCopies {
    fn of(activities: &[Activity], trace: &Trace, ledger: &mut Ledger) -> Self {
        let mut copies = Self::default();
        for activity in activities {
            let Some(transfer) = activity.work.kind.transfer().filter(|copy| copy.is_bulk) else {
                continue;
            };
            // ROCm does not say. A copy that blocks the host then counts as pageable.
            let call =
                activity.call().map(|call| CallKind::of(trace.names.text(trace.calls[call].name)));
            match transfer.memory {
                HostMemory::Pageable => copies.pageable += activity.duration(),
                HostMemory::Unknown if call == Some(CallKind::BlockingCopy) => {
                    copies.pageable += activity.duration();
                }
                HostMemory::Pinned | HostMemory::Unknown => copies.pinned += activity.duration(),
            }
            let amount = Amount::once(activity.duration());
            ledger.of(Measure::TransferDelay.key()).add(Account::of(activity, trace), amount);
        }
        copies
    }

    /// However well they overlap, the step takes this long.
    pub fn least_time(self) -> f64 {
        self.pinned + self.pageable / PINNING_GAIN
    }
}

/// For a trace with the host's calls. `locations` has one for each call.
pub(super) fn by_replay(
    activities: &[Activity],
    locations: &[Location],
    trace: &mut Trace,
    steps: Option<usize>,
    ledger: &mut Ledger,
) -> Delays {
    let events = host::events(trace, activities, steps);
    let replay = Replay::new(activities, &events, trace);
    let copies = BulkCopies::of(activities, trace, ledger);
    let start = activities.first().map_or(0.0, |first| first.work.time.start);
    let recorded = activities.iter().map(|each| each.work.time.end - start).fold(0.0, f64::max);
    let step = replay.span(Without::Profiler).min(recorded);

    let mut span = step;
    let mut gain_without = |fault| {
        let shorter = replay.span(fault).max(copies.least_time()).min(span);
        std::mem::replace(&mut span, shorter) - shorter
    };
    let transfer = gain_without(Without::Transfers);
    let sync = gain_without(Without::Synchronizations);
    let optimizer = gain_without(Without::OptimizerLoop);
    // A quicker host also gets to its other work sooner, but that is no gain of the launches'.
    let other_host_work = other_host_work(&events, activities, trace);
    let idle = (step - covered_by(activities, |_| true) - other_host_work.total_ns()).max(0.0);
    let launch = gain_without(Without::LaunchCost).min(idle);

    enter_culprits(&events, locations, trace, ledger);
    let waits = events.iter().filter(|event| event.kind == HostEventKind::Synchronization);
    Delays {
        step,
        copies,
        transfer,
        sync,
        synchronizations: waits.count() as f64,
        optimizer: Some(optimizer),
        launch,
        other_host_work,
    }
}

fn enter_culprits(
    events: &[HostEvent],
    locations: &[Location],
    trace: &Trace,
    ledger: &mut Ledger,
) {
    for (index, event) in events.iter().enumerate() {
        let origin = locations[event.call].origin;
        let account = Account::new(origin, trace.calls[event.call].name);
        match event.kind {
            HostEventKind::Synchronization => {
                // A wait costs more the longer the host then takes to fill the queue.
                let next_lead = events.get(index + 1).map_or(0.0, |next| next.lead);
                ledger
                    .of(Measure::SyncDelay.key())
                    .add(account, Amount::once(event.lead + next_lead));
            }
            HostEventKind::OptimizerLaunch => {
                let operator =
                    if origin.annotation.is_empty() { account.operator } else { origin.annotation };
                ledger
                    .of(Measure::OptimizerDelay.key())
                    .add(Account { operator, ..account }, Amount::once(event.lead));
            }
            HostEventKind::Launch if !event.follows_other_work() => {
                ledger.of(Measure::LaunchDelay.key()).add(account, Amount::once(event.lead));
            }
            _ => {}
        }
    }
}

/// The recorded idle time in each long stretch of the host's, by what the host was in.
fn other_host_work(events: &[HostEvent], activities: &[Activity], trace: &mut Trace) -> Accounts {
    let gaps = Vec::from_iter(gaps(activities).map(|(_, gap)| gap));
    let mut moments = Vec::new();
    let mut idle_times = Vec::new();
    for event in events.iter().filter(|event| event.follows_other_work()) {
        let stretch =
            Interval { start: event.time.start - event.recorded_lead, end: event.time.start };
        let first = gaps.partition_point(|gap| gap.end <= stretch.start);
        let within = gaps[first..].iter().take_while(|gap| gap.start < stretch.end);
        let idle: f64 =
            within.map(|gap| gap.end.min(stretch.end) - gap.start.max(stretch.start)).sum();
        idle_times.push(idle.min(event.lead));
        moments.push(Moment { thread: trace.calls[event.call].thread, time: stretch.middle() });
    }
    let locations = origin::locate(&moments, &trace.scopes, &mut trace.names);
    let mut accounts = Accounts::default();
    for (Location { origin, .. }, idle) in locations.into_iter().zip(idle_times) {
        let operator =
            if origin.annotation.is_empty() { origin.operator } else { origin.annotation };
        accounts.add(
            Account { operator, place: origin.place, sizes: Name::default() },
            Amount::once(idle),
        );
    }
    accounts
}

/// Each time that the GPU idles, after the index of the activity that ends it.
fn gaps(activities: &[Activity]) -> impl Iterator<Item = (usize, Interval)> {
    let mut busy_until = f64::MIN;
    activities.iter().enumerate().filter_map(move |(index, activity)| {
        let gap = Interval { start: busy_until, end: activity.work.time.start };
        busy_until = busy_until.max(activity.work.time.end);
        (index > 0 && gap.duration() > 0.0).then_some((index, gap))
    })
}

/// For a trace of the GPU alone, where a gap can be judged only by the work on either side of it.
pub(super) fn by_gaps(activities: &[Activity], trace: &Trace, ledger: &mut Ledger) -> Delays {
    let copies = BulkCopies::of(activities, trace, ledger);
    let mut delays = Delays { copies, ..Delays::default() };
    for (index, gap) in gaps(activities) {
        let (before, after) = (&activities[index - 1], &activities[index]);
        let idle = Amount::once((gap.duration() - QUEUED_GAP).max(0.0));
        let reads_back = |activity: &Activity| {
            activity.work.kind.transfer().is_some_and(|copy| copy.to_host && !copy.is_bulk)
        };
        if gap.duration() > MILLISECOND {
            delays.other_host_work.add(Account::default(), idle);
        } else if reads_back(before) {
            delays.synchronizations += 1.0;
            ledger.of(Measure::SyncDelay.key()).add(Account::of(before, trace), idle);
        } else if after.is_kernel() && !after.is_in_graph && !before.is_transfer() {
            ledger.of(Measure::LaunchDelay.key()).add(Account::of(after, trace), idle);
        }
    }
    let busy = covered_by(activities, |_| true);
    let without_copies = covered_by(activities, |activity| !activity.work.kind.is_bulk_transfer());
    let idle: f64 = gaps(activities).map(|(_, gap)| gap.duration()).sum();
    // Such a trace mostly covers a whole program, whose start would dwarf its steps.
    delays.step = busy + idle - delays.other_host_work.total_ns();
    delays.transfer = (busy - without_copies.max(copies.least_time())).max(0.0);
    delays.sync = ledger.total_ns(Measure::SyncDelay.key());
    delays.launch = ledger.total_ns(Measure::LaunchDelay.key());
    delays
}
