//! Holds one entry's triggers against one launch.

use super::conditions::{Fit, Readings};
use super::rules::{Rule, Test};
use super::units::Units;
use crate::analysis::lexicon::Values;

/// What one rule says of one launch.
pub enum Outcome<'r> {
    /// Every condition and fact of this trigger holds.
    Matched(&'r Test<'r>),
    /// Every trigger is ruled out.
    NotMatched,
    /// No trigger matched, but one still could.
    Undecided(Undecided<'r>),
}

/// An entry that nothing rules out, but that needs a metric or a fact which is missing.
pub struct Undecided<'r> {
    /// The entry's rule.
    pub rule: &'r Rule<'r>,
    /// The trigger that is nearest to a decision.
    pub test: &'r Test<'r>,
    /// How many of that trigger's metrics the profile lacks.
    pub missing_metrics: usize,
    /// How many of that trigger's facts are unknown.
    pub missing_facts: usize,
}

/// Whether a fact holds, or `None` if it is unknown.
type FactLookup<'f> = &'f dyn Fn(&str) -> Option<bool>;

/// A trigger that nothing rules out.
#[derive(Clone, Copy)]
pub(super) struct Standing<'r> {
    pub test: &'r Test<'r>,
    pub missing_metrics: usize,
    pub missing_facts: usize,
    /// An unmeasurable unit that was taken to be as far from its peak as the trigger asks.
    pub assumed: Option<usize>,
}

/// What a decision would cost the user. Any number of questions is less than another profile.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effort {
    needs_profiler: bool,
    questions: usize,
}

impl<'r> Rule<'r> {
    /// Tries the triggers in order. `fact` says whether a fact holds, or `None` if it is unknown.
    /// A fallback counts only where the triggers before it are undecided for lack of a metric.
    pub fn outcome(&'r self, values: &Values, fact: &dyn Fn(&str) -> Option<bool>) -> Outcome<'r> {
        let readings = Readings { values, units: &Units::default(), uncounted: &[] };
        let standing = self.standing(readings, fact);
        if let Some(matched) = standing.iter().find(|trigger| trigger.matches()) {
            return Outcome::Matched(matched.test);
        }
        self.nearest(&standing).map_or(Outcome::NotMatched, Outcome::Undecided)
    }

    pub(super) fn standing(&'r self, readings: Readings, fact: FactLookup) -> Vec<Standing<'r>> {
        let mut all_standing = Vec::new();
        let mut needs_fallback = false;
        for test in &self.tests {
            if test.trigger.fallback && !needs_fallback {
                continue;
            }
            let Some(standing) = test.standing(readings, fact) else { continue };
            if standing.missing_metrics > 0 {
                // Another run of the profiler should collect the main trigger's metrics instead.
                if test.trigger.fallback {
                    continue;
                }
                needs_fallback = true;
            }
            all_standing.push(standing);
        }
        all_standing
    }

    /// Of triggers that did not match, the one that is nearest to a decision.
    pub(super) fn nearest(&'r self, standing: &[Standing<'r>]) -> Option<Undecided<'r>> {
        let undecided = standing.iter().map(|standing| Undecided {
            rule: self,
            test: standing.test,
            missing_metrics: standing.missing_metrics,
            missing_facts: standing.missing_facts,
        });
        undecided.min_by_key(Undecided::effort)
    }
}

impl<'r> Test<'r> {
    /// `None` if a known metric or fact rules the trigger out.
    pub(super) fn standing(
        &'r self,
        readings: Readings,
        holds: FactLookup,
    ) -> Option<Standing<'r>> {
        let fit = readings.fit(self.metrics.iter().copied().zip(&self.trigger.when))?;
        let mut missing_facts = 0;
        for fact in &self.trigger.facts {
            match holds(fact) {
                Some(true) => {}
                Some(false) => return None,
                None => missing_facts += 1,
            }
        }
        if self.trigger.likely.as_ref().is_some_and(|fact| holds(fact) == Some(false)) {
            return None;
        }
        let Fit { missing_metrics, assumed } = fit;
        Some(Standing { test: self, missing_metrics, missing_facts, assumed })
    }
}

impl Standing<'_> {
    pub fn matches(&self) -> bool {
        self.missing_metrics == 0 && self.missing_facts == 0
    }
}

impl Undecided<'_> {
    pub(super) fn effort(&self) -> Effort {
        Effort { needs_profiler: self.missing_metrics > 0, questions: self.missing_facts }
    }
}
