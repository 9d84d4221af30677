//! Two whole profiles: their pairs of launches, what is left over, and what makes them unlike.

use std::collections::HashSet;

use anyhow::{Context, Result};
use indexmap::IndexMap;

use super::kernel::KernelDiff;
use super::pairing::{self, Identity, Pair, PairedBy};
use super::side::Side;
use super::{Both, caveats};
use crate::advise::diagnose::{LaunchReport, Report};

/// The ids of launches that the user pairs.
pub(crate) type ChosenPair = Both<Vec<u64>>;

/// A profile may hold very many launches, so a pair is compared only when it is asked for.
pub(crate) struct ProfileDiff<'a> {
    reports: Both<&'a Report<'a>>,
    pairs: Vec<Pair>,
    /// Empty if the user chose the pairs.
    pub unpaired: Both<Vec<Unpaired>>,
}

/// The launches of one kernel that have no partner.
pub(crate) struct Unpaired {
    pub name: String,
    pub abbreviated_name: String,
    pub ids: Vec<u64>,
    pub total_ns: Option<f64>,
}

/// Pairs with the same kernels, sizes and changes in their findings.
pub(crate) struct PairGroup<'a> {
    pub count: usize,
    pub by: PairedBy,
    /// The pair with the median speed-up.
    pub median: KernelDiff<'a>,
    /// `None` if the pairs have no times.
    pub speedups: Option<SpeedupRange>,
    /// Over all of the pairs. It is negative for a loss.
    pub saving_ns: f64,
}

pub(crate) struct SpeedupRange {
    pub least: f64,
    pub most: f64,
}

/// A pair of a group.
struct Member<'p> {
    pair: &'p Pair,
    times: Option<Both<f64>>,
}

impl<'a> ProfileDiff<'a> {
    /// With no `chosen` pairs, launches are paired by name, and else by order.
    pub fn new(reports: Both<&'a Report<'a>>, chosen: &[ChosenPair]) -> Result<Self> {
        if !chosen.is_empty() {
            let pairs = chosen.iter().map(|ids| chosen_pair(reports, ids));
            return Ok(Self {
                reports,
                pairs: pairs.collect::<Result<_>>()?,
                unpaired: Both::default(),
            });
        }
        let identities = reports.map(|report| Vec::from_iter(report.launches().map(identity)));
        let pairs = pairing::pair(identities.map(Vec::as_slice));
        let positions = || pairs.iter().map(|pair| &pair.positions);
        let unpaired = Both {
            before: unpaired(reports.before, positions().flat_map(|pair| &pair.before).collect()),
            after: unpaired(reports.after, positions().flat_map(|pair| &pair.after).collect()),
        };
        Ok(Self { reports, pairs, unpaired })
    }

    /// In the order of the before.
    pub fn kernels(&self) -> impl Iterator<Item = (PairedBy, KernelDiff<'a>)> {
        self.pairs.iter().map(|pair| (pair.by, self.compare(pair)))
    }

