//! A computation: its buffers, shapes, reference and kernels.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use strum::{EnumString, VariantNames};

pub use super::dtype::Dtype;
use super::experiment::Variant;
use super::{ARCHITECTURE, Format, ID, Language, LaunchKeys, NOT_BLANK};
use crate::catalog::syntax::expr::{Expr, Names};

/// What a workload must give, unless it is defined in Python.
const NATIVE_KEYS: [&str; 8] =
    ["inputs", "outputs", "tolerance", "flops", "bytes", "checks", "reference", "cpu_reference"];
const PYTHON_FUNCTION: &str = r"^[^:]+\.py:[A-Za-z_][A-Za-z0-9_]*$";

/// A computation: its buffers, shapes, reference and kernels.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("if" = {"required": ["python"]}, "else" = {"required": NATIVE_KEYS}))]
pub struct Workload {
    #[serde(default)]
    pub format: Format,
    pub title: String,
    /// What it computes, and how its shapes are named.
    pub summary: String,
    /// Defines it by Python functions, in place of buffers and reference kernels.
    pub python: Option<PythonWorkload>,
    /// Row-major buffers that the harness fills with seeded normal values.
    #[serde(default)]
    pub inputs: BTreeMap<String, Buffer>,
    /// Row-major buffers that are compared with the reference.
    #[serde(default)]
    #[schemars(extend("minProperties" = 1))]
    pub outputs: BTreeMap<String, Buffer>,
    #[serde(default = "no_tolerance")]
    pub tolerance: Tolerance,
    /// The floating-point operations that the problem needs.
    #[serde(default = "no_work")]
    pub flops: Expr,
    /// The bytes that it must move, each input and output once.
    #[serde(default = "no_work")]
    pub bytes: Expr,
    /// What its `flops` run against: a measured limit, `fp32-peak` for the device's published
    /// rate, or `unknown`, which prints no share of the roofline. Left out, bandwidth alone binds.
    pub compute_limit: Option<String>,
    /// By name.
    pub shapes: IndexMap<String, Shape>,
    /// What the book calls its shapes and parameters.
    #[serde(default)]
    pub labels: Option<Labels>,
    /// Shapes at which every variant is checked untimed. The CPU checks the reference at the first.
    #[serde(default)]
    #[schemars(length(min = 1))]
    pub checks: Vec<String>,
    /// Kernels that compute some inputs from the others, in order and untimed.
    #[serde(default)]
    pub prepare: Vec<String>,
    /// The plain GPU kernel that writes the outputs as f64.
    #[serde(default)]
    pub reference: String,
    /// A host function that does the same on the CPU.
    #[serde(default)]
    pub cpu_reference: String,
    /// By name: what the variants that read quantized inputs are `checked_against`. Their stored
    /// error is still from `reference`, and so is the cost of quantizing.
    #[serde(default)]
    pub quantized_references: BTreeMap<String, QuantizedReference>,
    /// Vendor libraries, timed in turn with the variants of every experiment. Among native kernels,
    /// one in PyTorch joins only the `best` experiments.
    #[serde(default)]
    pub peers: Vec<Variant>,
    /// By name.
    pub kernels: BTreeMap<String, Kernel>,
}

fn no_tolerance() -> Tolerance {
    Tolerance { norm: 0.0, worst: 0.0, by_row: false }
}

fn no_work() -> Expr {
    Expr::Number(0)
}

/// The right outputs for inputs that `prepare` has quantized.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuantizedReference {
    /// The plain GPU kernel that writes the outputs as f64.
    pub reference: String,
    /// A host function that does the same on the CPU.
    pub cpu_reference: String,
    /// Takes the place of the workload's and the shape's.
    pub tolerance: Option<Tolerance>,
    /// The most that its outputs may differ by norm from those of the workload's `reference`.
    #[schemars(range(min = 0))]
    pub max_error: Option<f64>,
}

/// The `checked_against` that means the workload's own `reference`.
pub(crate) const UNQUANTIZED: &str = "unquantized";

/// Each function is `FILE.py:FUNCTION`, with a path from the workload's folder.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PythonWorkload {
    /// Takes a shape's sizes as keywords. It returns a tuple of arguments, or a dict of such tuples
    /// by the shape's name.
    #[schemars(regex(pattern = PYTHON_FUNCTION))]
    pub inputs: String,
    /// Takes those arguments, and gives the right result. Left out, each experiment's first variant
    /// does.
    #[schemars(regex(pattern = PYTHON_FUNCTION))]
    pub reference: Option<String>,
    #[serde(default)]
    pub checking: PythonChecking,
}

/// The options of `compare` that have these names. By default the error allowed follows each
/// output's type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PythonChecking {
    /// The arithmetic may be this coarse, whatever the output's type.
    pub precision: Option<Precision>,
    /// With `rtol` or `atol`, the rule of `torch.allclose` takes the place of all others.
    #[schemars(range(min = 0))]
    pub rtol: Option<f64>,
    #[schemars(range(min = 0))]
    pub atol: Option<f64>,
    /// Forbids rescaling the inputs, and checks on other distributions.
    pub exact_inputs: bool,
}

impl PythonChecking {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// A type of floating-point arithmetic.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Precision {
    Fp32,
    Tf32,
    Fp16,
    Bf16,
    Fp8,
}

/// Words for the reader, which are no part of any hash. In a label, `{EXPRESSION}` stands for its
/// value, and `{EXPRESSION ? YES : NO}` for one of two texts.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Labels {
    /// The label of every shape, from its sizes, such as `{rows} rows, {cols} columns`.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub shape: String,
    /// Labels that take its place, by the shape's name.
    #[serde(default)]
    pub shapes: IndexMap<String, String>,
    /// Groups for a chart of many shapes: a condition on the sizes for each group's title. A shape
    /// joins the first whose condition it meets.
    #[serde(default)]
    pub kinds: IndexMap<String, Expr>,
    /// A few plain words for each parameter that a chart sweeps or searches, by its name.
    #[serde(default)]
    pub params: IndexMap<String, String>,
}

