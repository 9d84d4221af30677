//! From a trace of whole steps to the entries that apply. The rules are their `timeline_triggers`.
//!
//! `chrome` and `tables` read a file into a `trace` of events, or into `totals` by kernel. `steps`
//! takes the steady `window` of a trace, gives each `activity` its `origin`, and looks for
//! `sequences` of kernels. It then has `replay` play the `host` and the GPU again without each
//! fault. The result is a [`Timeline`], whose summary is all that the `findings` test.

mod activity;
mod chrome;
mod clocks;
mod closer_look;
mod delays;
mod diagnosis;
mod findings;
mod host;
mod ledger;
mod origin;
mod replay;
mod report;
mod roofline;
mod sequences;
mod steps;
mod tables;
mod tally;
mod totals;
mod trace;
mod window;

use anyhow::Result;

use crate::advise::saved::Content;
pub(crate) use diagnosis::TimelineDiagnosis;
pub(crate) use findings::{TimelineFinding, TimelineRules};
pub(crate) use ledger::{Culprit, Place};
pub(crate) use report::{Detail, KernelGroup, Timeline};
use tables::Table;

/// Whether [`read`] is the reader for it.
pub(crate) fn is_timeline(content: &Content) -> bool {
    let head = content.head_text();
    chrome::is_start(&head) || tables::has_header(&head)
}

/// Reads a trace of the PyTorch profiler, its `key_averages` table, or a table of Nsight Systems or
/// rocprofv3. No work on a GPU is an error.
pub(crate) fn read(content: Content, rules: &TimelineRules) -> Result<Timeline> {
    let mut warnings = Vec::new();
    let timeline = if chrome::is_start(&content.head_text()) {
        steps::analyze(chrome::read(content.into_text(), &mut warnings)?, rules)
    } else {
        match tables::read(content.into_lines()?, &mut warnings)? {
            Table::Events(trace) => steps::analyze(trace, rules),
            Table::Totals(totals) => totals::analyze(totals, rules),
        }
    };
    Ok(Timeline { warnings, ..timeline })
}
