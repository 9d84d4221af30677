//! The front matter of entries and overlays.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::timeline::TimelineTrigger;
use super::{ARCHITECTURE, Format, ID, NOT_BLANK, URL, Verdict};

/// The heading of the section that shows the code.
pub const THE_CHANGE: &str = "The change";
/// The heading of the section that the book fills from the claims.
pub const EVIDENCE: &str = "Evidence";
/// The heading of the generated section that folds the claims' tables, after all of the text.
pub(crate) const MEASUREMENTS: &str = "Measurements";
/// What `affects` names where no counter shows the effect.
pub const TIME: &str = "time";
/// The `##` headings of every entry, in order.
pub const SECTIONS: [&str; 6] =
    ["When it applies", "Mechanism", THE_CHANGE, EVIDENCE, "Takeaway", "Pitfalls"];

/// An optimization or anti-pattern that holds in any language.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(default)]
    pub format: Format,
    /// The file's name less `.md`, in lower case with hyphens. It never changes.
    #[schemars(regex(pattern = ID))]
    pub id: String,
    /// Other names, such as `O4`. Case does not matter.
    #[serde(default)]
    #[schemars(inner(regex(pattern = "^[A-Za-z0-9]+(-[A-Za-z0-9]+)*$")))]
    pub aliases: Vec<String>,
    /// It leads with the name that people know.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub title: String,
    /// What else people call it, such as `Flash-Decoding`. Search and `list` match these.
    #[serde(default)]
    #[schemars(inner(regex(pattern = NOT_BLANK)))]
    pub also_known_as: Vec<String>,
    /// `optimization` or `anti-pattern`, as the folder says.
    pub kind: Kind,
    /// A sentence or two that tell an engineer whether to read on.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub summary: String,
    /// Where the entry applies.
    pub context: Context,
    /// Ids from `knowledge/symptoms.yaml`. The front page lists the entry under each.
    #[serde(default)]
    pub symptoms: Vec<String>,
    /// Signs in a kernel's profile. Any one of them points to this entry. There may be none if it
    /// has `timeline_triggers`, or in a catalog of your own, where `diagnose` then never gives it.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// Signs in a trace of whole steps. Any one of them points to this entry.
    #[serde(default)]
    pub(crate) timeline_triggers: Vec<TimelineTrigger>,
    /// Counters show the fault, which `validate` checks on the entry's own kernels. Otherwise the
    /// entry is at best likely, or rests on a fact that the user gives.
    #[serde(default)]
    pub detected: bool,
    /// What to type, in a line or two, in CUDA C++ or in any language.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub(crate) fix: Option<String>,
    /// What the caller changes when the kernel is a library's. Without it, `diagnose` never gives
    /// the entry as likely or undecided for such a kernel.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub(crate) library_fix: Option<String>,
    /// A measure from `source_lines` in `knowledge/metrics.yaml`, by which a finding names the lines
    /// to change. Leave it out if the fault is of the launch as a whole.
    pub(crate) lines_by: Option<String>,
    /// What may make the change fail or cost more, in a sentence for `diagnose`.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub catch: Option<String>,
    /// The id of the optimization that undoes this fault. The two make one finding.
    pub cure: Option<String>,
    /// Ids of entries whose signs this one can cause. It is ranked before them.
    #[serde(default)]
    pub explains: Vec<String>,
    /// The metrics that the change should move.
    #[schemars(length(min = 1))]
    pub affects: Vec<Effect>,
    /// How much the change should gain, as an estimate.
    pub expected_impact: Impact,
    /// `expected_impact` was set before anyone had seen a result. Only then does the book show it.
    #[serde(default)]
    pub expected_before_measuring: bool,
    /// The few lines that a reader would type. They open the section on the change.
    #[serde(default)]
    pub snippet: Vec<Snippet>,
    /// The experiments that test this entry.
    #[serde(default)]
    pub claims: Vec<Claim>,
    /// Ids of other entries.
    #[serde(default)]
    pub related: Vec<String>,
    #[serde(default)]
    pub sources: Vec<Source>,
}

impl Entry {
    pub fn main_triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().filter(|trigger| !trigger.fallback)
    }

    /// Its expected impact, if that was a real prediction.
    pub(crate) fn predicted_impact(&self) -> Option<Impact> {
        self.expected_before_measuring.then_some(self.expected_impact)
    }

    /// Its signs in a profile, or in a timeline if it has no others, as one phrase.
    pub fn signs(&self) -> String {
        if self.is_timeline_only() {
            return Vec::from_iter(self.timeline_signs()).join("; or ");
        }
        Vec::from_iter(self.main_triggers().map(|trigger| &*trigger.sign)).join("; or ")
    }

    pub(crate) fn timeline_signs(&self) -> impl Iterator<Item = &str> {
        self.timeline_triggers.iter().map(|trigger| trigger.sign.as_str())
    }

    /// The ids of the metrics in its timeline triggers' conditions, in order.
    pub(crate) fn tested_timeline_metrics(&self) -> IndexSet<&str> {
        let conditions = self.timeline_triggers.iter().flat_map(|trigger| &trigger.when);
        conditions.map(|condition| condition.metric.as_str()).collect()
    }

    /// No single kernel's profile shows it.
    pub(crate) fn is_timeline_only(&self) -> bool {
        self.triggers.is_empty() && !self.timeline_triggers.is_empty()
    }
}

