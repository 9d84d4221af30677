//! Variants that build on each other, each as the rate that it adds to the one before.

use super::canvas::{Canvas, MARGIN, WIDTH};
use crate::analysis::findings::{Reading, Record};
use crate::analysis::placeholder::Quantity;
use crate::analysis::verdict::Judged;
use crate::catalog::format::Verdict;
use crate::publish::markdown::side_by_side::{self, Cell};
use crate::publish::markdown::{NOT_MEASURED, Outcome, Writer, blocks, provenance, text};
use crate::support::figure;

const TITLE_HEIGHT: f64 = 22.0;
const ROW_HEIGHT: f64 = 42.0;

struct Step<'a> {
    reading: Reading<'a>,
    /// `None` for the first step, and for a peer.
    gain: Option<Gain<'a>>,
}

/// How a step compares with the one before it.
struct Gain<'a> {
    previous: Reading<'a>,
    judged: Judged,
}

pub fn render(writer: Writer, record: Record, shape: &str) -> String {
    let mut records = record.on_every_device();
    records.retain(|record| record.measurement.case(shape).is_some());
    let readings = records.iter().flat_map(|record| record.readings(shape));
    let Some(fastest_ns) = readings.map(Reading::time_ns).reduce(f64::min) else {
        return NOT_MEASURED.into();
    };
    let charts = records.iter().map(|&record| chart(record, shape, fastest_ns));
    let figures = side_by_side::figures(writer, ["Step"], &records, |record| {
        steps(record, shape).into_iter().map(move |step| cell(writer, step))
    });
    let caption = format!(
        "{}: {}. Each bar is the rate that a step adds, and each ratio is against the step before.",
        record.language(),
        record.labeller().shape(shape),
    );
    blocks([
        provenance::warnings(writer, &records),
        side_by_side::charts(writer, charts),
        writer.span("caption", text(&caption)),
        provenance::folded_figures(writer, figures, &records),
    ])
}

fn steps<'a>(record: Record<'a>, shape: &str) -> Vec<Step<'a>> {
    let mut steps: Vec<Step> = Vec::new();
    for reading in record.readings(shape) {
        let gain = match steps.last() {
            Some(last) if !reading.timed.peer => Some(Gain {
                previous: last.reading,
                judged: reading.case.judge(last.reading.timed, reading.timed),
            }),
            _ => None,
        };
        steps.push(Step { reading, gain });
    }
    steps
}

fn label(reading: Reading) -> String {
    let label = reading.record.labeller().variant(&reading.timed.name);
    if reading.timed.peer { format!("{label} (the peer)") } else { label }
}

fn cell(writer: Writer, Step { reading, gain }: Step) -> Cell<1> {
    let mut time = figure::time(reading.time_ns());
    let peer_ratio = Quantity::PeerRatio.figure(reading).filter(|_| !reading.timed.peer);
    let against_peer = peer_ratio.map(|ratio| format!("{ratio} against the peer"));
    let content = match gain {
        None => writer.above(time, against_peer),
        Some(Gain { judged, .. }) => {
            if let Some(against_peer) = against_peer {
                time += &format!(", {against_peer}");
            }
            let interval = judged.speedup.interval_text();
            let speedup = writer.judged(judged, Outcome::of_comparison(judged.verdict));
            writer.above(writer.beside(speedup, Some(interval)), [time])
        }
    };
    Cell { row: [writer.labelled(&label(reading), &reading.timed.name)], content }
}

/// `fastest_ns` is over all devices, so that their charts have one scale.
fn chart(record: Record, shape: &str, fastest_ns: f64) -> String {
    let right = WIDTH - MARGIN;
    let x = |reading: Reading| fastest_ns / reading.time_ns() * right;
    let mut canvas = Canvas::default();
    canvas.label("title", [0.0, 9.0], &record.device.model);
    let mut top = TITLE_HEIGHT;
    for Step { reading, gain } in steps(record, shape) {
        // A step with nothing before it starts at zero, in the neutral colour.
        let from = gain.as_ref().map_or(0.0, |gain| x(gain.previous));
        let colour = gain.as_ref().map_or(Verdict::NoEffect, |gain| gain.judged.verdict);
        let to = x(reading);
        // A workload in Python need not count its operations.
        let rate = Quantity::FlopRate.figure(reading).unwrap_or(figure::time(reading.time_ns()));
        let value = match gain {
            Some(gain) => format!("{}, {rate}", figure::speedup(gain.judged.speedup.value)),
            None => rate,
        };
        canvas.label("", [0.0, top + 9.0], &label(reading));
        canvas.label(&format!("value end {colour}"), [right, top + 9.0], &value);
        canvas.rect("track", [0.0, from], top + 19.0, 16.0);
        let visible_end = if (to - from).abs() < 1.0 { from + 1.0 } else { to };
        canvas.rect(&format!("bar {colour}"), [from, visible_end], top + 19.0, 16.0);
        top += ROW_HEIGHT;
    }
    canvas.finish(top, "The rate that each step adds; the table below holds the figures")
}
