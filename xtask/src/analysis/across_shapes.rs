//! An experiment's first variant against its peer, summed up over many shapes.

use strum::{IntoStaticStr, VariantArray};

use super::findings::Record;
use super::peers::Standing;
use crate::catalog::plan::Variant;
use crate::support::figure;

/// The ratios to the peer at one shape or more.
pub(crate) struct Spread<'a> {
    pub shapes: usize,
    pub geometric_mean: f64,
    pub worst: Standing<'a>,
    pub best: Standing<'a>,
}

impl<'a> Spread<'a> {
    pub fn of(standings: &[Standing<'a>]) -> Option<Self> {
        let ratios = Vec::from_iter(standings.iter().map(Standing::ratio));
        let by_ratio = |a: &usize, b: &usize| ratios[*a].total_cmp(&ratios[*b]);
        Some(Self {
            shapes: standings.len(),
            worst: standings[(0..ratios.len()).min_by(by_ratio)?],
            best: standings[(0..ratios.len()).max_by(by_ratio)?],
            geometric_mean: geometric_mean(&ratios),
        })
    }
}

pub(crate) fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

impl<'a> Record<'a> {
    /// The first variant beside its closest rival, at each shape where both were timed.
    pub(crate) fn standings_by_shape(self) -> Vec<Standing<'a>> {
        let workload = self.experiment.id.workload();
        let standings =
            self.best_kernels().map(|ours| Some(Standing { workload, ours, peer: ours.peer()? }));
        standings.flatten().collect()
    }
}

/// What `{{overall EXPERIMENT FIGURE}}` can give.
#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Overall {
    Shapes,
    GeometricMean,
    Worst,
    Best,
}

impl Overall {
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn figure(self, spread: &Spread) -> String {
        match self {
            Self::Shapes => spread.shapes.to_string(),
            Self::GeometricMean => figure::speedup(spread.geometric_mean),
            Self::Worst => figure::speedup(spread.worst.ratio()),
            Self::Best => figure::speedup(spread.best.ratio()),
        }
    }
}

/// How one candidate of a search fared over all shapes.
#[derive(Default)]
pub(crate) struct Tally {
    pub tried: usize,
    pub won: usize,
    /// The runner-up's time over its own, where that is largest. `None` if it never beat another.
    pub largest_lead: Option<f64>,
}

/// One for each of the variant's candidates, in order.
pub(crate) fn tallies(record: Record, variant: &Variant) -> Vec<Tally> {
    let mut tallies = Vec::new();
    for candidate in &variant.candidates {
        let mut tally = Tally::default();
        for timed in record.measurement.cases.iter().filter_map(|case| case.variant(&variant.name))
        {
            let has_won = timed.params == candidate.params;
            let (own, others): (Vec<_>, Vec<_>) =
                timed.search.iter().partition(|tried| tried.params == candidate.params);
            // A candidate that alone takes a shape wins there with no search.
            tally.tried += usize::from(has_won || !own.is_empty());
            tally.won += usize::from(has_won);
            if has_won
                && let Some(own) = own.first()
                && let Some(runner_up_ns) = others.iter().map(|tried| tried.median_ns).min()
            {
                let lead = runner_up_ns as f64 / own.median_ns.max(1) as f64;
                tally.largest_lead = Some(tally.largest_lead.map_or(lead, |most| most.max(lead)));
            }
        }
        tallies.push(tally);
    }
    tallies
}
