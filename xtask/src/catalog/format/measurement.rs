//! What `evidence` stores. Only samples are kept; every statistic is computed on reading.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::experiment::LaunchMode;
use super::fingerprint::Fingerprint;
use super::workload::Params;
use crate::catalog::ArchitectureId;
use crate::catalog::syntax::sealed::Sealed;
use crate::support::digest::digest;

/// The limit that is in bytes per second. All others are in operations per second.
pub const BANDWIDTH: &str = "bandwidth";

/// The times of one experiment on one device.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    pub experiment: String,
    /// Of everything that decides the result.
    pub hash: String,
    /// Of the binaries that ran. Older files have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
    /// Of each peer in PyTorch that was timed, by name. `hash` leaves those out.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub peer_hashes: BTreeMap<String, String>,
    pub protocol: u32,
    pub toolchain: Vec<String>,
    pub run: Run,
    pub cases: Vec<Case>,
    /// Shapes and peers that were left out, and why.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For a planted kernel: what the harness found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caught: Option<Fault>,
    /// The version of compute-sanitizer whose memcheck our variants passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memcheck: Option<String>,
    /// Those of `racecheck` and `synccheck` that our variants passed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub barrier_checks: Vec<String>,
    /// Earlier runs of the same thing: the last on this card, and the last on another.
    /// With none on this card, also the last two that share a card.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<EarlierRun>,
}

/// When and where something was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// When it started, in RFC 3339.
    pub date: String,
    pub gpu: Gpu,
    /// The best rates that the `limit` experiments reached, by name.
    pub limits: BTreeMap<String, f64>,
}

/// One card, as its driver describes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gpu {
    pub name: String,
    pub architecture: String,
    pub sms: u32,
    pub l2_bytes: usize,
    pub driver: String,
    /// A digest of the card's UUID, which tells cards apart without naming them.
    pub card: String,
    pub memory_clock_mhz: Option<u32>,
    pub power_limit_watts: Option<u32>,
    /// Older files have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sizes: Option<Sizes>,
}

/// What else the driver reports, which is enough to write a device's file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sizes {
    pub memory_bytes: u64,
    /// From the memory's clock and the width of its bus.
    pub peak_bytes_per_s: Option<u64>,
    pub registers_per_sm: u32,
    pub shared_bytes_per_sm: u32,
}

/// One shape. All sample lists have one item per round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    pub shape: String,
    /// Empty without NVML, as is `throttle_reasons`.
    pub sm_clock_mhz: Vec<u32>,
    /// NVML's bit mask, less the bits that slow nothing.
    pub throttle_reasons: Vec<u64>,
    /// A second copy of the first variant.
    pub twin_ns: Vec<u64>,
    pub variants: Vec<Timed>,
}

/// One variant at one shape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timed {
    pub name: String,
    pub peer: bool,
    pub params: Params,
    pub samples_ns: Vec<u64>,
    pub error: Error,
    pub launches: Vec<Launched>,
    pub binaries: Vec<Binary>,
    /// For a PyTorch callable: whether a graph of it was replayed, or the host launched it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub launch: Option<LaunchMode>,
    /// For a PyTorch callable that was also recorded with the profiler.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeline: Option<Traced>,
    /// For a variant that picks: each candidate's time during the search.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub search: Vec<Tried>,
    /// How long the search took on the GPU, rests included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search_ns: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sustained: Option<Sustained>,
}

/// Some calls in a row under the PyTorch profiler, each launched from the host.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Traced {
    pub calls: NonZeroU32,
    /// The measured metrics of `knowledge/timeline.yaml`, by id, over all the calls.
    #[serde(default)]
    pub metrics: BTreeMap<String, f64>,
    /// The Chrome trace, gzipped and in Base64. Only a run's results have it, and storing them
    /// puts `metrics` in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
}

/// How far a variant's output is from the reference, by the two measures of a `Tolerance`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Error {
    pub norm: f64,
    pub worst: f64,
}

/// A kernel node of the captured graph.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launched {
    pub kernel: String,
    pub grid: [u32; 3],
    pub registers: u32,
    pub local_bytes: u32,
    pub shared_bytes: u32,
}

/// What the disassembly shows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Binary {
    pub code_hash: String,
    pub registers: u32,
    pub stack_bytes: u32,
    pub static_shared_bytes: u32,
    /// Static counts by kind.
    pub instructions: BTreeMap<String, u32>,
}

