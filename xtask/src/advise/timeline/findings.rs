//! Holds a timeline's summary against the entries' triggers.

use anyhow::{Context, Result, ensure};

use super::ledger::Culprit;
use super::report::{Detail, Timeline};
use crate::analysis::timeline_lexicon::{Fired, TimelineLexicon, TimelineValues, best_trigger};
use crate::catalog::format::entry::Entry;
use crate::catalog::format::timeline::{Measure, TimelineTrigger};
use crate::catalog::syntax::yaml::Document;
use crate::catalog::{Article, Catalog, TIMELINE};

/// A catalog's classes of kernels, metrics and timeline triggers, ready to be applied.
pub(crate) struct TimelineRules<'a> {
    pub catalog: &'a Catalog,
    pub lexicon: TimelineLexicon<'a>,
}

pub(crate) struct TimelineFinding<'a> {
    pub entry: &'a Document<Entry>,
    pub trigger: &'a TimelineTrigger,
    /// Over all of the timeline's steps. The savings of its findings add up to no more than its span.
    pub saving_ns: f64,
    /// Of the time without the profiler.
    pub share: f64,
    /// The file lacks the host's events, or any order, so the saving is a rough estimate.
    pub is_likely: bool,
    /// The saving rests on the host's time, which the profiler inflates.
    pub rests_on_host_time: bool,
    /// The largest part first.
    pub culprits: &'a [Culprit],
    /// The measured metric that the saving is of.
    pub metric: Option<String>,
}

impl<'a> TimelineRules<'a> {
    /// A vocabulary with faults is refused.
    pub fn new(catalog: &'a Catalog) -> Result<Self> {
        let faulty = || format!("{TIMELINE} has faults; run `validate`");
        let (lexicon, faults) =
            TimelineLexicon::new(catalog.timeline.as_ref().with_context(faulty)?);
        ensure!(faults.is_empty(), faulty());
        Ok(Self { catalog, lexicon })
    }

    /// The largest saving first.
    pub(super) fn findings<'t>(
        &'t self,
        timeline: &'t Timeline,
        values: &TimelineValues,
    ) -> Vec<TimelineFinding<'t>> {
        let entries = self.catalog.entries.iter().filter(|entry| self.applies(entry, timeline));
        let mut fired =
            Vec::from_iter(entries.filter_map(|entry| Some((entry, best_trigger(entry, values)?))));
        fired.sort_by(|(_, a), (_, b)| b.saving_ns.total_cmp(&a.saving_ns));

        let step_ns = timeline.summary.get(Measure::StepTime).unwrap_or_default();
        let mut left_ns = step_ns;
        let mut findings = Vec::new();
        for (entry, Fired { trigger, saving_ns }) in fired {
            let saving_ns = saving_ns.min(left_ns).floor();
            if saving_ns < 1.0 {
                continue;
            }
            left_ns -= saving_ns;
            let mut inputs = self.lexicon.with_inputs(&trigger.saving).into_iter();
            let metric = inputs.find(|id| timeline.culprits.contains_key(id));
            let is_one_of = |measures: &[Measure]| {
                measures.iter().any(|each| Some(each.key()) == metric.as_deref())
            };
            let rests_on_host_time =
                is_one_of(&[Measure::SyncDelay, Measure::OptimizerDelay, Measure::LaunchDelay]);
            let rests_on_order = is_one_of(&[Measure::ScoreTime, Measure::FusableTime]);
            findings.push(TimelineFinding {
                entry,
                trigger,
                saving_ns,
                share: saving_ns / step_ns,
                is_likely: match timeline.detail {
                    Detail::HostAndGpu => false,
                    Detail::GpuOnly => rests_on_host_time,
                    Detail::Totals => rests_on_host_time || rests_on_order,
                },
                rests_on_host_time,
                culprits: metric.as_ref().map_or(&[], |id| &timeline.culprits[id]),
                metric,
            });
        }
        findings
    }

    /// An unknown GPU lacks nothing, unless it is AMD's.
    fn applies(&self, entry: &Document<Entry>, timeline: &Timeline) -> bool {
        let gpu = &timeline.gpu;
        let device = gpu.name.as_deref().and_then(|name| self.catalog.device_named(name));
        match gpu.architecture.as_ref().or(device.map(|device| &device.architecture)) {
            Some(architecture) => self.catalog.meets_needs_of(Article::Entry(entry), architecture),
            None => !gpu.is_amd || entry.context.needs.is_empty(),
        }
    }
}
