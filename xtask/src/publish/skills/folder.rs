//! One skill as a folder that stands alone, since installers copy nothing else.

use std::collections::{BTreeMap, BTreeSet};

use super::docs::{Docs, Reach, output_path};
use super::links::{parse, relink};
use crate::catalog::format::Language;
use crate::catalog::{Article, Catalog};
use crate::publish::pages::brief;

pub const MAIN_FILE: &str = "SKILL.md";

pub struct Skill {
    pub name: String,
    /// By path in the skill's folder.
    pub files: BTreeMap<String, OwnFile>,
    pub reach: Reach,
}

/// `SKILL.md`, or one of its references.
pub struct OwnFile {
    /// A link gives a path from the catalog's root, or that of another of the skill's own files.
    pub markdown: String,
    /// That of the briefs which its links to entries lead to.
    pub language: Option<Language>,
}

impl Skill {
    pub fn new(name: &str, markdown: String, language: Option<Language>) -> Self {
        let files = BTreeMap::from([(MAIN_FILE.into(), OwnFile { markdown, language })]);
        Self { name: name.into(), files, reach: Reach::NamedPages }
    }

    /// By path in the skill's folder: its own files, which link to briefs, which link to `docs/`.
    pub fn folder(&self, catalog: &Catalog, docs: &mut Docs) -> BTreeMap<String, String> {
        let mut wanted = BTreeSet::new();
        let mut in_docs = |target: &str| {
            let is_carried = docs.can_carry(target);
            wanted.extend(is_carried.then(|| target.to_owned()));
            is_carried.then(|| output_path(target))
        };
        let mut files = BTreeMap::new();
        let mut briefs = BTreeMap::new();
        for (path, file) in &self.files {
            let page = parse(path, file.markdown.clone());
            let markdown = relink(path, &page, |target| {
                if self.files.contains_key(target) {
                    return Some(target.to_owned());
                }
                let Some(article) = catalog.articles().find(|article| article.path() == target)
                else {
                    return in_docs(target);
                };
                let brief = Brief::of(catalog, article, file.language);
                let path = brief.path();
                briefs.insert(path.clone(), brief);
                Some(path)
            });
            files.insert(path.clone(), markdown);
        }
        for (path, Brief { article, language }) in briefs {
            let page = parse(&path, brief::render(catalog, &[article], language));
            let markdown = relink(&path, &page, &mut in_docs);
            files.insert(path, markdown);
        }
        files.extend(docs.files(&wanted, self.reach));
        files
    }
}

/// An entry with its overlays in one language, or a trap.
struct Brief<'a> {
    article: Article<'a>,
    language: Option<Language>,
}

impl<'a> Brief<'a> {
    fn of(catalog: &'a Catalog, linked: Article<'a>, language: Option<Language>) -> Self {
        let article = catalog.lineage(linked).last().unwrap_or(linked);
        Self { article, language: linked.language().or(language) }
    }

    fn path(&self) -> String {
        match self.language {
            Some(language) => format!("briefs/{}/{}.md", language.key(), self.article.id()),
            None => format!("briefs/{}.md", self.article.id()),
        }
    }
}
