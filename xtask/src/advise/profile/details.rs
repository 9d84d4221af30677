//! Tells which launch a row belongs to, in a table that has a row for each metric.

use std::collections::HashMap;

use super::cells::Cells;
use super::collector::Collector;
use super::draft::LaunchIndex;
use super::rows::Rows;
use crate::catalog::format::metric::Metric;

/// A summary has no ID, so all of these tell one launch from another.
const KEY_TITLES: [&str; 7] =
    ["ID", "Process ID", "Host Name", "Kernel Name", "Block Size", "Grid Size", "Device"];
/// These tell one row of a launch from another.
const ROW_TITLES: [&str; 5] =
    ["Metric Name", "Metric Unit", "Section Name", "Body Item Label", "Rule Description"];

pub struct Details {
    key_columns: Vec<usize>,
    row_columns: Vec<usize>,
    id_column: Option<usize>,
    process_column: Option<usize>,
    label_column: usize,
    unit_column: Option<usize>,
    value_column: usize,
    advice_column: Option<usize>,
    section_column: Option<usize>,
    /// By key, the latest launch that has it.
    launches: HashMap<Vec<String>, Begun>,
    /// The launch of the last row, and its key.
    current: Option<(Vec<String>, Begun)>,
    is_scattered: bool,
    /// A summary has each key once, and may have one label twice in a section.
    is_summary: bool,
}

#[derive(Clone)]
struct Begun {
    launch: LaunchIndex,
    line: usize,
    first_row: Vec<String>,
    /// It follows another launch of the same process, so the two have the same metrics.
    continues_run: bool,
    process: String,
}

/// The cells of one row. A row of advice has no label.
pub struct DetailsRow<'a> {
    pub label: &'a str,
    pub unit: &'a str,
    pub value: &'a str,
    pub advice: &'a str,
    pub section: &'a str,
}

impl Details {
    pub fn of_titles(titles: &Cells) -> Option<Self> {
        let columns =
            |wanted: &[&str]| wanted.iter().filter_map(|title| titles.column(title)).collect();
        Some(Self {
            label_column: titles.column("Metric Name")?,
            value_column: titles.column("Metric Value").or(titles.column("Average"))?,
            unit_column: titles.column("Metric Unit"),
            advice_column: titles.column("Rule Description"),
            section_column: titles.column("Section Name"),
            id_column: titles.column("ID"),
            process_column: titles.column("Process ID"),
            key_columns: columns(&KEY_TITLES),
            row_columns: columns(&ROW_TITLES),
            launches: HashMap::new(),
            current: None,
            is_scattered: false,
            is_summary: titles.column("Invocations").is_some(),
        })
    }

    pub fn has_units(&self) -> bool {
        self.unit_column.is_some()
    }

    /// Nsight leaves out the empty cells of advice at the end of a row.
    pub fn least_cells(&self) -> usize {
        self.value_column + 1
    }

    pub fn row<'a>(&self, rows: &'a Rows) -> DetailsRow<'a> {
        DetailsRow {
            label: rows.words(Some(self.label_column)),
            unit: rows.words(self.unit_column),
            value: rows.row().get(self.value_column),
            advice: rows.words(self.advice_column),
            section: rows.cell(self.section_column),
        }
    }

    pub fn current_launch(&self) -> Option<LaunchIndex> {
        self.current.as_ref().map(|(_, begun)| begun.launch)
    }

    /// `None` if the row starts a launch: its key is new, or its first row has come again, as it
    /// does when runs are joined or the IDs are deleted.
    pub fn launch_of(&mut self, row: &Cells, collector: &mut Collector) -> Option<LaunchIndex> {
        let may_repeat = !self.is_summary && (!self.is_scattered || self.id_column.is_none());
        let repeats =
            |begun: &Begun| may_repeat && cells(row, &self.row_columns).eq(&begun.first_row);
        if let Some((key, begun)) = &self.current
            && cells(row, &self.key_columns).eq(key)
        {
            return (!repeats(begun)).then_some(begun.launch);
        }
        let key: Vec<String> = cells(row, &self.key_columns).map(String::from).collect();
        let begun = self.launches.get(&key).filter(|begun| !repeats(begun))?.clone();
        self.is_scattered = true;
        collector.mark_scattered();
        self.current = Some((key, begun));
        self.current_launch()
    }

    /// `row` is the first of `launch`.
    pub fn remember(&mut self, row: &Cells, launch: LaunchIndex, line: usize) {
        let key: Vec<String> = cells(row, &self.key_columns).map(String::from).collect();
        let process = self.process_column.map_or("", |column| row.get(column)).to_owned();
        let continues_run = !self.launches.contains_key(&key)
            && self.current.as_ref().is_some_and(|(_, before)| before.process == process);
        let first_row = cells(row, &self.row_columns).map(String::from).collect();
        let begun = Begun { launch, line, first_row, continues_run, process };
        self.launches.insert(key.clone(), begun.clone());
        self.current = Some((key, begun));
    }

    /// The current launch, if what is left of a truncated row agrees with it.
    pub fn take_cut_launch(&mut self, row: &Cells) -> Option<LaunchIndex> {
        let (key, begun) = self.current.take()?;
        let whole_cells = row.count().saturating_sub(1);
        let mut pairs = self.key_columns.iter().zip(&key);
        pairs
            .all(|(&column, cell)| column >= whole_cells || row.get(column) == cell)
            .then_some(begun.launch)
    }

    pub fn finish(self, collector: &mut Collector) {
        if let Some((_, last)) = self.current
            && last.continues_run
            && !self.is_scattered
            && collector.stops_short(last.launch)
        {
            collector.drop_truncated(Some(last.launch), last.line);
        }
    }
}

impl DetailsRow<'_> {
    /// Two sections may use one label for different things, which only the unit tells apart otherwise.
    pub fn is_outside_section_of(&self, metric: &Metric) -> bool {
        let label = metric.on_screen.as_ref().filter(|label| label.name == self.label);
        label.is_some_and(|label| !label.section.starts_with(self.section))
    }
}

fn cells<'a>(row: &'a Cells, columns: &'a [usize]) -> impl Iterator<Item = &'a str> {
    columns.iter().map(|&column| row.get(column))
}
