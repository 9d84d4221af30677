//! The time of a [`Reading`], and what follows from it: its rates and its peers.

use super::findings::{Reading, Record};
use crate::catalog::format::experiment::{Variant, fill_name};
use crate::catalog::format::measurement::Timed;
use crate::catalog::format::workload::Workload;
use crate::catalog::syntax::expr::Names;

/// What a variant is charged at one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Work {
    pub flops: f64,
    pub bytes: f64,
}

impl<'a> Record<'a> {
    pub(crate) fn workload(self) -> Option<&'a Workload> {
        self.catalog.workload_of(&self.measurement.experiment)
    }
}

impl Timed {
    /// What its `flops` and `bytes` can read. A size hides a parameter of the same name.
    pub(crate) fn names(&self, sizes: Names) -> Names {
        let params = self.params.iter().map(|(name, value)| (name.clone(), value.as_number()));
        params.chain(sizes).collect()
    }
}

impl<'a> Reading<'a> {
    /// The median of the rounds that count.
    pub fn time_ns(self) -> f64 {
        self.case.time_ns(self.timed)
    }

    /// The item of the experiment's `variants` that this came from.
    pub fn written(self) -> Option<&'a Variant> {
        self.record.experiment.spec.written(&self.timed.name, &self.timed.params)
    }

    /// The same, or the item of the workload's `peers`.
    pub(super) fn written_variant_or_peer(self) -> Option<&'a Variant> {
        let Timed { name, params, peer, .. } = self.timed;
        if !peer {
            return self.written();
        }
        let mut peers = self.record.workload()?.peers.iter();
        peers.find(|written| fill_name(&written.name, params) == *name)
    }

    /// The shape's sizes on this GPU, and the parameters that do not share a name with one.
    pub fn names(self) -> Option<Names> {
        let gpu = &self.record.measurement.run.gpu;
        let sizes =
            self.record.experiment.plan.shape(&self.case.shape)?.names(&gpu.architecture, gpu.sms);
        Some(self.timed.names(sizes))
    }

    /// The least work of its algorithm: the variant's own `flops` and `bytes`, or the workload's.
    /// A workload in Python need not state any.
    pub(crate) fn work(self) -> Option<Work> {
        let workload = self.record.workload()?;
        let written = self.written_variant_or_peer();
        let flops = written.and_then(|written| written.flops.as_ref()).unwrap_or(&workload.flops);
        let bytes = written.and_then(|written| written.bytes.as_ref()).unwrap_or(&workload.bytes);
        let names = self.names()?;
        let work = Work {
            flops: flops.evaluate(&names).ok()? as f64,
            bytes: bytes.evaluate(&names).ok()? as f64,
        };
        let is_unstated = workload.python.is_some() && work == Work { flops: 0.0, bytes: 0.0 };
        (!is_unstated).then_some(work)
    }

    /// The operations that it is charged, per second.
    pub fn flop_rate(self) -> Option<f64> {
        Some(self.work()?.flops / self.time_ns() * 1e9)
    }

    /// The bytes that it is charged, per second.
    pub fn byte_rate(self) -> Option<f64> {
        Some(self.work()?.bytes / self.time_ns() * 1e9)
    }

    /// Operations per byte.
    pub fn intensity(self) -> Option<f64> {
        Some(self.flop_rate()? / self.byte_rate()?).filter(|intensity| intensity.is_normal())
    }

    /// The vendor libraries that were timed in the same rounds.
    pub(crate) fn peers(self) -> impl Iterator<Item = Reading<'a>> {
        let peers = self.case.variants.iter().filter(|timed| timed.peer);
        peers.map(move |timed| Reading { timed, ..self })
    }

    /// The peers that quantize as it does, or all if none does.
    pub(crate) fn rivals(self) -> impl Iterator<Item = Reading<'a>> {
        let is_alike = move |peer: &Reading| peer.checked_against() == self.checked_against();
        let has_none_alike = !self.peers().any(|peer| is_alike(&peer));
        self.peers().filter(move |peer| has_none_alike || is_alike(peer))
    }

    /// The fastest of those.
    pub fn peer(self) -> Option<Reading<'a>> {
        self.rivals().min_by(|a, b| a.time_ns().total_cmp(&b.time_ns()))
    }

    /// The name of its quantized reference, if it has one.
    pub(crate) fn checked_against(self) -> Option<&'a str> {
        self.record.experiment.plan.variant(&self.timed.name)?.checked_against.as_deref()
    }

    /// Above 1 when this is faster than `other`.
    pub fn ratio_to(self, other: Reading) -> f64 {
        self.case.judge(other.timed, self.timed).speedup.value
    }
}
