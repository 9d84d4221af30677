//! What `diagnose` can tell by itself, what it must be told, and how its rules did on our kernels.

use indexmap::IndexSet;

use crate::advise::diagnose::{Rules, Trial, trials};
use crate::analysis::lexicon::Lexicon;
use crate::catalog::format::diagnosis::{Certainty, Inference};
use crate::publish::markdown::{Writer, code, joined, table, text};
use crate::support::figure::MISSING;

/// How `diagnose` reports an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Detected,
    Suggested,
}

pub fn entries(writer: Writer, basis: Basis) -> String {
    let catalog = writer.catalog;
    let Some(vocabulary) = &catalog.vocabulary else { return String::new() };
    let (lexicon, _) = Lexicon::new(vocabulary);
    let rules = Rules::new(catalog, &lexicon);
    let mut rows = Vec::new();
    for rule in &rules.rules {
        let entry = rule.entry;
        if entry.is_timeline_only() || entry.detected != (basis == Basis::Detected) {
            continue;
        }
        let trials = trials(catalog, &rules, rule);
        rows.push([
            format!(
                "{} {}",
                writer.link(code(&entry.id), entry.path()),
                writer.kind_mark(entry.kind.into())
            ),
            joined(vocabulary.facts_to_give(entry).into_iter().map(code), " "),
            tally(&trials, |trial| trial.before),
            tally(&trials, |trial| trial.needs_no_fact),
            tally(&trials, |trial| trial.after),
        ]);
    }
    table(&["Entry", "Needs", ">Fires before", ">With no fact", ">Still fires after"], rows)
}

/// `2 of 3`: in how many trials the rule fired.
fn tally(trials: &[Trial], fired: fn(&Trial) -> bool) -> String {
    if trials.is_empty() {
        return MISSING.into();
    }
    format!("{} of {}", trials.iter().filter(|trial| fired(trial)).count(), trials.len())
}

pub fn facts(writer: Writer) -> String {
    let Some(vocabulary) = &writer.catalog.vocabulary else { return String::new() };
    let rows = vocabulary.facts.iter().map(|(id, question)| {
        [code(id), text(question), joined(vocabulary.signs_of(id).map(sign), " ")]
    });
    table(&["Fact", "The question that it answers", "From counters"], rows)
}

fn sign(inference: &Inference) -> String {
    let certainty = if inference.is == Certainty::Likely { "Likely" } else { "Certain" };
    format!("{certainty} if {}.", text(&inference.sign))
}

pub fn libraries(writer: Writer) -> String {
    let libraries = writer.catalog.vocabulary.iter().flat_map(|vocabulary| &vocabulary.libraries);
    let rows = libraries.map(|(id, library)| {
        let facts: IndexSet<_> = library.supplies.iter().flat_map(|part| &part.facts).collect();
        [text(&library.title), code(id), joined(facts.into_iter().map(|fact| code(fact)), " ")]
    });
    table(&["Library", "In JSON", "Facts that its names can supply"], rows)
}

pub fn real_limits(writer: Writer) -> String {
    let Some(vocabulary) = &writer.catalog.vocabulary else { return String::new() };
    let rows = vocabulary.verdicts.real_limits.iter().map(|(id, limit)| {
        [
            text(vocabulary.limits.get(id).unwrap_or(id)),
            format!("{}%", limit.healthy_from),
            format!("{}%", limit.reachable.unwrap_or(100.0)),
        ]
    });
    table(&["Limit", ">Healthy from", ">Headroom counts up to"], rows)
}