/// The `compute_limit` that is the device's published fp32 rate. No run measures it.
pub(crate) const FP32_PEAK: &str = "fp32-peak";
/// The `compute_limit` of arithmetic that no limit describes.
pub(crate) const UNKNOWN_LIMIT: &str = "unknown";

/// A row-major array in GPU memory.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Buffer {
    pub dtype: Dtype,
    #[schemars(length(min = 1, max = 5))]
    pub shape: Vec<Expr>,
    /// For scratch: clear it before each run, as part of the variant's time. For an input: start it
    /// as zeros, for `prepare` to accumulate into.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub zeroed: bool,
    /// For scratch: it is cleared once and untimed, and each run must leave it all zero again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stays_zero: bool,
    /// For an `i32` input: the value of element `i`, in place of a random one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub values: Option<Expr>,
}

/// In multiples of the output type's rounding error.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    /// For ‖out − ref‖ / ‖ref‖.
    #[schemars(range(min = 0))]
    pub norm: f64,
    /// For the largest |out − ref| / (|ref| + rms(ref)).
    #[schemars(range(min = 0))]
    pub worst: f64,
    /// Takes that rms over each row, for outputs whose rows differ in scale.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_row: bool,
}

/// One size of the problem: an integer for each name that its expressions use.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Shape {
    /// Standard deviations other than 1, by input; a large one makes softmax logits peaked.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scales: BTreeMap<String, f32>,
    /// Takes the place of the workload's at this shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<Tolerance>,
    #[serde(flatten)]
    pub sizes: Names,
}

/// How to build and launch one function.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend(
    "if" = {"properties": {"language": {"const": "pytorch"}}},
    "else" = {"required": ["args"]},
))]
pub struct Kernel {
    pub language: Language,
    /// For a peer: the extra in `kernels/toolchain.yaml` that it needs.
    #[schemars(regex(pattern = ID))]
    pub extra: Option<String>,
    /// A path from the workload's folder.
    pub source: String,
    /// The kernel, or the host function or class that launches it.
    #[schemars(regex(pattern = "^[A-Za-z_][A-Za-z0-9_]*$"))]
    pub function: String,
    /// For PyTorch: `function` runs once and untimed, and returns the callable that is timed.
    #[serde(default)]
    pub setup: bool,
    /// Those it was written for; any if left out.
    #[serde(default)]
    #[schemars(inner(regex(pattern = ARCHITECTURE)))]
    pub architectures: Vec<String>,
    /// Ids of capabilities in `knowledge/architectures.yaml`. Where one is missing, the experiments
    /// that use this kernel, other than as a peer, are skipped.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Compile-time parameters with their defaults.
    #[serde(default)]
    pub params: Params,
    /// Parameters that only the expressions below read, so that changing one builds nothing.
    #[serde(default)]
    pub launch_params: Params,
    /// Named expressions, each usable in those after it.
    #[serde(default)]
    pub values: IndexMap<String, Expr>,
    /// Buffer names, expressions that are passed as 32-bit integers, and 32-bit floats such as
    /// `0.5` or `f32(1 / k)`.
    #[serde(default, deserialize_with = "read_args")]
    #[schemars(with = "Vec<WrittenArg>")]
    pub args: Vec<Expr>,
    /// For a kernel of `prepare`: the inputs that it writes, if not just the last buffer of `args`.
    #[serde(default)]
    pub writes: Vec<String>,
    /// For Triton: the buffers of `args` that are passed as tensor descriptors, each with its block
    /// shape in terms of `params`.
    #[serde(default)]
    pub descriptors: BTreeMap<String, Vec<Expr>>,
    /// Blocks to launch. Without it, `function` is a host function that launches by itself.
    #[serde(default)]
    #[schemars(length(max = 3))]
    pub grid: Vec<Expr>,
    /// Threads per block, for C++ kernels.
    #[serde(default)]
    #[schemars(length(max = 3))]
    pub block: Vec<Expr>,
    /// Dynamic shared memory, for C++ kernels.
    pub shared_bytes: Option<Expr>,
    /// A shape or GPU that breaks one of these is refused.
    #[serde(default)]
    pub requires: Vec<Expr>,
}

/// A buffer's name, an integer expression, or a float.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum WrittenArg {
    Expr(Expr),
    Float(f64),
}

/// A float is kept as its text, which has a point or an exponent.
fn read_args<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Expr>, D::Error> {
    let args = Vec::deserialize(deserializer)?.into_iter().map(|arg| match arg {
        WrittenArg::Expr(expr) => expr,
        WrittenArg::Float(value) => Expr::Text(format!("{value:?}")),
    });
    Ok(args.collect())
}

impl Kernel {
    pub(crate) fn launch_keys(&self) -> LaunchKeys {
        match (self.grid.is_empty(), self.block.is_empty()) {
            (true, true) => LaunchKeys::Neither,
            (false, true) => LaunchKeys::GridOnly,
            (true, false) => LaunchKeys::BlockOnly,
            (false, false) => LaunchKeys::Both,
        }
    }
}

/// A kernel's parameters, by name.
pub type Params = BTreeMap<String, Param>;

/// An integer, `true` or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Param {
    Flag(bool),
    Number(i64),
}

impl Param {
    pub fn as_number(self) -> i64 {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Number(number) => number,
        }
    }
}

impl std::fmt::Display for Param {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}
