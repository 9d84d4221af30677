//! Reads a user's profile or compiler log into launches. The layout is told by content, line by
//! line, so that noise may stand anywhere and a large file is never held whole.

pub(super) mod cells;
mod collector;
mod counters;
mod hints;
mod locale;
mod logged;
pub(super) mod number;
mod report;
mod report_extras;
mod rows;
pub(crate) mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod units;
mod vertical;

use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail};

use crate::advise::compiler_log;
pub use crate::advise::saved::{AtLine, MAX_LINE_BYTES};
use crate::advise::saved::{Content, Line};
use crate::analysis::lexicon::Lexicon;
use collector::Collector;
pub(crate) use counters::{CounterRow, read_counters};
pub use number::Decimal;
pub(super) use report::{Opened, open};
use source::{SourceLines, SourcePage};

/// One launch of a kernel, or one kernel of a compiler's log.
#[derive(Debug, PartialEq)]
pub struct Launch {
    /// Nsight's own ID where the layout has one, and else its position in the input, from 0.
    pub id: u64,
    /// The kernel's name as written. It holds no control character.
    pub name: Rc<str>,
    /// As written, such as `9.0` or `sm_90a`.
    pub architecture: Option<Rc<str>>,
    /// The GPU's name, such as `NVIDIA H100`. Only the raw page has it.
    pub device: Option<Rc<str>>,
    /// The name of the program that launched it, such as `python3.12`.
    pub process: Option<Rc<str>>,
    /// The profiler could not measure it.
    pub failed: bool,
    /// Each known metric's index in the [`Lexicon`], and its value in base units.
    pub measured: Box<[(u32, f64)]>,
    /// What a compiler's log says of it. `None` for a launch from a profile.
    pub compiled: Option<Box<compiler_log::Compiled>>,
    /// `None` if no source page was read for it.
    pub(crate) source: Option<Rc<SourceLines>>,
}

/// What one input holds.
#[derive(Debug, Default)]
pub struct Profile {
    /// In the input's order.
    pub launches: Vec<Launch>,
    /// What was left out or could not be read, each with its line's number.
    pub warnings: Vec<(usize, String)>,
}

/// Reads Nsight Compute's CSV, text or `.ncu-rep`, or a compiler's log. No launches is an error.
/// `path` is the input's own, if it has one. `decimal` settles numbers that could be read two ways.
pub fn read(
    input: impl Read,
    path: Option<&Path>,
    lexicon: &Lexicon,
    decimal: Option<Decimal>,
) -> Result<Profile> {
    read_with(input, path, &Options { lexicon, decimal, wants_lines: &|_| false })
}

/// How to read an input.
pub(crate) struct Options<'a> {
    pub lexicon: &'a Lexicon<'a>,
    pub decimal: Option<Decimal>,
    /// The launches of a `.ncu-rep` whose source lines are read as well.
    pub wants_lines: &'a dyn Fn(&Launch) -> bool,
}

pub(crate) fn read_with(
    input: impl Read,
    path: Option<&Path>,
    options: &Options,
) -> Result<Profile> {
    read_opened(open(input, path)?, options)
}

pub(super) fn read_opened(opened: Opened, options: &Options) -> Result<Profile> {
    let Options { lexicon, decimal, wants_lines } = *options;
    let report = match opened {
        Opened::Report(report) => report,
        Opened::Other(content) => return read_content(content, lexicon, decimal),
    };
    let mut profile = report.export(&report::RAW_PAGE, |csv| read_text(csv, lexicon, decimal))?;
    report_extras::add(&mut profile, &report, lexicon, wants_lines);
    Ok(profile)
}

/// Reads an export of the source page, or a `.ncu-rep` for its source page alone.
pub(crate) fn read_source_page(
    input: impl Read,
    path: Option<&Path>,
    lexicon: &Lexicon,
) -> Result<SourcePage> {
    let rules = &lexicon.vocabulary.source_lines;
    match report::open(input, path)? {
        Opened::Report(report) => {
            report.export(&source::EXPORT, |csv| SourcePage::read(csv, rules))
        }
        Opened::Other(content) => SourcePage::read(content.into_bytes(), rules),
    }
}

