//! One finding: what it could gain and what to type, then the evidence.

use super::layout::Rows;
use super::lines;
use crate::advise::diagnose::{Basis, Doubt, FindingReport, LaunchReport, MetricValue};
use crate::catalog::format::diagnosis::Certainty;
use crate::catalog::format::entry::Kind;
use crate::catalog::{Article, ArticleKind};
use crate::support::figure;

/// `rank` counts from 1.
pub fn heading(rank: usize, finding: &FindingReport) -> String {
    let owner = finding.owner.map(|owner| format!(" [{owner}]")).unwrap_or_default();
    format!("  {rank}. {}: {}{owner}{}", finding.entry.id, finding.entry.title, basis_mark(finding))
}

pub fn basis_mark(finding: &FindingReport) -> &'static str {
    match finding.basis {
        Basis::Detected => "",
        Basis::Likely => " (likely)",
        Basis::Suggested => " (suggested)",
    }
}

/// The answer without the evidence. Mending its cause may well remove a symptom, so that gets less.
pub fn outline(finding: &FindingReport, launch: &LaunchReport) -> Vec<String> {
    let mut rows = Rows::new(5);
    rows.add("Cause", &cause(finding));
    if finding.symptom_of.is_none() {
        rows.add("Gain", &estimate(finding));
        rows.add("Fix", &fix(finding, launch));
        rows.add("Check", &finding.doubt.map(question).unwrap_or_default());
    }
    rows.lines
}

pub fn details(finding: &FindingReport, launch: &LaunchReport) -> Vec<String> {
    let entry = finding.entry;
    let mut rows = Rows::new(5);
    rows.add("Cause", &cause(finding));
    rows.add("Gain", &format!("{}\n{}", estimate(finding), measured_gain(finding)));
    if let Some(ranking) = finding.lines {
        lines::add(&mut rows, ranking);
    } else if entry.lines_by.is_some() {
        rows.add("Lines", &lines::how_to_get_line_info(launch));
    }
    rows.add("Fix", &fix(finding, launch));
    rows.add("Check", &finding.doubt.map(question).unwrap_or_default());
    rows.add("Sign", &finding.trigger.sign);
    rows.add("Values", &values_and_facts(finding));
    if let Some(cure) = finding.cure {
        rows.add("Cure", &format!("{}: {}", cure.id, cure.title));
    }
    rows.add("Catch", entry.catch.as_deref().unwrap_or_default());
    let mut command = format!("casebook show {}", entry.id);
    if let Some(overlay) = finding.overlay
        && let Some(language) = overlay.language()
    {
        if overlay.fix().is_none() && finding.fix != Some(overlay.summary()) {
            rows.add("Overlay", &in_language(overlay, overlay.summary()));
        }
        command += &format!(" --language {}", language.key());
    }
    rows.add_unwrapped("Read", &command);
    rows.lines
}

fn cause(finding: &FindingReport) -> String {
    let Some(cause) = finding.symptom_of else { return String::new() };
    match cause.kind {
        Kind::AntiPattern => format!("may be {}, so mend that first", cause.id),
        Kind::Optimization => format!("{} may remove it, so try that first", cause.id),
    }
}

fn estimate(finding: &FindingReport) -> String {
    if let Some(ceiling) = finding.ceiling {
        let when = finding.ceiling_reached.map(|clause| format!(", when {clause}"));
        return format!(
            "this launch: up to {}{}",
            figure::speedup(ceiling),
            when.unwrap_or_default()
        );
    }
    match finding.headroom {
        Some(headroom) => format!("this launch: {headroom}"),
        None => "this launch: no estimate".into(),
    }
}

/// A line for the built-in catalog, and one for a user's own.
fn measured_gain(finding: &FindingReport) -> String {
    let whose = |owner: Option<&str>| if owner.is_some() { "your catalog" } else { "our kernels" };
    if finding.measured.is_none() {
        return format!("{}: not measured yet", whose(finding.owner));
    }
    let source = ArticleKind::from(finding.entry.kind).source_of_gain();
    let lines = finding.measured.iter().chain(&finding.measured_again).map(|(device, headline)| {
        let (range, tally) = (headline.range(), headline.tally());
        format!("{}: {range} {source} on the {}, {tally}", whose(device.owner()), device.model)
    });
    Vec::from_iter(lines).join("\n")
}

fn fix(finding: &FindingReport, launch: &LaunchReport) -> String {
    match (finding.fix, launch.library) {
        (Some(fix), _) => match finding.overlay {
            Some(overlay) if overlay.fix() == Some(fix) => in_language(overlay, fix),
            _ => fix.to_owned(),
        },
        (None, Some(library)) => {
            format!("The kernel is from {}, so change the call or its inputs.", library.about.title)
        }
        (None, None) => String::new(),
    }
}

/// The language may be a guess, so the reader must see which one it is.
fn in_language(overlay: Article, text: &str) -> String {
    let title = overlay.language().map(|language| language.properties().title);
    format!("({}) {text}", title.unwrap_or_default())
}

fn question(doubt: Doubt) -> String {
    match doubt {
        Doubt::Fact(question) => format!("{doubt}\nIf not, add --fact {}=no", question.fact),
        Doubt::Unit(_) => doubt.to_string(),
    }
}

/// What made the trigger match, a line each.
fn values_and_facts(finding: &FindingReport) -> String {
    let values = finding.values.iter().map(|MetricValue { metric, value, .. }| {
        format!("{} = {}", metric.title, metric.unit.format(*value))
    });
    let inferred = finding.inferred.iter().map(|shown| {
        let likely = if shown.is == Certainty::Likely { " is likely" } else { "" };
        format!("{}{likely}, since {}", shown.fact, shown.sign)
    });
    let given = finding.given.iter().map(|fact| format!("--fact {fact}"));
    values.chain(inferred).chain(given).collect::<Vec<_>>().join("\n")
}
