//! `occupancy`, for one launch or for the kernels of a compiler log.

mod json;
mod sizes;
mod terminal;

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{output, wrong_usage};
use crate::advise::compiler_log;
use crate::advise::occupancy::{Launch, Limits, LogError, LogReport, LogRequest, compute};
use crate::catalog::Catalog;
use crate::catalog::layout::FileKind;
use crate::catalog::tree::Tree;
use crate::support::diagnostic::Diagnostics;

#[derive(clap::Args)]
pub struct Args {
    /// The output of `nvcc -Xptxas -v` or of hipcc's resource remarks; `-` reads stdin
    #[arg(conflicts_with_all = ["registers", "agprs", "sgprs"])]
    log: Option<PathBuf>,
    /// An architecture or a device, such as sm_90, 9.0, gfx942 or h100 [default: the log's]
    #[arg(long, value_name = "A", required_unless_present = "log")]
    arch: Option<String>,
    /// Threads in a block, as a number or as its dimensions: 256, 256,1,1 or 32x8
    #[arg(long, value_name = "N", value_parser = sizes::threads)]
    threads: u32,
    /// Registers of a thread; on AMD, its VGPRs without its AGPRs
    #[arg(long, value_name = "N", required_unless_present = "log")]
    registers: Option<u32>,
    /// Shared memory or LDS of a block, such as 49152 or 48K; with a log, only the dynamic part
    #[arg(long, value_name = "BYTES", default_value_t = 0, value_parser = sizes::bytes)]
    shared: u32,
    /// Accumulator registers of a thread (AMD)
    #[arg(long, value_name = "N")]
    agprs: Option<u32>,
    /// Scalar registers of a wave (AMD)
    #[arg(long, value_name = "N")]
    sgprs: Option<u32>,
    /// Only the log's kernels with this text in their name, mangled or demangled
    #[arg(long, value_name = "TEXT", requires = "log", conflicts_with = "registers")]
    kernel: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, tree: &Tree) -> Result<()> {
    let mut faults = Diagnostics::default();
    let catalog = Catalog::hardware_from_tree(tree, &mut faults);
    let name = args.arch.as_deref().unwrap_or_default();
    let limits = catalog.limits(name);
    let is_unknown = args.arch.is_some() && limits.is_none();
    // A faulty device file matters only if it may be the one that was asked for.
    faults.retain(|fault| match FileKind::of(fault.place.path()) {
        FileKind::Architectures => true,
        FileKind::Device => is_unknown,
        _ => false,
    });
    output::faults(&faults, output::Warnings::Allow)?;
    match (&args.log, limits) {
        (Some(path), _) if !is_unknown => print_log(args, path, &catalog, limits),
        (None, Some(limits)) => print_launch(args, limits),
        _ => wrong_usage(&catalog.unknown_architecture(name)),
    }
}

fn print_launch(args: &Args, limits: Limits) -> Result<()> {
    let Limits { family, architecture } = limits;
    if args.agprs.unwrap_or(0) > 0 && family.agprs.is_none() {
        wrong_usage(&format!("`--agprs` does not apply to {}", architecture.name));
    }
    if args.sgprs.unwrap_or(0) > 0 && family.sgprs.is_none() {
        wrong_usage(&format!("`--sgprs` does not apply to {}", architecture.name));
    }
    let launch = Launch {
        threads: args.threads,
        registers: args.registers.unwrap_or(0),
        shared_bytes: args.shared,
        agprs: args.agprs.unwrap_or(0),
        sgprs: args.sgprs,
    };
    let occupancy = compute(limits, launch);
    output::data(&if args.json { json::launch(&occupancy) } else { terminal::launch(&occupancy) })
}

fn print_log(args: &Args, path: &Path, catalog: &Catalog, limits: Option<Limits>) -> Result<()> {
    let (source, log) = if path == Path::new("-") {
        ("stdin".into(), compiler_log::read_saved(std::io::stdin().lock()))
    } else {
        let file = File::open(path).map_err(Into::into);
        (path.to_string_lossy(), file.and_then(compiler_log::read_saved))
    };
    let log = log.with_context(|| format!("cannot read {source}"))?;
    print_warnings(&source, &log.warnings);

    let request = LogRequest {
        threads: args.threads,
        dynamic_shared_bytes: args.shared,
        kernel: args.kernel.as_deref().unwrap_or_default(),
        limits,
    };
    let report = match LogReport::new(&log, catalog, &request) {
        Ok(report) => report,
        Err(error @ LogError::NoArchitecture { .. }) => wrong_usage(&format!("{source}: {error}")),
        Err(error) => bail!("{source}: {error}"),
    };
    if let Some(wanted) = &report.missing_build {
        let warning = format!(
            "the log has no build for {wanted}, and one may use other resources than these"
        );
        output::message("warning", &warning);
    }
    print_warnings(&source, &report.warnings);
    ensure!(
        !report.kernels.is_empty(),
        "{source}: no kernel has both a known architecture and a register count"
    );
    output::data(&if args.json { json::log(&report) } else { terminal::log(&report) })
}

fn print_warnings(source: &str, warnings: &[(usize, String)]) {
    for (line, message) in warnings {
        output::message("warning", &format!("{source}:{line}: {message}"));
    }
}
