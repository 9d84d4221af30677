//! An experiment as it runs: self-contained, and holding only what decides the result.
//!
//! Its JSON is hashed. A new field must not serialize at its default, or every stored
//! measurement goes stale.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::ArchitectureId;
use super::format::Language;
use super::format::experiment::{Cache, LaunchMode};
use super::format::toolchain::Toolchain;
use super::format::workload::{Buffer, Dtype, Params, PythonChecking, Shape, Tolerance};
use super::syntax::expr::{Expr, Names};
use super::syntax::float_argument::FloatArgument;

/// Raised whenever the harness changes in a way that changes results.
pub const PROTOCOL: u32 = 1;

/// An experiment with its workload, kernels and sweeps filled in.
///
/// If the workload is defined in Python, it has no buffers, `prepare` holds its inputs function,
/// and `cpu_reference` has no steps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub inputs: BTreeMap<String, Buffer>,
    pub outputs: BTreeMap<String, Buffer>,
    pub tolerance: Tolerance,
    /// Takes the place of `tolerance`, if the workload is defined in Python.
    #[serde(default, skip_serializing_if = "PythonChecking::is_default")]
    pub python_checking: PythonChecking,
    /// The shapes at which every variant is checked, and not timed.
    pub checks: Vec<NamedShape>,
    /// The shapes that are timed.
    pub shapes: Vec<NamedShape>,
    pub sustained: Vec<String>,
    pub cache: Cache,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prepare: Vec<Candidate>,
    pub reference: Candidate,
    pub cpu_reference: Candidate,
    /// Those that a variant is checked against, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub quantized_references: BTreeMap<String, QuantizedReference>,
    /// Ours, then the peers.
    pub variants: Vec<Variant>,
}

/// The right outputs for quantized inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QuantizedReference {
    pub reference: Candidate,
    pub cpu_reference: Candidate,
    pub tolerance: Option<Tolerance>,
    /// By norm, from the unquantized reference.
    pub max_error: Option<f64>,
}

/// A shape, with its key in the workload.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedShape {
    pub name: String,
    pub shape: Shape,
}

/// What gets one time at each shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    /// Whether it is a vendor library from the workload's `peers`.
    pub peer: bool,
    /// Empty if it runs at all of them.
    pub shapes: Vec<String>,
    pub launch: LaunchMode,
    /// One of the plan's `quantized_references`, in place of its `reference`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checked_against: Option<String>,
    /// More than one means that the fastest is picked at each shape.
    pub candidates: Vec<Candidate>,
}

/// A variant with one value for each parameter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Candidate {
    pub params: Params,
    pub scratch: BTreeMap<String, Buffer>,
    pub steps: Vec<Step>,
}

/// One launch of a candidate, with its expressions not yet evaluated.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub build: Build,
    pub launch_params: Params,
    pub values: Vec<(String, Expr)>,
    pub args: Vec<Expr>,
    pub grid: Vec<Expr>,
    pub block: Vec<Expr>,
    pub shared_bytes: Option<Expr>,
    pub requires: Vec<Expr>,
    pub stream: usize,
    pub waits_for: Vec<usize>,
}

/// All that a compiler needs, but for the source's text and the architecture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    pub language: Language,
    pub source: String,
    pub function: String,
    pub params: Params,
    pub arguments: Vec<Argument>,
    /// A shared library with a host function, or else a cubin.
    pub library: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra: Option<String>,
    /// By position: what an integer argument is promised to be a multiple of.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub multiples: BTreeMap<usize, u32>,
    /// By position: the block shape of a buffer that is passed as a tensor descriptor.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub descriptors: BTreeMap<usize, Vec<i64>>,
    /// For PyTorch: `function` returns the callable that is timed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub setup: bool,
}

/// A buffer, or a scalar when `rank` is 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Argument {
    pub dtype: Dtype,
    pub rank: usize,
}

/// A step at one shape on one GPU.
#[derive(Debug)]
pub struct Call<'a> {
    pub args: Vec<Arg<'a>>,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
}

/// An argument of a [`Call`]: a buffer by name, or a scalar.
#[derive(Debug)]
pub enum Arg<'a> {
    Buffer(&'a str),
    Int(i32),
    Float(f32),
}

/// `sm_90` gives `arch` = 90, and another vendor's architecture gives 0.
pub fn architecture_names(architecture: &str) -> Names {
    let capability = ArchitectureId::as_written(architecture).compute_capability();
    Names::from([("arch".into(), capability.unwrap_or(0).into())])
}

