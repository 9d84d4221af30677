//! Every variant of an experiment: its times, and what its binary holds.

use indexmap::{IndexMap, IndexSet};

use crate::analysis::findings::{Reading, Record};
use crate::analysis::placeholder::Quantity;
use crate::catalog::format::experiment::LaunchMode;
use crate::catalog::format::measurement::{Binary, Timed};
use crate::catalog::plan::describe;
use crate::publish::markdown::side_by_side::{self, Cell};
use crate::publish::markdown::{Writer, blocks, code, joined, table, text, unbroken};
use crate::support::figure;

const SHORT_HASH: usize = 8;
/// A whole step launches dozens, of which those that are launched most often are named.
const LISTED_KERNELS: usize = 6;
/// How the names of the instructions that move data begin.
const MEMORY_INSTRUCTIONS: [&str; 8] =
    ["LDG", "STG", "LDL", "STL", "UTMALDG", "UTMASTG", "ATOM", "RED"];

pub fn render(writer: Writer, records: &[Record]) -> String {
    let times = side_by_side::figures(writer, ["Shape", "Variant"], records, |record| {
        record.all_readings().map(move |reading| time_cell(writer, reading))
    });
    let readings = records.iter().flat_map(|record| record.all_readings());
    let ours = readings.filter(|reading| !reading.timed.peer);
    // A binary that several shapes or devices ran gets one row.
    let (mut binaries, mut callables) = (IndexSet::new(), IndexSet::new());
    for Reading { timed, .. } in ours {
        match timed.launch {
            Some(launch) => callables.insert(callable_row(writer, timed, launch)),
            None => binaries.insert(binary_row(timed)),
        };
    }
    let mut parts = vec![
        times,
        table(&["Variant", "Code hash", "Instructions in the binary", "Parameters"], binaries),
        table(&["Variant", "Launched", "Kernels", "Parameters"], callables),
    ];
    for record in records {
        for note in &record.measurement.notes {
            parts.push(format!("{}: {}.", text(&record.device.model), text(note)));
        }
    }
    blocks(parts)
}

fn time_cell(writer: Writer, reading: Reading) -> Cell<2> {
    let rates = [Quantity::FlopRate, Quantity::ByteRate];
    let mut remarks: Vec<_> = rates.iter().filter_map(|rate| rate.figure(reading)).collect();
    remarks.push(format!("error {:.1e}", reading.timed.error.norm));
    let remarks = joined(remarks.iter().map(|remark| unbroken(remark)), ", ");
    Cell {
        row: side_by_side::shape_and_variant(writer, reading),
        content: writer.beside(figure::time(reading.time_ns()), Some(remarks)),
    }
}

fn binary_row(timed: &Timed) -> [String; 4] {
    let short_hash = |binary: &Binary| code(binary.code_hash.get(..SHORT_HASH).unwrap_or_default());
    [
        code(&timed.name),
        joined(timed.binaries.iter().map(short_hash), " "),
        joined(timed.binaries.iter().map(notable_instructions), "; "),
        text(&describe(&timed.params)),
    ]
}

/// PyTorch chooses its kernels as it runs, so their names take the place of a binary.
fn callable_row(writer: Writer, timed: &Timed, launch: LaunchMode) -> [String; 4] {
    let mut counts: IndexMap<&str, usize> = IndexMap::new();
    for launched in &timed.launches {
        *counts.entry(&launched.kernel).or_default() += 1;
    }
    counts.sort_by(|_, one, _, other| other.cmp(one));
    let listed = counts.iter().take(LISTED_KERNELS);
    let mut names = Vec::from_iter(
        listed.map(|(name, count)| writer.span("counter", format!("{count} × {}", code(name)))),
    );
    if counts.len() > LISTED_KERNELS {
        names.push("and others".into());
    }
    let how = match launch {
        LaunchMode::Graph => "as a graph",
        LaunchMode::Stream => "from the host",
    };
    [
        code(&timed.name),
        how.into(),
        writer.above(timed.launches.len().to_string(), names),
        text(&describe(&timed.params)),
    ]
}

/// The instructions that move data or use the Tensor Cores, with their counts.
fn notable_instructions(binary: &Binary) -> String {
    let notable = binary.instructions.iter().filter(|(kind, _)| {
        kind.ends_with("MMA") || MEMORY_INSTRUCTIONS.iter().any(|start| kind.starts_with(start))
    });
    joined(notable.map(|(kind, count)| format!("{count}\u{a0}{}", text(kind))), ", ")
}
