//! `experiment.json`: all that the launcher needs of an experiment, since it has no catalog.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::Serialize;

use super::config::{Buffer, Config};
use super::expression::Tree;
use super::signature::{Buffers, Signature};
use super::stored_times::{self, Ranking};
use super::target::{self, Target};
use crate::catalog::format::workload;
use crate::catalog::plan::{Candidate, NamedShape, Plan, Variant};
use crate::catalog::syntax::expr::Names;
use crate::catalog::{Catalog, Planned};
use crate::evidence::build::portable::PortableBuilds;

#[derive(Serialize)]
pub struct Description {
    inputs: BTreeMap<String, Buffer>,
    /// Those that are checked, then those that are timed.
    pub shapes: IndexMap<String, Shape>,
    pub variants: Vec<Function>,
    pub reference: Function,
    /// By name.
    quantized_references: BTreeMap<String, QuantizedReference>,
    pub prepare: Option<Function>,
    /// By architecture.
    pub targets: BTreeMap<String, Target>,
}

#[derive(Serialize)]
pub struct Shape {
    pub sizes: Names,
    scales: BTreeMap<String, f32>,
    tolerance: Tolerance,
}

#[derive(Serialize)]
struct Tolerance {
    norm: f64,
    worst: f64,
    by_row: bool,
}

#[derive(Serialize)]
struct QuantizedReference {
    function: Function,
    tolerance: Option<Tolerance>,
}

#[derive(Serialize)]
pub struct Function {
    pub name: String,
    /// For a variant: one of the quantized references.
    checked_against: Option<String>,
    pub signature: Signature,
    pub configs: Vec<Config>,
    rankings: Vec<Ranking>,
    /// Of any one buffer.
    most_elements: usize,
}

struct Describer<'a> {
    catalog: &'a Catalog,
    experiment: &'a Planned,
    plan: &'a Plan,
    builds: &'a [PortableBuilds],
    inputs: BTreeMap<String, Buffer>,
    outputs: BTreeMap<String, Buffer>,
    /// The inputs and outputs, as far as possible in the order of the reference's arguments.
    order: Vec<String>,
}

impl Description {
    pub fn of(catalog: &Catalog, experiment: &Planned, builds: &[PortableBuilds]) -> Result<Self> {
        let plan = &experiment.plan;
        let mut order: Vec<String> =
            Config::of(&plan.reference)?.buffers().map(Into::into).collect();
        order.extend(plan.inputs.keys().chain(plan.outputs.keys()).cloned());
        let (inputs, outputs) = (Buffer::of_each(&plan.inputs)?, Buffer::of_each(&plan.outputs)?);
        let describer = Describer { catalog, experiment, plan, builds, inputs, outputs, order };
        let shapes = listed_shapes(plan).map(|shape| (shape.name.clone(), Shape::of(plan, shape)));
        let targets = builds
            .iter()
            .map(|builds| (builds.architecture.to_string(), Target::of(catalog, plan, builds)));
        Ok(Self {
            shapes: shapes.collect(),
            variants: describer.variants()?,
            reference: describer.reference(&plan.reference)?,
            quantized_references: describer.quantized_references()?,
            prepare: describer.prepare()?,
            targets: targets.collect(),
            inputs: describer.inputs,
        })
    }
}

impl Shape {
    fn of(plan: &Plan, NamedShape { shape, .. }: &NamedShape) -> Self {
        let tolerance = Tolerance::of(shape.tolerance.unwrap_or(plan.tolerance));
        Self { sizes: shape.sizes.clone(), scales: shape.scales.clone(), tolerance }
    }
}

impl Tolerance {
    fn of(workload::Tolerance { norm, worst, by_row }: workload::Tolerance) -> Self {
        Self { norm, worst, by_row }
    }
}

