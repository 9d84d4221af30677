//! The metric vocabulary, prepared for reading profiles.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::catalog::format::measurement::{Counters, Profiled};
use crate::catalog::format::metric::{Metric, Unit, Vocabulary};
use crate::catalog::syntax::formula::Formula;
use crate::support::diagnostic::suggest;

/// A launch's value of each metric, in the vocabulary's order.
pub type Values = Vec<Option<f64>>;

/// A [`Vocabulary`] with its names indexed, and its patterns and formulas parsed. It refers to a
/// metric by its index in the vocabulary.
pub struct Lexicon<'a> {
    pub vocabulary: &'a Vocabulary,
    by_name: HashMap<&'a str, Name>,
    /// Each with the index of the metric that it quotes.
    patterns: Vec<(usize, Regex)>,
    /// By metric.
    formulas: Vec<Vec<Formula>>,
    /// By metric.
    stand_ins: Vec<Vec<Formula>>,
}

/// What a counter or label stands for.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    /// The metric's index.
    pub metric: usize,
    /// If a launch has several names of one metric, the lowest rank counts.
    pub rank: usize,
}

/// A metric's id, a JSON pointer within that metric, and the cause.
pub type Fault<'a> = (&'a str, String, anyhow::Error);

impl<'a> Lexicon<'a> {
    /// A pattern or formula that cannot be parsed is left out, and returned as a fault.
    pub fn new(vocabulary: &'a Vocabulary) -> (Self, Vec<Fault<'a>>) {
        let mut by_name = HashMap::new();
        let mut patterns = Vec::new();
        let mut formulas = Vec::new();
        let mut stand_ins = Vec::new();
        let mut faults = Vec::new();
        for (index, (id, metric)) in vocabulary.metrics.iter().enumerate() {
            for (rank, name) in metric.profile_names().enumerate() {
                by_name.entry(name.as_str()).or_insert(Name { metric: index, rank });
            }
            for (item, text) in metric.advice.iter().enumerate() {
                match advice_pattern(text) {
                    Ok(pattern) => patterns.push((index, pattern)),
                    Err(error) => faults.push((id.as_str(), format!("advice/{item}"), error)),
                }
            }
            let mut parse_all = |key: &str, texts: &[String], visible: usize| {
                let mut parsed = Vec::new();
                for (item, text) in texts.iter().enumerate() {
                    match Formula::parse(text, &|input| index_above(vocabulary, visible, input)) {
                        Ok(formula) => parsed.push(formula),
                        Err(error) => faults.push((id.as_str(), format!("{key}/{item}"), error)),
                    }
                }
                parsed
            };
            formulas.push(parse_all("formulas", &metric.formulas, index));
            stand_ins.push(parse_all("stand_ins", &metric.stand_ins, vocabulary.metrics.len()));
        }
        // The charts of the details page have only these labels. Any other name outranks them.
        for (index, metric) in vocabulary.metrics.values().enumerate() {
            if let Some(label) = &metric.on_screen {
                let rank = metric.profile_names().count();
                by_name.entry(label.name.as_str()).or_insert(Name { metric: index, rank });
            }
        }
        (Self { vocabulary, by_name, patterns, formulas, stand_ins }, faults)
    }

    pub fn index(&self, id: &str) -> Option<usize> {
        self.vocabulary.metrics.get_index_of(id)
    }

