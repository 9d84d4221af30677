//! The rows of each layout, as events or as sums.

use std::collections::{HashMap, HashSet};

use super::header::{Header, Layout, NsightColumns, Timed, unit_ns};
use crate::advise::profile::{Decimal, number, safe_to_print};
use crate::advise::timeline::ledger::Amount;
use crate::advise::timeline::totals::{Row, Totals};
use crate::advise::timeline::trace::{Gpu, Interval, Name, Trace, Work, WorkKind, is_copy};

#[derive(Default)]
pub(super) struct Rows {
    trace: Trace,
    totals: Totals,
    /// The first event's start. Times since 1970 are too large to keep as they are.
    epoch: Option<i128>,
    /// The number of the table that each kernel was first in. Summaries repeat each other.
    table_of: HashMap<Name, usize>,
    table: usize,
    /// Rows of `key_averages` that launch nothing themselves. The GPU's row of that name is a span.
    annotations: HashSet<Name>,
}

impl Rows {
    pub fn start_table(&mut self) {
        self.table += 1;
    }

    /// Whether it is a line that ends `key_averages`.
    pub fn read_footer(&mut self, text: &str) -> bool {
        let Some((label, time)) = text.trim().split_once(" time total: ") else { return false };
        if label != "Self CPU" {
            self.totals.busy_ns = self.totals.busy_ns.or(time_with_unit(time));
        }
        true
    }

    /// `None` if the cells are no row of this table.
    pub fn read(&mut self, header: &Header, cells: &[&str]) -> Option<()> {
        // A text table drops its empty cells, so only those at either end keep their place.
        let is_name_last = header.name + 1 == header.columns;
        let name = if is_name_last { cells.last() } else { cells.get(header.name) }?;
        if is_name_last && number_in(name).is_some() {
            return None;
        }
        let cell = |position: usize| cells.get(position).copied();
        match header.layout {
            Layout::KeyAverages { host, gpu, count } => {
                let count = number_in(cell(count)?)? as u64;
                let time_in = |column: Option<usize>| {
                    column.map_or(Some(0.0), |at| time_with_unit(cell(at)?))
                };
                self.add_average(name, time_in(host)?, Amount { ns: time_in(gpu)?, count });
            }
            Layout::Sums { total, count, has_only_calls, is_amd } => {
                let amount =
                    Amount { ns: total.read(cells)?, count: number_in(cell(count)?)? as u64 };
                self.totals.gpu.is_amd |= is_amd;
                let Some(row) = self.row(name, amount) else { return Some(()) };
                if is_call(name) {
                    self.totals.calls.push(row);
                } else if !has_only_calls {
                    self.totals.work.push(row);
                }
            }
            Layout::NsightTrace(ref columns) => {
                self.add_nsight_event(name, columns, cells, cells.len() == header.columns)?;
            }
            Layout::RocprofTrace { start, end, device, stream } => {
                let [start, end] =
                    [start, end].map(|at| cell(at)?.parse::<u64>().ok().map(i128::from));
                let epoch = *self.epoch.get_or_insert(start?);
                let time = Interval::new((start? - epoch) as f64, (end? - start?) as f64)?;
                let [device, stream] =
                    [device, stream].map(|at| at.and_then(cell).unwrap_or_default());
                if self.trace.gpus.is_empty() {
                    self.trace.gpus.push(Gpu { is_amd: true, ..Gpu::default() });
                }
                let work = self.work(name, time, [device, stream], name);
                self.trace.work.push(work);
            }
        }
        Some(())
    }

    fn add_average(&mut self, name: &str, host_ns: f64, amount: Amount) {
        let Some(row) = self.row(name, amount) else { return };
        let is_span =
            name.starts_with("ProfilerStep") || name.starts_with("nccl:") || is_annotation(name);
        if is_call(name) {
            self.totals.calls.push(row);
        } else if is_span || amount.ns == 0.0 {
            self.annotations.insert(row.name);
        } else if host_ns > 0.0 || name.starts_with("aten::") {
            self.totals.operators.push(row);
        } else {
            self.totals.work.push(row);
        }
    }

