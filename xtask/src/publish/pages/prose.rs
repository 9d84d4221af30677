//! A page's own text, made ready to publish.

use super::placeholders;
use crate::analysis::placeholder::{Meaning, resolve};
use crate::catalog::syntax::markdown::Page;
use crate::catalog::{Article, links};
use crate::publish::markdown::{Edit, Writer, apply_edits, code, provenance};

/// The page's body with its placeholders filled, its links rewritten, and `edits` applied.
/// `article` is `None` for a page of the manual.
pub fn render(
    writer: Writer,
    article: Option<Article>,
    page: &Page,
    mut edits: Vec<Edit>,
) -> String {
    let source = &page.file.text;
    let mut quoted_for_counters = Vec::new();
    for (placeholder, range) in &page.placeholders {
        let meaning = resolve(writer.catalog, article, placeholder);
        if let Ok(Meaning::Measured { counted_in: Some(record), .. }) = meaning {
            quoted_for_counters.push(record);
        }
        let replacement = match meaning {
            Ok(meaning) => placeholders::render(writer, meaning),
            Err(_) if writer.catalog.is_beneath_own(&page.file.path) => {
                writer.span("origin", "(hidden by a file of your catalog)")
            }
            // `validate` reports the fault. Here it stays as it was written.
            Err(_) => code(&source[range.clone()]),
        };
        edits.push(Edit::replace(range.clone(), replacement));
    }
    for link in &page.links {
        if let Ok(Some((path, _))) = links::destination(page, link)
            && let Some(range) = page.path_of(link)
        {
            edits.push(Edit::replace(range, writer.href(&path)));
        }
    }
    let body = apply_edits(source, page.start, edits);
    provenance::with_missing_captions(writer, body, &quoted_for_counters)
}
