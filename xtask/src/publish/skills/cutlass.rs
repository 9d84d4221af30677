//! The skill that says where to look in CUTLASS for a task, from the source map.

use std::collections::BTreeMap;

use super::folder::{OwnFile, Skill};
use crate::catalog::Catalog;
use crate::catalog::format::source_map::{Section, SourceMap};
use crate::catalog::syntax::markdown::anchor_for;
use crate::catalog::syntax::placeholder::Placeholder;
use crate::publish::markdown::{Edit, Medium, Writer, blocks, code, joined, text, url};
use crate::publish::pages::prose;
use crate::support::template::fill;

const NAME: &str = "cutlass-skill";
const TEMPLATE: &str = include_str!("../../../templates/skills/cutlass-skill.md");
const METHOD_PAGE: &str = "src/cutlass-sources.md";
const METHOD_SECTION: &str = "The method";
const LONGEST_FILE_NAME: usize = 40;

/// It lists the tasks, and has a reference with the paths and symbols of each section of the map.
pub fn skill(catalog: &Catalog, map: &SourceMap) -> Skill {
    let mut references = BTreeMap::new();
    let mut index = Vec::new();
    for (number, section) in (1..).zip(&map.sections) {
        let name: String = anchor_for(&section.title).chars().take(LONGEST_FILE_NAME).collect();
        let path = format!("references/{number}-{name}.md");
        let tasks = joined(section.tasks.iter().map(|task| code(&task.id)), ", ");
        index.push(format!("- [{}]({path}): {tasks}", text(&section.title)));
        references.insert(path, OwnFile { markdown: reference(map, section), language: None });
    }
    let markdown = fill(
        TEMPLATE,
        &[
            ("commit", &format!("[{}]({})", code(map.short_commit()), url(&map.commit_url()))),
            ("tasks", &index.join("\n")),
            ("method", &method(catalog).unwrap_or_default()),
        ],
    );
    let mut skill = Skill::new(NAME, markdown, None);
    skill.files.extend(references);
    skill
}

fn reference(map: &SourceMap, section: &Section) -> String {
    let tasks = section.tasks.iter().map(|task| {
        let tags = std::iter::once(&task.id).chain(&task.architectures).map(|tag| code(tag));
        let files = task.files.iter().map(|file| {
            let symbols = joined(file.symbols.iter().map(|symbol| code(symbol)), " ");
            let item = format!("- [{}]({}) {symbols}", code(&file.path), url(&map.file_url(file)));
            item.trim_end().to_owned()
        });
        blocks([
            format!("## {}", text(&task.title)),
            joined(tags, " "),
            text(&task.note),
            joined(files, "\n"),
        ])
    });
    blocks(std::iter::once(format!("# {}", text(&section.title))).chain(tasks))
}

/// The manual's section on the method, with its heading and without its generated tables.
fn method(catalog: &Catalog) -> Option<String> {
    let page = catalog.pages.get(METHOD_PAGE)?;
    let (heading, body) =
        page.sections().into_iter().find(|(heading, _)| heading.text == METHOD_SECTION)?;
    let mut edits = vec![
        Edit::remove(page.start..heading.range.start),
        Edit::remove(body.end..page.file.text.len()),
    ];
    for (placeholder, range) in &page.placeholders {
        if matches!(placeholder, Placeholder::Table(_)) {
            edits.push(Edit::remove(range.clone()));
        }
    }
    let writer = Writer { catalog, medium: Medium::Plain, path: METHOD_PAGE };
    let section = prose::render(writer, None, page, edits);
    // A link within the page would lose its target here.
    Some(section.replace("](#", &format!("]({METHOD_PAGE}#")))
}
