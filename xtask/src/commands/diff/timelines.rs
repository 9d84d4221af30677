//! The comparison of two timelines, for a person and as JSON.

use serde::Serialize;

use super::terminal::times;
use crate::advise::KernelName;
use crate::advise::diff::{Both, Status, TimelineDiff, TimelineFindingChange};
use crate::advise::timeline::{Detail, TimelineDiagnosis};
use crate::commands::diagnose::layout::Rows;
use crate::support::figure;
use crate::support::text::cut;

const MOST_KERNELS: usize = 8;
const LONGEST_NAME: usize = 72;
/// The name under which JSON lists all of the work, ahead of the kernels.
const WHOLE: &str = "(whole timeline)";
const NO_INTERVAL: &str = "The profiler slows the host, and one trace gives no interval.\n\
    For a verdict, time both sides with `casebook compare`.";

type Part = fn(&TimelineDiagnosis) -> f64;

pub fn render(diff: &TimelineDiff, shows_all: bool) -> String {
    let heading = match diff.steps {
        Some(Both { before, after }) => format!("One step (the mean of {before}, then of {after})"),
        None => "The whole of each timeline".to_owned(),
    };
    let mut rows = Rows::new(2);
    add_times(&mut rows, diff);
    for change in diff.findings() {
        rows.add(label(change.status), &describe(&change));
    }
    let paragraphs = [
        diff.caveats().join("\n"),
        format!("{heading}\n{}", rows.lines.join("\n")),
        kernels(diff, if shows_all { usize::MAX } else { MOST_KERNELS }),
        NO_INTERVAL.to_owned(),
    ];
    Vec::from_iter(paragraphs.into_iter().filter(|text| !text.is_empty())).join("\n\n")
}

fn add_times(rows: &mut Rows, diff: &TimelineDiff) {
    let has_gaps =
        diff.sides.try_map(|side| (side.timeline.detail != Detail::Totals).then_some(()));
    let compared = |part: Part| times(diff.figure(part).map(|&ns| Some(ns)));
    if has_gaps.is_some() {
        rows.add("Span", &compared(|side| side.timeline.time.span_ns));
        rows.add("Estimate", &(compared(|side| side.step_ns()) + " without the profiler"));
    }
    rows.add("Busy", &compared(|side| side.timeline.time.busy_ns()));
    let parts: [(&str, Part); 3] = [
        ("Copying", |side| side.timeline.time.copying_ns),
        ("Waiting", |side| side.timeline.time.collectives_ns),
        ("Idle", |side| side.timeline.time.idle_ns()),
    ];
    for (label, part) in parts {
        let ns = diff.figure(part);
        if ns.before.max(ns.after) >= 1.0 && (has_gaps.is_some() || label != "Idle") {
            rows.add(label, &format!("{} → {}", figure::time(ns.before), figure::time(ns.after)));
        }
    }
}

fn label(status: Status) -> &'static str {
    match status {
        Status::Cleared => "Cleared",
        Status::Appeared => "New",
        Status::Remains => "Remains",
        Status::UncheckedAfter | Status::UncheckedBefore => "Unknown",
    }
}

fn describe(change: &TimelineFindingChange) -> String {
    let id = &change.finding.entry.id;
    let Both { before, after } =
        change.savings_ns.map(|ns| ns.map(figure::time).unwrap_or_default());
    match change.status {
        Status::Cleared => format!("{id}, which was to save up to {before}"),
        Status::Appeared => format!("{id}, which could save up to {after}"),
        Status::Remains => format!("{id}, which could save up to {before} → {after}"),
        Status::UncheckedAfter => {
            format!("{id} is found before, and the second file cannot show it")
        }
        Status::UncheckedBefore => {
            format!("{id} is found after, and the first file cannot show it")
        }
    }
}

fn kernels(diff: &TimelineDiff, most: usize) -> String {
    let kernels = diff.kernels();
    if kernels.is_empty() {
        return String::new();
    }
    let mut lines = vec!["Kernels, the largest change first".to_owned()];
    for kernel in kernels.iter().take(most) {
        let written = |&ns: &f64| if ns > 0.0 { figure::time(ns) } else { figure::MISSING.into() };
        let Both { before, after } = kernel.total_ns.map(written);
        let name = cut(&KernelName::new(kernel.name).without_noise(), LONGEST_NAME);
        lines.push(format!("  {before:>8} → {after:>8}  {name}"));
    }
    if kernels.len() > most {
        lines.push(format!("  and {} more; see them with --all", kernels.len() - most));
    }
    lines.join("\n")
}

/// Its fields are a promise: add to them, and remove none.
#[derive(Serialize)]
pub struct Json<'a> {
    kernels: Vec<Kernel<'a>>,
    before_ns: f64,
    after_ns: f64,
    per_step: bool,
    caveats: Vec<String>,
}

#[derive(Default, Serialize)]
struct Kernel<'a> {
    name: &'a str,
    before_ns: f64,
    after_ns: f64,
    speedup: Option<f64>,
    cleared: Vec<&'a str>,
    appeared: Vec<&'a str>,
    remaining: Vec<&'a str>,
    unchecked_after: Vec<&'a str>,
    unchecked_before: Vec<&'a str>,
}

impl<'a> Json<'a> {
    pub fn new(diff: &'a TimelineDiff<'a>) -> Self {
        let changes = diff.findings();
        let ids = |status| {
            let with_status = changes.iter().filter(|change| change.status == status);
            with_status.map(|change| change.finding.entry.id.as_str()).collect()
        };
        let whole = Kernel {
            cleared: ids(Status::Cleared),
            appeared: ids(Status::Appeared),
            remaining: ids(Status::Remains),
            unchecked_after: ids(Status::UncheckedAfter),
            unchecked_before: ids(Status::UncheckedBefore),
            ..Kernel::new(WHOLE, diff.figure(|side| side.timeline.time.span_ns))
        };
        let (before_ns, after_ns) = (whole.before_ns, whole.after_ns);
        let kernels =
            diff.kernels().into_iter().map(|kernel| Kernel::new(kernel.name, kernel.total_ns));
        Self {
            kernels: std::iter::once(whole).chain(kernels).collect(),
            before_ns,
            after_ns,
            per_step: diff.steps.is_some(),
            caveats: diff.caveats(),
        }
    }
}

impl<'a> Kernel<'a> {
    fn new(name: &'a str, ns: Both<f64>) -> Self {
        let (before_ns, after_ns) = (ns.before.round(), ns.after.round());
        Self { name, before_ns, after_ns, speedup: ns.speedup(), ..Self::default() }
    }
}
