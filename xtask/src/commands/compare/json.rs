//! The outcome of each case, for a program.

use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::{AFTER, BEFORE, Compared, Outcome};
use crate::advise::KernelName;
use crate::catalog::format::Verdict;
use crate::catalog::format::experiment::{Cache, LaunchMode};
use crate::catalog::format::measurement::{Error, FaultKind, Launched};
use crate::evidence::run::python::{Failure, Host};

#[derive(Serialize)]
struct Report<'a> {
    gpu: &'a str,
    libraries: &'a [String],
    cache: Cache,
    cases: Vec<Case<'a>>,
}

/// Every field is there for a wrong after too, as null or empty.
#[derive(Default, Serialize)]
struct Case<'a> {
    name: &'a str,
    correct: bool,
    before_ns: Option<u64>,
    after_ns: Option<u64>,
    speedup: Option<f64>,
    interval: Option<[f64; 2]>,
    verdict: Option<Verdict>,
    floor: Option<f64>,
    rounds: usize,
    throttled: bool,
    launch: Option<&'static str>,
    error: Option<Error>,
    kernels: IndexMap<&'a str, Vec<Launched>>,
    notes: &'a [String],
    fault: Option<Fault<'a>>,
    counters: Option<&'a Value>,
}

#[derive(Serialize)]
struct Fault<'a> {
    kind: FaultKind,
    detail: &'a str,
    traceback: Option<&'a str>,
}

pub fn report(host: &Host, cache: Cache, outcomes: &[Outcome]) -> Result<String> {
    let mut cases = Vec::new();
    for Outcome { name, result, counters, .. } in outcomes {
        let case = match result {
            Ok(compared) => timed(name, compared),
            Err(failure) => failed(name, failure),
        };
        cases.push(Case { counters: counters.as_ref().map(|counters| &counters.json), ..case });
    }
    let report = Report { gpu: &host.gpu, libraries: &host.libraries, cache, cases };
    Ok(serde_json::to_string_pretty(&report)?)
}

fn timed<'a>(name: &'a str, Compared { measured, judged }: &'a Compared) -> Case<'a> {
    let case = &measured.case;
    let time_ns = |side| Some(case.time_ns(case.variant(side)?).round() as u64);
    let readable = |launch: &Launched| Launched {
        kernel: KernelName::new(&launch.kernel).readable().into(),
        ..launch.clone()
    };
    Case {
        name,
        correct: true,
        before_ns: time_ns(BEFORE),
        after_ns: time_ns(AFTER),
        speedup: Some(judged.speedup.value),
        interval: Some([judged.speedup.lo, judged.speedup.hi]),
        verdict: Some(judged.verdict),
        floor: Some(judged.floor),
        rounds: case.twin_ns.len(),
        throttled: case.is_throttled(),
        launch: Some(if measured.launch == LaunchMode::Graph { "graph" } else { "host" }),
        error: case.variant(AFTER).map(|after| after.error),
        kernels: (case.variants.iter())
            .map(|timed| (&*timed.name, timed.launches.iter().map(readable).collect()))
            .collect(),
        notes: &measured.notes,
        ..Case::default()
    }
}

fn failed<'a>(name: &'a str, Failure { fault, traceback, .. }: &'a Failure) -> Case<'a> {
    let fault = Fault { kind: fault.kind, detail: &fault.detail, traceback: traceback.as_deref() };
    Case { name, fault: Some(fault), ..Case::default() }
}
