//! Finds the header and the rows of Nsight's CSV among other output. It knows no metrics.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::cells::{Cells, has_open_quote, is_blank, is_blank_word, is_title, without_padding};
use crate::advise::saved::Line;

const KERNEL_TITLES: [&str; 3] = ["Kernel Name", "Demangled Name", "Function Name"];
/// A row may follow the program's own output on one line. It starts within this many quotes.
const MOST_QUOTES_SKIPPED: usize = 8;

/// A table's header, and the row that was read last.
pub struct Rows {
    titles: Cells,
    row: Cells,
    delimiter: u8,
    is_quoted: bool,
    /// It has spaces around its quoted cells.
    is_padded: bool,
    kernel_column: Option<usize>,
    /// The first column is an ID, as it is until a tool deletes or moves columns.
    starts_with_id: bool,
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
    /// For a line with a kernel's, a metric's or a counter's title before a delimiter.
    pub fn of_header(line: &str) -> Option<Self> {
        static TITLE: LazyLock<Regex> = LazyLock::new(|| {
            let titles = r"(?:kernel|metric)[ _.]?name|(?:demangled|function) name|__[a-z0-9_.]+";
            Regex::new(&format!(r#"(?i-u:{titles})(?: \[[^\]]*\])? *"? *[,;\t|]"#))
                .expect("the pattern is valid")
        });
        let title = TITLE.find(line)?.as_str();
        let delimiter = *title.as_bytes().last()?;
        let line = without_padding(line);
        // The program's own output may lack a line end, and then comes before the first title.
        let start = ["\"ID\"", "\"Process ID\""].iter().find_map(|first| line.find(first));
        let start = start.filter(|&at| !line[..at].ends_with(char::from(delimiter)));
        let mut titles = Cells::new(delimiter);
        titles.split(line[start.unwrap_or(0)..].trim_start_matches(' '));
        Some(Self {
            row: Cells::new(delimiter),
            delimiter,
            is_quoted: title.contains('"'),
            is_padded: matches!(line, Cow::Owned(_)),
            kernel_column: KERNEL_TITLES.iter().find_map(|title| titles.column(title)),
            starts_with_id: ["ID", "Process ID"].iter().any(|id| is_title(titles.get(0), id)),
            titles,
        })
    }

    pub fn titles(&self) -> &Cells {
        &self.titles
    }

    pub fn row(&self) -> &Cells {
        &self.row
    }

    /// Empty if the table has no such column, or the cell stands for no value.
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.map(|column| self.row.get(column)).filter(|cell| !is_blank(cell)).unwrap_or("")
    }

    /// The same for a column of names, units or sentences.
    pub fn words(&self, column: Option<usize>) -> &str {
        Some(self.cell(column)).filter(|cell| !is_blank_word(cell)).unwrap_or("")
    }

    pub fn names_kernels(&self) -> bool {
        self.kernel_column.is_some()
    }

    pub fn kernel_name(&self) -> &str {
        self.words(self.kernel_column)
    }

    pub fn has_number(&self) -> bool {
        self.row.all().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Makes `line` the current row, if it is one. A whole row has at least `least_cells`.
    pub fn read(&mut self, line: Line, least_cells: usize) -> RowKind {
        let text = if self.is_padded { without_padding(line.text) } else { line.text.into() };
        let text = text.trim_start_matches(' ');
        let start = self.start_after_number(text.as_bytes());
        let text = &text[start.unwrap_or(0)..];
        if start.is_none() && !text.as_bytes().contains(&self.delimiter) {
            return RowKind::NotARow;
        }
        self.row.split(text);
        if self.is_header() || (start.is_none() && !self.is_row_without_number()) {
            return RowKind::NotARow;
        }
        // pandas takes the header of a second run for a row.
        if self.kernel_column.is_some_and(|at| self.row.get(at) == self.titles.get(at)) {
            return RowKind::Ignored;
        }
        // A Markdown table has a row of dashes under its header.
        if line.ended && self.row.all().all(|cell| cell.is_empty() || cell.contains("--")) {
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
        if self.is_quoted && !text.contains('"') {
            return RowKind::Ignored;
        }
        let has_process_id = self.row.count() > 2 && self.row.get(1).parse::<u32>().is_ok();
        let reaches_past_kernel = self.row.count() > self.kernel_column.unwrap_or(0) + 1;
        if has_process_id || reaches_past_kernel { RowKind::Malformed } else { RowKind::Ignored }
    }

    /// Under a header with an index, the next header too starts with an empty cell.
    fn is_header(&self) -> bool {
        !self.row.get(0).starts_with(|c: char| c.is_ascii_digit())
            && self.row.all().any(|cell| {
                let mut titles = KERNEL_TITLES.iter().chain(&["Metric Name", "Metric Unit"]);
                titles.any(|title| is_title(cell, title))
            })
    }

    fn is_row_without_number(&self) -> bool {
        if self.starts_with_id {
            return is_blank(self.row.get(0));
        }
        self.row.count() * 2 > self.titles.count() && self.row.get(0) != self.titles.get(0)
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

    /// Where a row starts whose first cell is a number, or is empty as in the row of units.
    fn start_after_number(&self, line: &[u8]) -> Option<usize> {
        if after_number(line).starts_with(&[self.delimiter]) {
            return Some(0);
        }
        if !self.is_quoted {
            return None;
        }
        let quotes = memchr::memchr_iter(b'"', line).take(MOST_QUOTES_SKIPPED);
        let follows_cell = |at: usize| line[..at].ends_with(&[b'"', self.delimiter]);
        let mut quotes = quotes.filter(|&at| at == 0 || (self.starts_with_id && !follows_cell(at)));
        quotes.find(|&at| after_number(&line[at + 1..]).starts_with(&[b'"', self.delimiter]))
    }
}

/// pandas writes an ID as `1.0` in a column that has an empty cell, and as `1,0` in some locales.
fn after_number(bytes: &[u8]) -> &[u8] {
    let length = bytes.iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    match &bytes[length..] {
        [b',', b'0', rest @ ..] if matches!(rest.first(), Some(b';' | b'\t')) => rest,
        [b' ', rest @ ..] => &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..],
        rest => rest,
    }
}
