//! What an experiment's binaries and settings come to, whatever things are called in its sources.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::json;

use super::draft::Draft;
use crate::catalog::format::Language;
use crate::catalog::format::fingerprint::{Fingerprint, SourceFingerprint};
use crate::catalog::format::measurement::Measurement;
use crate::catalog::plan::{PROTOCOL, Plan};
use crate::evidence::bundle::Artifact;
use crate::support::digest::digest;

type Artifacts = BTreeMap<String, Artifact>;

/// `None` unless all of it was built.
pub fn of(draft: &Draft, artifacts: &Artifacts) -> Option<Fingerprint> {
    let plan = &draft.experiment.plan.without_pytorch_peers();
    let mut code = Vec::new();
    let mut by_source: IndexMap<&str, Vec<(&str, &str)>> = IndexMap::new();
    for step in plan.steps() {
        let key = step.build.key();
        let Some(unit) = draft.units.get(&key) else { continue };
        // Few machines have a peer's extra, and all must arrive at the same fingerprint.
        // A PyTorch callable has no binary.
        if step.build.extra.is_some() || step.build.language == Language::Pytorch {
            code.push(Some(&unit.source_hash));
            continue;
        }
        let artifact = artifacts.get(&key)?;
        code.push(artifact.binary.as_ref().map(|binary| &binary.code_hash));
        by_source.entry(&step.build.source).or_default().push((&unit.key, &artifact.sections_hash));
    }
    let sources = by_source.values().map(|builds| SourceFingerprint {
        inputs: digest(builds.iter().map(|(inputs, _)| *inputs).collect::<String>()),
        sections: digest(builds.iter().map(|(_, sections)| *sections).collect::<String>()),
    });
    Some(Fingerprint {
        code: digest(json!([PROTOCOL, without_names(plan), code]).to_string()),
        sources: sources.collect(),
    })
}

fn without_names(plan: &Plan) -> Plan {
    let mut plan = plan.clone();
    let variants = plan.variants.iter_mut().flat_map(|variant| &mut variant.candidates);
    let others =
        [&mut plan.reference, &mut plan.cpu_reference].into_iter().chain(&mut plan.prepare);
    let quantized = plan.quantized_references.values_mut();
    let others = others.chain(quantized.flat_map(|it| [&mut it.reference, &mut it.cpu_reference]));
    for step in variants.chain(others).flat_map(|candidate| &mut candidate.steps) {
        step.build.source.clear();
        step.build.function.clear();
    }
    plan
}

/// Whether a variant that was timed now has other machine code, as far as it has been built.
pub fn contradicts(measurement: &Measurement, plan: &Plan, artifacts: &Artifacts) -> bool {
    let mut timed = measurement.cases.iter().flat_map(|case| &case.variants);
    timed.any(|timed| {
        let mut candidates = plan.variant(&timed.name).into_iter().flat_map(|v| &v.candidates);
        let Some(candidate) = candidates.find(|candidate| candidate.params == timed.params) else {
            return false;
        };
        let built: Option<Vec<&Artifact>> =
            candidate.steps.iter().map(|step| artifacts.get(&step.build.key())).collect();
        let Some(built) = built else { return false };
        let now = built.iter().filter_map(|artifact| artifact.binary.as_ref());
        !now.map(|binary| &binary.code_hash)
            .eq(timed.binaries.iter().map(|binary| &binary.code_hash))
    })
}
