//! From a launch's metrics to the entries that apply. The rules are the entries' triggers.
//!
//! Build [`Rules`] once for a catalog, and call [`Rules::diagnose`] for each launch.

mod chip;
mod conditions;
mod diagnosis;
mod facts;
mod finding;
mod finding_report;
mod gain;
mod groups;
mod input;
mod launch_ids;
mod launch_report;
mod lines;
mod matching;
mod next_steps;
mod origin;
mod rank;
mod recheck;
mod report;
mod resources;
mod rules;
mod stalls;
mod trial;
mod units;
mod verdict;

pub use diagnosis::Diagnosis;
pub use facts::Facts;
pub(crate) use finding::Basis;
pub use finding::Finding;
pub(crate) use finding_report::{Doubt, FindingReport, MetricValue};
pub(crate) use groups::Group;
pub(crate) use input::{AnyInput, Input, TimelineInput, add_source_page, lexicon_of};
pub(crate) use launch_report::{LaunchReport, Question, UndecidedReport};
pub(crate) use lines::{LineInfo, Ranking};
pub use matching::{Outcome, Undecided};
pub(crate) use next_steps::{Lead, NextMeasurement};
pub(crate) use recheck::Recheck;
pub(crate) use report::{Report, Request};
pub(crate) use resources::Resources;
pub use rules::{Rule, Rules, Test};
pub(crate) use stalls::Stall;
pub use trial::{Trial, trials};
pub(crate) use verdict::LaunchVerdict;
