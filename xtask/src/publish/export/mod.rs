//! An experiment as a folder that runs by itself, with each variant as a PyTorch callable.
//!
//! The folder's package has a `description` of the launches, their builds, typed `functions`, and
//! a copy of the launcher in `xtask/templates/export/launcher/`, which is the same in every export.

mod config;
mod description;
mod expression;
mod functions;
mod python;
mod python_workload;
mod readme;
mod signature;
mod stored_times;
mod subject;
mod target;
#[cfg(test)]
mod tests;

use anyhow::Result;
use include_dir::{Dir, include_dir};

use super::markdown::joined;
use crate::catalog::{Catalog, Planned};
use crate::evidence::build::portable::PortableBuilds;
use crate::support::template::fill;
use crate::support::user_folder::Files;
use description::Description;
use functions::Callable;
pub use subject::EXAMPLE;
use subject::{README, Subject};

static LAUNCHER: Dir = include_dir!("$CARGO_MANIFEST_DIR/xtask/templates/export/launcher");
const PACKAGE_TEMPLATE: &str = include_str!("../../../templates/export/package.py.in");
const EXAMPLE_TEMPLATE: &str = include_str!("../../../templates/export/example.py.in");

pub struct Exported {
    pub files: Files,
    /// What will not run, and why.
    pub notes: Vec<String>,
}

/// For a workload that is defined in Python.
pub fn as_sources(catalog: &Catalog, experiment: &Planned) -> Result<Exported> {
    let files = python_workload::files(&Subject::new(catalog, experiment)?)?;
    Ok(Exported { files, notes: Vec::new() })
}

pub fn with_builds(
    catalog: &Catalog,
    experiment: &Planned,
    builds: Vec<PortableBuilds>,
) -> Result<Exported> {
    let subject = Subject::new(catalog, experiment)?;
    let description = Description::of(catalog, experiment, &builds)?;
    let variants = functions::variants(&description, catalog.labeller(experiment));
    let package = subject.package();

    let mut files = subject.sources();
    for (path, text) in [
        (README.to_owned(), readme::text(&subject, &description, &variants)),
        (EXAMPLE.to_owned(), example(&subject, &variants)),
        (format!("{package}/__init__.py"), package_source(&subject, &description, &variants)),
        (format!("{package}/experiment.json"), serde_json::to_string(&description)? + "\n"),
    ] {
        files.insert(path, text.into());
    }
    for file in LAUNCHER.files() {
        files.insert(
            format!("{package}/launcher/{}", file.path().display()),
            file.contents().into(),
        );
    }
    for mut built in builds {
        for (key, build) in &description.targets[&*built.architecture].builds {
            if let Some(program) = built.programs.remove(key) {
                files.insert(format!("{package}/{}", build.file), program.content);
            }
        }
    }
    Ok(Exported { files, notes: left_out(&variants) })
}

fn package_source(subject: &Subject, description: &Description, variants: &[Callable]) -> String {
    const LINE_LENGTH: usize = 100;
    let helpers = functions::helpers(description);
    let definitions = variants.iter().chain(&helpers).map(Callable::definition);
    let summary = textwrap::fill(subject.workload.summary.trim(), LINE_LENGTH);
    fill(
        PACKAGE_TEMPLATE,
        &[
            ("title", &python::docstring_text(&subject.experiment.spec.title)),
            ("summary", &python::docstring_text(&summary)),
            ("id", &subject.experiment.id),
            ("architectures", &joined(description.targets.keys().cloned(), ", ")),
            ("functions", &format!("\n\n{}", joined(definitions, "\n\n\n"))),
        ],
    )
}

fn example(subject: &Subject, variants: &[Callable]) -> String {
    let lines = variants.iter().map(|variant| format!("    {},", variant.name));
    fill(
        EXAMPLE_TEMPLATE,
        &[
            ("package", &subject.package()),
            ("variant-lines", &joined(lines, "\n")),
            ("shape", &python::string(subject.first_shape())),
        ],
    )
}

fn left_out(variants: &[Callable]) -> Vec<String> {
    let mut notes = Vec::new();
    for variant in variants {
        for (number, config) in variant.function.configs.iter().enumerate() {
            let which = if variant.is_tuned() { format!("config {number} of ") } else { "".into() };
            for (architecture, reason) in &config.obstacles {
                notes.push(format!(
                    "{which}{} is left out on {architecture}: {reason}",
                    variant.name
                ));
            }
        }
    }
    notes
}
