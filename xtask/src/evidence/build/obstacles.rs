//! Finds what an architecture cannot build or has no room for, before any GPU is asked.

use super::compiler::Compiled;
use super::draft::{Draft, language_obstacle};
use crate::advise::occupancy::{self, Launch, Limiter, Limits};
use crate::catalog::Catalog;
use crate::catalog::format::measurement::Binary;
use crate::catalog::plan::{Candidate, NamedShape, Step, Variant};
use crate::catalog::syntax::expr::Names;
use crate::evidence::bundle::{Artifact, Obstacle};

/// From here on, a binary's static shared memory includes what the system reserves.
const COUNTS_RESERVED_SHARED: u32 = 90;
const KIB: u32 = 1024;

pub enum Outlook {
    /// With these candidates left out.
    Runs(Vec<Obstacle>),
    Skipped(String),
}

pub fn assess(catalog: &Catalog, draft: &Draft, compiled: &Compiled) -> Outlook {
    let inspector = Inspector { catalog, draft, compiled };
    let plan = &draft.experiment.plan;
    let mut obstacles = Vec::new();
    for variant in &plan.variants {
        let timed = plan.shapes.iter().filter(|shape| variant.runs_at(&shape.name));
        for shape in plan.checks.iter().chain(timed) {
            obstacles.extend(inspector.obstacles(variant, shape));
        }
    }
    // An experiment that measures a limit has only peers.
    let is_limit = draft.experiment.spec.limit.is_some();
    let subjects: Vec<&Variant> =
        plan.variants.iter().filter(|variant| !variant.peer || is_limit).collect();
    let of_subject =
        |obstacle: &&Obstacle| subjects.iter().any(|variant| variant.name == obstacle.variant);
    if let Some(first) = obstacles.iter().find(of_subject)
        && !subjects.iter().any(|variant| inspector.can_time(variant, &obstacles))
    {
        return Outlook::Skipped(first.reason.clone());
    }
    for reference in plan.untimed_candidates() {
        let mut shapes = plan.checks.iter().chain(&plan.shapes);
        if let Some(reason) = shapes.find_map(|shape| inspector.reason(reference, shape)) {
            return Outlook::Skipped(format!("its reference cannot run: {reason}"));
        }
    }
    Outlook::Runs(obstacles)
}

struct Inspector<'a> {
    catalog: &'a Catalog,
    draft: &'a Draft<'a>,
    compiled: &'a Compiled,
}

