//! The skills' indexes. An agent loads them whole, so they use ids and link each entry once.

use crate::catalog::format::Language;
use crate::catalog::format::entry::Kind;
use crate::catalog::{Article, ArticleKind, Catalog};
use crate::publish::markdown::{NO_ROWS, Writer, code, joined, table, text};
use crate::publish::pages::applicability;
use crate::publish::pages::claim::language_of;
use crate::publish::pages::reference::metric_entries::{is_sign_of, thresholds};
use crate::publish::pages::reference::timeline::conditions;

pub fn entries(writer: Writer, kind: Kind) -> String {
    let rows = writer.catalog.entries.iter().filter(|entry| entry.kind == kind).map(|entry| {
        let article = Article::Entry(entry);
        let aliases = entry.aliases.iter().map(|alias| text(alias));
        let mut result = measured(writer.catalog, article, None);
        if let Some(impact) = entry.predicted_impact() {
            result += &format!("; expected {}", impact.key());
        }
        [
            joined(std::iter::once(link(writer, article)).chain(aliases), " ")
                + &restriction(writer.catalog, article),
            text(&entry.signs()),
            result,
        ]
    });
    let speedup = format!("Speed-up {}", ArticleKind::from(kind).source_of_gain());
    or_no_rows(table(&["Entry", "Sign in a profile", &speedup], rows))
}

pub fn metrics(catalog: &Catalog) -> String {
    let mut rows = Vec::new();
    for (id, metric) in catalog.vocabulary.iter().flat_map(|vocabulary| &vocabulary.metrics) {
        let mut sign_of = Vec::new();
        for entry in catalog.entries.iter().filter(|entry| is_sign_of(entry, id)) {
            if let Some(thresholds) = thresholds(entry, id, metric.unit) {
                sign_of.push(format!("{} ({thresholds})", entry.id));
            }
        }
        if sign_of.is_empty() {
            continue;
        }
        let name = match &metric.counter {
            Some(counter) => format!("{} {}", text(&metric.title), code(counter)),
            None => text(&metric.title),
        };
        rows.push([name, sign_of.join(", ")]);
    }
    or_no_rows(table(&["Metric", "The sign of"], rows))
}

pub fn timeline(catalog: &Catalog) -> String {
    let entries = catalog.entries.iter().filter(|entry| !entry.timeline_triggers.is_empty());
    let rows = entries.map(|entry| {
        let tests = entry.timeline_triggers.iter().map(|trigger| conditions(catalog, trigger));
        [text(&entry.id), joined(tests, "; or ")]
    });
    or_no_rows(table(&["Entry", "In a trace"], rows))
}

/// The entries of one kind that have an overlay or a claim in this language.
pub fn entries_in(writer: Writer, language: Language, kind: Kind) -> String {
    let catalog = writer.catalog;
    let mut rows = Vec::new();
    for entry in catalog.entries.iter().filter(|entry| entry.kind == kind) {
        let article = Article::Entry(entry);
        let mut overlays = catalog.overlays_of(article);
        overlays.retain(|overlay| overlay.language() == Some(language));
        let has_claim =
            entry.claims.iter().any(|claim| language_of(catalog, claim) == Some(language));
        if !has_claim && overlays.is_empty() {
            continue;
        }
        let result = if overlays.iter().any(is_inexpressible) {
            "cannot be expressed".into()
        } else {
            measured_in_brief(catalog, article, Some(language))
        };
        let notes = overlays.iter().map(|&overlay| {
            let restriction = if overlay.needs().is_empty() {
                String::new()
            } else {
                restriction(catalog, overlay)
            };
            let link = writer.link("Overlay", overlay.path());
            format!("{link}{restriction}: {}", text(overlay.summary()))
        });
        // An overlay opens with a link to its entry.
        let name = if overlays.is_empty() { link(writer, article) } else { text(&entry.id) };
        rows.push([name + &restriction(catalog, article), result, joined(notes, " ")]);
    }
    let speedup = format!("Speed-up {}", ArticleKind::from(kind).source_of_gain());
    or_no_rows(table(&["Shared entry", &speedup, "In this language"], rows))
}

fn is_inexpressible(article: &Article) -> bool {
    matches!(article, Article::Overlay(_, overlay) if overlay.inexpressible)
}

/// The overlays that extend no entry, since they are about this language alone.
pub fn traps(writer: Writer, language: Language) -> String {
    let mut rows = Vec::new();
    for (overlay_language, overlay) in &writer.catalog.overlays {
        if *overlay_language == language && overlay.standalone {
            let article = Article::Overlay(language, overlay);
            let result = measured_in_brief(writer.catalog, article, None);
            let name = link(writer, article) + &restriction(writer.catalog, article);
            rows.push([name, result, text(&overlay.summary)]);
        }
    }
    let speedup = format!("Speed-up {}", ArticleKind::Trap.source_of_gain());
    or_no_rows(table(&["Trap", &speedup, "Summary"], rows))
}

/// What follows the name of an article that does not apply to all of NVIDIA's architectures.
fn restriction(catalog: &Catalog, article: Article) -> String {
    if catalog.applies_to(article) == catalog.nvidia_architectures() {
        return String::new();
    }
    format!(" (only {})", text(&applicability::applies_to(catalog, article)))
}

fn link(writer: Writer, article: Article) -> String {
    writer.link(article.id(), article.path())
}

/// The speed-ups on the reference device, or else on the first device that measured them. Those of
/// a user's own catalog follow.
fn measured(catalog: &Catalog, article: Article, language: Option<Language>) -> String {
    let headlines = catalog.main_headlines(article, language);
    if headlines.is_empty() {
        return "not measured".into();
    }
    let results = headlines.iter().map(|(device, headline)| {
        if device.reference {
            format!("{}, {}", headline.range(), headline.tally())
        } else {
            format!("{} on the {}, {}", headline.range(), text(&device.model), headline.tally())
        }
    });
    joined(results, "; ")
}

/// The same without the tally, if that says only that the reference device confirmed every target.
fn measured_in_brief(catalog: &Catalog, article: Article, language: Option<Language>) -> String {
    match &catalog.main_headlines(article, language)[..] {
        [(device, headline)] if device.reference && headline.is_fresh_and_confirmed() => {
            headline.range()
        }
        _ => measured(catalog, article, language),
    }
}

fn or_no_rows(table: String) -> String {
    if table.is_empty() { NO_ROWS.into() } else { table }
}
