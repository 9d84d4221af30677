//! How far each speed-up moved when it was measured again, on the same card and on another.

use crate::analysis::findings::Finding;
use crate::analysis::repeat::Card;
use crate::analysis::stats::median;
use crate::catalog::format::device::Device;
use crate::publish::markdown::{Writer, blocks, code, table, text};
use crate::support::figure;

/// How far a finding's speed-up moved between runs. It is kept, since working it out is slow.
struct Drifts<'a> {
    finding: &'a Finding<'a>,
    same_card: Option<f64>,
    another_card: Option<f64>,
}

impl<'a> Drifts<'a> {
    fn of(finding: &'a Finding<'a>) -> Self {
        Self {
            finding,
            same_card: finding.drift_on(Card::Same),
            another_card: finding.drift_on(Card::Another),
        }
    }

    fn on(&self, card: Card) -> Option<f64> {
        match card {
            Card::Same => self.same_card,
            Card::Another => self.another_card,
        }
    }

    fn largest(&self) -> f64 {
        self.same_card.unwrap_or(0.0).max(self.another_card.unwrap_or(0.0))
    }
}

pub fn render(writer: Writer) -> String {
    let catalog = writer.catalog;
    let findings: Vec<_> =
        catalog.claims().flat_map(|claim| catalog.claim_findings(claim)).collect();
    blocks(catalog.measuring_devices().map(|device| device_tables(writer, device, &findings)))
}

/// Empty if nothing was measured twice on this device.
fn device_tables(writer: Writer, device: &Device, findings: &[Finding]) -> String {
    let on_device = findings.iter().filter(|finding| finding.record().device.id == device.id);
    let mut cases: Vec<_> = on_device.map(Drifts::of).collect();
    let summary = table(
        &["Second run on", ">Speed-ups compared", ">Median difference", ">Largest difference"],
        Card::ALL.into_iter().filter_map(|card| summary_row(device, &cases, card)),
    );
    if summary.is_empty() {
        return summary;
    }
    cases.sort_by(|a, b| b.largest().total_cmp(&a.largest()));
    let by_case = table(
        &["Case", ">In the book", ">Difference on one card", ">Between cards"],
        cases.iter().map(|case| case_row(writer, case)),
    );
    blocks([summary, writer.details("Case by case, the largest differences first", by_case)])
}

fn summary_row(device: &Device, cases: &[Drifts], card: Card) -> Option<[String; 4]> {
    let drifts: Vec<f64> = cases.iter().filter_map(|case| case.on(card)).collect();
    let largest = drifts.iter().copied().reduce(f64::max)?;
    let card = match card {
        Card::Same => "the same card",
        Card::Another => "another card",
    };
    Some([
        format!("{}, {card}", text(&device.model)),
        format!("{} of {}", drifts.len(), cases.len()),
        figure::fine_share(median(drifts)),
        format!("**{}**", figure::fine_share(largest)),
    ])
}

fn case_row(writer: Writer, case: &Drifts) -> [String; 4] {
    let Finding { comparison, judged, .. } = case.finding;
    let cell = |drift: Option<f64>| drift.map_or(figure::MISSING.into(), figure::fine_share);
    [
        format!(
            "{} {}",
            code(&comparison.claim.experiment),
            writer.span("under", text(comparison.id))
        ),
        figure::fine_ratio(judged.speedup.value),
        cell(case.same_card),
        cell(case.another_card),
    ]
}
