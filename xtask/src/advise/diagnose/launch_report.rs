//! One launch's diagnosis, with every index and id looked up, ready to be shown.

use std::rc::Rc;

use super::chip::Chip;
use super::diagnosis::{Diagnosis, Observed};
use super::facts::{Facts, KnownFacts};
use super::matching::Undecided;
use super::origin::{KnownLibrary, Origin, Recognizer};
use super::rules::{Rules, Test};
use super::stalls::{Stall, StallReasons};
use super::units::{Headroom, Load};
use super::verdict::{Bottleneck, LaunchVerdict};
use crate::advise::KernelName;
use crate::advise::occupancy::{self, Occupancy};
use crate::advise::profile::Launch;
use crate::analysis::lexicon::{Lexicon, Values};
use crate::catalog::Catalog;
use crate::catalog::format::Language;
use crate::catalog::format::diagnosis::Verdicts;
use crate::catalog::format::entry::Entry;

/// Below this share of an SM's warp slots, occupancy is worth a mention.
const LOW_OCCUPANCY: f64 = 0.5;

/// What all the launches of a report are diagnosed with.
pub(super) struct Context<'a> {
    pub catalog: &'a Catalog,
    pub rules: Rules<'a>,
    pub recognizer: Recognizer<'a>,
    pub stall_reasons: StallReasons,
    pub facts: Facts,
    /// It overrides every guess.
    pub language: Option<Language>,
}

/// A launch that the user asked about.
pub(super) struct SelectedLaunch<'a> {
    pub file: &'a str,
    pub name: Rc<KernelName<'a>>,
    pub origin: Rc<Origin<'a>>,
    pub chip: Rc<Chip<'a>>,
    pub launch: &'a Launch,
}

/// `None` is a figure that the input does not give.
pub(crate) struct LaunchReport<'a> {
    pub id: u64,
    pub file: &'a str,
    pub name: &'a KernelName<'a>,
    /// As the input spells it, such as `9.0` or `sm_90a`.
    pub architecture: Option<&'a str>,
    /// The profiler could not measure it, so it has no findings.
    pub failed: bool,
    pub duration_ns: Option<f64>,
    pub registers: Option<f64>,
    pub grid_size: Option<f64>,
    pub block_size: Option<f64>,
    pub achieved_occupancy_pct: Option<f64>,
    /// As the user gave it, or else as the profile suggests.
    pub language: Option<Language>,
    pub library: Option<KnownLibrary<'a>>,
    pub verdict: LaunchVerdict<'a>,
    pub(super) launch: &'a Launch,
    pub(super) context: &'a Context<'a>,
    pub(super) chip: &'a Chip<'a>,
    pub(super) values: Values,
    pub(super) facts: KnownFacts<'a>,
    pub(super) diagnosis: Diagnosis<'a>,
}

/// An entry that may apply to the launch, and what would decide it.
pub(crate) struct UndecidedReport<'a> {
    pub entry: &'a Entry,
    pub questions: Vec<Question<'a>>,
    /// Their ids.
    pub missing_metrics: Vec<&'a str>,
    /// The run of the profiler that collects the missing metrics.
    pub command: Option<&'a str>,
}

/// A fact that the user has neither given nor denied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question<'a> {
    pub fact: &'a str,
    pub text: &'a str,
}

impl<'a> LaunchReport<'a> {
    pub(super) fn new(context: &'a Context<'a>, selected: &'a SelectedLaunch<'a>) -> Self {
        let SelectedLaunch { file, name, origin, chip, launch } = selected;
        let rules = &context.rules;
        let values = chip.values(rules.lexicon, &launch.measured);
        let readings = rules.readings(&values, &chip.uncounted);
        let facts = rules.inferences.apply(readings, &context.facts, &origin.facts);
        let duration_ns = context.value(&values, "duration");
        let (diagnosis, verdict) = if launch.failed {
            (Diagnosis::default(), LaunchVerdict::Failed)
        } else {
            let is_library_kernel = origin.library.is_some();
            let observed = Observed { readings, facts: &facts, is_library_kernel };
            let diagnosis = rules.diagnose_on(Some(chip), observed);
            let verdicts = &rules.lexicon.vocabulary.verdicts;
            let verdict =
                LaunchVerdict::of(&diagnosis, &values, duration_ns, &rules.units, verdicts);
            (diagnosis, if launch.is_partial { verdict.of_partial_launch() } else { verdict })
        };
        Self {
            id: launch.id,
            file,
            name,
            architecture: launch.architecture.as_deref(),
            failed: launch.failed,
            duration_ns,
            registers: context.value(&values, "launch-registers"),
            grid_size: context.value(&values, "grid-size"),
            block_size: context.value(&values, "block-size"),
            achieved_occupancy_pct: context.value(&values, "achieved-occupancy"),
            language: context.language.or_else(|| context.recognizer.language(origin, readings)),
            library: origin.library,
            verdict,
            launch,
            context,
            chip,
            values,
            facts,
            diagnosis,
        }
    }

