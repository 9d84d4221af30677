//! Each piece of the GPU's work with what launched it and what kind of work it is.

use std::collections::HashMap;

use super::origin::{self, Location, Moment};
use super::trace::{Call, CallKind, Name, Names, Trace, Work, WorkKind, covered};
use crate::advise::KernelName;
use crate::analysis::timeline_lexicon::TimelineLexicon;
use crate::catalog::format::timeline::{KernelClass, KernelRole, Measure, TimelineVocabulary};

pub(super) struct Activity {
    pub work: Work,
    call: Option<u32>,
    pub is_in_graph: bool,
    pub location: Location,
    pub class: Class,
    /// The sequence that it is part of. Its time then counts there, and not for its class.
    pub part_of: Option<Measure>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Class {
    /// Its position in the vocabulary.
    index: Option<u32>,
    pub role: KernelRole,
}

impl Activity {
    /// The index of the call that launched it.
    pub fn call(&self) -> Option<usize> {
        self.call.map(|call| call as usize)
    }

    /// When the host launched it, or else when it began.
    pub fn launch_time(&self, trace: &Trace) -> f64 {
        self.call().map_or(self.work.time.start, |call| trace.calls[call].time.start)
    }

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
        Self { index: index.map(|index| index as u32), role: role.unwrap_or_default() }
    }

    /// Its id and description. `None` for a kernel that no class matches.
    pub fn in_vocabulary(self, vocabulary: &TimelineVocabulary) -> Option<(&String, &KernelClass)> {
        vocabulary.classes.get_index(self.index? as usize)
    }
}

/// Finds the call that launched a piece of work.
struct Launchers<'a> {
    calls: &'a [Call],
    /// Indexes of calls, by correlation id and then by time.
    order: Vec<u32>,
}

impl<'a> Launchers<'a> {
    fn new(calls: &'a [Call]) -> Self {
        let mut order = Vec::from_iter((0..=u32::MAX).take(calls.len()));
        order.sort_by_key(|&call| calls[call as usize].correlation);
        Self { calls, order }
    }

    fn of(&self, work: &Work) -> Option<u32> {
        let correlation = Some(work.correlation?);
        let call = |index: &u32| &self.calls[*index as usize];
        let first = self.order.partition_point(|each| call(each).correlation < correlation);
        let last = self.order.partition_point(|each| call(each).correlation <= correlation);
        // Processes that share a file also share these numbers.
        let namesakes = &self.order[first..last];
        let begun = namesakes.partition_point(|each| call(each).time.start <= work.time.start);
        namesakes.get(begun.saturating_sub(1)).copied()
    }
}

/// `locations` has one for each of the trace's calls.
pub(super) fn describe(
    work: Vec<Work>,
    locations: &[Location],
    trace: &Trace,
    lexicon: &TimelineLexicon,
) -> Vec<Activity> {
    let launchers = Launchers::new(&trace.calls);
    // With no calls to say so, a graph shows by the id that its kernels share.
    let mut correlations = Vec::new();
    if trace.calls.is_empty() {
        correlations.extend(work.iter().filter_map(|work| work.correlation));
        correlations.sort_unstable();
    }
    let is_shared = |id: u32| {
        correlations.get(correlations.partition_point(|&each| each < id) + 1) == Some(&id)
    };
    let mut classes: HashMap<(Name, Name), Class> = HashMap::new();
    let names = &trace.names;
    let activities = work.into_iter().map(|work| {
        let call = launchers.of(&work);
        let is_in_graph = match call {
            Some(call) => {
                CallKind::of(names.text(trace.calls[call as usize].name)) == CallKind::GraphLaunch
            }
            None => work.correlation.is_some_and(is_shared),
        };
        let location = call.map(|call| locations[call as usize]).unwrap_or_default();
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
