//! `--record`: starts an entry with the code and the measurement of this run.

use std::collections::BTreeMap;
use std::fs;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::Outcome;
use crate::author::record::{self, Recording, Sources, VARIANTS};
use crate::catalog::Catalog;
use crate::catalog::format::entry::Kind;
use crate::catalog::format::measurement::{Case, Counters, Gpu, Measurement, Profiled, Run};
use crate::catalog::plan::PROTOCOL;
use crate::catalog::tree::Tree;
use crate::commands::workspace::Workspace;
use crate::commands::{output, root};
use crate::evidence::results::{self, Status};
use crate::evidence::run::python::{Host, LocalModule, Session, Setup};
use crate::evidence::store;

pub struct Recorder<'a> {
    id: &'a str,
    tree: &'a Tree,
    setup: &'a Setup,
    catalog: Catalog,
    /// As they were before the run.
    sources: Sources,
    date: String,
}

/// What only the running session knows.
pub struct Surroundings {
    gpu: Gpu,
    modules: Vec<LocalModule>,
}

impl Surroundings {
    pub fn of(session: &mut Session) -> Result<Self> {
        Ok(Self { gpu: session.gpu(), modules: session.local_modules()? })
    }
}

impl<'a> Recorder<'a> {
    /// Refuses what could not be recorded, before any time is spent on the GPU.
    pub fn new(id: &'a str, tree: &'a Tree, setup: &'a Setup) -> Result<Self> {
        let folder = tree.folder().context(
            "`--record` needs a catalog of your own; make one with `casebook init DIR`, \
             then work in it or add `--root DIR`",
        )?;
        tempfile::tempfile_in(folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        let catalog = root::readable(tree)?;
        record::check_can_record(&catalog, id, setup)?;
        let sources = Sources::collect(setup, &[])?;
        let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        Ok(Self { id, tree, setup, catalog, sources, date })
    }

    /// Those that `evidence --counters` would store.
    pub fn counter_names(&self, host: &Host) -> Vec<String> {
        self.catalog.counters_on(&host.architecture)
    }

    pub fn record(
        &self,
        host: &Host,
        Surroundings { gpu, modules }: Surroundings,
        outcomes: &[Outcome],
    ) -> Result<()> {
        if let Some(file) = self.sources.changed() {
            bail!("{} changed during the run", file.display());
        }
        record::check_can_record(&self.catalog, self.id, self.setup)?;
        // What is too large to copy from the rest of Python's path counts as a library.
        let with_modules = Sources::collect(self.setup, &modules).ok();
        let sources = with_modules.as_ref().unwrap_or(&self.sources);
        let run = Run { date: self.date.clone(), gpu, limits: BTreeMap::new() };
        let times = self.times(host, run, outcomes);
        let counters = counters(outcomes, &times, self.counter_names(host));

        let recording = Recording { id: self.id, setup: self.setup, sources, cases: &times.cases };
        let kind = recording.kind();
        let scaffold = recording.scaffold(&findings_mended(outcomes, kind));
        let root = &self.catalog.root;
        scaffold.write(root)?;
        let page = scaffold.files.last().map(|(path, _)| root.join(path)).unwrap_or_default();
        if let Err(error) = self.store(times, counters) {
            let _ = fs::remove_file(&page);
            let _ = fs::remove_dir_all(root.join(&scaffold.folder));
            return Err(error);
        }

        warn_of_missing(sources, &modules);
        let reason = if kind == Kind::AntiPattern { ", since the change lost" } else { "" };
        output::message("recorded", &format!("an {}{reason}: {}", kind.key(), page.display()));
        let validate = format!("`{} validate`", self.catalog.program());
        output::message("next", &format!("write its prose; {validate} lists what is left"));
        Ok(())
    }

    /// Without a hash, which only the written experiment has.
    fn times(&self, host: &Host, run: Run, outcomes: &[Outcome]) -> Measurement {
        let (mut cases, mut notes) = (Vec::<Case>::new(), Vec::new());
        for compared in outcomes.iter().filter_map(|outcome| outcome.result.as_ref().ok()) {
            let mut case = compared.measured.case.clone();
            for (timed, name) in case.variants.iter_mut().zip(VARIANTS) {
                timed.name = name.to_owned();
            }
            notes.extend(
                compared.measured.notes.iter().map(|note| format!("{}: {note}", case.shape)),
            );
            cases.push(case);
        }
        Measurement {
            experiment: record::experiment_id(self.id).to_string(),
            hash: String::new(),
            fingerprint: None,
            peer_hashes: BTreeMap::new(),
            protocol: PROTOCOL,
            toolchain: host.libraries.clone(),
            run,
            cases,
            notes,
            caught: None,
            memcheck: None,
            barrier_checks: Vec::new(),
            earlier: Vec::new(),
        }
    }

    fn store(&self, mut times: Measurement, mut counters: Option<Counters>) -> Result<()> {
        let mut workspace = Workspace::open(self.tree)?;
        let planned = workspace.catalog.experiments.get(&times.experiment);
        times.hash = planned.context("its experiment does not load")?.hash.clone();
        if let Some(counters) = &mut counters {
            counters.hash.clone_from(&times.hash);
        }
        workspace.add_if_unknown(&times.run.gpu)?;
        let device = store::device_of(&workspace.catalog, &times.run.gpu)?;
        let experiment = times.experiment.clone();
        let status = Status::Measured { times: Box::new(times), counters: counters.map(Box::new) };
        store::store(&workspace.catalog, device, &results::Outcome { experiment, status })
    }
}

/// `None` if no case has any.
fn counters(outcomes: &[Outcome], times: &Measurement, names: Vec<String>) -> Option<Counters> {
    let (mut launches, mut profiler) = (Vec::new(), None);
    for outcome in outcomes {
        let Some(counters) = &outcome.counters else { continue };
        profiler = Some(counters.profiler.clone());
        for (variant, rows) in VARIANTS.into_iter().zip(&counters.rows) {
            launches.extend(rows.iter().map(|row| Profiled {
                shape: outcome.name.clone(),
                variant: variant.to_owned(),
                params: Default::default(),
                kernel: row.kernel.clone(),
                values: row.values.clone(),
            }));
        }
    }
    Some(Counters {
        experiment: times.experiment.clone(),
        hash: times.hash.clone(),
        fingerprint: None,
        run: times.run.clone(),
        profiler: profiler?,
        names,
        launches,
    })
}

/// The ids of the entries that `diagnose` finds on the slower side alone.
fn findings_mended(outcomes: &[Outcome], kind: Kind) -> Vec<String> {
    let key = if kind == Kind::AntiPattern { "appeared" } else { "cleared" };
    let counters = outcomes.iter().filter_map(|outcome| outcome.counters.as_ref());
    let ids = counters.filter_map(|counters| counters.json[key].as_array()).flatten();
    let ids = indexmap::IndexSet::<_>::from_iter(ids.filter_map(|id| id.as_str()));
    ids.into_iter().map(str::to_owned).collect()
}

fn warn_of_missing(sources: &Sources, modules: &[LocalModule]) {
    let mut missing = modules.iter().filter(|module| !sources.has(&module.file));
    let Some(first) = missing.next() else { return };
    let others = match missing.count() {
        0 => String::new(),
        count => format!(" and {count} more file(s)"),
    };
    let warning = format!(
        "the run also loaded {}{others}, which the entry does not hold; \
         an edit there will not mark its measurement stale",
        first.file.display()
    );
    output::message("warning", &warning);
}
