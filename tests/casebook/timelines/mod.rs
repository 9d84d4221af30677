//! `diagnose` and `diff` on timelines.

mod catalog;
mod damage;
mod diff;
mod made_up;
mod mechanisms;
mod recorded;
mod tables;

use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::sandbox::*;

fn fixture(name: &str) -> PathBuf {
    let file = if name.contains('.') { name.to_owned() } else { format!("{name}.json.gz") };
    checkout().join("tests/fixtures/timelines").join(file)
}

fn text_of(name: &str) -> String {
    let mut text = String::new();
    let file = std::fs::File::open(fixture(name)).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

fn saved(content: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    file
}

fn run(command: &str, files: &[impl AsRef<Path>], args: &[&str]) -> Ran {
    let files = files.iter().map(AsRef::as_ref);
    ran(casebook().args([command, "--root"]).arg(checkout()).args(files).args(args))
}

fn timelines_in(ran: &Ran) -> Vec<Value> {
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    report["timelines"].as_array().unwrap().clone()
}

/// One for each file, which must read without a warning.
fn diagnose<const N: usize>(files: [impl AsRef<Path>; N]) -> [Value; N] {
    let ran = run("diagnose", &files, &["--json"]).succeeds();
    assert_eq!(ran.stderr, "");
    let timelines = timelines_in(&ran);
    timelines.iter().for_each(check_sums);
    timelines.try_into().unwrap()
}

fn findings(timeline: &Value) -> Vec<&str> {
    let findings = timeline["findings"].as_array().unwrap();
    findings.iter().map(|finding| finding["id"].as_str().unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// What holds of every timeline.
fn check_sums(timeline: &Value) {
    let findings = timeline["findings"].as_array().unwrap();
    let savings = Vec::from_iter(findings.iter().map(|finding| number(&finding["saving_ns"])));
    assert!(savings.is_sorted_by(|a, b| a >= b), "{savings:?}");
    assert!(savings.iter().sum::<f64>() <= number(&timeline["span_ns"]), "{timeline}");
    assert!(number(&timeline["busy_ns"]) <= number(&timeline["span_ns"]), "{timeline}");
}
