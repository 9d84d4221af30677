//! A timeline's diagnosis as JSON. Its fields are a promise: add to them, and remove none.

use indexmap::IndexMap;
use serde::Serialize;

use crate::advise::timeline::{Culprit, KernelGroup, Place, TimelineDiagnosis, TimelineFinding};
use crate::analysis::timeline_lexicon::TimelineValues;

#[derive(Serialize)]
pub struct TimelineJson<'a> {
    file: &'a str,
    detail: &'static str,
    device: Option<&'a str>,
    steps: Option<usize>,
    span_ns: u64,
    busy_ns: u64,
    idle_ns: u64,
    copying_ns: u64,
    collectives_ns: u64,
    other_host_work_ns: u64,
    warm_up_launches: usize,
    findings: Vec<Finding<'a>>,
    next: Option<&'a str>,
    kernels: Vec<Kernel<'a>>,
    metrics: &'a TimelineValues,
    other_devices: IndexMap<&'a str, u64>,
}

#[derive(Serialize)]
struct Finding<'a> {
    id: &'a str,
    title: &'a str,
    basis: &'static str,
    saving_ns: u64,
    share: f64,
    rests_on_host_time: bool,
    fix: &'a str,
    sign: &'a str,
    catch: Option<&'a str>,
    operators: Vec<Operator<'a>>,
    lines: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Operator<'a> {
    name: &'a str,
    sizes: Option<&'a str>,
    count: u64,
    share: f64,
    place: Option<&'a Place>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    place: &'a Place,
    share: f64,
}

#[derive(Serialize)]
struct Kernel<'a> {
    name: &'a str,
    operator: Option<&'a str>,
    sizes: Option<&'a str>,
    place: Option<&'a Place>,
    count: u64,
    total_ns: u64,
    roofline_share: Option<f64>,
}

fn whole(ns: f64) -> u64 {
    ns.round() as u64
}

impl<'a> TimelineJson<'a> {
    pub fn new(file: &'a str, diagnosis: &'a TimelineDiagnosis<'a>) -> Self {
        let timeline = diagnosis.timeline;
        let time = timeline.time;
        Self {
            file,
            detail: timeline.detail.into(),
            device: timeline.gpu.name.as_deref(),
            steps: timeline.steps,
            span_ns: whole(time.span_ns),
            busy_ns: whole(time.busy_ns().min(time.span_ns)),
            idle_ns: whole(time.idle_ns()),
            copying_ns: whole(time.copying_ns),
            collectives_ns: whole(time.collectives_ns),
            other_host_work_ns: whole(timeline.other_host_work_ns),
            warm_up_launches: timeline.warm_up_launches,
            findings: diagnosis.findings.iter().map(Finding::new).collect(),
            next: diagnosis.closer_look.as_ref().map(|look| look.command.as_str()),
            kernels: diagnosis.kernels.iter().map(|kernel| Kernel::new(kernel)).collect(),
            metrics: &diagnosis.values,
            other_devices: timeline
                .other_gpus
                .iter()
                .map(|(id, ns)| (id.as_str(), whole(*ns)))
                .collect(),
        }
    }
}

impl<'a> Finding<'a> {
    fn new(finding: &'a TimelineFinding<'a>) -> Self {
        let operators = finding.culprits.iter().map(|culprit| Operator {
            name: &culprit.operator,
            sizes: culprit.sizes.as_deref(),
            count: culprit.count,
            share: culprit.share,
            place: culprit.place.as_ref(),
        });
        Self {
            id: &finding.entry.id,
            title: &finding.entry.title,
            basis: if finding.is_likely { "likely" } else { "detected" },
            saving_ns: whole(finding.saving_ns),
            share: finding.share,
            rests_on_host_time: finding.rests_on_host_time,
            fix: &finding.trigger.fix,
            sign: &finding.trigger.sign,
            catch: finding.entry.catch.as_deref(),
            operators: operators.collect(),
            lines: lines(finding.culprits),
        }
    }
}

/// The heaviest first.
fn lines(culprits: &[Culprit]) -> Vec<Line<'_>> {
    let mut shares: IndexMap<&Place, f64> = IndexMap::new();
    for culprit in culprits {
        if let Some(place) = &culprit.place {
            *shares.entry(place).or_default() += culprit.share;
        }
    }
    shares.sort_by(|_, a, _, b| b.total_cmp(a));
    shares.into_iter().map(|(place, share)| Line { place, share }).collect()
}

impl<'a> Kernel<'a> {
    fn new(kernel: &'a KernelGroup) -> Self {
        Self {
            name: &kernel.name,
            operator: kernel.operator.as_deref(),
            sizes: kernel.sizes.as_deref(),
            place: kernel.place.as_ref(),
            count: kernel.count,
            total_ns: whole(kernel.total_ns),
            roofline_share: kernel.roofline_share,
        }
    }
}
