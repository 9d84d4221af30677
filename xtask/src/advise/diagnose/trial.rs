//! Triggers against our own kernels, whose faults are known.

use super::diagnosis::Observed;
use super::facts::Facts;
use super::rules::{Rule, Rules};
use crate::analysis::findings::{Finding, Reading};
use crate::analysis::lexicon::Values;
use crate::catalog::format::Verdict;
use crate::catalog::format::entry::Role;
use crate::catalog::{Article, Catalog};

/// Whether an entry is found on each side of a confirmed target. Facts are inferred from the
/// counters. If that does not find it before the change, those that a user would have to give
/// are taken to hold.
pub struct Trial<'a> {
    /// The measured comparison.
    pub finding: Finding<'a>,
    /// A trigger fires on the kernel without the change, as it should.
    pub before: bool,
    /// A trigger still fires on the kernel with the change.
    pub after: bool,
    /// It fires before the change with inferred facts alone.
    pub(crate) needs_no_fact: bool,
}

/// What a trial makes of a fact that the counters leave open.
#[derive(Clone, Copy, PartialEq)]
enum OpenFacts {
    Unknown,
    Given,
}

/// One for each confirmed target of `rule`'s entry that has fresh counters, on any device.
pub fn trials<'a>(catalog: &'a Catalog, rules: &Rules, rule: &'a Rule<'a>) -> Vec<Trial<'a>> {
    let mut trials = Vec::new();
    if needs_a_log(rules, rule) {
        return trials;
    }
    for finding in catalog.findings(Article::Entry(rule.entry)) {
        if finding.comparison.role == Role::Target
            && finding.judged.verdict == Verdict::Confirmed
            && !finding.record().is_stale()
            && let Some(before) = profiled_launches(rules, finding.before)
            && let Some(after) = profiled_launches(rules, finding.after)
        {
            let fires_on = |launches: &[Values], open_facts| {
                launches.iter().any(|values| fires(rules, rule, values, open_facts))
            };
            let needs_no_fact = fires_on(&before, OpenFacts::Unknown);
            let open_facts = if needs_no_fact { OpenFacts::Unknown } else { OpenFacts::Given };
            trials.push(Trial {
                finding,
                before: needs_no_fact || fires_on(&before, OpenFacts::Given),
                after: fires_on(&after, open_facts),
                needs_no_fact,
            });
        }
    }
    trials
}

/// Whether each of its triggers tests a figure that a compiler's log has and counters do not.
fn needs_a_log(rules: &Rules, rule: &Rule) -> bool {
    let is_only_logged = |&metric: &usize| rules.lexicon.metric(metric).is_only_logged();
    rule.tests.iter().all(|test| test.metrics.iter().any(is_only_logged))
}

/// `None` if no launch of this variant was profiled.
fn profiled_launches(rules: &Rules, reading: Reading) -> Option<Vec<Values>> {
    let counters = reading.record.counters()?;
    let launches = reading.profiled().map(|launch| rules.lexicon.of_stored(counters, launch));
    Some(launches.collect()).filter(|launches: &Vec<_>| !launches.is_empty())
}

fn fires<'r>(rules: &Rules, rule: &'r Rule<'r>, values: &Values, open_facts: OpenFacts) -> bool {
    let readings = rules.readings(values, &[]);
    let mut given = Facts::new();
    if open_facts == OpenFacts::Given {
        let none_given = Facts::new();
        let inferred = rules.inferences.apply(readings, &none_given, &[]);
        for trigger in &rule.entry.triggers {
            // A trigger on request takes no inferred fact, so the user would give those too.
            let to_give = (trigger.facts.iter()).filter(|fact| {
                inferred.holds(fact).is_none_or(|holds| holds && trigger.on_request)
            });
            given.extend(to_give.map(|fact| (fact.clone(), true)));
        }
    }
    let facts = rules.inferences.apply(readings, &given, &[]);
    let observed = Observed { readings, facts: &facts, is_library_kernel: false };
    rules.best_finding(rule, &observed.standing(rule), observed).is_some()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::analysis::lexicon::Lexicon;

    #[test]
    fn an_entry_found_only_on_request_fires_once_given_the_facts_that_it_lists() {
        let catalog =
            &Catalog::load(Path::new(env!("CARGO_MANIFEST_DIR")), &mut Default::default());
        let vocabulary = catalog.vocabulary.as_ref().unwrap();
        let (lexicon, _) = Lexicon::new(vocabulary);
        let rules = Rules::new(catalog, &lexicon);
        let mut with_an_inferable_fact = 0;
        for rule in &rules.rules {
            let trials = trials(catalog, &rules, rule);
            if trials.is_empty() || !rule.entry.triggers.iter().all(|trigger| trigger.on_request) {
                continue;
            }
            let (id, facts) = (&rule.entry.id, vocabulary.facts_to_give(rule.entry));
            assert!(trials.iter().any(|trial| trial.before), "{id} never fires");
            assert!(trials.iter().all(|trial| !trial.needs_no_fact), "{id} fires unasked");
            assert!(!facts.is_empty(), "{id} lists no fact");
            if facts.iter().any(|fact| vocabulary.signs_of(fact).next().is_some()) {
                with_an_inferable_fact += 1;
            }
        }
        assert!(with_an_inferable_fact > 0);
    }
}
