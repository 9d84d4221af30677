//! Follows one table of text from its start, to tell a whole one from one that breaks off.

use super::row;
use crate::advise::saved::Line;

/// Name, unit and value.
pub const COLUMNS: usize = 3;
/// Name, unit, minimum, maximum and average.
pub const SUMMARY_COLUMNS: usize = 5;

#[derive(Default)]
pub struct OpenTable {
    /// Its rows give a minimum, a maximum and an average.
    pub is_summary: bool,
    pub is_in_section: bool,
    /// The input ends in the middle of its last line.
    pub is_cut: bool,
    /// Its lines were cut at one width, as by `less -S`, so a value may lack its last digits.
    pub is_clipped: bool,
    /// The profiled program may print tables too.
    is_nsights: bool,
    /// The raw page's table starts with its titles instead, and no rule closes it.
    starts_with_rule: bool,
    /// Of its rules, the lines of dashes.
    width: Option<usize>,
    column_count: usize,
    /// Its spaces were collapsed, so a narrow row is no sign of a cut.
    has_narrow_rows: bool,
    last_row: Option<usize>,
    /// Its last line, if no other text has followed that.
    ends_at: Option<usize>,
    /// Someone has marked where rows were deleted.
    is_elided: bool,
}

impl OpenTable {
    pub fn in_section() -> Self {
        Self { is_in_section: true, is_nsights: true, ..Self::after_rule() }
    }

    pub fn after_rule() -> Self {
        Self { starts_with_rule: true, ..Self::default() }
    }

    pub fn has_rows(&self) -> bool {
        self.last_row.is_some()
    }

    pub fn has_rule(&self) -> bool {
        self.width.is_some()
    }

    fn needs_closing(&self) -> bool {
        self.is_nsights && self.starts_with_rule && self.column_count > 1 && !self.is_elided
    }

    pub fn read_titles(&mut self, is_summary: bool) {
        self.is_nsights = true;
        self.is_summary = is_summary;
    }

    pub fn read_rule(&mut self, line: Line) {
        self.column_count = line.text.split_ascii_whitespace().count();
        self.is_summary |= self.column_count == SUMMARY_COLUMNS;
        self.width = Some(line.text.trim_end().len());
        self.ends_at = Some(line.number);
    }

    pub fn read_blank_line(&mut self) {
        if !self.needs_closing() {
            self.ends_at = None;
        }
    }

    /// False if the dots are not among its rows.
    pub fn read_elision(&mut self) -> bool {
        let is_within = self.has_rows() && self.ends_at.take().is_some();
        self.is_elided |= is_within;
        is_within
    }

    /// For any line that is none of the above. `is_known` if it is the row of a metric that we read.
    pub fn read_row(&mut self, line: Line, is_known: bool) {
        let is_row = is_known || row::looks_like_one(line.text);
        self.is_nsights |= is_known;
        // Values are set flush right, so a whole row is as wide as the rule.
        let is_narrow = self.width.is_some_and(|width| line.text.len() < width);
        let continues_table = is_known || (self.ends_at.is_some() && line.text.starts_with("  "));
        let must_go_on = self.needs_closing() || !self.has_narrow_rows;
        self.is_cut = self.is_nsights && !line.ended && is_narrow && continues_table && must_go_on;
        if is_row {
            self.has_narrow_rows |= is_narrow;
            self.last_row = Some(line.number);
        }
        self.ends_at = (is_row || self.is_cut).then_some(line.number);
    }

    /// Its last row, if it lacks its closing rule.
    pub fn breaks_off_at(&self) -> Option<usize> {
        self.last_row.filter(|_| self.needs_closing())
    }

    /// Where it was cut, given that the input has ended.
    pub fn truncated_at(&self, launch_stops_short: bool) -> Option<usize> {
        self.ends_at.filter(|_| {
            self.is_cut || self.needs_closing() || (self.is_nsights && launch_stops_short)
        })
    }
}
