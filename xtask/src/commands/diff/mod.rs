//! `diff`: what changed between two profiles.

pub(super) mod json;
pub(super) mod terminal;

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result};

use super::diagnose::{parse_facts, read_and_warn};
use super::{output, query, wrong_usage};
use crate::advise::diagnose::{Report, Request, lexicon_of};
use crate::advise::diff::{Both, ChosenPair, ProfileDiff};
use crate::advise::profile::{Decimal, Options};
use crate::catalog::Catalog;

#[derive(clap::Args)]
pub struct Args {
    /// A profile from before the change, in any form that `diagnose` reads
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
    let inputs = Both {
        before: read_and_warn(&args.before, &options)?,
        after: read_and_warn(&args.after, &options)?,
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
