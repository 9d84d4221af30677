//! One line of CSV as its cells. A file cannot be parsed whole, since other output is mixed in.

use std::borrow::Cow;
use std::sync::LazyLock;

use csv_core::{ReadRecordResult, ReaderBuilder};
use regex::Regex;

pub const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// Its buffers are reused from line to line.
pub struct Cells {
    parser: csv_core::Reader,
    /// The parser's output.
    bytes: Vec<u8>,
    /// The cells end to end.
    text: String,
    /// Where each cell ends in `text`. Only the first `count` are of this line.
    ends: Vec<usize>,
    count: usize,
}

impl Cells {
    pub fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { parser, bytes: Vec::new(), text: String::new(), ends: Vec::new(), count: 0 }
    }

    pub fn split(&mut self, line: &str) {
        // No line has more bytes or cells than this, so one pass always finishes.
        let room = (line.len() + 1).max(self.bytes.len());
        self.bytes.resize(room, 0);
        self.ends.resize(room, 0);
        self.parser.reset();
        let (result, _, written, cell_count) =
            self.parser.read_record(line.as_bytes(), &mut self.bytes, &mut self.ends);
        self.count = cell_count;
        if result == ReadRecordResult::InputEmpty {
            // Empty input ends the record, and with it the last cell.
            let (.., last) = self.parser.read_record(
                &[],
                &mut self.bytes[written..],
                &mut self.ends[cell_count..],
            );
            self.count += last;
        }
        self.text.clear();
        self.text += std::str::from_utf8(&self.bytes[..written]).unwrap_or_default();
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Empty past the last.
    pub fn get(&self, index: usize) -> &str {
        if index >= self.count {
            return "";
        }
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text.get(start..self.ends[index]).unwrap_or_default().trim_ascii()
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        (0..self.count).map(|index| self.get(index))
    }

    pub fn position(&self, text: &str) -> Option<usize> {
        self.all().position(|cell| cell == text)
    }

    pub fn column(&self, title: &str) -> Option<usize> {
        self.all().position(|cell| is_title(cell, title))
    }
}

/// A script may have respelled a title, as `kernel_name`, `Kernel.Name` or `KERNEL NAME`.
pub fn is_title(cell: &str, title: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" _.".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(cell).eq(letters(title))
}

/// Without the spaces between a delimiter and a quote, after which CSV takes the quote for text.
pub fn without_padding(line: &str) -> Cow<'_, str> {
    static PADDING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(") +([,;]) *|([,;]) +(")"#).expect("the pattern is valid"));
    PADDING.replace_all(line, "$1$2$3$4")
}

/// Whether it is empty, or what pandas, R or a person writes for an empty cell.
pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "NaN" | "nan" | "NA" | "<NA>" | "None" | "null")
        || cell.starts_with("Unnamed: ")
}

/// The same for a name or a unit, where a zero is what pandas' `fillna(0)` leaves.
pub fn is_blank_word(cell: &str) -> bool {
    is_blank(cell) || matches!(cell, "0" | "0.0")
}

pub fn has_open_quote(line: &str) -> bool {
    memchr::memchr_iter(b'"', line.as_bytes()).count() % 2 == 1
}

/// The graphical profiler writes `name [unit]`.
pub fn name_and_unit(title: &str) -> (&str, &str) {
    title.strip_suffix(']').and_then(|title| title.rsplit_once(" [")).unwrap_or((title, ""))
}
