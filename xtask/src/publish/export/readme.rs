//! The README of an export.

use super::description::Description;
use super::functions::{Callable, parameter_names};
use super::python::Namespace;
use super::signature::Signature;
use super::subject::{EXAMPLE, Subject};
use crate::publish::markdown::{self, code, joined};
use crate::support::template::fill;

const TEMPLATE: &str = include_str!("../../../templates/export/README.md.in");
const OF_TUNED: &str = "- A variant with several configs times them on its first call at a new \
    shape, which waits for the GPU, and keeps the winner. `config=\"nearest\"` times nothing, and \
    runs the winner at the nearest measured shape. `config=0` picks one.\n";
const OF_PREPARE: &str = "- Some inputs are computed from others, which `prepare` does.\n";

/// A function of the example.
pub struct Row {
    pub name: String,
    pub label: String,
}

/// For an export with builds.
pub fn text(subject: &Subject, description: &Description, variants: &[Callable]) -> String {
    let [first, ..] = variants else { return String::new() };
    let signature = &first.function.signature;
    let mut results = Namespace::new(&first.name);
    let mut notes = String::new();
    if variants.iter().any(Callable::is_tuned) {
        notes += OF_TUNED;
    }
    if description.prepare.is_some() {
        notes += OF_PREPARE;
    }
    let sizes = description.shapes.get(subject.first_shape()).into_iter().flat_map(|it| &it.sizes);
    // They go on a shell's command line, and only a word can be named by an expression anyway.
    let is_word = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let sizes =
        sizes.filter(|(name, _)| is_word(name)).map(|(name, value)| format!("{name}={value}"));
    let rows = variants.iter().map(|it| Row { name: it.name.clone(), label: it.label.clone() });
    filled(
        TEMPLATE,
        subject,
        &Vec::from_iter(rows),
        &[
            ("language", &subject.experiment.spec.language.to_string()),
            ("architectures", &joined(description.targets.keys().cloned(), ", ")),
            ("sizes", &joined(sizes, " ")),
            ("package", &subject.package()),
            ("first", &first.name),
            ("results", &joined(signature.outputs.keys().map(|name| results.add(name)), ", ")),
            ("arguments", &parameter_names(signature).join(", ")),
            ("arguments-table", &arguments_table(signature)),
            ("notes", &notes),
            ("shapes", &joined(description.shapes.keys().map(|name| code(name)), ", ")),
        ],
    )
}

/// Fills the slots that every README has, and `others`.
pub fn filled(template: &str, subject: &Subject, rows: &[Row], others: &[(&str, &str)]) -> String {
    let to_compare = |index: usize| match rows.get(index) {
        Some(row) => format!("{EXAMPLE}:{}", row.name),
        None => "mine.py:FUNCTION".to_owned(),
    };
    let cells = rows.iter().map(|row| [code(&row.name), markdown::text(&row.label)]);
    let shared: [(&str, &str); 6] = [
        ("title", &markdown::text(&subject.experiment.spec.title)),
        ("summary", &markdown::text(&subject.workload.summary)),
        ("id", &subject.experiment.id),
        ("variants-table", &markdown::table(&["Function", "Variant"], cells)),
        ("before", &to_compare(0)),
        ("after", &to_compare(1)),
    ];
    fill(template, &[&shared, others].concat())
}

fn arguments_table(signature: &Signature) -> String {
    let tensors = signature.inputs.values().map(|buffer| code(&buffer.summary()));
    let sizes = signature.given_sizes.iter().map(|_| "an integer".to_owned());
    let arguments = parameter_names(signature).into_iter().zip(tensors.chain(sizes));
    let outputs = signature.outputs.iter();
    let rows =
        arguments
            .map(|(name, kind)| [code(&name), kind])
            .chain(outputs.map(|(name, buffer)| {
                [format!("returns {}", code(name)), code(&buffer.summary())]
            }));
    markdown::table(&["Argument", "Is"], rows)
}
