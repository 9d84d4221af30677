//! The catalog as Agent Skills, and the pages that they lead to.

mod cutlass;
mod docs;
mod folder;
mod index;
mod kernels;
mod links;
mod plugin;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

use super::markdown::{Medium, Writer, joined, text};
use crate::catalog::Catalog;
use crate::catalog::format::Language;
use crate::catalog::format::entry::Kind;
use crate::catalog::syntax::markdown::front_matter;
use crate::support::template::fill;
use docs::{Docs, Reach};
use folder::{OwnFile, Skill};
use index::{Index, Table};

const ROUTER: &str = "optimization-catalog";
const WORKFLOW_REFERENCE: &str = "references/workflow.md";
const CATALOG: &str = include_str!("../../../templates/skills/optimization-catalog.md");
const LANGUAGE: &str = include_str!("../../../templates/skills/language.md");
const WORKFLOW: &str = include_str!("../../../templates/skills/orchestration-workflow.md");

/// Every file, by its path in the output.
pub fn files(catalog: &Catalog) -> BTreeMap<String, String> {
    let skills = skills(catalog);
    let mut docs = Docs::new(catalog);
    let mut files = BTreeMap::from(plugin::manifests(skills.iter().map(|skill| &*skill.name)));
    let mut pages = BTreeSet::from_iter(catalog.articles().map(|article| article.path().into()));
    for skill in &skills {
        for (path, text) in skill.folder(catalog, &mut docs) {
            let page = path.strip_prefix("docs/").filter(|page| catalog.pages.contains_key(*page));
            pages.extend(page.map(str::to_owned));
            files.insert(format!("{}/{path}", skill.name), text);
        }
    }
    // Users' notes name pages as `docs/knowledge/…`, from the top of the output.
    files.extend(docs.files(&pages, Reach::Everything));
    files
}

fn skills(catalog: &Catalog) -> Vec<Skill> {
    let writer = Writer { catalog, medium: Medium::Plain, path: "" };
    let mut router = catalog_index(writer).skill(ROUTER, None);
    router.reach = Reach::Everything;
    let mut others = vec![Skill::new("orchestration-workflow", fill(WORKFLOW, &[]), None)];
    // The router sends an agent to these, which may not be installed. So it has copies.
    router.files.insert(WORKFLOW_REFERENCE.into(), reference(&fill(WORKFLOW, &[]), None));
    for language in Language::all() {
        let index = language_index(writer, language);
        let copy = reference(&index.with_all_tables(), Some(language));
        router.files.insert(language_reference(language), copy);
        others.push(index.skill(&format!("{ROUTER}-{}", language.key()), Some(language)));
    }
    others.extend(catalog.source_map.as_ref().map(|map| cutlass::skill(catalog, map)));
    std::iter::once(router).chain(others).collect()
}

/// A skill's text without its front matter.
fn reference(skill: &str, language: Option<Language>) -> OwnFile {
    let body = front_matter(skill).map_or(0, |(_, body)| body);
    OwnFile { markdown: skill[body..].trim_start().to_owned(), language }
}

fn language_reference(language: Language) -> String {
    format!("references/{}.md", language.key())
}

/// The skill that an agent starts from, which leads to every entry and language.
fn catalog_index(writer: Writer) -> Index {
    let languages =
        Language::all().map(|language| format!("[{language}]({})", language_reference(language)));
    let template = fill(
        CATALOG,
        &[("languages", &joined(languages, ", ")), ("device", &reference_model(writer.catalog))],
    );
    let entries = |kind| tables::entries(writer, kind);
    let tables = vec![
        Table::new("metrics", "From a metric to an entry", tables::metrics(writer.catalog)),
        Table::new("timeline", "From a trace to an entry", tables::timeline(writer.catalog)),
        Table::new("anti-patterns", "Anti-patterns", entries(Kind::AntiPattern)),
        Table::new("optimizations", "Optimizations", entries(Kind::Optimization)),
    ];
    Index { template, tables }
}

fn language_index(writer: Writer, language: Language) -> Index {
    let template = fill(
        LANGUAGE,
        &[
            ("key", language.key()),
            ("language", &language.to_string()),
            ("introduction", introduction(language).trim_end()),
            ("device", &reference_model(writer.catalog)),
        ],
    );
    let entries = |kind| tables::entries_in(writer, language, kind);
    let tables = vec![
        Table::new("anti-patterns", "Anti-patterns", entries(Kind::AntiPattern)),
        Table::new("optimizations", "Optimizations", entries(Kind::Optimization)),
        Table::new("traps", "Traps", tables::traps(writer, language)),
    ];
    Index { template, tables }
}

/// What the language leaves to its user, and how to see what its compiler made.
fn introduction(language: Language) -> &'static str {
    match language {
        Language::CutileDsl => include_str!("../../../templates/skills/languages/cutile-dsl.md"),
        Language::CuteDsl => include_str!("../../../templates/skills/languages/cute-dsl.md"),
        Language::CudaCpp => include_str!("../../../templates/skills/languages/cuda-cpp.md"),
        Language::CutlassCpp => include_str!("../../../templates/skills/languages/cutlass-cpp.md"),
        Language::Triton => include_str!("../../../templates/skills/languages/triton.md"),
        Language::Pytorch => include_str!("../../../templates/skills/languages/pytorch.md"),
    }
}

fn reference_model(catalog: &Catalog) -> String {
    catalog.reference_device().map_or("reference device".into(), |device| text(&device.model))
}
