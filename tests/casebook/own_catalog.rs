//! A catalog of one's own, on top of the built-in one and outside any checkout.

use std::fs;
use std::sync::LazyLock;

use kernel_casebook::catalog::Catalog;
use kernel_casebook::catalog::format::measurement::{Measurement, Sizes};
use kernel_casebook::catalog::syntax::sealed::Sealed;
use kernel_casebook::evidence::results::{Outcome, Results, Status};
use serde_json::Value;

use crate::sandbox::*;

const OWN_ENTRY: &str = "knowledge/anti-patterns/small-grid.md";
const BUILT_IN_EXPERIMENT: &str = "gemm/swizzle-cute";

/// An entry that rests on a built-in experiment, and on a metric, symptom and term of its own.
const SMALL_GRID: &str = r#"---
format: 1
id: small-grid
aliases: [ACME1]
title: Our launcher's small grid
kind: anti-pattern
summary: The launcher caps the grid.
context: {workload: anything that it launches}
symptoms: [launcher]
triggers:
  - sign: any grid
    when: [{metric: blocks-twice, above: 1}]
    likely: uses-launcher
fix: Raise the cap.
affects: [{metric: time, direction: down}]
expected_impact: high
claims:
  - id: main
    experiment: gemm/swizzle-cute
    before: BEFORE
    after: AFTER
    code: [{region: "REGION"}]
    targets: [{shape: SHAPE, id: large, expect: confirmed}]
    controls: []
---

## When it applies

With the frobnicator.

## Mechanism

SMs are idle.

## The change

Raise the cap, as in [swizzle](../optimizations/swizzle.md).

## Evidence

It gains {{speedup main large}}.

## Takeaway

Look at the grid.

## Pitfalls

None.
"#;

const METRICS: &str = "metrics:
  blocks-twice:
    title: Twice the blocks
    unit: count
    meaning: The grid, doubled.
    formulas: [2 * grid_size]
facts:
  uses-launcher: Does our launcher start it?
groups:
  ours: {title: Our metrics, metrics: [blocks-twice]}
";

static BUILT_IN: LazyLock<Catalog> =
    LazyLock::new(|| Catalog::load(checkout(), &mut Default::default()));

fn with_an_entry() -> Sandbox {
    let own = Sandbox::own();
    let claim = BUILT_IN.claims().find(|claim| claim.experiment == BUILT_IN_EXPERIMENT).unwrap();
    let target = claim.comparisons().next().unwrap();
    let entry = SMALL_GRID
        .replace("BEFORE", target.before)
        .replace("AFTER", target.after)
        .replace("SHAPE", &target.case.shape)
        .replace("REGION", &claim.code[0].region);
    own.write(OWN_ENTRY, entry);
    own.write("knowledge/metrics.yaml", METRICS);
    own.write(
        "knowledge/symptoms.yaml",
        "symptoms:\n  launcher: {title: Our launcher, tell: Ask.}",
    );
    own.write(
        "knowledge/glossary.yaml",
        "terms:\n  frobnicator: {term: frobnicator, definition: Our launcher's old name.}",
    );
    own
}

/// Imports the built-in H100's run of an experiment, after `change`, as if it were the user's.
fn import(own: &Sandbox, change: impl Fn(&mut Measurement)) -> Ran {
    let mut times = BUILT_IN.reference_record(BUILT_IN_EXPERIMENT).unwrap().measurement.clone();
    times.hash = BUILT_IN.experiments[BUILT_IN_EXPERIMENT].hash.clone();
    times.run.gpu.card = "theirs".into();
    times.earlier.clear();
    for case in &mut times.cases {
        case.variants[0].samples_ns.iter_mut().for_each(|ns| *ns *= 7);
        case.twin_ns.iter_mut().for_each(|ns| *ns *= 7);
    }
    change(&mut times);
    let (gpu, experiment) = (times.run.gpu.clone(), times.experiment.clone());
    let status = Status::Measured { times: Box::new(times), counters: None };
    let file = own.root.join("../results.json");
    let outcomes = vec![Outcome { experiment, status }];
    Results { gpu, outcomes, notes: Vec::new() }.write(&file).unwrap();
    own.run(&["evidence", "--import", file.to_str().unwrap()]).succeeds()
}

