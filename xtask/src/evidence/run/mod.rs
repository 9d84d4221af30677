//! Runs a bundle's jobs, each in a process of its own.

mod counters;
mod family;
mod outcome;
pub(crate) mod python;
mod python_workload;
mod rounds;
mod runner;
mod sanitize;
mod supervise;
pub(crate) mod worker;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::Progress;
use super::bundle::{Bundle, Job, Limit};
use super::results::{Outcome, Results, Status};
use crate::catalog::format::measurement::{Gpu, Run};
#[doc(hidden)]
pub use crate::released::run::*;
pub(crate) use counters::stored_rows;
use runner::Runner;
pub(crate) use runner::{StartWorker, Tool};
use sanitize::Clearance;
use worker::{Report, Task};

/// Called with the results so far and the outcome that changed, so that a run that is cut off
/// keeps what it finished.
pub type Keep<'a> = dyn FnMut(&Results, &Outcome) -> Result<()> + 'a;

/// Runs the sanitizers if the bundle asks for them, times every job, and then profiles them if
/// the bundle names counters.
pub fn run(
    bundle: &Bundle,
    builds: &Path,
    gpu: Gpu,
    progress: &dyn Progress,
    keep: &mut Keep,
) -> Result<Results> {
    run_with(
        &runner::in_child_process,
        &python::job::interpreter(),
        bundle,
        builds,
        gpu,
        progress,
        keep,
    )
}

pub(crate) fn run_with(
    start_worker: &StartWorker,
    python: &Path,
    bundle: &Bundle,
    builds: &Path,
    gpu: Gpu,
    progress: &dyn Progress,
    keep: &mut Keep,
) -> Result<Results> {
    let architecture = &gpu.architecture;
    let target = bundle.targets.get(architecture).with_context(|| {
        format!("this pack has nothing for {architecture}; pack again with `--arch {architecture}`")
    })?;
    let mut results = Results { gpu: gpu.clone(), outcomes: Vec::new(), notes: Vec::new() };
    for (id, reason) in &target.skipped {
        let status = Status::Skipped(reason.clone());
        results.outcomes.push(Outcome { experiment: id.clone(), status });
    }
    let runner = Runner { target, builds, gpu: &gpu, progress, start_worker, python };
    let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let mut run = Run { date, gpu: gpu.clone(), limits: BTreeMap::new() };

    let mut clearances = BTreeMap::new();
    if bundle.memcheck {
        clearances = sanitize::check_all(&runner, &mut results.notes)?;
    }
    progress.begin("measuring", target.jobs.len());
    for job in &target.jobs {
        let clearance = clearances.remove(&job.id).unwrap_or_default();
        if let Some(status) = measure(&runner, job, clearance, &mut run, &mut results.notes)? {
            let index = results.outcomes.len();
            results.outcomes.push(Outcome { experiment: job.id.clone(), status });
            keep(&results, &results.outcomes[index])?;
        }
        progress.finished(&job.id);
    }
    if !bundle.counters.is_empty() {
        let names = if target.counters.is_empty() { &bundle.counters } else { &target.counters };
        counters::collect(&runner, &run, names, &mut results, keep)?;
    }
    Ok(results)
}

/// `None` for a limit that went into `run`.
fn measure(
    runner: &Runner,
    job: &Job,
    clearance: Clearance,
    run: &mut Run,
    notes: &mut Vec<String>,
) -> Result<Option<Status>> {
    if sanitize::planted_for(job).is_some() && clearance.is_unchecked() {
        return Ok(Some(Status::Skipped("it needs `--memcheck`".into())));
    }
    // A wrong result says more than a sanitizer's finding does, so it comes first.
    let reply = runner.work(job, Task::CheckAndTime, None)?;
    if let (Some(limit), Ok(report)) = (&job.limit, &reply) {
        match best_rate(limit, report) {
            Some(rate) => {
                run.limits.insert(limit.name.clone(), rate);
            }
            None => notes
                .push(format!("no `{}` limit, so no roofline: {} did not run", limit.name, job.id)),
        }
        return Ok(None);
    }
    Ok(Some(outcome::status(job, run, reply, clearance)))
}

/// Per second.
fn best_rate(limit: &Limit, report: &Report) -> Option<f64> {
    let case = report.cases.first()?;
    let least_ns = case.variants.iter().map(|timed| case.time_ns(timed)).reduce(f64::min)?;
    Some(limit.amount / least_ns * 1e9)
}
