//! Finds the header and the rows of Nsight's CSV among other output. It knows no metrics.

use super::cells::{Cells, DELIMITERS, has_open_quote};
use crate::advise::saved::Line;

const KERNEL_TITLES: [&str; 3] = ["Kernel Name", "Demangled Name", "Function Name"];
/// Every table of launches has one of these.
const IDENTIFYING_TITLES: [&str; 3] = ["ID", "Process ID", "Metric Name"];
/// A row may follow the program's own output on one line. It starts within this many quotes.
const MOST_QUOTES_SKIPPED: usize = 8;

/// A table's header, and the row that was read last.
pub struct Rows {
    titles: Cells,
    row: Cells,
    delimiter: u8,
    is_quoted: bool,
    kernel_column: usize,
}

/// What a line is to a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Whole,
    /// The input ends within this row.
    Truncated,
    /// It has too few or too many cells.
    Malformed,
    /// It starts as a row does, but is empty or is some other output.
    Ignored,
    NotARow,
}

impl Rows {
    pub fn of_header(line: &str) -> Option<Self> {
        let title_end =
            KERNEL_TITLES.iter().find_map(|title| Some(line.find(title)? + title.len()))?;
        let is_quoted = line[title_end..].starts_with('"');
        let delimiter = *line.as_bytes().get(title_end + usize::from(is_quoted))?;
        if !DELIMITERS.contains(&delimiter) {
            return None;
        }
        // The program's own output may lack a line end, and then comes before the first title.
        let start = ["\"ID\"", "\"Process ID\""].iter().find_map(|first| line.find(first));
        let start = start.filter(|&at| !line[..at].ends_with(char::from(delimiter)));
        let mut titles = Cells::new(delimiter);
        titles.split(&line[start.unwrap_or(0)..]);
        if !titles.all().any(|title| IDENTIFYING_TITLES.contains(&title)) {
            return None;
        }
        let kernel_column = KERNEL_TITLES.iter().find_map(|title| titles.position(title))?;
        Some(Self { titles, row: Cells::new(delimiter), delimiter, is_quoted, kernel_column })
    }

    pub fn titles(&self) -> &Cells {
        &self.titles
    }

    pub fn row(&self) -> &Cells {
        &self.row
    }

    pub fn kernel_name(&self) -> &str {
        self.row.get(self.kernel_column)
    }

    /// On the raw page, the row of units comes first and has no ID.
    pub fn is_units_row(&self) -> bool {
        self.row.get(0).is_empty()
    }

    /// Makes `line` the current row, if it is one. A whole row has at least `least_cells`.
    pub fn read(&mut self, line: Line, least_cells: usize) -> RowKind {
        let Some(start) = self.start_of_row(line.text.as_bytes()) else {
            return RowKind::NotARow;
        };
        let text = &line.text[start..];
        self.row.split(text);
        if line.ended && self.row.all().all(str::is_empty) {
            return RowKind::Ignored;
        }
        let is_short = self.row.count() < least_cells;
        if !line.ended && (is_short || has_open_quote(text)) {
            return RowKind::Truncated;
        }
        let is_long = self.row.all().skip(self.titles.count()).any(|cell| !cell.is_empty());
        if !is_short && !is_long {
            return RowKind::Whole;
        }
        // The program's output and the tables within a section can start with a number too.
        let has_process_id = self.row.get(1).parse::<u32>().is_ok();
        if has_process_id || self.row.count() > self.kernel_column + 1 {
            RowKind::Malformed
        } else {
            RowKind::Ignored
        }
    }

    /// What is wrong with a malformed row.
    pub fn width_fault(&self) -> String {
        format!("this row has {} cells under {} titles", self.row.count(), self.titles.count())
    }

    /// Whether the input ends within a row's first cell, too early for `read` to see a row.
    pub fn is_cut_in_first_cell(&self, line: Line) -> bool {
        const LONGEST_FIRST_CELL: usize = 11;
        !line.ended
            && self.is_quoted
            && line.text.starts_with('"')
            && line.text.len() <= LONGEST_FIRST_CELL
    }

    /// A row starts with a number, or with the empty cell that begins the row of units.
    fn start_of_row(&self, line: &[u8]) -> Option<usize> {
        if after_digits(line).starts_with(&[self.delimiter]) {
            return Some(0);
        }
        if !self.is_quoted {
            return None;
        }
        let mut quotes = memchr::memchr_iter(b'"', line).take(MOST_QUOTES_SKIPPED);
        quotes.find(|&at| after_digits(&line[at + 1..]).starts_with(&[b'"', self.delimiter]))
    }
}

fn after_digits(bytes: &[u8]) -> &[u8] {
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    &bytes[digits..]
}
