//! A candidate bound to the buffers of one shape.

use anyhow::{Result, ensure};

use super::Task;
use super::arena::Arena;
use super::buffer::{Buffers, Guarded};
use super::callable::{Callable, NoPytorch};
use super::sequence::Sequence;
use crate::catalog::format::experiment::{Cache, LaunchMode};
use crate::catalog::format::measurement::{Fault, FaultKind, Timed};
use crate::catalog::plan::{Candidate, Variant};
use crate::evidence::bundle::Artifact;
use crate::evidence::gpu::{self, Graph};

pub struct Runnable<'w> {
    pub arena: &'w Arena<'w>,
    pub variant: &'w Variant,
    pub candidate: &'w Candidate,
    scratch: Buffers<'w>,
    sequence: Sequence<'w>,
    graph: Option<Graph>,
    /// Set for a PyTorch callable, whose `sequence` is empty.
    pub callable: Option<Callable<'w>>,
}

/// The variant's candidates that take this shape on this GPU. A note tells of what is left out.
pub fn bind_candidates<'w>(
    arena: &'w Arena<'w>,
    variant: &'w Variant,
) -> Result<Vec<Runnable<'w>>> {
    let (worker, shape) = (arena.worker, &arena.shape.name);
    let mut runnables = Vec::new();
    let mut broken_rule = None;
    for candidate in &variant.candidates {
        if let Some(rule) = candidate.refusal(&arena.names) {
            broken_rule = Some(rule);
            continue;
        }
        let name = variant.name_of(candidate);
        if let Some(reason) = worker.request.job.obstacle(variant, candidate, shape) {
            worker.note(format!("{name} is left out: {reason}"));
            continue;
        }
        match worker
            .step(&format!("{name} at {shape}"), || Runnable::new(arena, variant, candidate))
        {
            Ok(runnable) => runnables.push(runnable),
            // A vendor's library may be missing, or have no kernel for this GPU.
            Err(error) if variant.peer && gpu::is_refusal(&error) => {
                worker.note(format!("the peer {name} is left out: {}", error.root_cause()));
            }
            Err(error) if worker.request.job.may_decline && gpu::is_refusal(&error) => {
                worker.note(format!("{name} is left out: {}", error.root_cause()));
            }
            Err(error) if error.is::<NoPytorch>() => {
                let peer = if variant.peer { "the peer " } else { "" };
                worker.note(format!("{peer}{name} is left out: {}", error.root_cause()));
            }
            Err(error) => return Err(error),
        }
    }
    if let Some(rule) = broken_rule
        && runnables.is_empty()
    {
        worker.note(format!("{} is refused {shape}: it requires {rule}", variant.name));
    }
    Ok(runnables)
}

impl<'w> Runnable<'w> {
    /// Launches it once, and then captures it.
    pub fn new(
        arena: &'w Arena<'w>,
        variant: &'w Variant,
        candidate: &'w Candidate,
    ) -> Result<Self> {
        let context = &arena.worker.context;
        let mut scratch = Buffers::new();
        if let Some(step) = candidate.pytorch_step() {
            let (sequence, callable) =
                (Sequence::default(), Some(Callable::bind(arena, variant, step)?));
            return Ok(Self {
                arena,
                variant,
                candidate,
                scratch,
                sequence,
                graph: None,
                callable,
            });
        }
        let names = candidate.names_with_values(&arena.names);
        for (name, buffer) in &candidate.scratch {
            let memory = Guarded::writable(arena.worker, buffer.dtype, buffer.extents(&names)?)?;
            if buffer.stays_zero {
                memory.zero(context)?;
            }
            scratch.insert(name, memory);
        }
        let sequence = arena.bind(candidate, &scratch)?;
        let mut runnable =
            Self { arena, variant, candidate, scratch, sequence, graph: None, callable: None };
        // Libraries set themselves up on first use, which a capture does not allow.
        runnable.enqueue()?;
        context.synchronize()?;
        // A second launch could wait for ever on a counter that the first did not reset.
        runnable.check_zeros()?;
        let graph = context.capture(|| runnable.enqueue())?;
        // What a host function launched outside the capture is running now.
        context.synchronize()?;
        // While any graph waits for its first launch, the kernels of all others start later: by
        // 0.3 µs each on an H100.
        if matches!(arena.worker.request.task, Task::CheckAndTime) {
            context.replay(&graph)?;
            context.synchronize()?;
        }
        runnable.graph = Some(graph);
        Ok(runnable)
    }