    /// Like pairs together, the largest change in time first.
    pub fn groups(&self) -> Vec<PairGroup<'a>> {
        let mut members: IndexMap<_, Vec<Member>> = IndexMap::new();
        for pair in &self.pairs {
            let diff = self.compare(pair);
            let launches = diff.sides.map(|side| {
                Vec::from_iter(side.0.iter().map(|launch| (launch.name.logged, sizes(launch))))
            });
            let findings = diff.findings.iter().map(|each| (&each.report.entry.id, each.status));
            let key = (launches, Vec::from_iter(findings), diff.speedup().is_some());
            let times = diff.sides.try_map(Side::duration_ns);
            members.entry(key).or_default().push(Member { pair, times });
        }
        let mut groups = Vec::from_iter(members.into_values().map(|members| self.group(members)));
        groups.sort_by(|a, b| b.saving_ns.abs().total_cmp(&a.saving_ns.abs()));
        groups
    }

    /// Of the pairs and the unpaired launches. `None` for a side with a launch that has no time.
    pub fn total_ns(&self) -> Both<Option<f64>> {
        let total = |report: &Report, paired: HashSet<&usize>, unpaired: &[Unpaired]| {
            let mut paired = Vec::from_iter(paired);
            paired.sort_unstable();
            let times = paired.iter().map(|&&position| report.launch(position).value("duration"));
            times.chain(unpaired.iter().map(|kernel| kernel.total_ns)).sum()
        };
        let positions = || self.pairs.iter().map(|pair| &pair.positions);
        let before = positions().flat_map(|pair| &pair.before).collect();
        let after = positions().flat_map(|pair| &pair.after).collect();
        Both {
            before: total(self.reports.before, before, &self.unpaired.before),
            after: total(self.reports.after, after, &self.unpaired.after),
        }
    }

    /// Sentences on what differs beside the code, going by the first pair that has both sides whole.
    pub fn caveats(&self) -> Vec<String> {
        let firsts = self.pairs.iter().map(|pair| Both {
            before: self.reports.before.launch(pair.positions.before[0]),
            after: self.reports.after.launch(pair.positions.after[0]),
        });
        let mut whole = firsts.filter(|pair| !pair.before.failed && !pair.after.failed);
        whole.next().map_or(Vec::new(), |launches| caveats::of(launches.map(|launch| launch)))
    }

    fn compare(&self, pair: &Pair) -> KernelDiff<'a> {
        let launches = |report: &'a Report, positions: &[usize]| {
            positions.iter().map(|&position| report.launch(position)).collect()
        };
        KernelDiff::new(
            launches(self.reports.before, &pair.positions.before),
            launches(self.reports.after, &pair.positions.after),
        )
    }

    /// `members` is not empty.
    fn group(&self, mut members: Vec<Member>) -> PairGroup<'a> {
        let speedup = |member: &Member| member.times?.speedup();
        members.sort_by(|a, b| speedup(a).unwrap_or(1.0).total_cmp(&speedup(b).unwrap_or(1.0)));
        let median = members[(members.len() - 1) / 2].pair;
        let range = members.first().and_then(speedup).zip(members.last().and_then(speedup));
        let times = members.iter().filter_map(|member| member.times);
        PairGroup {
            count: members.len(),
            by: median.by,
            median: self.compare(median),
            speedups: range.map(|(least, most)| SpeedupRange { least, most }),
            saving_ns: times.map(|times| times.before - times.after).sum(),
        }
    }
}

fn identity(launch: LaunchReport<'_>) -> Identity<'_> {
    let name = launch.name;
    let function = name.function().unwrap_or(name.readable());
    Identity { name: name.readable(), function, sizes: sizes(&launch) }
}

fn sizes(launch: &LaunchReport) -> [Option<u64>; 2] {
    [launch.grid_size, launch.block_size].map(|size| size.map(|size| size as u64))
}

fn chosen_pair(reports: Both<&Report>, ids: &ChosenPair) -> Result<Pair> {
    let positions = |report: &Report, ids: &[u64], side: &str| -> Result<Vec<usize>> {
        let position_of = |&id| {
            let position = report.launches().position(|launch| launch.id == id);
            position.with_context(|| format!("no launch of {side} has the id {id}"))
        };
        ids.iter().map(position_of).collect()
    };
    let before = positions(reports.before, &ids.before, "BEFORE")?;
    let after = positions(reports.after, &ids.after, "AFTER")?;
    Ok(Pair { positions: Both { before, after }, by: PairedBy::User })
}

fn unpaired(report: &Report, paired: HashSet<&usize>) -> Vec<Unpaired> {
    let mut kernels = IndexMap::new();
    for (_, launch) in report.launches().enumerate().filter(|(at, _)| !paired.contains(at)) {
        let kernel = kernels.entry(launch.name.logged).or_insert_with(|| Unpaired {
            name: launch.name.logged.to_owned(),
            abbreviated_name: launch.name.abbreviated(),
            ids: Vec::new(),
            total_ns: Some(0.0),
        });
        kernel.ids.push(launch.id);
        kernel.total_ns = [kernel.total_ns, launch.value("duration")].into_iter().sum();
    }
    kernels.into_values().collect()
}
