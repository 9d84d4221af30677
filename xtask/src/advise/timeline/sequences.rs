//! Faults that show in the order of a stream's kernels.

use std::collections::{BTreeMap, HashSet};

use super::activity::{Activity, is_under};
use super::ledger::{Account, Amount, Ledger};
use super::origin::Phase;
use super::trace::{MICROSECOND, Name, Trace};
use crate::catalog::format::timeline::{KernelRole, Measure};

/// A loop over parameters that no `Optimizer` marks has at least this many launches.
const SHORTEST_HAND_LOOP: usize = 24;
/// Masks, scales, casts and dropout may stand between the two products of attention.
const MOST_KERNELS_ON_SCORES: usize = 24;
/// Scores that take less than this are too small to reach DRAM.
const SHORTEST_SOFTMAX: f64 = 6.0 * MICROSECOND;
/// Of the products' time, what goes to writing and reading the scores.
const PRODUCTS_SHARE_IN_SCORES: f64 = 0.5;
/// Two passes, such as an addition and its activation, are in every eager model.
const FEWEST_PASSES: usize = 3;
/// A longer run seldom is one expression.
const MOST_PASSES_FUSED: usize = 12;
/// A kernel under this share of its run's longest works on a smaller tensor, and is no pass.
const LEAST_SHARE_OF_A_PASS: f64 = 0.15;

/// Marks the kernels of each sequence, and enters the time that attention and fusion could save.
pub(super) fn find(activities: &mut [Activity], trace: &Trace, ledger: &mut Ledger) {
    let mut streams: BTreeMap<Name, Vec<&mut Activity>> = BTreeMap::new();
    for activity in activities.iter_mut().filter(|activity| activity.is_kernel()) {
        streams.entry(activity.work.stream).or_default().push(activity);
    }
    for kernels in streams.values_mut() {
        mark_optimizer_loops(kernels, trace);
        mark_attention(kernels, trace, ledger);
        let is_fusable = |kernel: &Activity| is_pass(kernel) && kernel.part_of.is_none();
        for run in kernels.split_mut(|kernel| !is_fusable(kernel)) {
            mark_fusable(run, trace, ledger);
        }
    }
}

fn is_pass(kernel: &Activity) -> bool {
    kernel.class.role == KernelRole::Elementwise
}

fn mark_optimizer_loops(kernels: &mut [&mut Activity], trace: &Trace) {
    let phase = |kernel: &Activity| kernel.location.origin.phase;
    let mut follows_backward = false;
    for run in kernels.chunk_by_mut(|a, b| phase(a) == phase(b) && is_pass(a) == is_pass(b)) {
        let in_place = run
            .iter()
            .filter(|kernel| trace.names.text(kernel.location.origin.operator).ends_with('_'));
        let is_hand_loop = follows_backward
            && run.len() >= SHORTEST_HAND_LOOP
            && 3 * in_place.count() >= run.len();
        follows_backward = phase(run[0]) == Phase::Backward;
        let is_loop = match phase(run[0]) {
            Phase::Optimizer => true,
            Phase::Other => is_hand_loop,
            Phase::Backward => false,
        };
        for kernel in
            run.iter_mut().filter(|kernel| is_loop && is_pass(kernel) && !kernel.is_in_graph)
        {
            kernel.part_of = Some(Measure::OptimizerDelay);
        }
    }
}

fn mark_attention(kernels: &mut [&mut Activity], trace: &Trace, ledger: &mut Ledger) {
    let products = Vec::from_iter((0..kernels.len()).filter(|&index| kernels[index].is_product()));
    for pair in products.windows(2) {
        let sequence = &mut kernels[pair[0]..=pair[1]];
        if !is_attention(sequence, trace) {
            continue;
        }
        for kernel in sequence.iter_mut().filter(|kernel| kernel.part_of.is_none()) {
            kernel.part_of = Some(Measure::ScoreTime);
            let share = if kernel.is_product() { PRODUCTS_SHARE_IN_SCORES } else { 1.0 };
            let amount = Amount::once(share * kernel.duration());
            ledger.of(Measure::ScoreTime.key()).add(Account::of(kernel, trace), amount);
        }
    }
}

/// `sequence` starts and ends with a matrix product, and has none between.
fn is_attention(sequence: &[&mut Activity], trace: &Trace) -> bool {
    let [first, between @ .., last] = sequence else { return false };
    let names = &trace.names;
    // A classifier's or a router's softmax follows a linear layer, whose weights are no scores.
    let is_layer = |kernel: &Activity| {
        ["aten::linear", "aten::addmm", "AddmmBackward"]
            .iter()
            .any(|name| is_under(kernel, name, names))
    };
    if between.len() > MOST_KERNELS_ON_SCORES || is_layer(first) || is_layer(last) {
        return false;
    }
    // Without operators, sampling and routing show by their look-ups, or by the end of a graph.
    let leaves_graph = first.is_in_graph && first.work.correlation != last.work.correlation;
    if leaves_graph || between.iter().any(|kernel| kernel.class.role == KernelRole::Indexing) {
        return false;
    }
    let is_by_hand = between.iter().any(|kernel| is_under(kernel, "aten::sum", names));
    let is_softmax = |kernel: &Activity| {
        kernel.class.role == KernelRole::Softmax
            || (is_by_hand && is_under(kernel, "aten::exp", names))
    };
    let softmaxes = between.iter().filter(|kernel| is_softmax(kernel));
    let softmax_ns: f64 = softmaxes.map(|kernel| kernel.duration()).sum();
    // The products of attention are bound by the same scores, so they cannot dwarf the softmax.
    softmax_ns >= SHORTEST_SOFTMAX && 10.0 * softmax_ns >= first.duration()
}

fn mark_fusable(run: &mut [&mut Activity], trace: &Trace, ledger: &mut Ledger) {
    for chain in run.chunks_mut(MOST_PASSES_FUSED) {
        let longest = chain.iter().map(|kernel| kernel.duration()).fold(0.0, f64::max);
        let passes =
            chain.iter().filter(|kernel| kernel.duration() >= LEAST_SHARE_OF_A_PASS * longest);
        let passes = Vec::from_iter(passes.map(|kernel| kernel.work.name));
        // One kernel again and again is a loop over steps or tensors.
        if passes.len() < FEWEST_PASSES || HashSet::<&Name>::from_iter(&passes).len() == 1 {
            continue;
        }
        let total: f64 = chain.iter().map(|kernel| kernel.duration()).sum();
        let saved_share = (total - longest) / total.max(1.0);
        for kernel in chain {
            kernel.part_of = Some(Measure::FusableTime);
            let amount = Amount::once(saved_share * kernel.duration());
            ledger.of(Measure::FusableTime.key()).add(Account::of(kernel, trace), amount);
        }
    }
}
