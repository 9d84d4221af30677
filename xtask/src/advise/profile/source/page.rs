//! Reads the page's CSV. It has a table for each file of each launch, and names no launch.
//!
//! ```text
//! "File Path","/src/scale.cu"
//! "Function Name","scale(float *)"
//! "Line No","Source","Address","Source","# Samples"
//! "12","x[i] *= 2;","-","-","40"
//! "","","0x7f00e0","      LDG.E R2, [R2.64]","40"
//! ```

use std::collections::HashSet;
use std::io::Read;
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use regex::{Regex, RegexSet};

use super::listing::{Instruction, ListedLine, Listing};
use super::{EXPORT, Place, SourceLines, ranking, sass};
use crate::advise::profile::cells::Cells;
use crate::advise::profile::number::{self, Number};
use crate::advise::profile::{AtLine, safe_to_print};
use crate::advise::saved::{Line, lines};
use crate::catalog::format::source_lines::SourceLineRules;
use crate::support::text::cut;

// The columns before the counts.
const LINE_NUMBER: usize = 0;
const LINE_TEXT: usize = 1;
const ADDRESS: usize = 2;
const SASS: usize = 3;

/// What stands for the text of a file that is neither in the report nor on the disk.
const NO_TEXT: &str = "<Unable to open source file>";
/// In characters.
const LONGEST_PATH: usize = 1024;
const LONGEST_TEXT: usize = 200;

#[derive(Default)]
pub(crate) struct SourcePage {
    /// The launches of each kernel are in their order.
    pub(super) kernels: Vec<PageKernel>,
    pub warnings: Vec<(usize, String)>,
}

/// What the page has of one launch.
pub(super) struct PageKernel {
    pub name: String,
    /// Where it starts in the page.
    pub first_line: usize,
    pub lines: Rc<SourceLines>,
}

struct Reader<'a> {
    rules: &'a SourceLineRules,
    library_paths: RegexSet,
    /// By measure.
    opcodes: Vec<Option<Regex>>,
    cells: Cells,
    page: SourcePage,
    /// By name, the latest launch of each function. The table of a function that was not inlined
    /// can lie between those of its caller.
    open: IndexMap<String, OpenKernel>,
    /// What the next or current table is of: an index into `open`, and a file.
    current: Option<usize>,
    file: Rc<str>,
    table: Option<Table>,
}

struct OpenKernel {
    first_line: usize,
    files: HashSet<Rc<str>>,
    listing: Listing,
}

struct Table {
    width: usize,
    /// By measure.
    columns: Vec<Option<usize>>,
    is_library: bool,
    /// The index in the listing of the source line that the next instructions belong to.
    line: Option<usize>,
}

/// Whether a source page starts with this line, in any of its views.
pub(crate) fn is_first_line(line: &str) -> bool {
    let is_sass_view = line.starts_with("\"Kernel Name\",\"") && line.ends_with("\",");
    is_sass_view || line.starts_with("\"File Path\",\"") || line.starts_with("\"File Name\",\"")
}

impl SourcePage {
    /// For a file that the user says is a source page. One that is not is an error.
    pub fn read(input: impl Read, rules: &SourceLineRules) -> Result<Self> {
        let page = Self::read_export(input, rules)?;
        if page.kernels.is_empty() {
            if let Some((line, why)) = page.warnings.last() {
                bail!(AtLine(*line, why.clone()));
            }
            bail!(
                "this holds no source lines with their instructions; build with `-lineinfo`, and \
                export the page with `ncu --import REPORT {}`",
                EXPORT.join(" ")
            );
        }
        Ok(page)
    }

    /// For what `ncu` gave for a report, which is nothing if no kernel has line info.
    pub fn read_export(input: impl Read, rules: &SourceLineRules) -> Result<Self> {
        let mut reader = Reader::new(rules).context("knowledge/metrics.yaml has a bad pattern")?;
        let mut lines = lines(input)?;
        while let Some(line) = lines.next()? {
            reader.read_line(line)?;
        }
        Ok(reader.finish())
    }
}

impl<'a> Reader<'a> {
    fn new(rules: &'a SourceLineRules) -> Result<Self, regex::Error> {
        let patterns = rules.measures.values().map(|measure| measure.opcodes.as_deref());
        let opcodes = patterns.map(|pattern| pattern.map(Regex::new).transpose());
        Ok(Self {
            rules,
            library_paths: RegexSet::new(&rules.library_paths)?,
            opcodes: opcodes.collect::<Result<_, _>>()?,
            cells: Cells::new(b','),
            page: SourcePage::default(),
            open: IndexMap::new(),
            current: None,
            file: Rc::default(),
            table: None,
        })
    }

    fn read_line(&mut self, line: Line) -> Result<()> {
        self.cells.split(line.text);
        let is_row = line.text.starts_with('"');
        let is_short = self.table.as_ref().is_some_and(|table| self.cells.count() < table.width);
        if !line.ended && is_row && (is_short || !line.text.ends_with('"')) {
            self.drop_truncated_kernel(line.number);
            return Ok(());
        }
        match self.cells.get(0) {
            "File Path" => {
                self.file = bounded(self.cells.get(1), LONGEST_PATH).into();
                (self.current, self.table) = (None, None);
            }
            "Function Name" => self.read_function_name(line.number),
            "Line No" if self.cells.get(ADDRESS) == "Address" => self.read_titles(line.number),
            "" => self.read_instruction(line.number)?,
            _ => self.read_source_line(line.text),
        }
        Ok(())
    }

