//! What tools and people do to an export on its way to us.

use std::io::Write;

use fastrand::Rng;
use regex::Regex;
use serde_json::json;

/// In the order in which they can happen: to a table's cells, to lines, and then to the file.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, strum::VariantArray)]
pub enum Change {
    UnitsDeleted,
    ColumnsDeleted,
    ColumnsShuffled,
    RowsSorted,
    RowsShuffled,
    Pandas,
    PandasWithIndex,
    Spreadsheet,
    Scientific,
    UpperCaseTitles,
    PaddedTitles,
    DecimalCommas,
    Tabs,
    Markdown,

    Notes,
    HardWrapped,
    WordWrapped,
    SecondProcess,
    TabsForSpaces,
    Collapsed,
    Indented,
    Colours,
    InterleavedRanks,
    Prefix,
    CountingPrefix,
    Quoted,
    NoBreakSpaces,
    AmongProse,
    DoubledLineEnds,
    NoLastLineEnd,

    DockerJson,
    Notebook,
    Utf16,
    Gzip,
}

type Table = Vec<Vec<String>>;

const PREFIXES: [&str; 7] = [
    "0: ",
    "[rank0]:",
    "[default0]:",
    "[1,0]<stdout>:",
    "trainer-1  | ",
    "[pod/bench-7d9f/main] ",
    "// ",
];
const NOTES: [&str; 5] =
    ["  <-- slow", " # was 12.5", " (2x of before)", " ← look", "   100% wrong"];

impl Change {
    pub fn is_to_cells(self) -> bool {
        self <= Self::Markdown
    }

    pub fn doubles_launches(self) -> bool {
        matches!(self, Self::SecondProcess | Self::InterleavedRanks)
    }

    /// If it may lose something, the words of which a message must have one.
    pub fn causes(self) -> &'static [&'static str] {
        match self {
            Self::UnitsDeleted => &["units is missing"],
            Self::HardWrapped | Self::WordWrapped => &["wrapped"],
            _ => &[],
        }
    }
}

pub fn apply(changes: &[Change], export: &str, rng: &mut Rng) -> Vec<u8> {
    let is_csv = export.contains("\"Kernel Name\"");
    let mut text = export.to_owned();
    if changes.iter().any(|change| change.is_to_cells()) {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).flexible(true).comment(Some(b'='));
        let rows = reader.from_reader(export.as_bytes()).into_deserialize();
        let mut table: Table = rows.map(Result::unwrap).collect();
        let width = table[0].len();
        table.iter_mut().for_each(|row| row.resize(width, String::new()));
        changes.iter().for_each(|&change| change_cells(change, &mut table, rng));
        text = write_table(&table, changes);
    }
    for &change in changes {
        text = change_lines(change, text, is_csv, rng);
    }
    let mut bytes = text.clone().into_bytes();
    if changes.contains(&Change::Utf16) {
        bytes = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    if changes.contains(&Change::Gzip) {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(&bytes).unwrap();
        bytes = encoder.finish().unwrap();
    }
    bytes
}

fn change_cells(change: Change, table: &mut Table, rng: &mut Rng) {
    let column = |title: &str| table[0].iter().position(|cell| cell == title);
    let all: Vec<usize> = (0..table[0].len()).collect();
    let without = |titles: &[&str]| -> Vec<usize> {
        all.iter().copied().filter(|&at| !titles.contains(&&*table[0][at])).collect()
    };
    match change {
        Change::UnitsDeleted if column("Metric Unit").is_none() => drop(table.remove(1)),
        Change::UnitsDeleted => *table = with_columns(table, &without(&["Metric Unit"])),
        Change::ColumnsDeleted => {
            let mut titles =
                ["Process ID", "Host Name", "Context", "Stream", "Device", "Rule Name"];
            rng.shuffle(&mut titles);
            *table = with_columns(table, &without(&titles[..4]));
        }
        Change::ColumnsShuffled => {
            let mut order = all.clone();
            rng.shuffle(&mut order[..all.len().min(14)]);
            *table = with_columns(table, &order);
        }
        Change::RowsSorted => {
            let by = column("Metric Name").or(column("gpu__time_duration.sum")).unwrap();
            table[1..].sort_by(|a, b| a[by].cmp(&b[by]));
        }
        Change::RowsShuffled => rng.shuffle(&mut table[1..]),
        Change::Pandas | Change::PandasWithIndex => {
            let empty = if rng.bool() { "" } else { "NaN" };
            for cell in table[1..].iter_mut().flatten() {
                match cell.parse::<f64>() {
                    Ok(number) => *cell = format!("{number:?}"),
                    Err(_) if cell.is_empty() || cell == "n/a" => *cell = empty.into(),
                    Err(_) => {}
                }
            }
            if change == Change::PandasWithIndex {
                for title in &["Unnamed: 0", ""][rng.usize(..2)..] {
                    table[0].insert(0, (*title).into());
                    table[1..]
                        .iter_mut()
                        .zip(0..)
                        .for_each(|(row, at)| row.insert(0, format!("{at}")));
                }
            }
        }
        Change::Spreadsheet => rewrite_numbers(table, |number| format!("{number}")),
        Change::Scientific => rewrite_numbers(table, |number| {
            if number > 1e6 {
                format!("{number:E}").replace('E', "E+")
            } else {
                format!("{number}")
            }
        }),
        Change::UpperCaseTitles => table[0].iter_mut().for_each(|it| it.make_ascii_uppercase()),
        Change::PaddedTitles => table[0].iter_mut().for_each(|it| *it = format!(" {it} ")),
        Change::DecimalCommas => {
            rewrite_numbers(table, |number| format!("{number}").replace('.', ","))
        }
        _ => {}
    }
}

