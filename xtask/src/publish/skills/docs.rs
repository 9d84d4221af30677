//! The catalog's pages and kernels as files below `docs/`, with links that resolve among them.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::kernels;
use super::links::{parse, relink};
use crate::catalog::Catalog;
use crate::catalog::syntax::markdown::Page;
use crate::publish::markdown::{Medium, Writer};
use crate::publish::pages::{article, prose};

/// Which pages a folder carries, beside those that it was asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// All that their links lead to, however far.
    Everything,
    /// None. A link to any other page keeps only its label.
    NamedPages,
}

/// Renders each page once, however many folders carry it.
pub struct Docs<'a> {
    catalog: &'a Catalog,
    rendered: HashMap<String, Page>,
}

/// A file of the catalog keeps its path, below `docs/`.
pub fn output_path(catalog_path: &str) -> String {
    format!("docs/{catalog_path}")
}

impl<'a> Docs<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, rendered: HashMap::new() }
    }

    /// Whether it is a page or a kernel's source.
    pub fn can_carry(&self, path: &str) -> bool {
        self.catalog.pages.contains_key(path) || self.catalog.sources.contains_key(path)
    }

    /// The `wanted` pages and sources, and the kernels that those pages link to.
    pub fn files(&mut self, wanted: &BTreeSet<String>, reach: Reach) -> BTreeMap<String, String> {
        let catalog = self.catalog;
        let mut files = BTreeMap::new();
        let mut sources = BTreeSet::new();
        let mut pending = Vec::from_iter(wanted.iter().cloned());
        while let Some(path) = pending.pop() {
            if catalog.sources.contains_key(&path) {
                sources.insert(path);
            } else if let Entry::Vacant(file) = files.entry(output_path(&path)) {
                let page = self.rendered.entry(path.clone());
                let page = page.or_insert_with(|| parse(&path, plain_page(catalog, &path)));
                let markdown = relink(&output_path(&path), page, |target| {
                    let is_in_reach = reach == Reach::Everything || wanted.contains(target);
                    let is_carried = catalog.sources.contains_key(target)
                        || (is_in_reach && catalog.pages.contains_key(target));
                    pending.extend(is_carried.then(|| target.to_owned()));
                    is_carried.then(|| output_path(target))
                });
                file.insert(markdown);
            }
        }
        let kernels = kernels::with_all_they_need(catalog, &sources).into_iter();
        files.extend(kernels.map(|(path, text)| (output_path(&path), text)));
        files
    }
}

fn plain_page(catalog: &Catalog, path: &str) -> String {
    if let Some(article) = catalog.articles().find(|article| article.path() == path) {
        return article::render(catalog, Medium::Plain, article, None);
    }
    let Some(page) = catalog.pages.get(path) else { return String::new() };
    prose::render(Writer { catalog, medium: Medium::Plain, path }, None, page, Vec::new())
}
