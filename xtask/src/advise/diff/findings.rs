//! Which findings went, came or stayed.

use super::Both;
use super::counters::CounterChange;
use super::side::Side;
use crate::advise::diagnose::{FindingReport, Recheck};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Status {
    Cleared,
    Appeared,
    Remains,
    /// Found before, and the after could not be checked for it.
    UncheckedAfter,
    /// Found after, and the before could not be checked for it.
    UncheckedBefore,
}

pub(crate) struct FindingChange<'a> {
    /// From the before if it is found there, and else from the after.
    pub report: FindingReport<'a>,
    pub status: Status,
    /// What the other side says of it.
    pub recheck: Recheck,
    /// Its trigger's metrics, where both sides have them.
    pub signs: Vec<CounterChange<'a>>,
}

pub(super) fn compare<'a>(sides: &Both<Side<'a>>) -> Vec<FindingChange<'a>> {
    let Both { before, after } = sides;
    let directions = [
        (before, after, Status::Cleared, Status::UncheckedAfter),
        (after, before, Status::Appeared, Status::UncheckedBefore),
    ];
    let mut changes: Vec<FindingChange> = Vec::new();
    for (side, other_side, if_absent, if_unchecked) in directions {
        for report in side.0.iter().flat_map(|launch| launch.findings()) {
            if changes.iter().any(|change| change.report.entry.id == report.entry.id) {
                continue;
            }
            let rechecks = other_side.0.iter().map(|launch| launch.recheck(&report));
            let recheck = rechecks.max().unwrap_or(Recheck::NotTried);
            let status = match recheck {
                Recheck::Absent => if_absent,
                Recheck::Present => Status::Remains,
                Recheck::LacksFact | Recheck::LacksMetrics | Recheck::NotTried => if_unchecked,
            };
            let signs = report.values.iter().filter_map(|sign| CounterChange::of(sign.id, sides));
            changes.push(FindingChange { signs: signs.collect(), report, status, recheck });
        }
    }
    changes
}
