//! Why callables got no times.

use std::fmt;

use crate::catalog::format::measurement::{Fault, FaultKind};

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// The name of the one to blame, if any is.
    pub callable: Option<String>,
    pub fault: Fault,
    /// As Python prints one, with the user's frames alone.
    pub traceback: Option<String>,
}

impl Failure {
    pub fn of(callable: &str, kind: FaultKind, detail: String) -> Self {
        Self { callable: Some(callable.into()), fault: Fault { kind, detail }, traceback: None }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.callable {
            Some(name) => write!(f, "{name}: {}", self.fault),
            None => self.fault.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}
