//! Holds the launcher's arithmetic to the harness's. `tests/export/agree.py` has Python's side.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use strum::VariantArray;

use super::expression::Expression;
use super::*;
use crate::catalog::format::workload::Dtype;
use crate::catalog::plan::{Arg, Candidate, NamedShape, Plan};
use crate::catalog::syntax::expr::{Expr, Names};
use crate::catalog::syntax::float_argument::FloatArgument;

const UNLISTED_SHAPES: usize = 4;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn run_python(question: &str, answers: &Value) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, answers.to_string()).unwrap();
    let mut python = Command::new("python3");
    python.arg("-B").arg(checkout().join("tests/export/agree.py")).arg(question).arg(file.path());
    let ran = python.env("PYTHONPATH", checkout().join("xtask/templates/export")).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
}

#[test]
#[ignore = "needs Python"]
fn python_agrees_on_every_operator_at_its_edges() {
    let infix = ["+", "-", "*", "/", "%", "==", "!=", "<=", ">=", "<", ">", "&&", "||"];
    let mut texts = infix.map(|symbol| format!("a {symbol} b")).to_vec();
    let others = "cdiv(a, b); min(a, b); max(a, b); if(a, a / b, b); if(a, b, unknown); \
                  a || 1 / b; a && 1 / b; a < b < 1; a - b - 1; a / 2 * b";
    texts.extend(others.split("; ").map(String::from));
    let values = [i64::MIN, i64::MIN + 1, -7, -2, -1, 0, 1, 2, 7, 1 << 32, i64::MAX];
    let mut answers = Vec::new();
    for expr in texts.into_iter().map(Expr::Text) {
        for (a, b) in values.iter().flat_map(|&a| values.map(|b| (a, b))) {
            let names = Names::from([("a".into(), a), ("b".into(), b)]);
            answers.push(json!([
                Expression::of(&expr).unwrap(),
                names,
                expr.evaluate(&names).ok()
            ]));
        }
    }
    run_python("operators", &answers.into());
}

#[test]
#[ignore = "needs Python"]
fn python_agrees_on_float_arguments() {
    let texts = "a + b; a - b; a * b * b * b; a / b; cdiv(a, b); min(a, b) / 3; max(a, b); \
                 if(a < b, 1 / a, a > b)";
    let values = [-7, 0, 1, 3, 1 << 40];
    let mut answers = Vec::new();
    for text in texts.split("; ") {
        for (a, b) in values.iter().flat_map(|&a| values.map(|b| (a, b))) {
            let names = Names::from([("a".into(), a), ("b".into(), b)]);
            let value = FloatArgument::Formula(text).evaluate(&names).ok();
            answers.push(json!([Expression::of(&Expr::Text(text.into())).unwrap(), names, value]));
        }
    }
    run_python("floats", &answers.into());
}

#[test]
#[ignore = "needs Python"]
fn python_agrees_on_the_size_and_rounding_error_of_every_data_type() {
    let described = Dtype::VARIANTS.iter().map(|dtype| {
        (json!(dtype).as_str().unwrap().to_owned(), json!([dtype.bytes(), dtype.roundoff()]))
    });
    run_python("dtypes", &Value::Object(described.collect()));
}

/// What the harness would launch, or null if it would not.
fn launches(candidate: &Candidate, names: &Names) -> Option<Value> {
    if candidate.refusal(names).is_some() {
        return None;
    }
    let mut scratch = serde_json::Map::new();
    for (name, buffer) in &candidate.scratch {
        let extents = buffer.extents(&candidate.names_with_values(names)).ok()?;
        scratch.insert(name.clone(), extents.into());
    }
    let mut calls = Vec::new();
    for step in &candidate.steps {
        let call = step.call(names).ok()?;
        let arguments = call.args.iter().map(|arg| match arg {
            Arg::Buffer(name) => json!(name),
            Arg::Int(value) => json!(value),
            Arg::Float(value) => json!(value),
        });
        calls.push(json!([Vec::from_iter(arguments), call.grid, call.block, call.shared_bytes]));
    }
    Some(json!({"scratch": scratch, "calls": calls}))
}

/// `None` if the workload has no buffers of that shape.
fn case(catalog: &Catalog, plan: &Plan, shape: &NamedShape, architecture: &str) -> Option<Value> {
    let names = catalog.names_at(shape, architecture);
    let mut extents = serde_json::Map::new();
    for (name, buffer) in plan.inputs.iter().chain(&plan.outputs) {
        extents.insert(name.clone(), buffer.extents(&names).ok()?.into());
    }
    let mut reference_extents = serde_json::Map::new();
    for (name, output) in &plan.outputs {
        let mut extents = output.extents(&names).ok()?;
        *extents.last_mut()? *= output.dtype.values_per_element();
        reference_extents.insert(name.clone(), extents.into());
    }
    let ours = plan.variants.iter().filter(|variant| !variant.peer);
    let mut functions: Vec<Vec<Candidate>> = ours.map(|it| it.candidates.clone()).collect();
    functions.push(vec![plan.reference.clone()]);
    if let Some(first) = plan.prepare.first() {
        let steps = plan.prepare.iter().flat_map(|kernel| kernel.steps.clone()).collect();
        functions.push(vec![Candidate { steps, ..first.clone() }]);
    }
    functions.extend(plan.quantized_references.values().map(|it| vec![it.reference.clone()]));
    let launches = functions
        .iter()
        .map(|configs| Vec::from_iter(configs.iter().map(|candidate| launches(candidate, &names))));
    let gpu = names.iter().filter(|(name, _)| !shape.shape.sizes.contains_key(*name));
    Some(json!({
        "is_listed": !shape.name.is_empty(),
        "sizes": shape.shape.sizes,
        "gpu": std::collections::BTreeMap::from_iter(gpu),
        "extents": extents,
        "reference_extents": reference_extents,
        "launches": Vec::from_iter(launches),
    }))
}

fn unlisted(listed: &NamedShape, random: &mut fastrand::Rng) -> NamedShape {
    let mut shape = listed.shape.clone();
    for size in shape.sizes.values_mut() {
        *size = random.choice([*size, *size, *size * 3, *size + 1, *size + 16]).unwrap();
    }
    NamedShape { name: String::new(), shape }
}

#[test]
#[ignore = "needs Python"]
fn python_agrees_on_every_launch_of_the_catalog_given_only_a_functions_arguments() {
    let catalog = Catalog::load(checkout(), &mut Default::default());
    let mut random = fastrand::Rng::with_seed(1);
    let mut answers = Vec::new();
    for experiment in catalog.experiments.values() {
        let plan = &experiment.plan;
        if plan.is_python() || plan.variants.iter().all(|variant| variant.peer) {
            continue;
        }
        let mut shapes = [plan.checks.clone(), plan.shapes.clone()].concat();
        for listed in shapes.clone().iter().cycle().take(UNLISTED_SHAPES) {
            shapes.push(unlisted(listed, &mut random));
        }
        let mut cases = Vec::from_iter(case(&catalog, plan, &shapes[0], "sm_80"));
        cases.extend(shapes.iter().filter_map(|shape| case(&catalog, plan, shape, "sm_90")));
        let mut files = with_builds(&catalog, experiment, Vec::new()).unwrap().files;
        files.retain(|path, _| !path.starts_with("kernels/") && !path.contains("/launcher/"));
        let texts =
            files.into_iter().map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap().into()));
        let texts = serde_json::Map::from_iter(texts);
        answers.push(json!({"id": &*experiment.id, "files": texts, "cases": cases}));
    }
    run_python("launches", &answers.into());
}
