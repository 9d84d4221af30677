//! `evidence`, and the other end of a pack.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ArgGroup;

use super::output::{self, Bars, Warnings};
use super::{architectures, run_report, workspace::Workspace};
use crate::catalog::format::device::Device;
use crate::catalog::syntax::sealed::Sealed;
use crate::catalog::tree::Tree;
use crate::catalog::{ArchitectureId, Catalog};
use crate::evidence::build::records::{self, Change, Finding};
use crate::evidence::build::{self, Builder, Purpose, static_claims};
use crate::evidence::bundle::Bundle;
use crate::evidence::results::{Outcome, Results};
use crate::evidence::select::{self, Selection, Wanted};
use crate::evidence::{gpu, pack, run, store};
use crate::support::diagnostic::{Diagnostics, suggest};
use crate::support::text::MIB;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("mode").required(true)))]
pub struct Args {
    /// Experiments, workloads or entries [default: all to compile, what is stale or missing to measure]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Build the kernels and check what claims say of their binaries. Needs no GPU
    #[arg(long, group = "mode")]
    compile: bool,
    /// Measure on this machine's GPU and store the results
    #[arg(long, group = "mode")]
    gpu: bool,
    /// Write one file that `sh FILE` runs on a GPU host with the driver, and PyTorch for its callables
    #[arg(long, group = "mode", value_name = "FILE")]
    pack: Option<PathBuf>,
    /// Let the pack run on an older processor than this one. It compiles CuTe DSL a second time
    #[arg(long, conflicts_with_all = ["compile", "gpu", "import"])]
    portable: bool,
    /// Store the results that a pack wrote
    #[arg(long, group = "mode", value_name = "FILE")]
    import: Option<PathBuf>,
    /// Architectures to compile or pack for [default: the reference device's]
    #[arg(long, value_name = "ARCH", value_delimiter = ',', conflicts_with_all = ["gpu", "import"])]
    arch: Vec<String>,
    /// Also measure what is fresh
    #[arg(long, conflicts_with = "import")]
    all: bool,
    /// Compile what is stale or unmeasured, and one build of each other source
    #[arg(long, conflicts_with_all = ["gpu", "pack", "import", "all"])]
    sample: bool,
    /// How many compilers run at once [default: one for each core]
    #[arg(long, short, value_name = "N", conflicts_with = "import")]
    jobs: Option<NonZeroUsize>,
    /// Add a pass of Nsight Compute
    #[arg(long, conflicts_with_all = ["compile", "import"])]
    counters: bool,
    /// Run the best kernels, and those with barriers of their own, under compute-sanitizer
    #[arg(long, conflicts_with_all = ["compile", "import"])]
    memcheck: bool,
    /// Install what an optional peer needs, such as flash-attn-4. Later runs keep using it
    #[arg(long, value_name = "EXTRA", conflicts_with = "import")]
    with: Vec<String>,
    /// Run the planted faults that the harness must catch. One crashes, and one hangs for a while
    #[arg(long, conflicts_with_all = ["compile", "import"])]
    self_test: bool,
}

pub fn run(args: &Args, tree: &Tree) -> Result<()> {
    let mut workspace = Workspace::open(tree)?;
    if let Some(file) = &args.pack {
        write_pack(args, &mut workspace, file)
    } else if let Some(file) = &args.import {
        import(args, &mut workspace, file)
    } else if args.gpu {
        measure(args, &mut workspace)
    } else {
        compile(args, &mut workspace)
    }
}

impl Args {
    fn wanted(&self) -> Wanted<'_> {
        Wanted {
            names: &self.ids,
            all: self.all,
            self_test: self.self_test,
            counters: self.counters,
        }
    }

    /// Compiles, and holds the binaries against the claims and the stored measurements.
    fn build(
        &self,
        workspace: &mut Workspace,
        selection: &Selection,
        architectures: &[ArchitectureId],
        purpose: Purpose,
    ) -> Result<Bundle> {
        let extras = &workspace.catalog.toolchain.extras;
        if let Some(unknown) = self.with.iter().find(|name| !extras.contains_key(*name)) {
            bail!("unknown extra `{unknown}`; {}", suggest(unknown, extras.keys()));
        }
        let builder = Builder {
            catalog: &workspace.catalog,
            work_folder: &workspace.work_folder()?,
            extras: &self.with,
            threads: self.jobs,
            progress: &Bars::default(),
        };
        let mut bundle = builder.bundle(selection, architectures, purpose)?;
        if self.portable {
            builder.make_portable(&mut bundle)?;
        }
        for extra in bundle.missing_extras() {
            output::message("note", &format!("a peer is left out; `--with {extra}` installs it"));
        }
        let catalog = &mut workspace.catalog;
        for change in records::update(catalog, &bundle)? {
            report_change(catalog, &change);
        }
        let mut faults = Diagnostics::default();
        static_claims::check(catalog, &bundle, &mut faults);
        output::faults(&faults, Warnings::Allow)?;
        bundle.memcheck = self.memcheck;
        if self.counters {
            bundle.ask_for_counters(catalog);
        }
        Ok(bundle)
    }
}

fn report_change(catalog: &Catalog, Change { experiment, finding }: &Change) {
    let (label, reason) = match finding {
        Finding::Fresh => ("fresh", "its binaries and settings are those that were measured"),
        Finding::Stale => ("stale", "its binaries differ from those that were measured"),
        Finding::NotRepeated => (
            "stale",
            "its binaries differ from those that were measured, though they come from the same \
             sources and options, so a compiler did not repeat its output",
        ),
    };
    let record = catalog.root.join(experiment.build_record_path());
    output::message(label, &format!("{experiment}: {reason}; see {}", record.display()));
}

