//! The page that gathers what a user's own catalog adds to the built-in one.

use super::indexes::entry_table;
use crate::catalog::own::OwnCatalog;
use crate::catalog::{Article, Catalog};
use crate::publish::markdown::{Medium, Writer, blocks, joined, section, text};

/// No file of a catalog can have this path.
pub const PATH: &str = "knowledge/index.md";
pub const TITLE: &str = "Entries and results";
const MANUAL: &str = "src/own-catalog.md";

pub fn render(catalog: &Catalog, own: &OwnCatalog) -> String {
    let writer = Writer { catalog, medium: Medium::Book, path: PATH };
    let name = text(&own.name);
    let is_own = |&article: &Article| catalog.is_own_article(article);
    let (theirs, mut measured_again): (Vec<_>, Vec<_>) =
        catalog.entries.iter().partition(|&entry| is_own(&Article::Entry(entry)));
    measured_again.retain(|&entry| {
        let headlines = catalog.headlines(Article::Entry(entry), None);
        headlines.iter().any(|(device, _)| device.owner().is_some())
    });
    let overlays = catalog.articles().filter(is_own).filter_map(|overlay| {
        let (link, language) = (writer.link_to(overlay), overlay.language()?);
        Some(format!("- {link} ({language}): {}", text(overlay.summary())))
    });
    let sections = blocks([
        section("Entries", entry_table(writer, theirs)),
        section("Language notes", joined(overlays, "\n")),
        section("Built-in entries measured here", entry_table(writer, measured_again)),
    ]);
    let manual = writer.link("A catalog of your own", MANUAL);
    blocks([
        format!("# {name}: entries and results"),
        format!(
            "This book joins the catalog **{name}** with the one that is built into `casebook`. \
             A figure was measured here if its device has “({name})” after it. Every other figure \
             is the built-in catalog's. {manual} says how to add to it."
        ),
        if sections.is_empty() { "It has nothing yet.".to_owned() } else { sections },
    ])
}
