//! `diff`: what changed between two profiles, or two timelines.

pub(super) mod json;
pub(super) mod terminal;
mod timelines;

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, bail};

use super::diagnose::{parse_facts, read_and_warn};
use super::{output, query, wrong_usage};
use crate::advise::diagnose::{AnyInput, Report, Request, TimelineInput, lexicon_of};
use crate::advise::diff::{Both, ChosenPair, ProfileDiff, TimelineDiff};
use crate::advise::profile::{Decimal, Options};
use crate::advise::timeline::{TimelineDiagnosis, TimelineRules};
use crate::catalog::Catalog;

#[derive(clap::Args)]
pub struct Args {
    /// A profile or trace from before the change, in any form that `diagnose` reads
    before: PathBuf,
    /// One from after it. Either may be `-`, for stdin
    after: PathBuf,
    /// Only the launches with this text in their kernel's name
    #[arg(long, value_name = "TEXT", conflicts_with = "pair")]
    kernel: Vec<String>,
    /// Compare only these launches, by their ids: `0:1`, or `2,3,4:2` for three that became one
    #[arg(long, value_name = "BEFORE:AFTER", value_parser = parse_pair)]
    pair: Vec<ChosenPair>,
    /// What counters cannot show, for both profiles, as `diagnose` takes it
    #[arg(long, value_name = "F", value_delimiter = ',')]
    fact: Vec<String>,
    /// The decimal mark, for a file whose numbers do not show it
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// Show every pair in full
    #[arg(long)]
    all: bool,
    /// Print every pair as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<()> {
    let lexicon = lexicon_of(catalog)?;
    let facts = parse_facts(&args.fact, lexicon.vocabulary);
    if args.before == Path::new("-") && args.after == args.before {
        wrong_usage("only one of the two profiles can come from stdin");
    }
    let options = Options { lexicon: &lexicon, decimal: args.decimal, wants_lines: &|_| false };
    let read = |path| read_and_warn(path, &options, catalog);
    let inputs = match (read(&args.before)?, read(&args.after)?) {
        (AnyInput::Profile(before), AnyInput::Profile(after)) => Both { before, after },
        (AnyInput::Timeline(before), AnyInput::Timeline(after)) => {
            return compare_timelines(Both { before: &before, after: &after }, args, catalog);
        }
        (AnyInput::Timeline(timeline), AnyInput::Profile(profile))
        | (AnyInput::Profile(profile), AnyInput::Timeline(timeline)) => {
            bail!(
                "{} is a timeline and {} is a profile; pass two of a kind",
                timeline.name,
                profile.name
            )
        }
    };
    let Both { before, after } = inputs.map(|input| {
        let request = Request {
            kernels: &args.kernel,
            launch_ids: &[],
            facts: facts.clone(),
            language: None,
        };
        Report::new(catalog, &lexicon, slice::from_ref(input), request).context(input.name.clone())
    });
    let reports = Both { before: &before?, after: &after? };
    let diff = ProfileDiff::new(reports, &args.pair)?;
    if args.json {
        return query::print_json(&json::Diff::new(&diff));
    }
    output::data(&terminal::render(&diff, args.all))
}

fn compare_timelines(inputs: Both<&TimelineInput>, args: &Args, catalog: &Catalog) -> Result<()> {
    if !args.pair.is_empty() {
        wrong_usage("--pair is for profiles; the kernels of timelines are paired by name");
    }
    let rules = TimelineRules::new(catalog)?;
    let diff = TimelineDiff::new(
        inputs.map(|input| TimelineDiagnosis::new(&rules, &input.timeline, &args.kernel)),
    );
    if args.json {
        return query::print_json(&timelines::Json::new(&diff));
    }
    output::data(&timelines::render(&diff, args.all))
}

fn parse_pair(written: &str) -> Result<ChosenPair, &'static str> {
    let ids = |list: &str| -> Option<Vec<u64>> {
        let ids: Option<indexmap::IndexSet<u64>> =
            list.split(',').map(|id| id.trim().parse().ok()).collect();
        ids.map(Vec::from_iter)
    };
    let sides = written.split_once(':').map(|(before, after)| Both { before, after });
    let pair = sides.and_then(|sides| sides.try_map(|list| ids(list)));
    pair.ok_or("write launch ids on both sides of a colon, such as `0:1` or `2,3:2`")
}