    pub fn label(&self) -> String {
        format!("{} at {}", self.variant.name_of(self.candidate), self.arena.shape.name)
    }

    /// The outputs and the scratch buffers.
    pub fn written(&self) -> impl Iterator<Item = (&&'w str, &Guarded)> {
        self.arena.outputs.iter().chain(&self.scratch)
    }

    pub fn buffers(&self) -> impl Iterator<Item = (&&'w str, &Guarded)> {
        self.written().chain(&self.arena.inputs)
    }

    pub fn scratch_bytes(&self) -> usize {
        let in_pytorch = self.callable.as_ref().map_or(0, |callable| callable.own_bytes);
        in_pytorch + self.scratch.values().map(Guarded::bytes).sum::<usize>()
    }

    /// Leaves the next launch nothing of an earlier one's results.
    pub fn poison(&self) -> Result<()> {
        let mut poisoned = self.written().filter(|(name, _)| !self.stays_zero(name));
        poisoned.try_for_each(|(_, buffer)| buffer.poison(&self.arena.worker.context))
    }

    fn stays_zero(&self, name: &str) -> bool {
        self.candidate.scratch.get(name).is_some_and(|buffer| buffer.stays_zero)
    }

    pub fn check_zeros(&self) -> Result<()> {
        for (name, buffer) in self.scratch.iter().filter(|(name, _)| self.stays_zero(name)) {
            let detail = format!("it did not leave `{name}` all zero, as `stays_zero` promises");
            let is_all_zero = buffer.is_all_zero(&self.arena.worker.context)?;
            ensure!(is_all_zero, Fault { kind: FaultKind::WrongValue, detail });
        }
        Ok(())
    }

    fn enqueue(&self) -> Result<()> {
        let context = &self.arena.worker.context;
        for (buffer, memory) in self.candidate.scratch.values().zip(self.scratch.values()) {
            if buffer.zeroed {
                memory.zero(context)?;
            }
        }
        self.sequence.enqueue(context)
    }

    /// As it is checked and timed.
    pub fn launch(&self) -> Result<()> {
        if let Some(callable) = &self.callable {
            return callable.time_ns(Cache::Warm).map(drop);
        }
        match (&self.graph, self.variant.launch) {
            (Some(graph), LaunchMode::Graph) => self.arena.worker.context.replay(graph),
            _ => self.enqueue(),
        }
    }

    pub fn run_for_profiler(&self) -> Result<()> {
        match &self.callable {
            Some(callable) => callable.run_for_profiler(),
            None => self.arena.worker.context.profiled(|| self.enqueue()),
        }
    }

    pub fn compile_ms(&self) -> u64 {
        self.artifacts().map(|artifact| artifact.compile_ms).sum()
    }

    /// All that is known of it before it is timed.
    pub fn describe(&self) -> Result<Timed> {
        let launches = match &self.callable {
            Some(callable) => callable.kernels()?,
            None => self.graph.as_ref().map_or(Ok(Vec::new()), Graph::kernels)?,
        };
        Ok(Timed {
            name: self.variant.name.clone(),
            peer: self.variant.peer,
            params: self.candidate.params.clone(),
            launches,
            launch: self.callable.as_ref().map(|callable| callable.launch),
            binaries: self.artifacts().filter_map(|artifact| artifact.binary.clone()).collect(),
            ..Timed::default()
        })
    }

    fn artifacts(&self) -> impl Iterator<Item = &Artifact> {
        let artifacts = &self.arena.worker.request.job.artifacts;
        self.candidate.steps.iter().filter_map(|step| artifacts.get(&step.build.key()))
    }
}
