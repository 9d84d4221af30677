//! The typed functions of an export's package.

use indexmap::IndexSet;

use super::config::{Config, Step};
use super::description::{Description, Function};
use super::expression::{Expression, Tree};
use super::python::{self, Namespace};
use super::signature::{Buffers, Signature};
use crate::catalog::labels::Labeller;
use crate::catalog::syntax::expr::Names;

/// What the package and the example define or call at their top level.
const GLOBALS: &str = "all dict inputs int launcher main prepare print reference \
    sizes_from_command_line str sys torch tuple";
const LOCALS: &str = "EXPERIMENT config out";

/// A function as a caller sees it.
pub struct Callable<'a> {
    pub function: &'a Function,
    pub name: String,
    pub label: String,
    /// Where `EXPERIMENT` has it.
    attribute: String,
}

pub fn variants<'a>(description: &'a Description, labeller: Labeller) -> Vec<Callable<'a>> {
    let mut globals = Namespace::new(GLOBALS);
    let callables = description.variants.iter().map(|function| Callable {
        function,
        name: globals.add(&function.name),
        label: labeller.variant(&function.name),
        attribute: format!("variants[{}]", python::string(&function.name)),
    });
    callables.collect()
}

/// `reference`, and `prepare` if the workload has one.
pub fn helpers(description: &Description) -> Vec<Callable<'_>> {
    let reference = (&description.reference, "the plain and slow kernel that checks the others");
    let prepare = description.prepare.iter().map(|it| (it, "computes some inputs from the others"));
    let callables = [reference].into_iter().chain(prepare).map(|(function, label)| Callable {
        function,
        name: function.name.clone(),
        label: label.into(),
        attribute: function.name.clone(),
    });
    callables.collect()
}

/// The names in Python of the inputs, and then of the given sizes.
pub fn parameter_names(signature: &Signature) -> Vec<String> {
    let mut locals = Namespace::new(LOCALS);
    signature.parameters().map(|name| locals.add(name)).collect()
}

impl Callable<'_> {
    pub fn is_tuned(&self) -> bool {
        self.function.configs.len() > 1
    }

    pub fn definition(&self) -> String {
        let signature = &self.function.signature;
        let returned = match signature.outputs.len() {
            1 => "torch.Tensor".to_owned(),
            count => format!("tuple[{}]", vec!["torch.Tensor"; count].join(", ")),
        };
        let mut arguments = parameter_names(signature);
        let mut parameters = Vec::new();
        for (position, name) in arguments.iter().enumerate() {
            let is_input = position < signature.inputs.len();
            parameters.push(format!("{name}: {}", if is_input { "torch.Tensor" } else { "int" }));
        }
        parameters.extend(["*".into(), format!("out: {returned} | None = None")]);
        arguments.push("out=out".into());
        if self.is_tuned() {
            parameters.push("config: ConfigChoice = None".into());
            arguments.push("config=config".into());
        }
        format!(
            "def {}(\n    {},\n) -> {returned}:\n{}\n    return EXPERIMENT.{}({})",
            self.name,
            parameters.join(",\n    "),
            python::docstring(&self.documentation()),
            self.attribute,
            arguments.join(", "),
        )
    }

    fn documentation(&self) -> Vec<String> {
        let Function { signature, configs, .. } = self.function;
        let Requirements { of_all, of_some } = requirements(configs);
        let lists = [
            ("Takes", buffer_lines(&signature.inputs)),
            ("Returns", buffer_lines(&signature.outputs)),
            ("Requires", Vec::from_iter(of_all)),
            ("Some configs also require", Vec::from_iter(of_some)),
            ("Configs", if self.is_tuned() { config_lines(configs) } else { Vec::new() }),
        ];
        let mut paragraphs = vec![self.label.clone()];
        for (title, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
            paragraphs.push(format!("{title}:\n    {}", lines.join("\n    ")));
        }
        paragraphs
    }
}

fn buffer_lines(buffers: &Buffers) -> Vec<String> {
    let lines = buffers.iter().map(|(name, buffer)| match &buffer.values {
        Some(element) => {
            format!("{name}: {}, where element i is {}", buffer.summary(), element.text)
        }
        None => format!("{name}: {}", buffer.summary()),
    });
    lines.collect()
}

#[derive(Default)]
struct Requirements {
    /// Each with the parameters that it names, which shows a size that is compiled in.
    of_all: IndexSet<String>,
    /// These only narrow the search.
    of_some: IndexSet<String>,
}

fn requirements(configs: &[Config]) -> Requirements {
    let has = |config: &Config, rule: &Expression| {
        config.steps.iter().flat_map(|step| &step.requires).any(|other| other.text == rule.text)
    };
    let mut requirements = Requirements::default();
    for step in configs.iter().flat_map(|config| &config.steps) {
        for rule in step.requires.iter().filter(|rule| !is_waived(&rule.tree, &step.params)) {
            if configs.iter().all(|config| has(config, rule)) {
                requirements.of_all.insert(requirement(step, rule));
            } else {
                requirements.of_some.insert(rule.text.clone());
            }
        }
    }
    requirements
}

/// Whether a parameter meets the rule at any shape, as `tma` does in `tma || k % 64 == 0`.
fn is_waived(rule: &Tree, params: &Names) -> bool {
    match rule {
        Tree::Name(name) => params.get(name).is_some_and(|&value| value != 0),
        Tree::Apply(operator, sides) if operator == "||" => {
            sides.iter().any(|side| is_waived(side, params))
        }
        _ => false,
    }
}

fn requirement(step: &Step, rule: &Expression) -> String {
    let names = rule.tree.names();
    let named = step.params.iter().filter(|(param, _)| names.contains(&param.as_str()));
    let settings: Vec<String> = named.map(|(param, value)| format!("{param} = {value}")).collect();
    if settings.is_empty() {
        return rule.text.clone();
    }
    format!("{}, with {}", rule.text, settings.join(", "))
}

/// Only the parameters in which they differ.
fn config_lines(configs: &[Config]) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, config) in configs.iter().enumerate() {
        let mut settings = Vec::new();
        for (param, value) in &config.params {
            if configs.iter().any(|other| other.params.get(param) != Some(value)) {
                settings.push(format!("{param} = {value}"));
            }
        }
        lines.push(format!("{number}: {}", settings.join(", ")));
    }
    lines
}
