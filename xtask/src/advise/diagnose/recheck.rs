//! Holds one launch's finding against another launch, which tells "gone" from "cannot tell".

use super::finding_report::FindingReport;
use super::gain::Gain;
use super::launch_report::LaunchReport;

/// What a launch says of another launch's finding. Over several launches, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Recheck {
    /// The trigger that found it fails here, or has too little left to gain.
    Absent,
    /// The trigger's conditions hold, but the counters do not show a fact that it needs.
    LacksFact,
    LacksMetrics,
    /// The launch failed, or its GPU cannot use the entry, or it is a library's and no guess is made.
    NotTried,
    Present,
}

impl LaunchReport<'_> {
    pub fn recheck(&self, finding: &FindingReport) -> Recheck {
        let id = &finding.entry.id;
        // A fault stands for its cure, which is then not listed.
        let mut entries = self.diagnosis.findings.iter().map(|finding| finding.rule.entry);
        if entries.any(|entry| entry.id == *id || entry.cure.as_ref() == Some(id)) {
            return Recheck::Present;
        }
        let rules = &self.context.rules;
        let usable = rules.rules.iter().zip(&self.chip.allows_rule).filter(|(_, allows)| **allows);
        let mut tests = usable.flat_map(|(rule, _)| &rule.tests);
        let test = tests.find(|test| std::ptr::eq(test.trigger, finding.trigger));
        let Some(test) = test.filter(|_| !self.failed) else { return Recheck::NotTried };

        let readings = rules.readings(&self.values, &self.chip.uncounted);
        let Some(standing) = test.standing(readings, &|fact| self.facts.holds(fact)) else {
            return Recheck::Absent;
        };
        let gain = Gain::of(test, &self.values);
        if gain.is_some_and(|gain| gain.speedup < self.verdicts().least_gain) {
            Recheck::Absent
        } else if standing.missing_metrics > 0 {
            Recheck::LacksMetrics
        } else if test.keeps.iter().any(|unit| unit.is_reached(&self.values)) {
            Recheck::Absent
        } else if standing.missing_facts > 0 {
            Recheck::LacksFact
        } else if test.trigger.fallback {
            // It was passed over, since the entry's main trigger had its metrics and failed.
            Recheck::Absent
        } else {
            Recheck::NotTried
        }
    }
}
