//! The metrics of a timeline, and the triggers that test them.

use super::metric_entries::threshold;
use crate::catalog::Catalog;
use crate::catalog::format::entry::Entry;
use crate::catalog::format::timeline::{TimelineTrigger, class_metric};
use crate::publish::markdown::{Writer, blocks, code, joined, table, text};

pub fn metrics(writer: Writer) -> String {
    let Some(vocabulary) = &writer.catalog.timeline else { return String::new() };
    let rows = vocabulary.metrics.iter().map(|(id, metric)| {
        let meaning = metric.meaning.iter().map(|meaning| text(meaning));
        let formula = metric.formula.iter().map(|formula| code(formula));
        [writer.above(text(&metric.title), [code(id)]), joined(meaning.chain(formula), " ")]
    });
    let classes = vocabulary.classes.iter();
    let classes = classes.map(|(id, class)| [code(&class_metric(id)), text(&class.title)]);
    blocks([
        table(&["Metric", "Meaning"], rows),
        writer.details("The time in each class of kernel", table(&["Metric", "Class"], classes)),
    ])
}

pub fn triggers(writer: Writer) -> String {
    let mut rows = Vec::new();
    for entry in &writer.catalog.entries {
        for trigger in &entry.timeline_triggers {
            let name = writer.link(code(&entry.id), entry.path());
            rows.push([name, text(&trigger.sign), conditions(writer.catalog, trigger)]);
        }
    }
    table(&["Entry", "Sign", "It fires when"], rows)
}

/// A folded table for the top of an entry's page.
pub fn of_entry(writer: Writer, entry: &Entry) -> String {
    if entry.timeline_triggers.is_empty() {
        return String::new();
    }
    let triggers = entry.timeline_triggers.iter();
    let rows = triggers.map(|trigger| [conditions(writer.catalog, trigger), text(&trigger.fix)]);
    writer.details("What to look for in a trace", table(&["It fires when", "In PyTorch"], rows))
}

/// As Markdown.
pub fn metric_title(catalog: &Catalog, id: &str) -> Option<String> {
    let (title, _) = catalog.timeline.as_ref()?.describe(id)?;
    Some(text(&title))
}

pub fn conditions(catalog: &Catalog, trigger: &TimelineTrigger) -> String {
    let described = trigger.when.iter().filter_map(|condition| {
        let (title, unit) = catalog.timeline.as_ref()?.describe(&condition.metric)?;
        Some(format!("{}: {}", text(&title), threshold(condition, unit)))
    });
    joined(described, ". ")
}
