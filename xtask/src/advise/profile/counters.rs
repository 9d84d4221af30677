//! The raw page as counters by name, for callers that have no catalog.

use std::io::Read;

use anyhow::{Result, bail, ensure};

use super::AtLine;
use super::number::{self, Decimal};
use super::rows::{RowKind, Rows};
use crate::advise::saved::lines;

/// One launch.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CounterRow {
    pub kernel: String,
    /// In the order asked for, as written whatever their unit. `None` if absent, `n/a` or `nan`.
    pub values: Vec<Option<f64>>,
}

/// Reads the output of `ncu --csv --page raw --print-units base` under `LC_ALL=C`.
/// The profiler's first `==ERROR==` line is the error, whatever else is wrong.
pub(crate) fn read_counters(input: impl Read, names: &[String]) -> Result<Vec<CounterRow>> {
    let mut lines = lines(input)?;
    let mut table: Option<Rows> = None;
    let mut columns: Vec<Option<usize>> = Vec::new();
    let mut launches = Vec::new();
    let mut first_fault = None;
    while let Some(line) = lines.next()? {
        ensure!(!line.text.starts_with("==ERROR=="), "{}", line.text);
        let Some(rows) = &mut table else {
            table = Rows::of_header(line.text).filter(Rows::names_kernels);
            if let Some(rows) = &table {
                columns = names.iter().map(|name| rows.titles().position(name)).collect();
            }
            continue;
        };
        match rows.read(line, rows.titles().count()) {
            // The row of units.
            RowKind::Whole if rows.kernel_name().is_empty() => {}
            RowKind::Whole => launches.push(counter_row(rows, &columns)),
            RowKind::Truncated => {
                first_fault.get_or_insert(AtLine(line.number, "the table is truncated".into()));
            }
            RowKind::Malformed => {
                first_fault.get_or_insert(AtLine(line.number, rows.width_fault()));
            }
            RowKind::Ignored | RowKind::NotARow => {}
        }
    }
    if let Some(fault) = first_fault {
        bail!(fault);
    }
    ensure!(table.is_some(), "ncu printed no table");
    Ok(launches)
}

fn counter_row(rows: &Rows, columns: &[Option<usize>]) -> CounterRow {
    let values = columns.iter().map(|&column| counter_value(rows.row().get(column?)));
    CounterRow { kernel: rows.kernel_name().to_owned(), values: values.collect() }
}

/// A counter that is the difference of two passes can be negative.
fn counter_value(cell: &str) -> Option<f64> {
    match cell.strip_prefix('-') {
        Some(magnitude) => Some(-number::parse(magnitude).value(Decimal::Point)?),
        None => number::parse(cell).value(Decimal::Point),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "==PROF== Connected\n\"ID\",\"Kernel Name\",\"a\",\"b\",\"c\"\n\
                          \"\",\"\",\"Kbyte\",\"%\",\"inst/s\"\n";

    fn read(rows: &str, names: &[&str]) -> Result<Vec<CounterRow>> {
        let names: Vec<String> = names.iter().map(|&name| name.into()).collect();
        read_counters(format!("{HEADER}{rows}").as_bytes(), &names)
    }

    #[test]
    fn values_are_as_written_in_the_order_asked_for() {
        for written in ["0", "4.096", "4,096", "1,234.5", "89.856000", "-0.25", "1.5e+12", "0.1"] {
            let rows = format!("\"0\",\"f\",\"{written}\",\"7\",\"{written}\"\n").repeat(2);
            let value = written.replace(',', "").parse().ok();
            let launch =
                || CounterRow { kernel: "f".into(), values: vec![Some(7.0), value, value] };
            assert_eq!(read(&rows, &["b", "a", "c"]).unwrap(), [launch(), launch()], "{written}");
        }
    }

    #[test]
    fn what_is_no_number_is_never_zero() {
        for written in ["", "n/a", "(!) n/a", "nan", "-nan", "inf", "1e999", "-", "fast"] {
            let rows = format!("\"0\",\"f\",\"{written}\",\"1\",\"1\"\n");
            assert_eq!(read(&rows, &["a", "absent"]).unwrap()[0].values, [None, None], "{written}");
        }
    }

    #[test]
    fn a_damaged_table_is_an_error_and_the_profilers_own_comes_first() {
        for (rows, cause) in [
            ("\"0\",\"f\",\"1\",\"2\",\"3", "line 4: the table is truncated"),
            ("\"0\",\"f\",\"1\"\n", "line 4: this row has 3 cells under 5 titles"),
            ("\"0\",\"f\",\"1\"\n==ERROR== LaunchFailed\n", "==ERROR== LaunchFailed"),
        ] {
            assert_eq!(read(rows, &["a"]).unwrap_err().to_string(), cause);
        }
    }
}
