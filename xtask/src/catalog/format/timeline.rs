//! The vocabulary of timelines, and the triggers that are written in it.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::entry::Condition;
use super::metric::Unit;
use super::{Format, NOT_BLANK};

/// The classes of kernels and the metrics that `timeline_triggers` are written in.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TimelineVocabulary {
    #[serde(default)]
    #[expect(dead_code, reason = "the schema checks it")]
    pub format: Format,
    /// By id. A kernel belongs to the first that matches. Each gives a metric `ID-time`.
    pub classes: IndexMap<String, KernelClass>,
    /// By id. Those with no `formula` are measured by the program.
    pub metrics: IndexMap<String, TimelineMetric>,
}

/// Kernels that do one kind of work.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct KernelClass {
    /// A plural in lower case, such as `matrix products`.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub title: String,
    #[serde(default)]
    pub role: KernelRole,
    /// Any one of them is enough.
    #[schemars(length(min = 1))]
    pub matches: Vec<KernelPattern>,
}

/// The part that a class can play in a sequence of kernels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum KernelRole {
    /// It communicates with other GPUs, so its time is waiting.
    Collective,
    /// A matrix product that may use the Tensor Cores.
    Matmul,
    /// A matrix product on the CUDA cores.
    Fp32Matmul,
    /// A softmax, or its gradient.
    Softmax,
    /// One pass over its operands, which a compiler could fuse with the next.
    Elementwise,
    /// It gathers, scatters or sorts, as an embedding or a router does.
    Indexing,
    #[default]
    Other,
}

/// Regular expressions that must all match.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct KernelPattern {
    /// For the kernel's demangled name.
    pub kernel: Option<String>,
    /// For the operators that launched it, outermost first, with ` > ` between them. That text is
    /// empty for a graph's kernels, and in a file that has no operators.
    pub operator: Option<String>,
}

/// A figure of a whole timeline.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TimelineMetric {
    #[schemars(regex(pattern = NOT_BLANK))]
    pub title: String,
    pub unit: Unit,
    /// How to derive it from the classes' times and the metrics above it, with `_` for `-`.
    pub formula: Option<String>,
    /// What it tells, in plain words.
    pub meaning: Option<String>,
}

/// The metrics that the program measures, besides the time of each class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Measure {
    Span,
    BusyTime,
    StepTime,
    Kernels,
    SingleLaunches,
    Synchronizations,
    OptimizerLaunches,
    PageableTime,
    PinnedTime,
    TransferDelay,
    SyncDelay,
    OptimizerDelay,
    LaunchDelay,
    CollectiveWait,
    ScoreTime,
    FusableTime,
}

impl Measure {
    /// Its id in the vocabulary.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

/// The id of the metric that holds a class's time.
pub(crate) fn class_metric(class: &str) -> String {
    format!("{class}-time")
}

impl TimelineVocabulary {
    /// The classes' times, then the other metrics.
    pub fn metric_ids(&self) -> impl Iterator<Item = String> {
        let of_classes = self.classes.keys().map(|class| class_metric(class));
        of_classes.chain(self.metrics.keys().cloned())
    }

    /// The title and unit of any of [`Self::metric_ids`].
    pub fn describe(&self, id: &str) -> Option<(String, Unit)> {
        if let Some(metric) = self.metrics.get(id) {
            return Some((metric.title.clone(), metric.unit));
        }
        let class = self.classes.get(id.strip_suffix("-time")?)?;
        Some((format!("Time in {}", class.title), Unit::Nanoseconds))
    }
}

/// A sign in a timeline that points to an entry.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TimelineTrigger {
    /// The sign, in words.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub sign: String,
    /// Conditions that must all hold, on the metrics of `knowledge/timeline.yaml`.
    #[schemars(length(min = 1))]
    pub when: Vec<Condition>,
    /// The metric that gives the time that the change could save. A finding names the operators
    /// behind the first measured time in its formula.
    pub saving: String,
    /// What to type in PyTorch, in a line or two.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub fix: String,
}

/// The measured metrics of one timeline, by id, in whole nanoseconds or counts. Triggers need
/// nothing else. A metric that the input cannot show is absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct TimelineSummary(pub BTreeMap<String, f64>);

impl TimelineSummary {
    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.0.get(measure.key()).copied()
    }

    pub fn set(&mut self, measure: Measure, value: f64) {
        self.0.insert(measure.key().to_owned(), value.round());
    }
}