    pub fn id(&self, index: usize) -> &'a str {
        self.vocabulary.metrics.get_index(index).map_or("", |(id, _)| id)
    }

    pub fn metric(&self, index: usize) -> &'a Metric {
        &self.vocabulary.metrics[index]
    }

    /// Takes a counter, a label, or `label (counter)`.
    pub fn named(&self, name: &str) -> Option<Name> {
        let known = |name| self.by_name.get(name).copied();
        known(name).or_else(|| {
            let (label, counter) = name.strip_suffix(')')?.rsplit_once(" (")?;
            known(counter).or(known(label)).filter(|_| counter.contains('_'))
        })
    }

    /// The figures that a piece of Nsight Compute's advice holds, which no locale changes.
    pub fn quoted_in<'s>(&'s self, advice: &'s str) -> impl Iterator<Item = (usize, f64)> + 's {
        self.quoted_by_pattern(advice).map(|(name, value)| (name.metric, value))
    }

    /// The same, each with the rank of its pattern. A metric's earlier patterns have lower ranks.
    pub(crate) fn quoted_by_pattern(&self, advice: &str) -> impl Iterator<Item = (Name, f64)> {
        // Wrapping adds blanks and takes them away, so they count for nothing.
        let advice: String = advice.split_whitespace().collect();
        self.patterns.iter().enumerate().filter_map(move |(rank, (metric, pattern))| {
            let value = pattern.captures(&advice)?.get(1)?.as_str().parse().ok()?;
            Some((Name { metric: *metric, rank }, value))
        })
    }

    /// What was measured, and then each other metric by its first formula that has its inputs.
    /// No percentage is over 100, as counters from different passes can make one.
    pub fn complete(&self, measured: impl IntoIterator<Item = (usize, f64)>) -> Values {
        self.complete_with_stand_ins(measured, &[])
    }

    /// The same on a chip that has no counter for the metrics in `uncounted`.
    pub(crate) fn complete_with_stand_ins(
        &self,
        measured: impl IntoIterator<Item = (usize, f64)>,
        uncounted: &[usize],
    ) -> Values {
        let mut values = vec![None; self.formulas.len()];
        for (index, value) in measured {
            values[index] = Some(value);
        }
        for (index, metric) in self.vocabulary.metrics.values().enumerate() {
            let first_of =
                |formulas: &[Formula]| formulas.iter().find_map(|each| each.evaluate(&values));
            let mut value = values[index].or_else(|| first_of(&self.formulas[index]));
            if value.is_none() && uncounted.contains(&index) {
                value = first_of(&self.stand_ins[index]);
            }
            if metric.unit == Unit::Percent {
                value = value.map(|percent| percent.min(100.0));
            }
            values[index] = value;
        }
        values
    }

    /// The values of one launch of our own counter pass.
    pub fn of_stored(&self, counters: &Counters, launch: &Profiled) -> Values {
        self.complete(counters.names.iter().zip(&launch.values).filter_map(|(name, value)| {
            let metric = self.named(name)?.metric;
            Some((metric, (*value)? * self.metric(metric).scale.unwrap_or(1.0)))
        }))
    }

    /// What to ask Nsight Compute for, to get this metric. Empty if no counter gives it.
    pub fn counters_for(&self, index: usize) -> BTreeSet<&'a str> {
        let inputs = self.vocabulary.with_inputs(self.id(index)).into_iter();
        inputs.filter_map(|id| Some(&**self.vocabulary.metrics[id].nsight_name()?)).collect()
    }
}

/// A formula may use only the metrics above its own, so one pass computes them all.
fn index_above(vocabulary: &Vocabulary, limit: usize, id: &str) -> Result<usize> {
    let index = vocabulary.metrics.get_index_of(id).filter(|&index| index < limit);
    index.with_context(|| {
        let help = suggest(id, vocabulary.metrics.keys().take(limit));
        format!("no metric above this one is named `{id}`; {help}")
    })
}

/// `#` stands for the figure, and `*` for any text.
fn advice_pattern(text: &str) -> Result<Regex> {
    let (before, after) = text.split_once('#').context("put `#` where the figure stands")?;
    ensure!(!after.contains('#'), "there may be one `#`; write `*` for any other text");
    let literal = |part: &str| regex::escape(part).replace(r"\*", ".*?").replace(' ', "");
    Ok(Regex::new(&format!(r"{}([0-9]+(?:\.[0-9]+)?){}", literal(before), literal(after)))?)
}
