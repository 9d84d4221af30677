//! Whether stored times and counters still describe their experiment.
//!
//! Binaries decide wherever both sides' are known. Otherwise the hash of the sources does.

use std::collections::BTreeMap;

use super::Catalog;
use super::format::fingerprint::Fingerprint;
use super::format::measurement::{Counters, Measurement, Run};

/// What stored times or counters say of the kernels that they come from.
#[derive(Clone, Copy, Debug)]
pub struct Stamp<'a> {
    pub experiment: &'a str,
    pub hash: &'a str,
    pub run: &'a Run,
    pub fingerprint: Option<&'a Fingerprint>,
    /// `None` for counters.
    pub peer_hashes: Option<&'a BTreeMap<String, String>>,
}

impl Measurement {
    pub fn stamp(&self) -> Stamp<'_> {
        let Self { experiment, hash, run, fingerprint, peer_hashes, .. } = self;
        Stamp {
            experiment,
            hash,
            run,
            fingerprint: fingerprint.as_ref(),
            peer_hashes: Some(peer_hashes),
        }
    }
}

impl Counters {
    pub fn stamp(&self) -> Stamp<'_> {
        let Self { experiment, hash, run, fingerprint, .. } = self;
        Stamp { experiment, hash, run, fingerprint: fingerprint.as_ref(), peer_hashes: None }
    }
}

impl Catalog {
    /// Takes the `stamp()` of a measurement or of counters.
    pub fn is_fresh(&self, stored: Stamp) -> bool {
        let Some(experiment) = self.experiments.get(stored.experiment) else { return false };
        let mut peers = stored.peer_hashes.into_iter().flatten();
        if peers.any(|(name, hash)| experiment.peer_hashes.get(name) != Some(hash)) {
            return false;
        }
        let record = self.build_records.get(stored.experiment);
        let latest = record.and_then(|record| record.latest.get(&stored.run.gpu.architecture));
        let latest = latest.filter(|latest| latest.hash == experiment.hash);
        match (self.fingerprint_of(stored), latest) {
            (Some(measured), Some(latest)) => measured.matches(&latest.fingerprint),
            _ => stored.hash == experiment.hash,
        }
    }

    /// Whether two runs of an experiment had the same kernels and settings.
    pub(crate) fn ran_the_same(&self, one: Stamp, other: Stamp) -> bool {
        let mut peers = one.peer_hashes.into_iter().flatten();
        let in_other = |name| other.peer_hashes?.get(name);
        if peers.any(|(name, hash)| in_other(name).is_some_and(|other| other != hash)) {
            return false;
        }
        match (self.fingerprint_of(one), self.fingerprint_of(other)) {
            (Some(one), Some(other)) => one.matches(other),
            _ => one.hash == other.hash,
        }
    }

    pub(crate) fn fingerprint_of<'a>(&'a self, stored: Stamp<'a>) -> Option<&'a Fingerprint> {
        let recorded = || self.build_records.get(stored.experiment)?.fingerprint_of(stored.run);
        stored.fingerprint.or_else(recorded)
    }
}
