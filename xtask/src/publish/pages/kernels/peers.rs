//! The best kernels beside the vendor's libraries.

use super::peer_summary::{self, MOST_LISTED_SHAPES, section_title};
use crate::analysis::findings::{Reading, Record};
use crate::analysis::peers::{ROOFLINE, Standing};
use crate::analysis::placeholder::Quantity;
use crate::catalog::Planned;
use crate::catalog::format::measurement::Sustained;
use crate::catalog::plan::describe;
use crate::publish::charts::shapes;
use crate::publish::markdown::side_by_side::{self, Cell};
use crate::publish::markdown::{Writer, blocks, code, provenance, text};
use crate::support::figure;

pub fn render(writer: Writer) -> String {
    let best = writer.catalog.experiments.values().filter(|experiment| experiment.spec.best);
    let sections = blocks(best.map(|experiment| experiment_section(writer, experiment)));
    blocks([peer_summary::render(writer), sections])
}

fn experiment_section(writer: Writer, experiment: &Planned) -> String {
    let catalog = writer.catalog;
    let records = catalog.records(&experiment.id);
    if records.is_empty() {
        return String::new();
    }
    let ratios = side_by_side::figures(writer, ["Shape", "Peer"], &records, |record| {
        let mut cells = Vec::new();
        for ours in record.best_kernels() {
            cells.extend(ours.standings().flat_map(|standing| against_library(writer, standing)));
            cells.extend(against_roofline(writer, ours));
        }
        cells
    });
    let summary = shapes::summary(writer, &records);
    let ratios = if experiment.plan.shapes.len() > MOST_LISTED_SHAPES && !summary.is_empty() {
        blocks([summary, writer.details("The figures at each shape", ratios)])
    } else {
        ratios
    };
    let winners = side_by_side::figures(writer, ["Shape"], &records, |record| {
        record.best_kernels().map(move |ours| winner(writer, ours))
    });
    let details = blocks([
        winners,
        provenance::captions(writer, &records),
        blocks(records.iter().filter_map(|&record| memcheck(writer, record))),
        provenance::command(&[experiment]),
    ]);
    blocks([
        format!("## {}", text(&section_title(catalog, experiment))),
        provenance::warnings(writer, &records),
        ratios,
        writer.details("The configurations that won, and how to measure again", details),
    ])
}

fn shape_name(writer: Writer, ours: Reading) -> String {
    writer.labelled(&ours.record.labeller().shape(&ours.case.shape), &ours.case.shape)
}

/// A cell for the bursts, and one for sustained load if that was timed.
fn against_library(writer: Writer, standing: Standing) -> Vec<Cell<2>> {
    let Standing { ours, peer, .. } = standing;
    let name = text(&ours.record.labeller().variant(&peer.timed.name));
    let speedup = ours.case.judge(peer.timed, ours.timed).speedup;
    let ratio = format!("**{}**", figure::fine_ratio(speedup.value));
    let rate = shared_rate(&[ours, peer]);
    let mut remarks = vec![burst_time("ours", ours, rate), burst_time("peer", peer, rate)];
    if let Some(share) = Quantity::RooflineShare.figure(ours) {
        remarks.push(format!("{share} of the roofline"));
    }
    let content = writer.above(writer.beside(ratio, Some(speedup.interval_text())), remarks);
    let mut cells = vec![Cell { row: [shape_name(writer, ours), name.clone()], content }];
    if let Some(ratio) = standing.sustained_ratio()
        && let Some(our_run) = ours.timed.sustained
        && let Some(peer_run) = peer.timed.sustained
    {
        let times = [sustained_time("ours", our_run), sustained_time("peer", peer_run)];
        cells.push(sustained_cell(writer, ours, name, ratio, times));
    }
    cells
}

/// Where no library was timed, the roofline is the peer. Otherwise this is empty.
fn against_roofline(writer: Writer, ours: Reading) -> Vec<Cell<2>> {
    let share = ours.roofline_share().filter(|_| ours.peer().is_none());
    let Some(share) = share else { return Vec::new() };
    let Some((bandwidth, compute)) = ours.ceilings() else { return Vec::new() };
    let rate = match compute {
        Some(compute) if ours.is_compute_bound() => figure::flop_rate(compute),
        _ => figure::byte_rate(bandwidth),
    };
    let limit = labelled_time("limit", ours.time_ns() * share, Some(rate));
    let ratio = format!("**{}**", figure::fine_ratio(share));
    let content =
        writer.above(ratio, [burst_time("ours", ours, shared_rate(&[ours])), limit.clone()]);
    let mut cells = vec![Cell { row: [shape_name(writer, ours), ROOFLINE.to_owned()], content }];
    if let Some(share) = ours.sustained_roofline_share()
        && let Some(our_run) = ours.timed.sustained
    {
        let times = [sustained_time("ours", our_run), limit];
        cells.push(sustained_cell(writer, ours, ROOFLINE.to_owned(), share, times));
    }
    cells
}

fn sustained_cell(
    writer: Writer,
    ours: Reading,
    peer: String,
    ratio: f64,
    times: [String; 2],
) -> Cell<2> {
    let shape = text(&ours.record.labeller().shape(&ours.case.shape));
    Cell {
        row: [writer.above(shape, ["under sustained load".into()]), peer],
        content: writer.above(figure::speedup(ratio), times),
    }
}

/// One rate for the readings of a cell, so that they can be compared.
fn shared_rate(readings: &[Reading]) -> Quantity<'static> {
    if readings.iter().any(|reading| reading.is_compute_bound()) {
        Quantity::FlopRate
    } else {
        Quantity::ByteRate
    }
}

fn burst_time(label: &str, reading: Reading, rate: Quantity) -> String {
    labelled_time(label, reading.time_ns(), rate.figure(reading))
}

fn sustained_time(label: &str, run: Sustained) -> String {
    let clock = run.sm_clock_mhz.map(|mhz| format!("{} MHz", figure::whole(mhz.into())));
    labelled_time(label, run.mean_ns as f64, clock)
}

fn labelled_time(label: &str, ns: f64, remark: Option<String>) -> String {
    match remark {
        Some(remark) => format!("{label} {}, {remark}", figure::time(ns)),
        None => format!("{label} {}", figure::time(ns)),
    }
}

fn winner(writer: Writer, ours: Reading) -> Cell<1> {
    let launches = ours.standings().flat_map(|standing| &standing.peer.timed.launches);
    let kernels = launches.map(|launch| writer.span("counter", code(&launch.kernel)));
    Cell {
        row: [shape_name(writer, ours)],
        content: writer.above(text(&describe(&ours.timed.params)), kernels),
    }
}

fn memcheck(writer: Writer, record: Record) -> Option<String> {
    let version = text(record.measurement.memcheck.as_ref()?);
    let model = text(&record.device.model);
    let mut checks = "memcheck".to_owned();
    let others = &record.measurement.barrier_checks;
    for (index, check) in others.iter().enumerate() {
        checks += if index + 1 == others.len() { " and " } else { ", " };
        checks += &text(check);
    }
    let passed = format!(
        "On the {model}, every configuration passed compute-sanitizer {version}'s {checks} at the small shapes."
    );
    Some(writer.span("caption", passed))
}
