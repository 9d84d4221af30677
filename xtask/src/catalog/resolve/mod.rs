//! Turns each experiment into a [`Plan`] and hashes it.

mod candidate;
mod dry_run;
mod fingerprint;
mod oracle;
mod promises;
mod python;
mod variants;

use std::collections::{BTreeMap, BTreeSet};

use super::format::experiment::Experiment;
use super::format::workload::Workload;
use super::plan::{Candidate, NamedShape, Plan};
use super::syntax::yaml::{Document, child_pointer};
use super::{ArchitectureId, Catalog, ExperimentId, Planned};
use crate::support::diagnostic::{Diagnostics, Place};

/// Fills `catalog.experiments`. An experiment with a fault counts as unreadable.
pub fn all(
    catalog: &mut Catalog,
    experiments: Vec<(ExperimentId, Document<Experiment>)>,
    faults: &mut Diagnostics,
) {
    let sources = fingerprint::Sources::of(catalog, faults);
    for (id, spec) in experiments {
        let Some(Resolved { plan, hash, imports, architectures, missing_capabilities }) =
            plan(catalog, &sources, &id, &spec, faults)
        else {
            catalog.unreadable.insert(id.path());
            continue;
        };
        let peer_hashes = sources.peer_hashes(&plan, &imports);
        catalog.experiments.insert(
            id.to_string(),
            Planned {
                id,
                spec,
                plan,
                hash,
                peer_hashes,
                imports,
                architectures,
                missing_capabilities,
            },
        );
    }
}

/// `None` allows any.
type Architectures = Option<BTreeSet<String>>;

struct Resolved {
    plan: Plan,
    hash: String,
    imports: fingerprint::Imports,
    architectures: Architectures,
    missing_capabilities: BTreeMap<ArchitectureId, Vec<String>>,
}

fn plan(
    catalog: &Catalog,
    sources: &fingerprint::Sources,
    id: &ExperimentId,
    spec: &Document<Experiment>,
    faults: &mut Diagnostics,
) -> Option<Resolved> {
    let folder = id.workload();
    let Some(workload) = catalog.workloads.get(folder) else {
        let path = format!("kernels/{folder}/workload.yaml");
        if !catalog.unreadable.contains(&path) {
            faults
                .error(spec.at(""), format!("this experiment has no workload: {path} is missing"));
        }
        return None;
    };
    let mut resolver = Resolver {
        catalog,
        folder,
        workload,
        spec,
        faults,
        has_fault: false,
        architectures: None,
        needs: spec.needs.iter().collect(),
    };
    resolver.narrow_architectures(&spec.architectures);
    let plan = resolver.plan()?;
    let imports = sources.imports(&plan);
    let hash = sources.hash(&plan, &imports, &catalog.toolchain);
    resolver.dry_run(&plan, was_measured(catalog, id, &hash));
    if resolver.has_fault {
        return None;
    }
    let missing_capabilities = resolver.missing_capabilities();
    let architectures = resolver.architectures;
    Some(Resolved { plan, hash, imports, architectures, missing_capabilities })
}

/// Whether any device has run the plan with this hash.
fn was_measured(catalog: &Catalog, id: &ExperimentId, hash: &str) -> bool {
    let keys = catalog.devices.iter().map(|device| (device.id.clone(), id.to_string()));
    keys.filter_map(|key| catalog.measurements.get(&key)).any(|stored| stored.hash == hash)
}

/// What makes a workload's inputs, and its right outputs.
struct Oracle {
    prepare: Vec<Candidate>,
    reference: Candidate,
    cpu_reference: Candidate,
}

/// Resolves one experiment. It goes on after a fault, to report as many as it can.
struct Resolver<'a> {
    catalog: &'a Catalog,
    /// The workload's, in `kernels/`.
    folder: &'a str,
    workload: &'a Document<Workload>,
    spec: &'a Document<Experiment>,
    faults: &'a mut Diagnostics,
    has_fault: bool,
    /// What the experiment and all its kernels so far allow.
    architectures: Architectures,
    /// The ids of the capabilities that the experiment and those kernels need.
    needs: BTreeSet<&'a String>,
}

