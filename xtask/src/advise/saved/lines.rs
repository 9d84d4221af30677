//! The clean lines of an input, one at a time.

use std::collections::VecDeque;
use std::io::{BufReader, Read};
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::decoration;
use super::prefix::{self, Prefixes};
use super::split::{RawLine, Splitter};

/// A prefix is learned some lines after it starts, so this many are read ahead.
const LINES_AHEAD: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// In the file, from 1.
    pub number: usize,
    /// Without its prefix. It keeps its indentation.
    pub text: &'a str,
    /// With its prefix.
    pub whole: &'a str,
    /// False for a last line with no line end, which may have been cut.
    pub ended: bool,
}

impl Line<'_> {
    /// Its prefix without time stamps, which tells apart the processes that share a log.
    /// A prefix that counts lines gives each a writer of its own.
    pub fn writer(&self) -> String {
        prefix::without_times(&self.whole[..self.whole.len() - self.text.len()])
    }
}

pub(crate) struct Lines<'a> {
    source: Source<'a>,
    prefixes: Prefixes,
    ahead: VecDeque<RawLine>,
    current: RawLine,
}

enum Source<'a> {
    Text(Splitter<'a>),
    Notebook(std::vec::IntoIter<RawLine>),
    Ended,
}

impl<'a> Lines<'a> {
    pub(super) fn of_text(text: BufReader<Box<dyn Read + 'a>>) -> Self {
        Self::new(Source::Text(Splitter::new(text)))
    }

    pub(super) fn of_notebook(lines: Vec<RawLine>) -> Self {
        Self::new(Source::Notebook(lines.into_iter()))
    }

    fn new(source: Source<'a>) -> Self {
        let (prefixes, ahead, current) = Default::default();
        Self { source, prefixes, ahead, current }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        self.read_ahead()?;
        let Some(line) = self.ahead.pop_front() else { return Ok(None) };
        self.current = line;
        let start = self.prefixes.length_in(&self.current.text);
        if let Some(at) = interruption(&self.current.text[start..]) {
            self.rejoin(start + at);
        }
        let RawLine { number, ref text, ended } = self.current;
        Ok(Some(Line { number, text: &text[start..], whole: text, ended }))
    }

    fn read_ahead(&mut self) -> Result<()> {
        while self.ahead.len() < LINES_AHEAD {
            let line = match &mut self.source {
                Source::Text(splitter) => splitter.next(std::mem::take(&mut self.current.text))?,
                Source::Notebook(lines) => lines.next(),
                Source::Ended => None,
            };
            let Some(mut line) = line else {
                self.source = Source::Ended;
                break;
            };
            decoration::remove(&mut line.text);
            self.prefixes.learn_from(&line.text);
            self.ahead.push_back(line);
        }
        Ok(())
    }

    /// The profiler wrote a message into the current line at `at`. Takes the message out, and
    /// appends the next line unless that starts a row of its own.
    fn rejoin(&mut self, at: usize) {
        self.current.text.truncate(at);
        let Some(next) = self.ahead.front() else { return };
        let rest = self.prefixes.text_of(&next.text);
        if !is_row_start(rest) {
            self.current.text += rest;
            self.current.ended = next.ended;
            self.ahead.pop_front();
        }
    }
}

/// Where a message of the profiler starts, if that is within a row of a table.
fn interruption(text: &str) -> Option<usize> {
    if !text.starts_with(['"', ' ']) && !text.contains(',') {
        return None;
    }
    let at = memchr::memchr(b'=', text.as_bytes()).and_then(|_| text.find("=="))?;
    let is_message = ["==PROF==", "==WARNING=="].iter().any(|tag| text[at..].starts_with(tag));
    (is_message && !text[..at].trim().is_empty()).then_some(at)
}

/// Whether it starts as a CSV row, a CSV header, a message, a process or a row of text does.
fn is_row_start(text: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:"\w+","\d+","[^"]*","[^"]*","[^"\d]|"ID",|==|\[\d+\] |  +[A-Za-z].*  )"#)
            .expect("the pattern is valid")
    });
    START.is_match(text)
}
