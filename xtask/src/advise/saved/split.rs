//! Splits a stream at its line ends, of any kind.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, anyhow, ensure};

use super::AtLine;
use crate::support::text::MIB;

/// A longer line is an error. The header of a raw CSV with every counter has about 150 KB.
pub const MAX_LINE_BYTES: usize = 4 * MIB as usize;

/// A line as the file has it.
#[derive(Default)]
pub struct RawLine {
    pub number: usize,
    pub text: String,
    /// Whether a line end followed it.
    pub ended: bool,
}

pub struct Splitter<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    number: usize,
    /// The last line ended with `\r`, so a `\n` that comes next belongs to it.
    after_return: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(input: BufReader<Box<dyn Read + 'a>>) -> Self {
        Self { input, number: 0, after_return: false }
    }

    /// The line is read into `buffer`, which saves allocating one.
    pub fn next(&mut self, buffer: String) -> Result<Option<RawLine>> {
        self.number += 1;
        let mut bytes = buffer.into_bytes();
        bytes.clear();
        let ended = self.read_to_line_end(&mut bytes)?;
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Ok((ended || !text.is_empty()).then_some(RawLine { number: self.number, text, ended }))
    }

    /// Reads up to `\n`, `\r\n` or a lone `\r`, the last of which `BufRead` does not know.
    /// False if the input ends first.
    fn read_to_line_end(&mut self, bytes: &mut Vec<u8>) -> Result<bool> {
        loop {
            let buffer = self.input.fill_buf().map_err(|error| {
                anyhow!(AtLine(self.number, format!("cannot read on from here: {error}")))
            })?;
            if std::mem::take(&mut self.after_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            let line_end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = line_end.unwrap_or(buffer.len());
            bytes.extend(&buffer[..length]);
            let ended = line_end.is_some();
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(if ended { length + 1 } else { length });
            let limit = MAX_LINE_BYTES as u64 / MIB;
            ensure!(
                bytes.len() <= MAX_LINE_BYTES,
                AtLine(self.number, format!("this line is longer than the limit of {limit} MiB"))
            );
            if ended || length == 0 {
                return Ok(ended);
            }
        }
    }
}
