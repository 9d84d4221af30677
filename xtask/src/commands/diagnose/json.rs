//! A report as JSON. It is written a launch at a time, since a profile may hold very many.

use std::io::{BufWriter, ErrorKind, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::timeline::json::TimelineJson;
use crate::advise::diagnose::{
    Doubt, FindingReport, LaunchReport, MetricValue, Question, Ranking, Report, Resources,
    UndecidedReport,
};
use crate::advise::profile::source::LineShare;
use crate::analysis::findings::Headline;
use crate::catalog::format::Language;
use crate::catalog::format::device::Device;
use crate::catalog::format::diagnosis::Certainty;

#[derive(Serialize)]
struct LaunchJson<'a> {
    id: u64,
    name: &'a str,
    demangled: Option<&'a str>,
    file: &'a str,
    architecture: Option<&'a str>,
    duration_ns: Option<u64>,
    registers: Option<u64>,
    grid_size: Option<u64>,
    block_size: Option<u64>,
    achieved_occupancy_pct: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resources: Option<ResourcesJson<'a>>,
    failed: bool,
    language: Option<Language>,
    library: Option<&'a str>,
    verdict: &'a str,
    limited_by: Option<String>,
    headroom: Option<f64>,
    stalls: Vec<StallJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<LineJson<'a>>,
    next: Option<String>,
    findings: Vec<FindingJson<'a>>,
    undecided: Vec<UndecidedJson<'a>>,
}

#[derive(Serialize)]
struct ResourcesJson<'a> {
    static_shared_bytes: Option<u32>,
    stack_bytes: Option<u32>,
    spill_store_bytes: Option<u32>,
    callee_spill_store_bytes: Option<u32>,
    wgmma_serialized_by: Option<&'a str>,
    best_occupancy: Option<f64>,
}

#[derive(Serialize)]
struct StallJson<'a> {
    metric: &'a str,
    share: f64,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    id: &'a str,
    title: &'a str,
    basis: &'a str,
    question: Option<DoubtJson<'a>>,
    fix: Option<&'a str>,
    lines: Vec<LineJson<'a>>,
    lines_by: Option<&'a str>,
    ceiling: Option<f64>,
    ceiling_when: Option<String>,
    measured: Option<MeasuredJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    measured_again: Option<MeasuredJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<&'a str>,
    sign: &'a str,
    #[serde(serialize_with = "by_metric")]
    values: Vec<MetricValue<'a>>,
    facts: &'a [String],
    inferred: Vec<InferredJson<'a>>,
    catch: Option<&'a str>,
    cure: Option<&'a str>,
    symptom_of: Option<&'a str>,
    overlay: Option<OverlayJson<'a>>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    file: &'a str,
    line: u32,
    share: f64,
    text: &'a str,
}

#[derive(Serialize)]
struct DoubtJson<'a> {
    fact: Option<&'a str>,
    question: String,
}

#[derive(Serialize)]
struct MeasuredJson<'a> {
    device: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<&'a str>,
    least: f64,
    most: f64,
    stale: bool,
}

#[derive(Serialize)]
struct InferredJson<'a> {
    fact: &'a str,
    is: Certainty,
    sign: &'a str,
}

#[derive(Serialize)]
struct OverlayJson<'a> {
    id: &'a str,
    language: Option<Language>,
    path: &'a str,
    summary: &'a str,
}

#[derive(Serialize)]
struct UndecidedJson<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    questions: Vec<QuestionJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    metrics: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a str>,
}

#[derive(Serialize)]
struct QuestionJson<'a> {
    fact: &'a str,
    question: &'a str,
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(report: Option<&Report>, timelines: &[TimelineJson]) -> Result<()> {
    match write(report, timelines, BufWriter::with_capacity(1 << 16, std::io::stdout().lock())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn write(
    report: Option<&Report>,
    timelines: &[TimelineJson],
    mut out: impl Write,
) -> std::io::Result<()> {
    out.write_all(b"{\"kernels\": [")?;
    for (index, launch) in report.into_iter().flat_map(Report::launches).enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut out, &launch_json(&launch))?;
    }
    out.write_all(b"\n], \"timelines\": ")?;
    serde_json::to_writer(&mut out, timelines)?;
    out.write_all(b"}\n")?;
    out.flush()
}

