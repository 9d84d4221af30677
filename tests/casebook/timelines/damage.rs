//! Traces that are old, cut short, damaged or empty.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

#[test]
fn the_names_and_quirks_of_old_versions_read_alike() {
    let mut old = text_of("item-each-step");
    for (new_name, old_name) in [
        ("\"cpu_op\"", "\"Operator\""),
        ("\"cuda_runtime\"", "\"Runtime\""),
        ("\"cuda_driver\"", "\"Runtime\""),
        ("\"kernel\"", "\"Kernel\""),
        ("\"gpu_memcpy\"", "\"Memcpy\""),
        ("\"tid\": 7,", "\"tid\": \"stream 7\","),
        ("\"bytes\": 2", "\"bytes\": 2, \"memory bandwidth (GB/s)\": inf"),
        ("}\n]}", "},\n]}"),
    ] {
        assert!(old.contains(new_name), "{new_name}");
        old = old.replace(new_name, old_name);
    }
    let list = &old[old.find("\"traceEvents\": ").unwrap() + 15..old.rfind('}').unwrap()];
    let (old, list) = (saved(&old), saved(list));
    let [new, old, list] = diagnose([&*fixture("item-each-step"), old.path(), list.path()]);
    assert_eq!(findings(&new), ["host-synchronization"]);
    assert_eq!((&old["findings"], &list["findings"]), (&new["findings"], &new["findings"]));
}

#[test]
fn a_truncated_trace_gives_what_it_holds_with_a_warning() {
    let text = text_of("adam-loop");
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    let compressed = encoder.finish().unwrap();
    let small = std::fs::read(fixture("gelu-by-hand")).unwrap();
    let last_event = text.rfind("{\"ph\"").unwrap();
    let mut files = Vec::from_iter([0, 1, 9, 40].map(|more| saved(&text[..last_event + more])));
    files.push(saved(&text[..text.len() * 9 / 10]));
    files.push(saved(&compressed[..compressed.len() * 9 / 10]));
    files.push(saved(&small[..small.len() * 9 / 10]));

    let ran = run("diagnose", &files, &["--json"]).succeeds();
    assert_eq!(ran.stderr.matches("the trace is cut short").count(), files.len(), "{}", ran.stderr);
    let last_line = text[..last_event].lines().count() + 1;
    assert!(
        ran.stderr.contains(&format!("{}:{last_line}: ", files[1].path().display())),
        "{}",
        ran.stderr
    );
    for timeline in timelines_in(&ran) {
        check_sums(&timeline);
        assert!(!findings(&timeline).is_empty(), "{timeline}");
    }
}

#[test]
fn a_damaged_event_is_left_out_and_its_line_is_given() {
    let text = text_of("gelu-by-hand");
    let at = text.find("aten::tanh").unwrap();
    let file = saved(text.replacen("aten::tanh", "say \"tanh\"", 1));
    let line = text[..at].lines().count();
    let ran = run("diagnose", &[&file], &["--json"])
        .succeeds()
        .says(&format!(":{line}: left out 1 damaged event"));
    assert_eq!(findings(&timelines_in(&ran)[0]), ["kernel-fusion"]);
}

#[test]
fn a_trace_with_no_gpu_events_says_how_to_record_them() {
    let text = text_of("gelu-by-hand");
    let on_host = saved(text.replace("\"kernel\"", "\"cpu_op\""));
    let empty = saved(r#"{"traceEvents": []}"#);
    let ran = run("diagnose", &[on_host, empty], &[]).fails();
    assert_eq!(ran.stderr.matches("ProfilerActivity.CUDA").count(), 2, "{}", ran.stderr);
    let cut = saved(&text[..text.find("\"kernel\"").unwrap()]);
    run("diagnose", &[cut], &[]).fails().says("cut short (truncated), before any GPU event");
}

#[test]
fn no_value_of_any_field_causes_a_panic_or_a_figure_that_is_no_number() {
    let values =
        ["-1", "0", "1e308", "-1e308", "99999999999999999999", "null", "\"x\"", "[[]]", "{}"];
    let fields = ["ts", "dur", "pid", "tid", "name", "cat", "correlation", "bytes", "args", "id"];
    let text = text_of("item-each-step");
    let lines = Vec::from_iter(text.lines());
    let short = [&lines[..30], &lines[lines.len() - 40..]].concat().join("\n");
    let mut files = Vec::new();
    for field in fields {
        let pattern =
            regex::Regex::new(&format!(r#""{field}": ("[^"]*"|\{{[^}}]*\}}|[\d.]+)"#)).unwrap();
        for value in values {
            // In every other event, so that sound and unsound ones meet.
            let mut count = 0;
            let changed = pattern.replace_all(&short, |found: &regex::Captures| {
                count += 1;
                if count % 2 == 1 { format!("\"{field}\": {value}") } else { found[0].to_owned() }
            });
            files.push(saved(&*changed));
        }
    }
    let ran = run("diagnose", &files, &["--all"]);
    assert!(matches!(ran.code, Some(0 | 1)) && !ran.stderr.contains("panicked"), "{}", ran.stderr);
    assert!(ran.stdout.matches("  Span ").count() > files.len() / 2);
    assert!(!regex::Regex::new(r"\b(NaN|inf)\b").unwrap().is_match(&ran.stdout), "{}", ran.stdout);
}
