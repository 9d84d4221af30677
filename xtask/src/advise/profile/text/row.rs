//! A row of text: a label, perhaps a unit, the value, and whatever someone typed after it.

use std::sync::LazyLock;

use regex::Regex;

use crate::advise::profile::units;
use crate::analysis::lexicon::{Lexicon, Name};

/// Blanks, and the marks of Markdown's tables, bold and code.
const SEPARATORS: [char; 5] = [' ', '\t', '|', '*', '`'];
/// What people type before a row to point at it.
const POINTERS: &str = "-=>!→⇒•";
const NO_NUMBERS: [&str; 6] = ["(!)", "nan", "-nan", "n/a", "N/A", "inf"];
/// The unit, and a word or two in place of the value.
const MOST_WORDS_AFTER_LABEL: usize = 3;

/// A row of a metric that we know.
pub struct Row<'a> {
    pub name: Name,
    unit: &'a str,
    /// All that stands before the value.
    start: &'a str,
    /// From the value on. Empty if it has none.
    rest: &'a str,
}

pub struct Value<'a> {
    pub text: &'a str,
    after: &'a str,
}

/// For a line that names no metric of ours. Prose has numbers too, but seldom ends in one.
pub fn looks_like_one(line: &str) -> bool {
    let line = line.trim();
    let ends_in_value = line.ends_with(|c: char| c.is_ascii_digit());
    line.contains(' ') && (ends_in_value || (line.contains("   ") && value_start(line).is_some()))
}

impl<'a> Row<'a> {
    pub fn of(line: &'a str, lexicon: &Lexicon) -> Option<Self> {
        let (start, rest) = line.split_at(value_start(line).unwrap_or(line.len()));
        let mut label = String::with_capacity(start.len());
        for word in words(start).skip_while(|word| word.chars().all(|c| POINTERS.contains(c))) {
            label.extend([if label.is_empty() { "" } else { " " }, word]);
        }
        let mut label = label.as_str();
        let mut after_label = words(start).rev();
        let mut unit = "";
        for _ in 0..=if rest.is_empty() { MOST_WORDS_AFTER_LABEL } else { 1 } {
            if let Some(name) = lexicon.named(label.trim_end_matches(':')) {
                return Some(Self { name, unit, start, rest });
            }
            unit = after_label.next()?;
            label = label.rsplit_once(' ')?.0;
        }
        None
    }

    pub fn has_number(&self) -> bool {
        !self.rest.is_empty()
    }

    pub fn has_columns(&self) -> bool {
        self.start.trim_start().contains("  ") || self.start.contains('\t')
    }

    fn is_unit(&self, word: &str, lexicon: &Lexicon) -> bool {
        !word.is_empty() && units::factor(lexicon.metric(self.name.metric).unit, word).is_some()
    }

    /// What tells it from the other rows of its launch.
    pub fn key(&self) -> &'a str {
        self.start.trim()
    }

    /// Whether it is plainly a row with no table around it, as `grep` leaves one.
    pub fn stands_alone(&self, follows_heading: bool, lexicon: &Lexicon) -> bool {
        let is_tabular = self.has_columns() || self.start.contains("__");
        self.has_number() && (self.is_unit(self.unit, lexicon) || (follows_heading && is_tabular))
    }

    /// Of a summary's three numbers, the last. `None` if the row stops before that.
    pub fn value(&self, is_summary: bool) -> Option<Value<'a>> {
        let first = split_value(self.rest)?;
        // A summary gives an attribute of the GPU once.
        if !is_summary || self.start.contains("device__") {
            return Some(first);
        }
        split_value(split_value(first.after)?.after)
    }

    /// People write it after the value.
    pub fn unit(&self, value: &Value<'a>, lexicon: &Lexicon) -> &'a str {
        let typed = words(value.after).next().filter(|word| self.is_unit(word, lexicon));
        typed.filter(|_| self.unit.is_empty()).unwrap_or(self.unit)
    }
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(SEPARATORS).filter(|word| !word.is_empty())
}

fn value_start(line: &str) -> Option<usize> {
    let is_value = |word: &&str| {
        word.strip_prefix('-').unwrap_or(word).starts_with(|c: char| c.is_ascii_digit())
            || NO_NUMBERS.contains(word)
    };
    words(line).find(is_value).map(|word| word.as_ptr().addr() - line.as_ptr().addr())
}

/// The value that `text` starts with, if any. A single space may group its digits.
fn split_value(text: &str) -> Option<Value<'_>> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        let grouped = r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?(?:[ \t]|$)";
        Regex::new(&format!(r"^(?:\(!\) *)?(?:{grouped}|[^ \t|*`<#←→!]*)"))
            .expect("the pattern is valid")
    });
    let (value, after) = text.split_at(VALUE.find(text).filter(|value| !value.is_empty())?.end());
    Some(Value {
        text: value.trim_end_matches([',', ';', ' ', '\t']),
        after: after.trim_start_matches(SEPARATORS),
    })
}
