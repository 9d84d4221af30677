//! Notices Nsight's CSV where it cannot be read as a table, so that the cause is named.

use std::sync::LazyLock;

use regex::Regex;

use super::warnings::Warnings;
use crate::advise::saved::Line;

#[derive(Default)]
pub struct DamagedCsv {
    /// The last line that was not blank had titles.
    follows_titles: bool,
    /// The pieces of a wrapped table could pass for small tables, until a whole one starts.
    is_wrapped: bool,
}

impl DamagedCsv {
    /// True for the lines of a table whose header runs over several lines.
    pub fn is_wrapped(&mut self, line: Line, warnings: &mut Warnings) -> bool {
        static START: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^[ |",]*(?:ID|Process ID|PROCESS ID)\b"#).expect("the pattern is valid")
        });
        if line.text.trim().is_empty() {
            return self.is_wrapped;
        }
        let has_titles = has_titles(line.text);
        let starts_header = has_titles && START.is_match(line.text);
        if starts_header {
            self.is_wrapped = false;
        } else if has_titles && self.follows_titles && !self.is_wrapped {
            self.is_wrapped = true;
            let message = "the lines of this CSV were wrapped, so it is left out; have `ncu` \
                write it with `--log-file FILE`";
            warnings.add(line.number, message);
        }
        self.follows_titles = has_titles;
        self.is_wrapped
    }
}

/// It has one of Nsight's titles beside a delimiter, and no cell that is a number.
fn has_titles(line: &str) -> bool {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"[,;\t|] ?"?[0-9]|^"?[0-9]+"?[,;\t]"#).expect("the pattern is valid")
    });
    static TITLE: LazyLock<Regex> = LazyLock::new(|| {
        let titles = r"Name|Size|Unit|Value|Process ID|Invocations|Average|Speedup|__[a-z0-9_.]+";
        // In lower case, these are words of any sentence.
        let capitals = titles.to_uppercase();
        Regex::new(&format!(r#"(?:{titles}|{capitals})[" ]*(?:[,;\t|]|$)"#))
            .expect("the pattern is valid")
    });
    line.contains([',', ';', '\t', '|']) && !NUMBER.is_match(line) && TITLE.is_match(line)
}

/// Warns of a line that starts with an ID, a process and a host, as Nsight's rows do.
pub fn warn_of_row_without_header(line: Line, warnings: &mut Warnings) {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^ *(?:"?[0-9.]+"?[,;\t]){1,3}[^,;\t]+[,;\t]"?(?:[0-9]+\.){3}[0-9]+"?[,;\t]"#)
            .expect("the pattern is valid")
    });
    if START.is_match(line.text) {
        let message = "this is a row of Nsight's CSV with no whole header above it, so it is left \
            out; the header may have been cut off, wrapped, or moved by sorting";
        warnings.add(line.number, message);
    }
}
