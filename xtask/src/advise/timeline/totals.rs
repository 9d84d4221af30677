//! From a sum for each kernel and call to a [`Timeline`]. With no order and no gaps, whatever
//! rests on those is a rough estimate.

use super::activity::Class;
use super::delays::{BulkCopies, Delays};
use super::findings::TimelineRules;
use super::ledger::{Account, Amount, Ledger};
use super::report::{Detail, TimeSplit, Timeline};
use super::tally::{Launches, Tally};
use super::trace::{CallKind, Gpu, HostMemory, MICROSECOND, Name, Names, WorkKind, is_copy};
use crate::catalog::format::timeline::{KernelRole, Measure, TimelineSummary};

/// What eager PyTorch typically takes for one kernel on the host, without the profiler.
const HOST_TIME_OF_A_LAUNCH: f64 = 12.0 * MICROSECOND;
/// What the GPU typically idles after a wait, until the next kernel starts.
const IDLE_TIME_OF_A_WAIT: f64 = 25.0 * MICROSECOND;
/// With fewer, the elementwise kernels may be one for each step.
const FEWEST_FUSABLE_KERNELS: usize = 3;

#[derive(Default)]
pub(super) struct Totals {
    pub names: Names,
    pub gpu: Gpu,
    /// Kernels, copies and memsets.
    pub work: Vec<Row>,
    /// Calls to the runtime or driver.
    pub calls: Vec<Row>,
    /// With the time of their own kernels.
    pub operators: Vec<Row>,
    /// The GPU's time in all rows, those that the table leaves out included.
    pub busy_ns: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub name: Name,
    pub amount: Amount,
}

impl Row {
    fn account(self) -> Account {
        Account { operator: self.name, ..Account::default() }
    }
}

pub(super) fn analyze(totals: Totals, rules: &TimelineRules) -> Timeline {
    let mut ledger = Ledger::default();
    let mut time = TimeSplit::default();
    let mut copies = BulkCopies::default();
    let mut kernels = Vec::new();
    for &row in &totals.work {
        let name = totals.names.text(row.name);
        if !is_copy(name) {
            let class = Class::of(name, "", &rules.lexicon);
            if class.role == KernelRole::Collective {
                time.collectives_ns += row.amount.ns;
                ledger.of(Measure::CollectiveWait.key()).add(row.account(), row.amount);
            } else {
                time.kernels_ns += row.amount.ns;
            }
            kernels.push((row, class));
            continue;
        }
        let mean_ns = row.amount.ns / row.amount.count.max(1) as f64;
        let Some(transfer) = WorkKind::of_copy(name, None, mean_ns).transfer() else {
            time.kernels_ns += row.amount.ns;
            continue;
        };
        time.copying_ns += row.amount.ns;
        // Whether a pinned copy overlaps anything cannot be told.
        if transfer.is_bulk && transfer.memory == HostMemory::Pageable {
            copies.pageable += row.amount.ns;
            ledger.of(Measure::TransferDelay.key()).add(row.account(), row.amount);
        }
    }
    time.kernels_ns += totals.busy_ns.map_or(0.0, |busy_ns| (busy_ns - time.busy_ns()).max(0.0));

    let mut tally = Tally::default();
    for &(row, class) in &kernels {
        let Row { name, amount } = row;
        tally.add(&Launches {
            name,
            account: row.account(),
            class,
            part_of: None,
            amount,
            least_ns: None,
        });
    }
    tally.enter_classes(rules.lexicon.vocabulary, &mut ledger);
    let mut summary = ledger.class_times(rules.lexicon.vocabulary, 1.0);
    summary.set(Measure::BusyTime, time.busy_ns());
    summary.set(Measure::CollectiveWait, time.collectives_ns);
    summary.set(Measure::Kernels, kernels.iter().map(|(row, _)| row.amount.count as f64).sum());
    estimate_sequences(&totals, &kernels, &mut ledger, &mut summary);
    estimate_delays(&totals, time, copies, &mut ledger, &mut summary);
    time.span_ns = summary.get(Measure::StepTime).unwrap_or_default().max(time.busy_ns());

    Timeline {
        detail: Detail::Totals,
        gpu: totals.gpu,
        time,
        summary,
        culprits: ledger.culprits(&totals.names),
        launch_order: Vec::new(),
        ..tally.into_timeline(rules.lexicon.vocabulary, &totals.names)
    }
}

