//! The graphical profiler's CSV: a row for each metric, and a column for each launch.
//! A raw page that was transposed is the same, with its units in the second column.

use super::cells::{Cells, DELIMITERS, has_open_quote, is_blank, name_and_unit};
use super::collector::{Cell, Collector, DEVICE_NAME, Heading};
use super::number::parse_id;
use crate::advise::saved::Line;
use crate::analysis::lexicon::{Lexicon, Name};

/// A dump of every counter is longer than this, and sorted, so it ends with these.
const DUMP_ROWS: usize = 100;
const LAST_IN_A_DUMP: [&str; 2] = ["smsp__warps", "thread_"];

pub struct Vertical {
    cells: Cells,
    first_line: usize,
    row_count: usize,
    has_unit_column: bool,
    launches: Vec<LaunchColumn>,
    truncated_at: Option<usize>,
    /// It has a column for each metric of each launch.
    is_details_page: bool,
}

/// No launch is whole before the last row, so its cells wait here.
#[derive(Default)]
struct LaunchColumn {
    id: String,
    kernel: String,
    device: String,
    process: String,
    capability: String,
    capability_major: String,
    capability_minor: String,
    cells: Vec<MetricCell>,
}

struct MetricCell {
    line: usize,
    name: Name,
    unit: String,
    text: String,
}

impl Vertical {
    /// The first row is `ID`, and then each launch's number.
    pub fn of_first_row(line: Line) -> Option<Self> {
        let text = line.text.trim_start_matches(' ');
        let rest = text.strip_prefix("ID").or(text.strip_prefix("\"ID\""))?;
        let delimiter = rest.bytes().next().filter(|byte| DELIMITERS.contains(byte))?;
        let mut cells = Cells::new(delimiter);
        cells.split(text);
        let has_unit_column = is_blank(cells.get(1));
        let ids = cells.all().skip(1 + usize::from(has_unit_column));
        let ids = ids.take_while(|id| parse_id(id).is_some());
        let launches: Vec<_> =
            ids.map(|id| LaunchColumn { id: id.into(), ..LaunchColumn::default() }).collect();
        if launches.is_empty() {
            return None;
        }
        Some(Self {
            cells,
            first_line: line.number,
            row_count: 0,
            has_unit_column,
            launches,
            truncated_at: None,
            is_details_page: false,
        })
    }

    pub fn read_row(&mut self, line: Line, lexicon: &Lexicon) {
        self.cells.split(line.text.trim_start_matches(' '));
        self.row_count += 1;
        let (title, mut unit) = name_and_unit(self.cells.get(0));
        if self.has_unit_column && !is_blank(self.cells.get(1)) {
            unit = self.cells.get(1);
        }
        let ends_early = self.row_count > DUMP_ROWS
            && !LAST_IN_A_DUMP.iter().any(|last| title.starts_with(last));
        if !line.ended && self.cells.count() > 1 && (ends_early || has_open_quote(line.text)) {
            self.truncated_at = Some(line.number);
        }
        self.is_details_page |= title == "Metric Value";
        let name = lexicon.named(title);
        let values = self.cells.all().skip(1 + usize::from(self.has_unit_column));
        for (launch, text) in self.launches.iter_mut().zip(values) {
            match title {
                "Kernel Name" | "Function Name" | "Demangled Name" if launch.kernel.is_empty() => {
                    launch.kernel = text.into()
                }
                "Device Name" | DEVICE_NAME => launch.device = text.into(),
                // Written as `[1234] name`.
                "Process" | "Process Name" => {
                    launch.process = text.split_once("] ").map_or(text, |(_, name)| name).into()
                }
                "CC" => launch.capability = text.into(),
                "device__attribute_compute_capability_major" => {
                    launch.capability_major = text.into()
                }
                "device__attribute_compute_capability_minor" => {
                    launch.capability_minor = text.into()
                }
                _ => {
                    let Some(name) = name else { continue };
                    launch.cells.push(MetricCell {
                        line: line.number,
                        name,
                        unit: unit.into(),
                        text: text.into(),
                    });
                }
            }
        }
    }

    pub fn finish(self, collector: &mut Collector) {
        if self.is_details_page {
            let warning = "this details page was transposed, so it is left out; transpose it back";
            return collector.warnings.add(self.first_line, warning);
        }
        for launch in &self.launches {
            // Any table of numbers may have a row that is titled `ID`.
            if launch.kernel.is_empty() && launch.cells.is_empty() {
                continue;
            }
            let heading = Heading {
                id: &launch.id,
                name: &launch.kernel,
                architecture: &launch.architecture(),
                device: &launch.device,
                process: &launch.process,
            };
            let index = collector.begin_launch(self.first_line, heading);
            for MetricCell { line, name, unit, text } in &launch.cells {
                collector.add_cell(index, Cell { line: *line, name: *name, unit, text });
            }
            if let Some(line) = self.truncated_at {
                collector.drop_truncated(Some(index), line);
            }
        }
    }
}

impl LaunchColumn {
    /// Empty if unknown.
    fn architecture(&self) -> String {
        match (parse_id(&self.capability_major), parse_id(&self.capability_minor)) {
            (Some(major), Some(minor)) => format!("{major}.{minor}"),
            _ => self.capability.clone(),
        }
    }
}
