//! What a run and its worker say to each other.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::catalog::format::measurement::{Case, Fault, Gpu};
use crate::catalog::format::workload::Params;
use crate::catalog::plan::{Candidate, Plan, Variant};
use crate::evidence::bundle::Job;

/// Starts each line by which the worker says what it is doing, and so that it is alive.
pub const STEP_PREFIX: &str = "casebook step: ";

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub job: Job,
    pub gpu: Gpu,
    pub builds: PathBuf,
    pub support: PathBuf,
    /// The interpreter for PyTorch callables.
    pub python: PathBuf,
    pub task: Task,
    /// The file that the worker writes its reply to.
    pub reply: PathBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    CheckAndTime,
    /// Launch these once each for a profiler.
    Profile(Vec<Subject>),
    /// Launch our variants at the small shapes for a sanitizer, with no guard bands to hide in.
    Memcheck,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subject {
    pub shape: String,
    pub variant: String,
    pub params: Params,
}

impl Subject {
    pub(crate) fn find_in<'p>(&self, plan: &'p Plan) -> Result<(&'p Variant, &'p Candidate)> {
        let variant = plan.variant(&self.variant).context("unknown variant")?;
        let candidate = variant.candidates.iter().find(|candidate| candidate.params == self.params);
        Ok((variant, candidate.context("unknown candidate")?))
    }
}

pub type Reply = Result<Report, Fault>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub cases: Vec<Case>,
    pub notes: BTreeSet<String>,
    /// The names and versions of the peers' libraries.
    pub libraries: BTreeSet<String>,
}
