//! A timeline's findings: what each could save, where, and what to type.

use crate::advise::KernelName;
use crate::advise::timeline::{Culprit, Detail, TimelineDiagnosis, TimelineFinding};
use crate::commands::diagnose::layout::Rows;
use crate::support::figure;
use crate::support::text::cut;

const MOST_CULPRITS: usize = 3;
/// An operator with a smaller part is named only if it has the largest.
const LEAST_CULPRIT_SHARE: f64 = 0.05;
const LONGEST_OPERATOR: usize = 50;

pub fn render(diagnosis: &TimelineDiagnosis, shows_all: bool) -> String {
    if diagnosis.findings.is_empty() {
        return "No finding: no fault between the kernels takes enough of the time.".into();
    }
    let mut lines = vec!["Findings, by the time that they could save".to_owned()];
    for (index, finding) in diagnosis.findings.iter().enumerate() {
        let mark = if finding.is_likely { " (likely)" } else { "" };
        lines.push(format!("  {}. {}: {}{mark}", index + 1, finding.entry.id, finding.entry.title));
        lines.extend(details(finding, diagnosis, shows_all));
    }
    let mut all_culprits = diagnosis.findings.iter().flat_map(|finding| finding.culprits);
    if diagnosis.timeline.detail == Detail::HostAndGpu
        && all_culprits.all(|culprit| culprit.place.is_none())
    {
        lines.push(
            "To see which of your functions these are in, record with `with_stack=True`.".into(),
        );
    }
    lines.join("\n")
}

fn details(
    finding: &TimelineFinding,
    diagnosis: &TimelineDiagnosis,
    shows_all: bool,
) -> Vec<String> {
    let entry = finding.entry;
    let mut rows = Rows::new(5);
    rows.add("Saves", &saving(finding, diagnosis));
    rows.add(
        "Where",
        &culprits(finding.culprits, if shows_all { usize::MAX } else { MOST_CULPRITS }).join("\n"),
    );
    match entry.fix.as_ref().filter(|_| !diagnosis.timeline.is_from_pytorch()) {
        Some(fix) => rows.add("Fix", &format!("{fix}\n(PyTorch) {}", finding.trigger.fix)),
        None => rows.add("Fix", &finding.trigger.fix),
    }
    rows.add("Sign", &finding.trigger.sign);
    if shows_all {
        let values = finding.trigger.when.iter().filter_map(|condition| {
            let (title, unit) = diagnosis.vocabulary.describe(&condition.metric)?;
            Some(format!("{title} = {}", unit.format(*diagnosis.values.get(&condition.metric)?)))
        });
        rows.add("Values", &Vec::from_iter(values).join("\n"));
    }
    rows.add("Catch", entry.catch.as_deref().unwrap_or_default());
    rows.add_unwrapped("Read", &format!("casebook show {} --language pytorch", entry.id));
    rows.lines
}

fn saving(finding: &TimelineFinding, diagnosis: &TimelineDiagnosis) -> String {
    let mut text = format!("up to {}", figure::time(finding.saving_ns));
    if let Some(steps) = diagnosis.timeline.steps.filter(|&steps| steps > 1) {
        text += &format!(" ({} a step)", figure::time(finding.saving_ns / steps as f64));
    }
    text += &format!(", or {} of the time", figure::share(finding.share));
    if finding.is_likely {
        text += ". That is a rough estimate, which a trace of the PyTorch profiler would settle.";
    } else if finding.rests_on_host_time {
        text += ". The profiler inflates host time, so that is an estimate: time the change without it.";
    }
    text
}

/// A phrase for each of the largest.
pub fn culprits(all: &[Culprit], most: usize) -> Vec<String> {
    let notable = all
        .iter()
        .enumerate()
        .filter(|(rank, each)| *rank == 0 || each.share >= LEAST_CULPRIT_SHARE);
    let phrases = notable.take(most).map(|(_, culprit)| {
        format!(
            "{} × {} ({})",
            figure::whole(culprit.count as f64),
            named(culprit),
            figure::share(culprit.share)
        )
    });
    phrases.collect()
}

pub fn named(culprit: &Culprit) -> String {
    let mut parts =
        vec![cut(&KernelName::new(&culprit.operator).without_noise(), LONGEST_OPERATOR)];
    parts.extend(culprit.sizes.clone());
    parts.extend(
        culprit
            .place
            .as_ref()
            .map(|place| format!("{} at {}:{}", place.function, place.file, place.line)),
    );
    parts.retain(|part| !part.is_empty());
    parts.join(", ")
}
