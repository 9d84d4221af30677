//! The least time that bandwidth and arithmetic allow a variant, and when that cannot be known.

use std::fmt;

use super::findings::{Reading, Record};
use super::quantity::Work;
use crate::catalog::format::experiment::Cache;
use crate::catalog::format::measurement::BANDWIDTH;
use crate::catalog::format::workload::{FP32_PEAK, UNKNOWN_LIMIT};

/// Why no share of the roofline is printed for a variant that was timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnknownShare {
    /// The workload says so.
    UnknownLimit,
    /// The workload names no limit for arithmetic that would outlast its bytes.
    MissingLimit,
    /// The bytes need not come from DRAM, and no run measures L2's bandwidth.
    WarmCache,
}

impl fmt::Display for UnknownShare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownLimit => "the workload's `compute_limit` is `unknown`",
            Self::MissingLimit => "arithmetic can bind it, but the workload has no `compute_limit`",
            Self::WarmCache => "its bytes fit in L2, which the experiment keeps warm",
        })
    }
}

/// The time that each ceiling of the roofline needs for a variant's work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeastTime {
    pub memory_ns: f64,
    /// 0 if the workload has no `compute_limit`.
    pub arithmetic_ns: f64,
}

impl LeastTime {
    pub fn ns(self) -> f64 {
        self.memory_ns.max(self.arithmetic_ns)
    }
}

impl<'a> Record<'a> {
    /// The roofline of this run: bytes per second, and operations per second if the workload has a
    /// `compute_limit`. `None` if either is needed and not known.
    pub fn ceilings(self) -> Option<(f64, Option<f64>)> {
        self.ceilings_under(self.workload()?.compute_limit.as_deref())
    }

    fn ceilings_under(self, compute_limit: Option<&str>) -> Option<(f64, Option<f64>)> {
        let limits = &self.measurement.run.limits;
        let compute = match compute_limit {
            None => None,
            Some(UNKNOWN_LIMIT) => return None,
            Some(FP32_PEAK) => Some(self.fp32_peak()?),
            Some(measured) => Some(*limits.get(measured)?),
        };
        Some((*limits.get(BANDWIDTH)?, compute))
    }

    fn fp32_peak(self) -> Option<f64> {
        self.device.peaks.fp32_rate()
    }
}

impl<'a> Reading<'a> {
    /// The variant's own, or the workload's.
    pub(crate) fn compute_limit(self) -> Option<&'a str> {
        let own = self.written_variant_or_peer().and_then(|it| it.compute_limit.as_deref());
        own.or(self.record.workload()?.compute_limit.as_deref())
    }

    /// As [`Record::ceilings`], under this variant's `compute_limit`.
    pub(crate) fn ceilings(self) -> Option<(f64, Option<f64>)> {
        self.record.ceilings_under(self.compute_limit())
    }

    pub(crate) fn least_time(self, work: Work) -> Option<LeastTime> {
        let (bandwidth, compute) = self.ceilings()?;
        Some(LeastTime {
            memory_ns: work.bytes / bandwidth * 1e9,
            arithmetic_ns: compute.map_or(0.0, |rate| work.flops / rate * 1e9),
        })
    }

    /// Whether the problem lies beyond the roofline's ridge. With no limits, any arithmetic does.
    pub fn is_compute_bound(self) -> bool {
        let ridge = match self.ceilings() {
            Some((bandwidth, compute)) => compute.map_or(f64::INFINITY, |rate| rate / bandwidth),
            None => 0.0,
        };
        self.intensity().is_some_and(|intensity| intensity > ridge)
    }

    /// The least time that the limits allow, over the time taken. `None` if it cannot be known.
    pub fn roofline_share(self) -> Option<f64> {
        if self.unknown_share().is_some() {
            return None;
        }
        let (bandwidth, compute) = self.ceilings()?;
        let of_compute = match compute {
            Some(rate) => self.flop_rate()? / rate,
            None => 0.0,
        };
        Some(of_compute.max(self.byte_rate()? / bandwidth))
    }

    /// `None` also if the run merely lacks a limit, which another run would mend.
    pub(crate) fn unknown_share(self) -> Option<UnknownShare> {
        let record = self.record;
        if self.compute_limit() == Some(UNKNOWN_LIMIT) {
            return Some(UnknownShare::UnknownLimit);
        }
        let work = self.work()?;
        let least = self.least_time(work)?;
        if self.compute_limit().is_none()
            && record.fp32_peak().is_some_and(|rate| work.flops / rate * 1e9 > least.memory_ns)
        {
            return Some(UnknownShare::MissingLimit);
        }
        let stays_in_l2 = record.experiment.plan.cache == Cache::Warm
            && work.bytes <= record.measurement.run.gpu.l2_bytes as f64;
        (stays_in_l2 && least.memory_ns > least.arithmetic_ns).then_some(UnknownShare::WarmCache)
    }
}