fn launch_json<'a>(launch: &LaunchReport<'a>) -> LaunchJson<'a> {
    let rounded = |value: f64| value.round() as u64;
    let stalls = launch.stalls().into_iter();
    LaunchJson {
        id: launch.id,
        name: launch.name.logged,
        demangled: launch.name.demangled.as_deref(),
        file: launch.file,
        architecture: launch.architecture,
        duration_ns: launch.duration_ns.map(rounded),
        registers: launch.registers.map(rounded),
        grid_size: launch.grid_size.map(rounded),
        block_size: launch.block_size.map(rounded),
        achieved_occupancy_pct: launch.achieved_occupancy_pct,
        resources: launch.resources().map(resources_json),
        failed: launch.failed,
        language: launch.language,
        library: launch.library.map(|library| library.id),
        verdict: launch.verdict.key(),
        limited_by: launch.bottleneck().map(|bottleneck| bottleneck.to_string()),
        headroom: launch.headroom().map(|headroom| headroom.speedup),
        stalls: stalls.map(|stall| StallJson { metric: stall.id, share: stall.share }).collect(),
        lines: lines_json(launch.busiest_lines()),
        next: launch.next_measurement().map(|measurement| measurement.to_string()),
        findings: launch.findings().into_iter().map(finding_json).collect(),
        undecided: launch.undecided().map(undecided_json).collect(),
    }
}

fn resources_json(resources: Resources<'_>) -> ResourcesJson<'_> {
    let compiled = resources.compiled;
    ResourcesJson {
        static_shared_bytes: compiled.static_shared_bytes,
        stack_bytes: compiled.stack_bytes,
        spill_store_bytes: compiled.spill_store_bytes,
        callee_spill_store_bytes: compiled.callee_spill_bytes,
        wgmma_serialized_by: compiled.wgmma_serialized_by.as_deref(),
        best_occupancy: resources.best_occupancy.map(|best| best.fraction()),
    }
}

fn measured_json<'a>((device, headline): &(&'a Device, Headline)) -> MeasuredJson<'a> {
    let Headline { least, most, stale, .. } = *headline;
    MeasuredJson { device: device.bare_model(), owner: device.owner(), least, most, stale }
}

fn finding_json(finding: FindingReport<'_>) -> FindingJson<'_> {
    let entry = finding.entry;
    let inferred = finding.inferred.iter();
    FindingJson {
        id: &entry.id,
        title: &entry.title,
        basis: finding.basis.into(),
        question: finding.doubt.map(doubt_json),
        fix: finding.fix,
        lines: lines_json(finding.lines),
        lines_by: finding.lines.map(|ranking| ranking.measure),
        ceiling: finding.ceiling,
        ceiling_when: finding.ceiling_reached.map(|clause| clause.to_string()),
        measured: finding.measured.map(measured_json),
        measured_again: finding.measured_again.map(measured_json),
        owner: finding.owner,
        sign: &finding.trigger.sign,
        values: finding.values,
        facts: &finding.trigger.facts,
        inferred: inferred
            .map(|shown| InferredJson { fact: shown.fact, is: shown.is, sign: shown.sign })
            .collect(),
        catch: entry.catch.as_deref(),
        cure: entry.cure.as_deref(),
        symptom_of: finding.symptom_of.map(|cause| cause.id.as_str()),
        overlay: finding.overlay.map(|overlay| OverlayJson {
            id: overlay.id(),
            language: overlay.language(),
            path: overlay.path(),
            summary: overlay.summary(),
        }),
    }
}

fn lines_json(ranking: Option<Ranking<'_>>) -> Vec<LineJson<'_>> {
    let lines = ranking.into_iter().flat_map(|ranking| ranking.lines);
    let json = lines.map(|LineShare { place, share }| LineJson {
        file: &place.file,
        line: place.line,
        share: *share,
        text: &place.text,
    });
    json.collect()
}

fn doubt_json(doubt: Doubt<'_>) -> DoubtJson<'_> {
    let fact = match doubt {
        Doubt::Fact(question) => Some(question.fact),
        Doubt::Unit(_) => None,
    };
    DoubtJson { fact, question: doubt.to_string() }
}

fn by_metric<S: Serializer>(values: &[MetricValue], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|metric| (metric.id, metric.value)))
}

fn undecided_json(undecided: UndecidedReport<'_>) -> UndecidedJson<'_> {
    let question_json = |Question { fact, text }| QuestionJson { fact, question: text };
    UndecidedJson {
        id: &undecided.entry.id,
        questions: undecided.questions.into_iter().map(question_json).collect(),
        metrics: undecided.missing_metrics,
        command: undecided.command,
    }
}