fn listed(catalog: &Sandbox, id: &str) -> Value {
    let list = catalog.json("list");
    let mut entries = list.as_array().unwrap().iter().filter(|entry| entry["id"] == id);
    let entry = entries.next().unwrap().clone();
    assert!(entries.next().is_none(), "`{id}` is listed twice");
    entry
}

fn evidence_of(entry: &Value, owner: Value) -> Vec<&Value> {
    entry["evidence"].as_array().unwrap().iter().filter(|case| case["owner"] == owner).collect()
}

fn built_in_file(path: &str) -> String {
    fs::read_to_string(checkout().join(path)).unwrap()
}

#[test]
fn a_new_catalog_is_three_files_and_answers_like_the_built_in_one() {
    let own = Sandbox::own();
    let started = files(&own.root);
    assert_eq!(Vec::from_iter(started.keys()), [".gitignore", "README.md", "casebook.yaml"]);
    let checked = own.run(&["validate", "--deny-warnings"]).succeeds();
    assert_eq!(checked.stderr.lines().count(), 1, "{}", checked.stderr);
    let outside = ran(casebook().args(["list", "--json"]).current_dir(own.root.join("..")));
    assert_eq!(own.run(&["list", "--json"]).stdout, outside.succeeds().stdout);
    assert!(files(&own.root) == started);

    own.write("notes/deep/file", "");
    ran(casebook().arg("validate").current_dir(own.root.join("notes/deep"))).says("in Acme");
}

#[test]
fn init_replaces_nothing() {
    let here = tempfile::tempdir().unwrap();
    let init = |args: &[&str]| ran(casebook().arg("init").args(args).current_dir(&here));
    for path in ["team ü/README.md", "project/src/main.py", "file"] {
        let path = here.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "theirs").unwrap();
    }
    init(&["team ü"]).succeeds().says("README.md was there already");
    let after = files(here.path());
    assert_eq!(after["team ü/README.md"], b"theirs");
    assert!(String::from_utf8_lossy(&after["team ü/casebook.yaml"]).contains("name: \"team\""));

    init(&["team ü"]).fails().says("is a catalog already");
    init(&[checkout().to_str().unwrap()]).fails().says("is a catalog already");
    init(&["project"]).fails().says("has a src/ of its own");
    init(&["file"]).fails().says("cannot make");
    init(&["new", "--name", "<b>"]).fails().says("cannot be a catalog's name");
    assert!(files(here.path()) == after);
}

#[test]
fn their_entry_and_vocabulary_join_ours_everywhere() {
    let own = with_an_entry();
    let checked = own.run(&["validate", "--deny-warnings"]).succeeds();
    assert_eq!(checked.stderr.lines().count(), 1, "our lints are not theirs: {}", checked.stderr);
    assert_eq!(listed(&own, "small-grid")["owner"], "Acme");

    let shown = own.run(&["show", "acme1"]).succeeds().stdout;
    assert!(shown.contains("| Catalog | Acme |"), "{shown}");
    assert!(shown.contains("(H100, built-in catalog)"), "{shown}");

    let profile = own.root.join("../profile.csv");
    let csv = "\"ID\",\"Kernel Name\",\"launch__grid_size\",\"gpu__time_duration.sum\"\n\
               \"\",\"\",\"\",\"ms\"\n\"0\",\"scale\",\"64\",\"2.5\"\n";
    fs::write(&profile, csv).unwrap();
    let diagnosed = own.run(&["diagnose", "--all", profile.to_str().unwrap()]).succeeds().stdout;
    assert!(diagnosed.contains("small-grid: Our launcher's small grid [Acme]"), "{diagnosed}");
    assert!(diagnosed.contains("Does our launcher start it?"), "{diagnosed}");

    let skills = own.root.join("../skills");
    own.run(&["skills", "--out", skills.to_str().unwrap()]).succeeds();
    let router = fs::read_to_string(skills.join("optimization-catalog/SKILL.md")).unwrap();
    assert!(router.contains("small-grid") && router.contains("swizzle"));
}

