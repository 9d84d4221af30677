//! The vocabulary that triggers and effects are written in.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::diagnosis::{Certainty, Inference, LanguageSign, Library, Verdicts};
use super::entry::Entry;
use super::source_lines::SourceLineRules;
use super::{ARCHITECTURE, Format, NOT_BLANK};
use crate::catalog::syntax::kernel_source::identifiers;
use crate::support::figure;

/// The metrics and facts that triggers and effects are written in.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    #[serde(default)]
    pub format: Format,
    /// By id. `evidence --counters` collects every counter named here.
    pub metrics: IndexMap<String, Metric>,
    /// What no single counter tells of a kernel, by id, each as a question.
    #[serde(default)]
    pub facts: IndexMap<String, String>,
    /// By fact, those that it presupposes. It is ruled out whenever one of them is.
    #[serde(default)]
    pub(crate) fact_needs: IndexMap<String, Vec<String>>,
    /// What counters say of the facts. For each fact, the first that matches decides.
    #[serde(default)]
    pub(crate) inferences: Vec<Inference>,
    /// By id. A kernel belongs to the first that matches its name.
    #[serde(default)]
    pub(crate) libraries: IndexMap<String, Library>,
    /// A user's kernel has the language of the first that matches.
    #[serde(default)]
    pub(crate) language_signs: Vec<LanguageSign>,
    #[serde(default)]
    pub(crate) verdicts: Verdicts,
    #[serde(default)]
    pub(crate) source_lines: SourceLineRules,
    /// The metrics that say what limits a launch, each with a phrase. Parts go before totals.
    #[serde(default)]
    pub limits: IndexMap<String, String>,
    /// The sections of the metrics page, by id, in their order.
    #[serde(default)]
    pub(crate) groups: IndexMap<String, Group>,
}

/// A section of the metrics page.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Group {
    #[schemars(regex(pattern = NOT_BLANK))]
    pub title: String,
    /// How to read its metrics, in a sentence or two.
    pub about: Option<String>,
    /// Its metrics go by their on-screen names, and each needs `addressed_by` or `otherwise`.
    #[serde(default)]
    pub stall_reasons: bool,
    /// Their ids, in the order of the page.
    pub metrics: Vec<String>,
}

/// Where Nsight Compute's Details page shows a metric.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OnScreen {
    /// Its label, or its row and column in a table.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub name: String,
    /// The section, and the table or chart in it.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub section: String,
}

impl Vocabulary {
    /// The ids of the metric and of all that it is derived from. A metric with no counter is
    /// derived by its first formula.
    pub fn with_inputs<'a>(&'a self, id: &str) -> IndexSet<&'a str> {
        let known = |id: &str| self.metrics.get_key_value(id).map(|(id, _)| id.as_str());
        let mut ids = IndexSet::from_iter(known(id));
        // The set is also the queue: inputs are appended, and visited in their turn.
        let mut visited = 0;
        while let Some(&id) = ids.get_index(visited) {
            visited += 1;
            ids.extend(self.inputs_of(&self.metrics[id]));
        }
        ids
    }

    /// The facts that a user must give before the entry can be found, by its easiest trigger.
    pub(crate) fn facts_to_give<'e>(&self, entry: &'e Entry) -> Vec<&'e str> {
        let can_infer = |fact: &str| self.signs_of(fact).next().is_some();
        let by_trigger = entry.triggers.iter().map(|trigger| {
            let facts = trigger.facts.iter().map(String::as_str);
            facts.filter(|fact| trigger.on_request || !can_infer(fact)).collect::<Vec<_>>()
        });
        by_trigger.min_by_key(Vec::len).unwrap_or_default()
    }

    /// The inferences that speak for a fact.
    pub(crate) fn signs_of(&self, fact: &str) -> impl Iterator<Item = &Inference> {
        let inferences = self.inferences.iter();
        inferences.filter(move |each| each.fact == fact && each.is != Certainty::RuledOut)
    }

    /// The ids in the first formula of a metric that has no counter.
    pub(crate) fn inputs_of(&self, metric: &Metric) -> IndexSet<&str> {
        let formula = metric.formulas.first().filter(|_| metric.counter.is_none());
        formula.into_iter().flat_map(|formula| self.metrics_in(formula)).collect()
    }

    /// The ids that a formula names, where it writes `_` for `-`.
    pub(crate) fn metrics_in(&self, formula: &str) -> impl Iterator<Item = &str> {
        let ids = identifiers(formula).map(|word| word.replace('_', "-"));
        ids.filter_map(|id| Some(self.metrics.get_key_value(&id)?.0.as_str()))
    }
}

impl Metric {
    /// The counter to ask Nsight Compute for.
    pub fn nsight_name(&self) -> Option<&String> {
        self.counter.iter().chain(&self.names).find(|name| name.contains("__"))
    }

    /// A compiler's log has it, and no profile does.
    pub(crate) fn is_only_logged(&self) -> bool {
        self.logged.is_some() && self.nsight_name().is_none()
    }

