//! The page of an entry or overlay: its prose, and the parts that are generated.

use super::entry::{change, fact_sheet, headline, results, snippet};
use super::term_links::TermLinks;
use super::{applicability, claim, prose};
use crate::catalog::format::Language;
use crate::catalog::format::entry::{Claim, EVIDENCE, MEASUREMENTS, THE_CHANGE};
use crate::catalog::syntax::markdown::Page;
use crate::catalog::{Article, Catalog};
use crate::publish::markdown::{Edit, Medium, Writer, blocks, joined, section, text, url};

/// The articles as plain Markdown. With a language: its evidence alone, and then its overlays.
pub fn show(catalog: &Catalog, articles: &[Article], language: Option<Language>) -> String {
    let overlays = articles.iter().flat_map(|&article| catalog.overlays_of(article));
    let overlays = overlays.filter(|overlay| overlay.language() == language);
    let shown = articles.iter().copied().chain(overlays);
    blocks(shown.map(|article| render(catalog, Medium::Plain, article, language)))
}

/// With a language, only the claims in that language are shown.
pub fn render(
    catalog: &Catalog,
    medium: Medium,
    article: Article,
    language: Option<Language>,
) -> String {
    let Some(page) = catalog.pages.get(article.path()) else { return String::new() };
    let writer = Writer { catalog, medium, path: article.path() };
    let title = match article.language() {
        Some(language) => format!("# {} ({language})", text(article.title())),
        None => format!("# {}", text(article.title())),
    };
    let mut terms = TermLinks::new(writer);
    blocks([
        title,
        headline::render(writer, article, language),
        terms.text(article.summary()),
        overlay_fix(article),
        introduction(writer, article),
        body(writer, article, page, language, terms.edits(page)),
        sources(article),
    ])
}

/// An entry has its own in its table.
fn overlay_fix(article: Article) -> String {
    let fix = article.language().and(article.fix());
    fix.map(|fix| format!("**Fix:** {}", text(fix))).unwrap_or_default()
}

fn introduction(writer: Writer, article: Article) -> String {
    if let Article::Entry(entry) = article {
        return fact_sheet::render(writer, entry);
    }
    let owner = writer.catalog.owner_of(article.path());
    let mut sentences =
        Vec::from_iter(owner.map(|owner| format!("From the catalog {}.", text(owner))));
    if let Some(parent) = writer.catalog.lineage(article).nth(1) {
        sentences.push(format!("Read {} first.", writer.link_to(parent)));
    }
    if !article.also_known_as().is_empty() {
        sentences.push(text(&format!("Also called: {}.", article.also_known_as().join(", "))));
    }
    if let Article::Overlay(_, overlay) = article
        && !overlay.related.is_empty()
    {
        sentences.push(format!("Related: {}.", fact_sheet::entry_links(writer, &overlay.related)));
    }
    let needs = applicability::needs(writer.catalog, article);
    if !needs.is_empty() {
        let architectures = applicability::applies_to(writer.catalog, article);
        let needs = needs.join(" and ");
        sentences
            .push(text(&format!("This page needs {needs}, so it applies to {architectures}.")));
    }
    sentences.join(" ")
}

fn body(
    writer: Writer,
    article: Article,
    page: &Page,
    language: Option<Language>,
    mut edits: Vec<Edit>,
) -> String {
    let mut claims: Vec<&Claim> = article.claims().iter().collect();
    if language.is_some() {
        claims.retain(|claim| claim::language_of(writer.catalog, claim) == language);
    }
    let changes = blocks(claims.iter().map(|claim| change::render(writer, article, page, claim)));
    let shown = results::shown_claims(writer.catalog, article, language);
    let charts = blocks(shown.iter().map(|claim| claim.chart(writer)));
    let folds = blocks(shown.iter().map(|claim| claim.fold(writer)));
    for (title, generated) in [(THE_CHANGE, changes), (EVIDENCE, charts), (MEASUREMENTS, folds)] {
        if !generated.is_empty() {
            edits.push(append_to_section(page, title, &generated));
        }
    }
    if let Article::Entry(entry) = article {
        edits.extend(open_section(page, THE_CHANGE, &snippet::render(writer, entry)));
    }
    prose::render(writer, Some(article), page, edits)
}

fn open_section(page: &Page, title: &str, generated: &str) -> Option<Edit> {
    let (_, body) = page.sections().into_iter().find(|(heading, _)| heading.text == title)?;
    (!generated.is_empty()).then(|| Edit::insert(body.start, format!("\n{generated}\n")))
}

/// A page that lacks the section gets it at its end.
fn append_to_section(page: &Page, title: &str, generated: &str) -> Edit {
    match page.sections().into_iter().find(|(heading, _)| heading.text == title) {
        Some((_, body)) => Edit::insert(body.end, format!("\n\n{generated}\n\n")),
        None => Edit::insert(page.file.text.len(), format!("\n\n## {title}\n\n{generated}\n\n")),
    }
}

fn sources(article: Article) -> String {
    let sources = article.sources().iter();
    let items = sources.map(|source| format!("- [{}]({})", text(&source.title), url(&source.url)));
    section("Sources", joined(items, "\n"))
}