/// What one language adds to an entry, or a trap of that language alone.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Overlay {
    #[serde(default)]
    pub format: Format,
    /// The file's name less `.md`; usually the id of the entry that it extends.
    #[schemars(regex(pattern = ID))]
    pub id: String,
    /// The id of the shared entry. Leave it out only with `standalone: true`.
    pub extends: Option<String>,
    /// A trap with no shared entry. It needs claims of its own.
    #[serde(default)]
    pub standalone: bool,
    /// Ids of entries, besides the one that it extends, whose pages should link to it.
    #[serde(default)]
    pub related: Vec<String>,
    /// Ids of the capabilities in `knowledge/architectures.yaml` that it needs beyond its entry's.
    #[serde(default)]
    pub needs: Vec<String>,
    #[schemars(regex(pattern = NOT_BLANK))]
    pub title: String,
    /// What else people call it, such as a compiler's message. Search and `list` match these.
    #[serde(default)]
    #[schemars(inner(regex(pattern = NOT_BLANK)))]
    pub also_known_as: Vec<String>,
    /// A sentence or two on what this language changes.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub summary: String,
    /// What to type in this language, in a line or two. `diagnose` prints it in place of the entry's.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub(crate) fix: Option<String>,
    /// The language cannot express the switch; the text says why, and what to do instead.
    #[serde(default)]
    pub inexpressible: bool,
    /// Metrics for the overlay's own claims, if they differ from the entry's.
    #[serde(default)]
    pub affects: Vec<Effect>,
    #[serde(default)]
    pub claims: Vec<Claim>,
    #[serde(default)]
    pub sources: Vec<Source>,
}

/// Whether an entry is something to do or to avoid.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Optimization,
    AntiPattern,
}

impl Kind {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Optimization => "optimizations",
            Self::AntiPattern => "anti-patterns",
        }
    }
}

/// Where an entry applies.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Context {
    /// Ids of the capabilities in `knowledge/architectures.yaml` that the change needs.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Where it applies, such as `sm_90`. If left out, loading fills in each of NVIDIA's
    /// architectures that has what it `needs`.
    #[serde(default)]
    #[schemars(length(min = 1), inner(regex(pattern = ARCHITECTURE)))]
    pub architectures: Vec<String>,
    /// What else the change needs, in words, such as a feature of the language.
    #[serde(default)]
    pub capabilities: Vec<String>,
    /// The shape of work that it suits, in a phrase.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub workload: String,
}

/// A sign in a profile that points to an entry.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    /// The sign, in words.
    #[schemars(regex(pattern = NOT_BLANK))]
    pub sign: String,
    /// Conditions that must all hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// Facts from `knowledge/metrics.yaml` that must hold, whether given or inferred.
    #[serde(default)]
    pub facts: Vec<String>,
    /// A fact whose question would settle it. The trigger fires as likely while that is unknown,
    /// and not at all if it is denied or ruled out.
    pub(crate) likely: Option<String>,
    /// A weaker sign, which counts only in a profile that lacks a metric of the triggers before it.
    #[serde(default)]
    pub fallback: bool,
    /// It counts only if the user gave its facts, and not if they were inferred. For a sign that
    /// many healthy kernels show too.
    #[serde(default)]
    pub(crate) on_request: bool,
    /// The fault distorts the whole profile, so its finding goes before all others.
    #[serde(default)]
    pub(crate) comes_first: bool,
    /// A metric that gives the most that the launch could gain.
    pub ceiling: Option<String>,
    /// The units among `limits` whose work the fix does not lessen, so that their headroom caps
    /// the gain. If left out, the real limits that the entry's `affects` say go up.
    pub(crate) keeps: Option<Vec<String>>,
    /// Ids of entries whose signs it can cause when this trigger fires, besides the entry's own.
    #[serde(default)]
    pub(crate) explains: Vec<String>,
}

impl Trigger {
    /// Its `likely`, then its `facts`.
    pub(crate) fn all_facts(&self) -> impl Iterator<Item = &str> {
        self.likely.iter().chain(&self.facts).map(String::as_str)
    }

    /// Whether it puts a lower bound on the metric, and no upper one.
    pub(crate) fn asks_for_high(&self, metric: &str) -> bool {
        let mut conditions = self.when.iter();
        conditions.any(|condition| condition.metric == metric && condition.below.is_none())
    }
}

/// A bound on a metric's value: `above`, `below` or both.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    /// An id from `knowledge/metrics.yaml`, or in a timeline trigger from `knowledge/timeline.yaml`.
    pub metric: String,
    pub above: Option<f64>,
    pub below: Option<f64>,
}

