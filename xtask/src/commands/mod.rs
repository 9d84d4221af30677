//! The command line. Only this layer prints: data to stdout, messages to stderr.

mod architectures;
mod book;
mod compare;
mod diagnose;
mod diff;
mod evidence;
mod export;
mod init;
mod new;
mod occupancy;
mod output;
mod query;
mod review;
mod root;
mod run_report;
mod skills;
mod sources;
mod validate;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

pub use root::BuiltIn;

/// A catalog of GPU kernel optimizations in which every claim is a measured experiment.
#[derive(Parser)]
#[command(name = "casebook", version)]
struct Cli {
    /// The catalog [default: the one at or above the current folder, else the built-in one]
    #[arg(long, global = true, value_name = "DIR", value_parser = root::parse)]
    root: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report every fault in the catalog
    Validate(validate::Args),
    /// Validate, then build the book in book/
    Book,
    /// Compile, check and time the kernels. This runs their code
    Evidence(evidence::Args),
    /// Write an experiment as a folder in which each variant is a PyTorch callable
    Export(export::Args),
    /// List the entries with their measured effects
    List(query::ListArgs),
    /// Compare each workload's best kernels with the vendor's library
    Peers {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print an entry as Markdown
    Show(query::ShowArgs),
    /// Find the entries that apply to a profile, a trace or a compiler log
    Diagnose(diagnose::Args),
    /// Show what changed between two profiles or two traces: times, counters and findings
    Diff(diff::Args),
    /// Check and time two Python callables on the GPU. This runs their code
    Compare(Box<compare::Args>),
    /// Work out how many blocks fit on an SM, and what would gain another
    Occupancy(occupancy::Args),
    /// Show where in CUTLASS to look for a task
    Sources(sources::Args),
    /// Write the catalog as Agent Skills
    Skills {
        /// The folder for the skills. Files of your own in it are never overwritten
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Start a catalog of your own, on top of the built-in one
    Init(init::Args),
    /// Start an entry or overlay, with a small experiment
    New(new::Args),
    /// Report what a change does to the catalog, as Markdown for a pull request
    Review {
        /// The branch or commit that the change starts from
        #[arg(long, value_name = "REV")]
        base: String,
    },
    /// The mdBook preprocessor that book.toml names
    #[command(hide = true)]
    Preprocess {
        /// `supports RENDERER`
        question: Vec<String>,
    },
    /// What a pack's launcher calls
    #[command(hide = true, override_usage = "sh PACK [RESULTS] [--no-counters]")]
    RunPack {
        #[arg(hide = true)]
        folder: PathBuf,
        /// Where to write the results
        #[arg(default_value = "results.json")]
        results: PathBuf,
        /// Leave out the counter pass, if the pack has one
        #[arg(long)]
        no_counters: bool,
    },
    /// The child process of a measuring run
    #[command(hide = true)]
    RunWorker { request: PathBuf },
}

pub fn main(built_in: &BuiltIn) -> ExitCode {
    match dispatch(Cli::parse(), built_in) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::message("error", &format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli, built_in: &BuiltIn) -> Result<()> {
    let tree = &root::find(cli.root.as_deref(), built_in);
    match &cli.command {
        Command::Validate(args) => validate::run(args, tree),
        Command::Book => book::build(tree),
        Command::Evidence(args) => evidence::run(args, tree),
        Command::Export(args) => export::run(args, tree),
        Command::List(args) => query::list(&root::readable(tree)?, args),
        Command::Peers { json } => query::peers(&root::readable(tree)?, *json),
        Command::Show(args) => query::show(&root::readable(tree)?, args),
        Command::Diagnose(args) => diagnose::run(args, &root::readable(tree)?),
        Command::Diff(args) => diff::run(args, &root::readable(tree)?),
        Command::Compare(args) => compare::run(args, tree),
        Command::Occupancy(args) => occupancy::run(args, tree),
        Command::Sources(args) => sources::run(args, tree),
        Command::Skills { out } => skills::write(tree, out),
        Command::Init(args) => init::run(args),
        Command::New(args) => new::run(args, tree),
        Command::Review { base } => review::print(tree, base),
        Command::Preprocess { question } => book::preprocess(question),
        Command::RunPack { folder, results, no_counters } => {
            evidence::run_pack(folder, results, *no_counters)
        }
        Command::RunWorker { request } => {
            crate::evidence::run::worker::serve(request, &output::worker_step)
        }
    }
}

/// For what clap cannot know without the catalog. Exits with clap's status.
fn wrong_usage(message: &str) -> ! {
    clap::Error::raw(
        clap::error::ErrorKind::InvalidValue,
        crate::support::text::printable(message) + "\n",
    )
    .exit()
}
