//! A PyTorch callable among native kernels. The Python runner maps the worker's buffers through
//! CUDA IPC, and launches and times it there. The inputs, the rounds and the checks stay here.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context as _, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::arena::Arena;
use super::buffer::Guarded;
use super::{Request, Worker};
use crate::analysis::protocol::TIME_LIMIT;
use crate::catalog::format::experiment::{Cache, LaunchMode};
use crate::catalog::format::measurement::{FaultKind, Launched};
use crate::catalog::plan::{Arg, Step, Variant};
use crate::evidence::gpu::{Declined, OutOfMemory};
use crate::evidence::run::python::Failure;
use crate::evidence::run::python::job::{self, Sources};
use crate::evidence::run::python::process::Process;

/// It is started for the first callable, and serves all of them.
pub struct Interpreter {
    process: RefCell<Process<'static>>,
    sources: Sources,
}

/// This host cannot run PyTorch, for the reason given.
#[derive(Clone, Debug)]
pub struct NoPytorch(String);

impl std::fmt::Display for NoPytorch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoPytorch {}

impl Interpreter {
    pub fn start(request: &Request) -> Result<Rc<Self>, NoPytorch> {
        // The worker's own time limit is the one that counts.
        let time_limit = TIME_LIMIT * 100;
        let process =
            job::start_on_gpu(&request.python, &[], time_limit, &()).map_err(NoPytorch)?;
        let sources = Sources::unpack(&request.job, &request.builds)
            .map_err(|error| NoPytorch(format!("its sources are unreadable: {error:#}")))?;
        Ok(Rc::new(Self { process: RefCell::new(process), sources }))
    }

    fn ask<T: DeserializeOwned>(&self, request: &str, arguments: Value) -> Result<T> {
        self.process.borrow_mut().ask(&format!("native.{request}"), &arguments)
    }

    /// Puts a failure in the worker's terms.
    fn translate(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(failure) => self.sources.fault(failure).into(),
            None => error,
        }
    }
}

pub struct Callable<'w> {
    worker: &'w Worker<'w>,
    mapping: Mapping,
    pub launch: LaunchMode,
    /// Of GPU memory that it holds beside the arena's.
    pub own_bytes: usize,
}

/// The runner's hold on an arena's buffers, which must end before they are freed.
struct Mapping {
    interpreter: Rc<Interpreter>,
    number: u64,
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // This fails only once the runner has, which has been reported.
        let _ = self.interpreter.ask::<()>("release", json!({"number": self.number}));
    }
}

#[derive(Deserialize)]
struct Bound {
    number: u64,
    launch: LaunchMode,
    own_bytes: usize,
}

#[derive(Deserialize)]
struct Described {
    launches: Vec<Launched>,
    libraries: Vec<String>,
}

impl<'w> Callable<'w> {
    /// Calls it once, and then captures it.
    pub fn bind(arena: &'w Arena<'w>, variant: &Variant, step: &Step) -> Result<Self> {
        let worker = arena.worker;
        let interpreter = worker.interpreter()?;
        let mut returned: BTreeMap<_, _> = arena.outputs.iter().map(|(&k, v)| (k, v)).collect();
        let mut arguments = Vec::new();
        for arg in step.call(&arena.names)?.args {
            arguments.push(match arg {
                Arg::Int(value) => json!(value),
                Arg::Float(value) => json!(value),
                Arg::Buffer(name) => {
                    returned.remove(name);
                    let buffer = arena.inputs.get(name).or(arena.outputs.get(name));
                    shared(buffer.context("unknown buffer")?)?
                }
            });
        }
        let returned = returned.into_iter().map(|(name, buffer)| Ok((name, shared(buffer)?)));
        let request = json!({
            "function": interpreter.sources.function(step),
            "import_folder": interpreter.sources.shared_folder().to_string_lossy(),
            "arguments": arguments,
            "returned": returned.collect::<Result<BTreeMap<_, _>>>()?,
            "launch": variant.launch,
        });
        worker.context.synchronize()?;
        let bound = interpreter.ask("bind", request).map_err(|error| {
            match error.downcast_ref::<Failure>() {
                Some(failure) if job::is_out_of_memory(failure) => {
                    OutOfMemory(arena.bytes()).into()
                }
                // As when its package is missing, or has no kernel for this shape or GPU.
                Some(Failure { fault, .. }) if variant.peer && fault.kind == FaultKind::Crash => {
                    Declined(fault.detail.clone()).into()
                }
                _ => interpreter.translate(error),
            }
        });
        let Bound { number, launch, own_bytes } = bound?;
        if launch != variant.launch {
            worker
                .note(format!("{} is launched from the host: it waits for the GPU", variant.name));
        }
        Ok(Self { worker, mapping: Mapping { interpreter, number }, launch, own_bytes })
    }

    /// Each process has its own CUDA context, so the worker's work has to be done first.
    fn ask<T: DeserializeOwned>(&self, request: &str, mut arguments: Value) -> Result<T> {
        let Mapping { interpreter, number } = &self.mapping;
        self.worker.context.synchronize()?;
        arguments["number"] = json!(number);
        interpreter.ask(request, arguments).map_err(|error| interpreter.translate(error))
    }

    /// Launches it once, and waits for its outputs.
    pub fn time_ns(&self, cache: Cache) -> Result<f64> {
        self.ask("launch", json!({"is_cold": cache == Cache::Cold}))
    }

    /// The time of `count` launches back to back, right after `heating` others.
    pub fn repeat_ns(&self, heating: usize, count: usize) -> Result<f64> {
        self.ask("repeat", json!({"counts": [heating, count]}))
    }

    pub fn run_for_profiler(&self) -> Result<()> {
        self.ask("run_for_profiler", json!({}))
    }

    /// Also reports the versions of the libraries behind them.
    pub fn kernels(&self) -> Result<Vec<Launched>> {
        let Described { mut launches, libraries } = self.ask("describe", json!({}))?;
        self.worker.report.borrow_mut().libraries.extend(libraries);
        job::shorten_names(&mut launches);
        Ok(launches)
    }
}

fn shared(buffer: &Guarded) -> Result<Value> {
    let (handle, offset) = buffer.share().map_err(|error| {
        NoPytorch(format!("this system cannot share GPU memory with PyTorch: {error:#}"))
    })?;
    Ok(json!({
        "handle": hex::encode(handle), "offset": offset, "dtype": buffer.dtype, "shape": buffer.extents
    }))
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::catalog::format::workload::Dtype;

    #[test]
    fn the_runner_knows_every_data_type() {
        let source = include_str!("../../../../harness/casebook_runner/native.py");
        for dtype in Dtype::VARIANTS {
            assert!(source.contains(&format!("    {}: torch.", json!(dtype))), "{dtype:?}");
        }
    }
}
