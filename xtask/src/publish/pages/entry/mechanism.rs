//! Whether each affected metric moved as claimed, and how the kernel's resources changed.

use indexmap::{IndexMap, IndexSet};

use crate::analysis::findings::{Finding, Record};
use crate::analysis::placeholder::Quantity;
use crate::catalog::format::entry::{Claim, Comparison, Direction, Effect, Entry, TIME};
use crate::publish::markdown::{Writer, side_by_side, unbroken};
use crate::publish::pages::reference::{metrics, timeline};
use crate::publish::pages::timelines;
use crate::support::figure;

/// These metrics are shown whether or not the entry says that they move.
const RESOURCES: [&str; 3] = ["registers", "local-bytes", "shared-bytes"];
/// A metric that changes by less than this share has not moved.
const LEAST_MOVE: f64 = 0.02;

/// One case of the claim, with a finding for each column's device, if it ran the case.
struct Case<'a> {
    name: String,
    findings: Vec<Option<Finding<'a>>>,
}

pub fn render(writer: Writer, claim: &Claim, records: &[Record], effects: &[Effect]) -> String {
    let records = worth_a_column(records, effects);
    let cases = cases(claim, &records);
    let mut rows = Vec::new();
    for effect in effects {
        rows.extend(metric_rows(writer, &cases, &effect.metric, Some(effect.direction)));
    }
    for id in RESOURCES {
        if effects.iter().all(|effect| effect.metric != id) {
            rows.extend(metric_rows(writer, &cases, id, None));
        }
    }
    writer
        .panel("mechanism", side_by_side::from_rows(writer, &["Mechanism", "Case"], &records, rows))
}

/// The same from the stored timelines, for the metrics that `entry`'s timeline triggers test.
pub fn in_timelines(writer: Writer, claim: &Claim, records: &[Record], entry: &Entry) -> String {
    let mut records = records.to_vec();
    records.retain(|record| record.all_readings().any(|reading| reading.timed.timeline.is_some()));
    if records.is_empty() {
        return String::new();
    }
    let cases = cases(claim, &records);
    let mut ids = IndexSet::from(timelines::OVERVIEW);
    ids.extend(entry.tested_timeline_metrics());
    let mut rows = Vec::new();
    for id in ids {
        if let Some(title) = timeline::metric_title(writer.catalog, id) {
            rows.extend(quantity_rows(writer, &cases, title, Quantity::Timeline(id), None));
        }
    }
    let titles = ["In a trace, for each call", "Case"];
    writer.panel("mechanism", side_by_side::from_rows(writer, &titles, &records, rows))
}

fn cases<'a>(claim: &'a Claim, records: &[Record<'a>]) -> Vec<Case<'a>> {
    let mut cases = Vec::new();
    for comparison in claim.comparisons() {
        let findings = records.iter().map(|record| record.finding(comparison)).collect();
        cases.push(Case { name: case_name(comparison), findings });
    }
    cases
}

/// Leaves out a device that has no counters and the first device's architecture, if every effect
/// needs a counter. Its column would only repeat the first one's resources.
fn worth_a_column<'a>(records: &[Record<'a>], effects: &[Effect]) -> Vec<Record<'a>> {
    let Some(first) = records.first() else { return Vec::new() };
    let needs_counter = |effect: &Effect| {
        first.catalog.metric(&effect.metric).is_some_and(|metric| metric.counter.is_some())
    };
    let adds_figures = |record: &&Record| {
        record.device.id == first.device.id
            || record.device.architecture != first.device.architecture
            || record.counters().is_some()
            || !effects.iter().all(needs_counter)
    };
    records.iter().filter(adds_figures).copied().collect()
}

fn metric_rows(
    writer: Writer,
    cases: &[Case],
    id: &str,
    claimed: Option<Direction>,
) -> Vec<Vec<String>> {
    let title = match writer.catalog.metric(id) {
        Some(metric) => metrics::link(writer, id, metric),
        None if id == TIME => "Time".to_owned(),
        None => return Vec::new(),
    };
    let expectation = claimed.map(|direction| format!("should go {}", direction.key()));
    let title = writer.beside(title, expectation);
    quantity_rows(writer, cases, title, Quantity::from_key(id), claimed)
}

/// Cases with the same figures share a row, and only the first row has the title.
fn quantity_rows(
    writer: Writer,
    cases: &[Case],
    title: String,
    quantity: Quantity,
    claimed: Option<Direction>,
) -> Vec<Vec<String>> {
    let mut cases_by_cells: IndexMap<Vec<String>, Vec<String>> = IndexMap::new();
    for case in cases {
        let cells = case.findings.iter().map(|finding| {
            let cell =
                finding.as_ref().and_then(|finding| cell(writer, finding, quantity, claimed));
            cell.unwrap_or(figure::MISSING.into())
        });
        cases_by_cells.entry(cells.collect()).or_default().push(case.name.clone());
    }
    let mut rows = Vec::new();
    for (cells, names) in cases_by_cells {
        let names = if names.len() == cases.len() { "all".to_owned() } else { names.join(", ") };
        let title = if rows.is_empty() { title.clone() } else { String::new() };
        rows.push([vec![title, names], cells].concat());
    }
    rows
}

/// By its number in the tables of targets and controls, which stand just above.
fn case_name(comparison: Comparison) -> String {
    unbroken(&format!("{} {}", comparison.role.key(), comparison.number()))
}

fn cell(
    writer: Writer,
    finding: &Finding,
    quantity: Quantity,
    claimed: Option<Direction>,
) -> Option<String> {
    let before = quantity.value(finding.before)?;
    let after = quantity.value(finding.after)?;
    let outcome = claimed.map(|direction| moved(direction, before, after).to_owned());
    Some(writer.beside(before_and_after(finding, quantity)?, outcome))
}

/// `2.10 ms → 1.33 ms`
pub fn before_and_after(finding: &Finding, quantity: Quantity) -> Option<String> {
    let before = quantity.figure(finding.before)?;
    let after = quantity.figure(finding.after)?;
    Some(format!("{} → {}", unbroken(&before), unbroken(&after)))
}

fn moved(claimed: Direction, before: f64, after: f64) -> &'static str {
    if (after - before).abs() <= LEAST_MOVE * before.abs().max(after.abs()) {
        "did not move"
    } else if (after > before) == (claimed == Direction::Up) {
        "as claimed"
    } else {
        "the other way"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_metric_may_move_either_way_or_not_at_all() {
        let from_100 = |after| moved(Direction::Down, 100.0, after);
        assert_eq!(
            [50.0, 99.0, 150.0].map(from_100),
            ["as claimed", "did not move", "the other way"]
        );
        assert_eq!(
            [0.0, 5.0].map(|after| moved(Direction::Up, 0.0, after)),
            ["did not move", "as claimed"]
        );
    }
}
