//! Checks values against the committed JSON Schemas, and words the faults.

use std::sync::LazyLock;

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{ValidationError, Validator};
use serde_json::Value;

use super::yaml::{Positions, child_pointer};
use crate::catalog::format::{
    architecture, device, diagram, entry, experiment, glossary, lints, metric, own_catalog,
    source_map, symptom, timeline, toolchain, workload,
};
use crate::support::diagnostic::Diagnostics;

/// A compiled JSON Schema, with the JSON that its descriptions come from.
pub struct Schema {
    json: Value,
    validator: Validator,
}

/// A type that has a schema in `knowledge/schemas/`.
pub trait HasSchema {
    fn schema() -> &'static Schema;
}

macro_rules! schemas {
    ($($name:literal: $type:ty),* $(,)?) => {
        $(impl HasSchema for $type {
            fn schema() -> &'static Schema {
                static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
                    compile(include_str!(concat!("../../../../knowledge/schemas/", $name, ".json")))
                });
                &SCHEMA
            }
        })*

        /// The names of the files in `knowledge/schemas/`, less `.json`.
        pub const NAMES: &[&str] = &[$($name),*];

        #[cfg(test)]
        fn generate_all() -> Vec<schemars::Schema> {
            let settings = schemars::generate::SchemaSettings::draft2020_12()
                .with(|settings| settings.inline_subschemas = true);
            vec![$(settings.clone().into_generator().into_root_schema_for::<$type>()),*]
        }
    };
}

schemas! {
    "entry": entry::Entry,
    "overlay": entry::Overlay,
    "device": device::Device,
    "architectures": architecture::Architectures,
    "metrics": metric::Vocabulary,
    "timeline": timeline::TimelineVocabulary,
    "symptoms": symptom::Symptoms,
    "diagram": diagram::Diagram,
    "glossary": glossary::Glossary,
    "lints": lints::Lints,
    "toolchain": toolchain::Toolchain,
    "workload": workload::Workload,
    "experiment": experiment::Experiment,
    "cutlass-sources": source_map::SourceMap,
    "casebook": own_catalog::Settings,
}

fn compile(text: &str) -> Schema {
    let json = serde_json::from_str(text).expect("a test keeps the built-in schemas valid");
    let validator = jsonschema::validator_for(&json).expect("a test keeps the schemas valid");
    Schema { json, validator }
}

/// Reports every fault and removes unknown keys. True if what is left fits the schema.
pub fn check<T: HasSchema>(value: &mut Value, at: &Positions, faults: &mut Diagnostics) -> bool {
    let mut report = Report { schema: T::schema(), at, faults, unknown_keys: Vec::new() };
    for error in report.schema.validator.iter_errors(value) {
        report.describe(&error);
    }
    for (parent, key) in report.unknown_keys {
        if let Some(map) = value.pointer_mut(&parent).and_then(Value::as_object_mut) {
            map.shift_remove(&key);
        }
    }
    T::schema().validator.is_valid(value)
}

struct Report<'a> {
    schema: &'static Schema,
    at: &'a Positions,
    faults: &'a mut Diagnostics,
    /// Each after its parent's pointer.
    unknown_keys: Vec<(String, String)>,
}

impl Report<'_> {
    fn describe(&mut self, error: &ValidationError) {
        let pointer = error.instance_path().as_str();
        let place = self.at.at(pointer);
        let rule = self.broken_rule(error);
        let choices = choices(rule);
        match error.kind() {
            Kind::AdditionalProperties { unexpected } => {
                for key in unexpected {
                    self.unknown_key(pointer, key, rule);
                }
            }
            Kind::Enum { .. } | Kind::OneOfNotValid { .. } | Kind::AnyOf { .. }
                if !choices.is_empty() =>
            {
                let value = error.instance();
                let written = value.as_str().map_or_else(|| value.to_string(), Into::into);
                // An item of a list goes by the list's key.
                let key = pointer.rsplit('/').find(|part| part.parse::<usize>().is_err());
                self.faults.unknown(place, key.unwrap_or("value"), &written, choices);
            }
            Kind::Required { property } => {
                let key = property.as_str().unwrap_or_default();
                let fault = self.faults.error(place, format!("missing key `{key}`"));
                fault.help = description(&rule["properties"][key]);
            }
            Kind::AnyOf { .. } => {
                self.faults.error(place, "this value is of the wrong kind").help =
                    description(rule);
            }
            _ => {
                let message = error.masked_with("this value").to_string();
                self.faults.error(place, message).help = description(rule);
            }
        }
    }

    /// The part of the schema that holds the keyword that failed.
    fn broken_rule(&self, error: &ValidationError) -> &'static Value {
        let (rule, _keyword) = error.schema_path().as_str().rsplit_once('/').unwrap_or_default();
        // A key that only some files need is described beside the others.
        let rule = rule.strip_suffix("/else").unwrap_or(rule);
        self.schema.json.pointer(rule).unwrap_or(&Value::Null)
    }

    fn unknown_key(&mut self, parent: &str, key: &str, rule: &Value) {
        let known = rule["properties"].as_object().into_iter().flat_map(|map| map.keys());
        self.faults.unknown(self.at.at(&child_pointer(parent, key)), "key", key, known);
        self.unknown_keys.push((parent.to_owned(), key.to_owned()));
    }
}

fn description(rule: &Value) -> Option<String> {
    rule["description"].as_str().map(|text| text.replace('\n', " "))
}

/// The strings that a rule allows, in whichever form the generator spelled the enum.
fn choices(rule: &Value) -> Vec<&str> {
    let list = |key: &str| rule.get(key).and_then(Value::as_array).into_iter().flatten();
    let direct = list("enum").chain(rule.get("const")).filter_map(Value::as_str);
    direct.chain(list("oneOf").chain(list("anyOf")).flat_map(choices)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn committed_schemas_match_the_types() {
        for (name, schema) in NAMES.iter().zip(generate_all()) {
            let path = format!("{}/knowledge/schemas/{name}.json", env!("CARGO_MANIFEST_DIR"));
            let generated = serde_json::to_string_pretty(&schema).unwrap() + "\n";
            compile(&generated);
            if std::env::var_os("UPDATE_SCHEMAS").is_some() {
                std::fs::write(&path, &generated).unwrap();
            }
            let committed = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            assert!(committed == generated, "run `UPDATE_SCHEMAS=1 cargo test --lib schemas`");
        }
    }
}
