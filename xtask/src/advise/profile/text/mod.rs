//! What Nsight Compute prints to a terminal: a [`heading`] for each launch, then tables and advice.
//!
//! Indentation, blank lines and widths do not survive pasting, so only [`wrapping`] and the check
//! for a cut in the last line use them.

mod heading;
mod kind;
mod row;
mod table;
mod wrapping;

use super::collector::{Cell, Collector, DEVICE_NAME, Heading};
use super::draft::LaunchIndex;
use crate::advise::saved::Line;
use heading::{Headings, LaunchHeading};
use kind::Kind;
use row::Row;
use table::{COLUMNS, OpenTable, SUMMARY_COLUMNS};
use wrapping::Wrapping;

const LONGEST_ADVICE: usize = 4096;

#[derive(Default)]
pub struct TextReader {
    run: Run,
    headings: Headings,
    wrapping: Wrapping,
    launch: Option<OpenLaunch>,
    /// `None` between tables.
    table: Option<OpenTable>,
    /// The paragraph of advice that is being read.
    advice: String,
    /// The last line had only the start of the titles. If they were wrapped, the rest comes next.
    awaits_end_of_titles: bool,
}

/// What holds for the launches that follow.
#[derive(Clone, Default)]
struct Run {
    process: String,
    launch_count: usize,
    /// A summary for each GPU names it once, and lists its attributes before its launches.
    architecture: String,
    device: String,
    /// The profiler has warned that the next launch is of a debug build.
    next_is_debug_build: bool,
}

struct OpenLaunch {
    index: LaunchIndex,
    first_line: usize,
    /// What it started with, a section or a row. If that comes again, a heading is missing.
    start: Option<String>,
}

/// Whether a process's or a launch's output starts with this line.
pub fn is_start(line: &str) -> bool {
    matches!(Kind::of(line.trim()), Kind::Process(_)) || heading::may_end_heading(line)
}

impl TextReader {
    /// For lines that have another prefix, and may yet be of the same process.
    pub fn successor(&self) -> Self {
        Self { run: self.run.clone(), ..Self::default() }
    }

    pub fn has_launch(&self) -> bool {
        self.launch.is_some() || self.headings.is_waiting()
    }

    pub fn read_line(&mut self, line: Line, collector: &mut Collector) {
        let text = line.text.trim();
        if text.is_empty() && !self.wrapping.is_blank_part_of_row(line.text) {
            self.table.iter_mut().filter(|_| line.ended).for_each(OpenTable::read_blank_line);
            return;
        }
        let lacks_end_of_titles =
            std::mem::replace(&mut self.awaits_end_of_titles, kind::is_start_of_titles(text));
        if self.headings.continue_with(line.text) || self.wrapping.continues_rule(line.text) {
            return;
        }
        let kind = Kind::of(text);
        if kind != Kind::Other {
            self.headings.forget_loose_lines();
            if let Some((number, row)) = self.wrapping.take_held() {
                self.read_row(Line { number, text: &row, ..line }, collector);
            }
        }
        match kind {
            Kind::Process(name) => {
                self.end_launch(collector);
                self.run = Run { process: name.into(), ..Run::default() };
            }
            Kind::Gpu { architecture } => {
                self.end_launch(collector);
                self.run.architecture = architecture.into();
            }
            Kind::DebugWarning => self.run.next_is_debug_build = true,
            Kind::Section => self.begin_section(line, collector),
            Kind::TableName => self.begin_table(OpenTable::in_section(), collector),
            Kind::Titles { is_summary } => {
                if self.table.as_ref().is_none_or(OpenTable::has_rows) {
                    self.begin_table(OpenTable::default(), collector);
                }
                self.table.get_or_insert_default().read_titles(is_summary);
            }
            // Advice has rules between its parts, and tables of its own.
            Kind::Rule if !self.advice.is_empty() => {}
            Kind::Rule => {
                self.read_rule(line);
                self.table.iter_mut().for_each(|table| table.is_clipped |= lacks_end_of_titles);
            }
            Kind::Advice => {
                self.end_table(collector);
                self.advice = text.into();
            }
            Kind::Elision => self.read_elision(line.number, collector),
            Kind::Other => self.read_other(line, collector),
        }
    }

