//! Everything that a run needs, so that it can happen far from the catalog.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use crate::catalog::format::Verdict;
use crate::catalog::format::entry::Role;
use crate::catalog::format::experiment::{CounterScope, SelfTest};
use crate::catalog::format::fingerprint::Fingerprint;
use crate::catalog::format::measurement::{Binary, Gpu};
use crate::catalog::format::workload::Params;
use crate::catalog::plan::{Candidate, NamedShape, Plan, Variant};
use crate::catalog::syntax::expr::{Expr, Names};
use crate::catalog::traced::VariantAtShape;
use crate::evidence::gpu::TensorMap;

#[derive(Debug, Serialize, Deserialize)]
pub struct Bundle {
    /// By architecture.
    pub targets: BTreeMap<String, Target>,
    /// What to ask of Nsight Compute; empty for no counter pass.
    pub counters: Vec<String>,
    /// Whether the best kernels also run under compute-sanitizer.
    pub memcheck: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Target {
    /// The harness's own kernels.
    pub support: PathBuf,
    /// Those that measure limits come first.
    pub jobs: Vec<Job>,
    /// The reason, by experiment.
    pub skipped: BTreeMap<String, String>,
    /// What to ask of Nsight Compute on this architecture. If it is empty, the bundle's list holds.
    #[serde(default)]
    pub counters: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub id: String,
    pub hash: String,
    /// Of the peers in PyTorch, by name.
    #[serde(default)]
    pub peer_hashes: BTreeMap<String, String>,
    /// `None` unless all of it was built.
    #[serde(default)]
    pub fingerprint: Option<Fingerprint>,
    pub plan: Plan,
    pub toolchain: Vec<String>,
    /// By the key of their build.
    pub artifacts: BTreeMap<String, Artifact>,
    #[serde(default)]
    pub obstacles: Vec<Obstacle>,
    /// By the name of each of our variants.
    #[serde(default)]
    pub work: BTreeMap<String, Work>,
    /// The sizes of an SM that expressions can read.
    #[serde(default)]
    pub sm_sizes: Names,
    /// On another architecture than the reference device's, a host function may decline to launch.
    #[serde(default)]
    pub may_decline: bool,
    pub best: bool,
    pub limit: Option<Limit>,
    pub self_test: Option<SelfTest>,
    pub time_limit_s: Option<u64>,
    pub counters: CounterScope,
    /// What the PyTorch profiler records, once it is timed.
    #[serde(default)]
    pub traced: BTreeSet<VariantAtShape>,
    /// What the closing table shows.
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Artifact {
    /// From the folder of builds.
    pub file: PathBuf,
    /// `None` for host code alone.
    pub binary: Option<Binary>,
    pub compile_ms: u64,
    /// A digest of its constants, launch attributes and host code.
    #[serde(default)]
    pub sections_hash: String,
    /// `None` where the kernel's YAML or its host function decides the launch.
    #[serde(default)]
    pub launch: Option<CompiledLaunch>,
}

/// What a compiler decided of its kernel's launch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CompiledLaunch {
    pub threads: u32,
    pub shared_bytes: u32,
    pub cluster_blocks: u32,
    pub scratch_bytes_per_block: usize,
    pub overlaps_previous: bool,
    /// One for each of the build's `descriptors`.
    pub tensor_maps: Vec<TensorMap>,
}

/// Why the architecture cannot run one candidate at one shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Obstacle {
    pub variant: String,
    pub params: Params,
    pub shape: String,
    pub reason: String,
}

impl Obstacle {
    pub(crate) fn stops(&self, variant: &Variant, candidate: &Candidate, shape: &str) -> bool {
        self.variant == variant.name && self.params == candidate.params && self.shape == shape
    }
}

/// What a variant has to do, from which follows the least time that it can take.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    pub bytes: Expr,
    pub flops: Expr,
    pub compute_limit: Option<String>,
}

/// The order in which jobs run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// Later jobs store the limits with their times.
    Limits,
    /// The rest of the run then shows that these stayed local.
    PlantedFaults,
    Experiments,
}