impl Inspector<'_> {
    /// A block's resources do not depend on the number of SMs, so any real one will do.
    fn names(&self, shape: &NamedShape) -> Names {
        self.catalog.names_at(shape, self.draft.architecture)
    }

    /// Those that their own `requires` do not refuse.
    fn willing<'v>(&self, variant: &'v Variant, shape: &NamedShape) -> Vec<&'v Candidate> {
        let names = self.names(shape);
        variant.candidates.iter().filter(|candidate| candidate.refusal(&names).is_none()).collect()
    }

    fn obstacles(&self, variant: &Variant, shape: &NamedShape) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        for candidate in self.willing(variant, shape) {
            let reason = self.reason(candidate, shape);
            if let Some(reason) = reason.or_else(|| self.measured_excess(variant, candidate)) {
                obstacles.push(Obstacle {
                    variant: variant.name.clone(),
                    params: candidate.params.clone(),
                    shape: shape.name.clone(),
                    reason,
                });
            }
        }
        obstacles
    }

    fn can_time(&self, variant: &Variant, obstacles: &[Obstacle]) -> bool {
        let shapes = &self.draft.experiment.plan.shapes;
        shapes.iter().filter(|shape| variant.runs_at(&shape.name)).any(|shape| {
            self.willing(variant, shape).into_iter().any(|candidate| {
                !obstacles.iter().any(|obstacle| obstacle.stops(variant, candidate, &shape.name))
            })
        })
    }

    fn reason(&self, candidate: &Candidate, shape: &NamedShape) -> Option<String> {
        candidate.steps.iter().find_map(|step| {
            if let Some(failure) = self.draft.failure(&step.build, self.compiled) {
                return Some(format!("it does not compile: {}", failure.summary()));
            }
            language_obstacle(&step.build, self.draft.architecture)
                .or_else(|| self.excess(step, shape))
        })
    }

    fn excess(&self, step: &Step, shape: &NamedShape) -> Option<String> {
        let call = match step.call(&self.names(shape)) {
            Ok(call) => call,
            Err(error) => return Some(format!("{error:#}")),
        };
        let limits = self.catalog.limits(self.draft.architecture)?;
        let unknown = Binary::default();
        let artifact = self.artifact(step);
        let binary = artifact.and_then(|artifact| artifact.binary.as_ref()).unwrap_or(&unknown);
        let (threads, dynamic_bytes) = match artifact.and_then(|artifact| artifact.launch.as_ref())
        {
            Some(launch) => (launch.threads, launch.shared_bytes),
            None => (call.block.into_iter().fold(1, u32::saturating_mul), call.shared_bytes),
        };
        let mut static_bytes = binary.static_shared_bytes;
        if self.draft.architecture.compute_capability() >= Some(COUNTS_RESERVED_SHARED) {
            static_bytes = static_bytes.saturating_sub(limits.reserved_shared_bytes());
        }
        let block = Launch {
            threads,
            registers: binary.registers,
            shared_bytes: static_bytes.saturating_add(dynamic_bytes),
            ..Launch::default()
        };
        misfit(limits, block)
    }

    /// A host function sets its dynamic shared memory at run time, so only a run has seen it.
    fn measured_excess(&self, variant: &Variant, candidate: &Candidate) -> Option<String> {
        // Peers and PyTorch choose other kernels on another GPU.
        let adapts = variant.peer || candidate.pytorch_step().is_some();
        if adapts || !candidate.steps.iter().all(|step| step.build.library) {
            return None;
        }
        let limits = self.catalog.limits(self.draft.architecture)?;
        let record = self.catalog.reference_record(&self.draft.experiment.id)?;
        if record.is_stale() {
            return None;
        }
        let timed = record.measurement.cases.iter().filter_map(|case| case.variant(&variant.name));
        let launches = timed
            .filter(|timed| timed.params == candidate.params)
            .flat_map(|timed| &timed.launches);
        let shared_bytes = launches.map(|launch| launch.shared_bytes).max()?;
        misfit(limits, Launch { threads: 1, shared_bytes, ..Launch::default() })
    }

    fn artifact(&self, step: &Step) -> Option<&Artifact> {
        let unit = self.draft.units.get(&step.build.key())?;
        self.compiled.get(&unit.key)?.as_ref().ok()
    }
}

/// Why no SM holds even one such block, if so.
fn misfit(limits: Limits, block: Launch) -> Option<String> {
    let occupancy = occupancy::compute(limits, block);
    if occupancy.blocks > 0 {
        return None;
    }
    let architecture = &limits.architecture.name;
    if occupancy.limiters().contains(&Limiter::Shared) {
        let allowed =
            limits.architecture.shared_kib.saturating_sub(limits.reserved_shared_bytes() / KIB);
        let needed = block.shared_bytes.div_ceil(KIB);
        return Some(format!(
            "a block needs {needed} KiB of shared memory, and {architecture} allows {allowed}"
        ));
    }
    let Launch { threads, registers, .. } = block;
    Some(format!(
        "{threads} threads of {registers} registers do not fit on an SM of {architecture}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::ArchitectureId;

    /// A candidate that its own `requires` refuse has no obstacle, but cannot be timed either.
    #[test]
    fn an_experiment_with_nothing_to_time_is_skipped_whole() {
        let catalog = Catalog::load(env!("CARGO_MANIFEST_DIR").as_ref(), &mut Default::default());
        let turing = ArchitectureId::as_written("sm_75");
        let experiment = &catalog.experiments["gemm/best-cutile"];
        let draft = Draft::new(&catalog, experiment, &turing);
        let outlook = assess(&catalog, &draft, &Compiled::default());
        assert!(matches!(outlook, Outlook::Skipped(reason) if reason.contains("needs sm_80")));
    }
}