    fn begin_section(&mut self, line: Line, collector: &mut Collector) {
        self.begin_table(OpenTable::in_section(), collector);
        self.launch_for(line.number, line.text.trim(), collector);
    }

    fn begin_table(&mut self, table: OpenTable, collector: &mut Collector) {
        self.end_table(collector);
        self.table = Some(table);
    }

    fn read_rule(&mut self, line: Line) {
        let table = self.table.get_or_insert_with(OpenTable::after_rule);
        if table.has_rows() {
            self.table = None;
        } else {
            table.read_rule(line);
        }
        self.wrapping.saw_rule(line.text);
    }

    fn read_elision(&mut self, line: usize, collector: &mut Collector) {
        if let (Some(launch), Some(table)) = (&self.launch, &mut self.table)
            && table.read_elision()
        {
            mark_excerpt(launch.index, line, collector);
        }
    }

    fn read_other(&mut self, line: Line, collector: &mut Collector) {
        if let Some(heading) = self.headings.ended_by(line) {
            self.end_launch(collector);
            self.headings.wait_with(heading);
            self.table = None;
            return;
        }
        if !self.advice.is_empty() {
            if self.advice.len() < LONGEST_ADVICE {
                self.advice += line.text.trim();
            }
        } else if let Some(table) = self.table.as_ref().filter(|_| self.wrapping.is_wrapped()) {
            self.read_wrapped(line, table.is_summary, collector);
        } else {
            self.read_row(line, collector);
        }
    }

    fn read_wrapped(&mut self, line: Line, is_summary: bool, collector: &mut Collector) {
        let column_count = if is_summary { SUMMARY_COLUMNS } else { COLUMNS };
        if self.wrapping.cannot_be_undone(column_count) {
            self.table.iter_mut().for_each(|table| table.read_row(line, false));
            let launch = self.launch_for(line.number, "", collector);
            let warning = "this table was wrapped and has lost its spaces, so it is left out";
            return collector.mark_partial(launch, line.number, warning.into());
        }
        let lexicon = collector.lexicon;
        let is_whole =
            |text: &str| Row::of(text, lexicon).is_none_or(|row| row.value(is_summary).is_some());
        if let Some((number, row)) = self.wrapping.join(line, column_count, is_whole) {
            self.read_row(Line { number, text: &row, ..line }, collector);
        }
    }

    fn read_row(&mut self, line: Line, collector: &mut Collector) {
        // Titles and prose can start with a metric's label too.
        let row = Row::of(line.text, collector.lexicon).filter(|row| match &self.table {
            Some(table) => row.has_number() || (table.has_rule() && row.has_columns()),
            None => row.stands_alone(self.has_launch(), collector.lexicon),
        });
        if let Some(table) = &mut self.table {
            table.read_row(line, row.is_some());
            if table.is_cut {
                return;
            }
        }
        if let Some(device) = line.text.trim_start().strip_prefix(DEVICE_NAME) {
            return self.read_device(line.number, device.trim(), collector);
        }
        let is_attribute_of_gpu = !self.run.architecture.is_empty() && !self.has_launch();
        let Some(row) = row.filter(|_| !is_attribute_of_gpu) else { return };
        let is_summary = self.table.as_ref().is_some_and(|table| table.is_summary);
        let launch = self.launch_for(line.number, row.key(), collector);
        if self.table.as_ref().is_some_and(|table| table.is_clipped) {
            let warning = "the lines of this table are cut off at the right, so it is left out";
            return collector.mark_partial(launch, line.number, warning.into());
        }
        match row.value(is_summary) {
            Some(value) => {
                let (text, unit) = (value.text, row.unit(&value, collector.lexicon));
                collector.add_cell(launch, Cell { line: line.number, name: row.name, unit, text });
            }
            None => collector.lose_metric(launch, line.number, row.name, "this row has no number"),
        }
    }

    fn read_device(&mut self, line: usize, name: &str, collector: &mut Collector) {
        if self.has_launch() {
            let launch = self.launch_for(line, DEVICE_NAME, collector);
            collector.set_device(launch, name.split("  ").next().unwrap_or(name));
        } else {
            self.run.device = name.into();
        }
    }

