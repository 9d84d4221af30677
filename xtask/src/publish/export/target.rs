//! What an export holds for one architecture, and what cannot run there.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::catalog::Catalog;
use crate::catalog::plan::{self, Candidate, NamedShape, Plan, Variant, architecture_names};
use crate::catalog::syntax::expr::Names;
use crate::evidence::build::portable::PortableBuilds;
use crate::evidence::bundle::CompiledLaunch;

/// Of a build's key, in the name of its file.
const KEY_CHARACTERS: usize = 12;

#[derive(Serialize)]
pub struct Target {
    /// What expressions can read of the architecture.
    names: Names,
    /// By key.
    pub builds: BTreeMap<String, Build>,
}

#[derive(Serialize)]
pub struct Build {
    /// From the package's folder.
    pub file: String,
    /// `None` for a library.
    kernel: Option<String>,
    launch: Option<CompiledLaunch>,
}

impl Target {
    pub fn of(catalog: &Catalog, plan: &Plan, built: &PortableBuilds) -> Self {
        let architecture = &built.architecture;
        let mut builds = BTreeMap::new();
        for (key, plan::Build { function, library, .. }) in plan.builds(architecture) {
            let Some(program) = built.programs.get(&key) else { continue };
            let (short_key, extension) =
                (&key[..KEY_CHARACTERS], if *library { "so" } else { "cubin" });
            let build = Build {
                file: format!("builds/{architecture}/{function}-{short_key}.{extension}"),
                kernel: (!library).then(|| function.clone()),
                launch: program.launch.clone(),
            };
            builds.insert(key, build);
        }
        let mut names = catalog.sm_sizes(architecture);
        names.extend(architecture_names(architecture));
        Self { names, builds }
    }
}

/// Why the architecture runs this candidate at no shape, if so.
pub fn obstacle(
    catalog: &Catalog,
    plan: &Plan,
    built: &PortableBuilds,
    variant: &Variant,
    candidate: &Candidate,
) -> Option<String> {
    let architecture = &built.architecture;
    if let Some(step) = candidate.pytorch_step() {
        let plan::Build { function, source, .. } = &step.build;
        return Some(format!("it has no build; call `{function}` in {source} yourself"));
    }
    if let Some(rule) = candidate.refusal(&architecture_names(architecture)) {
        return Some(format!("it requires `{rule}`"));
    }
    let reason_at = |shape: &NamedShape| {
        let mut obstacles = built.obstacles.iter();
        let obstacle = obstacles.find(|known| known.stops(variant, candidate, &shape.name))?;
        Some(obstacle.reason.clone())
    };
    let timed = plan.shapes.iter().filter(|shape| variant.runs_at(&shape.name));
    let takes =
        |shape: &&NamedShape| candidate.refusal(&catalog.names_at(shape, architecture)).is_none();
    let reasons: Option<Vec<String>> =
        plan.checks.iter().chain(timed).filter(takes).map(reason_at).collect();
    if let Some(reason) = reasons.into_iter().flatten().next() {
        return Some(reason);
    }
    let is_built =
        candidate.steps.iter().all(|step| built.programs.contains_key(&step.build.key()));
    (!is_built).then(|| format!("it could not be built for {architecture}"))
}