#[test]
fn the_book_has_their_part_their_pages_and_their_style() {
    let own = with_an_entry();
    import(&own, |_| {});
    own.write(
        "src/team/rules.md",
        "# House rules\n\nRead [this](../../knowledge/anti-patterns/small-grid.md).",
    );
    own.write("theme/acme.css", "h1 { color: teal; }");
    own.run(&["book"]).succeeds();
    let overview = own.read("book/knowledge/index.html");
    for text in ["anti-patterns/small-grid.html", "optimizations/swizzle.html", "theme/acme"] {
        assert!(overview.contains(text), "{text}");
    }
    assert!(own.read("book/toc.html").contains("House rules"));
    assert!(
        own.read("book/team/rules.html").contains("../knowledge/anti-patterns/small-grid.html")
    );
    assert!(own.read("book/knowledge/anti-patterns/small-grid.html").contains("#frobnicator"));
    assert!(own.read("book/index.html").contains("Our launcher"));
    let ours = own.read("book/knowledge/optimizations/swizzle.html");
    assert!(ours.contains("on the H100:") && ours.contains("on the H100 (Acme):"));
    assert!(ours.contains("Times by Acme") && !ours.contains("cargo xtask"));

    own.write("src/SUMMARY.md", "# Summary");
    own.run(&["validate"]).fails().says("has no summary");
}

#[test]
fn their_run_on_our_model_of_gpu_stands_beside_ours() {
    let own = Sandbox::own();
    let before = listed(&own, "swizzle");
    import(&own, |_| {}).says("knowledge/measurements/h100");
    let stored = Measurement::read(&own.root.join(MEASUREMENT)).unwrap();
    assert!(stored.earlier.is_empty(), "our run is no earlier run of theirs");

    let after = listed(&own, "swizzle");
    assert_eq!(evidence_of(&after, Value::Null), evidence_of(&before, Value::Null));
    let theirs = evidence_of(&after, "Acme".into());
    assert!(theirs[0]["device"] == "H100" && theirs[0]["speedup"].as_f64().unwrap() > 5.0);
    let table = own.run(&["list", "swizzle"]).stdout;
    assert!(table.contains("on H100, ") && table.contains("on H100 (Acme), "), "{table}");
    let checked = own.run(&["validate", "--deny-warnings"]).succeeds();
    assert_eq!(checked.stderr.lines().count(), 1, "{}", checked.stderr);
}

#[test]
fn a_gpu_that_we_lack_gets_a_file_of_theirs_which_a_later_one_of_ours_does_not_displace() {
    let own = Sandbox::own();
    import(&own, |times| {
        times.run.gpu.name = "NVIDIA Z9".into();
        times.run.gpu.sizes = Some(Sizes {
            memory_bytes: 6 << 30,
            peak_bytes_per_s: None,
            registers_per_sm: 65_536,
            shared_bytes_per_sm: 65_536,
        });
    });
    own.run(&["occupancy", "--arch", "z9", "--threads", "256", "--registers", "64"]).succeeds();
    assert_eq!(evidence_of(&listed(&own, "swizzle"), "Acme".into())[0]["device"], "Z9");

    own.edit("knowledge/devices/z9.yaml", "[\"NVIDIA Z9\"", "[\"NVIDIA Z9\", \"NVIDIA H200\"");
    own.run(&["validate", "--deny-warnings"]).succeeds().says("also a name of `h200`");
    import(&own, |times| times.run.gpu.name = "NVIDIA H200".into()).says("measurements/z9");
}

#[test]
fn our_experiment_may_change_or_go_under_their_measurement() {
    let own = Sandbox::own();
    import(&own, |_| {});
    let mut times = Measurement::read(&own.root.join(MEASUREMENT)).unwrap();
    (times.hash, times.fingerprint) = ("of an older release".into(), None);
    times.write(&own.root.join(MEASUREMENT)).unwrap();
    times.experiment = "gemm/withdrawn".into();
    times.write(&own.root.join("knowledge/measurements/h100/gemm/withdrawn.json")).unwrap();

    own.run(&["validate", "--deny-warnings"])
        .succeeds()
        .says("note: stale measurement of `gemm/swizzle-cute` on the H100 (Acme)")
        .says("no experiment `gemm/withdrawn`");
    let entry = listed(&own, "swizzle");
    assert!(evidence_of(&entry, "Acme".into()).iter().all(|case| case["stale"] == true));
    assert_eq!(evidence_of(&entry, Value::Null)[0]["stale"], false);
}

