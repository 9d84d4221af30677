//! What terminals, web pages, spreadsheets and log drivers put into a line.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

/// A line of Docker's own log file.
#[derive(Deserialize)]
struct DockerRecord {
    log: String,
}

/// Leaves plain text with ordinary spaces.
pub fn remove(text: &mut String) {
    // Colours, movements of the cursor, titles and links, and choices of character set.
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\(B)")
            .expect("the pattern is valid")
    });
    if text.starts_with("{\"log\":")
        && let Ok(DockerRecord { log }) = serde_json::from_str(text)
    {
        *text = log.trim_end_matches(['\r', '\n']).to_owned();
    }
    if let Some(row) = row_in_one_cell(text) {
        *text = row;
    }
    if memchr::memchr(0x1b, text.as_bytes()).is_some() {
        *text = ESCAPE.replace_all(text, "").into_owned();
    }
    if text.contains('&') {
        *text = text.replace("&nbsp;", " ");
    }
    if !text.is_ascii() {
        *text = text.chars().filter_map(plain).collect();
    }
}

/// A spreadsheet that expects semicolons takes a row of CSV for one cell, and saves it quoted.
fn row_in_one_cell(text: &str) -> Option<String> {
    let inside = text.strip_prefix('"')?;
    let after_first = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == ' ');
    let inside = after_first.starts_with(",\"\"").then_some(inside)?;
    Some(inside.trim_end_matches(';').strip_suffix('"')?.replace("\"\"", "\""))
}

/// `None` for a character that has no width.
fn plain(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        '─' | '━' | '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '“' | '”' => Some('"'),
        _ if character.is_whitespace() && !character.is_ascii() => Some(' '),
        _ => Some(character),
    }
}
