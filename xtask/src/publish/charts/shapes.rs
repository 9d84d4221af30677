//! An experiment's first variant against its peer at every shape, grouped by the kind of shape.

use indexmap::IndexMap;

use super::bars::{self, Bar, Group, Row};
use crate::analysis::across_shapes::Spread;
use crate::analysis::findings::{Reading, Record};
use crate::analysis::peers::Standing;
use crate::publish::markdown::side_by_side::{self, Cell};
use crate::publish::markdown::{Medium, Outcome, Writer, blocks, provenance, text};
use crate::support::figure;

/// For those that meet none of the workload's `kinds`.
const OTHER_SHAPES: &str = "Other shapes";

pub fn render(writer: Writer, record: Record) -> String {
    let records = record.on_every_device();
    let figures = side_by_side::figures(writer, ["Shape"], &records, |record| {
        by_kind(record).into_values().flatten().map(|standing| figures_cell(writer, standing))
    });
    let chart = match writer.medium {
        Medium::Book => chart(&records),
        Medium::Plain => String::new(),
    };
    blocks([
        provenance::warnings(writer, &records),
        summary(writer, &records),
        chart,
        provenance::folded_figures(writer, figures, &records),
    ])
}

/// The geometric mean and the worst ratio, of all shapes and of each kind.
pub fn summary(writer: Writer, records: &[Record]) -> String {
    side_by_side::figures(writer, ["Shapes"], records, |record| {
        let mut groups = vec![("**All**".to_owned(), record.standings_by_shape())];
        let kinds = by_kind(record);
        if kinds.len() > 1 {
            groups.extend(kinds.into_iter().map(|(kind, standings)| (text(kind), standings)));
        }
        groups.into_iter().filter_map(move |(title, standings)| {
            Some(Cell { row: [title], content: spread_cell(writer, &Spread::of(&standings)?) })
        })
    })
}

/// In the order of the workload's `kinds`.
fn by_kind<'a>(record: Record<'a>) -> IndexMap<&'a str, Vec<Standing<'a>>> {
    let labeller = record.labeller();
    let mut kinds: IndexMap<_, _> = labeller.kinds().map(|kind| (kind, Vec::new())).collect();
    for standing in record.standings_by_shape() {
        let kind = labeller.kind(&standing.ours.case.shape).unwrap_or(OTHER_SHAPES);
        kinds.entry(kind).or_default().push(standing);
    }
    kinds.retain(|_, standings| !standings.is_empty());
    kinds
}

fn shape_label(reading: Reading) -> String {
    reading.record.labeller().shape(&reading.case.shape)
}

fn variant_label(reading: Reading) -> String {
    reading.record.labeller().variant(&reading.timed.name)
}

/// Empty unless the variant picks the fastest of several.
fn winner_label(ours: Reading) -> String {
    let Reading { record, case, timed } = ours;
    let gpu = &record.measurement.run.gpu;
    let shape = record.experiment.plan.shape(&case.shape);
    let names = shape.map(|shape| shape.names(&gpu.architecture, gpu.sms));
    record.labeller().config(&timed.name, &timed.params, &names.unwrap_or_default())
}

fn spread_cell(writer: Writer, spread: &Spread) -> String {
    let mean = format!("**{}**", figure::speedup(spread.geometric_mean));
    let worst_shape = text(&shape_label(spread.worst.ours));
    if spread.shapes == 1 {
        return writer.above(mean, [format!("at {worst_shape}")]);
    }
    let worst = format!("worst {}, at {worst_shape}", figure::speedup(spread.worst.ratio()));
    let mean = writer.beside(mean, Some(format!("geometric mean of {}", spread.shapes)));
    writer.above(mean, [worst])
}

fn chart(records: &[Record]) -> String {
    let mut rows_by_kind: IndexMap<&str, IndexMap<&str, Row>> = IndexMap::new();
    for &record in records {
        for (kind, standings) in by_kind(record) {
            for Standing { ours, peer, .. } in standings {
                let rows = rows_by_kind.entry(kind).or_default();
                let row = rows.entry(&ours.case.shape).or_insert_with(|| Row {
                    name: shape_label(ours),
                    remarks: vec![winner_label(ours)],
                    bars: Vec::new(),
                });
                let judged = ours.case.judge(peer.timed, ours.timed);
                let outcome = Outcome::of_comparison(judged.verdict);
                row.bars.push(Bar { device: record.device.model.clone(), judged, outcome });
            }
        }
    }
    let groups = rows_by_kind.into_iter().map(|(kind, rows)| Group {
        title: kind.to_owned(),
        remark: String::new(),
        rows: rows.into_values().collect(),
    });
    let caption = "The library's time over ours, with its 95% interval. The grey band around 1× is \
        the noise floor. Under a shape is the config that won on the device of its first bar.";
    bars::render(&Vec::from_iter(groups), caption)
}

fn figures_cell(writer: Writer, Standing { ours, peer, .. }: Standing) -> Cell<1> {
    let speedup = ours.case.judge(peer.timed, ours.timed).speedup;
    let ratio = format!("**{}**", figure::fine_ratio(speedup.value));
    let (our_time, peer_time) = (figure::time(ours.time_ns()), figure::time(peer.time_ns()));
    let times = format!("ours {our_time}, {} {peer_time}", text(&variant_label(peer)));
    Cell {
        row: [writer.labelled(&shape_label(ours), &ours.case.shape)],
        content: writer.above(
            writer.beside(ratio, Some(speedup.interval_text())),
            [times, text(&winner_label(ours))],
        ),
    }
}
