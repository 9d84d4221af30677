//! What the book gains from a user's own catalog: a part in the sidebar, and their style sheets.

use anyhow::Result;
use mdbook_preprocessor::book::{Book, BookItem, Chapter};
use mdbook_preprocessor::config::Config;
use pulldown_cmark::HeadingLevel;

use super::markdown::{chapter_path, plain};
use super::pages::lists::own_catalog;
use crate::catalog::Catalog;
use crate::catalog::own::OwnCatalog;
use crate::catalog::syntax::markdown::Page;

/// It makes room for a catalog's name beside a device's model.
const STYLE_SHEET: &str = "theme/own-catalog.css";
const ADDITIONAL_CSS: &str = "output.html.additional-css";

pub fn configure(own: &OwnCatalog, config: &mut Config) -> Result<()> {
    let title = config.book.title.take().unwrap_or_default();
    config.book.title = Some(format!("{title} · {}", own.name));
    let mut sheets: Vec<String> = config.get(ADDITIONAL_CSS)?.unwrap_or_default();
    let theirs =
        own.files.iter().filter(|path| path.starts_with("theme/") && path.ends_with(".css"));
    for path in std::iter::once(STYLE_SHEET).chain(theirs.map(String::as_str)) {
        if !sheets.iter().any(|sheet| sheet == path) {
            sheets.push(path.to_owned());
        }
    }
    config.set(ADDITIONAL_CSS, sheets)
}

/// After the front page. Their pages are left empty, for `assemble` to fill in like ours.
pub fn add_part(catalog: &Catalog, own: &OwnCatalog, book: &mut Book) {
    let overview = own_catalog::render(catalog, own);
    let mut chapters = vec![Chapter::new(own_catalog::TITLE, overview, own_catalog::PATH, vec![])];
    for (path, page) in &catalog.pages {
        let is_new = own.files.contains(path) && own.hidden.iter().all(|hidden| hidden.by != *path);
        if path.starts_with("src/") && is_new {
            chapters.push(Chapter::new(&title(page), String::new(), chapter_path(path), vec![]));
        }
    }
    let part = std::iter::once(BookItem::PartTitle(own.name.clone()));
    let position = book.items.len().min(1);
    book.items.splice(position..position, part.chain(chapters.into_iter().map(BookItem::Chapter)));
}

fn title(page: &Page) -> String {
    let heading = page.headings.iter().find(|heading| heading.level == HeadingLevel::H1);
    plain(heading.map_or(&page.file.path, |heading| &heading.text))
}
