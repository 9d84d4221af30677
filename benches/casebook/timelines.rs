//! `diagnose` on large traces, made by repeating the events of the tests' traces.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::GzDecoder;
use serde_json::Value;

use crate::cost::{Cost, Limits};

const MEGABYTES: usize = 500;
/// One with many operators and shapes, one with Python's stacks, and one with graphs.
const TRACES: [&str; 3] = ["adam-loop.json.gz", "decode-eager.json.gz", "decode-graphed.json.gz"];

pub fn diagnose(limits: &mut Limits) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir()?;
    for name in TRACES {
        let file = File::open(root.join("tests/fixtures/timelines").join(name))?;
        let trace: Value = serde_json::from_reader(GzDecoder::new(file))?;
        let events = trace["traceEvents"].as_array().context("the trace has no events")?;
        let repeats = (MEGABYTES * 100_000).div_ceil(trace.to_string().len());
        let [tenth, whole] = ["tenth", "whole"].map(|size| folder.path().join(size));
        write_repeated(&trace["deviceProperties"], events, repeats, &tenth)?;
        write_repeated(&trace["deviceProperties"], events, 10 * repeats, &whole)?;
        let [tenth, whole] = [&tenth, &whole].map(|path| -> [&OsStr; 4] {
            ["diagnose".as_ref(), "--root".as_ref(), root.as_ref(), path.as_ref()]
        });
        let [tenth, whole] = Cost::least([&tenth, &whole])?;
        let count = 10 * repeats * events.len();
        println!("diagnose, {MEGABYTES} MB like {name}, {count} events: {whole}");
        limits.at_most("seconds", whole.seconds, 6.0);
        limits.at_most("megabytes", whole.megabytes, 500.0);
        limits.at_most("time over that of a tenth", whole.seconds / tenth.seconds, 12.0);
    }
    Ok(())
}

/// Each repeat follows the last in time, and has correlation ids of its own.
fn write_repeated(devices: &Value, events: &[Value], repeats: usize, path: &Path) -> Result<()> {
    let start_of = |event: &Value| event["ts"].as_f64().unwrap_or_default();
    let end_of = |event: &Value| start_of(event) + event["dur"].as_f64().unwrap_or_default();
    let start = events.iter().map(start_of).fold(f64::MAX, f64::min);
    let period = events.iter().map(end_of).fold(start, f64::max) - start;
    let correlation_of = |event: &Value| event["args"]["correlation"].as_u64();
    let correlations = events.iter().filter_map(correlation_of).max().unwrap_or_default() + 1;

    let mut file = BufWriter::new(File::create(path)?);
    write!(file, r#"{{"deviceProperties":{devices},"traceEvents":["#)?;
    let mut moved = events.to_vec();
    let mut separator = "";
    for repeat in 0..repeats {
        for (event, moved) in events.iter().zip(&mut moved) {
            let time = start_of(event) + repeat as f64 * period;
            moved["ts"] = ((time * 1e3).round() / 1e3).into();
            if let Some(correlation) = correlation_of(event) {
                moved["args"]["correlation"] = (correlation + repeat as u64 * correlations).into();
            }
            write!(file, "{separator}{moved}")?;
            separator = ",\n";
        }
    }
    write!(file, "]}}")?;
    Ok(file.flush()?)
}
