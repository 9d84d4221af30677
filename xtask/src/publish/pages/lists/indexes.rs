//! The lists of entries and overlays, all from front matter.

use std::collections::BTreeSet;

use crate::catalog::format::Language;
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::{Entry, Kind};
use crate::catalog::syntax::yaml::Document;
use crate::catalog::{Article, ArticleKind, Catalog};
use crate::publish::charts::effects;
use crate::publish::markdown::{Medium, Writer, blocks, code, joined, section, table, text};

const TERMS: &str = "A figure is the range over an entry's *targets*, the cases where the change \
    should pay. A target is *confirmed* if it ran faster by more than the noise, and *refuted* if \
    slower.";

pub fn by_kind(writer: Writer, kind: Kind) -> String {
    entry_table(writer, writer.catalog.entries.iter().filter(|entry| entry.kind == kind))
}

/// The largest speed-up first: a chart in the book, and a table in plain Markdown.
pub fn by_effect(writer: Writer) -> String {
    let rows = effects::largest_first(writer.catalog);
    if writer.medium == Medium::Plain || rows.is_empty() {
        return entry_table(writer, rows.iter().map(|row| row.entry));
    }
    effects::render(writer, &rows)
}

/// Each entry with its kind, beside a column for each device.
pub fn entry_table<'a>(
    writer: Writer<'a>,
    entries: impl IntoIterator<Item = &'a Document<Entry>>,
) -> String {
    entry_table_with(writer, entries, |_| String::new())
}

/// `remark` gives a line of Markdown to go under an entry's name.
pub fn entry_table_with<'a>(
    writer: Writer<'a>,
    entries: impl IntoIterator<Item = &'a Document<Entry>>,
    remark: impl Fn(&'a Document<Entry>) -> String,
) -> String {
    let entries = Vec::from_iter(entries);
    let devices = devices_shown(writer.catalog, &entries);
    let mut header = vec!["Entry, and its sign in a profile".to_owned()];
    header.extend(devices.iter().map(|device| format!("Speed-up on the {}", text(&device.model))));
    let rows = entries.into_iter().map(|entry| entry_row(writer, entry, remark(entry), &devices));
    let table = table(&header, rows);
    if table.is_empty() {
        return table;
    }
    blocks([writer.panel("listing", table), writer.span("caption", TERMS)])
}

/// Beside a user's own catalog, a device that measured none of the entries gets no column.
fn devices_shown<'a>(catalog: &'a Catalog, entries: &[&'a Document<Entry>]) -> Vec<&'a Device> {
    let mut devices = catalog.measured_devices();
    if catalog.own.is_some() {
        let headlines =
            entries.iter().flat_map(|&entry| catalog.headlines(Article::Entry(entry), None));
        let measuring: BTreeSet<_> = headlines.map(|(device, _)| &device.id).collect();
        devices.retain(|device| measuring.contains(&device.id));
    }
    devices
}

fn entry_row(
    writer: Writer,
    entry: &Document<Entry>,
    remark: String,
    devices: &[&Device],
) -> Vec<String> {
    let article = Article::Entry(entry);
    let kind = ArticleKind::from(entry.kind);
    let mut names = vec![writer.link_to(article), writer.kind_mark(kind)];
    let owner = writer.catalog.owner_of(entry.path());
    names.extend(owner.map(|owner| writer.span("aside", format!("from {}", text(owner)))));
    names.extend(entry.aliases.iter().map(|alias| code(alias)));
    let expected = entry.predicted_impact().map(|impact| impact.in_words());
    let expected =
        expected.map(|impact| format!("Impact that we expected before measuring: {impact}"));
    let remarks = [text(&entry.signs()), expected.unwrap_or_default(), remark];
    let mut row = vec![writer.above(names.join(" "), remarks)];
    let headlines = writer.catalog.headlines(article, None);
    for device in devices {
        row.push(match headlines.iter().find(|(measured, _)| measured.id == device.id) {
            Some((_, headline)) => {
                let remarks = [kind.source_of_gain().to_owned(), headline.tally()];
                writer.above(format!("**{}**", headline.range()), remarks)
            }
            None => "not measured".into(),
        });
    }
    row
}

pub fn overlays(writer: Writer) -> String {
    blocks(Language::all().map(|language| {
        let overlays =
            writer.catalog.articles().filter(|article| article.language() == Some(language));
        // A reader looks for an entry's name, which an overlay's title seldom has. Traps have no
        // entry, and come first.
        let entry_title = |overlay| writer.catalog.lineage(overlay).nth(1).map(Article::title);
        let mut overlays = Vec::from_iter(overlays);
        overlays.sort_by_key(|&overlay| entry_title(overlay).map(str::to_lowercase));
        let items = overlays.into_iter().map(|overlay| {
            let entry = entry_title(overlay).map(|title| format!("**{}:** ", text(title)));
            let entry = entry.unwrap_or_default();
            let kind = writer.kind_mark(writer.catalog.kind_of(overlay));
            format!("- {entry}{} {kind} {}", writer.link_to(overlay), text(overlay.summary()))
        });
        section(&language.to_string(), joined(items, "\n"))
    }))
}
