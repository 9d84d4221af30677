//! The command line of `compare`, and the setup that it stands for.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indexmap::IndexSet;
use strum::VariantNames;

use super::{AFTER, BEFORE};
use crate::analysis::protocol::TIME_LIMIT;
use crate::catalog::format::experiment::{Cache, LaunchMode};
use crate::catalog::format::workload::{Params, Precision};
use crate::commands::wrong_usage;
use crate::evidence::run::python::{Callable, Function, Inputs, Setup, Tolerance};

#[derive(clap::Args)]
pub struct Args {
    /// The callable as it was. A file alone is KernelBench's, and stands for FILE.py:Model
    #[arg(value_name = "FILE.py:BEFORE", required_unless_present = "self_test")]
    before: Option<Target>,
    /// The callable with the change. A file alone stands for FILE.py:ModelNew
    #[arg(value_name = "FILE.py:AFTER", required_unless_present = "self_test")]
    after: Option<Target>,
    /// Returns a tuple of arguments, or a dict of them by name [default: get_inputs, beside BEFORE]
    #[arg(long, value_name = "FILE.py:FUNCTION")]
    inputs: Option<Target>,
    /// Says what is right [default: BEFORE]
    #[arg(long, value_name = "FILE.py:FUNCTION")]
    reference: Option<Target>,
    /// Fail unless every case shows this speed-up with its whole interval
    #[arg(long, value_name = "SPEEDUP", value_parser = positive)]
    pub require: Option<f64>,
    /// Add a pass of Nsight Compute: what moved, and which findings cleared
    #[arg(long)]
    pub counters: bool,
    /// Start an entry in your own catalog, with the code and this run's measurement
    #[arg(long, value_name = "ID")]
    pub record: Option<String>,
    /// Measure only this case of the inputs. It can be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Allow the error of this type's arithmetic [default: that of each output's type]
    #[arg(long, value_name = "TYPE", value_parser = precision(), conflicts_with_all = ["rtol", "atol"])]
    precision: Option<Precision>,
    /// Check as torch.allclose does, with this relative tolerance
    #[arg(long, value_parser = not_negative)]
    rtol: Option<f64>,
    /// Check as torch.allclose does, with this absolute tolerance
    #[arg(long, value_parser = not_negative)]
    atol: Option<f64>,
    /// Use only values that the inputs function returns, and no other signs or scales
    #[arg(long)]
    exact_inputs: bool,
    /// Replay graphs, or launch from the host [default: graphs, if both can be captured]
    #[arg(long, value_name = "HOW")]
    launch: Option<Launch>,
    /// Do not flush L2 before each launch
    #[arg(long)]
    warm: bool,
    /// For one call. Time in which a compiler runs does not count
    #[arg(long, value_name = "SECONDS", default_value_t = TIME_LIMIT.as_secs(), value_parser = clap::value_parser!(u64).range(1..))]
    time_limit: u64,
    /// The interpreter that has your PyTorch
    #[arg(long, value_name = "PROGRAM", default_value = "python3")]
    pub python: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Run the tricks that must gain nothing and the honest pairs that must pass, or those named
    #[arg(long, value_name = "NAME", num_args = 0.., conflicts_with_all = ["before", "json", "record"])]
    pub self_test: Option<Vec<String>>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Launch {
    Graph,
    #[value(alias = "stream")]
    Host,
}

/// `FILE.py:NAME`, or a file alone.
#[derive(Clone)]
struct Target {
    file: PathBuf,
    name: Option<String>,
}

impl From<&str> for Target {
    fn from(text: &str) -> Self {
        // A colon may also be part of the path.
        let is_name = |name: &str| !name.contains(['/', '\\']) && !name.ends_with(".py");
        match text.rsplit_once(':').filter(|(_, name)| is_name(name)) {
            Some((file, name)) => {
                Self { file: file.into(), name: Some(name.into()).filter(|_| !name.is_empty()) }
            }
            None => Self { file: text.into(), name: None },
        }
    }
}

impl Target {
    fn function(&self, default_name: &str) -> Function {
        let name = self.name.as_deref().unwrap_or(default_name).to_owned();
        Function { file: self.file.clone(), name, keywords: Params::new(), setup: false }
    }
}

impl Args {
    pub fn setup(&self) -> Setup {
        let (Some(before), Some(after)) = (&self.before, &self.after) else {
            wrong_usage("name the two callables")
        };
        let inputs = match &self.inputs {
            Some(inputs) => inputs.clone(),
            None if may_define_inputs(before) => Target { name: None, ..before.clone() },
            None => {
                wrong_usage("name a function that returns the arguments: --inputs FILE.py:FUNCTION")
            }
        };
        let callables = vec![
            Callable {
                name: BEFORE.into(),
                function: before.function("Model"),
                is_from_host: false,
            },
            Callable {
                name: AFTER.into(),
                function: after.function("ModelNew"),
                is_from_host: false,
            },
        ];
        let inputs = Inputs { name: None, function: inputs.function("get_inputs") };
        Setup {
            python: self.python.clone(),
            reference: self.reference.as_ref().map(|reference| reference.function("Model")),
            cache: if self.warm { Cache::Warm } else { Cache::Cold },
            launch: self.launch.map(|launch| match launch {
                Launch::Graph => LaunchMode::Graph,
                Launch::Host => LaunchMode::Stream,
            }),
            tolerance: Tolerance { precision: self.precision, rtol: self.rtol, atol: self.atol },
            exact_inputs: self.exact_inputs,
            time_limit: Duration::from_secs(self.time_limit),
            ..Setup::new(callables, vec![inputs])
        }
    }

    /// Their places among `names`.
    pub fn chosen_cases(&self, names: &[String]) -> Result<Vec<usize>> {
        if self.cases.is_empty() {
            return Ok((0..names.len()).collect());
        }
        let place = |wanted: &String| {
            names.iter().position(|name| name == wanted).with_context(|| {
                format!("there is no case `{wanted}`; the inputs have {}", names.join(", "))
            })
        };
        IndexSet::<_>::from_iter(&self.cases).into_iter().map(place).collect()
    }
}

/// A file that cannot be read gets its own message later.
fn may_define_inputs(target: &Target) -> bool {
    let text = std::fs::read_to_string(&target.file);
    target.name.is_none() || text.ok().is_none_or(|text| text.contains("get_inputs"))
}

fn precision() -> impl TypedValueParser<Value = Precision> {
    PossibleValuesParser::new(Precision::VARIANTS).try_map(|name| name.parse::<Precision>())
}

fn not_negative(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("it must be a number, and not negative")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    not_negative(text).ok().filter(|&number| number > 0.0).ok_or("it must be a ratio, such as 1.05")
}