#[test]
fn a_name_that_we_take_later_stays_theirs() {
    let own = with_an_entry();
    // Theirs is of the other kind, so the two have different paths.
    let entry = own.read(OWN_ENTRY).replace("id: small-grid", "id: swizzle").replace("ACME1", "O1");
    own.remove(OWN_ENTRY);
    own.write("knowledge/anti-patterns/swizzle.md", entry.replace("../optimizations/", ""));
    own.edit("knowledge/symptoms.yaml", "symptoms:", &{
        let taken = BUILT_IN.symptoms.as_ref().unwrap().symptoms.keys().next().unwrap();
        format!("symptoms:\n  {taken}: {{title: Ours too, tell: Ask.}}")
    });
    own.edit("knowledge/glossary.yaml", "term: frobnicator", "term: occupancy");

    own.run(&["validate", "--deny-warnings"])
        .succeeds()
        .says("hides the built-in entry `swizzle`")
        .says("note: duplicate alias `O1`")
        .says("knowledge/symptoms.yaml:2")
        .says("already a spelling");
    let listed = listed(&own, "swizzle");
    assert!(listed["owner"] == "Acme" && listed["overlays"] == serde_json::json!([]));
    assert!(own.run(&["show", "O1"]).stdout.starts_with("# Our launcher"));
}

#[test]
fn their_workload_of_our_name_takes_none_of_our_results() {
    let own = Sandbox::own();
    own.run(&["new", "optimization", "gemm"]).fails().says("built-in catalog has a workload");
    own.run(&["new", "optimization", "swizzle"]).fails().says("taken by the built-in");
    for path in ["kernels/gemm/workload.yaml", KERNEL] {
        own.write(path, built_in_file(path));
    }
    let entry = listed(&own, "swizzle");
    let mut experiments =
        evidence_of(&entry, Value::Null).into_iter().map(|case| &case["experiment"]);
    assert!(!experiments.any(|id| id.as_str().unwrap().starts_with("gemm/")));
    assert!(own.run(&["show", "swizzle"]).succeeds().stdout.contains("hidden by a file of your"));
    own.run(&["validate"]).says("hides the built-in workload `gemm`");
}

#[test]
fn a_fault_in_a_file_that_extends_ours_is_reported_at_their_line() {
    let own = with_an_entry();
    let line = own.edit("knowledge/metrics.yaml", "unit: count", "unit: furlongs");
    own.run(&["list"]).fails().says(&format!("--> knowledge/metrics.yaml:{line}:"));
    own.write(
        "knowledge/metrics.yaml",
        format!("{METRICS}inferences:\n  - {{fact: nope, is: likely, sign: x, facts: [matmul]}}"),
    );
    let line = METRICS.lines().count() + 2;
    own.run(&["validate"]).fails().says(&format!("--> knowledge/metrics.yaml:{line}:"));

    own.write("casebook.yaml", "format: 99\nname: Acme");
    own.run(&["list"]).fails().says("update casebook");
}

#[test]
fn new_writes_into_their_folder_and_an_overlay_goes_beside_ours() {
    let own = Sandbox::own();
    own.run(&["new", "overlay", "swizzle", "--language", "cute-dsl"]).succeeds().says("`casebook");
    assert!(
        own.read("knowledge/languages/cute-dsl/swizzle-acme.md").contains("extends: \"swizzle\"")
    );
    let checked = own.run(&["validate"]).fails().says("missing measurement");
    let mut errors = checked.stderr.lines().filter(|line| line.starts_with("error"));
    errors.next_back();
    assert!(errors.all(|line| line.contains("left to write")), "{}", checked.stderr);
    let shown = own.run(&["show", "swizzle", "--language", "cute-dsl"]).succeeds().stdout;
    assert_eq!(shown.matches(" (CuTe DSL)\n").count(), 2, "ours and theirs");
    assert!(shown.contains("From the catalog Acme."));
}
