//! Reads a user's profile or compiler log into launches. The layout is told by content, line by
//! line, so that noise may stand anywhere and a large file is never held whole.
//!
//! The `reader` gives each clean line to a layout: `text`, a CSV `table`, or the `vertical` CSV.
//! They pass cells to the `collector`, which reads each `number` in its `units`.

pub(super) mod cells;
mod collector;
mod counters;
mod damaged_csv;
mod details;
mod draft;
mod hints;
mod locale;
mod logged;
pub(super) mod number;
mod reader;
mod realign;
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
mod warnings;

use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use crate::advise::compiler_log;
use crate::advise::saved::Content;
pub use crate::advise::saved::{AtLine, MAX_LINE_BYTES};
use crate::analysis::lexicon::Lexicon;
use crate::support::text::reorders;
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
    /// Some of what the profiler wrote of it is cut off or could not be read.
    pub(crate) is_partial: bool,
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
        Opened::Other(content) => return reader::read(content, lexicon, decimal),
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

pub(super) fn safe_to_print(text: &str) -> String {
    text.replace(|c: char| c.is_control() || reorders(c), "\u{fffd}")
}

fn read_text(input: impl Read, lexicon: &Lexicon, decimal: Option<Decimal>) -> Result<Profile> {
    reader::read(Content::open(input)?, lexicon, decimal)
}
