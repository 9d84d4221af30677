//! A candidate as the launcher reads it. `launcher/description.py` has the same types.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::expression::{Expression, Tree};
use crate::catalog::format::workload::{self, Dtype, Params};
use crate::catalog::plan::{self, Candidate};
use crate::catalog::syntax::expr::{Expr, Names};
use crate::catalog::syntax::float_argument::FloatArgument;
use crate::evidence::build::languages::{ArrayConvention, backend};

#[derive(Clone, Debug, Serialize)]
pub struct Buffer {
    pub dtype: Dtype,
    pub shape: Vec<Expression>,
    zeroed: bool,
    pub values: Option<Expression>,
}

#[derive(Default, Serialize)]
pub struct Config {
    pub params: Names,
    scratch: BTreeMap<String, Buffer>,
    pub steps: Vec<Step>,
    /// By architecture: why it cannot run there.
    pub obstacles: BTreeMap<String, String>,
}

#[derive(Serialize)]
pub struct Step {
    build: String,
    pub params: Names,
    values: Vec<(String, Expression)>,
    arguments: Vec<Argument>,
    grid: Vec<Expression>,
    block: Vec<Expression>,
    shared_bytes: Option<Expression>,
    pub requires: Vec<Expression>,
    stream: usize,
    waits_for: Vec<usize>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Argument {
    Integer { value: Expression },
    Float { value: Expression },
    Constant { value: f64 },
    Pointer { buffer: String },
    Array { buffer: String, wide_indices: bool, aligned_rows: bool },
    Descriptor { buffer: String },
}

impl Buffer {
    pub fn of(buffer: &workload::Buffer) -> Result<Self> {
        Ok(Self {
            dtype: buffer.dtype,
            shape: Expression::of_each(&buffer.shape)?,
            zeroed: buffer.zeroed || buffer.stays_zero,
            values: buffer.values.as_ref().map(Expression::of).transpose()?,
        })
    }

    pub fn of_each(buffers: &BTreeMap<String, workload::Buffer>) -> Result<BTreeMap<String, Self>> {
        buffers.iter().map(|(name, buffer)| Ok((name.clone(), Self::of(buffer)?))).collect()
    }

    /// Makes an output what a reference writes in its place: one fp64 for each of its values.
    pub fn widen_for_reference(&mut self) -> Result<()> {
        let values = self.dtype.values_per_element();
        if let Some(columns) = self.shape.last_mut().filter(|_| values > 1) {
            *columns = Expression::of(&Expr::Text(format!("{values} * ({})", columns.text)))?;
        }
        self.dtype = Dtype::F64;
        Ok(())
    }

    pub fn axes(&self) -> impl Iterator<Item = &Tree> {
        self.shape.iter().map(|size| &size.tree)
    }

    /// `bf16 [m, k]`
    pub fn summary(&self) -> String {
        let sizes: Vec<&str> = self.shape.iter().map(|size| size.text.as_str()).collect();
        let dtype = serde_json::json!(self.dtype);
        format!("{} [{}]", dtype.as_str().unwrap_or_default(), sizes.join(", "))
    }
}

impl Config {
    pub fn of(candidate: &Candidate) -> Result<Self> {
        Ok(Self {
            params: as_numbers(&candidate.params),
            scratch: Buffer::of_each(&candidate.scratch)?,
            steps: candidate.steps.iter().map(Step::of).collect::<Result<_>>()?,
            obstacles: BTreeMap::new(),
        })
    }

    /// The workload's buffers that it passes to a kernel, in order and with repeats.
    pub fn buffers(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().flat_map(Step::buffers).filter(|name| !self.scratch.contains_key(*name))
    }

    /// Stops the launcher from holding this buffer to what the compiler assumes of its rows.
    pub fn allow_any_rows(&mut self, name: &str) {
        for argument in self.steps.iter_mut().flat_map(|step| &mut step.arguments) {
            if let Argument::Array { buffer, aligned_rows, .. } = argument
                && buffer == name
            {
                *aligned_rows = false;
            }
        }
    }

    /// Every expression that a call evaluates.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        let of_scratch = self.scratch.values().flat_map(Buffer::axes);
        of_scratch.chain(self.steps.iter().flat_map(Step::trees))
    }
}

impl Step {
    fn of(step: &plan::Step) -> Result<Self> {
        let mut params = as_numbers(&step.build.params);
        params.extend(as_numbers(&step.launch_params));
        let mut values = Vec::new();
        for (name, value) in &step.values {
            values.push((name.clone(), Expression::of(value)?));
        }
        let arguments = (0..step.args.len()).map(|position| Argument::of(step, position));
        Ok(Self {
            build: step.build.key(),
            params,
            values,
            arguments: arguments.collect::<Result<_>>()?,
            grid: Expression::of_each(&step.grid)?,
            block: Expression::of_each(&step.block)?,
            shared_bytes: step.shared_bytes.as_ref().map(Expression::of).transpose()?,
            requires: Expression::of_each(&step.requires)?,
            stream: step.stream,
            waits_for: step.waits_for.clone(),
        })
    }

    pub fn buffers(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Integer { .. } | Argument::Float { .. } | Argument::Constant { .. } => None,
            Argument::Pointer { buffer }
            | Argument::Array { buffer, .. }
            | Argument::Descriptor { buffer } => Some(buffer.as_str()),
        })
    }

    fn trees(&self) -> impl Iterator<Item = &Tree> {
        let scalars = self.arguments.iter().filter_map(|argument| match argument {
            Argument::Integer { value } | Argument::Float { value } => Some(value),
            _ => None,
        });
        let values = self.values.iter().map(|(_, value)| value);
        let launch = self.grid.iter().chain(&self.block).chain(&self.shared_bytes);
        scalars.chain(values).chain(launch).chain(&self.requires).map(|expr| &expr.tree)
    }
}

impl Argument {
    fn of(step: &plan::Step, position: usize) -> Result<Self> {
        let (arg, build) = (&step.args[position], &step.build);
        let Some(name) = arg.as_text().filter(|_| build.arguments[position].rank > 0) else {
            return Self::scalar(arg);
        };
        let buffer = name.to_owned();
        if build.descriptors.contains_key(&position) {
            return Ok(Self::Descriptor { buffer });
        }
        Ok(match backend(build.language).array_convention(build) {
            Some(ArrayConvention { wide_indices, aligned_rows }) => {
                Self::Array { buffer, wide_indices, aligned_rows }
            }
            None => Self::Pointer { buffer },
        })
    }

    fn scalar(arg: &Expr) -> Result<Self> {
        Ok(match FloatArgument::of(arg) {
            Some(FloatArgument::Constant(value)) => Self::Constant { value },
            Some(FloatArgument::Formula(text)) => {
                Self::Float { value: Expression::of(&Expr::Text(text.into()))? }
            }
            None => Self::Integer { value: Expression::of(arg)? },
        })
    }
}

fn as_numbers(params: &Params) -> Names {
    params.iter().map(|(name, value)| (name.clone(), value.as_number())).collect()
}