fn with_params<'a>(names: &Names, params: impl IntoIterator<Item = &'a Params>) -> Names {
    let params =
        params.into_iter().flatten().map(|(name, value)| (name.clone(), value.as_number()));
    let mut names = names.clone();
    names.extend(params);
    names
}

impl NamedShape {
    /// What an expression can name at this shape: its sizes, `sms` and `arch`.
    pub fn names(&self, architecture: &str, sms: u32) -> Names {
        let mut names = architecture_names(architecture);
        names.insert("sms".into(), sms.into());
        names.extend(self.shape.sizes.clone());
        names
    }
}

impl Buffer {
    /// The elements, if the workload spells them out.
    pub fn listed(&self, names: &Names) -> Result<Option<Vec<i32>>> {
        const MAX_ELEMENTS: usize = 1 << 16;
        let Some(values) = &self.values else { return Ok(None) };
        let count: usize = self.extents(names)?.iter().product();
        ensure!(
            self.dtype == Dtype::I32 && count <= MAX_ELEMENTS,
            "`values` is for up to {MAX_ELEMENTS} elements of i32"
        );
        let mut names = names.clone();
        let element = |index| {
            names.insert("i".into(), index as i64);
            i32::try_from(values.evaluate(&names)?)
                .with_context(|| format!("`{values}` needs over 32 bits"))
        };
        (0..count).map(element).collect::<Result<_>>().map(Some)
    }

    /// The size of each dimension.
    pub fn extents(&self, names: &Names) -> Result<Vec<usize>> {
        const MAX_ELEMENTS: usize = 1 << 40;
        let extent = |size: &Expr| {
            let value = size.evaluate(names)?;
            ensure!((1..=i32::MAX.into()).contains(&value), "the size `{size}` is {value}");
            Ok(value as usize)
        };
        let extents = self.shape.iter().map(extent).collect::<Result<Vec<_>>>()?;
        let elements = extents.iter().fold(1, |total: usize, &extent| total.saturating_mul(extent));
        ensure!(elements <= MAX_ELEMENTS, "a buffer of {extents:?} is too large");
        Ok(extents)
    }
}

impl Plan {
    /// Whether its workload is defined in Python.
    pub(crate) fn is_python(&self) -> bool {
        self.outputs.is_empty()
    }

    /// What an experiment's hash and fingerprint cover.
    pub(crate) fn without_pytorch_peers(&self) -> Cow<'_, Self> {
        let mut plan = Cow::Borrowed(self);
        if self.variants.iter().any(Variant::is_pytorch_peer) {
            plan.to_mut().variants.retain(|variant| !variant.is_pytorch_peer());
        }
        plan
    }

    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.name == name)
    }

    pub fn shape(&self, name: &str) -> Option<&NamedShape> {
        self.shapes.iter().find(|shape| shape.name == name)
    }

    /// The pins of the languages that it uses.
    pub fn pins(&self, toolchain: &Toolchain) -> BTreeSet<String> {
        self.steps().flat_map(|step| step.build.pins(toolchain)).collect()
    }

    /// By key, less those of candidates that the architecture rules out.
    pub fn builds(&self, architecture: &str) -> BTreeMap<String, &Build> {
        let names = architecture_names(architecture);
        let possible = self.candidates().filter(|candidate| candidate.refusal(&names).is_none());
        possible
            .flat_map(|candidate| &candidate.steps)
            .map(|step| (step.build.key(), &step.build))
            .collect()
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.candidates().flat_map(|candidate| &candidate.steps)
    }

    /// Every variant's candidates, the references, and what prepares the inputs.
    pub fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        let variants = self.variants.iter().flat_map(|variant| &variant.candidates);
        variants.chain(self.untimed_candidates())
    }

    /// The references, and what prepares the inputs.
    pub(crate) fn untimed_candidates(&self) -> impl Iterator<Item = &Candidate> {
        let quantized = self.quantized_references.values();
        let quantized = quantized.flat_map(|each| [&each.reference, &each.cpu_reference]);
        [&self.reference, &self.cpu_reference].into_iter().chain(&self.prepare).chain(quantized)
    }
}

impl Variant {
    pub(crate) fn is_pytorch_peer(&self) -> bool {
        self.peer && self.candidates.iter().any(|candidate| candidate.pytorch_step().is_some())
    }

