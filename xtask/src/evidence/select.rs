//! Which experiments a command line means.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::catalog::format::device::Device;
use crate::catalog::format::experiment::CounterScope;
use crate::catalog::format::measurement::BANDWIDTH;
use crate::catalog::{Catalog, ExperimentId, Planned};
#[doc(hidden)]
pub use crate::released::select::*;
use crate::support::diagnostic::suggest;

pub(crate) type Selection = BTreeSet<ExperimentId>;

/// The page of devices shows these.
const LIMITS_OF_EVERY_RUN: [&str; 2] = [BANDWIDTH, "bf16"];

#[derive(Debug)]
pub struct Wanted<'a> {
    pub names: &'a [String],
    pub all: bool,
    pub self_test: bool,
    pub counters: bool,
}

/// Each name is an experiment, a workload, or an entry's id or alias.
pub(crate) fn by_name(catalog: &Catalog, names: &[String]) -> Result<Selection> {
    let mut selection = Selection::new();
    for name in names {
        let claimed = claimed_by(catalog, name);
        let matching = matching(catalog, |Planned { id, .. }| {
            **id == **name || id.workload() == name || claimed.contains(&**id)
        });
        if matching.is_empty() {
            let others =
                catalog.experiments.keys().chain(catalog.workloads.keys()).map(String::as_str);
            let help = suggest(name, catalog.article_names().into_iter().chain(others));
            bail!("no experiment, workload or entry with experiments is named `{name}`; {help}");
        }
        selection.extend(matching);
    }
    Ok(selection)
}

/// Named experiments always run. With no names: what `device` lacks, or everything.
pub(crate) fn for_device(
    catalog: &Catalog,
    wanted: &Wanted,
    device: Option<&Device>,
) -> Result<Selection> {
    let mut selection = by_name(catalog, wanted.names)?;
    let names_nothing = wanted.names.is_empty() && !wanted.self_test;
    selection.extend(matching(catalog, |experiment| {
        if experiment.spec.self_test.is_some() {
            return wanted.self_test;
        }
        if experiment.spec.limit.is_some() {
            return false;
        }
        let lacks = |device| is_due(catalog, experiment, device, wanted);
        wanted.all || (names_nothing && is_default(catalog, experiment) && device.is_none_or(lacks))
    }));
    Ok(selection)
}

/// Whether a command with no names means it. In a user's own catalog those are their experiments,
/// and the built-in ones that they have measured.
pub(crate) fn is_default(catalog: &Catalog, experiment: &Planned) -> bool {
    catalog.own.is_none()
        || catalog.is_own_experiment(&experiment.id)
        || catalog.records(&experiment.id).iter().any(|record| record.device.owner().is_some())
}

/// The experiments that measure the limits which a run of `selection` needs, and starts with.
pub(crate) fn limits(catalog: &Catalog, selection: &Selection) -> Selection {
    let is_needed = |limit: &str| {
        let mut selected = selection.iter().filter_map(|id| catalog.experiments.get(&**id));
        LIMITS_OF_EVERY_RUN.contains(&limit)
            || selected.any(|experiment| names_limit(catalog, experiment, limit))
    };
    matching(catalog, |experiment| experiment.spec.limit.as_deref().is_some_and(is_needed))
}

/// As a `compute_limit`, or in a cost model.
fn names_limit(catalog: &Catalog, Planned { id, spec, .. }: &Planned, limit: &str) -> bool {
    let Some(workload) = catalog.workload_of(id) else { return false };
    let of_variants = spec.variants.iter().chain(&workload.peers).map(|it| &it.compute_limit);
    of_variants.chain([&workload.compute_limit]).any(|named| named.as_deref() == Some(limit))
        || spec.models.values().any(|model| model.to_string().contains(limit))
}

pub(crate) fn matching(catalog: &Catalog, keep: impl Fn(&Planned) -> bool) -> Selection {
    let kept = catalog.experiments.values().filter(|experiment| keep(experiment));
    kept.map(|experiment| experiment.id.clone()).collect()
}

/// The experiments in the claims of the entry of this name, and of its overlays.
fn claimed_by<'a>(catalog: &'a Catalog, name: &str) -> BTreeSet<&'a str> {
    let mut claimed = BTreeSet::new();
    for article in catalog.articles_named(name) {
        for article in [article].into_iter().chain(catalog.overlays_of(article)) {
            claimed.extend(article.claims().iter().map(|claim| claim.experiment.as_str()));
        }
    }
    claimed
}

fn is_due(catalog: &Catalog, experiment: &Planned, device: &Device, wanted: &Wanted) -> bool {
    let key = (device.id.clone(), experiment.id.to_string());
    let is_timed =
        catalog.measurements.get(&key).is_some_and(|times| catalog.is_fresh(times.stamp()))
            && !catalog.lacks_timelines(&device.id, experiment);
    let is_profiled =
        catalog.counters.get(&key).is_some_and(|counters| catalog.is_fresh(counters.stamp()));
    !is_timed || (wanted.counters && experiment.spec.counters != CounterScope::None && !is_profiled)
}
