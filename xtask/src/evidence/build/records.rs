//! Holds what was just built against the stored measurements, and writes down what loading cannot
//! tell from the sources: that a binary has changed, or that a changed source gives the same one.

use std::cmp::Ordering;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::fingerprint::contradicts;
use crate::catalog::format::build_record::{BuildRecord, LatestBuild};
use crate::catalog::format::device::Device;
use crate::catalog::format::fingerprint::Fingerprint;
use crate::catalog::syntax::sealed::Sealed;
use crate::catalog::{Catalog, ExperimentId, Stamp};
use crate::evidence::bundle::{Bundle, Job};

/// An experiment whose measurements the new builds have made fresh or stale.
pub struct Change {
    pub experiment: ExperimentId,
    pub finding: Finding,
}

pub enum Finding {
    Fresh,
    Stale,
    /// Stale although nothing that the compiler was given has changed.
    NotRepeated,
}

pub fn update(catalog: &mut Catalog, bundle: &Bundle) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for (architecture, target) in &bundle.targets {
        for job in &target.jobs {
            let Some(built) = &job.fingerprint else { continue };
            let experiment = ExperimentId::as_written(&job.id);
            let stored = catalog.build_records.get(&experiment).cloned().unwrap_or_else(|| {
                BuildRecord { experiment: job.id.clone(), ..BuildRecord::default() }
            });
            let mut record = stored.clone();
            let comparison = Comparison { catalog, architecture, job, built };
            comparison.fingerprint_older_runs(&mut record);
            comparison.note_latest(&mut record);
            if record == stored {
                continue;
            }
            let fresh_before = comparison.count_fresh();
            save(&record, &catalog.root.join(experiment.build_record_path()))?;
            catalog.build_records.insert(experiment.clone(), record);
            let comparison = Comparison { catalog, architecture, job, built };
            let finding = match comparison.count_fresh().cmp(&fresh_before) {
                Ordering::Equal => continue,
                Ordering::Greater => Finding::Fresh,
                Ordering::Less if comparison.is_not_repeated() => Finding::NotRepeated,
                Ordering::Less => Finding::Stale,
            };
            changes.push(Change { experiment, finding });
        }
    }
    Ok(changes)
}

/// With no file to remove, an empty record is written, and hides the built-in catalog's.
fn save(record: &BuildRecord, path: &Path) -> Result<()> {
    if record.is_empty() && path.exists() {
        return fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()));
    }
    record.write(path)
}

/// One experiment as it was just built for one architecture, beside its stored runs.
struct Comparison<'a> {
    catalog: &'a Catalog,
    architecture: &'a str,
    job: &'a Job,
    built: &'a Fingerprint,
}

impl Comparison<'_> {
    /// Files from before fingerprints hold only the code hashes of what was timed. While the
    /// sources are the same, those tell whether this build is theirs.
    fn fingerprint_older_runs(&self, record: &mut BuildRecord) {
        let Self { catalog, job, .. } = *self;
        let older = catalog.measuring_devices().flat_map(|device| self.stamps_on(device));
        record.keep_only(older.filter(|stamp| stamp.fingerprint.is_none()).map(|stamp| stamp.run));
        for device in self.devices() {
            let times = catalog.measurements.get(&(device.id.clone(), job.id.clone()));
            let Some(times) = times.filter(|times| times.hash == job.hash) else { continue };
            let fingerprint = if contradicts(times, &job.plan, &job.artifacts) {
                &Fingerprint::unknown()
            } else {
                self.built
            };
            for stamp in self.stamps_on(device) {
                let known = stamp.fingerprint.or(record.fingerprint_of(stamp.run));
                if stamp.hash == job.hash && known.is_none_or(Fingerprint::is_unknown) {
                    record.set_fingerprint(stamp.run, fingerprint);
                }
            }
        }
    }

    /// Keeps this build on record if the hash alone would judge a stored run wrongly.
    fn note_latest(&self, record: &mut BuildRecord) {
        let Self { architecture, job, built, .. } = *self;
        let is_judged_wrongly = self.stamps().any(|stamp| {
            let measured = stamp.fingerprint.or(record.fingerprint_of(stamp.run));
            measured.is_some_and(|measured| measured.matches(built) != (stamp.hash == job.hash))
        });
        let is_noted = record
            .latest
            .get(architecture)
            .is_some_and(|latest| latest.hash == job.hash && latest.fingerprint.matches(built));
        if !is_judged_wrongly {
            record.latest.remove(architecture);
        } else if !is_noted {
            let latest = LatestBuild { hash: job.hash.clone(), fingerprint: built.clone() };
            record.latest.insert(architecture.to_owned(), latest);
        }
    }

    fn is_not_repeated(&self) -> bool {
        let of_these_sources = self.stamps().filter(|stamp| stamp.hash == self.job.hash);
        let mut measured = of_these_sources.filter_map(|stamp| self.catalog.fingerprint_of(stamp));
        measured.any(|measured| measured.has_inputs_of(self.built) && !measured.matches(self.built))
    }

    fn count_fresh(&self) -> usize {
        self.stamps().filter(|&stamp| self.catalog.is_fresh(stamp)).count()
    }

    fn devices(&self) -> impl Iterator<Item = &Device> {
        let devices = self.catalog.measuring_devices();
        devices.filter(|device| device.architecture == self.architecture)
    }

    fn stamps(&self) -> impl Iterator<Item = Stamp<'_>> {
        self.devices().flat_map(|device| self.stamps_on(device))
    }

    /// Of the times and the counters.
    fn stamps_on(&self, device: &Device) -> Vec<Stamp<'_>> {
        let key = (device.id.clone(), self.job.id.clone());
        let times = self.catalog.measurements.get(&key).map(|times| times.stamp());
        let counters = self.catalog.counters.get(&key).map(|counters| counters.stamp());
        times.into_iter().chain(counters).collect()
    }
}
