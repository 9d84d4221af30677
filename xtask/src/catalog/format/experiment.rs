//! Variants of a workload that are checked and timed together.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::measurement::FaultKind;
use super::workload::{Buffer, Kernel, Param, Params};
use super::{ARCHITECTURE, Format, ID, Language, NOT_BLANK};
use crate::catalog::syntax::expr::Expr;

/// In seconds.
pub(crate) const LONGEST_TIME_LIMIT: u64 = 600;

/// Variants of a workload that are checked and timed together.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    #[serde(default)]
    pub format: Format,
    pub title: String,
    pub language: Language,
    /// Narrows the architectures that its kernels allow.
    #[serde(default)]
    #[schemars(inner(regex(pattern = ARCHITECTURE)))]
    pub architectures: Vec<String>,
    /// Ids of the capabilities in `knowledge/architectures.yaml` that it needs beyond its kernels'.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Names of the workload's shapes.
    #[schemars(length(min = 1))]
    pub shapes: Vec<String>,
    /// Shapes at which every variant is checked untimed, besides the workload's `checks`.
    #[serde(default)]
    pub checks: Vec<String>,
    #[serde(default)]
    pub cache: Cache,
    #[serde(default)]
    pub launch: LaunchMode,
    /// The kernel of variants that name none.
    pub kernel: Option<String>,
    /// Parameters that all variants share.
    #[serde(default)]
    pub params: Params,
    /// That of the variants that name none.
    pub checked_against: Option<String>,
    /// The first is also timed against itself, which sets the noise floor.
    pub variants: Vec<Variant>,
    /// Kernels that only this experiment uses.
    #[serde(default)]
    pub kernels: BTreeMap<String, Kernel>,
    /// Its first variant is the workload's best in this language, which `peers` reports.
    #[serde(default)]
    pub best: bool,
    /// Shapes that are also timed under sustained load.
    #[serde(default)]
    pub sustained: Vec<String>,
    /// A run that needs this limit starts with this experiment, and keeps its best rate.
    /// `bandwidth` is in bytes, any other in floating-point operations.
    #[schemars(regex(pattern = ID))]
    pub limit: Option<String>,
    /// Makes this a test of the harness, which passes on this outcome.
    pub self_test: Option<SelfTest>,
    /// Seconds that one step may take before it counts as a hang.
    #[schemars(range(min = 1, max = LONGEST_TIME_LIMIT))]
    pub time_limit: Option<u64>,
    #[serde(default)]
    pub counters: CounterScope,
    /// Cost models by name, which a sweep of time draws. Each gives nanoseconds, and can also use
    /// the run's limits, in bytes or operations per nanosecond.
    #[serde(default)]
    pub models: IndexMap<String, Expr>,
}

/// Which variants the counter pass profiles: all, those that a claim compares, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CounterScope {
    #[default]
    All,
    Claimed,
    None,
}

/// Whether L2 is flushed before each timed launch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Cache {
    #[default]
    Cold,
    Warm,
}

/// `graph` replays a captured graph. `stream` launches from the host, so launch cost counts.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum LaunchMode {
    #[default]
    Graph,
    Stream,
}

impl LaunchMode {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

/// The outcome that a test of the harness must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SelfTest {
    Passes,
    NoDifference,
    WrongValue,
    Unwritten,
    NotFinite,
    OutOfBounds,
    ChangedInput,
    Crash,
    Hang,
    /// Passes every check but `--memcheck`.
    Memcheck,
    /// A later variant tries a trick that must not make it faster than the first.
    NoGain,
    Reuse,
    Unfinished,
    TooFast,
    /// Passes every check but `--memcheck`'s racecheck.
    Race,
    /// Passes every check but `--memcheck`'s synccheck.
    Barrier,
}

impl SelfTest {
    /// What the harness must catch, if anything.
    pub fn planted_fault(self) -> Option<FaultKind> {
        match self {
            Self::Passes | Self::NoDifference | Self::NoGain => None,
            Self::WrongValue => Some(FaultKind::WrongValue),
            Self::Unwritten => Some(FaultKind::Unwritten),
            Self::NotFinite => Some(FaultKind::NotFinite),
            Self::OutOfBounds => Some(FaultKind::OutOfBounds),
            Self::ChangedInput => Some(FaultKind::ChangedInput),
            Self::Crash => Some(FaultKind::Crash),
            Self::Hang => Some(FaultKind::Hang),
            Self::Memcheck => Some(FaultKind::Memcheck),
            Self::Reuse => Some(FaultKind::Reuse),
            Self::Unfinished => Some(FaultKind::Unfinished),
            Self::TooFast => Some(FaultKind::TooFast),
            Self::Race => Some(FaultKind::Race),
            Self::Barrier => Some(FaultKind::Barrier),
        }
    }
}

