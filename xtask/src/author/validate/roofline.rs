//! The shares of the roofline agree with the reference device's counters.
//!
//! `src/method.md` gives the reason for each tolerance. All reports are warnings, since a catalog
//! that fails here still opens.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::counted_work::{BusyTime, CountedWork};
use crate::analysis::findings::Reading;
use crate::analysis::quantity::Work;
use crate::analysis::roofline::{LeastTime, UnknownShare};
use crate::catalog::format::measurement::BANDWIDTH;
use crate::catalog::syntax::expr::Expr;
use crate::catalog::{Catalog, ExperimentId};
use crate::support::diagnostic::{Diagnostics, Place, Severity};
use crate::support::figure;

const HIGHEST_SHARE: f64 = 1.15;
/// The work charged may be this many times the work counted.
const COUNT_TOLERANCE: f64 = 1.05;
/// The least time for arithmetic may be this many times the busiest pipe's.
const PIPE_TOLERANCE: f64 = 1.5;
/// The least time must be this part of the busiest unit's, or more.
const LEAST_EXPLAINED: f64 = 0.7;
/// A unit that is busy for less of a kernel's duration says nothing of what binds the kernel.
const LEAST_BUSY: f64 = 1.0 / 3.0;
/// The limit whose operations Nsight Compute counts exactly.
const TENSOR_LIMIT: &str = "bf16";
/// If it is an FMA on all 32 lanes.
const FLOPS_PER_WARP_INSTRUCTION: f64 = 64.0;
const DRAM: &str = "DRAM";

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let mut by_workload_and_shape: BTreeMap<_, Vec<Share>> = BTreeMap::new();
    let records = catalog.experiments.keys().filter_map(|id| catalog.reference_record(id));
    // A stale record counts, since its shares are still printed. A self-test prints none.
    for record in records.filter(|record| record.experiment.spec.self_test.is_none()) {
        for share in record.all_readings().filter_map(Share::of) {
            let key = (record.experiment.id.workload(), &share.reading.case.shape);
            by_workload_and_shape.entry(key).or_default().push(share);
        }
    }
    // One wrong expression spoils many shares, so each line is reported once.
    let mut by_line: BTreeMap<String, Report> = BTreeMap::new();
    for shares in by_workload_and_shape.values() {
        for share in shares {
            let Some(fault) = share.fault(shares) else { continue };
            let Some(place) = place_of(share.reading, fault.key) else { continue };
            let first = share.reading;
            let report = Report { place, first, fault, experiments: BTreeSet::new() };
            let report = by_line.entry(report.place.to_string()).or_insert(report);
            report.experiments.insert(&share.reading.record.experiment.id);
        }
    }
    for report in by_line.into_values() {
        report.add_to(faults);
    }
}

/// The first wrong share that a line gives, and every experiment in which it gives one.
struct Report<'a> {
    place: Place,
    first: Reading<'a>,
    fault: Fault,
    experiments: BTreeSet<&'a ExperimentId>,
}

impl Report<'_> {
    fn add_to(self, faults: &mut Diagnostics) {
        let Self { place, first, fault, mut experiments } = self;
        let (id, variant, shape) =
            (&first.record.experiment.id, &first.timed.name, &first.case.shape);
        let mut message = format!("`{variant}` of `{id}` at {shape} {}", fault.cause);
        experiments.remove(id);
        if !experiments.is_empty() {
            let others: Vec<_> = experiments.iter().map(|id| format!("`{id}`")).collect();
            message += &format!("; likewise in {}", others.join(", "));
        }
        faults.add(Severity::Warning, place, message).help(fault.fix);
    }
}

/// One variant at one shape: what it is charged, and what it did.
struct Share<'a> {
    reading: Reading<'a>,
    work: Work,
    least: LeastTime,
    counted: Option<CountedWork>,
}

struct Fault {
    key: Key,
    /// Follows the variant's name.
    cause: String,
    fix: &'static str,
}

