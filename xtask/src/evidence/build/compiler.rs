//! Takes units from the cache, and compiles the others on several threads.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;

use super::languages::backend;
use super::toolchain::{Environment, Needs, PythonVersion};
use super::unit::Unit;
use crate::evidence::Progress;
use crate::evidence::bundle::Artifact;

/// What ptxas says of a kernel whose static shared memory is over the architecture's limit.
const TOO_MUCH_SHARED: &str = "uses too much shared data";

/// By the key of their unit.
pub type Compiled = BTreeMap<String, Result<Artifact, Failure>>;

pub struct Failure {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// The kernel asks for more than the architecture has.
    Resources,
    /// This machine has no Python that the language's compiler runs on.
    Python,
    Compiler,
}

impl Failure {
    /// The one line that says most.
    pub fn summary(&self) -> &str {
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let mut lines = self.message.lines();
        let line = lines.clone().find(|line| line.contains(TOO_MUCH_SHARED));
        line.or_else(|| lines.clone().find(is_error)).or(lines.next()).unwrap_or_default().trim()
    }
}

pub struct Compiler<'a> {
    pub environment: Environment<'a>,
    pub builds: PathBuf,
    /// One for each core if `None`.
    pub threads: Option<NonZeroUsize>,
    pub progress: &'a dyn Progress,
}

impl Compiler<'_> {
    pub fn compile<'u>(&self, units: impl IntoIterator<Item = &'u Unit>) -> Result<Compiled> {
        let by_key: BTreeMap<&str, &Unit> =
            units.into_iter().map(|unit| (unit.key.as_str(), unit)).collect();
        let mut compiled = Compiled::new();
        let mut missing = Vec::new();
        for unit in by_key.into_values() {
            if let Some(artifact) = unit.cached(&self.builds) {
                compiled.insert(unit.key.clone(), Ok(artifact));
            } else {
                missing.push(unit);
            }
        }
        if missing.is_empty() {
            return Ok(compiled);
        }
        self.environment.check_python(PythonVersion::OLDEST)?;
        for version in BTreeSet::from_iter(missing.iter().map(|unit| oldest_python(unit))) {
            let Err(error) = self.environment.check_python(version) else { continue };
            for unit in missing.extract_if(.., |unit| oldest_python(unit) == version) {
                let failure = Failure { cause: Cause::Python, message: error.to_string() };
                compiled.insert(unit.key.clone(), Err(failure));
            }
        }
        compiled.extend(self.compile_afresh(&missing)?);
        Ok(compiled)
    }

    fn compile_afresh(&self, units: &[&Unit]) -> Result<Compiled> {
        let Some(oldest_python) = units.iter().map(|unit| oldest_python(unit)).max() else {
            return Ok(Compiled::new());
        };
        let needs = Needs {
            languages: units.iter().map(|unit| unit.build.language).collect(),
            extras: units.iter().filter_map(|unit| unit.build.extra.as_deref()).collect(),
            oldest_python,
        };
        let tools = self.environment.install(&needs, self.progress)?;
        let (environment, builds, progress) = (&self.environment, &self.builds, self.progress);
        let compile = |unit: &&Unit| {
            progress.step(&unit.to_string());
            let artifact = unit
                .compile(&tools, builds)
                .map_err(|error| failure(environment.explain(unit.build.language, error)));
            progress.finished(&unit.to_string());
            (unit.key.clone(), artifact)
        };
        progress.begin("compiling", units.len());
        let threads = self.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        // Builds differ tenfold in length, so each thread takes one at a time.
        Ok(pool.install(|| units.iter().par_bridge().map(compile).collect()))
    }
}

fn oldest_python(unit: &Unit) -> PythonVersion {
    backend(unit.build.language).oldest_python()
}

fn failure(error: anyhow::Error) -> Failure {
    let message = format!("{error:#}");
    let cause = if message.contains(TOO_MUCH_SHARED) { Cause::Resources } else { Cause::Compiler };
    Failure { cause, message }
}
