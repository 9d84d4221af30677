//! What only pages take from experiments, so that loading has not tried it: a variant's `flops`
//! and `bytes`, cost models, and the limit that a workload's roofline uses.

use std::collections::BTreeSet;

use crate::catalog::format::measurement::BANDWIDTH;
use crate::catalog::format::workload::{FP32_PEAK, UNKNOWN_LIMIT};
use crate::catalog::syntax::expr::Names;
use crate::catalog::syntax::yaml::child_pointer;
use crate::catalog::{Catalog, Planned};
use crate::support::diagnostic::Diagnostics;

/// Any positive rate shows whether a model can be evaluated.
const SOME_RATE: i64 = 1000;

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let experiments = || catalog.experiments.values();
    let limits = experiments().filter_map(|planned| planned.spec.limit.as_deref()).collect();
    if !catalog.has_unreadable_kernel_yaml() {
        check_compute_limits(catalog, &limits, faults);
    }
    let Some(device) = catalog.reference_device() else { return };
    for planned in experiments() {
        let Some(shape) = planned.plan.shapes.first() else { continue };
        let sizes = shape.names(&device.architecture, device.units);
        check_flops_and_bytes(planned, &sizes, faults);
        check_models(planned, &sizes, &limits, faults);
    }
}

fn check_compute_limits(catalog: &Catalog, limits: &BTreeSet<&str>, faults: &mut Diagnostics) {
    let measured = limits.iter().copied().filter(|&limit| limit != BANDWIDTH);
    let known: Vec<_> = measured.chain([FP32_PEAK, UNKNOWN_LIMIT]).collect();
    let mut named = Vec::new();
    for workload in catalog.workloads.values() {
        named.extend(workload.compute_limit.iter().map(|it| (it, workload.at("/compute_limit"))));
        for (index, peer) in workload.peers.iter().enumerate() {
            let at = || workload.at(format!("/peers/{index}/compute_limit"));
            named.extend(peer.compute_limit.iter().map(|limit| (limit, at())));
        }
    }
    for Planned { spec, .. } in catalog.experiments.values() {
        for (index, variant) in spec.variants.iter().enumerate() {
            let at = || spec.at(format!("/variants/{index}/compute_limit"));
            named.extend(variant.compute_limit.iter().map(|limit| (limit, at())));
        }
    }
    for (limit, at) in named {
        if !known.contains(&limit.as_str()) {
            faults.unknown(at, "limit", limit, &known);
        }
    }
}

fn check_flops_and_bytes(planned: &Planned, sizes: &Names, faults: &mut Diagnostics) {
    let spec = &planned.spec;
    for (index, written) in spec.variants.iter().enumerate() {
        for (key, amount) in [("flops", &written.flops), ("bytes", &written.bytes)] {
            if let Some(amount) = amount
                && let Err(error) = amount.evaluate(&names_in_variant(planned, index, sizes))
            {
                faults.error(spec.at(format!("/variants/{index}/{key}")), format!("{error:#}"));
            }
        }
    }
}

fn check_models(
    planned: &Planned,
    sizes: &Names,
    limits: &BTreeSet<&str>,
    faults: &mut Diagnostics,
) {
    let spec = &planned.spec;
    let first_sweep = spec.variants.iter().position(|written| written.name.contains('{'));
    for (name, model) in &spec.models {
        let mut names = names_in_variant(planned, first_sweep.unwrap_or(0), sizes);
        names.extend(limits.iter().map(|&limit| (limit.to_owned(), SOME_RATE)));
        if let Err(error) = model.evaluate(&names) {
            faults.error(spec.at(child_pointer("/models", name)), format!("{error:#}"));
        }
    }
}

/// The sizes, and the parameters of the first variant that this item of `variants` expands to.
fn names_in_variant(Planned { spec, plan, .. }: &Planned, index: usize, sizes: &Names) -> Names {
    let template = spec.variants.get(index).map(|written| &written.name);
    let candidate = plan.variants.iter().find_map(|variant| {
        let candidate = variant.candidates.first()?;
        let written = spec.written(&variant.name, &candidate.params)?;
        (Some(&written.name) == template).then_some(candidate)
    });
    candidate.map_or_else(|| sizes.clone(), |candidate| candidate.names(sizes))
}
