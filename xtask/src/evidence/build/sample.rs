//! The builds that are worth compiling when most experiments are known to compile.
//!
//! A fresh measurement proves that its builds compile for its GPU. What it leaves open is whether
//! each source still compiles for the other architectures.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::unit::Unit;
use crate::catalog::{Catalog, Planned};

/// Every build of what is stale or unmeasured, and one of each other source for two architectures.
pub fn choose<'d>(
    catalog: &Catalog,
    drafts: &'d [Draft],
    is_available: impl Fn(&Unit) -> bool,
) -> Vec<&'d Unit> {
    let (proven, unproven): (Vec<&Draft>, Vec<&Draft>) =
        drafts.iter().partition(|draft| is_proven(catalog, draft.experiment));
    let available_in = |drafts: Vec<&'d Draft>| {
        let units = drafts.into_iter().flat_map(|draft| draft.units.values());
        Vec::from_iter(units.filter(|unit| is_available(unit)))
    };
    let mut chosen = available_in(unproven);
    let covered: BTreeSet<_> =
        chosen.iter().map(|unit| (&unit.build.source, &unit.architecture)).collect();

    let mut by_source: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for unit in available_in(proven) {
        by_source.entry(&unit.build.source).or_default().entry(&unit.architecture).or_insert(unit);
    }
    for (source, by_architecture) in by_source {
        let units = oldest_and_another(source, by_architecture.into_values().collect());
        chosen.extend(units.filter(|unit| !covered.contains(&(source, &unit.architecture))));
    }
    chosen
}

fn is_proven(catalog: &Catalog, experiment: &Planned) -> bool {
    let reference = catalog.reference_device().map(|device| &device.architecture);
    let mut records = catalog.records(&experiment.id);
    records.retain(|record| Some(&record.device.architecture) == reference);
    records.extend(catalog.reference_record(&experiment.id));
    records.iter().any(|record| !record.is_stale())
}

/// The oldest lacks the most features. The path picks the other, so that the sources share out the
/// newer architectures, and each keeps its own from run to run.
fn oldest_and_another<T: Copy>(source: &str, old_to_new: Vec<T>) -> impl Iterator<Item = T> {
    let newer = old_to_new.get(1..).unwrap_or_default();
    let turn: usize = source.bytes().map(usize::from).sum();
    let another = turn.checked_rem(newer.len()).map(|index| newer[index]);
    old_to_new.first().copied().into_iter().chain(another)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(source: &str, architectures: &[u32]) -> Vec<u32> {
        oldest_and_another(source, architectures.to_vec()).collect()
    }

    #[test]
    fn two_architectures_or_fewer_are_all_compiled() {
        for architectures in [&[][..], &[90], &[80, 120]] {
            assert_eq!(picked("kernel.cu", architectures), architectures);
        }
    }

    #[test]
    fn the_sources_all_take_the_oldest_and_share_out_the_rest() {
        let sources = ('a'..='z').map(|letter| format!("kernels/{letter}.cu"));
        let pairs: BTreeSet<_> = sources.map(|path| picked(&path, &[75, 80, 90, 120])).collect();
        assert_eq!(Vec::from_iter(pairs), [[75, 80], [75, 90], [75, 120]]);
    }
}
