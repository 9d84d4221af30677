//! A timeline with its findings, and the kernel to profile next.

use super::closer_look::CloserLook;
use super::findings::{TimelineFinding, TimelineRules};
use super::report::{KernelGroup, Timeline};
use crate::advise::KernelName;
use crate::analysis::timeline_lexicon::TimelineValues;
use crate::catalog::format::timeline::{Measure, TimelineVocabulary};

pub(crate) struct TimelineDiagnosis<'a> {
    pub timeline: &'a Timeline,
    pub vocabulary: &'a TimelineVocabulary,
    pub values: TimelineValues,
    /// The largest saving first.
    pub findings: Vec<TimelineFinding<'a>>,
    /// Those that the user asked for, the longest total first.
    pub kernels: Vec<&'a KernelGroup>,
    pub closer_look: Option<CloserLook<'a>>,
}

impl<'a> TimelineDiagnosis<'a> {
    /// If there are any `kernel_names`, only kernels whose names hold one are listed or suggested.
    /// Findings are always of the whole timeline.
    pub fn new(rules: &'a TimelineRules, timeline: &'a Timeline, kernel_names: &[String]) -> Self {
        let is_wanted = |kernel: &&KernelGroup| {
            let holds = |text: &String| KernelName::new(&kernel.name).contains(text);
            kernel_names.is_empty() || kernel_names.iter().any(holds)
        };
        let kernels = Vec::from_iter(timeline.kernels.iter().filter(is_wanted));
        let values = rules.lexicon.values(&timeline.summary);
        let findings = rules.findings(timeline, &values);
        let closer_look = CloserLook::of(&kernels, timeline, &findings);
        Self {
            timeline,
            vocabulary: rules.lexicon.vocabulary,
            values,
            findings,
            kernels,
            closer_look,
        }
    }

    /// An estimate of the span without the profiler.
    pub fn step_ns(&self) -> f64 {
        self.timeline.summary.get(Measure::StepTime).unwrap_or_default()
    }
}
