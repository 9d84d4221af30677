//! Timeline triggers find the faults that they claim to in the entry's own traces.

use crate::analysis::findings::{Finding, Reading};
use crate::analysis::timeline_lexicon::{TimelineLexicon, best_trigger};
use crate::catalog::format::Verdict;
use crate::catalog::format::entry::{Entry, Role};
use crate::catalog::syntax::yaml::Document;
use crate::catalog::{Article, Catalog};
use crate::support::diagnostic::Diagnostics;

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let Some(vocabulary) = &catalog.timeline else { return };
    let lexicon = TimelineLexicon::of_metrics(vocabulary);
    for entry in catalog.entries.iter().filter(|entry| can_fire(entry, &lexicon)) {
        for finding in catalog.findings(Article::Entry(entry)) {
            if finding.comparison.role == Role::Target
                && finding.judged.verdict == Verdict::Confirmed
                && !finding.record().is_stale()
            {
                check_target(entry, &finding, faults);
            }
        }
    }
}

/// A trigger with an unknown or faulty metric has been reported, and cannot fire.
fn can_fire(entry: &Entry, lexicon: &TimelineLexicon) -> bool {
    let triggers = &entry.timeline_triggers;
    let tested = triggers.iter().flat_map(|trigger| &trigger.when).map(|test| &test.metric);
    let mut metrics = tested.chain(triggers.iter().map(|trigger| &trigger.saving));
    !triggers.is_empty() && metrics.all(|id| lexicon.can_give(id))
}

/// A trigger must fire on the before variant, and none on the after.
fn check_target(entry: &Document<Entry>, finding: &Finding, faults: &mut Diagnostics) {
    let (comparison, model) = (finding.comparison, &finding.record().device.model);
    let (before, after) = (comparison.before, comparison.after);
    let case =
        format!("of `{}` at {} on the {model}", comparison.claim.experiment, comparison.case.shape);
    for (reading, should_fire, message) in [
        (finding.before, true, format!("no trigger fires on `{before}`, the confirmed before")),
        (finding.after, false, format!("a trigger still fires on `{after}`, the after")),
    ] {
        let Some(values) = reading.timeline_values() else { continue };
        if best_trigger(entry, &values).is_some() != should_fire {
            faults
                .error(entry.at("/timeline_triggers"), format!("{message} {case}"))
                .help(format!("its timeline has {}", tested_figures(entry, reading)));
        }
    }
}

fn tested_figures(entry: &Entry, reading: Reading) -> String {
    let values = reading.timeline_values().unwrap_or_default();
    let figure = |id: &str| match values.get(id) {
        Some(value) => format!("{id} {value:.1}"),
        None => format!("no {id}"),
    };
    Vec::from_iter(entry.tested_timeline_metrics().into_iter().map(figure)).join(", ")
}
