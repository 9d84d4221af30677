//! Gives a task to a worker, alone or under one of the CUDA toolkit's programs.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::Result;

use super::python_workload;
use super::supervise::{TimeLimits, supervise};
use super::worker::{Reply, Request, Task};
use crate::analysis::protocol::TIME_LIMIT;
use crate::catalog::format::measurement::Gpu;
use crate::evidence::Progress;
use crate::evidence::bundle::{Job, Target};

/// A profiler or a sanitizer slows every step.
const TOOL_SLOWDOWN: u32 = 5;

/// Takes the request, the tool to run the worker under, and what to tell of each step.
pub type StartWorker = dyn Fn(&Request, Option<Wrapper>, &dyn Fn(&str)) -> Result<Reply> + Sync;

/// A tool with its options, to which the worker's command line is added.
pub struct Wrapper {
    pub program: String,
    pub options: Vec<OsString>,
}

pub struct Runner<'a> {
    pub target: &'a Target,
    pub builds: &'a Path,
    pub gpu: &'a Gpu,
    pub progress: &'a dyn Progress,
    pub start_worker: &'a StartWorker,
    /// The interpreter for PyTorch callables.
    pub python: &'a Path,
}

impl Runner<'_> {
    pub fn work(&self, job: &Job, task: Task, wrapper: Option<Wrapper>) -> Result<Reply> {
        let folder = tempfile::tempdir()?;
        let request = Request {
            job: job.clone(),
            gpu: self.gpu.clone(),
            builds: self.builds.to_owned(),
            support: self.target.support.clone(),
            python: self.python.to_owned(),
            task,
            reply: folder.path().join("reply.json"),
        };
        self.progress.step(&job.id);
        let on_step = |step: &str| self.progress.step(&format!("{}: {step}", job.id));
        if job.plan.is_python() {
            let time_limit = step_limit(job, wrapper.as_ref());
            let words = wrapper.map(Wrapper::into_words).unwrap_or_default();
            return python_workload::answer(&request, &words, time_limit, &on_step);
        }
        (self.start_worker)(&request, wrapper, &on_step)
    }
}

impl Wrapper {
    /// The tools' logs are read as English text with plain numbers.
    fn into_words(self) -> Vec<OsString> {
        ["env".into(), "LC_ALL=C".into(), self.program.into()]
            .into_iter()
            .chain(self.options)
            .collect()
    }
}

fn step_limit(job: &Job, wrapper: Option<&Wrapper>) -> Duration {
    let limit = job.time_limit_s.map_or(TIME_LIMIT, Duration::from_secs);
    if wrapper.is_some() { limit * TOOL_SLOWDOWN } else { limit }
}

pub fn in_child_process(
    request: &Request,
    wrapper: Option<Wrapper>,
    on_step: &dyn Fn(&str),
) -> Result<Reply> {
    let request_file = request.reply.with_file_name("request.json");
    fs::write(&request_file, serde_json::to_vec(request)?)?;
    let step = step_limit(&request.job, wrapper.as_ref());
    let mut command = Command::new(env::current_exe()?);
    if let Some(Wrapper { program, options }) = wrapper {
        command = Command::new(program);
        // The tools' logs are read as English text with plain numbers.
        command.args(options).arg(env::current_exe()?).env("LC_ALL", "C");
    }
    command.arg("run-worker").arg(request_file);
    supervise(command, &request.reply, TimeLimits { start: step.max(TIME_LIMIT), step }, on_step)
}

/// One of the CUDA toolkit's programs.
pub struct Tool {
    pub program: String,
    pub version: String,
}

impl Tool {
    pub fn find(name: &str) -> Option<Self> {
        [name.to_owned(), format!("/usr/local/cuda/bin/{name}")].into_iter().find_map(Self::at)
    }

    fn at(program: String) -> Option<Self> {
        let output = Command::new(&program).arg("--version").output().ok()?;
        let printed = String::from_utf8(output.stdout).ok()?;
        let (_, rest) = printed.split_once("Version ")?;
        let version = rest.split_whitespace().next()?.to_owned();
        Some(Self { program, version })
    }

    /// With these options, and its messages in `log`.
    pub fn wrapper(&self, options: &[&str], log: &Path) -> Wrapper {
        let mut options: Vec<OsString> = options.iter().map(OsString::from).collect();
        options.extend(["--log-file".into(), log.into()]);
        Wrapper { program: self.program.clone(), options }
    }
}