    /// With the candidate's parameters, if it is one of several.
    pub(crate) fn name_of(&self, candidate: &Candidate) -> String {
        match self.candidates.len() {
            1 => self.name.clone(),
            _ => format!("{} ({})", self.name, describe(&candidate.params)),
        }
    }

    /// Whether its candidates differ in this parameter, which then has no one value.
    pub(crate) fn searches(&self, param: &str) -> bool {
        self.candidates
            .windows(2)
            .any(|pair| pair[0].params.get(param) != pair[1].params.get(param))
    }

    pub fn runs_at(&self, shape: &str) -> bool {
        self.shapes.is_empty() || self.shapes.iter().any(|name| name == shape)
    }
}

impl Candidate {
    /// Its only step, if that is a PyTorch callable.
    pub(crate) fn pytorch_step(&self) -> Option<&Step> {
        self.steps.first().filter(|step| step.build.language == Language::Pytorch)
    }

    /// `names`, and its parameters.
    pub fn names(&self, names: &Names) -> Names {
        with_params(names, [&self.params])
    }

    /// What its scratch and its label can read: those, and its launches' `values`. A name keeps the
    /// first meaning that it gets.
    pub(crate) fn names_with_values(&self, names: &Names) -> Names {
        let mut all = self.names(names);
        for step in &self.steps {
            for (name, value) in step.names(names) {
                all.entry(name).or_insert(value);
            }
        }
        all
    }

    /// The first requirement that is false. One that needs a name not given is passed over,
    /// so the architecture alone can rule out a build.
    pub fn refusal(&self, names: &Names) -> Option<&Expr> {
        self.steps.iter().filter(|step| !step.requires.is_empty()).find_map(|step| {
            let names = step.names(names);
            step.requires.iter().find(|rule| rule.value(&names) == Some(0))
        })
    }
}

impl Step {
    /// `names`, its parameters, and those of its `values` that can be evaluated.
    pub fn names(&self, names: &Names) -> Names {
        let mut names = with_params(names, [&self.build.params, &self.launch_params]);
        for (name, expr) in &self.values {
            if let Some(value) = expr.value(&names) {
                names.insert(name.clone(), value);
            }
        }
        names
    }

    /// Evaluates its arguments, grid and block.
    pub fn call(&self, names: &Names) -> Result<Call<'_>> {
        self.call_with(&self.names(names))
    }

    /// `names` already holds the step's own.
    pub(super) fn call_with(&self, names: &Names) -> Result<Call<'_>> {
        let int = |expr: &Expr| {
            let value = expr.evaluate(names)?;
            i32::try_from(value)
                .with_context(|| format!("`{expr}` is {value}, which needs over 32 bits"))
        };
        let at_least = |least: i32, expr: &Expr| {
            let value = int(expr)?;
            ensure!(value >= least, "`{expr}` is {value}, but must be at least {least}");
            Ok(value.unsigned_abs())
        };
        let triple = |exprs: &[Expr]| -> Result<[u32; 3]> {
            let [x, y, z] =
                [0, 1, 2].map(|axis| exprs.get(axis).map_or(Ok(1), |expr| at_least(1, expr)));
            Ok([x?, y?, z?])
        };
        let args =
            self.args.iter().zip(&self.build.arguments).map(|(arg, kind)| match arg.as_text() {
                Some(name) if kind.rank > 0 => Ok(Arg::Buffer(name)),
                _ => match FloatArgument::of(arg) {
                    Some(float) => float.evaluate(names).map(Arg::Float),
                    None => int(arg).map(Arg::Int),
                },
            });
        Ok(Call {
            args: args.collect::<Result<_>>()?,
            grid: triple(&self.grid)?,
            block: triple(&self.block)?,
            shared_bytes: self.shared_bytes.as_ref().map_or(Ok(0), |expr| at_least(0, expr))?,
        })
    }
}

impl Argument {
    pub(crate) fn is_float_scalar(&self) -> bool {
        self.rank == 0 && self.dtype == Dtype::F32
    }
}

impl Build {
    /// The packages that it is built with.
    pub fn pins(&self, toolchain: &Toolchain) -> Vec<String> {
        [&toolchain.pins(self.language), toolchain.extra_pins(self.extra.as_deref())].concat()
    }

    /// Equal for equal builds.
    pub fn key(&self) -> String {
        crate::support::digest::digest(serde_json::json!(self).to_string())
    }
}

/// `band = 8, stages = 4`
pub fn describe(params: &Params) -> String {
    let pairs: Vec<_> = params.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    pairs.join(", ")
}
