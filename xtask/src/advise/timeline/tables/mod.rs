//! Tables of kernels, as text or CSV: PyTorch's `key_averages`, `nsys stats` and rocprofv3.

mod header;
mod rows;

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use super::totals::Totals;
use super::trace::{HOW_TO_RECORD, Trace, Warning};
use crate::advise::profile::cells::{Cells, DELIMITERS};
use crate::advise::saved::{Line, Lines};
use header::{Header, Layout};
use rows::Rows;

pub(super) enum Table {
    Events(Trace),
    Totals(Totals),
}

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    let titles = [
        r"Self CPU.*(# of|Number of) Calls",
        r"Total Time ?\(\w+\)\W.*(Instances|Count|Calls|Operations)",
        r"Duration ?\(\w+\)\W.*CorrId",
        r"Kernel_Name.*Start_Timestamp|KernelName.*BeginNs|Calls\W+TotalDurationNs",
    ];
    Regex::new(&titles.join("|")).expect("the pattern is valid")
});

/// A log with Nsight Compute's output too is read for that.
pub(super) fn has_header(head: &str) -> bool {
    HEADER.is_match(head) && !head.contains("==PROF==")
}

/// A file may hold several tables. Events say more than sums, and are preferred.
pub(super) fn read(mut lines: Lines, warnings: &mut Vec<Warning>) -> Result<Table> {
    let mut rows = Rows::default();
    let mut table: Option<(Header, Splitter)> = None;
    let mut unread_rows = 0;
    let mut first_unread = None;
    let mut is_from_pytorch = false;
    while let Some(line) = lines.next()? {
        if is_title_row(line.text) {
            table = Splitter::for_header(line.text);
            is_from_pytorch |=
                matches!(&table, Some((Header { layout: Layout::KeyAverages { .. }, .. }, _)));
            rows.start_table();
        } else if !rows.read_footer(line.text)
            && let Some((header, splitter)) = &mut table
        {
            let is_csv = splitter.0.is_some();
            let cells = splitter.split(line.text);
            let is_whole = line.ended || !is_csv || cells.len() == header.columns;
            if !(is_whole && rows.read(header, &cells).is_some()) && looks_like_row(line, &cells) {
                unread_rows += 1;
                first_unread.get_or_insert(line.number);
            }
        }
    }
    if let Some(line) = first_unread {
        warnings
            .push((line, format!("left out {unread_rows} row(s) that are cut short or damaged")));
    }
    let (trace, totals) = rows.finish();
    if !trace.work.is_empty() {
        Ok(Table::Events(trace))
    } else if !totals.work.is_empty() {
        Ok(Table::Totals(totals))
    } else if is_from_pytorch {
        bail!("this table has no GPU events; {HOW_TO_RECORD}, and sort by `self_cuda_time_total`")
    } else {
        bail!(
            "this table has no GPU events; record them with `nsys profile --trace=cuda PROGRAM` and \
             `nsys stats --report cuda_gpu_trace --format csv REPORT`, or with `rocprofv3 \
             --kernel-trace --output-format csv -- PROGRAM`"
        )
    }
}

/// Of any table, so that the rows of one that we do not read are not taken for the last one's.
fn is_title_row(text: &str) -> bool {
    const TITLES: [&str; 6] =
        ["Time (%)", "Time(%)", "Total (MB)", "Start (ns)", "\"Kind\"", "\"Domain\""];
    let start = text.trim_start();
    let may_be_title = !start.starts_with(|first: char| first.is_ascii_digit());
    may_be_title && (TITLES.iter().any(|title| start.starts_with(title)) || HEADER.is_match(text))
}

fn looks_like_row(line: Line, cells: &[&str]) -> bool {
    let starts_with_digit = |cell: &&&str| cell.starts_with(|first: char| first.is_ascii_digit());
    cells.iter().filter(starts_with_digit).count() >= if line.ended { 3 } else { 1 }
}

/// For CSV, or else for columns with two or more spaces between them.
struct Splitter(Option<Cells>);

impl Splitter {
    fn for_header(text: &str) -> Option<(Header, Self)> {
        let of_csv = DELIMITERS.into_iter().map(|delimiter| Self(Some(Cells::new(delimiter))));
        of_csv.chain([Self(None)]).find_map(|mut splitter| {
            let header = Header::of(&splitter.split(text))?;
            Some((header, splitter))
        })
    }

    fn split<'a>(&'a mut self, text: &'a str) -> Vec<&'a str> {
        match &mut self.0 {
            Some(cells) => {
                cells.split(text);
                cells.all().collect()
            }
            None => text.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect(),
        }
    }
}
