//! The export of a workload that is defined in Python, which has sources and no builds.

use anyhow::{Context, Result};

use super::python::{self, Namespace};
use super::readme;
use super::subject::{EXAMPLE, README, Subject};
use crate::catalog::SHARED_PYTHON;
use crate::catalog::format::workload::Param;
use crate::catalog::plan::{Candidate, Step};
use crate::publish::markdown::joined;
use crate::support::template::fill;
use crate::support::user_folder::Files;

const EXAMPLE_TEMPLATE: &str = include_str!("../../../templates/export/python_example.py.in");
const README_TEMPLATE: &str = include_str!("../../../templates/export/python_README.md.in");
/// What the example defines or calls at its top level.
const GLOBALS: &str = "after_setup bind dict functools getattr importlib inputs int isinstance \
    load main print str sys torch tuple";

pub fn files(subject: &Subject) -> Result<Files> {
    let plan = &subject.experiment.plan;
    let labeller = subject.catalog.labeller(subject.experiment);
    let mut globals = Namespace::new(GLOBALS);
    let (mut functions, mut definitions) = (Vec::new(), Vec::new());
    for variant in plan.variants.iter().filter(|variant| !variant.peer) {
        for (number, candidate) in variant.candidates.iter().enumerate() {
            let name = match variant.candidates.len() {
                1 => globals.add(&variant.name),
                _ => globals.add(&format!("{}-{number}", variant.name)),
            };
            definitions.push(format!("{name} = {}", callable(candidate)?));
            functions.push(readme::Row { name, label: labeller.variant(&variant.name) });
        }
    }

    let sizes = plan.shapes.iter().take(1).flat_map(|first| &first.shape.sizes);
    let sizes = sizes.map(|(name, value)| format!("{}: {value}", python::string(name)));
    let lines = functions.iter().map(|row| format!("    \"{0}\": {0},", row.name));
    let example = fill(
        EXAMPLE_TEMPLATE,
        &[
            ("shared", &python::string(SHARED_PYTHON)),
            ("shape", &python::string(subject.first_shape())),
            ("sizes", &format!("{{{}}}", joined(sizes, ", "))),
            ("inputs", &callable(plan.prepare.first().context("no inputs function")?)?),
            ("definitions", &definitions.join("\n")),
            ("variant-lines", &joined(lines, "\n")),
        ],
    );
    let mut files = subject.sources();
    files.insert(EXAMPLE.into(), example.into());
    files.insert(README.into(), readme::filled(README_TEMPLATE, subject, &functions, &[]).into());
    Ok(files)
}

/// As an expression of the example.
fn callable(candidate: &Candidate) -> Result<String> {
    let Step { build, launch_params, .. } = candidate.pytorch_step().context("no callable")?;
    let params = build.params.iter().chain(launch_params).map(|(name, value)| {
        let literal = match value {
            Param::Flag(true) => "True".to_owned(),
            Param::Flag(false) => "False".to_owned(),
            Param::Number(number) => number.to_string(),
        };
        format!("{}: {literal}", python::string(name))
    });
    let (path, function) = (python::string(&build.source), python::string(&build.function));
    let bound = format!("bind({path}, {function}, {{{}}})", joined(params, ", "));
    Ok(if build.setup { format!("after_setup({bound})") } else { bound })
}
