//! The catalog as Agent Skills, and the pages that they lead to.

mod cutlass;
mod docs;
mod links;
mod tables;

use std::collections::BTreeMap;

use super::markdown::{Medium, Writer, joined, text};
use crate::catalog::Catalog;
use crate::catalog::format::Language;
use crate::catalog::format::entry::Kind;
use crate::support::template::fill;

const CATALOG: &str = include_str!("../../../templates/skills/optimization-catalog.md");
const LANGUAGE: &str = include_str!("../../../templates/skills/language.md");
const WORKFLOW: &str = include_str!("../../../templates/skills/orchestration-workflow.md");

/// Every file, by its path in the output.
pub fn files(catalog: &Catalog) -> BTreeMap<String, String> {
    let writer = Writer { catalog, medium: Medium::Plain, path: "" };
    let mut skills = BTreeMap::from([
        (skill_path("optimization-catalog"), catalog_skill(writer)),
        (skill_path("orchestration-workflow"), fill(WORKFLOW, &[])),
    ]);
    for language in Language::all() {
        skills.insert(language_path(language), language_skill(writer, language));
    }
    if let Some(map) = &catalog.source_map {
        let cutlass = cutlass::render(catalog, map);
        skills.insert(skill_path(cutlass::NAME), cutlass.skill);
        skills.extend(cutlass.references);
    }
    docs::with_linked_files(catalog, &skills)
}

fn skill_path(name: &str) -> String {
    format!("{name}/SKILL.md")
}

fn language_path(language: Language) -> String {
    skill_path(&format!("optimization-catalog-{}", language.key()))
}

/// The skill that an agent starts from, which leads to every entry and language.
fn catalog_skill(writer: Writer) -> String {
    let languages =
        Language::all().map(|language| format!("[{language}]({})", language_path(language)));
    fill(
        CATALOG,
        &[
            ("languages", &joined(languages, ", ")),
            ("device", &reference_model(writer.catalog)),
            ("optimizations", &tables::entries(writer, Kind::Optimization)),
            ("anti-patterns", &tables::entries(writer, Kind::AntiPattern)),
            ("metrics", &tables::metrics(writer.catalog)),
            ("timeline", &tables::timeline(writer.catalog)),
        ],
    )
}

fn language_skill(writer: Writer, language: Language) -> String {
    fill(
        LANGUAGE,
        &[
            ("key", language.key()),
            ("language", &language.to_string()),
            ("introduction", introduction(language).trim_end()),
            ("device", &reference_model(writer.catalog)),
            ("optimizations", &tables::entries_in(writer, language, Kind::Optimization)),
            ("anti-patterns", &tables::entries_in(writer, language, Kind::AntiPattern)),
            ("traps", &tables::traps(writer, language)),
        ],
    )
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
