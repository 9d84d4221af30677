//! Every label can be filled, and a workload that has labels has them for all that the book draws.

use std::collections::{BTreeSet, HashMap};

use super::typed_figures;
use crate::catalog::format::experiment;
use crate::catalog::format::workload::{Labels, Workload};
use crate::catalog::plan::{NamedShape, Variant};
use crate::catalog::syntax::expr::Names;
use crate::catalog::syntax::label;
use crate::catalog::syntax::yaml::{Document, child_pointer};
use crate::catalog::{Catalog, Planned};
use crate::support::diagnostic::{Diagnostics, Place, Severity};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    for (id, workload) in &catalog.workloads {
        let experiments = catalog.experiments.values();
        let experiments: Vec<_> =
            experiments.filter(|planned| planned.id.workload() == id).collect();
        if let Some(labels) = &workload.labels {
            check_shapes(workload, labels, faults);
            check_kinds(catalog, workload, labels, faults);
            if !catalog.has_unreadable_kernel_yaml() {
                check_params(workload, labels, &experiments, faults);
            }
        }
        for planned in &experiments {
            check_variants(catalog, workload, planned, faults);
        }
        // Every peer joins a `best` experiment, so one is enough to try their labels.
        if let Some(planned) = experiments.iter().min_by_key(|planned| !planned.spec.best) {
            check_peers(catalog, workload, planned, faults);
        }
    }
}

/// `None` after reporting a fault.
fn filled(template: &str, names: &Names, at: Place, faults: &mut Diagnostics) -> Option<String> {
    match label::fill(template, names) {
        Ok(label) => Some(label),
        Err(error) => {
            faults.error(at, format!("{error:#}"));
            None
        }
    }
}

fn check_shapes(workload: &Document<Workload>, labels: &Labels, faults: &mut Diagnostics) {
    let pointer = |shape: &str| child_pointer("/labels/shapes", shape);
    typed_figures::check_text(&labels.shape, workload.at("/labels/shape"), faults);
    for (name, template) in &labels.shapes {
        typed_figures::check_text(template, workload.at(pointer(name)), faults);
        if !workload.shapes.contains_key(name) {
            faults.unknown(workload.at(pointer(name)), "shape", name, workload.shapes.keys());
        }
    }
    let mut shape_by_label = HashMap::new();
    for (name, shape) in &workload.shapes {
        let has_its_own = labels.shapes.contains_key(name);
        let at = workload.at(if has_its_own { pointer(name) } else { "/labels/shape".into() });
        // The same fault would be reported again for each further shape.
        let Some(label) = filled(labels.shape_template(name), &shape.sizes, at.clone(), faults)
        else {
            return;
        };
        // A shape that is only checked is never drawn.
        if !workload.checks.contains(name)
            && let Some(other) = shape_by_label.insert(label, name)
        {
            faults
                .add(Severity::Warning, at, format!("`{other}` and `{name}` have the same label"))
                .help("give one of them its own, under `labels.shapes`");
        }
    }
}

fn check_kinds(
    catalog: &Catalog,
    workload: &Document<Workload>,
    labels: &Labels,
    faults: &mut Diagnostics,
) {
    let architecture = catalog.reference_device().map_or("", |device| &device.architecture);
    for (title, condition) in &labels.kinds {
        let at = workload.at(child_pointer("/labels/kinds", title));
        typed_figures::check_text(title, at.clone(), faults);
        for (name, shape) in &workload.shapes {
            let shape = NamedShape { name: name.clone(), shape: shape.clone() };
            if let Err(error) = condition.evaluate(&catalog.names_at(&shape, architecture)) {
                faults.error(at, format!("at {name}: {error:#}"));
                break;
            }
        }
    }
}

fn check_params(
    workload: &Document<Workload>,
    labels: &Labels,
    experiments: &[&Planned],
    faults: &mut Diagnostics,
) {
    let added = experiments.iter().flat_map(|planned| planned.spec.kernels.values());
    let kernels = workload.kernels.values().chain(added);
    let known: BTreeSet<_> = kernels
        .flat_map(|kernel| kernel.params.keys().chain(kernel.launch_params.keys()))
        .collect();
    for name in labels.params.keys().filter(|name| !known.contains(name)) {
        faults.unknown(
            workload.at(child_pointer("/labels/params", name)),
            "parameter",
            name,
            &known,
        );
    }
}

fn check_variants(
    catalog: &Catalog,
    workload: &Workload,
    planned: &Planned,
    faults: &mut Diagnostics,
) {
    let spec = &planned.spec;
    let is_drawn = spec.limit.is_none() && spec.self_test.is_none();
    let mut labelled: Vec<(String, &Variant)> = Vec::new();
    for (index, written) in spec.variants.iter().enumerate() {
        let Some(template) = &written.label else {
            if is_drawn && workload.labels.is_some() {
                let at = spec.at(format!("/variants/{index}/name"));
                faults
                    .add(Severity::Warning, at, "this variant has no label")
                    .help("add `label`, with a few words that a reader of the book would know");
            }
            continue;
        };
        let at = spec.at(format!("/variants/{index}/label"));
        typed_figures::check_text(template, at.clone(), faults);
        for (variant, names) in expansions(catalog, planned, written) {
            let Some(label) = filled(template, &names, at.clone(), faults) else { break };
            // Two that never run at one shape are never drawn together.
            let meets = |other: &Variant| {
                spec.shapes.iter().any(|shape| variant.runs_at(shape) && other.runs_at(shape))
            };
            if let Some((_, other)) =
                labelled.iter().find(|(taken, other)| *taken == label && meets(other))
            {
                let message =
                    format!("`{}` and `{}` have the same label", other.name, variant.name);
                faults.add(Severity::Warning, at, message);
                break;
            }
            labelled.push((label, variant));
        }
    }
}

fn check_peers(
    catalog: &Catalog,
    workload: &Document<Workload>,
    planned: &Planned,
    faults: &mut Diagnostics,
) {
    for (index, peer) in workload.peers.iter().enumerate() {
        if let Some(template) = &peer.label
            && let Some((_, names)) = expansions(catalog, planned, peer).first()
        {
            filled(template, names, workload.at(format!("/peers/{index}/label")), faults);
        }
    }
}

/// Each variant of the plan that comes from `written`, with the names that its label may use.
fn expansions<'a>(
    catalog: &'a Catalog,
    planned: &'a Planned,
    written: &experiment::Variant,
) -> Vec<(&'a Variant, Names)> {
    let mut expansions = Vec::new();
    for variant in &planned.plan.variants {
        if let Some((origin, names)) = catalog.labeller(planned).written(&variant.name)
            && std::ptr::eq(origin, written)
        {
            expansions.push((variant, names));
        }
    }
    expansions
}
