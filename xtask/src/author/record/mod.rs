//! The entry that `compare --record` starts: the user's code, its workload and experiment, and a
//! page whose claim says what the run found.

mod listings;
mod sources;

use anyhow::{Result, ensure};
use serde_json::json;

use super::scaffold::{self, Scaffold};
use crate::analysis::protocol::TIME_LIMIT;
use crate::catalog::format::entry::{Impact, Kind, Side};
use crate::catalog::format::experiment::{Cache, LONGEST_TIME_LIMIT, LaunchMode};
use crate::catalog::format::measurement::Case;
use crate::catalog::format::{Verdict, id_from};
use crate::catalog::{Catalog, ExperimentId};
use crate::evidence::run::python::{Function, Setup, Tolerance};
use crate::support::template::fill;
use listings::{Listing, Start};
pub use sources::Sources;

/// The names of the two variants. Either may be a claim's "before".
pub const VARIANTS: [&str; 2] = [ORIGINAL, CHANGED];
const ORIGINAL: &str = "original";
const CHANGED: &str = "changed";

const ENTRY: &str = include_str!("../../../templates/record/entry.md");
const WORKLOAD: &str = include_str!("../../../templates/record/workload.yaml");
const EXPERIMENT: &str = include_str!("../../../templates/record/experiment.yaml");

pub struct Recording<'a> {
    pub id: &'a str,
    /// Its two callables are the original and the changed one.
    pub setup: &'a Setup,
    pub sources: &'a Sources,
    /// With the names in [`VARIANTS`].
    pub cases: &'a [Case],
}

pub fn experiment_id(id: &str) -> ExperimentId {
    ExperimentId::new(id, "change")
}

/// All that can be known before the run, which decides the entry's kind.
pub fn check_can_record(catalog: &Catalog, id: &str, setup: &Setup) -> Result<()> {
    scaffold::check_id_is_free(catalog, id)?;
    for kind in [Kind::Optimization, Kind::AntiPattern] {
        scaffold::check_page_is_free(catalog, &page_path(kind, id))?;
    }
    scaffold::free_workload_folder(catalog, id)?;
    for Function { name, file, .. } in setup.functions() {
        ensure!(
            name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
            "an experiment cannot name `{name}`; give it a plain name at the top level of {}",
            file.display()
        );
    }
    Ok(())
}

fn page_path(kind: Kind, id: &str) -> String {
    format!("knowledge/{}/{id}.md", kind.folder())
}

