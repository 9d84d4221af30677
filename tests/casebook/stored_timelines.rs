//! Traces that a run brings back, their stored summaries, and what `validate` and pages make of them.

use std::num::NonZeroU32;

use base64::prelude::{BASE64_STANDARD, Engine};
use kernel_casebook::catalog::Catalog;
use kernel_casebook::catalog::format::measurement::{Case, Measurement, Timed, Traced};
use kernel_casebook::catalog::syntax::sealed::Sealed;
use kernel_casebook::evidence::results::{Outcome, Results, Status};

use crate::sandbox::*;

const SAMPLE: &str = "knowledge/optimizations/sample.md";
const STORED: &str = "knowledge/measurements/h100/sample/switch.json";
const TRIGGER: &str = "timeline_triggers:
  - sign: elementwise kernels follow each other
    when: [{metric: fusable-share, above: 15}]
    saving: fusable-time
    fix: Fuse them.
fix:";
/// Two calls each, of nine kernels and of one.
const UNFUSED: &str = "gelu-by-hand";
const FUSED: &str = "gelu-fused";

/// With an entry that has a timeline trigger and a claim in Python.
fn catalog() -> Sandbox {
    let catalog = Sandbox::new();
    let written = catalog.run(&["new", "optimization", "sample", "--language", "pytorch"]);
    for path in written.succeeds().stdout.lines() {
        catalog.write(path, catalog.read(path).replace("TODO(write)", "Now"));
    }
    catalog.edit(SAMPLE, "\nfix:", &format!("\n{TRIGGER}"));
    catalog.edit(
        "kernels/sample/experiments/switch.yaml",
        "variants:",
        "counters: none\nvariants:",
    );
    catalog
}

fn recorded(name: &str) -> Option<String> {
    let path = checkout().join(format!("tests/fixtures/timelines/{name}.json.gz"));
    Some(BASE64_STANDARD.encode(std::fs::read(path).unwrap()))
}

/// Imports a run in which the target gains and the control does not, with these traces at both.
fn import(catalog: &Sandbox, before: Option<String>, after: Option<String>) {
    const ROUNDS: usize = 31;
    let timed = |name: &str, ns: u64, trace: &Option<String>| Timed {
        name: name.into(),
        samples_ns: vec![ns; ROUNDS],
        timeline: trace.clone().map(|trace| Traced {
            calls: NonZeroU32::new(2).unwrap(),
            metrics: Default::default(),
            trace: Some(trace),
        }),
        ..Timed::default()
    };
    let case = |shape: &str, after_ns| Case {
        shape: shape.into(),
        sm_clock_mhz: Vec::new(),
        throttle_reasons: Vec::new(),
        twin_ns: vec![800_000; ROUNDS],
        variants: vec![timed("before", 800_000, &before), timed("after", after_ns, &after)],
    };
    let experiment = "sample/switch".to_owned();
    let loaded = Catalog::load(&catalog.root, &mut Default::default());
    let times = Measurement {
        experiment: experiment.clone(),
        hash: loaded.experiments[&experiment].hash.clone(),
        cases: vec![case("64m", 100_000), case("4k", 800_000)],
        earlier: Vec::new(),
        ..Measurement::read(&catalog.root.join(MEASUREMENT)).unwrap()
    };
    let gpu = times.run.gpu.clone();
    let status = Status::Measured { times: Box::new(times), counters: None };
    let file = catalog.root.join("../results.json");
    Results { gpu, outcomes: vec![Outcome { experiment, status }], notes: Vec::new() }
        .write(&file)
        .unwrap();
    catalog.run(&["evidence", "--import", file.to_str().unwrap()]).succeeds();
}

fn measured() -> Sandbox {
    let catalog = catalog();
    import(&catalog, recorded(UNFUSED), recorded(FUSED));
    catalog
}

fn say(catalog: &Sandbox, paragraph: &str) {
    catalog.edit(SAMPLE, "## Pitfalls", &format!("{paragraph}\n\n## Pitfalls"));
}

