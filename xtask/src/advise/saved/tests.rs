use std::io::Write;

use serde_json::json;

use super::*;

const TABLE: &str = "  copy (4, 1, 1)x(32, 1, 1), Context 1, Stream 7\n    Section: Launch \
    Statistics\n    ----- -- --\n    # SMs SM 40\n    ----- -- --\n\n";

fn numbered(input: &[u8]) -> Vec<(usize, String)> {
    let mut lines = lines(input).unwrap();
    let mut all = Vec::new();
    while let Some(line) = lines.next().unwrap() {
        all.push((line.number, line.text.to_owned()));
    }
    all
}

fn cleaned(input: impl AsRef<[u8]>) -> String {
    numbered(input.as_ref()).into_iter().map(|(_, text)| text + "\n").collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn any_prefix_is_learned_from_its_place() {
    let csv = "\"ID\",\"Process ID\"\n\"0\",\"7\"\n";
    let indexed = ",ID,Process ID\n0,1.0,7.0\n";
    // `N` is a number that grows from line to line.
    for prefix in [
        "0: ",
        "[rank0]:",
        "[default3]:",
        "[1,0]<stdout>:",
        "trainer-1  | ",
        "[pod/bench-7d9f/main] ",
        "2026-03-01T10:00:N.1234567Z ",
        "[2026-03-01T10:00:N.123Z] [rank1]: ",
        "test\tRun ncu\t2026-03-01T10:00:N.5Z ",
        "2026-03-01 10:00:00,N - bench - INFO - ",
        "\x1b[36m(Worker pid=41)\x1b[0m ",
        "#12 N.345 ",
        "   N\t",
        "> > ",
        "// ",
        "# ",
        "+",
    ] {
        for text in [TABLE, csv, indexed] {
            let with_prefix = |(line, number): (&str, usize)| {
                let prefix = prefix.replace("INFO", "info").replace('N', &number.to_string());
                format!("{}\n", format!("{prefix}{line}").trim_end())
            };
            let saved: String = text.lines().zip(8..).map(with_prefix).collect();
            let trimmed = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
            assert_eq!(trimmed(&cleaned(&saved)), trimmed(text), "{saved}");
        }
    }
}

#[test]
fn a_writer_is_its_prefix_without_the_time() {
    let log = "10:00:01.5 [1,0]<stdout>:Section: A\n10:00:02.25 [1,1]<stdout>:Section: A\n\
        10:01:00.125 [1,0]<stdout>:-----\n";
    let mut lines = lines(log.as_bytes()).unwrap();
    let [first, second, third] = [(); 3].map(|()| lines.next().unwrap().unwrap().writer());
    assert!(first == third && first != second, "{first} {second} {third}");
}

#[test]
fn text_before_one_landmark_is_no_prefix() {
    let text = format!("copy -----\n{}{TABLE}", "\n".repeat(30));
    assert_eq!(cleaned(&text), text);
}

#[test]
fn decoration_and_compression_leave_no_trace() {
    let (start, end) = TABLE.as_bytes().split_at(30);
    let as_docker = |line| format!("{}\n", json!({"log": line, "stream": "stdout"}));
    for saved in [
        TABLE.replace(' ', "\u{a0}").into_bytes(),
        TABLE.replace('-', "─").replace("SM", "S\u{200b}M").into_bytes(),
        TABLE.replace('\n', "\x1b[0m\x1b[?25h\x1b]0;title\x07\r\n").into_bytes(),
        TABLE.split_inclusive('\n').map(as_docker).collect::<String>().into_bytes(),
        [gzip(start), gzip(end)].concat(),
        zstd::encode_all(TABLE.as_bytes(), 1).unwrap(),
    ] {
        assert_eq!(cleaned(saved), TABLE);
    }
}

#[test]
fn a_notebooks_streams_are_joined_and_keep_the_files_line_numbers() {
    let notebook = json!({"nbformat": 4, "cells": [
        {"cell_type": "markdown", "source": ["not printed"]},
        {"cell_type": "code", "outputs": [
            {"name": "stdout", "text": ["first\r\n", "sec"]},
            {"name": "stderr", "text": "warned\n"},
            {"name": "stdout", "text": "ond\nthird"},
            {"data": {"text/plain": ["shown"], "image/png": "AAAA"}},
        ]},
    ]});
    let text = serde_json::to_string_pretty(&notebook).unwrap();
    assert_eq!(cleaned(gzip(text.as_bytes())), "first\nsecond\nthird\nwarned\nshown\n");
    for (number, line) in numbered(text.as_bytes()) {
        assert!(text.lines().nth(number - 1).unwrap().contains(&line[..3]), "{line}");
    }
    let cut = lines(&text.as_bytes()[..200]).err().unwrap().to_string();
    assert!(cut.contains("notebook is cut short"), "{cut}");
}

#[test]
fn a_binary_format_is_named() {
    let tar = [&[b'a'; 257][..], b"ustar"].concat();
    for (start, name) in [
        (&b"NVIDIA Tegra Profiler Report 2\0"[..], "Nsight Systems"),
        (b"SQLite format 3\0", "SQLite"),
        (b"PK\x03\x04..xl/workbook.xml", "save the sheet as CSV"),
        (b"PK\x03\x04..profile.csv", "zip archive"),
        (&gzip(&tar), "tar archive"),
        (&gzip(&gzip(b"a")), "twice"),
        (&gzip(TABLE.as_bytes())[..40], "gzip data is cut short"),
        (b"\x89PNG\r\n", "image"),
        (b"%PDF-1.7", "PDF"),
        (b"\x7fELF", "cuobjdump"),
    ] {
        let error = lines(start).err().unwrap().to_string();
        assert!(error.contains(name), "{error}");
    }
}
