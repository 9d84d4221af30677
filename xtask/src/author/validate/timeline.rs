//! The vocabulary of timelines, and the triggers that are written in it.

use strum::VariantArray;

use super::{metrics, typed_figures};
use crate::analysis::timeline_lexicon::TimelineLexicon;
use crate::catalog::Catalog;
use crate::catalog::format::is_id;
use crate::catalog::format::metric::Unit;
use crate::catalog::format::timeline::{Measure, TimelineTrigger, TimelineVocabulary};
use crate::catalog::syntax::yaml::{Document, child_pointer};
use crate::support::diagnostic::{Diagnostics, Place};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    for entry in &catalog.entries {
        if entry.detected && entry.is_timeline_only() {
            faults
                .error(entry.at("/detected"), "`detected` is about counters, and needs `triggers`");
        }
    }
    let Some(vocabulary) = &catalog.timeline else { return };
    check_vocabulary(vocabulary, faults);
    for entry in &catalog.entries {
        for (index, trigger) in entry.timeline_triggers.iter().enumerate() {
            let at = |key: &str| entry.at(format!("/timeline_triggers/{index}/{key}"));
            check_trigger(vocabulary, trigger, &at, faults);
        }
    }
}

fn check_vocabulary(vocabulary: &Document<TimelineVocabulary>, faults: &mut Diagnostics) {
    for id in vocabulary.classes.keys().filter(|id| !is_id(id)) {
        let at = vocabulary.at(child_pointer("/classes", id));
        faults.error(at, format!("`{id}` cannot be a class's id"));
    }
    let measured: Vec<&str> = Measure::VARIANTS.iter().map(|measure| measure.key()).collect();
    for (id, metric) in &vocabulary.metrics {
        let at = vocabulary.at(child_pointer("/metrics", id));
        if !is_id(id) {
            faults.error(at, format!("`{id}` cannot be a metric's id"));
        } else if metric.formula.is_none() && !measured.contains(&id.as_str()) {
            faults.unknown(at, "measured metric", id, &measured);
        }
    }
    let (_, parse_faults) = TimelineLexicon::new(vocabulary);
    for fault in parse_faults {
        faults.error(vocabulary.at(fault.pointer), fault.message);
    }
}

fn check_trigger(
    vocabulary: &TimelineVocabulary,
    trigger: &TimelineTrigger,
    at: &dyn Fn(&str) -> Place,
    faults: &mut Diagnostics,
) {
    typed_figures::check_text(&trigger.sign, at("sign"), faults);
    typed_figures::check_text(&trigger.fix, at("fix"), faults);
    for (index, condition) in trigger.when.iter().enumerate() {
        unit_of(vocabulary, &condition.metric, at(&format!("when/{index}/metric")), faults);
        metrics::check_has_bound(condition, at(&format!("when/{index}")), faults);
    }
    let unit = unit_of(vocabulary, &trigger.saving, at("saving"), faults);
    if unit.is_some_and(|unit| unit != Unit::Nanoseconds) {
        faults.error(at("saving"), format!("`{}` is not a time", trigger.saving));
    }
}

/// Reports an unknown metric.
fn unit_of(
    vocabulary: &TimelineVocabulary,
    id: &str,
    at: Place,
    faults: &mut Diagnostics,
) -> Option<Unit> {
    let described = vocabulary.describe(id);
    if described.is_none() {
        faults.unknown(at, "timeline metric", id, vocabulary.metric_ids());
    }
    described.map(|(_, unit)| unit)
}
