//! Joins the rows of a table that a narrow terminal or a mail program has wrapped.
//! Its rule shows where and how, since it is as wide as the rows and so was wrapped too.

use super::kind::is_dashes;
use crate::advise::saved::Line;

#[derive(Default)]
pub struct Wrapping {
    rule: WrappedRule,
    follows_rule: bool,
    /// The start of a row, and its line's number.
    held: Option<(usize, String)>,
}

/// The latest rule.
#[derive(Default)]
struct WrappedRule {
    first_width: usize,
    whole_width: usize,
    /// Its runs of dashes. A break within a column makes two of one.
    runs: usize,
    is_indented: bool,
    /// The indentation of each piece after the first.
    indents: Vec<usize>,
}

impl WrappedRule {
    /// What was put before every line after the wrapping, as for a code block in Markdown.
    fn margin(&self) -> usize {
        self.indents.iter().copied().min().unwrap_or(0)
    }
}

impl Wrapping {
    pub fn saw_rule(&mut self, rule: &str) {
        let width = rule.trim_end().len();
        self.rule = WrappedRule {
            first_width: width,
            whole_width: width,
            runs: rule.split_ascii_whitespace().count(),
            is_indented: rule.starts_with("  "),
            indents: Vec::new(),
        };
        self.follows_rule = true;
    }

    /// True if the line is the rest of the rule above it.
    pub fn continues_rule(&mut self, line: &str) -> bool {
        self.follows_rule = self.follows_rule && is_dashes(line);
        if self.follows_rule {
            self.rule.whole_width += line.len();
            self.rule.indents.push(indent(line));
            self.rule.runs += line.split_ascii_whitespace().count();
        }
        self.follows_rule
    }

    pub fn is_wrapped(&self) -> bool {
        self.rule.whole_width > self.rule.first_width
    }

    /// The gap between two columns can fill a whole line.
    pub fn is_blank_part_of_row(&self, blank_line: &str) -> bool {
        self.held.is_some() && blank_line.len() >= self.rule.first_width
    }

    fn breaks_words(&self, column_count: usize) -> bool {
        self.rule.runs > column_count
    }

    /// Without their widths, nothing shows which lines end in the middle of a number.
    pub fn cannot_be_undone(&self, column_count: usize) -> bool {
        self.breaks_words(column_count) && !self.rule.is_indented
    }

    /// The row that this line ends, if it ends one. `is_whole` says whether a row has its values.
    pub fn join(
        &mut self,
        line: Line,
        column_count: usize,
        is_whole: impl Fn(&str) -> bool,
    ) -> Option<(usize, String)> {
        let (number, mut row) = self.held.take().unwrap_or((line.number, String::new()));
        let margin = if self.breaks_words(column_count) { self.rule.margin() } else { 0 };
        row += if row.is_empty() { line.text } else { &line.text[margin.min(indent(line.text))..] };
        let is_broken_here = self.breaks_words(column_count)
            && line.text.len() >= self.rule.first_width
            && row.len() < self.rule.whole_width - margin * self.rule.indents.len();
        if !is_broken_here {
            if is_whole(&row) {
                return Some((number, row));
            }
            row += "  ";
        }
        self.held = Some((number, row));
        None
    }

    pub fn take_held(&mut self) -> Option<(usize, String)> {
        self.held.take()
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}
