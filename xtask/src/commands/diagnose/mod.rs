//! `diagnose`: from profiles, timelines and compiler logs to entries.

mod json;
mod terminal;
mod timeline;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::PossibleValue;

use super::{output, wrong_usage};
use crate::advise::diagnose::{
    AnyInput, Facts, Report, Request, TimelineInput, add_source_page, lexicon_of,
};
use crate::advise::profile::{Decimal, Launch, Options};
use crate::advise::timeline::{TimelineDiagnosis, TimelineRules};
use crate::catalog::Catalog;
use crate::catalog::format::Language;
use crate::catalog::format::metric::Vocabulary;
use terminal::Caps;
pub(super) use terminal::layout;
use timeline::json::TimelineJson;

const STDIN: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// Output of Nsight Compute, a .ncu-rep, a trace or table of torch.profiler, nsys or rocprofv3, or a log of ptxas, nvlink, cuobjdump or hipcc [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Nsight's source page for the same launches, from `ncu --csv --page source --print-source cuda,sass`
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// What counters cannot show, such as `causal`; `matmul=no` denies what they suggest
    #[arg(long, value_name = "F", value_delimiter = ',')]
    fact: Vec<String>,
    /// Only the launches with this text in their kernel's name, mangled or demangled
    #[arg(long, value_name = "TEXT")]
    kernel: Vec<String>,
    /// Only the launches with this id: Nsight's own, or else the position in the file, from 0
    #[arg(long, value_name = "N", value_delimiter = ',')]
    launch: Vec<u64>,
    /// The kernels' language, for the fixes [default: a guess from the profile]
    #[arg(long, value_name = "KEY", value_parser = super::query::language_key())]
    language: Option<Language>,
    /// The decimal mark, for a file whose numbers do not show it
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// Show every kernel and finding in full
    #[arg(long)]
    all: bool,
    /// Print every launch as JSON
    #[arg(long)]
    json: bool,
}

impl clap::ValueEnum for Decimal {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Point, Self::Comma]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Point => PossibleValue::new("point").help("1,234.5"),
            Self::Comma => PossibleValue::new("comma").help("1.234,5"),
        })
    }
}

pub fn run(args: &Args, catalog: &Catalog) -> Result<()> {
    let lexicon = lexicon_of(catalog)?;
    let facts = parse_facts(&args.fact, lexicon.vocabulary);
    if args.files.is_empty() && std::io::stdin().is_terminal() {
        wrong_usage("name a profile, or pipe one in: `ncu --set full PROGRAM | casebook diagnose`");
    }
    let paths = if args.files.is_empty() { vec![STDIN.into()] } else { args.files.clone() };
    let request =
        Request { kernels: &args.kernel, launch_ids: &args.launch, facts, language: args.language };
    let wants_lines = |launch: &Launch| args.source.is_none() && request.selects(launch);
    let options = Options { lexicon: &lexicon, decimal: args.decimal, wants_lines: &wants_lines };

    // One input that cannot be read does not hide the others.
    let mut inputs = Vec::new();
    let mut timelines = Vec::new();
    let mut errors = Vec::new();
    for path in &paths {
        match read_and_warn(path, &options, catalog) {
            Ok(AnyInput::Profile(input)) => inputs.push(input),
            Ok(AnyInput::Timeline(input)) => timelines.push(*input),
            Err(error) => errors.push(error),
        }
    }
    let mut report = None;
    if !inputs.is_empty() {
        if let Some(path) = &args.source {
            match add_source_page(&mut inputs, path, &lexicon, &|launch| request.selects(launch)) {
                Ok(warnings) => warnings.iter().for_each(|text| output::message("warning", text)),
                Err(error) => errors.push(error),
            }
        }
        match Report::new(catalog, &lexicon, &inputs, request) {
            Ok(of_launches) => report = Some(of_launches),
            Err(error) => errors.push(error),
        }
    } else if !timelines.is_empty() && (args.source.is_some() || !args.launch.is_empty()) {
        output::message(
            "warning",
            "--source and --launch are for profiles, and do nothing for a timeline",
        );
    }
    if report.is_some() || !timelines.is_empty() {
        print(report.as_ref(), &timelines, args, catalog)?;
    }

    // The caller prints the last error.
    let Some(last) = errors.pop() else { return Ok(()) };
    for error in errors {
        output::message("error", &error.to_string());
    }
    Err(last)
}

fn print(
    report: Option<&Report>,
    timelines: &[TimelineInput],
    args: &Args,
    catalog: &Catalog,
) -> Result<()> {
    let rules = timelines.first().map(|_| TimelineRules::new(catalog)).transpose()?;
    let diagnoses = Vec::from_iter(timelines.iter().filter_map(|input| {
        Some((&input.name, TimelineDiagnosis::new(rules.as_ref()?, &input.timeline, &args.kernel)))
    }));
    for (file, _) in
        diagnoses.iter().filter(|(_, each)| each.kernels.is_empty() && !args.kernel.is_empty())
    {
        output::message("warning", &format!("{file}: no kernel's name holds the text of --kernel"));
    }
    if args.json {
        let timelines =
            diagnoses.iter().map(|(file, diagnosis)| TimelineJson::new(file, diagnosis));
        return json::print(report, &Vec::from_iter(timelines));
    }
    let caps = if args.all { Caps::NONE } else { Caps::DEFAULT };
    let timelines =
        diagnoses.iter().map(|(file, diagnosis)| timeline::render(file, diagnosis, args.all));
    let parts = timelines.chain(report.map(|report| terminal::render(report, caps)));
    output::data(&Vec::from_iter(parts).join("\n\n"))
}

pub(super) fn parse_facts(given: &[String], vocabulary: &Vocabulary) -> Facts {
    let mut facts = Facts::new();
    for written in given {
        let written = written.trim().to_lowercase();
        let (id, holds) = match written.split_once('=') {
            None => (written.as_str(), true),
            Some((id, "yes" | "true")) => (id, true),
            Some((id, "no" | "false")) => (id, false),
            Some((id, _)) => wrong_usage(&format!("write this fact as `{id}` or `{id}=no`")),
        };
        if !vocabulary.facts.contains_key(id) {
            let known: Vec<_> = vocabulary.facts.keys().map(String::as_str).collect();
            wrong_usage(&format!("unknown fact `{id}`; there are {}", known.join(", ")));
        }
        if facts.insert(id.to_owned(), holds) == Some(!holds) {
            wrong_usage(&format!("the fact `{id}` is both given and denied"));
        }
    }
    facts
}

pub(super) fn read_and_warn(path: &Path, options: &Options, catalog: &Catalog) -> Result<AnyInput> {
    let input = if path == Path::new(STDIN) {
        AnyInput::read("stdin", std::io::stdin().lock(), options, catalog)?
    } else {
        AnyInput::open(path, options, catalog)?
    };
    input.warnings().for_each(|warning| output::message("warning", &warning));
    Ok(input)
}
