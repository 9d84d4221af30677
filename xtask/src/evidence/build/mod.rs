//! Compiles experiments into a bundle. Needs Python, but no GPU.

mod compiler;
mod draft;
mod failures;
mod fingerprint;
mod inspect;
mod jobs;
pub(crate) mod languages;
mod obstacles;
pub(crate) mod portable;
mod process;
pub(crate) mod records;
mod sample;
mod sections;
#[cfg(test)]
pub(crate) mod stand_in;
pub mod static_claims;
mod toolchain;
mod unit;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Progress;
use super::bundle::{Bundle, Target};
use crate::catalog::{ArchitectureId, Catalog, ExperimentId};
#[doc(hidden)]
pub use crate::released::build::*;
use compiler::{Compiled, Compiler};
use draft::{Draft, language_obstacle};
pub use jobs::pairs;
use obstacles::Outlook;
use toolchain::Environment;
use unit::Unit;

/// Where a checkout keeps its compilers and builds.
pub fn work_folder(catalog: &Catalog) -> PathBuf {
    catalog.root.join("target").join("casebook")
}

/// The cache of builds, from which a bundle's paths start.
pub(crate) fn builds_in(work_folder: &Path) -> PathBuf {
    work_folder.join("builds")
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// To see that every build compiles.
    CheckAll,
    /// The same, less the builds that a fresh measurement vouches for.
    CheckSample,
    /// To measure. Away from the reference architecture, what does not compile is skipped.
    Run,
}

pub(crate) struct Builder<'a> {
    pub catalog: &'a Catalog,
    pub work_folder: &'a Path,
    /// A peer that needs an extra is left out, unless that is installed or named here.
    pub extras: &'a [String],
    pub threads: Option<NonZeroUsize>,
    pub progress: &'a dyn Progress,
}

impl Builder<'_> {
    pub fn bundle(
        &self,
        ids: &BTreeSet<ExperimentId>,
        architectures: &[ArchitectureId],
        purpose: Purpose,
    ) -> Result<Bundle> {
        let catalog = self.catalog;
        let mut support = Vec::new();
        let mut drafts = Vec::new();
        let mut skipped: BTreeMap<&ArchitectureId, BTreeMap<String, String>> = BTreeMap::new();
        for architecture in architectures {
            let unit = Unit::of_support(catalog, architecture);
            if let Some(reason) = language_obstacle(&unit.build, architecture) {
                bail!("nothing can be built for {architecture}: {reason}");
            }
            support.push(unit);
            for experiment in ids.iter().filter_map(|id| catalog.experiments.get(&**id)) {
                if let Some(reason) = experiment.skip_reason(architecture) {
                    skipped
                        .entry(architecture)
                        .or_default()
                        .insert(experiment.id.to_string(), reason);
                } else {
                    drafts.push(Draft::new(catalog, experiment, architecture));
                }
            }
        }
        let compiled = self.compile(&support, &drafts, purpose)?;
        let kernels = drafts.iter().flat_map(|draft| draft.units.values());
        failures::check(catalog, support.iter().chain(kernels), &compiled, purpose)?;

        let mut targets = BTreeMap::new();
        for unit in &support {
            let architecture = &unit.architecture;
            let support = match &compiled[&unit.key] {
                Ok(artifact) => artifact.file.clone(),
                Err(failure) => bail!("cannot build {unit}: {}", failure.message),
            };
            let skipped = skipped.remove(architecture).unwrap_or_default();
            let mut target = Target { support, jobs: Vec::new(), skipped, counters: Vec::new() };
            for draft in drafts.iter().filter(|draft| draft.architecture == architecture) {
                match obstacles::assess(catalog, draft, &compiled) {
                    Outlook::Runs(obstacles) => {
                        target.jobs.push(jobs::job(catalog, draft, &compiled, obstacles)?);
                    }
                    Outlook::Skipped(reason) => {
                        target.skipped.insert(draft.experiment.id.to_string(), reason);
                    }
                }
            }
            target.jobs.sort_by_key(|job| job.stage());
            targets.insert(architecture.to_string(), target);
        }
        Ok(Bundle { targets, counters: Vec::new(), memcheck: false })
    }

    fn compiler(&self) -> Compiler<'_> {
        Compiler {
            environment: Environment::new(&self.catalog.toolchain, self.work_folder),
            builds: builds_in(self.work_folder),
            threads: self.threads,
            progress: self.progress,
        }
    }

    fn compile(&self, support: &[Unit], drafts: &[Draft], purpose: Purpose) -> Result<Compiled> {
        let compiler = self.compiler();
        let is_available = |unit: &Unit| match &unit.build.extra {
            Some(extra) => self.extras.contains(extra) || compiler.environment.has_extra(extra),
            None => true,
        };
        if purpose != Purpose::CheckSample {
            let units = drafts.iter().flat_map(|draft| draft.units.values());
            return compiler.compile(units.filter(|unit| is_available(unit)).chain(support));
        }
        let sample = sample::choose(self.catalog, drafts, is_available);
        let mut compiled = compiler.compile(sample.into_iter().chain(support))?;
        // A measurement vouches for nothing once one of its binaries has changed.
        let changed = drafts.iter().filter(|draft| self.has_changed(draft, &compiled));
        let rest: Vec<&Unit> = changed.flat_map(|draft| draft.units.values()).collect();
        compiled.extend(compiler.compile(rest.into_iter().filter(|unit| is_available(unit)))?);
        Ok(compiled)
    }

    fn has_changed(&self, draft: &Draft, compiled: &Compiled) -> bool {
        let artifacts = draft.artifacts(compiled);
        self.catalog.records(&draft.experiment.id).iter().any(|record| {
            record.measurement.run.gpu.architecture_id() == *draft.architecture
                && !record.is_stale()
                && fingerprint::contradicts(record.measurement, &draft.experiment.plan, &artifacts)
        })
    }
}
