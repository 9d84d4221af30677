//! Tells the worker all that it needs of an experiment, since it has no catalog.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::compiler::Compiled;
use super::draft::Draft;
use super::fingerprint;
use crate::catalog::format::measurement::BANDWIDTH;
use crate::catalog::{Catalog, Planned};
use crate::evidence::bundle::{Job, Limit, Obstacle, Pair, Work};

pub fn job(
    catalog: &Catalog,
    draft: &Draft,
    compiled: &Compiled,
    obstacles: Vec<Obstacle>,
) -> Result<Job> {
    let Planned { id, spec, plan, hash, peer_hashes, .. } = draft.experiment;
    let artifacts = draft.artifacts(compiled);
    Ok(Job {
        id: id.to_string(),
        hash: hash.clone(),
        peer_hashes: peer_hashes.clone(),
        fingerprint: fingerprint::of(draft, &artifacts),
        plan: plan.clone(),
        toolchain: plan.pins(&catalog.toolchain).into_iter().collect(),
        artifacts,
        obstacles,
        work: work(catalog, draft.experiment)?,
        sm_sizes: catalog.sm_sizes(draft.architecture),
        may_decline: !catalog.is_reference_architecture(draft.architecture),
        best: spec.best,
        limit: limit(catalog, draft.experiment)?,
        self_test: spec.self_test,
        time_limit_s: spec.time_limit,
        counters: spec.counters,
        traced: catalog.traced_variants(draft.experiment),
        pairs: pairs(catalog, &draft.experiment.id, draft.experiment),
    })
}

fn work(catalog: &Catalog, experiment: &Planned) -> Result<BTreeMap<String, Work>> {
    let workload = catalog.workload_of(&experiment.id).context("no workload")?;
    let mut work = BTreeMap::new();
    for variant in experiment.plan.variants.iter().filter(|variant| !variant.peer) {
        let params = &variant.candidates.first().context("no candidate")?.params;
        let written = experiment.spec.written(&variant.name, params).context("no such variant")?;
        let of_variant = Work {
            bytes: written.bytes.as_ref().unwrap_or(&workload.bytes).clone(),
            flops: written.flops.as_ref().unwrap_or(&workload.flops).clone(),
            compute_limit: written.compute_limit.clone().or(workload.compute_limit.clone()),
        };
        work.insert(variant.name.clone(), of_variant);
    }
    Ok(work)
}

fn limit(catalog: &Catalog, experiment: &Planned) -> Result<Option<Limit>> {
    let Some(name) = &experiment.spec.limit else { return Ok(None) };
    let workload = catalog.workload_of(&experiment.id).context("no workload")?;
    let amount = if name == BANDWIDTH { &workload.bytes } else { &workload.flops };
    let sizes = &experiment.plan.shapes.first().context("no shape")?.shape.sizes;
    Ok(Some(Limit { name: name.clone(), amount: amount.evaluate(sizes)? as f64 }))
}

/// The comparisons that claims make. Without any: each other variant against the first, and the
/// first against each peer.
pub fn pairs(catalog: &Catalog, id: &str, experiment: &Planned) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for claim in catalog.claims().filter(|claim| claim.experiment == id) {
        pairs.extend(claim.comparisons().map(|comparison| Pair {
            shape: comparison.case.shape.clone(),
            before: comparison.before.to_owned(),
            after: comparison.after.to_owned(),
            claimed: Some((comparison.role, comparison.case.expect)),
        }));
    }
    if !pairs.is_empty() {
        return pairs;
    }
    let Some((first, others)) = experiment.plan.variants.split_first() else { return pairs };
    for shape in &experiment.plan.shapes {
        for other in others {
            let (before, after) = if other.peer { (other, first) } else { (first, other) };
            pairs.push(Pair {
                shape: shape.name.clone(),
                before: before.name.clone(),
                after: after.name.clone(),
                claimed: None,
            });
        }
    }
    pairs
}
