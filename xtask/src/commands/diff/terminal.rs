//! The report for a person: like pairs together, the largest change in time first.

use indexmap::IndexSet;

use crate::advise::diagnose::{Basis, Recheck};
use crate::advise::diff::{
    Both, CounterChange, FindingChange, KernelDiff, PairGroup, PairedBy, ProfileDiff, Side, Status,
    Unpaired,
};
use crate::commands::diagnose::layout::{Rows, indented};
use crate::support::figure;

const GROUPS_IN_FULL: usize = 5;
/// For groups after those, for unpaired kernels, and for the names and ids of one side.
const MOST_LISTED: usize = 10;
const NO_INTERVAL: &str = "One profiled launch gives no interval, so a change of a few percent may \
    be noise.\nFor a verdict, time both sides with `casebook compare`.";

pub fn render(diff: &ProfileDiff, shows_all: bool) -> String {
    let (most_in_full, most_listed) =
        if shows_all { (usize::MAX, usize::MAX) } else { (GROUPS_IN_FULL, MOST_LISTED) };
    let groups = diff.groups();
    let (in_full, later) = groups.split_at(groups.len().min(most_in_full));

    let mut paragraphs = vec![diff.caveats().join("\n")];
    paragraphs.extend(in_full.iter().map(group_in_full));
    paragraphs.push(capped(later.iter().map(group_in_brief).collect(), most_listed).join("\n"));
    paragraphs.push(unpaired("Only before", &diff.unpaired.before, most_listed));
    paragraphs.push(unpaired("Only after", &diff.unpaired.after, most_listed));

    let unpaired_kernels = diff.unpaired.before.len() + diff.unpaired.after.len();
    let items = groups.iter().map(|group| group.count).sum::<usize>() + unpaired_kernels;
    if let Some(total_ns) = diff.total_ns().try_map(|total| *total).filter(|_| items > 1) {
        let also = if unpaired_kernels > 0 { ", unpaired ones too" } else { "" };
        paragraphs.push(format!("All launches{also}: {}", times(total_ns.map(|&ns| Some(ns)))));
    }
    if groups.iter().any(|group| group.speedups.is_some()) {
        paragraphs.push(NO_INTERVAL.into());
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

fn group_in_full(group: &PairGroup) -> String {
    let mut lines = vec![heading(&group.median), indented(&summary(group))];
    lines.extend(details(&group.median));
    lines.join("\n")
}

fn group_in_brief(group: &PairGroup) -> String {
    let mut text = summary(group);
    for (label, status) in [("cleared", Status::Cleared), ("new", Status::Appeared)] {
        let ids = Vec::from_iter(group.median.findings_with(status).map(marked_id));
        if !ids.is_empty() {
            text += &format!("; {label}: {}", ids.join(", "));
        }
    }
    format!("{}\n{}", heading(&group.median), indented(&text))
}

fn heading(diff: &KernelDiff) -> String {
    let Both { before, after } = diff.sides.map(|side| {
        let names: IndexSet<_> = side.0.iter().map(|launch| launch.name.abbreviated()).collect();
        capped(Vec::from_iter(names), MOST_LISTED).join("\n+ ")
    });
    if before == after { before } else { format!("{before}\n→ {after}") }
}

fn summary(group: &PairGroup) -> String {
    let sides = &group.median.sides;
    let ids = sides.map(|side| {
        capped(side.ids().iter().map(u64::to_string).collect(), MOST_LISTED).join(", ")
    });
    let mut parts = Vec::new();
    let durations = sides.map(Side::duration_ns);
    if durations != Both::default() {
        parts.push(times(durations));
    }
    parts.push(format!("launch {} → {}", ids.before, ids.after));
    if group.by == PairedBy::Order {
        parts.push("paired by order".into());
    }
    for (label, side) in [("before", &sides.before), ("after", &sides.after)] {
        if side.0.iter().any(|launch| launch.failed) {
            parts.push(format!("the profiler could not measure the {label}"));
        }
    }
    if group.count > 1 {
        parts.push(match &group.speedups {
            Some(range) => {
                let (least, most) = (figure::speedup(range.least), figure::speedup(range.most));
                format!("the median of {} pairs, with speed-ups of {least} to {most}", group.count)
            }
            None => format!("one of {} like pairs", group.count),
        });
    }
    parts.join("; ")
}

pub fn times(ns: Both<Option<f64>>) -> String {
    let Both { before, after } = ns.map(|ns| ns.map_or("no time".into(), figure::time));
    let Some(speedup) = ns.try_map(|ns| *ns).and_then(Both::speedup) else {
        return format!("{before} → {after}");
    };
    let (ratio, word) =
        if speedup >= 1.0 { (speedup, "faster") } else { (1.0 / speedup, "slower") };
    if figure::speedup(ratio) == figure::speedup(1.0) {
        return format!("{before} → {after}, the same");
    }
    format!("{before} → {after}, {} {word}", figure::speedup(ratio))
}

/// Indented lines on the findings, the launch's settings and the counters.
pub fn details(diff: &KernelDiff) -> Vec<String> {
    let mut rows = Rows::new(2);
    for (label, status) in [
        ("Cleared", Status::Cleared),
        ("New", Status::Appeared),
        ("Remains", Status::Remains),
        ("Unknown", Status::UncheckedAfter),
        ("Unknown", Status::UncheckedBefore),
    ] {
        for (index, finding) in diff.findings_with(status).enumerate() {
            rows.add(if index == 0 { label } else { "" }, &finding_text(finding));
        }
    }
    let (settings, counters) = (diff.changed_settings(), diff.counters());
    let all = || settings.iter().chain(&counters);
    let width = all().map(|change| change.metric.title.chars().count()).max().unwrap_or(0);
    for (label, changes) in [("Launch", &settings), ("Counters", &counters)] {
        for (index, change) in changes.iter().enumerate() {
            let text = format!("{:width$}  {}", change.metric.title, values(change));
            rows.add_unwrapped(if index == 0 { label } else { "" }, &text);
        }
    }
    if counters.is_empty() && diff.speedup().is_some() {
        rows.add("Counters", "none that both sides have moved enough to matter");
    }
    rows.lines
}

fn finding_text(finding: &FindingChange) -> String {
    let id = marked_id(finding);
    let (found, other) = match finding.status {
        Status::UncheckedAfter => ("before", "after"),
        Status::UncheckedBefore => ("after", "before"),
        Status::Cleared | Status::Appeared | Status::Remains => {
            return match clearest_sign(finding) {
                Some(sign) => format!("{id}: {} {}", sign.metric.title, values(sign)),
                None => id,
            };
        }
    };
    let why = match finding.recheck {
        Recheck::LacksMetrics => "lacks the metrics to check it".into(),
        Recheck::LacksFact => {
            format!("needs `--fact {}` to check it", finding.report.trigger.facts.join(","))
        }
        _ => "could not be checked for it".into(),
    };
    format!("{id}: found {found}, and the {other} {why}")
}

/// The first condition that holds on one side alone, or else the first whose value changed.
fn clearest_sign<'f>(finding: &'f FindingChange) -> Option<&'f CounterChange<'f>> {
    let has_flipped = |sign: &&CounterChange| {
        let mut conditions = finding.report.trigger.when.iter();
        conditions.any(|condition| {
            let holds = sign.values.map(|&value| condition.holds_for(value));
            condition.metric == sign.id && holds.before != holds.after
        })
    };
    let mut changed = finding.signs.iter().filter(|sign| sign.is_visible());
    changed.clone().find(has_flipped).or_else(|| changed.next())
}

fn marked_id(finding: &FindingChange) -> String {
    let mark = if finding.report.basis == Basis::Likely { " (likely)" } else { "" };
    format!("{}{mark}", finding.report.entry.id)
}

fn values(change: &CounterChange) -> String {
    let Both { before, after } = change.values.map(|&value| change.unit.format(value));
    format!("{before} → {after}")
}

/// Empty if there are no such kernels.
fn unpaired(title: &str, kernels: &[Unpaired], most_listed: usize) -> String {
    let mut kernels = Vec::from_iter(kernels);
    kernels.sort_by(|a, b| b.total_ns.unwrap_or(0.0).total_cmp(&a.total_ns.unwrap_or(0.0)));
    let lines = kernels.iter().map(|kernel| {
        let launches = match kernel.ids[..] {
            [id] => format!("launch {id}"),
            _ => format!("{} launches", kernel.ids.len()),
        };
        let time = kernel.total_ns.map_or(String::new(), |ns| format!(", {}", figure::time(ns)));
        format!("{} ({launches}{time})", kernel.abbreviated_name)
    });
    let lines = capped(lines.collect(), most_listed);
    if lines.is_empty() { String::new() } else { format!("{title}:\n  {}", lines.join("\n  ")) }
}

/// Those beyond `most` are only counted.
fn capped(mut items: Vec<String>, most: usize) -> Vec<String> {
    if items.len() > most {
        let left_out = items.split_off(most).len();
        items.push(format!("and {left_out} more"));
    }
    items
}
