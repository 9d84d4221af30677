//! What the stored measurements say of a tuned variant's configs. `launcher/choice.py` chooses.

use serde::Serialize;

use crate::catalog::format::measurement::Tried;
use crate::catalog::plan::Variant;
use crate::catalog::syntax::expr::Names;
use crate::catalog::{Catalog, Planned};

/// One search, on one device at one shape.
#[derive(Serialize)]
pub struct Ranking {
    architecture: String,
    gpu_names: Vec<String>,
    sizes: Names,
    /// By their place among the variant's candidates, the fastest first.
    configs: Vec<usize>,
}

/// From fresh measurements alone, the reference device's first.
pub fn rankings(catalog: &Catalog, experiment: &Planned, variant: &Variant) -> Vec<Ranking> {
    let number_of = |tried: &Tried| {
        variant.candidates.iter().position(|candidate| candidate.params == tried.params)
    };
    let mut rankings = Vec::new();
    for record in catalog.records(&experiment.id).iter().filter(|record| !record.is_stale()) {
        for case in &record.measurement.cases {
            let Some(listed) = experiment.plan.shape(&case.shape) else { continue };
            let Some(timed) = case.variant(&variant.name) else { continue };
            let mut search: Vec<&Tried> = timed.search.iter().collect();
            search.sort_by_key(|tried| tried.median_ns);
            rankings.push(Ranking {
                architecture: record.device.architecture.clone(),
                gpu_names: record.device.driver_names.clone(),
                sizes: listed.shape.sizes.clone(),
                configs: search.into_iter().filter_map(number_of).collect(),
            });
        }
    }
    rankings.retain(|ranking| !ranking.configs.is_empty());
    rankings
}
