//! Device memory that shows whether a kernel wrote outside it.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, bail};

use super::{Task, Worker};
use crate::analysis::protocol::GUARD_BYTES;
use crate::catalog::format::measurement::{Fault, FaultKind};
use crate::catalog::format::workload::Dtype;
use crate::evidence::gpu::{Context, Memory, Value};

/// A NaN in every float type. Inputs have it as guard, so a stray read spoils the output.
const POISON: u8 = 0xff;
/// Differs from the inputs' guard, so that copying one guard over another still shows.
const WRITTEN_GUARD: u8 = 0xa5;

/// By name.
pub type Buffers<'w> = BTreeMap<&'w str, Guarded>;

/// A buffer between two guard bands.
pub struct Guarded {
    memory: Memory,
    band_bytes: usize,
    guard: u8,
    pub dtype: Dtype,
    pub extents: Vec<usize>,
}

impl Guarded {
    pub fn input(worker: &Worker, dtype: Dtype, extents: Vec<usize>) -> Result<Self> {
        Self::new(worker, dtype, extents, POISON)
    }

    pub fn writable(worker: &Worker, dtype: Dtype, extents: Vec<usize>) -> Result<Self> {
        Self::new(worker, dtype, extents, WRITTEN_GUARD)
    }

    fn new(worker: &Worker, dtype: Dtype, extents: Vec<usize>, guard: u8) -> Result<Self> {
        let is_sanitized = matches!(worker.request.task, Task::Memcheck);
        let band_bytes = if is_sanitized { 0 } else { GUARD_BYTES };
        let whole = extents.iter().product::<usize>() * dtype.bytes() + 2 * band_bytes;
        let memory = worker.context.allocate(whole)?;
        worker.context.fill(&memory, 0..whole, guard)?;
        Ok(Self { memory, band_bytes, guard, dtype, extents })
    }

    pub fn elements(&self) -> usize {
        self.extents.iter().product()
    }

    pub fn bytes(&self) -> usize {
        self.elements() * self.dtype.bytes()
    }

    pub fn pointer(&self) -> Value {
        Value::Address(self.address())
    }

    pub fn address(&self) -> u64 {
        self.memory.address() + self.band_bytes as u64
    }

    /// The handle by which another process maps it, and the offset of its first element there.
    pub fn share(&self) -> Result<(Vec<u8>, usize)> {
        Ok((self.memory.ipc_handle()?, self.band_bytes))
    }

    pub fn zero(&self, context: &Context) -> Result<()> {
        context.fill(&self.memory, self.data(), 0)
    }

    pub fn poison(&self, context: &Context) -> Result<()> {
        context.fill(&self.memory, self.data(), POISON)
    }

    pub fn write(&self, context: &Context, bytes: &[u8]) -> Result<()> {
        context.write(&self.memory, self.band_bytes, bytes)
    }

    /// As words, so that any element type is aligned. The last may hold some of the guard.
    pub fn read(&self, context: &Context) -> Result<Vec<u64>> {
        let end = self.band_bytes + self.bytes().next_multiple_of(size_of::<u64>());
        let bytes = context.read(&self.memory, self.band_bytes..end)?;
        Ok(bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes).collect())
    }

    pub fn is_all_zero(&self, context: &Context) -> Result<bool> {
        Ok(context.read(&self.memory, self.data())?.iter().all(|&byte| byte == 0))
    }

    pub fn check_guards(&self, context: &Context, name: &str) -> Result<()> {
        let intact = vec![self.guard; self.band_bytes];
        for (start, side) in [(0, "before the start"), (self.data().end, "past the end")] {
            if context.read(&self.memory, start..start + self.band_bytes)? != intact {
                let detail = format!("it wrote {side} of `{name}`");
                bail!(Fault { kind: FaultKind::OutOfBounds, detail });
            }
        }
        Ok(())
    }

    fn data(&self) -> Range<usize> {
        self.band_bytes..self.band_bytes + self.bytes()
    }
}
