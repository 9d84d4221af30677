//! What to measure. The runner's `session.start` takes these fields as its arguments.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::analysis::protocol::TIME_LIMIT;
use crate::catalog::format::experiment::{Cache, LaunchMode};
use crate::catalog::format::workload::{Params, Precision};

/// A function, or a class of `torch.nn.Module` in KernelBench's manner.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Function {
    pub file: PathBuf,
    pub name: String,
    /// Passed in every call.
    pub keywords: Params,
    /// It is called untimed, and returns the callable that is timed.
    pub setup: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Callable {
    pub name: String,
    pub function: Function,
    /// Also where the others are replayed as graphs.
    pub is_from_host: bool,
}

/// The function returns a tuple of arguments, which is one case, or a dict of them by name.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Inputs {
    pub name: Option<String>,
    pub function: Function,
}

/// By default it follows each output's type.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Tolerance {
    /// The arithmetic may be this coarse, whatever the output's type.
    pub precision: Option<Precision>,
    /// With either of these, the rule of `torch.allclose` takes the place of all others.
    pub rtol: Option<f64>,
    pub atol: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Setup {
    #[serde(skip)]
    pub python: PathBuf,
    /// The first also runs as its own twin.
    pub callables: Vec<Callable>,
    /// Without one, the first callable is the reference.
    pub reference: Option<Function>,
    pub inputs: Vec<Inputs>,
    /// For imports, beside each file's own folder.
    pub import_folders: Vec<PathBuf>,
    pub cache: Cache,
    /// Without one, graphs if every callable can be captured.
    #[serde(skip)]
    pub launch: Option<LaunchMode>,
    pub tolerance: Tolerance,
    /// Forbids rescaling the inputs, and checks on other distributions.
    pub exact_inputs: bool,
    /// For one call. It waits while a compiler runs.
    #[serde(skip)]
    pub time_limit: Duration,
}

impl Setup {
    pub fn new(callables: Vec<Callable>, inputs: Vec<Inputs>) -> Self {
        Self {
            python: "python3".into(),
            callables,
            reference: None,
            inputs,
            import_folders: Vec::new(),
            cache: Cache::default(),
            launch: None,
            tolerance: Tolerance::default(),
            exact_inputs: false,
            time_limit: TIME_LIMIT,
        }
    }

    pub fn functions(&self) -> Vec<&Function> {
        let callables = self.callables.iter().map(|callable| &callable.function);
        let inputs = self.inputs.iter().map(|inputs| &inputs.function);
        callables.chain(&self.reference).chain(inputs).collect()
    }
}