    /// A launch has one table for each file, so a file that comes again starts the next launch.
    fn read_function_name(&mut self, line: usize) {
        // An open table's line is an index into the listing of the function before.
        self.table = None;
        let name = safe_to_print(self.cells.get(1));
        if let Some((index, _, kernel)) = self.open.get_full_mut(&name)
            && kernel.files.insert(self.file.clone())
        {
            self.current = Some(index);
            return;
        }
        let files = HashSet::from([self.file.clone()]);
        let kernel = OpenKernel { first_line: line, files, listing: Listing::default() };
        let (index, earlier) = self.open.insert_full(name.clone(), kernel);
        self.current = Some(index);
        if let Some(earlier) = earlier {
            self.close(name, &earlier);
        }
    }

    fn read_titles(&mut self, line: usize) {
        let measures = self.rules.measures.values();
        let columns: Vec<_> = measures
            .map(|measure| measure.columns.iter().find_map(|title| self.cells.position(title)))
            .collect();
        if self.page.warnings.is_empty() && columns.iter().all(Option::is_none) {
            let message = "the source page has none of the counts that rank lines; \
                profile with `--set full`";
            self.page.warnings.push((line, message.into()));
        }
        let is_library = self.library_paths.is_match(&self.file.replace('\\', "/"));
        self.table = Some(Table { width: self.cells.count(), columns, is_library, line: None });
    }

    fn read_source_line(&mut self, row: &str) {
        let (Some(table), Some(current)) = (&mut self.table, self.current) else { return };
        let Ok(number) = self.cells.get(LINE_NUMBER).parse() else { return };
        let text = source_text(row, table.width).unwrap_or(self.cells.get(LINE_TEXT));
        let text = if text == NO_TEXT { "" } else { text };
        let text = bounded(&text.trim().replace('\t', " "), LONGEST_TEXT);
        let kernel = &mut self.open[current];
        let place = Rc::new(Place { file: self.file.clone(), line: number, text });
        table.line = Some(kernel.listing.lines.len());
        kernel.listing.lines.push(ListedLine { place, is_library: table.is_library });
    }

    fn read_instruction(&mut self, line_number: usize) -> Result<()> {
        let (Some(table), Some(current)) = (&self.table, self.current) else { return Ok(()) };
        // A row of dots stands for instructions that are listed under other lines.
        let Some((address, line)) = parse_address(self.cells.get(ADDRESS)).zip(table.line) else {
            return Ok(());
        };
        if self.cells.count() != table.width {
            let fault =
                format!("this row has {} cells under {} titles", self.cells.count(), table.width);
            bail!(AtLine(line_number, fault));
        }
        let instruction =
            self.open[current].listing.instructions.entry(address).or_insert_with(|| {
                let text = self.cells.get(SASS);
                let counts = table.columns.iter().zip(&self.opcodes).map(|(column, opcodes)| {
                    let is_counted =
                        opcodes.as_ref().is_none_or(|only| only.is_match(sass::opcode(text)));
                    column
                        .filter(|_| is_counted)
                        .map_or(0.0, |column| parse_count(self.cells.get(column)))
                });
                Instruction { lines: Vec::new(), sass: text.to_owned(), counts: counts.collect() }
            });
        // Some releases list every instruction twice.
        if instruction.lines.last() != Some(&line) {
            instruction.lines.push(line);
        }
        Ok(())
    }

    fn drop_truncated_kernel(&mut self, line: usize) {
        if let Some(current) = self.current.take() {
            self.open.shift_remove_index(current);
        }
        let message = "the source page is truncated, so its last launch is left out";
        self.page.warnings.push((line, message.into()));
    }

    fn close(&mut self, name: String, kernel: &OpenKernel) {
        let lines = Rc::new(ranking::heaviest_lines(&kernel.listing, self.rules.measures.len()));
        self.page.kernels.push(PageKernel { name, first_line: kernel.first_line, lines });
    }

    fn finish(mut self) -> SourcePage {
        for (name, kernel) in std::mem::take(&mut self.open) {
            self.close(name, &kernel);
        }
        self.page
    }
}

/// `ncu` does not escape the quotes in a line of source, so its cell is found from both ends of the
/// row. `None` if the cells are not quoted.
fn source_text(row: &str, width: usize) -> Option<&str> {
    const BETWEEN_CELLS: &str = "\",\"";
    let (_, from_text) = row.split_once(BETWEEN_CELLS)?;
    let cells_from_text = width - LINE_TEXT;
    from_text.rsplitn(cells_from_text, BETWEEN_CELLS).nth(cells_from_text - 1)
}

fn parse_address(cell: &str) -> Option<u64> {
    u64::from_str_radix(cell.strip_prefix("0x")?, 16).ok()
}

/// Counts are whole, so a mark in one groups its digits. A cell without a number counts nothing.
fn parse_count(cell: &str) -> f64 {
    match number::parse(cell) {
        Number::Certain { value, .. } | Number::Ambiguous { if_grouping: value, .. } => {
            value.max(0.0)
        }
        Number::Negative | Number::Failed | Number::Absent | Number::Unreadable => 0.0,
    }
}

fn bounded(text: &str, most_characters: usize) -> String {
    safe_to_print(&cut(text, most_characters))
}
