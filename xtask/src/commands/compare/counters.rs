//! `--counters`: what moved between the two sides, and which findings cleared.

use std::slice;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::advise::diagnose::{Facts, Input, LaunchReport, Report, Request, lexicon_of};
use crate::advise::diff::{KernelDiff, PairedBy};
use crate::advise::profile::{CounterRow, Options};
use crate::catalog::Catalog;
use crate::commands::diff;
use crate::evidence::run::python::{Listener, Setup, profiler};
use crate::evidence::run::{Tool, stored_rows};

/// Of one case, as `diff` reports a pair of kernels.
pub struct Counters {
    pub lines: Vec<String>,
    pub json: Value,
    /// Its name and version.
    pub profiler: String,
    /// For each side, a row of the stored counters for each launch.
    pub rows: Vec<Vec<CounterRow>>,
}

/// For each of `cases`. It is None where a side launches no kernel. `stored` names the counters
/// that `--record` keeps.
pub fn collect(
    catalog: &Catalog,
    setup: &Setup,
    cases: &[usize],
    stored: &[String],
    listener: &dyn Listener,
) -> Result<Vec<Option<Counters>>> {
    let ncu = Tool::find("ncu").context("Nsight Compute (`ncu`) is not on the PATH")?;
    let csv = profiler::profile(setup, &ncu.program, cases, stored, listener)?;
    let mut rows = stored_rows(&csv, stored)?.into_iter();

    let lexicon = lexicon_of(catalog)?;
    let options = Options { lexicon: &lexicon, decimal: None, wants_lines: &|_| false };
    let input = Input::read("ncu", &csv[..], &options)?;
    let request = Request { kernels: &[], launch_ids: &[], facts: Facts::new(), language: None };
    let report = Report::new(catalog, &lexicon, slice::from_ref(&input), request)?;
    let calls = split_at_markers(&report);
    ensure!(
        calls.len() == 2 * cases.len(),
        "ncu saw {} calls, not {}",
        calls.len(),
        2 * cases.len()
    );

    let (mut calls, mut all) = (calls.into_iter(), Vec::new());
    while let (Some(before), Some(after)) = (calls.next(), calls.next()) {
        let rows = rows.by_ref().take(2).collect();
        if before.is_empty() || after.is_empty() {
            all.push(None);
            continue;
        }
        let kernels = KernelDiff::new(before, after);
        let json = serde_json::to_value(diff::json::Kernel::new(PairedBy::User, &kernels))?;
        let profiler = format!("Nsight Compute {}", ncu.version);
        all.push(Some(Counters { lines: diff::terminal::details(&kernels), json, profiler, rows }));
    }
    Ok(all)
}

fn split_at_markers<'a>(report: &'a Report) -> Vec<Vec<LaunchReport<'a>>> {
    let mut calls: Vec<Vec<LaunchReport>> = Vec::new();
    for launch in report.launches() {
        if launch.name.logged.starts_with(profiler::MARKER) {
            calls.push(Vec::new());
        } else if let Some(call) = calls.last_mut() {
            call.push(launch);
        }
    }
    calls
}
