//! From a file as someone saved it to clean lines. The readers of layouts see only those.
//!
//! [`Content`] undoes compression and names the [`foreign`] formats. Its [`Lines`] come from
//! [`split`] or from a [`notebook`], and lose their [`decoration`] and their [`prefix`].

mod decoration;
mod foreign;
mod lines;
mod notebook;
mod prefix;
mod split;
#[cfg(test)]
mod tests;

use std::io::{BufReader, Cursor, Read};

use anyhow::{Context, Result, bail};
use flate2::read::MultiGzDecoder;

use crate::support::text::decoded;
pub(crate) use lines::{Line, Lines};
pub use split::MAX_LINE_BYTES;

const HEAD_BYTES: u64 = 1 << 16;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";

/// A fault at one line of the input: the line's number, and the cause.
#[derive(Debug)]
pub struct AtLine(pub usize, pub String);

impl std::fmt::Display for AtLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.0, self.1)
    }
}

impl std::error::Error for AtLine {}

/// What an input holds once it is decompressed. Only its head has been read.
pub(crate) struct Content<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
    pub was_compressed: bool,
}

impl<'a> Content<'a> {
    /// Takes gzip and Zstandard too. A binary format that nothing here reads is an error.
    pub fn open(input: impl Read + 'a) -> Result<Self> {
        let mut content = Self::peek(input, false).context("cannot read it")?;
        if content.head.starts_with(GZIP_MAGIC) {
            content = Self::peek(MultiGzDecoder::new(content.into_bytes()), true)
                .context("its gzip data is cut short or damaged")?;
        } else if content.head.starts_with(ZSTD_MAGIC) {
            content = zstd::Decoder::new(content.into_bytes())
                .and_then(|decoder| Self::peek(decoder, true))
                .context("its Zstandard data is cut short or damaged")?;
        }
        if let Some(next_step) = foreign::binary_format(&content.head) {
            bail!(next_step);
        }
        Ok(content)
    }

    fn peek(mut input: impl Read + 'a, was_compressed: bool) -> std::io::Result<Self> {
        let mut head = Vec::new();
        let rest: Box<dyn Read> = match input.by_ref().take(HEAD_BYTES).read_to_end(&mut head) {
            Ok(_) => Box::new(input),
            // JSON shows by itself that it is cut, and a trace still gives what it holds.
            Err(_) if was_compressed && head.trim_ascii_start().starts_with(b"{") => {
                Box::new(std::io::empty())
            }
            Err(error) => return Err(error),
        };
        Ok(Self { head, rest, was_compressed })
    }

    /// The first 64 KiB, to tell a format by.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The same, decoded.
    pub fn head_text(&self) -> String {
        let mut bytes = Vec::new();
        // Reading from memory cannot fail.
        let _ = decoded(&self.head[..]).read_to_end(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// What kind of text it is and what to do, for when no reader finds anything in it.
    pub fn foreign_text(&self) -> Option<&'static str> {
        foreign::text_format(&self.head_text())
    }

    pub fn into_bytes(self) -> impl Read + 'a {
        Cursor::new(self.head).chain(self.rest)
    }

    /// As UTF-8, for a format that is not made of lines, such as JSON.
    pub fn into_text(self) -> BufReader<Box<dyn Read + 'a>> {
        BufReader::with_capacity(HEAD_BYTES as usize, Box::new(decoded(self.into_bytes())))
    }

    /// Of a notebook, the lines that its cells printed.
    pub fn into_lines(self) -> Result<Lines<'a>> {
        if notebook::is_notebook(&self.head_text()) {
            return Ok(Lines::of_notebook(notebook::printed_lines(self.into_text())?));
        }
        Ok(Lines::of_text(self.into_text()))
    }
}

pub(crate) fn lines<'a>(input: impl Read + 'a) -> Result<Lines<'a>> {
    Content::open(input)?.into_lines()
}
