//! What the cells of a Jupyter or Colab notebook printed.

use std::io::Read;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::AtLine;
use super::split::RawLine;
use crate::support::text::{MIB, SourceFile, read_lossy_from};

const MAX_NOTEBOOK_BYTES: u64 = 256 * MIB;

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    #[serde(borrow, default)]
    outputs: Vec<Output<'a>>,
}

/// Texts stay unparsed, since their place in the file gives their lines' numbers.
#[derive(Deserialize)]
struct Output<'a> {
    /// `stdout` or `stderr`, for a stream.
    name: Option<String>,
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    data: Option<Shown<'a>>,
}

/// A cell's result, or what it displayed.
#[derive(Deserialize)]
struct Shown<'a> {
    #[serde(borrow, rename = "text/plain")]
    text: Option<&'a RawValue>,
}

pub fn is_notebook(head: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)^\s*\{(?:.*?,)?\s*"(?:cells"\s*:\s*\[\s*\{.*"cell_type"|nbformat"\s*:)"#)
            .expect("the pattern is valid")
    });
    START.is_match(head)
}

/// Each with the number of the file's line in which it starts.
pub fn printed_lines(input: impl Read) -> Result<Vec<RawLine>> {
    let file = SourceFile::new("", read_lossy_from(input, MAX_NOTEBOOK_BYTES)?);
    let notebook: Notebook = serde_json::from_str(&file.text).map_err(|error| {
        anyhow!(AtLine(error.line(), format!("this notebook is cut short or damaged: {error}")))
    })?;
    let mut lines = Vec::new();
    for cell in notebook.cells {
        // A stream is saved in pieces that end anywhere, with those of other streams between.
        let mut streams: IndexMap<Option<String>, Vec<RawLine>> = IndexMap::new();
        for output in cell.outputs {
            let is_stream = output.text.is_some();
            let Some(text) = output.text.or(output.data.and_then(|shown| shown.text)) else {
                continue;
            };
            let stream = streams.entry(output.name).or_default();
            // A text is one string, or a list of them.
            for piece in serde_json::from_str(text.get()).unwrap_or_else(|_| vec![text]) {
                let offset = piece.get().as_ptr().addr() - file.text.as_ptr().addr();
                let piece: String = serde_json::from_str(piece.get()).unwrap_or_default();
                append(stream, file.line_of(offset), &piece);
            }
            if !is_stream {
                append(stream, 0, "\n");
            }
        }
        lines.extend(streams.into_values().flatten());
    }
    // The file is whole, so no line was cut.
    lines.iter_mut().for_each(|line| line.ended = true);
    Ok(lines)
}

fn append(lines: &mut Vec<RawLine>, number: usize, piece: &str) {
    for part in piece.replace("\r\n", "\n").split_inclusive(['\n', '\r']) {
        let text = part.trim_end_matches(['\n', '\r']);
        let ended = text.len() < part.len();
        match lines.last_mut().filter(|last| !last.ended) {
            Some(last) => {
                last.text += text;
                last.ended = ended;
            }
            None => lines.push(RawLine { number, text: text.to_owned(), ended }),
        }
    }
}