impl Describer<'_> {
    /// They share one signature, so that one tuple of arguments serves any pair.
    fn variants(&self) -> Result<Vec<Function>> {
        let mut described: Vec<(&Variant, Vec<Config>)> = Vec::new();
        for variant in self.plan.variants.iter().filter(|variant| !variant.peer) {
            let mut configs = Vec::new();
            for candidate in &variant.candidates {
                let mut config = Config::of(candidate)?;
                for name in self.checked_with_unaligned_rows(candidate) {
                    config.allow_any_rows(name);
                }
                for builds in self.builds {
                    let reason =
                        target::obstacle(self.catalog, self.plan, builds, variant, candidate);
                    config
                        .obstacles
                        .extend(reason.map(|why| (builds.architecture.to_string(), why)));
                }
                configs.push(config);
            }
            described.push((variant, configs));
        }
        let all_configs: Vec<&Config> = described.iter().flat_map(|(_, configs)| configs).collect();
        let signature = self.signature(&all_configs, self.in_order(&self.outputs, |_| true));
        let functions = described.into_iter().map(|(variant, configs)| Function {
            rankings: stored_times::rankings(self.catalog, self.experiment, variant),
            checked_against: variant.checked_against.clone(),
            ..self.function(&variant.name, signature.clone(), configs)
        });
        Ok(functions.collect())
    }

    /// cuTile's promise covers all of a kernel's arrays, also a list of indices that it reads one
    /// by one. These are the buffers for which the catalog's own checks show that it need not hold.
    fn checked_with_unaligned_rows<'c>(&'c self, candidate: &'c Candidate) -> BTreeSet<&'c str> {
        const ALIGNMENT_BYTES: usize = 16;
        let architecture = self.catalog.reference_device().map_or("", |it| &it.architecture);
        let mut unaligned = BTreeSet::new();
        for listed in listed_shapes(self.plan) {
            let names = self.catalog.names_at(listed, architecture);
            if candidate.refusal(&names).is_some() {
                continue;
            }
            let names = candidate.names_with_values(&names);
            let buffers = self.plan.inputs.iter().chain(&self.plan.outputs);
            for (name, buffer) in buffers.chain(&candidate.scratch) {
                let columns = buffer.extents(&names).ok().and_then(|mut extents| extents.pop());
                if columns.is_some_and(|count| count * buffer.dtype.bytes() % ALIGNMENT_BYTES != 0)
                {
                    unaligned.insert(name.as_str());
                }
            }
        }
        unaligned
    }

    fn reference(&self, kernel: &Candidate) -> Result<Function> {
        let config = Config::of(kernel)?;
        let mut outputs = self.in_order(&self.outputs, |_| true);
        for output in outputs.values_mut() {
            output.widen_for_reference()?;
        }
        Ok(self.function("reference", self.signature(&[&config], outputs), vec![config]))
    }

    fn quantized_references(&self) -> Result<BTreeMap<String, QuantizedReference>> {
        let mut described = BTreeMap::new();
        for (name, kernels) in &self.plan.quantized_references {
            let function = self.reference(&kernels.reference)?;
            let tolerance = kernels.tolerance.map(Tolerance::of);
            described.insert(name.clone(), QuantizedReference { function, tolerance });
        }
        Ok(described)
    }

    /// All of the workload's `prepare` as one function.
    fn prepare(&self) -> Result<Option<Function>> {
        if self.plan.prepare.is_empty() {
            return Ok(None);
        }
        let steps = self.plan.prepare.iter().flat_map(|kernel| kernel.steps.clone()).collect();
        let all = Candidate { params: BTreeMap::new(), scratch: BTreeMap::new(), steps };
        let config = Config::of(&all)?;
        let workload = self.catalog.workload_of(&self.experiment.id).context("no workload")?;
        let mut written: Vec<&str> = Vec::new();
        for (name, step) in workload.prepare.iter().zip(&config.steps) {
            let kernel = self.experiment.spec.kernels.get(name).or(workload.kernels.get(name));
            match kernel.map(|kernel| &kernel.writes).filter(|writes| !writes.is_empty()) {
                Some(writes) => written.extend(writes.iter().map(String::as_str)),
                None => written.extend(step.buffers().last()),
            }
        }
        let outputs = written.into_iter().filter_map(|name| self.inputs.get_key_value(name));
        let outputs = outputs.map(|(name, buffer)| (name.clone(), buffer.clone())).collect();
        Ok(Some(self.function("prepare", self.signature(&[&config], outputs), vec![config])))
    }

    fn signature(&self, configs: &[&Config], outputs: Buffers) -> Signature {
        let passed: BTreeSet<&str> = configs.iter().flat_map(|config| config.buffers()).collect();
        let is_read = |name: &str| passed.contains(name) && !outputs.contains_key(name);
        let inputs = self.in_order(&self.inputs, is_read);
        let sizes = listed_shapes(self.plan).flat_map(|listed| listed.shape.sizes.keys());
        let launches: Vec<&Tree> = configs.iter().flat_map(|config| config.trees()).collect();
        Signature::new(inputs, outputs, &sizes.map(String::as_str).collect(), &launches)
    }

    fn in_order(&self, buffers: &BTreeMap<String, Buffer>, keep: impl Fn(&str) -> bool) -> Buffers {
        let kept = self.order.iter().filter(|name| keep(name));
        kept.filter_map(|name| Some((name.clone(), buffers.get(name)?.clone()))).collect()
    }

    fn function(&self, name: &str, signature: Signature, configs: Vec<Config>) -> Function {
        let most_elements = self.largest_listed_buffer().max(i32::MAX as usize);
        Function {
            name: name.to_owned(),
            checked_against: None,
            signature,
            configs,
            rankings: Vec::new(),
            most_elements,
        }
    }

    /// Kernels may compute offsets in 32 bits, unless the catalog runs them on more than that.
    fn largest_listed_buffer(&self) -> usize {
        let mut largest = 0;
        for listed in listed_shapes(self.plan) {
            for buffer in self.plan.inputs.values().chain(self.plan.outputs.values()) {
                if let Ok(extents) = buffer.extents(&listed.shape.sizes) {
                    largest = largest.max(extents.iter().product());
                }
            }
        }
        largest
    }
}

fn listed_shapes(plan: &Plan) -> impl Iterator<Item = &NamedShape> {
    plan.checks.iter().chain(&plan.shapes)
}
