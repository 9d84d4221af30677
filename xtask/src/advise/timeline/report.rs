//! What a timeline shows: where the time goes, and the figures that triggers test.

use std::collections::BTreeMap;

use super::ledger::{Culprit, Place};
use super::trace::{Gpu, Warning};
use crate::catalog::format::timeline::TimelineSummary;

/// Times are in nanoseconds, and over all of its steps. No text holds a control character.
#[derive(Default)]
pub(crate) struct Timeline {
    pub detail: Detail,
    /// The busiest in the file. All else is about this one.
    pub gpu: Gpu,
    /// The others, each with its id and busy time.
    pub other_gpus: Vec<(String, f64)>,
    /// How many the profiler marked.
    pub steps: Option<usize>,
    /// The kernels and copies that were left out as compilation or warm-up.
    pub warm_up_launches: usize,
    pub time: TimeSplit,
    pub summary: TimelineSummary,
    /// The operators behind each measured time, by the metric's id.
    pub culprits: BTreeMap<String, Vec<Culprit>>,
    /// The title and time of each class of kernel, the longest first.
    pub classes: Vec<(String, f64)>,
    /// The longest total first. Copies within the GPU are among them, and collectives are not.
    pub kernels: Vec<KernelGroup>,
    /// The name of each kernel in the order of its launches, as an index into `kernels`.
    pub launch_order: Vec<u32>,
    /// Idle time in which the host neither launches nor waits, as in loading a batch.
    pub other_host_work_ns: f64,
    /// What the host is in then.
    pub other_host_work: Vec<Culprit>,
    pub warnings: Vec<Warning>,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Detail {
    /// Each event, on the host too.
    #[default]
    HostAndGpu,
    GpuOnly,
    /// A sum for each kernel, and so no gaps and no order.
    Totals,
}

/// The parts add up to the busy time.
#[derive(Clone, Copy, Default)]
pub(crate) struct TimeSplit {
    /// For totals, the busy time and an estimate of the gaps.
    pub span_ns: f64,
    pub kernels_ns: f64,
    /// Between the host and the GPU, while no kernel runs.
    pub copying_ns: f64,
    /// While nothing else runs.
    pub collectives_ns: f64,
}

/// The launches of one kernel by one operator, at one size.
pub(crate) struct KernelGroup {
    pub name: String,
    pub operator: Option<String>,
    pub sizes: Option<String>,
    pub place: Option<Place>,
    pub total_ns: f64,
    pub count: u64,
    /// From 0 to 1, for a matrix product or attention of known size on a known device.
    pub roofline_share: Option<f64>,
    /// The metric of the class or sequence that it counts for.
    pub metric: Option<String>,
}

impl TimeSplit {
    pub fn busy_ns(self) -> f64 {
        self.kernels_ns + self.copying_ns + self.collectives_ns
    }

    pub fn idle_ns(self) -> f64 {
        (self.span_ns - self.busy_ns()).max(0.0)
    }
}

impl Timeline {
    /// One that was stored. It has its findings, but names no operator or kernel.
    pub fn of_summary(summary: TimelineSummary, architecture: &str) -> Self {
        let gpu = Gpu { architecture: Some(architecture.to_owned()), ..Gpu::default() };
        Self { summary, gpu, ..Self::default() }
    }

    /// Whether PyTorch's own kernels or operators are in it.
    pub fn is_from_pytorch(&self) -> bool {
        let is_pytorchs = |kernel: &KernelGroup| {
            kernel.operator.is_some()
                || ["at::", "triton_"].iter().any(|mark| kernel.name.contains(mark))
        };
        self.kernels.iter().any(is_pytorchs)
    }
}