#[test]
fn an_import_stores_a_sealed_summary_in_place_of_each_trace() {
    let catalog = measured();
    catalog.run(&["validate", "--deny-warnings"]).succeeds();
    let stored = Measurement::read(&catalog.root.join(STORED)).unwrap();
    let timeline = stored.cases[0].variants[0].timeline.as_ref().unwrap();
    assert_eq!((timeline.metrics["kernels"], &timeline.trace), (18.0, &None));

    catalog.edit(STORED, "\"kernels\":18", "\"kernels\":15");
    catalog.run(&["validate"]).fails().says("checksum does not match");
}

#[test]
fn a_trigger_must_fire_on_the_before_of_a_confirmed_target_and_not_on_its_after() {
    for (both, cause, figure) in [
        (FUSED, "no trigger fires on `before`", "fusable-share 0.0"),
        (UNFUSED, "a trigger still fires on `after`", "fusable-share 8"),
    ] {
        let catalog = catalog();
        import(&catalog, recorded(both), recorded(both));
        let ran = catalog.run(&["validate"]).fails().says(cause).says("at 64m").says(figure);
        assert!(!ran.stderr.contains("at 4k"), "a control is no trial: {}", ran.stderr);
    }
}

#[test]
fn a_changed_threshold_is_tested_with_no_new_run_and_a_stale_run_is_not() {
    let catalog = measured();
    catalog.edit(SAMPLE, "above: 15", "above: 99");
    catalog.run(&["validate"]).fails().says("no trigger fires");

    catalog.edit("kernels/sample/workload.yaml", "n: 4096", "n: 8192");
    catalog.run(&["validate"]).succeeds().says("stale measurement of `sample/switch`");
}

#[test]
fn an_unknown_metric_in_a_trigger_is_reported_once() {
    let catalog = measured();
    catalog.edit(SAMPLE, "fusable-share", "fusible-share");
    let ran = catalog.run(&["validate"]).fails().says("unknown timeline metric");
    assert!(!ran.stderr.contains("no trigger fires"), "{}", ran.stderr);
}

#[test]
fn a_missing_or_unreadable_trace_keeps_the_times_and_is_warned_of() {
    for trace in [None, Some("%".to_owned()), Some(BASE64_STANDARD.encode("{}"))] {
        let catalog = catalog();
        import(&catalog, recorded(UNFUSED), trace.clone());
        catalog.run(&["validate"]).succeeds().says("missing timelines of `sample/switch`");
        assert_eq!(catalog.read(STORED).contains("after has no timeline"), trace.is_some());

        catalog.edit(SAMPLE, TRIGGER, "fix:");
        catalog.run(&["validate", "--deny-warnings"]).succeeds();
    }
}

#[test]
fn a_page_gives_the_figures_of_one_call_and_the_findings() {
    let catalog = measured();
    say(
        &catalog,
        "From {{before main 64m timeline.kernels}} to {{after main 64m timeline.kernels}}.",
    );
    say(&catalog, "{{timelines sample/switch 64m}}");
    let shown = catalog.run(&["show", "sample"]).succeeds().stdout.replace('\u{a0}', " ");
    let has_row =
        |cells: &[&str]| shown.lines().any(|line| cells.iter().all(|cell| line.contains(cell)));
    assert!(shown.contains("From 9 to 1."), "{shown}");
    assert!(has_row(&["| Kernels", "9 → 1"]), "{shown}");
    assert!(has_row(&["| two operators", "| 9 ", "sample"]), "{shown}");
    assert!(has_row(&["| one operator", "| 1 ", "nothing"]), "{shown}");
}

#[test]
fn each_fault_of_a_placeholder_for_a_timeline_is_reported() {
    for (placeholder, cause) in [
        ("{{before main 64m timeline.kernel}}", "unknown timeline metric `kernel`"),
        ("{{timelines sample/switch 1m}}", "unknown shape `1m`"),
        ("{{timelines gemm/swizzle-cute 1m}}", "has no timelines"),
    ] {
        let catalog = catalog();
        say(&catalog, placeholder);
        catalog.run(&["validate"]).fails().says(cause).says(SAMPLE);
    }
}
