//! `compare`: checks and times two Python callables.

mod arguments;
mod counters;
mod json;
mod record;
mod self_test;
mod status_line;
mod terminal;

use anyhow::{Context, Result, bail, ensure};

use super::{output, root};
use crate::analysis::verdict::Judged;
use crate::catalog::format::Verdict;
use crate::catalog::tree::Tree;
use crate::evidence::run::python::{Failure, Measured, Session, Setup};
use crate::support::figure;
pub use arguments::Args;
use counters::Counters;
use record::{Recorder, Surroundings};
use status_line::StatusLine;

const BEFORE: &str = "before";
const AFTER: &str = "after";

/// Of one case. Only a failure of the after is one: any other stops the command.
struct Outcome {
    /// Its place among the cases of the inputs.
    index: usize,
    name: String,
    result: Result<Compared, Failure>,
    counters: Option<Counters>,
}

struct Compared {
    measured: Measured,
    judged: Judged,
}

pub fn run(args: &Args, tree: &Tree) -> Result<()> {
    let status = StatusLine::new();
    let result = match &args.self_test {
        Some(names) => self_test::run(&args.python, names, &status),
        None => compare(args, tree, &status),
    };
    drop(status);
    if let Err(error) = &result
        && let Some(failure) = error.downcast_ref()
    {
        terminal::traceback(failure);
    }
    result
}

fn compare(args: &Args, tree: &Tree, status: &StatusLine) -> Result<()> {
    let setup = args.setup();
    let recorder = args.record.as_ref().map(|id| Recorder::new(id, tree, &setup)).transpose()?;
    let mut session = Session::start(&setup, status)?;
    let mut outcomes = Vec::new();
    for index in args.chosen_cases(&session.cases)? {
        let outcome = measure(&mut session, index)?;
        status.clear();
        if let Err(failure) = &outcome.result {
            terminal::traceback(failure);
        }
        if !args.json {
            terminal::outcome(&outcome, setup.cache)?;
        }
        outcomes.push(outcome);
    }
    let host = session.host.clone();
    let is_correct = outcomes.iter().all(|outcome| outcome.result.is_ok());
    let surroundings = (recorder.is_some() && is_correct).then(|| Surroundings::of(&mut session));
    let stored =
        recorder.as_ref().map(|recorder| recorder.counter_names(&host)).unwrap_or_default();
    drop(session); // the profiler's process needs the GPU's memory
    if args.counters
        && let Err(error) = add_counters(tree, &setup, &stored, &mut outcomes, status)
    {
        status.clear();
        output::message("warning", &format!("no counters: {error:#}"));
    }
    status.clear();
    if args.json {
        output::data(&json::report(&host, setup.cache, &outcomes)?)?;
    } else {
        outcomes.iter().try_for_each(terminal::counters)?;
        terminal::host(&host)?;
    }
    match (recorder, surroundings) {
        (Some(recorder), Some(surroundings)) => surroundings
            .and_then(|surroundings| recorder.record(&host, surroundings, &outcomes))
            .context("nothing is recorded")?,
        (Some(_), None) => output::message("note", "nothing is recorded, since after is wrong"),
        (None, _) => {}
    }
    exit_status(&outcomes, args.require)
}

fn measure(session: &mut Session, index: usize) -> Result<Outcome> {
    let name = session.cases[index].clone();
    let result = match session.measure(index) {
        Ok(measured) => {
            let judged = measured.case.judge_named(BEFORE, AFTER).context("a side is missing")?;
            Ok(Compared { measured, judged })
        }
        Err(error) => match error.downcast_ref::<Failure>() {
            Some(failure) if failure.callable.as_deref() == Some(AFTER) => Err(failure.clone()),
            _ if session.cases.len() > 1 => return Err(error.context(format!("case {name}"))),
            _ => return Err(error),
        },
    };
    Ok(Outcome { index, name, result, counters: None })
}

/// Whatever goes wrong here, the times stand.
fn add_counters(
    tree: &Tree,
    setup: &Setup,
    stored: &[String],
    outcomes: &mut [Outcome],
    status: &StatusLine,
) -> Result<()> {
    let correct = Vec::from_iter(outcomes.iter_mut().filter(|outcome| outcome.result.is_ok()));
    if correct.is_empty() {
        return Ok(());
    }
    let cases = Vec::from_iter(correct.iter().map(|outcome| outcome.index));
    let all = counters::collect(&root::readable(tree)?, setup, &cases, stored, status)?;
    for (outcome, counters) in correct.into_iter().zip(all) {
        outcome.counters = counters;
    }
    Ok(())
}

fn exit_status(outcomes: &[Outcome], required: Option<f64>) -> Result<()> {
    for Outcome { name, result, .. } in outcomes {
        if let Err(failure) = result {
            bail!("after fails in case {name} ({})", failure.fault.kind.key());
        }
    }
    let Some(required) = required else { return Ok(()) };
    for Outcome { name, result, .. } in outcomes {
        let Ok(Compared { judged, .. }) = result else { continue };
        ensure!(
            meets(judged, required),
            "case {name} does not show the required {required}×: it has {} (interval {}, {})",
            figure::fine_ratio(judged.speedup.value),
            judged.speedup.interval_text(),
            judged.verdict
        );
    }
    Ok(())
}

/// The whole interval must reach it, and a gain must also clear the noise floor.
fn meets(judged: &Judged, required: f64) -> bool {
    judged.speedup.lo >= required && (required <= 1.0 || judged.verdict == Verdict::Confirmed)
}
