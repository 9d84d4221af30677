//! Joins claims with the stored measurements.

mod control;
mod headline;

use super::verdict::Judged;
use crate::catalog::format::Language;
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::{Claim, Comparison};
use crate::catalog::format::measurement::{Case, Counters, Measurement, Timed};
use crate::catalog::labels::Labeller;
use crate::catalog::{Article, Catalog, Planned};
pub(crate) use control::ControlOutcome;
pub use headline::Headline;

/// One experiment's stored results on one device.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub catalog: &'a Catalog,
    pub experiment: &'a Planned,
    pub device: &'a Device,
    pub measurement: &'a Measurement,
}

/// One variant at one shape of a record.
#[derive(Clone, Copy, Debug)]
pub struct Reading<'a> {
    pub record: Record<'a>,
    pub case: &'a Case,
    pub timed: &'a Timed,
}

/// One case of a claim, as one device measured it.
#[derive(Clone, Copy, Debug)]
pub struct Finding<'a> {
    pub comparison: Comparison<'a>,
    pub before: Reading<'a>,
    pub after: Reading<'a>,
    pub judged: Judged,
}

impl Catalog {
    /// One for each device that measured this experiment, the reference first.
    pub fn records(&self, id: &str) -> Vec<Record<'_>> {
        let Some(experiment) = self.experiments.get(id) else { return Vec::new() };
        let mut records = Vec::new();
        for device in self.measuring_devices() {
            if let Some(measurement) = self.measurements.get(&(device.id.clone(), id.to_owned())) {
                records.push(Record { catalog: self, experiment, device, measurement });
            }
        }
        records.sort_by_key(|record| !record.device.reference);
        records
    }

    /// This experiment's record on the reference device. In a user's own catalog, their experiments
    /// go by the first of their devices that measured them.
    pub fn reference_record(&self, id: &str) -> Option<Record<'_>> {
        let first = self.records(id).into_iter().next();
        first.filter(|record| record.device.reference || self.is_own_experiment(id))
    }

    /// Those with any result, the reference first.
    pub fn measured_devices(&self) -> Vec<&Device> {
        let has_result = |device: &&Device| {
            let mut from_its_first = self.measurements.range((device.id.clone(), String::new())..);
            from_its_first.next().is_some_and(|((device_id, _), _)| *device_id == device.id)
        };
        let mut devices: Vec<_> = self.measuring_devices().filter(has_result).collect();
        devices.sort_by_key(|device| !device.reference);
        devices
    }

    /// Of every experiment, on every device.
    pub fn all_records(&self) -> impl Iterator<Item = Record<'_>> {
        self.experiments.keys().flat_map(|id| self.records(id))
    }

    /// For each case of the claim, on every device.
    pub fn claim_findings<'a>(&'a self, claim: &'a Claim) -> Vec<Finding<'a>> {
        self.records(&claim.experiment)
            .into_iter()
            .flat_map(|record| record.findings(claim))
            .collect()
    }

    /// For the claims of the article and of its overlays, on every device.
    pub fn findings<'a>(&'a self, article: Article<'a>) -> Vec<Finding<'a>> {
        let claims = self.with_overlays(article).into_iter().flat_map(Article::claims);
        claims.flat_map(|claim| self.claim_findings(claim)).collect()
    }
}

impl<'a> Record<'a> {
    pub(crate) fn language(self) -> Language {
        self.experiment.spec.language
    }

    pub(crate) fn labeller(self) -> Labeller<'a> {
        self.catalog.labeller(self.experiment)
    }

    /// Whether the experiment has changed since it was measured.
    pub fn is_stale(self) -> bool {
        !self.catalog.is_fresh(self.measurement.stamp())
    }

    /// Its Nsight Compute counters, if they describe the same kernels as its times do.
    pub fn counters(self) -> Option<&'a Counters> {
        let key = (self.device.id.clone(), self.measurement.experiment.clone());
        let counters = self.catalog.counters.get(&key)?;
        self.catalog.ran_the_same(counters.stamp(), self.measurement.stamp()).then_some(counters)
    }

    pub fn reading(self, shape: &str, variant: &str) -> Option<Reading<'a>> {
        let case = self.measurement.case(shape)?;
        Some(Reading { record: self, case, timed: case.variant(variant)? })
    }

    /// Every variant at one shape.
    pub fn readings(self, shape: &str) -> impl Iterator<Item = Reading<'a>> + use<'a> {
        self.measurement.case(shape).into_iter().flat_map(move |case| {
            case.variants.iter().map(move |timed| Reading { record: self, case, timed })
        })
    }

    /// Every variant at every shape.
    pub fn all_readings(self) -> impl Iterator<Item = Reading<'a>> {
        self.measurement.cases.iter().flat_map(move |case| self.readings(&case.shape))
    }

    /// The same experiment's records, this one among them.
    pub fn on_every_device(self) -> Vec<Record<'a>> {
        self.catalog.records(&self.measurement.experiment)
    }

    /// `None` if either variant was not timed at that shape.
    pub fn finding(self, comparison: Comparison<'a>) -> Option<Finding<'a>> {
        let before = self.reading(&comparison.case.shape, comparison.before)?;
        let after = self.reading(&comparison.case.shape, comparison.after)?;
        Some(Finding {
            comparison,
            before,
            after,
            judged: before.case.judge(before.timed, after.timed),
        })
    }

    /// For each case of the claim that was timed.
    pub fn findings(self, claim: &'a Claim) -> Vec<Finding<'a>> {
        claim.comparisons().filter_map(|comparison| self.finding(comparison)).collect()
    }
}

impl<'a> Finding<'a> {
    pub fn record(&self) -> Record<'a> {
        self.before.record
    }
}
