//! The child process that runs one experiment's kernels.

mod arena;
mod arguments;
mod buffer;
mod callable;
mod case;
mod expected;
mod messages;
mod reference;
mod runnable;
mod sequence;
mod support;
mod tasks;
mod timer;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context as _, Result};

use crate::catalog::format::measurement::{Fault, FaultKind};
use crate::catalog::plan::{Build, Plan};
use crate::evidence::gpu::{self, Context, Program, Unavailable};
use crate::support::atomic_file::write_atomically;
use callable::{Interpreter, NoPytorch};
pub use messages::{Reply, Report, Request, STEP_PREFIX, Subject, Task};
use support::Support;

pub fn serve(request: &Path, announce: &dyn Fn(&str)) -> Result<()> {
    let request: Request = serde_json::from_slice(&fs::read(request)?)?;
    write_atomically(&request.reply, &serde_json::to_vec(&answer(&request, announce))?)
}

/// `announce` is told of each step before it starts.
pub fn answer(request: &Request, announce: &dyn Fn(&str)) -> Reply {
    Worker::start(request, announce).and_then(Worker::run).map_err(|error| {
        let kind = match error.downcast_ref::<Fault>() {
            Some(fault) => fault.kind,
            None if gpu::is_kernel_fault(&error) => FaultKind::Crash,
            None => FaultKind::Setup,
        };
        Fault { kind, detail: format!("{error:#}") }
    })
}

struct Worker<'a> {
    request: &'a Request,
    announce: &'a dyn Fn(&str),
    context: Context,
    support: Support,
    /// By the key of their build.
    programs: RefCell<HashMap<String, Program>>,
    interpreter: OnceCell<Result<Rc<Interpreter>, NoPytorch>>,
    report: RefCell<Report>,
}

impl<'a> Worker<'a> {
    fn start(request: &'a Request, announce: &'a dyn Fn(&str)) -> Result<Self> {
        let context = Context::open()?;
        let support =
            Support::load(&context, &request.builds.join(&request.support), &request.gpu)?;
        Ok(Self {
            request,
            announce,
            context,
            support,
            programs: RefCell::default(),
            interpreter: OnceCell::new(),
            report: RefCell::default(),
        })
    }

    fn run(self) -> Result<Report> {
        match &self.request.task {
            Task::CheckAndTime => tasks::check_and_time(&self)?,
            Task::Profile(subjects) => tasks::launch_for_profiler(&self, subjects)?,
            Task::Memcheck => tasks::launch_for_sanitizer(&self)?,
        }
        let mut report = self.report.take();
        let programs = self.programs.take();
        report.libraries.extend(programs.into_values().filter_map(Program::version));
        Ok(report)
    }

    fn plan(&self) -> &'a Plan {
        &self.request.job.plan
    }

    /// Says what is about to run, and names it in any error.
    fn step<T>(&self, what: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        (self.announce)(what);
        work().with_context(|| what.to_owned())
    }

    fn note(&self, note: String) {
        self.report.borrow_mut().notes.insert(note);
    }

    fn interpreter(&self) -> Result<Rc<Interpreter>, NoPytorch> {
        self.interpreter.get_or_init(|| Interpreter::start(self.request)).clone()
    }

    fn program(&self, build: &Build) -> Result<Program> {
        let key = build.key();
        if let Some(&program) = self.programs.borrow().get(&key) {
            return Ok(program);
        }
        let artifact = self.request.job.artifacts.get(&key).ok_or(Unavailable)?;
        let path = self.request.builds.join(&artifact.file);
        let program = if build.library {
            self.context.load_library(&path)?
        } else {
            self.context.load_kernel(&path, &build.function)?
        };
        self.programs.borrow_mut().insert(key, program);
        Ok(program)
    }
}
