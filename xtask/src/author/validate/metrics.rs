//! The metric vocabulary: its ids, formulas and patterns.

use super::hardware::check_known_architecture;
use crate::analysis::lexicon::Lexicon;
use crate::analysis::placeholder::Quantity;
use crate::catalog::Catalog;
use crate::catalog::format::entry::Condition;
use crate::catalog::format::is_id;
use crate::catalog::format::metric::Metric;
use crate::catalog::syntax::yaml::child_pointer;
use crate::support::diagnostic::{Diagnostics, Place};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let Some(vocabulary) = &catalog.vocabulary else { return };
    for (id, metric) in &vocabulary.metrics {
        let at = vocabulary.at(child_pointer("/metrics", id));
        check_metric(id, metric, at.clone(), faults);
        check_exceptions(catalog, metric, at, faults);
    }
    let (_, parse_faults) = Lexicon::new(vocabulary);
    for (id, pointer, error) in parse_faults {
        let at = vocabulary.at(format!("{}/{pointer}", child_pointer("/metrics", id)));
        faults.error(at, format!("{error:#}"));
    }
    for id in vocabulary.limits.keys() {
        check_known(catalog, id, vocabulary.at(child_pointer("/limits", id)), faults);
    }
}

pub fn check_known(catalog: &Catalog, id: &str, at: Place, faults: &mut Diagnostics) {
    if let Some(vocabulary) = &catalog.vocabulary
        && !vocabulary.metrics.contains_key(id)
    {
        faults.unknown(at, "metric", id, vocabulary.metrics.keys());
    }
}

pub fn check_known_fact(catalog: &Catalog, id: &str, at: Place, faults: &mut Diagnostics) {
    if let Some(vocabulary) = &catalog.vocabulary
        && !vocabulary.facts.contains_key(id)
    {
        faults.unknown(at, "fact", id, vocabulary.facts.keys());
    }
}

pub fn check_known_limit(catalog: &Catalog, id: &str, at: Place, faults: &mut Diagnostics) {
    if let Some(vocabulary) = &catalog.vocabulary
        && !vocabulary.limits.contains_key(id)
    {
        faults.unknown(at, "limit", id, vocabulary.limits.keys());
    }
}

/// `at` gives the place of a key in the map that holds them as `when`.
pub fn check_conditions(
    catalog: &Catalog,
    conditions: &[Condition],
    at: &dyn Fn(&str) -> Place,
    faults: &mut Diagnostics,
) {
    for (index, condition) in conditions.iter().enumerate() {
        check_known(catalog, &condition.metric, at(&format!("when/{index}/metric")), faults);
        check_has_bound(condition, at(&format!("when/{index}")), faults);
    }
}

pub fn check_has_bound(condition: &Condition, at: Place, faults: &mut Diagnostics) {
    if condition.above.is_none() && condition.below.is_none() {
        faults.error(at, "a condition needs `above` or `below`");
    }
}

fn check_metric(id: &str, metric: &Metric, at: Place, faults: &mut Diagnostics) {
    if !is_id(id) || Quantity::from_key(id).is_built_in() {
        faults.error(at.clone(), format!("`{id}` cannot be a metric's id"));
    }
    let from_timing_run = metric.resource.is_some();
    let from_profile_or_log = metric.counter.is_some()
        || metric.logged.is_some()
        || [&metric.names, &metric.advice, &metric.formulas].iter().any(|list| !list.is_empty());
    if from_timing_run == from_profile_or_log {
        faults.error(at, "a metric needs either `resource`, or a way to read it such as `counter`");
    }
}

fn check_exceptions(catalog: &Catalog, metric: &Metric, at: Place, faults: &mut Diagnostics) {
    for architecture in metric.exceptions() {
        check_known_architecture(catalog, architecture, at.clone(), faults);
    }
    if !metric.stand_ins.is_empty() && metric.no_counter_on.is_empty() {
        faults.error(at.clone(), "`stand_ins` apply only on the architectures in `no_counter_on`");
    }
    if let Some(id) = &metric.zero_without
        && catalog.architectures.is_some()
        && catalog.capability(id).is_none()
    {
        faults.unknown(at.clone(), "capability", id, catalog.capabilities().map(|(id, _)| id));
    }
    for architecture in &metric.no_counter_on {
        if metric.counter_on.contains_key(architecture) {
            let message = format!("{architecture} is in both `counter_on` and `no_counter_on`");
            faults.error(at.clone(), message);
        }
    }
}
