//! The experiment that is exported, and the files that every export has.

use anyhow::{Context, Result};

use super::python::Namespace;
use crate::catalog::format::workload::Workload;
use crate::catalog::syntax::yaml::Document;
use crate::catalog::{Catalog, Planned};
use crate::evidence::build::portable::exported_candidates;
use crate::support::user_folder::Files;

pub const EXAMPLE: &str = "example.py";
pub const README: &str = "README.md";

pub struct Subject<'a> {
    pub catalog: &'a Catalog,
    pub experiment: &'a Planned,
    pub workload: &'a Document<Workload>,
}

impl<'a> Subject<'a> {
    pub fn new(catalog: &'a Catalog, experiment: &'a Planned) -> Result<Self> {
        let workload = catalog.workloads.get(experiment.id.workload()).context("no workload")?;
        Ok(Self { catalog, experiment, workload })
    }

    /// Such as `gemm_best_cute`.
    pub fn package(&self) -> String {
        Namespace::new("").add(&self.experiment.id)
    }

    /// The first that is timed.
    pub fn first_shape(&self) -> &str {
        self.experiment.plan.shapes.first().map_or("", |shape| &shape.name)
    }

    /// Its sources with their imports, and the YAML of their settings, at their catalog's paths.
    pub fn sources(&self) -> Files {
        let Planned { plan, imports, spec, .. } = self.experiment;
        let steps = exported_candidates(plan).flat_map(|candidate| &candidate.steps);
        let paths = steps.filter_map(|step| imports.get(&step.build.source)).flatten();
        let sources = paths.filter_map(|path| self.catalog.sources.get(path));
        let settings = [self.workload.positions.file(), spec.positions.file()];
        sources.chain(settings).map(|file| (file.path.clone(), file.text.clone().into())).collect()
    }
}