impl Resolver<'_> {
    fn plan(&mut self) -> Option<Plan> {
        let (workload, spec) = (self.workload, self.spec);
        let checks = self.checks();
        let shapes = self.shapes(&spec.shapes, |index| spec.at(format!("/shapes/{index}")));
        self.check_shapes_are_timed(&spec.sustained, spec.at("/sustained"));
        let variants = self.variants();
        let Oracle { prepare, reference, cpu_reference } = match &workload.python {
            Some(python) => self.python_oracle(python, &variants)?,
            None => self.native_oracle()?,
        };
        Some(Plan {
            inputs: workload.inputs.clone(),
            outputs: workload.outputs.clone(),
            tolerance: workload.tolerance,
            python_checking: workload
                .python
                .as_ref()
                .map(|python| python.checking)
                .unwrap_or_default(),
            checks,
            shapes,
            sustained: spec.sustained.clone(),
            cache: spec.cache,
            prepare,
            reference,
            cpu_reference,
            quantized_references: self.quantized_references(&variants)?,
            variants,
        })
    }

    /// The workload's, then those that the experiment adds.
    fn checks(&mut self) -> Vec<NamedShape> {
        let (workload, spec) = (self.workload, self.spec);
        let pointer = |index| format!("/checks/{index}");
        let mut checks = self.shapes(&workload.checks, |index| workload.at(pointer(index)));
        let added = self.shapes(&spec.checks, |index| spec.at(pointer(index)));
        checks.extend(added.into_iter().filter(|shape| !workload.checks.contains(&shape.name)));
        checks
    }

    fn shapes(&mut self, names: &[String], at: impl Fn(usize) -> Place) -> Vec<NamedShape> {
        let workload = self.workload;
        let mut shapes: Vec<NamedShape> = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let Some(shape) = workload.shapes.get(name) else {
                self.unknown(at(index), "shape", name, workload.shapes.keys());
                continue;
            };
            if shapes.iter().any(|earlier| earlier.name == *name) {
                self.error(at(index), format!("duplicate shape `{name}`"));
            }
            for input in shape.scales.keys().filter(|input| !workload.inputs.contains_key(*input)) {
                self.unknown(
                    workload.at(child_pointer("/shapes", name)),
                    "input",
                    input,
                    workload.inputs.keys(),
                );
            }
            shapes.push(NamedShape { name: name.clone(), shape: shape.clone() });
        }
        shapes
    }

    fn check_shapes_are_timed(&mut self, names: &[String], at: Place) {
        let spec = self.spec;
        for name in names.iter().filter(|name| !spec.shapes.contains(name)) {
            self.unknown(at.clone(), "shape", name, &spec.shapes);
        }
    }

    /// Keeps only these architectures. An empty list allows any.
    fn narrow_architectures(&mut self, allowed: &[String]) {
        if !allowed.is_empty() {
            let kept = self.architectures.get_or_insert_with(|| allowed.iter().cloned().collect());
            kept.retain(|architecture| allowed.contains(architecture));
        }
    }

    fn missing_capabilities(&self) -> BTreeMap<ArchitectureId, Vec<String>> {
        let mut by_architecture = BTreeMap::new();
        for limits in self.catalog.all_limits() {
            let id = limits.architecture.id();
            let missing = self.catalog.missing_capabilities(self.needs.iter().copied(), &id);
            let titles = missing.iter().map(|capability| capability.title.clone());
            by_architecture.insert(id, titles.collect());
        }
        by_architecture
    }

    fn error(&mut self, at: Place, message: impl Into<String>) {
        self.has_fault = true;
        self.faults.error(at, message);
    }

    fn unknown<S: AsRef<str>>(
        &mut self,
        at: Place,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) {
        self.has_fault = true;
        self.faults.unknown(at, what, name, known);
    }
}
