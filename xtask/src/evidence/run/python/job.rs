//! What a job's PyTorch callables need: their sources as files, and an interpreter with a GPU.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tempfile::TempDir;

use super::failure::Failure;
use super::process::{Listener, Process};
use super::setup::Function;
use crate::advise::KernelName;
use crate::catalog::SHARED_PYTHON;
use crate::catalog::format::Language;
use crate::catalog::format::measurement::{Fault, Launched};
use crate::catalog::plan::Step;
use crate::evidence::bundle::Job;
use crate::support::atomic_file::write_atomically;
use crate::support::paths::join_inside;

const INTERPRETER_VARIABLE: &str = "CASEBOOK_PYTHON";
/// As for native kernels.
const LONGEST_KERNEL_NAME: usize = 120;

pub(crate) fn interpreter() -> PathBuf {
    std::env::var_os(INTERPRETER_VARIABLE).map_or("python3".into(), PathBuf::from)
}

/// Fails with what this host lacks: Python, PyTorch, or a PyTorch that sees the GPU.
pub(crate) fn start_on_gpu<'l>(
    python: &Path,
    wrapper: &[OsString],
    time_limit: Duration,
    listener: &'l dyn Listener,
) -> Result<Process<'l>, String> {
    let start = || -> Result<Process> {
        let mut process = Process::start(python, wrapper, time_limit, listener)?;
        process.ask::<()>("installation.require_pytorch", &json!({}))?;
        process.ask::<()>("session.open_gpu", &json!({}))?;
        Ok(process)
    };
    start().map_err(|error| {
        // The advice that follows is for the options of `compare`.
        let message = error.to_string();
        let cause = message.split(';').next().unwrap_or_default();
        format!("it needs PyTorch, and {cause} ({INTERPRETER_VARIABLE} names the interpreter)")
    })
}

/// The catalog's Python files that a job uses, in a folder that is laid out like the catalog.
pub(crate) struct Sources(TempDir);

impl Sources {
    pub fn unpack(job: &Job, builds: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let steps = job.plan.steps().filter(|step| step.build.language == Language::Pytorch);
        for artifact in steps.filter_map(|step| job.artifacts.get(&step.build.key())) {
            let file = builds.join(&artifact.file);
            let json =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            for (path, text) in serde_json::from_slice::<BTreeMap<String, String>>(&json)? {
                let is_inside = join_inside("", &path).is_some_and(|inside| inside == path);
                ensure!(is_inside, "`{path}` leaves the catalog's root");
                write_atomically(&folder.path().join(path), text.as_bytes())?;
            }
        }
        Ok(Self(folder))
    }

    pub fn function(&self, step: &Step) -> Function {
        let mut keywords = step.build.params.clone();
        keywords.extend(step.launch_params.clone());
        Function {
            file: self.0.path().join(&step.build.source),
            name: step.build.function.clone(),
            keywords,
            setup: step.build.setup,
        }
    }

    pub fn shared_folder(&self) -> PathBuf {
        self.0.path().join(SHARED_PYTHON)
    }

    /// With the traceback, and with paths from the catalog's root.
    pub fn fault(&self, failure: &Failure) -> Fault {
        let mut detail = failure.to_string();
        if let Some(traceback) = &failure.traceback {
            detail += &format!("\n{traceback}");
        }
        let root = format!("{}/", self.0.path().display());
        Fault { kind: failure.fault.kind, detail: detail.replace(&root, "") }
    }
}

pub(crate) fn is_out_of_memory(failure: &Failure) -> bool {
    failure.fault.detail.contains("OutOfMemoryError")
}

/// Demangles first, since a mangled name cannot be read once it is cut.
pub(crate) fn shorten_names(launches: &mut [Launched]) {
    for launch in launches {
        let name = KernelName::new(&launch.kernel).without_noise();
        launch.kernel = name.chars().take(LONGEST_KERNEL_NAME).collect();
    }
}
