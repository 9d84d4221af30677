//! Each workload's best kernels beside the vendor's, from the same rounds.

use serde::Serialize;

use super::findings::{Reading, Record};
use crate::catalog::Catalog;
use crate::catalog::format::Language;

/// One of our kernels and one vendor library, at the same shape.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    pub workload: &'a str,
    pub ours: Reading<'a>,
    pub peer: Reading<'a>,
}

/// The peer of a workload that has no other.
pub const ROOFLINE: &str = "roofline";

/// The first variant of each `best` experiment, by record and then by shape.
pub fn best_kernels(catalog: &Catalog) -> Vec<Reading<'_>> {
    let records = catalog.all_records().filter(|record| record.experiment.spec.best);
    records.flat_map(Record::best_kernels).collect()
}

impl<'a> Record<'a> {
    /// The first variant, at each shape.
    pub fn best_kernels(self) -> impl Iterator<Item = Reading<'a>> {
        let best = self.experiment.plan.variants.first();
        let cases = self.measurement.cases.iter();
        cases.filter_map(move |case| self.reading(&case.shape, &best?.name))
    }
}

/// Every best kernel beside each of its peers.
pub fn standings(catalog: &Catalog) -> Vec<Standing<'_>> {
    best_kernels(catalog).into_iter().flat_map(Reading::standings).collect()
}

impl<'a> Reading<'a> {
    /// This variant beside each peer of its case, but for those that quantize in another way.
    pub fn standings(self) -> impl Iterator<Item = Standing<'a>> {
        let workload = self.record.experiment.id.workload();
        self.rivals().map(move |peer| Standing { workload, ours: self, peer })
    }

    /// Its share of the roofline, if the workload has no library to stand beside.
    pub fn roofline_standing(self) -> Option<f64> {
        let has_peer = self.record.experiment.plan.variants.iter().any(|variant| variant.peer);
        self.roofline_share().filter(|_| !has_peer)
    }

    /// The same limits, which were measured in bursts, against the time under load.
    pub fn sustained_roofline_share(self) -> Option<f64> {
        Some(self.roofline_share()? * self.time_ns() / self.timed.sustained?.mean_ns as f64)
    }
}

impl Standing<'_> {
    /// The peer's time over ours, in bursts.
    pub fn ratio(&self) -> f64 {
        self.ours.ratio_to(self.peer)
    }

    /// The same under sustained load, if both were timed so.
    pub fn sustained_ratio(&self) -> Option<f64> {
        Some(self.peer.timed.sustained?.mean_ns as f64 / self.ours.timed.sustained?.mean_ns as f64)
    }
}

/// A row of `peers`. What serializes is its JSON, whose fields may never change.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct PeerResult<'a> {
    pub workload: &'a str,
    pub shape: &'a str,
    pub language: Language,
    /// Its model, such as `H100`.
    pub device: &'a str,
    /// The name of the user's own catalog, if they measured it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<&'a str>,
    /// A library's name, or [`ROOFLINE`].
    pub peer: &'a str,
    /// The peer's time over ours.
    pub ratio: f64,
    pub sustained_ratio: Option<f64>,
    pub stale: bool,
    #[serde(skip)]
    pub our_time_ns: f64,
    #[serde(skip)]
    pub peer_time_ns: f64,
}

/// Every best kernel against each library, or against the roofline where there is no library.
pub(crate) fn report(catalog: &Catalog) -> Vec<PeerResult<'_>> {
    let mut results = Vec::new();
    for ours in best_kernels(catalog) {
        let record = ours.record;
        let against = |peer, peer_time_ns, ratio, sustained_ratio| PeerResult {
            workload: record.experiment.id.workload(),
            shape: &ours.case.shape,
            language: record.language(),
            device: record.device.bare_model(),
            owner: record.device.owner(),
            peer,
            ratio,
            sustained_ratio,
            stale: record.is_stale(),
            our_time_ns: ours.time_ns(),
            peer_time_ns,
        };
        for standing @ Standing { peer, .. } in ours.standings() {
            let name = peer.timed.name.as_str();
            results.push(against(
                name,
                peer.time_ns(),
                standing.ratio(),
                standing.sustained_ratio(),
            ));
        }
        if let Some(share) = ours.roofline_standing() {
            let least_time_ns = ours.time_ns() * share;
            results.push(against(ROOFLINE, least_time_ns, share, ours.sustained_roofline_share()));
        }
    }
    results
}
