//! Mends the CSV of a summary. `ncu` ends a line after so many cells, even where a record is short,
//! as one without a metric is. Every later cell then stands under the wrong title.

use std::sync::LazyLock;

use regex::Regex;

/// A process's ID, its name and its host.
static RECORD_START: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""[0-9]+","[^"]*","(?:[0-9]+\.){3}[0-9]+""#).expect("the pattern is valid")
});
/// With `per-gpu`, the raw page starts with short records of these.
const ATTRIBUTE_OF_GPU: &str = r#""0","","","","","device__attribute"#;

#[derive(Default)]
pub struct Realigner {
    /// The cells from the latest record on. `None` while each line has been one record.
    pending: Option<String>,
}

impl Realigner {
    /// The records that this line completes. `None` if it is to be read as it is.
    pub fn records(&mut self, line: &str) -> Option<Vec<String>> {
        if !line.starts_with('"') || line.starts_with("\"Process ID\"") {
            return None;
        }
        let has_later_start = || {
            RECORD_START
                .find_at(line, 1)
                .is_some_and(|start| line[..start.start()].ends_with("\","))
        };
        if self.pending.is_none() && !line.starts_with(ATTRIBUTE_OF_GPU) && !has_later_start() {
            return None;
        }
        let pending = self.pending.get_or_insert_default();
        let line_start = pending.len();
        pending.extend([line.trim_end_matches(','), ","]);
        let starts: Vec<usize> =
            RECORD_START.find_iter(pending).map(|start| start.start()).collect();
        let records = starts.windows(2).map(|pair| pending[pair[0]..pair[1]].to_owned()).collect();
        // Before the first record, only a start that the line's end has split is worth keeping.
        pending.drain(..starts.last().copied().unwrap_or(line_start));
        Some(records)
    }

    pub fn last_record(&mut self) -> Option<String> {
        self.pending.take()
    }
}
