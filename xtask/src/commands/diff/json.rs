//! The report as JSON. Its fields are a promise: add to them, and remove none.

use serde::Serialize;

use crate::advise::diff::{CounterChange, KernelDiff, PairedBy, ProfileDiff, Status, Unpaired};

#[derive(Serialize)]
pub struct Diff<'a> {
    kernels: Vec<Kernel<'a>>,
    only_before: Vec<Alone<'a>>,
    only_after: Vec<Alone<'a>>,
    before_ns: Option<f64>,
    after_ns: Option<f64>,
    caveats: Vec<String>,
}

#[derive(Serialize)]
pub struct Kernel<'a> {
    name: String,
    after_name: String,
    paired_by: &'static str,
    before_ids: Vec<u64>,
    after_ids: Vec<u64>,
    before_ns: Option<f64>,
    after_ns: Option<f64>,
    speedup: Option<f64>,
    cleared: Vec<&'a str>,
    appeared: Vec<&'a str>,
    remaining: Vec<&'a str>,
    unchecked_after: Vec<&'a str>,
    unchecked_before: Vec<&'a str>,
    settings: Vec<Counter<'a>>,
    counters: Vec<Counter<'a>>,
}

#[derive(Serialize)]
struct Counter<'a> {
    metric: &'a str,
    before: f64,
    after: f64,
}

#[derive(Serialize)]
struct Alone<'a> {
    name: &'a str,
    ids: &'a [u64],
    total_ns: Option<f64>,
}

impl<'a> Diff<'a> {
    pub fn new(diff: &'a ProfileDiff<'a>) -> Self {
        let total_ns = diff.total_ns();
        Self {
            kernels: diff.kernels().map(|(by, kernel)| Kernel::new(by, &kernel)).collect(),
            only_before: diff.unpaired.before.iter().map(Alone::new).collect(),
            only_after: diff.unpaired.after.iter().map(Alone::new).collect(),
            before_ns: total_ns.before,
            after_ns: total_ns.after,
            caveats: diff.caveats(),
        }
    }
}

impl<'a> Kernel<'a> {
    pub fn new(by: PairedBy, diff: &KernelDiff<'a>) -> Self {
        let ids = |status| diff.findings_with(status).map(|each| &*each.report.entry.id).collect();
        let (before, after) = (&diff.sides.before, &diff.sides.after);
        Self {
            name: before.name(),
            after_name: after.name(),
            paired_by: by.into(),
            before_ids: before.ids(),
            after_ids: after.ids(),
            before_ns: before.duration_ns(),
            after_ns: after.duration_ns(),
            speedup: diff.speedup(),
            cleared: ids(Status::Cleared),
            appeared: ids(Status::Appeared),
            remaining: ids(Status::Remains),
            unchecked_after: ids(Status::UncheckedAfter),
            unchecked_before: ids(Status::UncheckedBefore),
            settings: diff.changed_settings().iter().map(Counter::new).collect(),
            counters: diff.counters().iter().map(Counter::new).collect(),
        }
    }
}

impl<'a> Counter<'a> {
    fn new(change: &CounterChange<'a>) -> Self {
        Self { metric: change.id, before: change.values.before, after: change.values.after }
    }
}

impl<'a> Alone<'a> {
    fn new(kernel: &'a Unpaired) -> Self {
        Self { name: &kernel.name, ids: &kernel.ids, total_ns: kernel.total_ns }
    }
}
