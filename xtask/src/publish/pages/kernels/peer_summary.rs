//! The table that opens the peers page: a row for each workload and its peer.

use indexmap::IndexMap;

use crate::analysis::across_shapes::geometric_mean;
use crate::analysis::findings::Record;
use crate::analysis::peers::ROOFLINE;
use crate::catalog::format::device::Device;
use crate::catalog::syntax::markdown::anchor_for;
use crate::catalog::{Catalog, Planned};
use crate::publish::markdown::{Writer, table, text};
use crate::support::figure;

#[derive(PartialEq, Eq, Hash)]
struct Pairing<'a> {
    workload: &'a str,
    /// A library's label, or `None` for the roofline.
    library: Option<String>,
}

impl Pairing<'_> {
    fn figure(&self, ratio: f64) -> String {
        if self.library.is_some() { figure::speedup(ratio) } else { figure::share(ratio) }
    }
}

/// One experiment's best kernels on one device.
struct Ratios<'a> {
    record: Record<'a>,
    /// The peer's time over ours, at each shape. It is never empty.
    by_shape: Vec<f64>,
}

impl Ratios<'_> {
    fn geometric_mean(&self) -> f64 {
        geometric_mean(&self.by_shape)
    }

    fn has_many_shapes(&self) -> bool {
        self.by_shape.len() > MOST_LISTED_SHAPES
    }
}

/// With more shapes than this, a range or a row for each says too little, or too much.
pub const MOST_LISTED_SHAPES: usize = 8;

/// The heading of an experiment's own section. Where a workload has several best experiments in one
/// language, each goes by its own title.
pub fn section_title(catalog: &Catalog, experiment: &Planned) -> String {
    let is_sibling = |other: &Planned| {
        other.spec.best
            && other.id != experiment.id
            && other.id.workload() == experiment.id.workload()
            && other.spec.language == experiment.spec.language
    };
    if catalog.experiments.values().any(is_sibling) {
        return experiment.spec.title.clone();
    }
    let workload = catalog.workload_of(&experiment.id).map_or("", |workload| &workload.title);
    format!("{workload} in {}", experiment.spec.language)
}

pub fn render(writer: Writer) -> String {
    let catalog = writer.catalog;
    let devices = catalog.measured_devices();
    let mut header = vec!["Workload".to_owned(), "Against".to_owned()];
    header.extend(devices.iter().map(|device| format!("Our best on the {}", text(&device.model))));
    let mut rows = Vec::new();
    for (pairing, all_ratios) in pairings(catalog) {
        let Some(workload) = catalog.workloads.get(pairing.workload) else { continue };
        let peer = pairing.library.clone().unwrap_or_else(|| format!("the {ROOFLINE}"));
        let mut row = vec![text(&workload.title), text(&peer)];
        row.extend(devices.iter().map(|device| cell(writer, &pairing, &all_ratios, device)));
        rows.push(row);
    }
    let table = table(&header, rows);
    if table.is_empty() { table } else { writer.panel("peer-summary devices names-2", table) }
}

/// Those with a library come first.
fn pairings(catalog: &Catalog) -> IndexMap<Pairing<'_>, Vec<Ratios<'_>>> {
    let mut pairings: IndexMap<Pairing, Vec<Ratios>> = IndexMap::new();
    for record in catalog.all_records().filter(|record| record.experiment.spec.best) {
        let mut by_library: IndexMap<Option<String>, Vec<f64>> = IndexMap::new();
        for ours in record.best_kernels() {
            for standing in ours.standings() {
                let library = record.labeller().variant(&standing.peer.timed.name);
                by_library.entry(Some(library)).or_default().push(standing.ratio());
            }
            if let Some(share) = ours.roofline_standing() {
                by_library.entry(None).or_default().push(share);
            }
        }
        for (library, by_shape) in by_library {
            let pairing = Pairing { workload: record.experiment.id.workload(), library };
            pairings.entry(pairing).or_default().push(Ratios { record, by_shape });
        }
    }
    pairings.sort_by_key(|pairing, _| pairing.library.is_none());
    pairings
}

/// The best experiment in bold, and the others under it.
fn cell(writer: Writer, pairing: &Pairing, all_ratios: &[Ratios], device: &Device) -> String {
    let mut ranked: Vec<_> =
        all_ratios.iter().filter(|ratios| ratios.record.device.id == device.id).collect();
    ranked.sort_by(|a, b| b.geometric_mean().total_cmp(&a.geometric_mean()));
    // A mean of a few tuned shapes must not outrank one of many.
    ranked.sort_by_key(|ratios| !ratios.has_many_shapes());
    let Some((best, others)) = ranked.split_first() else { return "not measured".into() };
    let mut remarks = Vec::from_iter(mean(pairing, best));
    for other in others {
        remarks.push(format!(
            "{} in {}",
            range(pairing, other),
            language_link(writer, other.record)
        ));
        remarks.extend(mean(pairing, other));
    }
    let best = format!("**{}** in {}", range(pairing, best), language_link(writer, best.record));
    writer.above(best, remarks)
}

fn mean(pairing: &Pairing, ratios: &Ratios) -> Option<String> {
    let (mean, shapes) = (pairing.figure(ratios.geometric_mean()), ratios.by_shape.len());
    ratios.has_many_shapes().then(|| format!("geometric mean of {shapes} shapes: {mean}"))
}

/// `0.98–1.26×` against a library, and `72–88%` of the roofline.
fn range(pairing: &Pairing, ratios: &Ratios) -> String {
    let least = ratios.by_shape.iter().copied().fold(f64::INFINITY, f64::min);
    let most = ratios.by_shape.iter().copied().fold(0.0, f64::max);
    let (least, most) = (pairing.figure(least), pairing.figure(most));
    if least == most {
        return most;
    }
    format!("{}–{most}", least.trim_end_matches(['×', '%']))
}

fn language_link(writer: Writer, record: Record) -> String {
    let anchor = anchor_for(&section_title(writer.catalog, record.experiment));
    format!("[{}](#{anchor}){}", record.language(), writer.stale_mark(record.is_stale()))
}