    /// `None` if an earlier table had it.
    fn row(&mut self, name: &str, amount: Amount) -> Option<Row> {
        let name = self.totals.names.add(name);
        (*self.table_of.entry(name).or_insert(self.table) == self.table)
            .then_some(Row { name, amount })
    }

    fn add_nsight_event(
        &mut self,
        name: &str,
        columns: &NsightColumns,
        cells: &[&str],
        is_aligned: bool,
    ) -> Option<()> {
        let time = Interval::new(columns.start.read(cells)?, columns.duration.read(cells)?)?;
        let cell = |column: Option<usize>| {
            let position = column.filter(|_| is_aligned);
            position.and_then(|position| cells.get(position).copied()).unwrap_or_default()
        };
        let description = if is_aligned {
            [name, cell(columns.source_memory), cell(columns.target_memory)].join(" ")
        } else {
            cells.join(" ")
        };
        // Such as `NVIDIA H100 80GB HBM3 (0)`.
        let device = cell(columns.device);
        let (model, id) = device.trim_end_matches(')').rsplit_once(" (").unwrap_or(("", device));
        if !model.is_empty() && self.trace.gpus.is_empty() {
            self.trace.gpus.push(Gpu { name: Some(safe_to_print(model)), ..Gpu::default() });
        }
        let correlation = cells.get(columns.correlation).and_then(|cell| number_in(cell));
        let work = self.work(name, time, [id, cell(columns.stream)], &description);
        self.trace.work.push(Work { correlation: correlation.map(|id| id as u32), ..work });
        Some(())
    }

    fn work(
        &mut self,
        name: &str,
        time: Interval,
        [device, stream]: [&str; 2],
        description: &str,
    ) -> Work {
        let kind = if is_copy(name) {
            WorkKind::of_copy(description, None, time.duration())
        } else {
            WorkKind::Kernel
        };
        let [name, device, stream] = [name, device, stream].map(|text| self.trace.names.add(text));
        Work { time, name, kind, device, stream, correlation: None }
    }

    pub fn finish(mut self) -> (Trace, Totals) {
        self.totals.work.retain(|row| !self.annotations.contains(&row.name));
        // Older versions list no kernels, and give their time to the operators.
        if self.totals.work.is_empty() {
            self.totals.work = self.totals.operators.clone();
        }
        (self.trace, self.totals)
    }
}

impl Timed {
    fn read(self, cells: &[&str]) -> Option<f64> {
        Some(number_in(cells.get(self.position)?)? * self.unit_ns)
    }
}

fn number_in(cell: &str) -> Option<f64> {
    const LARGEST: f64 = 1e19;
    number::parse(cell).value(Decimal::Point).filter(|value| (0.0..LARGEST).contains(value))
}

/// Such as `500.000us`.
fn time_with_unit(cell: &str) -> Option<f64> {
    let (value, unit) = cell.split_at(cell.find(char::is_alphabetic)?);
    Some(number_in(value)? * unit_ns(unit)?)
}

/// Such as `cudaLaunchKernel`, `cuLaunchKernelEx` or `hipMemcpy`.
fn is_call(name: &str) -> bool {
    let rests = ["cuda", "cu", "hip"].map(|prefix| name.strip_prefix(prefix));
    rests
        .into_iter()
        .flatten()
        .any(|rest| rest.starts_with(char::is_uppercase) && !rest.contains('('))
}

/// Such as `Optimizer.step#SGD.step` or `Torch-Compiled Region: 0/0`, which no compiler would emit.
fn is_annotation(name: &str) -> bool {
    let is_cpp = name.contains(['(', '<']) || name.contains("::") || name.starts_with("void ");
    name.starts_with("## ") || (!is_cpp && !is_copy(name) && name.contains([' ', '#']))
}