fn with_columns(table: &Table, columns: &[usize]) -> Table {
    table.iter().map(|row| columns.iter().map(|&at| row[at].clone()).collect()).collect()
}

fn rewrite_numbers(table: &mut Table, write: impl Fn(f64) -> String) {
    for cell in table[1..].iter_mut().flatten() {
        if let Ok(number) = cell.replace(',', "").parse() {
            *cell = write(number);
        }
    }
}

fn write_table(table: &Table, changes: &[Change]) -> String {
    if changes.contains(&Change::Markdown) {
        let mut lines: Vec<_> =
            table.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        lines.insert(1, "|:---".repeat(table[0].len()) + "|\n");
        return lines.concat();
    }
    let delimiter = match changes {
        _ if changes.contains(&Change::Tabs) => b'\t',
        _ if changes.contains(&Change::DecimalCommas) => b';',
        _ => b',',
    };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    table.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn change_lines(change: Change, text: String, is_csv: bool, rng: &mut Rng) -> String {
    let each = |change: &mut dyn FnMut(usize, &str) -> String| -> String {
        text.lines().enumerate().map(|(at, line)| change(at, line) + "\n").collect()
    };
    let width = rng.usize(60..130);
    match change {
        Change::Notes if !is_csv => each(&mut |_, line| {
            let is_row = line.trim_start().contains("  ") && line.ends_with(char::is_numeric);
            format!("{line}{}", if is_row && rng.bool() { rng.choice(NOTES).unwrap() } else { "" })
        }),
        Change::HardWrapped => each(&mut |_, line| {
            let characters: Vec<char> = line.chars().collect();
            characters.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
        }),
        Change::WordWrapped => each(&mut |_, line| {
            let options = textwrap::Options::new(width).break_words(false);
            textwrap::fill(line, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
        }),
        Change::SecondProcess => {
            format!("{text}==PROF== Connected to process 9\nstep 1, 0.5\n{text}")
        }
        Change::TabsForSpaces if !is_csv => {
            Regex::new("  +").unwrap().replace_all(&text, "\t").into()
        }
        Change::Collapsed => {
            let spaces = Regex::new(" +").unwrap();
            each(&mut |_, line| spaces.replace_all(line.trim_matches(' '), " ").into())
        }
        Change::Indented => each(&mut |_, line| format!("    {line}")),
        Change::Colours => each(&mut |_, line| format!("\x1b[1;32m{line}\x1b[0m\x1b[K")),
        Change::InterleavedRanks => {
            let mut ranks = [text.lines().peekable(), text.lines().peekable()];
            let mut log = String::new();
            while ranks.iter_mut().any(|lines| lines.peek().is_some()) {
                let rank = rng.usize(..2);
                for line in ranks[rank].by_ref().take(rng.usize(1..4)) {
                    log += &format!("[rank{rank}]: {line}\n");
                }
            }
            log
        }
        Change::Prefix => {
            let prefix = rng.choice(PREFIXES).unwrap();
            each(&mut |_, line| format!("{prefix}{line}"))
        }
        Change::CountingPrefix => {
            let style = rng.usize(..3);
            each(&mut |at, line| match style {
                0 => format!("2026-03-01T10:{:02}:{:02}.{at}Z {line}", at / 60 % 60, at % 60),
                1 => format!("[{:02}:{:02}:00] {line}", at / 600, at / 10 % 60),
                _ => format!("{:>6}\t{line}", at + 1),
            })
        }
        Change::Quoted => each(&mut |_, line| format!("> > {line}").trim_end_matches(' ').into()),
        Change::NoBreakSpaces => text.replace(' ', "\u{a0}"),
        Change::AmongProse => format!(
            "# Notes\n\nIt ran for 3 ms, so:\n\n```text\n{text}```\n\n-----\n\n\
             The launch above has only 4 blocks, so the next step is to cut the rows into smaller \
             pieces, and to run it again with a grid of 264\n"
        ),
        Change::DoubledLineEnds => text.replace('\n', rng.choice(["\n\n", "\r\r\n"]).unwrap()),
        Change::NoLastLineEnd => text.trim_end_matches(['\r', '\n']).into(),
        Change::DockerJson => each(&mut |_, line| json!({"log": format!("{line}\n")}).to_string()),
        Change::Notebook => {
            let characters: Vec<char> = text.chars().collect();
            let outputs = characters.chunks(width * 7).flat_map(|chunk| {
                let text = String::from_iter(chunk);
                let pieces: Vec<_> = text.split_inclusive('\n').collect();
                [
                    json!({"name": "stdout", "text": pieces}),
                    json!({"name": "stderr", "text": "note\n"}),
                ]
            });
            let cell = json!({"cell_type": "code", "outputs": outputs.collect::<Vec<_>>()});
            format!("{:#}", json!({"cells": [cell], "nbformat": 4}))
        }
        _ => text,
    }
}
