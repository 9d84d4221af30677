//! The vocabulary of timelines, compiled: it sorts kernels into classes and derives metrics.

use anyhow::{Context, Result};
use indexmap::{IndexMap, IndexSet};
use regex::Regex;

use crate::catalog::format::entry::Entry;
use crate::catalog::format::timeline::{
    KernelPattern, TimelineSummary, TimelineTrigger, TimelineVocabulary,
};
use crate::catalog::syntax::formula::Formula;
use crate::catalog::syntax::kernel_source::identifiers;
use crate::catalog::syntax::yaml::child_pointer;

pub(crate) struct TimelineLexicon<'a> {
    pub vocabulary: &'a TimelineVocabulary,
    /// By class, in order.
    patterns: Vec<Vec<Pattern>>,
    /// Every metric, with its formula if it is derived.
    metrics: IndexMap<String, Option<Formula>>,
}

struct Pattern {
    kernel: Option<Regex>,
    operator: Option<Regex>,
}

/// A pattern or formula that could not be parsed, and was left out.
pub(crate) struct Fault {
    pub pointer: String,
    pub message: String,
}

/// The known metrics of one timeline, measured and derived, by id.
pub(crate) type TimelineValues = IndexMap<String, f64>;

/// A trigger whose conditions hold.
#[derive(Clone, Copy)]
pub(crate) struct Fired<'e> {
    pub trigger: &'e TimelineTrigger,
    pub saving_ns: f64,
}

impl<'a> TimelineLexicon<'a> {
    pub fn new(vocabulary: &'a TimelineVocabulary) -> (Self, Vec<Fault>) {
        let mut faults = Vec::new();
        let mut report = |pointer: String, error: anyhow::Error| {
            faults.push(Fault { pointer, message: format!("{error:#}") });
        };
        let mut patterns = Vec::new();
        for (id, class) in &vocabulary.classes {
            let mut compiled = Vec::new();
            for (index, pattern) in class.matches.iter().enumerate() {
                match Pattern::new(pattern) {
                    Ok(pattern) => compiled.push(pattern),
                    Err(error) => {
                        report(format!("{}/matches/{index}", child_pointer("/classes", id)), error);
                    }
                }
            }
            patterns.push(compiled);
        }
        let metrics = parse_formulas(vocabulary, report);
        (Self { vocabulary, patterns, metrics }, faults)
    }

    /// For summaries that are already made. It knows no kernel's class, and is much quicker to make.
    pub fn of_metrics(vocabulary: &'a TimelineVocabulary) -> Self {
        Self { vocabulary, patterns: Vec::new(), metrics: parse_formulas(vocabulary, |_, _| ()) }
    }

    /// False if the metric or one that it is derived from is unknown, or has a faulty formula.
    pub fn can_give(&self, id: &str) -> bool {
        let is_faulty = |id: &String| {
            let written =
                self.vocabulary.metrics.get(id).and_then(|metric| metric.formula.as_ref());
            written.is_some() && self.metrics.get(id).is_some_and(Option::is_none)
        };
        self.metrics.contains_key(id) && !self.with_inputs(id).iter().any(is_faulty)
    }

    /// The index of its class in the vocabulary.
    pub fn class_of(&self, kernel: &str, operators: &str) -> Option<usize> {
        let matches = |pattern: &Pattern| {
            pattern.kernel.as_ref().is_none_or(|regex| regex.is_match(kernel))
                && pattern.operator.as_ref().is_none_or(|regex| regex.is_match(operators))
        };
        self.patterns.iter().position(|patterns| patterns.iter().any(matches))
    }

    pub fn values(&self, summary: &TimelineSummary) -> TimelineValues {
        let mut values = Vec::new();
        for (id, formula) in &self.metrics {
            values.push(match formula {
                Some(formula) => formula.evaluate(&values),
                None => summary.0.get(id).copied(),
            });
        }
        let by_id = self.metrics.keys().zip(values);
        by_id.filter_map(|(id, value)| Some((id.clone(), value?))).collect()
    }

    /// The metric itself, then all that it is derived from.
    pub fn with_inputs(&self, id: &str) -> IndexSet<String> {
        let mut ids = IndexSet::from([id.to_owned()]);
        let mut visited = 0;
        while let Some(id) = ids.get_index(visited) {
            visited += 1;
            let metric = self.vocabulary.metrics.get(id);
            let formula = metric.and_then(|metric| metric.formula.as_deref()).unwrap_or_default();
            ids.extend(identifiers(formula).map(|word| word.replace('_', "-")));
        }
        ids
    }
}

/// `report` gets the pointer and the error of each formula that is left out.
fn parse_formulas(
    vocabulary: &TimelineVocabulary,
    mut report: impl FnMut(String, anyhow::Error),
) -> IndexMap<String, Option<Formula>> {
    let mut metrics = IndexMap::new();
    for id in vocabulary.metric_ids() {
        let index_of = |name: &str| {
            let index = metrics.get_index_of(name);
            index.with_context(|| format!("`{name}` is no metric above this one"))
        };
        let text = vocabulary.metrics.get(&id).and_then(|metric| metric.formula.as_ref());
        let formula = text.map(|text| Formula::parse(text, &index_of)).transpose();
        let formula = formula.unwrap_or_else(|error| {
            report(child_pointer("/metrics", &id) + "/formula", error);
            None
        });
        metrics.insert(id, formula);
    }
    metrics
}

/// Of the entry's triggers that fire, the one that saves most. An unknown metric fires none.
pub(crate) fn best_trigger<'e>(entry: &'e Entry, values: &TimelineValues) -> Option<Fired<'e>> {
    let fired = entry.timeline_triggers.iter().filter_map(|trigger| {
        for condition in &trigger.when {
            values.get(&condition.metric).filter(|&&value| condition.holds_for(value))?;
        }
        Some(Fired { trigger, saving_ns: *values.get(&trigger.saving)? })
    });
    fired.max_by(|a, b| a.saving_ns.total_cmp(&b.saving_ns))
}

impl Pattern {
    fn new(pattern: &KernelPattern) -> Result<Self> {
        let compile = |text: &Option<String>| text.as_deref().map(Regex::new).transpose();
        anyhow::ensure!(
            pattern.kernel.is_some() || pattern.operator.is_some(),
            "a pattern needs `kernel` or `operator`"
        );
        Ok(Self { kernel: compile(&pattern.kernel)?, operator: compile(&pattern.operator)? })
    }
}
