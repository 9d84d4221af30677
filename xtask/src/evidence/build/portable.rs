//! Builds whose host code runs on any processor of this machine's family, for exports and packs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, bail, ensure};

use super::draft::Draft;
use super::obstacles::{self, Outlook};
use super::unit::Unit;
use super::{Builder, Purpose, builds_in, failures};
use crate::catalog::plan::{Candidate, Plan};
use crate::catalog::{ArchitectureId, Planned};
use crate::evidence::bundle::{Artifact, Bundle, CompiledLaunch, Obstacle};

pub struct PortableBuilds {
    pub architecture: ArchitectureId,
    /// By the key of their build.
    pub programs: BTreeMap<String, Program>,
    pub obstacles: Vec<Obstacle>,
}

/// A cubin or a library.
pub struct Program {
    pub content: Vec<u8>,
    pub launch: Option<CompiledLaunch>,
}

/// Our variants, the GPU's references, and what prepares the inputs.
pub fn exported_candidates(plan: &Plan) -> impl Iterator<Item = &Candidate> {
    let ours = plan.variants.iter().filter(|variant| !variant.peer);
    let quantized = plan.quantized_references.values().map(|each| &each.reference);
    let untimed = [&plan.reference].into_iter().chain(quantized).chain(&plan.prepare);
    ours.flat_map(|variant| &variant.candidates).chain(untimed)
}

impl Builder<'_> {
    /// Replaces each library that needs this machine's processor. The fingerprints stay those of
    /// the usual builds, with which every stored measurement is compared.
    pub fn make_portable(&self, bundle: &mut Bundle) -> Result<()> {
        let device_code = |artifact: &Artifact| Some(artifact.binary.as_ref()?.code_hash.clone());
        for (architecture, target) in &mut bundle.targets {
            let architecture = ArchitectureId::as_written(architecture);
            for job in &mut target.jobs {
                let experiment = self.catalog.experiments.get(&job.id).context("no experiment")?;
                let mut draft = Draft::new(self.catalog, experiment, &architecture);
                draft.units.retain(|key, _| job.artifacts.contains_key(key));
                draft.units.values_mut().for_each(Unit::make_portable);
                let compiled = self.compiler().compile(draft.units.values())?;
                failures::check(self.catalog, draft.units.values(), &compiled, Purpose::CheckAll)?;
                for (key, portable) in draft.artifacts(&compiled) {
                    let Some(usual) = job.artifacts.get_mut(&key) else { continue };
                    ensure!(
                        device_code(usual) == device_code(&portable),
                        "the portable build of {} has other device code",
                        draft.units[&key]
                    );
                    usual.file = portable.file;
                }
            }
        }
        Ok(())
    }

    pub fn portable(
        &self,
        experiment: &Planned,
        architecture: &ArchitectureId,
    ) -> Result<PortableBuilds> {
        let id = &experiment.id;
        if let Some(reason) = experiment.skip_reason(architecture) {
            bail!("cannot export {id} for {architecture}: {reason}");
        }
        let native = exported_candidates(&experiment.plan).filter(|it| it.pytorch_step().is_none());
        let steps = native.flat_map(|candidate| &candidate.steps);
        let wanted: BTreeSet<String> = steps.map(|step| step.build.key()).collect();
        let mut draft = Draft::new(self.catalog, experiment, architecture);
        draft.units.retain(|key, _| wanted.contains(key));
        draft.units.values_mut().for_each(Unit::make_portable);
        let compiled = self.compiler().compile(draft.units.values())?;
        failures::check(self.catalog, draft.units.values(), &compiled, Purpose::Run)?;
        let obstacles = match obstacles::assess(self.catalog, &draft, &compiled) {
            Outlook::Runs(obstacles) => obstacles,
            Outlook::Skipped(reason) => bail!("cannot export {id} for {architecture}: {reason}"),
        };

        let mut programs = BTreeMap::new();
        for (key, artifact) in draft.artifacts(&compiled) {
            let file = builds_in(self.work_folder).join(artifact.file);
            let content =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            programs.insert(key, Program { content, launch: artifact.launch });
        }
        Ok(PortableBuilds { architecture: architecture.clone(), programs, obstacles })
    }
}
