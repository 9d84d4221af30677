//! The configs of a variant that picks the fastest: how often each was tried, and how often it won.

use std::collections::BTreeSet;

use crate::analysis::across_shapes::{Tally, tallies};
use crate::analysis::findings::Record;
use crate::analysis::stats::median_ns;
use crate::catalog::plan::Variant;
use crate::catalog::syntax::expr::Names;
use crate::publish::markdown::{Writer, blocks, table, text};
use crate::support::figure;

/// The winners come first, and the others are folded.
pub fn render(writer: Writer, record: Record, variant: &str) -> String {
    let Some(variant) = record.experiment.plan.variant(variant) else { return String::new() };
    let (mut winners, mut losers) = (Vec::new(), Vec::new());
    for (candidate, tally) in variant.candidates.iter().zip(tallies(record, variant)) {
        let Tally { tried, won, largest_lead } = tally;
        let label =
            text(&record.labeller().config(&variant.name, &candidate.params, &Names::new()));
        if won > 0 {
            let lead = largest_lead.map_or(figure::MISSING.into(), figure::speedup);
            winners.push([label, tried.to_string(), won.to_string(), lead]);
        } else if tried > 0 {
            losers.push([label, tried.to_string()]);
        }
    }
    let mut parts = vec![
        writer
            .panel("figures", table(&["Config", ">Tried at", ">Won at", ">Largest lead"], winners)),
        writer.span("caption", caption(record, variant)) + &writer.stale_mark(record.is_stale()),
    ];
    if !losers.is_empty() {
        let losers = writer.panel("figures", table(&["Config", ">Tried at"], losers));
        parts.push(writer.details("The configs that were tried and never won", losers));
    }
    blocks(parts)
}

fn caption(record: Record, variant: &Variant) -> String {
    let steps = variant.candidates.iter().flat_map(|candidate| &candidate.steps);
    let builds = BTreeSet::from_iter(steps.map(|step| step.build.key())).len();
    let mut caption = format!(
        "Counts of shapes on the {}. A lead is the runner-up's time over the winner's. \
        Configs in all: {}. Builds: {builds}.",
        text(&record.device.model),
        variant.candidates.len(),
    );
    let readings =
        || record.measurement.cases.iter().filter_map(|case| case.variant(&variant.name));
    let searches_ns = Vec::from_iter(readings().filter_map(|timed| timed.search_ns));
    if !searches_ns.is_empty() {
        let most_tried = readings().map(|timed| timed.search.len()).max().unwrap_or(0);
        let time = figure::time(median_ns(&searches_ns));
        caption +=
            &format!(" A search tried at most {most_tried} configs, and took a median of {time}.");
    }
    caption
}