/// The key that is most likely wrong.
#[derive(Clone, Copy)]
enum Key {
    Flops,
    Bytes,
    ComputeLimit,
}

impl<'a> Share<'a> {
    fn of(reading: Reading<'a>) -> Option<Self> {
        if reading.timed.peer {
            return None;
        }
        let work = reading.work()?;
        let least = reading.least_time(work)?;
        Some(Self { reading, work, least, counted: reading.counted_work() })
    }

    /// `at_shape` holds every variant of the workload at this shape.
    fn fault(&self, at_shape: &[Share]) -> Option<Fault> {
        match self.reading.unknown_share() {
            None => {}
            Some(UnknownShare::UnknownLimit | UnknownShare::WarmCache) => return None,
            Some(reason @ UnknownShare::MissingLimit) => {
                return Some(Fault {
                    key: Key::ComputeLimit,
                    cause: format!("has no share of the roofline: {reason}"),
                    fix: NAME_THE_LIMIT,
                });
            }
        }
        self.more_bytes_than_counted()
            .or_else(|| self.more_operations_than_counted())
            .or_else(|| self.more_arithmetic_than_the_pipes_did())
            .or_else(|| self.above_the_roofline())
            .or_else(|| self.below_the_counters(at_shape))
    }

    fn printed(&self) -> String {
        format!("is at {} of the roofline", figure::share(self.least.ns() / self.reading.time_ns()))
    }

    fn more_bytes_than_counted(&self) -> Option<Fault> {
        let dram_bytes = self.counted?.dram_bytes?;
        // What a kernel wrote last is still in L2 when it ends.
        let l2_bytes = self.reading.record.measurement.run.gpu.l2_bytes as f64;
        (self.work.bytes > COUNT_TOLERANCE * dram_bytes + l2_bytes).then(|| Fault {
            key: Key::Bytes,
            cause: format!(
                "is charged {}, but the counters show {} through DRAM",
                bytes(self.work.bytes),
                bytes(dram_bytes)
            ),
            fix: "`bytes` must not exceed what the variant has to move; give it its own if need be",
        })
    }

    fn more_operations_than_counted(&self) -> Option<Fault> {
        if self.reading.compute_limit() != Some(TENSOR_LIMIT) {
            return None;
        }
        let counted = self.counted?;
        let on_tensor_cores = counted.tensor_operations.filter(|&count| count > 0.0)?;
        let elsewhere = counted.warp_instructions? * FLOPS_PER_WARP_INSTRUCTION;
        (self.work.flops > COUNT_TOLERANCE * on_tensor_cores + elsewhere).then(|| Fault {
            key: Key::Flops,
            cause: format!(
                "is charged {}, but the counters show {} on the Tensor Cores",
                operations(self.work.flops),
                operations(on_tensor_cores)
            ),
            fix: "`flops` must not exceed what the variant has to do; give it its own if need be",
        })
    }

    fn more_arithmetic_than_the_pipes_did(&self) -> Option<Fault> {
        let pipe = self.counted?.busiest_pipe?;
        (self.least.arithmetic_ns > PIPE_TOLERANCE * pipe.ns).then(|| Fault {
            key: Key::Flops,
            cause: format!(
                "is charged {} of arithmetic, but the counters show no pipe busy for over {}",
                figure::time(self.least.arithmetic_ns),
                figure::time(pipe.ns)
            ),
            fix: "lower `flops` to what the variant has to do, or name a faster `compute_limit`",
        })
    }

    fn above_the_roofline(&self) -> Option<Fault> {
        if self.least.ns() <= HIGHEST_SHARE * self.reading.time_ns() {
            return None;
        }
        let cause = format!("{}, which no kernel can reach", self.printed());
        Some(if self.least.arithmetic_ns > self.least.memory_ns {
            let fix = "name a `compute_limit` that it cannot beat, or lower `flops`";
            Fault { key: Key::ComputeLimit, cause, fix }
        } else {
            Fault { key: Key::Bytes, cause, fix: "lower `bytes` to what the variant has to move" }
        })
    }

