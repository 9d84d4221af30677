//! What launchers, containers, CI and quoting put before each line.
//!
//! There is no list of them. Some text always starts a line in the tools' output, so whatever
//! stands before such a landmark is a prefix, if a line soon after starts the same way.

use std::sync::LazyLock;

use regex::Regex;

/// How each layout's tables start.
const LANDMARKS: [&str; 7] = [
    r"Section: ",
    r"(?:--+ )*-----[- ]*$",
    r"Metric Name +Metric Unit",
    r#"(?:" *)?ID(?:"?[,;\t]"?[0-9]|[" ]*[,;\t][" ]*(?i-u:Process ID|Kernel Name))"#,
    r#"(?:" *)?(?i-u:Process ID|Kernel Name|Metric Name)[" ]*[,;\t|]"#,
    r#""File Path",""#,
    r#"Time \(%\),Total Time|Start \(ns\),Duration|"Kind","Agent_Id""#,
];
/// The output of other processes may lie between two lines of one.
const CONFIRMED_WITHIN_LINES: usize = 20;
const LONGEST_PREFIX: usize = 300;
const MOST_SHAPES: usize = 64;
/// In a shape, any run of digits.
const NUMBER: char = '0';

#[derive(Default)]
pub struct Prefixes {
    known: Vec<Shape>,
    candidates: Vec<Candidate>,
}

struct Candidate {
    shape: Shape,
    lines_left: usize,
}

#[derive(PartialEq)]
struct Shape {
    /// The prefix, with [`NUMBER`] for each number and one space for each run of blanks.
    pattern: String,
    /// Otherwise a tab after it ends the empty first cell of a row.
    ends_with_tab: bool,
}

impl Prefixes {
    /// In bytes, with the blank that follows it. 0 if the line has no prefix.
    pub fn length_in(&self, line: &str) -> usize {
        self.known.iter().filter_map(|shape| shape.length_in(line)).max().unwrap_or(0)
    }

    pub fn text_of<'a>(&self, line: &'a str) -> &'a str {
        &line[self.length_in(line)..]
    }

    pub fn learn_from(&mut self, line: &str) {
        for mut candidate in std::mem::take(&mut self.candidates) {
            if candidate.shape.length_in(line).is_some() {
                if self.known.len() < MOST_SHAPES && !self.known.contains(&candidate.shape) {
                    self.known.push(candidate.shape);
                }
            } else if candidate.lines_left > 0 {
                candidate.lines_left -= 1;
                self.candidates.push(candidate);
            }
        }
        if let Some(lead) = before_landmark(line)
            && lead.len() > self.length_in(line)
            && !is_piece_of_rule(self.text_of(line))
            && !is_cells_before_tab(&lead[self.length_in(line)..], &line[lead.len()..])
        {
            let shape = Shape::of(lead, line[lead.len()..].starts_with('\t'));
            self.candidates.push(Candidate { shape, lines_left: CONFIRMED_WITHIN_LINES });
        }
    }
}

/// `None` if the line has no landmark, or nothing before it that could be a prefix.
fn before_landmark(line: &str) -> Option<&str> {
    static LANDMARK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&LANDMARKS.join("|")).expect("the patterns are valid"));
    // The columns before a landmark's own, in CSV or in Markdown.
    static TITLES: LazyLock<Regex> = LazyLock::new(|| {
        let title =
            r#""[^"]*"|Unnamed: [0-9.]+|[A-Za-z][\w.]*(?: (?:Name|Size|ID|Unit|Value|Type))?"#;
        Regex::new(&format!(r"(?:(?:{title})?[,;])+$|\|(?: [^|]+ \|)+$"))
            .expect("the pattern is valid")
    });
    if line.starts_with('"') {
        return None;
    }
    let lead = line[..LANDMARK.find(line)?.start()].trim_end();
    if lead.is_empty() {
        return None;
    }
    let lead = TITLES.find(lead).map_or(lead, |titles| lead[..titles.start()].trim_end());
    (lead.len() <= LONGEST_PREFIX).then_some(lead)
}

/// A wrapped rule may start with a few dashes. In a diff, one dash is followed by the indentation.
fn is_piece_of_rule(text: &str) -> bool {
    !text.starts_with("-  ") && text.bytes().all(|byte| b"- ".contains(&byte))
}

/// In a table with tabs, what stands before a title is a column, such as pandas' index.
/// `cat -n` also puts a tab after its numbers, but pads them.
fn is_cells_before_tab(lead: &str, rest: &str) -> bool {
    let is_plain = lead.chars().all(|c| c.is_alphanumeric() || "_.\t".contains(c));
    is_plain && rest.starts_with('\t') && rest.trim().contains('\t')
}

impl Shape {
    fn of(prefix: &str, ends_with_tab: bool) -> Self {
        let kind = |c: char| match c {
            '0'..='9' => NUMBER,
            '\t' => ' ',
            _ => c,
        };
        let mut kinds: Vec<char> = prefix.chars().map(kind).collect();
        kinds.dedup_by(|next, last| next == last && [NUMBER, ' '].contains(last));
        Self { pattern: kinds.into_iter().collect(), ends_with_tab }
    }

    fn length_in(&self, line: &str) -> Option<usize> {
        let mut rest = line;
        for kind in self.pattern.chars() {
            rest = match kind {
                ' ' => rest.trim_start(),
                // Numbers may be padded to one width.
                NUMBER => {
                    let is_digit = |c: char| c.is_ascii_digit();
                    rest.trim_start().strip_prefix(is_digit)?.trim_start_matches(is_digit)
                }
                _ => rest.strip_prefix(kind)?,
            };
        }
        let after_blank = rest.strip_prefix(|c| c == ' ' || (c == '\t' && self.ends_with_tab));
        let ends_within_word = self.pattern.ends_with(char::is_alphanumeric)
            && after_blank.is_none()
            && !rest.is_empty();
        (!ends_within_word).then(|| line.len() - after_blank.unwrap_or(rest).len())
    }
}

/// Also without the line numbers of `cat -n`.
pub fn without_times(prefix: &str) -> String {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[0-9]+:[0-9]{2}(?::[0-9]{2})?(?:[.,][0-9]+)?|[0-9]+\.[0-9]+|^ *[0-9]+\t|[ \t]")
            .expect("the pattern is valid")
    });
    if prefix.is_empty() { String::new() } else { TIME.replace_all(prefix, "").into_owned() }
}
