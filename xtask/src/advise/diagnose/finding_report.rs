//! One finding, with every index and id looked up, ready to be shown.

use std::fmt;

use super::facts::Shown;
use super::finding::{Basis, Finding};
use super::launch_report::{LaunchReport, Question};
use super::lines::Ranking;
use super::units::Headroom;
use crate::analysis::findings::Headline;
use crate::catalog::Article;
use crate::catalog::format::Language;
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::{Entry, Trigger};
use crate::catalog::format::metric::Metric;
use crate::catalog::syntax::yaml::Document;

/// An entry that applies to the launch.
pub(crate) struct FindingReport<'a> {
    pub entry: &'a Entry,
    /// The trigger that matched.
    pub trigger: &'a Trigger,
    pub basis: Basis,
    /// Every likely finding has one.
    pub doubt: Option<Doubt<'a>>,
    /// Those of the trigger's conditions that the profile has.
    pub values: Vec<MetricValue<'a>>,
    /// The ids of the trigger's facts that the user gave.
    pub given: Vec<&'a str>,
    /// Its other facts.
    pub inferred: Vec<Shown<'a>>,
    /// What the entry's change gained in the catalog's own experiments, and where.
    pub measured: Option<&'a (&'a Device, Headline)>,
    /// What it gained in a user's own catalog, if `measured` is the built-in one's.
    pub measured_again: Option<&'a (&'a Device, Headline)>,
    /// The name of the user's own catalog, if the entry is from there.
    pub owner: Option<&'a str>,
    /// The most that this launch could gain, if its counters tell.
    pub ceiling: Option<f64>,
    pub ceiling_reached: Option<Reached<'a>>,
    /// The launch's own, unless the fault is what loads that unit. It stands in for a `ceiling`.
    pub headroom: Option<Headroom<'a>>,
    /// Another finding, which may be the cause of this one.
    pub symptom_of: Option<&'a Entry>,
    pub cure: Option<&'a Entry>,
    /// In the kernel's language: the entry's overlay, or else its cure's.
    pub overlay: Option<Article<'a>>,
    /// What to type.
    pub fix: Option<&'a str>,
    /// Where to type it.
    pub lines: Option<Ranking<'a>>,
}

pub(crate) struct MetricValue<'a> {
    pub id: &'a str,
    pub metric: &'a Metric,
    pub value: f64,
}

/// What would settle a likely finding. It displays as a question, to which "yes" confirms it.
#[derive(Clone, Copy)]
pub(crate) enum Doubt<'a> {
    Fact(Question<'a>),
    /// The phrase for a unit that the chip has no counter for.
    Unit(&'a str),
}

/// What it takes to reach a ceiling. It displays as a clause that follows "when".
#[derive(Clone, Copy)]
pub(crate) enum Reached<'a> {
    /// The phrase for a unit.
    AtPeakOf(&'a str),
    When(&'a str),
}

impl<'a> LaunchReport<'a> {
    /// The best first.
    pub fn findings(&self) -> Vec<FindingReport<'a>> {
        self.diagnosis.findings.iter().map(|finding| self.finding_report(finding)).collect()
    }

    fn finding_report(&self, finding: &Finding<'a>) -> FindingReport<'a> {
        let Finding { rule, test, ceiling, symptom_of, basis, .. } = *finding;
        let lexicon = self.context.rules.lexicon;
        let values = test.metrics.iter().filter_map(|&index| {
            let value = self.values[index]?;
            Some(MetricValue { id: lexicon.id(index), metric: lexicon.metric(index), value })
        });
        let (given, others): (Vec<_>, Vec<_>) =
            test.trigger.all_facts().partition(|fact| self.facts.is_given(fact));
        let cure = rule.entry.cure.as_ref().and_then(|id| self.context.catalog.entry(id));
        let cure = cure.filter(|cure| self.chip.allows(Article::Entry(cure)));
        let overlay = self.overlay(rule.entry).or_else(|| self.overlay(cure?));
        let own_clause =
            test.ceiling.and_then(|metric| lexicon.metric(metric).reached_when.as_deref());
        FindingReport {
            entry: rule.entry,
            trigger: test.trigger,
            basis,
            doubt: self.doubt(finding),
            values: values.collect(),
            given,
            inferred: others.into_iter().filter_map(|fact| self.facts.shown(fact)).collect(),
            measured: rule.measured.as_ref(),
            measured_again: rule.measured_again.as_ref(),
            owner: self.context.catalog.owner_of(rule.entry.path()),
            ceiling,
            ceiling_reached: finding.gain.and_then(|gain| {
                gain.capped_by.map(Reached::AtPeakOf).or(own_clause.map(Reached::When))
            }),
            headroom: self.headroom().filter(|headroom| {
                headroom.speedup >= self.verdicts().least_gain
                    && !test.trigger.asks_for_high(headroom.id)
            }),
            symptom_of: symptom_of.map(|cause| &cause.entry.value),
            cure: cure.map(|cure| &cure.value),
            overlay,
            lines: self.lines_of(rule.entry),
            fix: self.fix(rule.entry, cure.map(|cure| &cure.value), overlay),
        }
    }

    fn doubt(&self, finding: &Finding<'a>) -> Option<Doubt<'a>> {
        if let Some(fact) = finding.open_fact {
            return self.context.question(fact).map(Doubt::Fact);
        }
        let unit = self.context.rules.units.with_metric(finding.assumed?)?;
        Some(Doubt::Unit(unit.phrase))
    }

    /// A library's kernel has one only in a language that the user asked for, or in PyTorch, whose
    /// overlays change the call and not the kernel.
    fn overlay(&self, entry: &'a Document<Entry>) -> Option<Article<'a>> {
        let is_editable = self.library.is_none() || self.language == Some(Language::Pytorch);
        let language = if is_editable { self.language } else { self.context.language }?;
        let catalog = self.context.catalog;
        let mut overlays = catalog.overlays_of(Article::Entry(entry));
        overlays
            .retain(|&overlay| overlay.language() == Some(language) && self.chip.allows(overlay));
        let has_own_fix =
            |&&overlay: &&Article| catalog.is_own_article(overlay) && overlay.fix().is_some();
        overlays.iter().find(has_own_fix).or(overlays.first()).copied()
    }

    fn fix(
        &self,
        entry: &'a Entry,
        cure: Option<&'a Entry>,
        overlay: Option<Article<'a>>,
    ) -> Option<&'a str> {
        let mut entries = std::iter::once(entry).chain(cure);
        if self.library.is_some() {
            let in_pytorch = match overlay {
                Some(Article::Overlay(Language::Pytorch, overlay)) => overlay.fix.as_deref(),
                _ => None,
            };
            return in_pytorch.or_else(|| entries.find_map(|entry| entry.library_fix.as_deref()));
        }
        match overlay {
            Some(Article::Overlay(_, overlay)) if overlay.fix.is_some() => overlay.fix.as_deref(),
            // The entry's own would ask for what the language cannot say.
            Some(Article::Overlay(_, overlay)) if overlay.inexpressible => Some(&overlay.summary),
            _ => entries.find_map(|entry| entry.fix.as_deref()),
        }
    }
}

impl fmt::Display for Doubt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fact(question) => f.write_str(question.text),
            Self::Unit(unit) => {
                write!(
                    f,
                    "This GPU has no counter for {unit}. Is the kernel well below that limit?"
                )
            }
        }
    }
}

impl fmt::Display for Reached<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtPeakOf(unit) => write!(f, "it reaches the limit of {unit}"),
            Self::When(clause) => f.write_str(clause),
        }
    }
}
