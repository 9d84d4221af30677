//! JSON a value at a time, so that a large file is never held whole and a cut one gives its start.

use std::io::Read;

use serde::Deserialize;

use crate::support::text::MIB;

const CHUNK_BYTES: u64 = MIB;
/// An event with the shapes of a thousand tensors has about 100 KB.
const LARGEST_VALUE_BYTES: usize = 64 * MIB as usize;

pub(super) struct Stream<R> {
    input: R,
    buffer: Vec<u8>,
    position: usize,
    /// Those before the buffer.
    earlier_lines: usize,
    is_exhausted: bool,
    /// Why reading stopped before the end, such as a damaged archive.
    pub read_error: Option<std::io::Error>,
}

pub(super) enum Stop {
    /// The input ends here.
    Cut,
    Malformed(String),
}

/// The buffered text, which may end inside a value.
pub(super) struct Window<'b> {
    bytes: &'b [u8],
    used: &'b mut usize,
}

impl<'b> Window<'b> {
    pub fn parse<T: Deserialize<'b>>(self) -> Result<T, Stop> {
        let mut values = serde_json::Deserializer::from_slice(self.bytes).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                *self.used = values.byte_offset();
                Ok(value)
            }
            Some(Err(error)) if !error.is_eof() => {
                // Its position counts from the window's start, and would mislead.
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                Err(Stop::Malformed(cause.to_owned()))
            }
            _ => Err(Stop::Cut),
        }
    }
}

impl<R: Read> Stream<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: Vec::new(),
            position: 0,
            earlier_lines: 0,
            is_exhausted: false,
            read_error: None,
        }
    }

    /// Of the next byte, from 1.
    pub fn line(&self) -> usize {
        self.earlier_lines + count_lines(&self.buffer[..self.position]) + 1
    }

    /// The next byte that is neither white space nor a comma or colon. Passing over those lets a
    /// list end in a comma, as older profilers wrote it.
    pub fn peek(&mut self) -> Result<u8, Stop> {
        loop {
            match self.buffer.get(self.position) {
                Some(b' ' | b'\n' | b'\r' | b'\t' | b',' | b':') => self.position += 1,
                Some(&byte) => return Ok(byte),
                None => self.refill()?,
            }
        }
    }

    /// Passes over the next byte if it is this one.
    pub fn accept(&mut self, byte: u8) -> Result<bool, Stop> {
        let is_next = self.peek()? == byte;
        self.position += usize::from(is_next);
        Ok(is_next)
    }

    /// Calls `read` on ever more text, until it holds the next value whole.
    pub fn value<T>(&mut self, mut read: impl FnMut(Window) -> Result<T, Stop>) -> Result<T, Stop> {
        self.peek()?;
        loop {
            // The start of a number would read as a whole one, or as a malformed one.
            let rest = &self.buffer[self.position..];
            let digits = rest.iter().rev().take_while(|byte| b"0123456789+-.eE".contains(byte));
            let bytes = &rest[..rest.len() - digits.count()];
            let mut used = 0;
            match read(Window { bytes, used: &mut used }) {
                Err(Stop::Cut) => self.refill()?,
                result => {
                    self.position += used;
                    return result;
                }
            }
        }
    }

    /// The next few kilobytes, which may be changed before they are parsed again.
    pub fn upcoming(&mut self) -> &mut [u8] {
        const MOST_BYTES: usize = 4096;
        let rest = &mut self.buffer[self.position..];
        let length = rest.len().min(MOST_BYTES);
        &mut rest[..length]
    }

    /// Moves past the next byte, and then to where `is_start` accepts the text from a brace on.
    pub fn skip_to_object(&mut self, is_start: fn(&[u8]) -> bool) -> Result<(), Stop> {
        const LOOK_AHEAD: usize = 64;
        self.position += 1;
        loop {
            let Some(offset) = memchr::memchr(b'{', &self.buffer[self.position..]) else {
                self.position = self.buffer.len();
                self.refill()?;
                continue;
            };
            self.position += offset;
            if self.buffer.len() - self.position < LOOK_AHEAD {
                self.refill()?;
            } else if is_start(&self.buffer[self.position..][..LOOK_AHEAD]) {
                return Ok(());
            } else {
                self.position += 1;
            }
        }
    }

    fn refill(&mut self) -> Result<(), Stop> {
        if self.is_exhausted {
            return Err(Stop::Cut);
        }
        self.earlier_lines += count_lines(&self.buffer[..self.position]);
        self.buffer.drain(..self.position);
        self.position = 0;
        let kept = self.buffer.len();
        if kept > LARGEST_VALUE_BYTES {
            self.is_exhausted = true;
            let limit = LARGEST_VALUE_BYTES as u64 / MIB;
            return Err(Stop::Malformed(format!("a value is larger than {limit} MiB")));
        }
        // Doubling keeps the cost of a large value linear.
        let wanted = CHUNK_BYTES.max(kept as u64);
        self.read_error = self.input.by_ref().take(wanted).read_to_end(&mut self.buffer).err();
        let added = self.buffer.len() - kept;
        self.is_exhausted = self.read_error.is_some() || (added as u64) < wanted;
        if added == 0 { Err(Stop::Cut) } else { Ok(()) }
    }
}

fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_value_reads_alike_wherever_a_chunk_ends_in_it() {
        let text = r#"{"a": -1.5e-3, "b": [true, null], "é": "\u00e9\""} -12.5 "#;
        for offset in 0..text.len() {
            let padded = " ".repeat(CHUNK_BYTES as usize - offset) + text;
            let mut stream = Stream::new(padded.as_bytes());
            for expected in [json!({"a": -1.5e-3, "b": [true, null], "é": "é\""}), json!(-12.5)] {
                let value = stream.value(|text| text.parse::<Value>()).ok();
                assert_eq!(value, Some(expected), "cut after {offset} bytes");
            }
        }
    }
}
