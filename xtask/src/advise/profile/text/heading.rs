//! The line that starts a launch, such as `f (8, 1, 1)x(32, 1, 1), Context 1, Stream 7, CC 9.0`.
//! A kernel's name can be very long, so this line is the first to be wrapped.

use std::collections::VecDeque;
use std::sync::LazyLock;

use regex::Regex;

use crate::advise::saved::Line;

/// The most lines that a wrapped name may take.
const MOST_LINES: usize = 40;
/// A line this short may be the end of any wrapped word.
const SHORT_LINE: usize = 16;

/// Every blank is optional, since one is lost where the line is wrapped.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x) ^(?<name>.+?)
          (?: \ *(?<grid>\([0-9,\ ]+\)) \ *x\ * (?<block>\([0-9,\ ]+\))
            | (?:,\ *[0-9]{4}-[^,]+:[0-9]{2})? ,\ *Context\ *[0-9]+,\ *Stream\ *[0-9]+
            | ,\ *Block\ *Size\ *(?<threads>[0-9]+),\ *Grid\ *Size\ *(?<blocks>[0-9]+)
            | (?:,\ *Device\ *[0-9]+)? (?:,\ *CC\ *[0-9.]+)? ,\ *(?:Invocations\ *[0-9]+|[0-9]+\ *invocations?)
          ) (?<rest>[,\s].*)?$",
    )
    .expect("the pattern is valid")
});

#[derive(Default)]
pub struct Headings {
    /// The latest lines of no known kind. A heading may have started in them.
    loose_lines: VecDeque<String>,
    /// A heading begins its launch only when a section or a row follows.
    waiting: Option<LaunchHeading>,
    /// The waiting heading was the last line, so the next may hold its end.
    may_continue: bool,
}

pub struct LaunchHeading {
    pub line: usize,
    text: String,
}

#[derive(Default)]
pub struct Parts<'a> {
    pub name: String,
    pub architecture: Option<&'a str>,
    /// Each as three dimensions, or as their product.
    pub grid: Option<&'a str>,
    pub block: Option<&'a str>,
}

/// A quick test, since the whole pattern is slow.
pub fn may_end_heading(line: &str) -> bool {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\)x\(|, Stream|Invocations [0-9]|[0-9] invocation")
            .expect("the pattern is valid")
    });
    END.is_match(line)
}

impl Headings {
    /// The heading that this line ends, if any, with as many lines before it as its name needs.
    pub fn ended_by(&mut self, line: Line) -> Option<LaunchHeading> {
        if may_end_heading(line.text) || line.text.len() < SHORT_LINE {
            let mut text = line.text.trim_end().to_owned();
            let mut earlier = self.loose_lines.iter().rev();
            for before in earlier.by_ref().take(self.lines_since_indent(line.text)) {
                text.insert_str(0, before);
            }
            let mut without_name = None;
            loop {
                match HEADING.captures(text.trim_start()).map(|parts| is_whole_name(&parts["name"]))
                {
                    Some(true) => return Some(LaunchHeading { line: line.number, text }),
                    Some(false) => _ = without_name.get_or_insert_with(|| text.clone()),
                    None if text.len() > line.text.len() && !may_end_heading(&text) => break,
                    None => {}
                }
                let Some(before) = earlier.next() else { break };
                text.insert_str(0, before);
            }
            if let Some(text) = without_name {
                return Some(LaunchHeading { line: line.number, text });
            }
        }
        let is_full = self.loose_lines.len() == MOST_LINES;
        let mut kept = is_full.then(|| self.loose_lines.pop_front()).flatten().unwrap_or_default();
        line.text.clone_into(&mut kept);
        self.loose_lines.push_back(kept);
        None
    }

    /// Nsight indents a heading by two spaces. If `line` has none, how far back such a start is.
    fn lines_since_indent(&self, line: &str) -> usize {
        let is_start = |line: &str| {
            line.strip_prefix("  ")
                .is_some_and(|name| !name.starts_with(' ') && !name.contains("  "))
        };
        let mut earlier = self.loose_lines.iter().rev().zip(1..);
        match earlier.find(|(line, _)| line.starts_with("  ")) {
            Some((start, distance)) if is_start(start) && !line.starts_with("  ") => distance,
            _ => 0,
        }
    }

    pub fn forget_loose_lines(&mut self) {
        self.loose_lines.clear();
    }

    pub fn wait_with(&mut self, heading: LaunchHeading) {
        self.loose_lines.clear();
        self.waiting = Some(heading);
        self.may_continue = true;
    }

    /// True if the line is the rest of the waiting heading.
    pub fn continue_with(&mut self, line: &str) -> bool {
        static END: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:CC *[0-9]+\.[0-9]|, *Stream *[0-9]+|Invocations *[0-9]+)$")
                .expect("the pattern is valid")
        });
        let may_continue = std::mem::take(&mut self.may_continue);
        let Some(heading) = self.waiting.as_mut().filter(|_| may_continue) else { return false };
        let joined = format!("{}{}", heading.text, line.trim());
        let continues = END.is_match(&joined) && !HEADING.is_match(line.trim());
        if continues {
            heading.text = joined;
        }
        continues
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn take_waiting(&mut self) -> Option<LaunchHeading> {
        self.waiting.take()
    }
}

impl LaunchHeading {
    /// For a table that was pasted alone.
    pub fn none(line: usize) -> Self {
        Self { line, text: String::new() }
    }

    /// A program may well print a name and two sizes itself.
    pub fn is_certain(&self) -> bool {
        self.text.contains("Stream") || self.text.contains("nvocation")
    }

    pub fn parts(&self) -> Parts<'_> {
        static CAPABILITY: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^, *CC *([0-9]+[.,][0-9])").expect("the pattern is valid")
        });
        let text = self.text.trim_start();
        let Some(captures) = HEADING.captures(text) else { return Parts::default() };
        let part = |name| captures.name(name).map(|part| part.as_str());
        let name = part("name").unwrap_or("");
        let mut items =
            text[name.len()..].match_indices(',').map(|(at, _)| &text[name.len() + at..]);
        let capability = items.find_map(|item| CAPABILITY.captures(item)?.get(1));
        Parts {
            name: name.split_whitespace().collect::<Vec<_>>().join(" "),
            architecture: capability.map(|capability| capability.as_str()),
            grid: part("grid").or(part("blocks")),
            block: part("block").or(part("threads")),
        }
    }
}

/// The end of a wrapped name starts with punctuation, or closes brackets that it did not open.
fn is_whole_name(name: &str) -> bool {
    let count = |bracket| name.matches(bracket).count();
    let is_balanced = count('(') >= count(')') && count('<') >= count('>');
    let starts_as_name = name.starts_with(|c: char| c.is_alphabetic() || "_<".contains(c))
        || name.starts_with("(anonymous");
    is_balanced && starts_as_name && !name.starts_with("x(")
}