impl Job {
    /// What expressions can read at this shape on this GPU.
    pub(crate) fn names(&self, shape: &NamedShape, gpu: &Gpu) -> Names {
        let mut names = self.sm_sizes.clone();
        names.extend(shape.names(&gpu.architecture, gpu.sms));
        names
    }

    pub(crate) fn stage(&self) -> Stage {
        if self.limit.is_some() {
            Stage::Limits
        } else if self.self_test.and_then(SelfTest::planted_fault).is_some() {
            Stage::PlantedFaults
        } else {
            Stage::Experiments
        }
    }

    pub(crate) fn obstacle(
        &self,
        variant: &Variant,
        candidate: &Candidate,
        shape: &str,
    ) -> Option<&str> {
        let obstacle =
            self.obstacles.iter().find(|obstacle| obstacle.stops(variant, candidate, shape))?;
        Some(&obstacle.reason)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Limit {
    pub name: String,
    /// Bytes or operations at the first shape.
    pub amount: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pair {
    pub shape: String,
    pub before: String,
    pub after: String,
    /// `None` where no claim compares the two.
    pub claimed: Option<(Role, Verdict)>,
}

impl Bundle {
    /// Every counter that a metric of the catalog names, and for each target those that it has.
    pub(crate) fn ask_for_counters(&mut self, catalog: &Catalog) {
        let metrics = catalog.vocabulary.iter().flat_map(|vocabulary| vocabulary.metrics.values());
        let names: BTreeSet<_> = metrics.filter_map(|metric| metric.counter.clone()).collect();
        self.counters = names.into_iter().collect();
        for (architecture, target) in &mut self.targets {
            target.counters = catalog.counters_on(architecture);
        }
    }

    pub fn pairs(&self, experiment: &str) -> Vec<Pair> {
        let mut jobs = self.targets.values().flat_map(|target| &target.jobs);
        jobs.find(|job| job.id == experiment).map(|job| job.pairs.clone()).unwrap_or_default()
    }

    /// The extras for whose lack a build was left out.
    pub fn missing_extras(&self) -> BTreeSet<&String> {
        let (mut needed, mut built) = (BTreeSet::new(), BTreeSet::new());
        for (architecture, target) in &self.targets {
            for job in &target.jobs {
                for (key, build) in job.plan.builds(architecture) {
                    needed.extend(&build.extra);
                    if job.artifacts.contains_key(&key) {
                        built.extend(&build.extra);
                    }
                }
            }
        }
        &needed - &built
    }

    /// From the folder of builds.
    pub fn files(&self) -> BTreeSet<&PathBuf> {
        let mut files = BTreeSet::new();
        for target in self.targets.values() {
            files.insert(&target.support);
            for job in &target.jobs {
                files.extend(job.artifacts.values().map(|artifact| &artifact.file));
            }
        }
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_asks_for_the_counters_that_it_has() {
        let catalog = Catalog::load(env!("CARGO_MANIFEST_DIR").as_ref(), &mut Default::default());
        let earlier_target = r#"{"support": "", "jobs": [], "skipped": {}}"#;
        let targets = ["sm_90", "sm_120", "sm_121", "sm_130"]
            .map(|name| (name.to_owned(), serde_json::from_str(earlier_target).unwrap()));
        let mut bundle = Bundle { targets: targets.into(), counters: Vec::new(), memcheck: false };
        bundle.ask_for_counters(&catalog);

        assert_eq!(bundle.targets["sm_90"].counters, bundle.counters);
        let containing = |architecture: &str, part: &str| -> Vec<&String> {
            let counters = bundle.targets[architecture].counters.iter();
            counters.filter(|name| name.contains(part)).collect()
        };
        let renamed = ["dram__bytes_op_read.sum", "dram__bytes_op_write.sum"];
        assert_eq!(containing("sm_120", "dram__"), renamed);
        for architecture in ["sm_121", "sm_130"] {
            assert!(containing(architecture, "dram").is_empty());
            assert!(containing(architecture, "gmma").is_empty());
            assert_eq!(containing(architecture, "gpu__time"), ["gpu__time_duration.sum"]);
        }
    }
}
