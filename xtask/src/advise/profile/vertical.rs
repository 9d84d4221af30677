//! The graphical profiler's CSV: a row for each metric, and a column for each launch.

use super::cells::{Cells, DELIMITERS, has_open_quote, name_and_unit};
use super::collector::{Collector, DEVICE_NAME, Heading};
use crate::advise::saved::Line;
use crate::analysis::lexicon::{Lexicon, Name};

/// A dump of every counter is longer than this, and sorted, so it ends with these.
const DUMP_ROWS: usize = 100;
const LAST_IN_A_DUMP: [&str; 2] = ["smsp__warps", "thread_"];

pub struct Vertical {
    cells: Cells,
    first_line: usize,
    row_count: usize,
    launches: Vec<LaunchColumn>,
    truncated_at: Option<usize>,
}

/// No launch is whole before the last row, so its cells wait here.
#[derive(Default)]
struct LaunchColumn {
    id: String,
    kernel: String,
    device: String,
    process: String,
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
        let rest = line.text.strip_prefix("ID").or(line.text.strip_prefix("\"ID\""))?;
        let delimiter = rest.bytes().next().filter(|byte| DELIMITERS.contains(byte))?;
        let mut cells = Cells::new(delimiter);
        cells.split(line.text);
        let ids = cells.all().skip(1).take_while(|id| id.parse::<u64>().is_ok());
        let launches: Vec<_> =
            ids.map(|id| LaunchColumn { id: id.into(), ..LaunchColumn::default() }).collect();
        if launches.is_empty() {
            return None;
        }
        Some(Self { cells, first_line: line.number, row_count: 0, launches, truncated_at: None })
    }

    pub fn read_row(&mut self, line: Line, lexicon: &Lexicon) {
        self.cells.split(line.text);
        self.row_count += 1;
        let (title, unit) = name_and_unit(self.cells.get(0));
        let ends_early = self.row_count > DUMP_ROWS
            && !LAST_IN_A_DUMP.iter().any(|last| title.starts_with(last));
        if !line.ended && self.cells.count() > 1 && (ends_early || has_open_quote(line.text)) {
            self.truncated_at = Some(line.number);
        }
        let name = lexicon.named(title);
        for (launch, text) in self.launches.iter_mut().zip(self.cells.all().skip(1)) {
            match title {
                "Function Name" | "Demangled Name" if launch.kernel.is_empty() => {
                    launch.kernel = text.into()
                }
                "Device Name" | DEVICE_NAME => launch.device = text.into(),
                // Written as `[1234] name`.
                "Process" => {
                    launch.process = text.split_once("] ").map_or(text, |(_, name)| name).into()
                }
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
            collector.begin_launch(self.first_line, heading);
            for cell in &launch.cells {
                collector.add_cell(cell.line, cell.name, &cell.unit, &cell.text);
            }
            if let Some(line) = self.truncated_at {
                collector.drop_truncated_launch(line);
            }
        }
    }
}

impl LaunchColumn {
    /// Empty if unknown.
    fn architecture(&self) -> String {
        if self.capability_major.is_empty() || self.capability_minor.is_empty() {
            return String::new();
        }
        format!("{}.{}", self.capability_major, self.capability_minor)
    }
}
