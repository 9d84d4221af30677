//! Each piece of the GPU's work with what launched it and what kind of work it is.

use std::collections::HashMap;

use super::origin::{self, Location, Moment};
use super::trace::{Call, CallKind, Name, Names, Trace, Work, WorkKind, covered};
use crate::advise::KernelName;
use crate::analysis::timeline_lexicon::TimelineLexicon;
use crate::catalog::format::timeline::{KernelRole, Measure};

pub(super) struct Activity {
    pub work: Work,
    /// An index into the trace's calls.
    pub call: Option<usize>,
    pub is_in_graph: bool,
    pub location: Location,
    pub class: Class,
    /// The sequence that it is part of. Its time then counts there, and not for its class.
    pub part_of: Option<Measure>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Class {
    /// Its position in the vocabulary.
    pub index: Option<usize>,
    pub role: KernelRole,
}

impl Activity {
    pub fn duration(&self) -> f64 {
        self.work.time.duration()
    }

    pub fn is_kernel(&self) -> bool {
        self.work.kind == WorkKind::Kernel
    }

    pub fn is_collective(&self) -> bool {
        self.class.role == KernelRole::Collective
    }

    pub fn is_transfer(&self) -> bool {
        self.work.kind.transfer().is_some()
    }

    pub fn is_in_optimizer_loop(&self) -> bool {
        self.part_of == Some(Measure::OptimizerDelay)
    }

    pub fn is_product(&self) -> bool {
        matches!(self.class.role, KernelRole::Matmul | KernelRole::Fp32Matmul)
    }
}

impl Class {
    pub fn of(kernel: &str, operators: &str, lexicon: &TimelineLexicon) -> Self {
        let index = lexicon.class_of(KernelName::new(kernel).readable(), operators);
        let role = index.map(|index| lexicon.vocabulary.classes[index].role);
        Self { index, role: role.unwrap_or_default() }
    }
}

/// For each piece of work, the index of the call that launched it.
pub(super) fn launching_calls(work: &[Work], calls: &[Call]) -> Vec<Option<usize>> {
    let mut by_correlation = Vec::from_iter(0..calls.len());
    by_correlation.sort_by_key(|&call| calls[call].correlation);
    let launching_call = |work: &Work| {
        let correlation = Some(work.correlation?);
        let first = by_correlation.partition_point(|&call| calls[call].correlation < correlation);
        let last = by_correlation.partition_point(|&call| calls[call].correlation <= correlation);
        // Processes that share a file also share these numbers.
        let namesakes = &by_correlation[first..last];
        let begun = namesakes.partition_point(|&call| calls[call].time.start <= work.time.start);
        namesakes.get(begun.saturating_sub(1)).copied()
    };
    work.iter().map(launching_call).collect()
}

/// `launched` pairs the work with its calls.
pub(super) fn describe(
    launched: Vec<(Work, Option<usize>)>,
    locations: &[Location],
    trace: &Trace,
    lexicon: &TimelineLexicon,
) -> Vec<Activity> {
    let mut sharing_correlation: HashMap<u64, usize> = HashMap::new();
    if trace.calls.is_empty() {
        for correlation in launched.iter().filter_map(|(work, _)| work.correlation) {
            *sharing_correlation.entry(correlation).or_default() += 1;
        }
    }
    let mut classes: HashMap<(Name, Name), Class> = HashMap::new();
    let names = &trace.names;
    let activities = launched.into_iter().map(|(work, call)| {
        let is_in_graph = match call {
            Some(call) => CallKind::of(names.text(trace.calls[call].name)) == CallKind::GraphLaunch,
            None => work.correlation.and_then(|id| sharing_correlation.get(&id)) > Some(&1),
        };
        let location = call.map(|call| locations[call]).unwrap_or_default();
        let path = if is_in_graph { Name::default() } else { location.origin.path };
        let class = match work.kind {
            WorkKind::Kernel => *classes
                .entry((work.name, path))
                .or_insert_with(|| Class::of(names.text(work.name), names.text(path), lexicon)),
            WorkKind::DeviceCopy | WorkKind::Transfer(_) => Class::default(),
        };
        Activity { work, call, is_in_graph, location, class, part_of: None }
    });
    activities.collect()
}

/// A location for each of the trace's calls.
pub(super) fn locate_calls(trace: &mut Trace) -> Vec<Location> {
    let moment = |call: &Call| Moment { thread: call.thread, time: call.time.middle() };
    let moments = Vec::from_iter(trace.calls.iter().map(moment));
    origin::locate(&moments, &trace.scopes, &mut trace.names)
}

/// The time in which any of those that count runs.
pub(super) fn covered_by(activities: &[Activity], counts: fn(&Activity) -> bool) -> f64 {
    covered(
        activities.iter().filter(|activity| counts(activity)).map(|activity| activity.work.time),
    )
}

/// Whether one of the operators that launched it holds this text.
pub(super) fn is_under(activity: &Activity, text: &str, names: &Names) -> bool {
    names.text(activity.location.origin.path).contains(text)
}
