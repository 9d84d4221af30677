//! Each variant's stored timeline, with what `diagnose` finds in it.

use super::reference::timeline::metric_title;
use crate::advise::timeline::{Timeline, TimelineDiagnosis, TimelineRules};
use crate::analysis::findings::{Reading, Record};
use crate::analysis::placeholder::Quantity;
use crate::catalog::Article;
use crate::publish::markdown::{NOT_MEASURED, Writer, blocks, joined, provenance, table, text};
use crate::support::figure;

/// What every timeline shows, whatever its entry tests.
pub const OVERVIEW: [&str; 2] = ["kernels", "idle-share"];

pub fn render(writer: Writer, record: Record, shape: &str) -> String {
    let readings = Vec::from_iter(record.readings(shape));
    let is_traced = readings.iter().any(|reading| reading.timed.timeline.is_some());
    let Some(rules) = TimelineRules::new(writer.catalog).ok().filter(|_| is_traced) else {
        return NOT_MEASURED.into();
    };
    let mut header = vec!["Variant".to_owned(), "Time".to_owned()];
    header.extend(OVERVIEW.map(|id| metric_title(writer.catalog, id).unwrap_or(id.into())));
    header.push("What `diagnose` finds".into());
    let rows = readings.into_iter().map(|reading| {
        let quantities = [Quantity::Time].into_iter().chain(OVERVIEW.map(Quantity::Timeline));
        let figures = quantities.map(|quantity| quantity.figure(reading));
        let cells = figures.chain([findings(writer, &rules, reading)]);
        let mut row = vec![text(&record.labeller().variant(&reading.timed.name))];
        row.extend(cells.map(|cell| cell.unwrap_or(figure::MISSING.into())));
        row
    });
    let caption = format!(
        "On the {}. Each finding has the share of the time that it could save.",
        record.device.model
    );
    blocks([
        provenance::warnings(writer, &[record]),
        writer.panel("figures", table(&header, rows)),
        writer.span("caption", text(&caption)),
    ])
}

fn findings(writer: Writer, rules: &TimelineRules, reading: Reading) -> Option<String> {
    let architecture = &reading.record.measurement.run.gpu.architecture;
    let timeline = Timeline::of_summary(reading.timeline_summary()?, architecture);
    let findings = TimelineDiagnosis::new(rules, &timeline, &[]).findings;
    if findings.is_empty() {
        return Some("nothing".into());
    }
    let cells = findings.iter().map(|finding| {
        let link = writer.link(text(&finding.entry.id), Article::Entry(finding.entry).path());
        format!("{link} {}", figure::share(finding.share))
    });
    Some(joined(cells, ", "))
}
