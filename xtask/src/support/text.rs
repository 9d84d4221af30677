//! Reading text as people save it.

use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub const MIB: u64 = 1 << 20;
/// The largest entry, page, YAML file or kernel source.
pub const MAX_SOURCE_BYTES: u64 = MIB;

/// Text with `\n` line ends and no BOM, and its `/`-separated path from the catalog's root.
#[derive(Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl SourceFile {
    pub fn new(path: impl Into<String>, text: String) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self { path: path.into(), text, line_starts }
    }

    /// Counts from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn line_around(&self, offset: usize) -> Range<usize> {
        self.line(self.line_of(offset))
    }

    /// From a line and column, both counted from 1, to the end of that line.
    pub fn rest_of_line(&self, line: usize, column: usize) -> Range<usize> {
        let line = self.line(line);
        let skipped = self.text[line.clone()].char_indices().nth(column.saturating_sub(1));
        skipped.map_or(line.start, |(at, _)| line.start + at)..line.end
    }

    fn line(&self, number: usize) -> Range<usize> {
        let index = number.clamp(1, self.line_starts.len()) - 1;
        let end = self.line_starts.get(index + 1).map_or(self.text.len(), |next| next - 1);
        self.line_starts[index]..end
    }
}

/// UTF-8 with no BOM, from UTF-8 or from UTF-16 with a BOM, as PowerShell writes it.
/// Bytes that are not valid UTF-8 pass through.
pub(crate) fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub fn read(path: &Path, max_bytes: u64) -> Result<String> {
    read_from(fs::File::open(path)?, max_bytes)
}

pub(crate) fn read_from(source: impl Read, max_bytes: u64) -> Result<String> {
    let text = String::from_utf8(read_decoded(source, max_bytes)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
        anyhow!("line {line} is not UTF-8; save the file as UTF-8")
    })?;
    Ok(with_unix_line_ends(text))
}

/// For files that are not ours to mend: a byte that is not UTF-8 becomes U+FFFD.
pub fn read_lossy(path: &Path, max_bytes: u64) -> Result<String> {
    read_lossy_from(fs::File::open(path)?, max_bytes)
}

pub fn read_lossy_from(source: impl Read, max_bytes: u64) -> Result<String> {
    let bytes = read_decoded(source, max_bytes)?;
    Ok(with_unix_line_ends(String::from_utf8_lossy(&bytes).into_owned()))
}

fn read_decoded(source: impl Read, max_bytes: u64) -> Result<Vec<u8>> {
    let mut limited = source.take(max_bytes.saturating_add(1));
    let mut bytes = Vec::new();
    decoded(&mut limited).read_to_end(&mut bytes)?;
    ensure!(limited.limit() > 0, "the file is larger than the limit of {} MiB", max_bytes / MIB);
    Ok(bytes)
}

fn with_unix_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Keeps control characters from reaching a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// Characters that reorder a line can hide text as well as a control character can.
pub(crate) fn reorders(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Longer text is cut, and ends in an ellipsis.
pub(crate) fn cut(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        let utf16 = |to: fn(u16) -> [u8; 2]| "\u{feff}é\r\nb".encode_utf16().flat_map(to).collect();
        let saved: [Vec<u8>; 4] = [
            "\u{feff}é\r\nb".into(),
            "é\rb".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(read_from(&bytes[..], MIB).unwrap(), "é\nb");
        }
        assert!(read_from(&b"a\n\xe9"[..], MIB).unwrap_err().to_string().starts_with("line 2 "));
    }
}
