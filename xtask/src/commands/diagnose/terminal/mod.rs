//! A report for a person: like launches together, the longest total first.

mod finding;
pub mod layout;
mod lines;
mod verdict;

use crate::advise::diagnose::{Group, LaunchReport, LineInfo, NextMeasurement, Report};
use crate::support::figure;
use layout::indented;

/// How much of a report is shown.
#[derive(Clone, Copy)]
pub struct Caps {
    groups_in_full: usize,
    /// These get two lines each, and later ones are only counted.
    groups_in_brief: usize,
    /// Later findings are outlined.
    findings_in_full: usize,
    /// Or else a finding whose cause is above it is outlined.
    shows_symptoms: bool,
}

impl Caps {
    pub const DEFAULT: Self =
        Self { groups_in_full: 5, groups_in_brief: 10, findings_in_full: 2, shows_symptoms: false };
    pub const NONE: Self = Self {
        groups_in_full: usize::MAX,
        groups_in_brief: 0,
        findings_in_full: usize::MAX,
        shows_symptoms: true,
    };
}

/// What a group's summary needs to know of all the groups.
struct Totals {
    duration_ns: f64,
    has_several_files: bool,
}

pub fn render(report: &Report, caps: Caps) -> String {
    let groups = report.groups();
    let totals = Totals {
        duration_ns: groups.iter().map(|group| group.total_ns).sum(),
        has_several_files: groups.iter().any(|group| group.file() != groups[0].file()),
    };
    let (in_full, later) = groups.split_at(groups.len().min(caps.groups_in_full));
    let (in_brief, left_out) = later.split_at(later.len().min(caps.groups_in_brief));

    let mut paragraphs = Vec::new();
    let mut needs_full_set = false;
    let mut needs_source_page = false;
    for group in in_full {
        let launch = group.longest();
        paragraphs.push(group_in_full(group, &launch, &totals, caps));
        needs_full_set |= matches!(launch.next_measurement(), Some(NextMeasurement::FullSet));
        needs_source_page |= launch.line_info() == LineInfo::NotRead && lines::would_help(&launch);
    }
    if !later.is_empty() {
        let mut lines: Vec<_> =
            in_brief.iter().map(|group| group_in_brief(group, &totals)).collect();
        lines.extend(count_of(left_out, &totals));
        lines.push("See one in full with --launch or --kernel, and all with --all.".into());
        paragraphs.push(lines.join("\n"));
    }
    if needs_full_set {
        paragraphs.push(format!(
            "To check every entry, collect the raw page of the full set:\n  {}",
            NextMeasurement::FullSet
        ));
    } else if needs_source_page {
        paragraphs.push(lines::how_to_get_the_page());
    }
    paragraphs.join("\n\n")
}

fn group_in_full(group: &Group, launch: &LaunchReport, totals: &Totals, caps: Caps) -> String {
    let mut lines =
        vec![launch.name.abbreviated(), indented(&summary(group, launch, totals).join("; "))];
    if let Some(resources) = launch.resources() {
        lines.extend(resources.sentences().iter().map(|sentence| indented(sentence)));
    }
    lines.extend(verdict::in_full(launch));
    for (index, report) in launch.findings().iter().enumerate() {
        lines.push(finding::heading(index + 1, report));
        let is_in_full = caps.shows_symptoms || report.symptom_of.is_none();
        if is_in_full && index < caps.findings_in_full {
            lines.extend(finding::details(report, launch));
        } else {
            lines.extend(finding::outline(report, launch));
        }
    }
    lines.join("\n")
}

fn group_in_brief(group: &Group, totals: &Totals) -> String {
    let launch = group.longest();
    let lead = summary(group, &launch, totals).into_iter().take(2).collect::<Vec<_>>().join("; ");
    let findings = launch.findings();
    let ids = findings.iter().map(|each| format!("{}{}", each.entry.id, finding::basis_mark(each)));
    let answer = if findings.is_empty() {
        verdict::in_brief(&launch)
    } else {
        ids.collect::<Vec<_>>().join(", ")
    };
    format!("{}\n{}", launch.name.abbreviated(), indented(&format!("{lead}: {answer}")))
}

/// `None` if there are no groups.
fn count_of(groups: &[Group], totals: &Totals) -> Option<String> {
    if groups.is_empty() {
        return None;
    }
    let with_findings = groups.iter().filter(|group| group.has_findings).count();
    let mut text = format!("{} more, {with_findings} of them with findings", groups.len());
    if totals.duration_ns > 0.0 {
        let total_ns: f64 = groups.iter().map(|group| group.total_ns).sum();
        text += &format!(", take {} of the time", figure::share(total_ns / totals.duration_ns));
    }
    Some(text + ".")
}

/// The known ones of the group's time, sizes, occupancy, architecture, library and file.
fn summary(group: &Group, launch: &LaunchReport, totals: &Totals) -> Vec<String> {
    let mut parts = Vec::new();
    if launch.duration_ns.is_some() {
        parts.push(time(group, totals));
    } else if group.count > 1 {
        parts.push(format!("{} times", group.count));
    }
    if !launch.is_only_compiled() {
        let which = if group.count > 1 { "the longest is " } else { "" };
        parts.push(format!("{which}launch {}", launch.id));
    }
    parts.extend(sizes(launch));
    if let Some(percent) = launch.achieved_occupancy_pct {
        parts.push(format!("{percent:.0}% occupancy"));
    }
    // A compiler's log may list a kernel once for each architecture.
    if launch.is_only_compiled()
        && let Some(architecture) = launch.architecture
    {
        parts.push(architecture.to_owned());
    }
    parts.extend(launch.library.map(|library| format!("from {}", library.about.title)));
    if totals.has_several_files {
        parts.push(format!("in {}", launch.file));
    }
    parts
}

fn time(group: &Group, totals: &Totals) -> String {
    let mut text = figure::time(group.total_ns);
    if group.count > 1 {
        text += &format!(" in {} launches", group.count);
    }
    if group.total_ns < totals.duration_ns {
        text += &format!(" ({} of all)", figure::share(group.total_ns / totals.duration_ns));
    }
    text
}

fn sizes(launch: &LaunchReport) -> Option<String> {
    let mut sizes = Vec::new();
    for (count, noun) in
        [(launch.grid_size, "block"), (launch.block_size, "thread"), (launch.registers, "register")]
    {
        if let Some(count) = count {
            let plural = if count == 1.0 { "" } else { "s" };
            sizes.push(format!("{} {noun}{plural}", figure::whole(count)));
        }
    }
    (!sizes.is_empty()).then(|| sizes.join(", "))
}