    /// Spills, rereads and padding keep a unit busy too, and rightly earn a low share. They are
    /// told from a wrong charge by another variant that does the same job without them.
    fn below_the_counters(&self, at_shape: &[Share]) -> Option<Fault> {
        let busiest = self.busiest_unit()?;
        let busy_share = busiest.ns / self.counted?.duration_ns;
        if busy_share < LEAST_BUSY || self.charge_explains_the_counters() {
            return None;
        }
        let shows_it_to_be_waste = |other: &Share| {
            other.work == self.work
                && other.charge_explains_the_counters()
                && input_bytes(other.reading) >= input_bytes(self.reading)
        };
        if at_shape.iter().any(shows_it_to_be_waste) {
            return None;
        }
        let cause = format!(
            "{}, but the counters show {} at {}",
            self.printed(),
            busiest.unit,
            figure::share(busy_share)
        );
        Some(if busiest.unit == DRAM {
            let fix = "if its algorithm has to move more, give the variant its own `bytes`";
            Fault { key: Key::Bytes, cause, fix }
        } else {
            Fault { key: Key::ComputeLimit, cause, fix: NAME_THE_LIMIT }
        })
    }

    fn charge_explains_the_counters(&self) -> bool {
        self.busiest_unit().is_some_and(|busiest| self.least.ns() >= LEAST_EXPLAINED * busiest.ns)
    }

    fn busiest_unit(&self) -> Option<BusyTime> {
        let counted = self.counted?;
        let bandwidth = self.reading.record.measurement.run.limits.get(BANDWIDTH)?;
        let dram =
            counted.dram_bytes.map(|bytes| BusyTime { unit: DRAM, ns: bytes / bandwidth * 1e9 });
        dram.into_iter().chain(counted.busiest_pipe).max_by(|a, b| a.ns.total_cmp(&b.ns))
    }
}

const NAME_THE_LIMIT: &str = "count all its arithmetic in `flops` and name its `compute_limit`, \
    such as `fp32-peak`; or write `compute_limit: unknown`, which prints no share";

/// The size of the inputs that its launches take. One that takes more is another algorithm.
fn input_bytes(reading: Reading) -> Option<usize> {
    let plan = &reading.record.experiment.plan;
    let candidate = plan.variant(&reading.timed.name)?.candidates.first()?;
    let args = candidate.steps.iter().flat_map(|step| &step.args);
    let arg_names: BTreeSet<_> = args.filter_map(Expr::as_text).collect();
    let sizes = reading.names()?;
    let mut total = 0;
    for input in arg_names.into_iter().filter_map(|name| plan.inputs.get(name)) {
        total += input.extents(&sizes).ok()?.iter().product::<usize>() * input.dtype.bytes();
    }
    Some(total)
}

/// The variant's own key if it has one, and else the workload's.
fn place_of(reading: Reading, key: Key) -> Option<Place> {
    let experiment = reading.record.experiment;
    let workload = reading.record.catalog.workloads.get(experiment.id.workload())?;
    let written = reading.written()?;
    let index = experiment.spec.variants.iter().position(|other| other.name == written.name)?;
    let in_variant = |key: &str| experiment.spec.at(format!("/variants/{index}/{key}"));
    Some(match key {
        Key::ComputeLimit if written.compute_limit.is_some() => in_variant("compute_limit"),
        Key::ComputeLimit if workload.compute_limit.is_some() => workload.at("/compute_limit"),
        Key::Flops if written.flops.is_some() => in_variant("flops"),
        Key::Bytes if written.bytes.is_some() => in_variant("bytes"),
        Key::Flops | Key::ComputeLimit => workload.at("/flops"),
        Key::Bytes => workload.at("/bytes"),
    })
}

fn bytes(count: f64) -> String {
    figure::scaled(count, &[" B", " kB", " MB", " GB", " TB"])
}

fn operations(count: f64) -> String {
    figure::scaled(count, &[" FLOP", " kFLOP", " MFLOP", " GFLOP", " TFLOP"])
}
