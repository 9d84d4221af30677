//! An entry's front matter, as the tables at the top of its page.

use super::entry_metrics;
use crate::catalog::Article;
use crate::catalog::format::entry::Entry;
use crate::catalog::syntax::yaml::Document;
use crate::publish::markdown::{Writer, blocks, code, joined, table, text};
use crate::publish::pages::applicability;
use crate::publish::pages::reference::timeline;

/// An older catalog lacks this page.
const TRACES: &str = "src/traces.md";

pub fn render(writer: Writer, entry: &Document<Entry>) -> String {
    blocks([
        facts(writer, entry),
        entry_metrics::render(writer, entry),
        timeline::of_entry(writer, entry),
    ])
}

/// The first fact heads the table, and the style sheet makes it look like the others.
fn facts(writer: Writer, entry: &Document<Entry>) -> String {
    let article = Article::Entry(entry);
    let mut needs = applicability::needs(writer.catalog, article);
    needs.extend(entry.context.capabilities.iter().map(String::as_str));
    let profile_signs = if entry.is_timeline_only() { String::new() } else { entry.signs() };
    let facts = [
        ("Catalog", text(writer.catalog.owner_of(entry.path()).unwrap_or_default())),
        ("Also called", text(&entry.also_known_as.join(", "))),
        ("Suits", text(&entry.context.workload)),
        ("Sign in a profile", text(&profile_signs)),
        ("Sign in a trace", text(&Vec::from_iter(entry.timeline_signs()).join("; or "))),
        ("Fix", text(entry.fix.as_deref().unwrap_or_default())),
        ("Fix in a library's kernel", text(entry.library_fix.as_deref().unwrap_or_default())),
        ("Catch", text(entry.catch.as_deref().unwrap_or_default())),
        ("Needs", text(&needs.join(", "))),
        ("Applies to", text(&applicability::applies_to(writer.catalog, article))),
        ("Measured on", text(&applicability::measured_on(writer.catalog, article))),
        ("Expected impact", expected_impact(writer, entry)),
        ("Language notes", overlay_links(writer, entry)),
        ("Compiler traps", trap_links(writer, entry)),
        ("Related", entry_links(writer, &entry.related)),
        ("In `casebook`", in_the_program(writer, entry)),
    ];
    let given = facts.into_iter().filter(|(_, value)| !value.is_empty());
    let mut rows = given.map(|(label, value)| [label.to_owned(), value]);
    let Some(first) = rows.next() else { return String::new() };
    writer.panel("facts", table(&first, rows))
}

fn expected_impact(writer: Writer, entry: &Entry) -> String {
    let Some(impact) = entry.predicted_impact() else { return String::new() };
    let meaning = "our estimate before measuring, on a scale from low to very high";
    writer.beside(impact.in_words(), Some(meaning.to_owned()))
}

fn in_the_program(writer: Writer, entry: &Entry) -> String {
    let names = std::iter::once(&entry.id).chain(&entry.aliases).map(|name| code(name));
    let diagnose = writer.link("`diagnose`", "src/diagnose.md");
    let vocabulary = writer.catalog.vocabulary.as_ref();
    let needs_no_fact = vocabulary.is_some_and(|words| words.facts_to_give(entry).is_empty());
    let basis = match (entry.detected, needs_no_fact) {
        (true, _) => "detected",
        (false, true) => "given as likely",
        (false, false) => "suggested",
    };
    let names = joined(names, " or ");
    if entry.triggers.is_empty() && entry.timeline_triggers.is_empty() {
        return format!("{names}, with no trigger for {diagnose}");
    }
    if entry.timeline_triggers.is_empty() {
        return format!("{names}, {basis} by {diagnose}");
    }
    let has_page = writer.catalog.pages.contains_key(TRACES);
    let trace = if has_page { writer.link("a trace", TRACES) } else { "a trace".into() };
    if entry.is_timeline_only() {
        format!("{names}, detected by {diagnose} in {trace}")
    } else {
        format!("{names}, {basis} by {diagnose}, and detected in {trace}")
    }
}

pub fn entry_links(writer: Writer, ids: &[String]) -> String {
    let entries = ids.iter().filter_map(|id| writer.catalog.entry(id));
    joined(entries.map(|entry| writer.marked_link_to(Article::Entry(entry))), " · ")
}

fn trap_links(writer: Writer, entry: &Entry) -> String {
    let overlays = writer.catalog.overlays_related_to(entry).into_iter();
    let links = overlays.filter_map(|overlay| {
        Some(format!("{} ({})", writer.link_to(overlay), overlay.language()?))
    });
    joined(links, " · ")
}

/// An overlay with the entry's own id goes by its language alone.
fn overlay_links(writer: Writer, entry: &Document<Entry>) -> String {
    let mut links = Vec::new();
    for overlay in writer.catalog.overlays_of(Article::Entry(entry)) {
        let Some(language) = overlay.language() else { continue };
        if overlay.id() == entry.id {
            links.push(writer.link(language, overlay.path()));
        } else {
            links.push(format!("{} ({language})", writer.link_to(overlay)));
        }
    }
    links.join(", ")
}