/// Characters that reorder a line can hide text as well as a control character can.
pub(super) fn safe_to_print(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || reorders(c), "\u{fffd}")
}

fn read_text(input: impl Read, lexicon: &Lexicon, decimal: Option<Decimal>) -> Result<Profile> {
    read_content(Content::open(input)?, lexicon, decimal)
}

fn read_content(content: Content, lexicon: &Lexicon, decimal: Option<Decimal>) -> Result<Profile> {
    let foreign = content.foreign_text();
    let mut reader = Reader {
        collector: Collector::new(lexicon),
        table: None,
        vertical: None,
        text: text::TextReader::default(),
        log: compiler_log::Reader::default(),
        hint: None,
        denial: None,
    };
    let mut lines = content.into_lines()?;
    while let Some(line) = lines.next()? {
        reader.read_line(line);
    }
    reader.finish(decimal, foreign)
}

/// Gives each line to the reader of its layout.
struct Reader<'a> {
    collector: Collector<'a>,
    table: Option<table::Table>,
    vertical: Option<vertical::Vertical>,
    text: text::TextReader,
    log: compiler_log::Reader,
    /// What the input says of why it may have no launches.
    hint: Option<AtLine>,
    /// That the profiler was denied the counters, which says more than any other hint.
    denial: Option<AtLine>,
}

impl Reader<'_> {
    fn read_line(&mut self, line: Line) {
        let collector = &mut self.collector;
        let _writer = line.writer();
        if let Some(table) = &mut self.table
            && table.read_row(line, collector)
        {
            return;
        }
        if let Some(table) = table::Table::of_header(line.text, collector.lexicon) {
            self.finish_vertical();
            self.table = Some(table);
        } else if let Some(vertical) = vertical::Vertical::of_first_row(line) {
            self.finish_vertical();
            self.vertical = Some(vertical);
            self.table = None;
        } else if source::is_first_line(line.text) {
            // Its rows start with a number too, and are no launches.
            self.finish_vertical();
            self.table = None;
        } else if let Some(vertical) = &mut self.vertical {
            vertical.read_row(line, collector.lexicon);
        } else {
            self.text.read_line(line, collector);
            self.log.line(line.number, line.whole);
        }
        if self.hint.is_none() {
            self.hint = hints::hint(line.text).map(|hint| AtLine(line.number, hint));
        }
        if self.denial.is_none() {
            self.denial = hints::denial(line.text).map(|help| AtLine(line.number, help.into()));
        }
    }

    fn finish_vertical(&mut self) {
        if let Some(vertical) = self.vertical.take() {
            vertical.finish(&mut self.collector);
        }
    }

    fn finish(mut self, decimal: Option<Decimal>, foreign: Option<&str>) -> Result<Profile> {
        self.finish_vertical();
        self.text.finish(&mut self.collector);
        let mut profile = self.collector.finish(self.log.finish(), decimal)?;
        if !profile.launches.is_empty() {
            profile.warnings.extend(self.denial.map(|AtLine(line, help)| (line, help)));
            return Ok(profile);
        }
        if let Some(AtLine(line, help)) = self.denial {
            bail!(AtLine(line, format!("no launches: {help}")));
        }
        if let Some((line, why)) = profile.warnings.pop() {
            bail!(AtLine(line, format!("no launch is whole: {why}")));
        }
        if let Some(AtLine(line, why)) = self.hint {
            bail!(AtLine(line, format!("no launches: {why}")));
        }
        if self.table.is_some() {
            bail!("no launches: the table has a header and no rows");
        }
        if let Some(next_step) = foreign {
            bail!("unknown layout: {next_step}");
        }
        bail!(
            "unknown layout: this holds no launch from Nsight Compute (`ncu`, as text or CSV), \
             and no kernel from `ptxas -v`, `nvlink -v`, `cuobjdump -res-usage` or hipcc's resource remarks"
        )
    }
}