    /// The launch that a section or a row belongs to. It begins here if its heading is waiting, if
    /// a table was pasted without one, or if the open launch has had this section or row already.
    fn launch_for(&mut self, line: usize, part: &str, collector: &mut Collector) -> LaunchIndex {
        if let Some(launch) = &self.launch
            && launch.start.as_deref().is_none_or(|start| start != part || part.is_empty())
        {
            return launch.index;
        }
        let heading = self.headings.take_waiting().unwrap_or_else(|| LaunchHeading::none(line));
        let index = self.begin_launch(&heading, collector);
        let is_in_body = self.table.as_ref().is_some_and(|table| table.is_in_section)
            && !part.starts_with("Section:");
        let start = (!is_in_body).then(|| part.to_owned());
        self.launch = Some(OpenLaunch { index, first_line: heading.line, start });
        index
    }

    fn begin_launch(&mut self, heading: &LaunchHeading, collector: &mut Collector) -> LaunchIndex {
        let parts = heading.parts();
        let Run { process, device, architecture, .. } = &self.run;
        let architecture = parts.architecture.unwrap_or(architecture);
        let name = &parts.name;
        let line = heading.line;
        let index =
            collector.begin_launch(line, Heading { id: "", name, architecture, device, process });
        for (label, text) in [("Grid Size", parts.grid), ("Block Size", parts.block)] {
            if let (Some(name), Some(text)) = (collector.lexicon.named(label), text) {
                collector.add_cell(index, Cell { line, name, unit: "", text });
            }
        }
        if std::mem::take(&mut self.run.next_is_debug_build) {
            collector.mark_debug_build(index);
        }
        self.run.launch_count += 1;
        index
    }

    /// Something else starts. A table that still lacks its closing rule was trimmed by hand.
    fn end_table(&mut self, collector: &mut Collector) {
        let (table, advice) = (self.table.take(), std::mem::take(&mut self.advice));
        let Some(launch) = &self.launch else { return };
        if let Some(line) = table.as_ref().and_then(OpenTable::breaks_off_at) {
            mark_excerpt(launch.index, line, collector);
        }
        if !advice.is_empty() {
            collector.add_advice(launch.index, &advice);
        }
    }

    fn end_launch(&mut self, collector: &mut Collector) {
        if let Some((number, text)) = self.wrapping.take_held() {
            self.read_row(Line { number, text: &text, whole: &text, ended: true }, collector);
        }
        // A heading with no row that we know under it is a launch all the same.
        if let Some(heading) = self.headings.take_waiting().filter(LaunchHeading::is_certain) {
            let index = self.begin_launch(&heading, collector);
            self.launch = Some(OpenLaunch { index, first_line: heading.line, start: None });
        }
        self.end_table(collector);
        self.launch = None;
    }

    pub fn finish(mut self, collector: &mut Collector) {
        if self.table.is_none()
            && let Some(heading) = self.headings.take_waiting()
        {
            if heading.is_certain() {
                collector.drop_truncated(None, heading.line);
            }
            return;
        }
        let Some(OpenLaunch { index, first_line, .. }) = self.launch else {
            return self.end_launch(collector);
        };
        let stops_short = self.run.launch_count > 1 && collector.stops_short(index);
        let cut_at = self.table.as_ref().and_then(|table| table.truncated_at(stops_short));
        let name = collector.quoted_name(index);
        match cut_at {
            Some(line) if collector.launch_count() > 1 => {
                return collector.drop_truncated(Some(index), line);
            }
            Some(line) => {
                self.table = None;
                let warning = format!("the file is truncated, so {name} lacks some metrics");
                collector.mark_partial(index, line, warning);
            }
            None if stops_short && !self.run.process.is_empty() => {
                let warning = format!("{name} lacks the last metrics of the launch before it");
                collector.mark_partial(index, first_line, warning);
            }
            None => {}
        }
        self.end_launch(collector);
    }
}

fn mark_excerpt(launch: LaunchIndex, line: usize, collector: &mut Collector) {
    let name = collector.quoted_name(launch);
    let warning =
        format!("this is an excerpt: a table of {name} breaks off, so some metrics are unknown");
    collector.mark_partial(launch, line, warning);
}
