//! The outcome of each case, for a reader.

use std::io::Write;

use anyhow::Result;
use indexmap::IndexMap;

use super::{Compared, Outcome};
use crate::advise::KernelName;
use crate::catalog::format::experiment::{Cache, LaunchMode};
use crate::catalog::format::measurement::Launched;
use crate::commands::output;
use crate::evidence::run::python::{Failure, Host, Measured};
use crate::support::figure;
use crate::support::text::{cut, printable};

const MOST_KERNELS: usize = 12;
const NAME_WIDTH: usize = 100;

pub fn outcome(Outcome { name, result, .. }: &Outcome, cache: Cache) -> Result<()> {
    let lines = match result {
        Ok(compared) => times(name, compared, cache),
        Err(Failure { fault, .. }) => {
            vec![format!("{name}: after fails, and gets no time"), format!("  {fault}")]
        }
    };
    output::data(&lines.join("\n"))?;
    output::data("")
}

fn times(name: &str, Compared { measured, judged }: &Compared, cache: Cache) -> Vec<String> {
    let Measured { case, launch, notes } = measured;
    let mut lines = vec![format!(
        "{name}: {}, {} (95% interval {}, noise floor {})",
        judged.verdict,
        figure::speedup(judged.speedup.value),
        judged.speedup.interval_text(),
        figure::fine_share(judged.floor)
    )];
    for timed in &case.variants {
        let (time, count) = (figure::time(case.time_ns(timed)), timed.launches.len());
        let plural = if count == 1 { "" } else { "s" };
        lines.push(format!("  {:<7}{time}, {count} kernel{plural}", timed.name));
        lines.extend(kernels(&timed.launches));
    }
    let error = case.variants.last().map_or(0.0, |after| after.error.norm);
    lines.push(match error {
        0.0 => "  correct: after gives exactly the reference's results".into(),
        _ => format!("  correct: after is within {error:.1e} of the reference, by norm"),
    });
    let launched = match launch {
        LaunchMode::Graph => "replayed as graphs",
        LaunchMode::Stream => "launched from the host, so Python's time counts",
    };
    let l2 = if cache == Cache::Cold { "cold" } else { "warm" };
    lines.push(format!("  {} rounds, {l2} L2, both {launched}", case.twin_ns.len()));
    if case.is_throttled() {
        lines.push("  note: the GPU was throttled in nearly every round".into());
    }
    lines.extend(notes.iter().map(|note| format!("  note: {note}")));
    lines
}

/// Each name once, in the order of its first launch.
fn kernels(launches: &[Launched]) -> Vec<String> {
    let mut counts: IndexMap<&str, usize> = IndexMap::new();
    for launch in launches {
        *counts.entry(&launch.kernel).or_default() += 1;
    }
    let mut lines = Vec::new();
    for (name, count) in counts.iter().take(MOST_KERNELS) {
        let name = cut(KernelName::new(name).readable().trim_start_matches("void "), NAME_WIDTH);
        lines.push(format!("    {count:>3} × {name}"));
    }
    if counts.len() > MOST_KERNELS {
        lines.push(format!("    and {} more, which --json lists", counts.len() - MOST_KERNELS));
    }
    lines
}

pub fn counters(outcome: &Outcome) -> Result<()> {
    let Some(counters) = &outcome.counters else { return Ok(()) };
    let heading = format!("{}: under Nsight Compute, over all kernels of one call", outcome.name);
    output::data(&format!("{heading}\n{}", counters.lines.join("\n")))?;
    output::data("")
}

pub fn host(host: &Host) -> Result<()> {
    output::data(&format!("{} ({}); {}", host.gpu, host.architecture, host.libraries.join(", ")))
}

pub fn traceback(failure: &Failure) {
    if let Some(traceback) = &failure.traceback {
        let _ = writeln!(std::io::stderr(), "{}", printable(traceback));
    }
}
