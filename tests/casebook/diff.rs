use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::sandbox::*;

fn profile(name: &str) -> PathBuf {
    checkout().join("tests/fixtures/profiles").join(name)
}

/// These rows of the first table of a raw page, numbered anew, without the columns in `dropped`.
fn launches(name: &str, rows: &[usize], dropped: &[&str]) -> NamedTempFile {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).from_path(profile(name)).unwrap();
    let records: Vec<_> = reader.into_records().map(Result::unwrap).collect();
    let file = NamedTempFile::new().unwrap();
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_path(&file).unwrap();
    let mut write = |id: &str, record: &csv::StringRecord| {
        let cells = record.iter().zip(&records[0]).skip(1);
        let kept = cells.filter(|(_, title)| !dropped.iter().any(|part| title.contains(part)));
        writer.write_record([id].into_iter().chain(kept.map(|(cell, _)| cell))).unwrap();
    };
    write("ID", &records[0]);
    write("", &records[1]);
    for (id, row) in rows.iter().enumerate() {
        write(&id.to_string(), &records[row + 2]);
    }
    file
}

fn diff(before: impl AsRef<Path>, after: impl AsRef<Path>, args: &[&str]) -> Ran {
    let files = [before.as_ref(), after.as_ref()];
    ran(casebook().args(["diff", "--root"]).arg(checkout()).args(files).args(args))
}

fn report(before: impl AsRef<Path>, after: impl AsRef<Path>) -> Value {
    serde_json::from_str(&diff(before, after, &["--json"]).succeeds().stdout).unwrap()
}

fn has(list: &Value, id: &str) -> bool {
    list.as_array().unwrap().contains(&json!(id))
}

#[test]
fn a_cure_clears_its_finding_and_undoing_it_brings_it_back() {
    let slow = launches("pairs-raw.csv", &[2, 4], &[]);
    let cured = launches("pairs-raw.csv", &[3, 5], &[]);
    let (forward, backward) = (report(&slow, &cured), report(&cured, &slow));
    let expected = [("order", "warp-shuffle-reduction"), ("function", "vectorized-access")];
    for (index, (paired_by, id)) in expected.into_iter().enumerate() {
        let (forward, backward) = (&forward["kernels"][index], &backward["kernels"][index]);
        assert_eq!(forward["paired_by"], paired_by);
        assert!(has(&forward["cleared"], id), "{forward}");
        assert_eq!(forward["cleared"], backward["appeared"]);
        assert_eq!(forward["before_ns"], backward["after_ns"]);
    }
    let shown = diff(&slow, &cured, &[]).succeeds().stdout;
    for text in ["630 µs → 89.2 µs, 7.06× faster", "12.9% → 90.6%", "gives no interval"] {
        assert!(shown.contains(text), "{text} is not in\n{shown}");
    }
}

#[test]
fn the_same_launches_show_no_change_in_any_layout() {
    for other in ["faults-raw.csv", "faults-details.csv", "raw-de.csv", "details-fr.txt"] {
        let report = report(profile("faults-raw.csv"), profile(other));
        let kernels = report["kernels"].as_array().unwrap();
        assert!(kernels.len() >= 2);
        for kernel in kernels {
            assert_eq!(kernel["name"], kernel["after_name"]);
            for list in ["cleared", "appeared", "counters"] {
                assert_eq!(kernel[list], json!([]), "{other}: {kernel}");
            }
        }
    }
}

#[test]
fn what_could_not_be_checked_is_neither_cleared_nor_new() {
    let whole = launches("faults-raw.csv", &[2], &[]);
    let partial = launches("faults-raw.csv", &[2], &["wavefronts", "conflicts"]);
    let (forward, backward) = (report(&whole, &partial), report(&partial, &whole));
    let (forward, backward) = (&forward["kernels"][0], &backward["kernels"][0]);
    assert!(has(&forward["unchecked_after"], "shared-bank-conflicts"), "{forward}");
    assert!(has(&backward["unchecked_before"], "shared-bank-conflicts"), "{backward}");
    assert_eq!((&forward["cleared"], &backward["appeared"]), (&json!([]), &json!([])));

    let failed = &report(&whole, profile("failed.txt"))["kernels"][0];
    assert_eq!(failed["cleared"], json!([]), "{failed}");
}

#[test]
fn fused_launches_add_up_and_a_removed_one_stands_alone() {
    let before = launches("faults-raw.csv", &[1, 2, 0, 3], &[]);
    let report = report(&before, launches("faults-raw.csv", &[7, 0], &[]));
    let fused = &report["kernels"][0];
    assert_eq!((&fused["name"], &fused["after_name"]), (&json!("a02 + a03"), &json!("a08")));
    assert_eq!(fused["before_ns"], 1_630_400.0 + 333_856.0);
    assert_eq!(report["only_before"], json!([{"name": "a04", "ids": [3], "total_ns": 1224224.0}]));
}

#[test]
fn repeats_are_shown_once_and_unlike_profiles_are_pointed_out() {
    let repeated = launches("faults-raw.csv", &[1, 1, 1], &[]);
    let shown = diff(&repeated, &repeated, &[]).succeeds().stdout;
    assert_eq!(shown.matches("a02").count(), 1, "{shown}");
    assert!(shown.contains("the median of 3 pairs") && !shown.contains("GPUs differ"), "{shown}");
    assert!(diff(&repeated, profile("2020.csv"), &[]).succeeds().stdout.contains("different"));
}

#[test]
fn launches_can_be_paired_by_hand_and_bad_input_is_named() {
    let file = profile("faults-raw.csv");
    assert!(diff(&file, &file, &["--pair", "1:0"]).succeeds().stdout.starts_with("a02\n→ a01"));
    diff(&file, &file, &["--pair", "1:99"]).fails().says("no launch of AFTER has the id 99");
    assert_eq!(diff(&file, &file, &["--pair", "1"]).code, Some(2));
    diff(&file, "absent.csv", &[]).fails().says("absent.csv: cannot open it");
    diff(&file, &file, &["--kernel", "zzz"]).fails().says("faults-raw.csv: no kernel has `zzz`");
}
