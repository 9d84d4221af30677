//! Timeline triggers as data: in an older catalog, and under `validate`.

use super::made_up::{MATMUL, made_up};
use super::*;

const VOCABULARY: &str = "knowledge/timeline.yaml";
const TRIGGER: &str = "timeline_triggers:
  - sign: matrix products take most of the step
    when:
      - {metric: matmul-time, above: 500000}
    saving: matmul-time
    fix: Multiply less.
affects:";

fn with_trigger() -> Sandbox {
    let catalog = Sandbox::new();
    catalog.edit(ENTRY, "affects:", TRIGGER);
    catalog
}

#[test]
fn an_older_catalog_reads_a_trace_and_gains_a_rule_from_front_matter_alone() {
    let trace = made_up(|trace| trace.launch("aten::mm", MATMUL, 900.0));
    let diagnosis = |catalog: Sandbox| {
        let ran = ran(catalog.command(&["diagnose", "--json"]).arg(trace.path())).succeeds();
        timelines_in(&ran).remove(0)
    };
    assert_eq!(findings(&diagnosis(Sandbox::new())), [""; 0]);
    let finding = &diagnosis(with_trigger())["findings"][0];
    assert_eq!((&finding["id"], &finding["fix"]), (&"swizzle".into(), &"Multiply less.".into()));
    assert_eq!(finding["operators"][0]["name"], "aten::mm");
    let page = with_trigger().run(&["show", "swizzle"]).succeeds().stdout;
    assert!(page.contains("Time in matrix products: over 500 µs"), "{page}");
}

#[test]
fn validate_gives_the_line_of_each_fault_in_a_trigger_or_the_vocabulary() {
    let vocabulary = std::fs::read(checkout().join(VOCABULARY)).unwrap();
    for (path, old, new, message) in [
        (ENTRY, "metric: matmul-time", "metric: matmul-tim", "unknown timeline metric"),
        (ENTRY, ", above: 500000", "", "needs `above` or `below`"),
        (ENTRY, "saving: matmul-time", "saving: kernels", "is not a time"),
        (VOCABULARY, "FillFunctor|", "FillFunctor(|", "unclosed group"),
        (VOCABULARY, "100 * sync_delay", "100 * launch_share", "no metric above this one"),
        (VOCABULARY, "  busy-time:", "  busy-tim:", "unknown measured metric"),
    ] {
        let catalog = with_trigger();
        catalog.write(VOCABULARY, &vocabulary);
        let line = catalog.edit(path, old, new);
        catalog.run(&["validate"]).fails().says(message).says(&format!("{path}:{line}:"));
    }
}

#[test]
fn counters_leave_no_entry_of_whole_steps_undecided() {
    let profile = checkout().join("tests/fixtures/profiles/summary.csv");
    let report = run("diagnose", &[profile], &["--json"]).succeeds().stdout;
    assert!(report.contains("\"undecided\":[{") && !report.contains("host-synchronization"));
}