fn compile(args: &Args, workspace: &mut Workspace) -> Result<()> {
    let catalog = &workspace.catalog;
    let selection = if args.ids.is_empty() || args.all {
        select::matching(catalog, |experiment| args.all || select::is_default(catalog, experiment))
    } else {
        select::by_name(catalog, &args.ids)?
    };
    let architectures = architectures::named(catalog, &args.arch)?;
    let purpose = if args.sample { Purpose::CheckSample } else { Purpose::CheckAll };
    run_report::binaries(&args.build(workspace, &selection, &architectures, purpose)?)
}

fn measure(args: &Args, workspace: &mut Workspace) -> Result<()> {
    let gpu = gpu::probe()?;
    workspace.add_if_unknown(&gpu)?;
    let device = store::device_of(&workspace.catalog, &gpu)?;
    let mut selection = select::for_device(&workspace.catalog, &args.wanted(), Some(device))?;
    if selection.is_empty() {
        let note = match workspace.catalog.own {
            Some(_) => "nothing in your catalog is due on this GPU; name an entry to measure it",
            None => "every measurement on this GPU is fresh; `--all` repeats them",
        };
        output::message("note", note);
        return Ok(());
    }
    selection.extend(select::limits(&workspace.catalog, &selection));
    let bundle = args.build(workspace, &selection, &[gpu.architecture_id()], Purpose::Run)?;
    let catalog = &workspace.catalog;
    let device = store::device_of(catalog, &gpu)?;
    let mut keep = |_: &Results, outcome: &Outcome| store::store(catalog, device, outcome);
    let builds = build::builds_in(&workspace.work_folder()?);
    let results = run::run(&bundle, &builds, gpu, &Bars::default(), &mut keep)?;
    say_where(catalog, &results, device);
    run_report::verdicts(&results, |id| bundle.pairs(id))
}

fn write_pack(args: &Args, workspace: &mut Workspace, file: &Path) -> Result<()> {
    let catalog = &workspace.catalog;
    let architectures = architectures::named(catalog, &args.arch)?;
    let device =
        catalog.reference_device().filter(|device| architectures == [device.architecture_id()]);
    let device = device.map(|device| catalog.for_new_results(device));
    let mut selection = select::for_device(catalog, &args.wanted(), device)?;
    if selection.is_empty() && catalog.own.is_some() {
        selection = select::for_device(catalog, &args.wanted(), None)?;
        ensure!(!selection.is_empty(), "your catalog has no experiment yet; name an entry to pack");
    } else if selection.is_empty() {
        // A pack may be bound for any GPU, so it is never left empty.
        output::message(
            "note",
            "nothing is stale on the reference device, so the pack holds every experiment",
        );
        selection = select::for_device(catalog, &Wanted { all: true, ..args.wanted() }, device)?;
    }
    selection.extend(select::limits(catalog, &selection));
    let bundle = args.build(workspace, &selection, &architectures, Purpose::Run)?;
    run_report::left_out(&bundle);
    let jobs = bundle.targets.values().flat_map(|target| &target.jobs);
    let count =
        BTreeSet::from_iter(jobs.filter(|job| job.limit.is_none()).map(|job| &job.id)).len();
    let bytes = pack::write(&bundle, &build::builds_in(&workspace.work_folder()?), file)?;
    let (file, mib) = (file.display(), bytes as f64 / MIB as f64);
    output::message("packed", &format!("{count} experiment(s) in {file} ({mib:.1} MiB)"));
    output::message(
        "next",
        &format!(
            "run `sh {file} results.json` on a GPU host with an {} processor, \
             then `evidence --import results.json` here",
            std::env::consts::ARCH
        ),
    );
    Ok(())
}

fn import(args: &Args, workspace: &mut Workspace, file: &Path) -> Result<()> {
    let refused = || format!("cannot import {}", file.display());
    let mut results = Results::read(file).with_context(refused)?;
    if !args.ids.is_empty() {
        let selection = select::by_name(&workspace.catalog, &args.ids)?;
        results.outcomes.retain(|outcome| selection.contains(outcome.experiment.as_str()));
    }
    store::check_sources(&workspace.catalog, &results).with_context(refused)?;
    workspace.add_if_unknown(&results.gpu).with_context(refused)?;
    let catalog = &workspace.catalog;
    store::import(catalog, &results).with_context(refused)?;
    say_where(catalog, &results, store::device_of(catalog, &results.gpu)?);
    run_report::verdicts(&results, |id| match catalog.experiments.get(id) {
        Some(experiment) => build::pairs(catalog, id, experiment),
        None => Vec::new(),
    })
}

fn say_where(catalog: &Catalog, results: &Results, device: &Device) {
    let mut count = 0;
    for times in results.measurements() {
        if store::is_partial(catalog, device, times) {
            let note = format!("{}: the stored run has more shapes, and stays", times.experiment);
            output::message("note", &note);
        } else {
            count += 1;
        }
    }
    let folder = catalog.root.join("knowledge/measurements").join(device.folder());
    let gpu = &results.gpu.name;
    output::message(
        "stored",
        &format!("{count} measurement(s) from {gpu} in {}", folder.display()),
    );
}

pub fn run_pack(folder: &Path, file: &Path, no_counters: bool) -> Result<()> {
    let mut bundle = pack::open(folder)?;
    if no_counters {
        bundle.counters.clear();
    }
    let results = run::run(&bundle, folder, gpu::probe()?, &Bars::default(), &mut |results, _| {
        results.write(file)
    })?;
    results.write(file)?;
    output::message(
        "next",
        &format!("take {} to the catalog and run `evidence --import` on it", file.display()),
    );
    run_report::verdicts(&results, |id| bundle.pairs(id))
}