    /// Whether it is a kernel in a compiler's log, and so never ran.
    pub fn is_only_compiled(&self) -> bool {
        self.launch.compiled.is_some()
    }

    /// The GPU's name, if the input has it.
    pub fn device(&self) -> Option<&'a str> {
        self.launch.device.as_deref()
    }

    /// Such as `sm_90`, however the input spells it.
    pub fn architecture_id(&self) -> Option<&'a str> {
        self.chip.architecture.as_deref()
    }

    pub fn lexicon(&self) -> &'a Lexicon<'a> {
        self.context.rules.lexicon
    }

    /// The metric with this id, read or derived.
    pub fn value(&self, id: &str) -> Option<f64> {
        self.context.value(self.sound_values()?, id)
    }

    /// The share of the warps' time that this stall reason takes, from 0 to 1.
    pub fn stall_share(&self, id: &str) -> Option<f64> {
        let reason = self.lexicon().index(id)?;
        self.context.stall_reasons.share(reason, self.sound_values()?)
    }

    /// The catalog's bounds and advice for verdicts.
    pub fn verdicts(&self) -> &'a Verdicts {
        &self.context.rules.lexicon.vocabulary.verdicts
    }

    pub fn bottleneck(&self) -> Option<Bottleneck<'a>> {
        Bottleneck::of(&self.context.rules.units, self.sound_values()?)
    }

    /// Of the units that were measured.
    pub fn busiest(&self) -> Option<Load<'a>> {
        self.context.rules.units.busiest(self.sound_values()?).filter(|load| load.percent > 0.0)
    }

    /// The phrase for a unit that the chip has no counter for, and that may be the limit.
    pub fn unmeasurable_unit(&self) -> Option<&'a str> {
        let mut unknown =
            self.chip.uncounted.iter().filter(|&&metric| self.values[metric].is_none());
        unknown.find_map(|&metric| Some(self.context.rules.units.with_metric(metric)?.phrase))
    }

    /// How much faster the same work could run before it meets a real limit.
    pub fn headroom(&self) -> Option<Headroom<'a>> {
        self.context.rules.units.headroom(self.sound_values()?)
    }

    /// The main ones, the largest first.
    pub fn stalls(&self) -> Vec<Stall<'a>> {
        let Context { stall_reasons, rules, .. } = self.context;
        self.sound_values()
            .map_or(Vec::new(), |values| stall_reasons.largest(rules.lexicon, values))
    }

    /// The theoretical occupancy, if it is low and the profiler's count of blocks agrees with it.
    pub fn low_occupancy(&self) -> Option<Occupancy<'a>> {
        let count = |id| self.context.value(&self.values, id).map(|value| value.round() as u32);
        let launch = occupancy::Launch {
            threads: count("block-size").filter(|&threads| threads > 0)?,
            registers: count("launch-registers")?,
            shared_bytes: count("own-shared-bytes")?,
            ..Default::default()
        };
        let occupancy = occupancy::compute(self.chip.limits?, launch);
        // A carve-out, a cluster or a rounded size can give the profiler another count.
        let agrees = count("resident-blocks").is_none_or(|blocks| blocks == occupancy.blocks);
        (agrees && occupancy.fraction() < LOW_OCCUPANCY).then_some(occupancy)
    }

    /// Those nearest to a decision first.
    pub fn undecided(&self) -> impl Iterator<Item = UndecidedReport<'a>> {
        self.diagnosis.undecided.iter().map(|undecided| self.undecided_report(undecided))
    }

    /// For the trigger's facts that neither the user nor the profile has told.
    pub(super) fn open_questions(&self, test: &'a Test<'a>) -> impl Iterator<Item = Question<'a>> {
        let unknown = test.trigger.facts.iter().filter(|fact| self.facts.holds(fact).is_none());
        unknown.filter_map(|fact| self.context.question(fact))
    }

    fn undecided_report(&self, undecided: &Undecided<'a>) -> UndecidedReport<'a> {
        let Undecided { rule, test, missing_metrics, .. } = *undecided;
        let mut report = UndecidedReport {
            entry: rule.entry,
            questions: self.open_questions(test).collect(),
            missing_metrics: Vec::new(),
            command: None,
        };
        if missing_metrics > 0 {
            let rules = &self.context.rules;
            let missing = test.metrics.iter().filter(|&&metric| {
                self.values[metric].is_none() && rules.can_collect(metric, &self.chip.uncounted)
            });
            report.missing_metrics = missing.map(|&metric| rules.lexicon.id(metric)).collect();
            report.command = test.command_on(self.chip.architecture.as_deref());
        }
        report
    }

    /// What a failed launch has cannot be trusted.
    fn sound_values(&self) -> Option<&Values> {
        (!self.failed).then_some(&self.values)
    }
}

impl<'a> Context<'a> {
    fn value(&self, values: &Values, id: &str) -> Option<f64> {
        values[self.rules.lexicon.index(id)?]
    }

    pub fn question(&self, fact: &'a str) -> Option<Question<'a>> {
        Some(Question { fact, text: self.rules.lexicon.vocabulary.facts.get(fact)? })
    }
}
