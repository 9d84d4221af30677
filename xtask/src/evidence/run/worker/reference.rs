//! The right outputs for one seed, and the checks that a kernel must pass against them.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result, bail, ensure};

use super::Worker;
use super::arena::Arena;
use super::expected::Expected;
use super::runnable::Runnable;
use crate::catalog::format::measurement::{Error, Fault, FaultKind};
use crate::catalog::plan::NamedShape;

pub struct Reference<'w> {
    pub seed: u64,
    input_checksums: Vec<u64>,
    unquantized: Expected<'w>,
    /// By name.
    quantized: BTreeMap<&'w str, Expected<'w>>,
}

impl<'w> Reference<'w> {
    /// For a seed that no kernel has seen.
    pub fn in_new_arena(
        worker: &'w Worker<'w>,
        shape: &'w NamedShape,
    ) -> Result<(Arena<'w>, Self)> {
        worker.step(&format!("the reference at {}", shape.name), || {
            let seed = fastrand::u64(..);
            let arena = Arena::new(worker, shape, seed)?;
            let reference = Self::compute(&arena, seed)?;
            Ok((arena, reference))
        })
    }

    /// For another such seed. Prepared inputs do not change between launches, so they keep their
    /// reference.
    pub fn with_new_seed(self, arena: &Arena<'w>) -> Result<Self> {
        if !arena.worker.plan().prepare.is_empty() {
            return Ok(self);
        }
        drop(self); // the GPU need not have room for both
        arena.worker.step(&format!("the second reference at {}", arena.shape.name), || {
            let seed = fastrand::u64(..);
            arena.load(seed)?;
            Self::compute(arena, seed)
        })
    }

    /// `arena` holds this seed's inputs.
    fn compute(arena: &Arena<'w>, seed: u64) -> Result<Self> {
        let Worker { context, support, .. } = arena.worker;
        let plan = arena.worker.plan();
        let checksums = arena.inputs.values().map(|input| support.checksum(context, [input]));
        let input_checksums = checksums.collect::<Result<_>>()?;
        let unquantized = Expected::compute(arena, &plan.reference)?;
        let mut quantized = BTreeMap::new();
        for (name, kernels) in &plan.quantized_references {
            let expected = Expected::compute(arena, &kernels.reference).context(name.clone())?;
            if let Some(allowed) = kernels.max_error {
                let error = unquantized.error_of(arena, &expected.outputs, false)?.norm;
                ensure!(
                    error <= allowed,
                    "`{name}` is off by {error:.1e} by norm, over its `max_error` of {allowed:.1e}"
                );
            }
            quantized.insert(name.as_str(), expected);
        }
        Ok(Self { seed, input_checksums, unquantized, quantized })
    }

    /// `arena` still holds this seed's inputs.
    pub fn check_on_cpu(&self, arena: &Arena) -> Result<()> {
        let plan = arena.worker.plan();
        self.unquantized.check_on_cpu(arena, &plan.cpu_reference)?;
        for (name, kernels) in &plan.quantized_references {
            let expected = &self.quantized[name.as_str()];
            expected.check_on_cpu(arena, &kernels.cpu_reference).context(name.clone())?;
        }
        Ok(())
    }

    /// Launches it once on this seed's inputs, and checks what it did.
    pub fn verify(&self, runnable: &Runnable) -> Result<Error> {
        runnable.arena.renew(self.seed)?;
        runnable.poison()?;
        runnable.launch()?;
        self.check_launch(runnable)
    }

    /// To be called right after a launch on this seed's inputs is queued, with no wait in between.
    /// The error is from the unquantized reference, whichever it is checked against.
    pub fn check_launch(&self, runnable: &Runnable) -> Result<Error> {
        let arena = runnable.arena;
        let Worker { context, support, .. } = arena.worker;
        // The first checksum runs as soon as the timed stream is done, and the second once all are.
        let when_timing_ended = support.checksum(context, arena.outputs.values())?;
        if support.checksum(context, arena.outputs.values())? != when_timing_ended {
            let detail = "it was still writing after its stream had finished".into();
            bail!(Fault { kind: FaultKind::Unfinished, detail });
        }
        for (name, buffer) in runnable.buffers() {
            buffer.check_guards(context, name)?;
        }
        runnable.check_zeros()?;
        for ((name, input), &checksum) in arena.inputs.iter().zip(&self.input_checksums) {
            if support.checksum(context, [input])? != checksum {
                let detail = format!("it changed its input `{name}`");
                bail!(Fault { kind: FaultKind::ChangedInput, detail });
            }
        }
        let plan = arena.worker.plan();
        let tolerance = arena.shape.shape.tolerance.unwrap_or(plan.tolerance);
        let Some(name) = &runnable.variant.checked_against else {
            return self.unquantized.check(arena, tolerance);
        };
        let tolerance = plan.quantized_references[name].tolerance.unwrap_or(tolerance);
        self.quantized[name.as_str()].check(arena, tolerance)?;
        self.unquantized.error_of(arena, &arena.outputs, tolerance.by_row)
    }
}
