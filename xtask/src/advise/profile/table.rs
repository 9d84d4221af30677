//! CSV with a header: a row for each metric (the details page, or a summary), or for each launch
//! (the raw page). Columns are found by their titles, which outlast their positions.

use super::cells::{Cells, name_and_unit};
use super::collector::{Collector, DEVICE_NAME, Heading};
use super::rows::{RowKind, Rows};
use crate::advise::saved::Line;
use crate::analysis::lexicon::{Lexicon, Name};

/// A summary has no ID, so all of these tell one launch from the next.
const KEY_TITLES: [&str; 6] =
    ["ID", "Process ID", "Kernel Name", "Block Size", "Grid Size", "Device"];

pub struct Table {
    rows: Rows,
    id_column: Option<usize>,
    architecture_column: Option<usize>,
    device_column: Option<usize>,
    process_column: Option<usize>,
    /// Every counter on the raw page. On the details page, only the grid's and the block's size.
    metric_columns: Vec<MetricColumn>,
    /// `None` on the raw page.
    details: Option<DetailsColumns>,
    /// On the details page, the key of the launch that is being read.
    launch_key: Vec<String>,
    awaits_units: bool,
}

struct MetricColumn {
    index: usize,
    name: Name,
    unit: String,
}

/// The columns of a table with a row for each metric.
struct DetailsColumns {
    key: Vec<usize>,
    metric: usize,
    unit: Option<usize>,
    value: usize,
    advice: Option<usize>,
}

impl Table {
    pub fn of_header(line: &str, lexicon: &Lexicon) -> Option<Self> {
        let rows = Rows::of_header(line)?;
        let titles = rows.titles();
        let mut metric_columns = Vec::new();
        for (index, title) in titles.all().enumerate() {
            let (name, unit) = name_and_unit(title);
            if let Some(name) = lexicon.named(name) {
                metric_columns.push(MetricColumn { index, name, unit: unit.to_owned() });
            }
        }
        let details = match titles.position("Metric Name") {
            Some(metric) => Some(DetailsColumns {
                key: KEY_TITLES.iter().filter_map(|title| titles.position(title)).collect(),
                metric,
                unit: titles.position("Metric Unit"),
                value: titles.position("Metric Value").or(titles.position("Average"))?,
                advice: titles.position("Rule Description"),
            }),
            None => None,
        };
        let titles_have_units = titles.all().any(|title| title.ends_with(']'));
        Some(Self {
            id_column: titles.position("ID"),
            architecture_column: titles.position("CC"),
            device_column: titles.position(DEVICE_NAME).or(titles.position("Device Name")),
            process_column: titles.position("Process Name"),
            metric_columns,
            awaits_units: details.is_none() && !titles_have_units,
            details,
            launch_key: Vec::new(),
            rows,
        })
    }

    /// False if the line is no row of this table.
    pub fn read_row(&mut self, line: Line, collector: &mut Collector) -> bool {
        let least_cells = match &self.details {
            Some(details) => details.value + 1,
            None => self.rows.titles().count(),
        };
        match self.rows.read(line, least_cells) {
            RowKind::Whole if self.details.is_some() => self.details_row(line.number, collector),
            RowKind::Whole if self.rows.is_units_row() => self.units_row(),
            RowKind::Whole => self.raw_row(line.number, collector),
            RowKind::Truncated => self.truncated_row(line.number, collector),
            RowKind::Malformed => {
                let fault = self.rows.width_fault();
                collector.warn(line.number, format!("{fault}, so it is left out"));
            }
            RowKind::Ignored => {}
            RowKind::NotARow => {
                // Nothing says whose row it was. The collector checks the last launch at the end.
                if self.rows.is_cut_in_first_cell(line) {
                    collector.warn(line.number, "the file is truncated");
                }
                return false;
            }
        }
        true
    }

    fn units_row(&mut self) {
        if !self.awaits_units {
            return;
        }
        self.awaits_units = false;
        for column in &mut self.metric_columns {
            column.unit = self.rows.row().get(column.index).to_owned();
        }
    }

    fn raw_row(&mut self, line: usize, collector: &mut Collector) {
        if self.awaits_units {
            self.awaits_units = false;
            collector.warn(line, "the row of units is missing, so times and sizes are unknown");
            let lexicon = collector.lexicon;
            self.metric_columns
                .retain(|column| !lexicon.metric(column.name.metric).unit.is_scaled());
        }
        self.begin_launch(line, collector);
        collector.end_launch();
    }

    fn details_row(&mut self, line: usize, collector: &mut Collector) {
        let Some(details) = &self.details else { return };
        let row = self.rows.row();
        if !details.key_of(row).eq(&self.launch_key) {
            self.launch_key = details.key_of(row).map(String::from).collect();
            self.begin_launch(line, collector);
        }
        let label = row.get(details.metric);
        if label.is_empty() {
            collector.add_advice(self.optional_cell(details.advice));
        } else if label == DEVICE_NAME {
            collector.set_device(row.get(details.value));
        } else {
            let unit = self.optional_cell(details.unit);
            collector.add_labelled(line, label, unit, row.get(details.value));
        }
    }

    fn truncated_row(&self, line: usize, collector: &mut Collector) {
        if !self.may_continue_launch() {
            collector.end_launch();
        }
        collector.drop_truncated_launch(line);
    }

    /// Whether what is left of a truncated row agrees with the launch that is being read.
    fn may_continue_launch(&self) -> bool {
        let Some(details) = &self.details else { return false };
        let row = self.rows.row();
        let whole_cells = row.count().saturating_sub(1);
        let mut key = details.key.iter().zip(&self.launch_key);
        key.all(|(&column, expected)| column >= whole_cells || row.get(column) == expected)
    }

    fn begin_launch(&self, line: usize, collector: &mut Collector) {
        let heading = Heading {
            id: self.optional_cell(self.id_column),
            name: self.rows.kernel_name(),
            architecture: self.optional_cell(self.architecture_column),
            device: self.optional_cell(self.device_column),
            process: self.optional_cell(self.process_column),
        };
        collector.begin_launch(line, heading);
        for column in &self.metric_columns {
            collector.add_cell(line, column.name, &column.unit, self.rows.row().get(column.index));
        }
    }

    fn optional_cell(&self, column: Option<usize>) -> &str {
        column.map_or("", |column| self.rows.row().get(column))
    }
}

impl DetailsColumns {
    fn key_of<'a>(&'a self, row: &'a Cells) -> impl Iterator<Item = &'a str> {
        self.key.iter().map(|&column| row.get(column))
    }
}
