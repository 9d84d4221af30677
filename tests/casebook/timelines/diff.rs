//! `diff` of two timelines.

use serde_json::json;

use super::made_up::{MATMUL, made_up};
use super::*;

fn diff(before: impl AsRef<Path>, after: impl AsRef<Path>) -> Value {
    let ran = run("diff", &[before.as_ref(), after.as_ref()], &["--json"]).succeeds();
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn the_whole_comes_first_with_the_findings_that_went_or_came() {
    let (slow, cured) = (fixture("gelu-by-hand"), fixture("gelu-fused"));
    let forward = diff(&slow, &cured);
    let whole = &forward["kernels"][0];
    assert_eq!((&whole["cleared"], &whole["appeared"]), (&json!(["kernel-fusion"]), &json!([])));
    assert!(number(&whole["before_ns"]) > 5.0 * number(&whole["after_ns"]));
    assert_eq!(forward["kernels"][1]["after_ns"], 0.0);
    assert_eq!(diff(&cured, &slow)["kernels"][0]["appeared"], json!(["kernel-fusion"]));

    let report = run("diff", &[slow, cured], &[]).succeeds().stdout;
    assert!(report.contains("Cleared  kernel-fusion") && report.contains("faster"), "{report}");
}

#[test]
fn traces_of_different_lengths_compare_by_step_or_say_that_they_cannot() {
    let steps = |count: usize, mark: &'static str| {
        made_up(move |trace| {
            for step in 0..count {
                let name = format!("{mark}{step}");
                trace.within("user_annotation", &name, |trace| {
                    trace.launch("aten::mm", MATMUL, 900.0)
                });
            }
        })
    };
    let marked = diff(steps(2, "ProfilerStep#"), steps(6, "ProfilerStep#"));
    assert_eq!((&marked["kernels"][1]["speedup"], &marked["caveats"]), (&json!(1.0), &json!([])));
    let unmarked = diff(steps(2, "mine "), steps(6, "mine "));
    assert!(unmarked["caveats"][0].as_str().unwrap().contains("more steps"), "{unmarked}");
}

#[test]
fn what_the_second_file_cannot_show_is_not_cleared() {
    let whole = &diff(fixture("adam-loop"), fixture("train-logged.txt"))["kernels"][0];
    assert_eq!(whole["unchecked_after"], json!(["multi-tensor-optimizer"]));
    let profile = checkout().join("tests/fixtures/profiles/pairs-raw.csv");
    run("diff", &[fixture("adam-loop"), profile], &[]).fails().says("pass two of a kind");
}