impl Recording<'_> {
    /// A change that lost is an anti-pattern. If it both won and lost, the mean over cases decides.
    pub fn kind(&self) -> Kind {
        let judged = self.cases.iter().filter_map(|case| case.judge_named(ORIGINAL, CHANGED));
        let decided =
            judged.filter(|each| matches!(each.verdict, Verdict::Confirmed | Verdict::Refuted));
        let log_speedup: f64 = decided.map(|each| each.speedup.value.ln()).sum();
        if log_speedup < 0.0 { Kind::AntiPattern } else { Kind::Optimization }
    }

    /// The claim's before and after. An anti-pattern's after is the one without the fault.
    fn sides(&self) -> [&'static str; 2] {
        match self.kind() {
            Kind::Optimization => [ORIGINAL, CHANGED],
            Kind::AntiPattern => [CHANGED, ORIGINAL],
        }
    }

    /// `related` holds ids of entries.
    pub fn scaffold(&self, related: &[String]) -> Scaffold {
        let folder = format!("kernels/{}", self.id);
        let [before, after] = self.sides().map(|variant| self.start_of(variant));
        let marked = listings::mark(self.sources, before, after);
        let mut files = vec![
            (format!("{folder}/workload.yaml"), self.workload()),
            (experiment_id(self.id).path(), self.experiment()),
        ];
        files.extend(
            marked.texts.into_iter().map(|(path, text)| (format!("{folder}/{path}"), text)),
        );
        files
            .push((page_path(self.kind(), self.id), self.page(&folder, &marked.listings, related)));
        Scaffold { folder, files }
    }

    fn start_of(&self, variant: &str) -> Start<'_> {
        let position = if variant == ORIGINAL { 0 } else { 1 };
        let function = &self.setup.callables[position].function;
        Start { path: self.sources.path_of(&function.file), name: &function.name }
    }

    /// `Fused gelu` for `fused-gelu`.
    fn title(&self) -> String {
        let words = self.id.replace('-', " ");
        let (first, rest) = words.split_at(1);
        quoted(&(first.to_uppercase() + rest))
    }

    fn workload(&self) -> String {
        let setup = self.setup;
        let named = |function: &Function| {
            quoted(&format!("{}:{}", self.sources.path_of(&function.file), function.name))
        };
        let mut python = Vec::from_iter(
            setup.inputs.first().map(|inputs| format!("inputs: {}", named(&inputs.function))),
        );
        python.extend(
            setup.reference.iter().map(|function| format!("reference: {}", named(function))),
        );
        let checking = checking(setup);
        if !checking.is_empty() {
            python.push(format!("checking: {{{}}}", checking.join(", ")));
        }
        let kernels = VARIANTS.map(|variant| {
            let Start { path, name } = self.start_of(variant);
            format!(
                "{variant}: {{language: pytorch, source: {}, function: {}}}",
                quoted(path),
                quoted(name)
            )
        });
        let shapes = self.cases.iter().map(|case| format!("{}: {{}}", quoted(&case.shape)));
        fill(
            WORKLOAD,
            &[
                ("title", &self.title()),
                ("python", &python.join("\n  ")),
                ("shapes", &Vec::from_iter(shapes).join("\n  ")),
                ("kernels", &kernels.join("\n  ")),
            ],
        )
    }

    fn experiment(&self) -> String {
        let mut settings = String::new();
        if self.setup.cache == Cache::Warm {
            settings += "cache: warm\n";
        }
        if self.setup.launch == Some(LaunchMode::Stream) {
            settings += "launch: stream\n";
        }
        if self.setup.time_limit != TIME_LIMIT {
            let seconds = self.setup.time_limit.as_secs().min(LONGEST_TIME_LIMIT);
            settings += &format!("time_limit: {seconds}\n");
        }
        let shapes = Vec::from_iter(self.cases.iter().map(|case| quoted(&case.shape)));
        fill(EXPERIMENT, &[("shapes", &shapes.join(", ")), ("settings", &settings)])
    }

    fn page(&self, folder: &str, listings: &[Listing], related: &[String]) -> String {
        let [before, after] = self.sides();
        let (mut targets, mut results) = (Vec::new(), Vec::new());
        let mut most: f64 = 1.0;
        for (case, id) in self.cases.iter().zip(case_ids(self.cases)) {
            let Some(judged) = case.judge_named(before, after) else { continue };
            most = most.max(judged.speedup.value);
            let own_id =
                if id == case.shape { String::new() } else { format!(", id: {}", quoted(&id)) };
            targets.push(format!(
                "- {{shape: {}{own_id}, expect: {}}}",
                quoted(&case.shape),
                judged.verdict
            ));
            results.push(format!(
                "In the case `{id}`, the time goes from {{{{before main {id} time}}}} to \
                 {{{{after main {id} time}}}}, a speed-up of {{{{speedup main {id}}}}}."
            ));
        }
        let code = listings.iter().map(|Listing { path, region, side }| {
            let side = match side {
                Some(Side::Before) => ", side: before",
                Some(Side::After) => ", side: after",
                None => "",
            };
            format!("- {{region: {}{side}}}", quoted(&format!("{folder}/{path}#{region}")))
        });
        let slots = [
            ("id", self.id),
            ("title", &self.title()),
            ("kind", self.kind().key()),
            ("impact", impact(most).key()),
            ("experiment", &experiment_id(self.id)),
            ("before", before),
            ("after", after),
            ("code", &Vec::from_iter(code).join("\n      ")),
            ("targets", &targets.join("\n      ")),
            ("related", &json!(related).to_string()),
            ("results", &results.join("\n")),
        ];
        fill(ENTRY, &slots)
    }
}

/// The options for checking that were given, as `key: value`.
fn checking(setup: &Setup) -> Vec<String> {
    let Tolerance { precision, rtol, atol } = setup.tolerance;
    let options = [
        ("precision", json!(precision)),
        ("rtol", json!(rtol)),
        ("atol", json!(atol)),
        ("exact_inputs", json!(setup.exact_inputs.then_some(true))),
    ];
    let given = options.into_iter().filter(|(_, value)| !value.is_null());
    given.map(|(key, value)| format!("{key}: {value}")).collect()
}

/// A string of JSON is one of YAML too.
fn quoted(text: &str) -> String {
    json!(text).to_string()
}

/// What placeholders call the cases, whose names are the user's.
fn case_ids(cases: &[Case]) -> Vec<String> {
    let mut ids: Vec<String> = Vec::new();
    for case in cases {
        let mut id = id_from(&case.shape);
        while id.is_empty() || ids.contains(&id) {
            id = id_from(&format!("{id} case {}", ids.len() + 1));
        }
        ids.push(id);
    }
    ids
}

/// The format asks for one. No page shows it, since it was not set before measuring.
fn impact(speedup: f64) -> Impact {
    match speedup {
        ..1.1 => Impact::Low,
        ..1.5 => Impact::Medium,
        _ => Impact::High,
    }
}
