//! Rewrites a file's links for its place in the output. A broken link keeps only its label.

use std::ops::Range;
use std::sync::Arc;

use crate::catalog::syntax::markdown::{Link, Page, front_matter};
use crate::publish::markdown::{Edit, apply_edits, url};
use crate::support::diagnostic::Diagnostics;
use crate::support::paths::folder_of;
use crate::support::text::SourceFile;

pub fn parse(path: &str, markdown: String) -> Page {
    let body_start = front_matter(&markdown).map_or(0, |(_, body)| body);
    let file = Arc::new(SourceFile::new(path, markdown));
    Page::parse(file, body_start, &mut Diagnostics::default())
}

/// `path` is where this file is in the output. `locate` gives the same for a link's target, or
/// `None` if the output lacks it.
pub fn relink(path: &str, page: &Page, mut locate: impl FnMut(&str) -> Option<String>) -> String {
    let source = &page.file.text;
    let mut edits = Vec::new();
    for link in &page.links {
        let is_external = link.target.contains(':');
        if is_external {
            continue;
        }
        let Some(destination) = page.path_of(link) else { continue };
        match locate(&decode_url(&source[destination.clone()])) {
            Some(target) => edits.push(Edit::replace(destination, url(&relative(path, &target)))),
            None => edits.extend(unlink(source, link, destination)),
        }
    }
    apply_edits(source, 0, edits).trim_end().to_owned() + "\n"
}

/// Leaves only the label of an inline link, or removes the definition of a reference link.
fn unlink(source: &str, link: &Link, destination: Range<usize>) -> Vec<Edit> {
    let Range { start, end } = link.range;
    let before_destination = source[start..destination.start].trim_end_matches('<').trim_end();
    let Some(through_label) = before_destination.strip_suffix("](") else {
        return vec![Edit::remove(start..end)];
    };
    let opening = if link.is_image { "![" } else { "[" };
    vec![Edit::remove(start..start + opening.len()), Edit::remove(start + through_label.len()..end)]
}

/// Undoes [`url`], for the characters that a file's name may have.
fn decode_url(encoded: &str) -> String {
    let mut path = encoded.to_owned();
    for plain in [" ", "(", ")", "<", ">", "\"", "`", "|"] {
        path = path.replace(&url(plain), plain);
    }
    path
}

fn relative(from: &str, to: &str) -> String {
    let folders: Vec<_> = folder_of(from).split_terminator('/').collect();
    let parts: Vec<_> = to.split('/').collect();
    let shared = folders.iter().zip(&parts).take_while(|(folder, part)| folder == part).count();
    "../".repeat(folders.len() - shared) + &parts[shared..].join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_made_relative_or_reduced_to_its_label() {
        let check = |markdown: &str, expected: &str| {
            let locate = |path: &str| path.starts_with("a/").then(|| format!("docs/{path}"));
            let page = parse("own.md", markdown.into());
            assert_eq!(relink("docs/a/b/own.md", &page, locate).trim_end(), expected);
        };
        check("[x](a/c%20d.md#top) [y](a/b/e.md)", "[x](../c%20d.md#top) [y](e.md)");
        check("[*x*](gone.md#top \"title\") ![y](gone.png)", "*x* y");
        check("[![y](gone.png)](a/c.md)", "[y](../c.md)");
        check("[x] [x] [y]\n\n[x]: a/c.md\n[y]: gone.md", "[x] [x] [y]\n\n[x]: ../c.md");
        let untouched = "[x](https://example.com/a) [y](#top) `[z](gone.md)`";
        check(untouched, untouched);
    }
}