/// One candidate of a search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tried {
    pub params: Params,
    pub median_ns: u64,
    /// On the machine that built it.
    #[serde(default)]
    pub compile_ms: Option<u64>,
}

/// The time under continuous load, with no rest between launches.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sustained {
    pub mean_ns: u64,
    pub sm_clock_mhz: Option<u32>,
}

/// What is kept of a replaced measurement, to tell how well runs agree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarlierRun {
    pub date: String,
    pub card: String,
    /// The rounds that counted, by shape and then variant.
    pub samples_ns: BTreeMap<String, BTreeMap<String, Vec<u64>>>,
}

/// Why a variant failed its checks, or did not run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub detail: String,
}

/// The check that a [`Fault`] failed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FaultKind {
    WrongValue,
    Unwritten,
    NotFinite,
    OutOfBounds,
    ChangedInput,
    Crash,
    Hang,
    /// compute-sanitizer found an access outside every buffer.
    Memcheck,
    /// The experiment could not be set up.
    Setup,
    /// It ran much faster when it could see an earlier launch's inputs and outputs.
    Reuse,
    /// It went on writing after the timed stream had finished.
    Unfinished,
    /// Its time is far below the least that the roofline allows.
    TooFast,
    /// compute-sanitizer found a race in shared memory.
    Race,
    /// compute-sanitizer found a misused barrier.
    Barrier,
    /// It replaced a function that the harness or another variant relies on.
    Tampered,
}

impl FaultKind {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Fault {}

/// One pass of Nsight Compute over an experiment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counters {
    pub experiment: String,
    pub hash: String,
    /// Of the binaries that ran. Older files have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
    pub run: Run,
    pub profiler: String,
    pub names: Vec<String>,
    pub launches: Vec<Profiled>,
}

/// The counters of one kernel launch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profiled {
    pub shape: String,
    pub variant: String,
    pub params: Params,
    pub kernel: String,
    /// In the order of `names`, in base units; null where the GPU has no such counter.
    pub values: Vec<Option<f64>>,
}

impl Measurement {
    pub fn case(&self, shape: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.shape == shape)
    }
}

impl Case {
    pub fn variant(&self, name: &str) -> Option<&Timed> {
        self.variants.iter().find(|variant| variant.name == name)
    }
}

impl Error {
    pub(crate) fn max(self, other: Self) -> Self {
        Self { norm: self.norm.max(other.norm), worst: self.worst.max(other.worst) }
    }
}

impl Gpu {
    pub fn architecture_id(&self) -> ArchitectureId {
        ArchitectureId::as_written(&self.architecture)
    }
}

/// For [`Gpu::driver`]. `cuda_version` is such as 13010, for CUDA 13.1.
pub(crate) fn describe_driver(version: Option<String>, cuda_version: i32) -> String {
    let cuda = format!("CUDA {}.{}", cuda_version / 1000, cuda_version % 1000 / 10);
    match version {
        Some(version) => format!("{version}, {cuda}"),
        None => cuda,
    }
}

/// For [`Gpu::card`], from the UUID as NVML spells it.
pub(crate) fn card_of(uuid: &str) -> String {
    digest(uuid)[..8].to_owned()
}

impl Run {
    /// The date without the time.
    pub fn day(&self) -> &str {
        self.date.split('T').next().unwrap_or_default()
    }
}

impl Sealed for Measurement {
    const KIND: &'static str = "kernel-casebook measurement";

    fn check(&self) -> Result<()> {
        ensure!(self.run.limits.values().all(|&rate| rate > 0.0), "a limit is not positive");
        for case in &self.cases {
            let rounds = case.twin_ns.len();
            let whole = |samples: &Vec<u64>| samples.len() == rounds && !samples.contains(&0);
            ensure!(
                rounds > 0
                    && whole(&case.twin_ns)
                    && !case.variants.is_empty()
                    && case.variants.iter().all(|variant| whole(&variant.samples_ns))
                    && [0, rounds].contains(&case.throttle_reasons.len()),
                "the samples at {} do not form whole rounds",
                case.shape
            );
        }
        Ok(())
    }
}

impl Sealed for Counters {
    const KIND: &'static str = "kernel-casebook counters";

    fn check(&self) -> Result<()> {
        let whole = |launch: &Profiled| launch.values.len() == self.names.len();
        ensure!(self.launches.iter().all(whole), "a launch has the wrong number of counters");
        Ok(())
    }
}
