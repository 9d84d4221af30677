//! Where figures came from, why to doubt them, and how to measure them again.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::escape::{code, fence, text};
use super::layout::{blocks, joined};
use super::writer::Writer;
use crate::analysis::findings::Record;
use crate::catalog::Planned;
use crate::catalog::format::measurement::{Counters, Run};
use crate::support::figure;

/// A warning for the records that are stale, and one for each that was throttled.
pub fn warnings(writer: Writer, records: &[Record]) -> String {
    let mut warnings = Vec::new();
    let stale = records.iter().filter(|record| record.is_stale());
    let runs =
        joined(stale.map(|record| format!("the {}'s run", text(&record.device.model))), " and ");
    if !runs.is_empty() {
        warnings
            .push(format!("**Stale.** The kernels or their settings have changed since {runs}."));
    }
    for record in records {
        let model = text(&record.device.model);
        if record.measurement.cases.iter().any(|case| case.is_throttled()) {
            warnings.push(format!(
                "**Throttled.** Too few of the {model}'s rounds ran at full clock, so all count."
            ));
        }
    }
    blocks(warnings.iter().map(|warning| writer.panel("caution", warning)))
}

/// For each record: the GPU, card, date and tools of its times, and those of its counters.
pub fn captions(writer: Writer, records: &[Record]) -> String {
    blocks(records.iter().map(|&record| writer.span("caption", caption(record))))
}

/// A chart's table, folded, with where its figures came from and how to measure them again.
pub fn folded_figures(writer: Writer, table: String, records: &[Record]) -> String {
    let Some(first) = records.first() else { return String::new() };
    let figures = blocks([table, captions(writer, records), command(&[first.experiment])]);
    writer.details("The figures of this chart, and how to measure them again", figures)
}

/// Ends a page with the caption of each record that its prose quotes, unless it has that already.
pub fn with_missing_captions(writer: Writer, page: String, quoted: &[Record]) -> String {
    let mut experiments_by_caption: IndexMap<String, BTreeSet<String>> = IndexMap::new();
    for &record in quoted {
        let caption = caption(record);
        if !page.contains(&caption) {
            experiments_by_caption.entry(caption).or_default().insert(code(&record.experiment.id));
        }
    }
    if experiments_by_caption.is_empty() {
        return page;
    }
    let captions = experiments_by_caption.into_iter().map(|(caption, experiments)| {
        let experiments = joined(experiments, ", ");
        writer.span("caption", format!("The counters above are from {experiments}. {caption}"))
    });
    blocks([page, writer.details("Where the counters in the text come from", blocks(captions))])
}

fn caption(record: Record) -> String {
    let measurement = record.measurement;
    let clocks = measurement.cases.iter().filter_map(|case| case.clock_mhz());
    let clock = match clocks.reduce(f64::min) {
        Some(mhz) => format!(", SM clock {} MHz between rounds", figure::whole(mhz)),
        None => String::new(),
    };
    let mut tools: Vec<_> = measurement.toolchain.iter().map(|pin| name_and_version(pin)).collect();
    tools.dedup();
    let counters = match record.counters() {
        Some(counters) => counters_caption(counters, &measurement.run),
        None => "No counters were collected.".to_owned(),
    };
    let whose =
        record.device.owner().map(|owner| format!(" by {}", text(owner))).unwrap_or_default();
    format!(
        "Times{whose}: {}, {}{clock}. {}. {counters}",
        text(&measurement.run.gpu.name),
        card_date_and_driver(&measurement.run),
        text(&tools.join(", ")),
    )
}

fn counters_caption(counters: &Counters, timing_run: &Run) -> String {
    let profiler = text(&counters.profiler);
    if counters.run == *timing_run {
        return format!("Counters: the same run, with {profiler}.");
    }
    format!("Counters: a separate run, {}, with {profiler}.", card_date_and_driver(&counters.run))
}

fn card_date_and_driver(run: &Run) -> String {
    text(&format!("card {}, {}, driver {}", run.gpu.card, run.day(), run.gpu.driver))
}

/// `package 1.0` for the pin `package[extra]==1.0`.
fn name_and_version(pin: &str) -> String {
    let Some((package, version)) = pin.split_once("==") else { return pin.to_owned() };
    let name = package.split('[').next().unwrap_or(package);
    format!("{name} {version}")
}

/// The command that measures these experiments. Its ids and extras need no quoting, since only
/// plain words load.
pub fn command(experiments: &[&Planned]) -> String {
    let ids = joined(experiments.iter().map(|experiment| experiment.id.to_string()), " ");
    let steps = experiments.iter().flat_map(|experiment| experiment.plan.steps());
    let extras: BTreeSet<_> = steps.filter_map(|step| step.build.extra.as_ref()).collect();
    let with: String = extras.into_iter().map(|extra| format!(" --with {extra}")).collect();
    fence("sh", &format!("casebook evidence --gpu --counters {ids}{with}"))
}