impl Condition {
    pub(crate) fn holds_for(&self, value: f64) -> bool {
        self.above.is_none_or(|bound| value > bound) && self.below.is_none_or(|bound| value < bound)
    }
}

/// A metric that the change should move.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// An id from `knowledge/metrics.yaml`, or `time` where no counter shows the effect.
    pub metric: String,
    /// `up` or `down`, from before to after.
    pub direction: Direction,
}

/// Which way a metric should move, from before to after.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Direction {
    Up,
    Down,
}

impl Direction {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

/// How much the change is expected to gain, before any measurement.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Impact {
    Low,
    LowToMedium,
    Medium,
    MediumToHigh,
    High,
    VeryHigh,
}

impl Impact {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn in_words(self) -> String {
        self.key().replace('-', " ")
    }
}

/// Two variants of one experiment, and where the second should and should not be faster.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// What placeholders call this claim: lower case with hyphens.
    #[schemars(regex(pattern = ID))]
    pub id: String,
    /// `WORKLOAD/NAME`, for `kernels/WORKLOAD/experiments/NAME.yaml`.
    pub experiment: String,
    /// The variant without the optimization, or with the fault.
    pub before: String,
    /// The variant that follows the advice.
    pub after: String,
    /// Regions that show the switch, as `PATH#REGION` from the catalog's root.
    #[schemars(length(min = 1))]
    pub code: Vec<Listing>,
    /// What `evidence --compile` checks in the two binaries.
    #[serde(default)]
    pub binaries: Binaries,
    /// Where the change should pay.
    #[schemars(length(min = 1))]
    pub targets: Vec<Case>,
    /// Where it should not. Every claim needs one, except in a catalog of your own.
    pub controls: Vec<Case>,
}

/// A region of kernel source that shows the switch.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    /// `PATH#REGION`, from the catalog's root.
    pub region: String,
    /// Set when only one of the two variants runs this code.
    pub side: Option<Side>,
}

/// A few lines of compiled code, or of a launch. It has either `region` or `launch_of`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Snippet {
    /// `PATH#REGION`, from the catalog's root.
    pub region: Option<String>,
    /// Set when the region is what to replace (`before`) or what to write (`after`).
    pub side: Option<Side>,
    /// The id of a claim whose change lies in its settings, decorators or launch arithmetic.
    pub launch_of: Option<String>,
}

/// One of the two variants of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Before,
    After,
}

/// How the machine code of the two variants should differ.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Binaries {
    /// Whether the two have different machine code.
    pub differ: Option<bool>,
    /// Instruction kinds, such as `UTMALDG`, that only the after variant has.
    #[serde(default)]
    pub adds: Vec<String>,
    /// Instruction kinds that only the before variant has.
    #[serde(default)]
    pub removes: Vec<String>,
}

/// A shape at which a claim is tested, with the verdict expected there.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// One of the experiment's shapes.
    pub shape: String,
    /// The verdict that the prose assumes on the reference device.
    pub expect: Verdict,
    /// What placeholders call this case; the shape if left out.
    #[schemars(regex(pattern = ID))]
    pub id: Option<String>,
    /// Another before variant than the claim's.
    pub before: Option<String>,
    /// Another after variant than the claim's.
    pub after: Option<String>,
    /// What sets this case apart, in a few words.
    pub note: Option<String>,
}

/// A document that the text cites.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// What `{{reported …}}` calls this source.
    #[schemars(regex(pattern = ID))]
    pub id: String,
    pub title: String,
    /// An `http` or `https` address.
    #[schemars(regex(pattern = URL))]
    pub url: String,
}

/// Whether the change should pay in a case (a target) or should not (a control).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Target,
    Control,
}

impl Role {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

/// A case with the claim's defaults filled in.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<'a> {
    pub claim: &'a Claim,
    pub case: &'a Case,
    pub role: Role,
    index: usize,
    pub id: &'a str,
    pub before: &'a str,
    pub after: &'a str,
}

impl Comparison<'_> {
    /// Its place among the cases of its role, from 1.
    pub(crate) fn number(&self) -> usize {
        self.index + 1
    }

    /// The case's JSON pointer within its claim.
    pub fn pointer(&self) -> String {
        format!("{}s/{}", self.role.key(), self.index)
    }
}

impl Claim {
    /// Targets, then controls.
    pub fn comparisons(&self) -> impl Iterator<Item = Comparison<'_>> {
        let lists = [(Role::Target, &self.targets), (Role::Control, &self.controls)];
        lists.into_iter().flat_map(move |(role, cases)| {
            cases.iter().enumerate().map(move |(index, case)| Comparison {
                claim: self,
                case,
                role,
                index,
                id: case.id.as_ref().unwrap_or(&case.shape),
                before: case.before.as_ref().unwrap_or(&self.before),
                after: case.after.as_ref().unwrap_or(&self.after),
            })
        })
    }
}