fn estimate_sequences(
    totals: &Totals,
    kernels: &[(Row, Class)],
    ledger: &mut Ledger,
    summary: &mut TimelineSummary,
) {
    let named = |names: &'static [&str]| {
        totals.operators.iter().filter(move |row| names.contains(&totals.names.text(row.name)))
    };
    let products = Vec::from_iter(named(&["aten::bmm", "aten::baddbmm"]));
    let softmaxes = Vec::from_iter(named(&["aten::_softmax", "aten::_softmax_backward_data"]));
    let has_attention = !products.is_empty() && !softmaxes.is_empty();
    if has_attention {
        let scores = ledger.of(Measure::ScoreTime.key());
        softmaxes.iter().for_each(|row| scores.add(row.account(), row.amount));
        products.iter().for_each(|row| {
            scores.add(row.account(), Amount { ns: row.amount.ns / 2.0, ..row.amount })
        });
        summary.set(Measure::ScoreTime, scores.total_ns());
    }

    // Each other kernel can end one run, in which two passes go unremarked.
    let (passes, others): (Vec<_>, Vec<_>) =
        kernels.iter().partition(|(_, class)| class.role == KernelRole::Elementwise);
    let count =
        |rows: &[&(Row, Class)]| rows.iter().map(|(row, _)| row.amount.count as f64).sum::<f64>();
    let runs = count(&others)
        .max(passes.iter().map(|(row, _)| row.amount.count).min().unwrap_or(0) as f64);
    if passes.len() >= FEWEST_FUSABLE_KERNELS && !has_attention {
        let saved_share = (1.0 - 2.0 * runs / count(&passes).max(1.0)).max(0.0);
        let fusable = ledger.of(Measure::FusableTime.key());
        for (row, _) in passes {
            fusable.add(row.account(), Amount { ns: saved_share * row.amount.ns, ..row.amount });
        }
        summary.set(Measure::FusableTime, fusable.total_ns());
    }
}

fn estimate_delays(
    totals: &Totals,
    time: TimeSplit,
    copies: BulkCopies,
    ledger: &mut Ledger,
    summary: &mut TimelineSummary,
) {
    let mut count_calls = |kind: CallKind, measure: Measure| {
        let rows =
            totals.calls.iter().filter(|row| CallKind::of(totals.names.text(row.name)) == kind);
        let counts = rows.map(|row| {
            let count = row.amount.count as f64;
            ledger.of(measure.key()).add(row.account(), Amount { ns: count, ..row.amount });
            count
        });
        counts.sum::<f64>()
    };
    let mut launches = count_calls(CallKind::KernelLaunch, Measure::LaunchDelay);
    let synchronizations = count_calls(CallKind::StreamWait, Measure::SyncDelay);
    // A table that is sorted by the GPU's time often ends before the calls. Each operator in it
    // launched a kernel, though.
    if launches == 0.0 {
        for row in &totals.operators {
            let count = row.amount.count as f64;
            ledger
                .of(Measure::LaunchDelay.key())
                .add(row.account(), Amount { ns: count, ..row.amount });
            launches += count;
        }
    }
    let launch = (launches * HOST_TIME_OF_A_LAUNCH - time.busy_ns()).max(0.0);
    let sync = synchronizations * IDLE_TIME_OF_A_WAIT;
    let step = time.busy_ns() + launch + sync;
    let transfer = copies.pageable - copies.least_time();
    Delays { step, copies, transfer, sync, synchronizations, launch, ..Delays::default() }
        .enter(summary);
    summary.set(Measure::SingleLaunches, launches);
}
