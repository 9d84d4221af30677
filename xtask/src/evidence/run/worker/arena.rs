//! The inputs and outputs of one shape.

use anyhow::Result;

use super::Worker;
use super::buffer::{Buffers, Guarded};
use super::sequence::Sequence;
use crate::catalog::plan::{Candidate, NamedShape};
use crate::catalog::syntax::expr::Names;

pub struct Arena<'w> {
    pub worker: &'w Worker<'w>,
    pub shape: &'w NamedShape,
    /// What expressions can read at this shape on this GPU.
    pub names: Names,
    pub inputs: Buffers<'w>,
    pub outputs: Buffers<'w>,
}

impl<'w> Arena<'w> {
    pub fn new(worker: &'w Worker<'w>, shape: &'w NamedShape, seed: u64) -> Result<Self> {
        let names = worker.request.job.names(shape, &worker.request.gpu);
        let (mut inputs, mut outputs) = (Buffers::new(), Buffers::new());
        for (name, buffer) in &worker.plan().inputs {
            let input = Guarded::input(worker, buffer.dtype, buffer.extents(&names)?)?;
            if let Some(listed) = buffer.listed(&names)? {
                let bytes: Vec<u8> = listed.into_iter().flat_map(i32::to_ne_bytes).collect();
                input.write(&worker.context, &bytes)?;
            }
            inputs.insert(name, input);
        }
        for (name, buffer) in &worker.plan().outputs {
            outputs.insert(name, Guarded::writable(worker, buffer.dtype, buffer.extents(&names)?)?);
        }
        let arena = Self { worker, shape, names, inputs, outputs };
        arena.load(seed)?;
        Ok(arena)
    }

    /// Gives the inputs the values of this seed.
    pub fn load(&self, seed: u64) -> Result<()> {
        let Worker { context, support, .. } = self.worker;
        let plan = self.worker.plan();
        for (index, (name, buffer)) in (0..).zip(&plan.inputs) {
            if buffer.values.is_some() {
                continue;
            }
            if buffer.zeroed {
                self.inputs[name.as_str()].zero(context)?;
            } else {
                let scale = self.shape.shape.scales.get(name).copied().unwrap_or(1.0);
                support.fill(
                    context,
                    &self.inputs[name.as_str()],
                    seed.wrapping_add(index),
                    scale,
                )?;
            }
        }
        for kernel in &plan.prepare {
            self.bind(kernel, &Buffers::new())?.enqueue(context)?;
        }
        Ok(())
    }

    /// The same before a launch. Inputs that kernels have to prepare take too long, and stay.
    pub fn renew(&self, seed: u64) -> Result<()> {
        if self.worker.plan().prepare.is_empty() { self.load(seed) } else { Ok(()) }
    }

    /// A buffer in `others` hides the arena's of the same name.
    pub fn bind<'c>(&self, candidate: &'c Candidate, others: &Buffers) -> Result<Sequence<'c>> {
        Sequence::bind(self.worker, candidate, &self.names, [others, &self.inputs, &self.outputs])
    }

    pub fn bytes(&self) -> usize {
        self.inputs.values().chain(self.outputs.values()).map(Guarded::bytes).sum()
    }
}
