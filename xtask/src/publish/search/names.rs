//! The names that each entry, overlay and term goes by.

use serde::Serialize;

use crate::catalog::{Article, Catalog};
use crate::publish::markdown::{chapter_path, plain};

#[derive(Serialize)]
pub struct ArticleNames<'a> {
    page: String,
    /// `entry` or `overlay`.
    kind: &'static str,
    /// Shown beside the title.
    label: String,
    title: String,
    summary: String,
    ids: Vec<&'a str>,
    other_names: Vec<String>,
    signs: Vec<&'a str>,
    language: Option<String>,
    /// For an overlay, the names of the entry that it extends.
    entry_names: Vec<&'a str>,
}

pub fn page_of(article: Article) -> String {
    format!("{}.html", chapter_path(article.path()).trim_end_matches(".md"))
}

pub fn of<'a>(catalog: &'a Catalog, article: Article<'a>) -> ArticleNames<'a> {
    let mut names = ArticleNames {
        page: page_of(article),
        kind: "entry",
        label: String::new(),
        title: plain(article.title()),
        summary: plain(article.summary()),
        ids: vec![article.id()],
        other_names: article.also_known_as().iter().map(|name| plain(name)).collect(),
        signs: Vec::new(),
        language: article.language().map(|language| language.to_string()),
        entry_names: Vec::new(),
    };
    match article {
        Article::Entry(entry) => {
            names.label = entry.kind.key().to_owned();
            names.ids.extend(entry.aliases.iter().map(String::as_str));
            names.signs.extend(entry.main_triggers().map(|trigger| trigger.sign.as_str()));
            names.signs.extend(entry.timeline_signs());
        }
        Article::Overlay(language, _) => {
            names.kind = "overlay";
            names.label = format!("{language} note");
            for parent in catalog.lineage(article).skip(1) {
                names.entry_names.push(parent.title());
                names.entry_names.extend(parent.also_known_as().iter().map(String::as_str));
            }
        }
    }
    names
}

pub fn synonyms(catalog: &Catalog) -> Vec<Vec<&String>> {
    let terms = catalog.glossary.iter().flat_map(|glossary| glossary.terms.values());
    let with_other_names = terms.filter(|term| !term.also_known_as.is_empty());
    with_other_names
        .map(|term| std::iter::once(&term.term).chain(&term.also_known_as).collect())
        .collect()
}
