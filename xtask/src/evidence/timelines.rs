//! Turns the traces that a run brings back into the summaries that are stored. That takes the
//! catalog's classes of kernels, which a pack does not have.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::advise::saved::Content;
use crate::advise::timeline::{self, TimelineRules};
use crate::catalog::Catalog;
use crate::catalog::format::measurement::Measurement;
use crate::catalog::format::timeline::TimelineSummary;

/// A trace that cannot be read costs only its summary, and leaves a note.
pub(crate) fn summarize(catalog: &Catalog, times: &mut Measurement) -> Result<()> {
    let mut variants = times.cases.iter().flat_map(|case| &case.variants);
    if variants.all(|timed| timed.timeline.is_none()) {
        return Ok(());
    }
    let rules = TimelineRules::new(catalog)?;
    for case in &mut times.cases {
        for timed in &mut case.variants {
            let Some(traced) = &mut timed.timeline else { continue };
            let Some(trace) = traced.trace.take() else { continue };
            match summary_of(&trace, &rules) {
                Ok(summary) => traced.metrics = summary.0,
                Err(error) => {
                    let (variant, shape) = (&timed.name, &case.shape);
                    times.notes.push(format!("at {shape}, {variant} has no timeline: {error:#}"));
                    timed.timeline = None;
                }
            }
        }
    }
    Ok(())
}

fn summary_of(trace: &str, rules: &TimelineRules) -> Result<TimelineSummary> {
    let gzip = BASE64_STANDARD.decode(trace).context("its trace is not in Base64")?;
    Ok(timeline::read(Content::open(gzip.as_slice())?, rules)?.summary)
}
