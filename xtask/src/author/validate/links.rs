//! Every link must lead to a page of the book.

use crate::catalog::format::entry::{EVIDENCE, MEASUREMENTS};
use crate::catalog::links::destination;
use crate::catalog::syntax::markdown::{Link, Page, anchor_for};
use crate::catalog::syntax::placeholder::Table;
use crate::catalog::{Catalog, GLOSSARY, SUMMARY};
use crate::support::diagnostic::{Diagnostics, Place, suggest};
use crate::support::paths::folder_of;

/// Checks the links of one page, with their anchors.
pub fn check(catalog: &Catalog, page: &Page, faults: &mut Diagnostics) {
    for link in &page.links {
        if let Err(fault) = check_link(catalog, page, link) {
            faults.error(page.at(&link.range), fault);
        }
    }
}

fn check_link(catalog: &Catalog, page: &Page, link: &Link) -> Result<(), String> {
    let Some((path, anchor)) = destination(page, link)? else { return Ok(()) };
    if catalog.unreadable.contains(&path) {
        return Ok(());
    }
    let target_page = catalog.pages.get(&path).filter(|_| path != SUMMARY);
    let is_image =
        path.starts_with("src/") && !path.ends_with(".md") && catalog.files.contains(&path);
    let is_text = target_page.is_some() || catalog.sources.contains_key(&path);
    let exists = if link.is_image { is_image } else { is_image || is_text };
    if !exists {
        let siblings = catalog.files.iter().filter(|other| folder_of(other) == folder_of(&path));
        return Err(format!("broken link: the book has no `{path}`; {}", suggest(&path, siblings)));
    }
    let Some(anchor) = anchor else { return Ok(()) };
    let headings = target_page.iter().flat_map(|page| &page.headings);
    let mut anchors: Vec<_> = headings.map(|heading| heading.anchor.as_str()).collect();
    let Some(generated) = table_anchors(catalog, &path) else { return Ok(()) };
    anchors.extend(generated.into_iter().map(String::as_str));
    if anchors.contains(&anchor) || is_generated_anchor(catalog, &path, anchor) {
        return Ok(());
    }
    Err(format!("broken anchor: `{path}` has no `#{anchor}`; {}", suggest(anchor, anchors)))
}

/// The book adds these two sections to a page that has claims.
fn is_generated_anchor(catalog: &Catalog, path: &str, anchor: &str) -> bool {
    [EVIDENCE, MEASUREMENTS].into_iter().any(|heading| anchor_for(heading) == anchor)
        && catalog.articles().any(|article| article.path() == path && !article.claims().is_empty())
}

/// Those of a page's tables. `None` if the file that they come from did not load.
fn table_anchors<'a>(catalog: &'a Catalog, path: &str) -> Option<Vec<&'a String>> {
    let mut anchors = Vec::new();
    if catalog.page_with(Table::Glossary) == Some(path) {
        if catalog.unreadable.contains(GLOSSARY) {
            return None;
        }
        anchors.extend(catalog.glossary.iter().flat_map(|glossary| glossary.terms.keys()));
    }
    if catalog.page_with(Table::Metrics) == Some(path) {
        let vocabulary = catalog.vocabulary.as_ref()?;
        anchors.extend(vocabulary.metrics.keys().chain(vocabulary.groups.keys()));
    }
    Some(anchors)
}

/// mdBook builds only the pages that the summary lists.
pub fn check_summary(catalog: &Catalog, faults: &mut Diagnostics) {
    // The book lists the pages of a user's own catalog by itself.
    let Some(summary) = catalog.pages.get(SUMMARY).filter(|_| catalog.own.is_none()) else {
        return;
    };
    let destinations = summary.links.iter().flat_map(|link| destination(summary, link)).flatten();
    let listed: Vec<_> = destinations.map(|(path, _anchor)| path).collect();
    for path in catalog.pages.keys().filter(|path| path.starts_with("src/") && *path != SUMMARY) {
        if !listed.contains(path) {
            faults
                .error(Place::File(path.clone()), "stray file: the book leaves it out")
                .help(format!("list it in {SUMMARY}"));
        }
    }
    for path in listed.iter().filter(|path| !path.starts_with("src/")) {
        faults.error(
            Place::File(SUMMARY.into()),
            format!("`{path}` is not in src/; entries are listed automatically"),
        );
    }
}