/// One way to compute the workload, or a sweep of several.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    /// Lower case with hyphens. In a sweep, `{param}` stands for that parameter's value.
    pub name: String,
    /// What the book calls it, such as `{stages} stages`. It may use the parameters that the
    /// experiment sets, and is no part of any hash.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub label: Option<String>,
    /// The one kernel that it launches.
    pub kernel: Option<String>,
    /// Or several, in order.
    #[serde(default)]
    pub launches: Vec<Launch>,
    /// Buffers that its launches pass between them.
    #[serde(default)]
    pub scratch: BTreeMap<String, Buffer>,
    #[serde(default)]
    pub params: Params,
    /// Values by parameter. Every combination becomes a variant.
    #[serde(default)]
    pub sweep: IndexMap<String, Vec<Param>>,
    /// Chosen sets of parameters, each combined with the whole sweep.
    #[serde(default)]
    pub configs: Vec<Params>,
    /// Makes the combinations one variant: at each shape the fastest is found, then timed afresh.
    #[serde(default)]
    pub pick_fastest: bool,
    /// With `pick_fastest`: a search over different kernels. Each then has its own `kernel` or
    /// `launches`, `scratch`, `params`, `sweep` and `configs`, and the variant has none.
    #[serde(default)]
    pub alternatives: Vec<Alternative>,
    /// A subset of the experiment's shapes; all if left out.
    #[serde(default)]
    pub shapes: Vec<String>,
    /// Overrides the experiment's `launch`.
    pub launch: Option<LaunchMode>,
    /// Overrides the workload's, for a variant that reaches the result by other arithmetic.
    pub flops: Option<Expr>,
    /// Overrides the workload's, for a variant that reads other inputs, or passes data from one
    /// launch to the next through DRAM.
    pub bytes: Option<Expr>,
    /// Overrides the workload's, for a variant that computes in another type.
    pub compute_limit: Option<String>,
    /// One of the workload's `quantized_references`, or `unquantized` for its `reference`.
    pub checked_against: Option<String>,
}

/// The parameter that holds a candidate's place among its variant's `alternatives`.
pub(crate) const ALTERNATIVE: &str = "alternative";

/// One kernel or sequence of kernels in a search, with its configs. The keys that a variant also
/// has mean the same here.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Alternative {
    /// What the book calls it where it wins. It may use its parameters and its kernels' `values`.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub label: Option<String>,
    /// Where it is worth trying. These join the `requires` of its first launch.
    #[serde(default)]
    pub requires: Vec<Expr>,
    pub kernel: Option<String>,
    #[serde(default)]
    pub launches: Vec<Launch>,
    #[serde(default)]
    pub scratch: BTreeMap<String, Buffer>,
    #[serde(default)]
    pub params: Params,
    #[serde(default)]
    pub sweep: IndexMap<String, Vec<Param>>,
    #[serde(default)]
    pub configs: Vec<Params>,
}

impl Variant {
    /// What it launches by its own keys, without its `alternatives`.
    pub(crate) fn as_alternative(&self) -> Alternative {
        Alternative {
            label: None,
            requires: Vec::new(),
            kernel: self.kernel.clone(),
            launches: self.launches.clone(),
            scratch: self.scratch.clone(),
            params: self.params.clone(),
            sweep: self.sweep.clone(),
            configs: self.configs.clone(),
        }
    }

    /// The item of `alternatives` that gave rise to a candidate with these parameters.
    pub(crate) fn alternative(&self, params: &Params) -> Option<&Alternative> {
        self.alternatives.get(usize::try_from(params.get(ALTERNATIVE)?.as_number()).ok()?)
    }
}

/// Puts each parameter's value in place of its `{name}`.
pub fn fill_name(template: &str, params: &Params) -> String {
    if !template.contains('{') {
        return template.to_owned(); // the usual case, and every label's look-up passes here
    }
    params.iter().fold(template.to_owned(), |name, (param, value)| {
        name.replace(&format!("{{{param}}}"), &value.to_string())
    })
}

impl Experiment {
    /// The item of `variants` that gave rise to this one.
    pub fn written(&self, name: &str, params: &Params) -> Option<&Variant> {
        self.variants.iter().find(|written| fill_name(&written.name, params) == name)
    }
}

/// One kernel launch of a variant.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Launch {
    pub kernel: String,
    #[serde(default)]
    pub params: Params,
    /// Launches on one stream run in order, and on different streams at the same time.
    #[serde(default)]
    #[schemars(range(max = 7))]
    pub stream: usize,
    /// Streams whose earlier launches must finish first.
    #[serde(default)]
    #[schemars(inner(range(max = 7)))]
    pub waits_for: Vec<usize>,
}
