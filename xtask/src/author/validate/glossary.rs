//! The glossary's terms, and the coined words that they replace.

use std::collections::HashMap;

use super::articles::check_known_entry;
use super::own_catalog::clash_severity;
use super::typed_figures;
use crate::catalog::Catalog;
use crate::catalog::format::glossary::Term;
use crate::catalog::format::is_id;
use crate::catalog::syntax::markdown::{Page, TextKind};
use crate::catalog::syntax::yaml::child_pointer;
use crate::support::diagnostic::{Diagnostics, Place, Severity};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let Some(glossary) = &catalog.glossary else { return };
    for (index, path) in glossary.walk_throughs.iter().enumerate() {
        if !catalog.pages.contains_key(path) && !catalog.unreadable.contains(path) {
            let manual = catalog.pages.keys().filter(|path| path.starts_with("src/"));
            faults.unknown(glossary.at(format!("/walk_throughs/{index}")), "page", path, manual);
        }
    }
    let mut term_by_spelling = HashMap::new();
    for (id, term) in &glossary.terms {
        let at = |rest: &str| glossary.at(child_pointer("/terms", id) + rest);
        if !is_id(id) {
            faults.error(at(""), format!("the id `{id}` is not lower case with hyphens"));
        }
        for spelling in term.spellings() {
            if let Some(first) = term_by_spelling.insert(spelling.replace('-', " "), id) {
                let severity =
                    clash_severity(catalog, &glossary.at(child_pointer("/terms", first)), &at(""));
                faults.add(
                    severity,
                    at(""),
                    format!("`{spelling}` is already a spelling of `{first}`"),
                );
            }
        }
        check_term(catalog, term, at, faults);
    }
    for article in catalog.articles() {
        check_text(catalog, article.title(), article.at("/title"), faults);
        check_text(catalog, article.summary(), article.at("/summary"), faults);
    }
    for (path, page) in &catalog.pages {
        if catalog.follows_glossary(path) {
            check_page(catalog, page, faults);
        }
    }
}

fn check_term(
    catalog: &Catalog,
    term: &Term,
    at: impl Fn(&str) -> Place,
    faults: &mut Diagnostics,
) {
    typed_figures::check_text(&term.definition, at("/definition"), faults);
    for (index, id) in term.entries.iter().enumerate() {
        check_known_entry(catalog, id, "entry", at(&format!("/entries/{index}")), faults);
    }
    for word in term.only_with.keys() {
        if !term.spellings().any(|spelling| spelling == word) {
            let place = at(&child_pointer("/only_with", word));
            faults.unknown(place, "spelling", word, term.spellings());
        }
    }
}

/// For a value of front matter, in which every other piece between backticks is code.
fn check_text(catalog: &Catalog, text: &str, at: Place, faults: &mut Diagnostics) {
    for prose in text.split('`').step_by(2) {
        for coined in catalog.coined_words_in(prose) {
            warn(&prose[coined.range], &coined.replaced_by, at.clone(), faults);
        }
    }
}

fn check_page(catalog: &Catalog, page: &Page, faults: &mut Diagnostics) {
    for prose in &page.prose {
        for coined in catalog.coined_words_in(&prose.text) {
            if prose.kind_at(coined.range.start) == Some(TextKind::Code) {
                continue;
            }
            let source = prose.verbatim_source(&coined.range, &page.file.text);
            let source = source.unwrap_or_else(|| prose.source_of(coined.range.start));
            warn(&prose.text[coined.range], &coined.replaced_by, page.at(&source), faults);
        }
    }
}

fn warn(word: &str, terms: &[&str], at: Place, faults: &mut Diagnostics) {
    let terms = terms.join("` or `");
    faults.add(Severity::Warning, at, format!("`{word}` is a coined word; write `{terms}`")).help(
        "if it has another sense here, add the phrase to the term's `not_in` in the glossary",
    );
}