    /// The counter to ask for on this architecture, if it has one.
    pub(crate) fn nsight_name_on(&self, architecture: &str) -> Option<&String> {
        if self.no_counter_on.iter().any(|name| name == architecture) {
            return None;
        }
        self.counter_on.get(architecture).or(self.nsight_name())
    }

    /// The architectures on which its counter has another name, or is missing.
    pub(crate) fn exceptions(&self) -> impl Iterator<Item = &String> {
        self.counter_on.keys().chain(&self.no_counter_on)
    }

    /// Every counter and label that a profile may give it under. The first that is there counts.
    pub(crate) fn profile_names(&self) -> impl Iterator<Item = &String> {
        self.counter.iter().chain(self.counter_on.values()).chain(&self.names)
    }
}

/// A figure of one launch, and the ways to read it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Metric {
    pub title: String,
    pub unit: Unit,
    /// The metric's name in Nsight Compute.
    #[schemars(regex(pattern = "^[a-z][a-z0-9_.]*$"))]
    pub counter: Option<String>,
    /// By architecture, such as `sm_120`: the counter that it has instead.
    #[serde(default)]
    pub counter_on: IndexMap<String, String>,
    /// The architectures that have no such counter.
    #[serde(default)]
    #[schemars(inner(regex(pattern = ARCHITECTURE)))]
    pub no_counter_on: Vec<String>,
    /// Formulas like those of `formulas`, for the architectures in `no_counter_on` alone. They may
    /// also use metrics below this one that a profile gives directly.
    #[serde(default)]
    pub(crate) stand_ins: Vec<String>,
    /// The id of a capability in `knowledge/architectures.yaml`. On a chip that lacks it, a profile
    /// without this metric is read as if it were zero.
    pub(crate) zero_without: Option<String>,
    /// Its other counters and its labels, across versions. The first that a profile has counts.
    #[serde(default)]
    pub names: Vec<String>,
    /// Phrases of Nsight Compute's advice that quote it, with `#` for it and `*` for any text.
    #[serde(default)]
    pub advice: Vec<String>,
    /// Ways to derive it from the metrics above it, whose ids are written with `_`.
    #[serde(default)]
    pub formulas: Vec<String>,
    /// What to read from a compiler's log.
    pub logged: Option<Logged>,
    /// What to multiply the counter by, such as 32 for sectors as bytes.
    pub scale: Option<f64>,
    /// What to read from the timing run instead.
    pub resource: Option<Resource>,
    /// How the launches of one variant combine; `sum` for counts and bytes if left out, and
    /// otherwise `mean`, weighted by duration.
    pub combine: Option<Combine>,
    /// What it tells, in plain words.
    pub(crate) meaning: Option<String>,
    /// For a trigger's `ceiling`: what the gain takes, as a clause that follows "when".
    pub(crate) reached_when: Option<String>,
    /// For the reader alone. A profile is read by `counter` and `names`.
    pub(crate) on_screen: Option<OnScreen>,
    /// The entries that can lower it, by id, each with a clause that follows "if".
    #[serde(default)]
    pub(crate) addressed_by: IndexMap<String, String>,
    /// What to do where no entry applies, or that nothing needs doing.
    pub(crate) otherwise: Option<String>,
}

/// How a metric's value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    Percent,
    Bytes,
    /// Bytes, shown in KiB.
    Kibibytes,
    Count,
    Ratio,
    Nanoseconds,
    Hertz,
    /// A small ratio, shown with an exponent.
    Error,
}

impl Unit {
    /// A value in base units, as the book and the terminal write it.
    pub fn format(self, value: f64) -> String {
        match self {
            Self::Percent => format!("{value:.1}%"),
            Self::Kibibytes => format!("{} KiB", figure::whole(value / 1024.0)),
            Self::Bytes if value < 1000.0 => format!("{} B", figure::whole(value)),
            Self::Bytes => figure::scaled(value, &[" B", " kB", " MB", " GB"]),
            Self::Count if value < 1e6 => figure::whole(value),
            Self::Count => figure::scaled(value / 1e6, &[" million", " billion"]),
            Self::Error => format!("{value:.3e}"),
            Self::Ratio => figure::number(value),
            Self::Nanoseconds => figure::time(value),
            Self::Hertz => figure::scaled(value, &[" Hz", " kHz", " MHz", " GHz"]),
        }
    }

    /// Whether a profile chooses a prefix for it, so that a value alone says nothing.
    pub fn is_scaled(self) -> bool {
        matches!(self, Self::Bytes | Self::Kibibytes | Self::Nanoseconds | Self::Hertz)
    }
}

/// A figure in a compiler's log.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Logged {
    Registers,
    StackBytes,
    SpillBytes,
    UnexplainedStackBytes,
    SerializedWgmma,
    DebugBuild,
}

/// A figure of the timing run.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Resource {
    Registers,
    LocalBytes,
    SharedBytes,
    ErrorByNorm,
    WorstError,
}

/// How the values of a variant's launches become one.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Combine {
    Sum,
    Mean,
    Max,
}
