//! What Nsight Compute prints to a terminal: a line for each launch, then tables and advice.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::collector::{Collector, DEVICE_NAME, Heading};
use crate::advise::saved::Line;
use crate::analysis::lexicon::{Lexicon, Name};

const ADVICE_TAGS: [&str; 4] = ["OPT ", "WRN ", "INF ", "ERR "];
const DEBUG_WARNING: &str = "Warning: This kernel was compiled in debug mode";
const LONGEST_ADVICE: usize = 4096;
/// Name, unit, minimum, maximum and average.
const SUMMARY_COLUMNS: usize = 5;

#[derive(Default)]
pub struct TextReader {
    /// The width of the table's rules (its lines of dashes), once one has been seen.
    rule_width: Option<usize>,
    /// The table's rows give a minimum, a maximum and an average.
    is_summary: bool,
    /// On the raw page there are no sections, and no rule closes the table.
    has_sections: bool,
    /// Set while more must follow. If the input ends instead, it was cut at this line.
    unfinished_at: Option<usize>,
    has_rows_since_rule: bool,
    /// The paragraph of advice that is being read.
    advice: String,
    /// The program whose launches follow.
    process: String,
}

impl TextReader {
    pub fn read_line(&mut self, line: Line, collector: &mut Collector) {
        let text = line.text.trim();
        let starts_advice = ADVICE_TAGS.iter().any(|tag| text.starts_with(tag));
        let is_rule = text.starts_with("-----") && text.bytes().all(|byte| b"- ".contains(&byte));
        let is_section = text.starts_with("Section:");
        let heading = launch_heading(text);
        if text.is_empty() || starts_advice || is_rule || is_section || heading.is_some() {
            self.end_advice(collector);
        }
        if let Some(heading) = heading {
            let process = std::mem::take(&mut self.process);
            begin_launch(line.number, &heading, &process, collector);
            *self = Self { unfinished_at: Some(line.number), process, ..Self::default() };
        } else if let Some(process) = process_heading(text) {
            self.process = process.into();
        } else if text.starts_with(DEBUG_WARNING) {
            collector.expect_debug_build();
        } else if let Some(device) = text.strip_prefix(DEVICE_NAME) {
            collector.set_device(device.trim());
        } else if is_rule {
            self.rule_width = Some(line.text.trim_end().len());
            self.is_summary = text.split(' ').count() == SUMMARY_COLUMNS;
            if self.has_rows_since_rule || !self.has_sections {
                self.unfinished_at = None;
            }
            self.has_rows_since_rule = false;
        } else if is_section {
            self.has_sections = true;
            self.has_rows_since_rule = false;
        } else if starts_advice || !self.advice.is_empty() {
            self.unfinished_at = None;
            if self.advice.len() < LONGEST_ADVICE {
                self.advice.extend([text, " "]);
            }
        } else if let Some(rule_width) = self.rule_width
            && !text.starts_with("Metric Name")
        {
            self.read_row(line, rule_width, collector);
        }
    }

    /// A row is a label, perhaps a unit, and then the value.
    fn read_row(&mut self, line: Line, rule_width: usize, collector: &mut Collector) {
        // Values are set flush right, so a whole row is as wide as the rule.
        let is_full_width = line.text.len() >= rule_width;
        if !line.ended && !is_full_width && line.text.starts_with("  ") {
            self.unfinished_at = Some(line.number);
            return;
        }
        let words: Vec<&str> =
            line.text.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
        let Some(value_start) = words.iter().position(|word| starts_value(word)) else { return };
        let has_columns = is_full_width || line.text.trim().contains("  ");
        if value_start == 0 || !has_columns {
            return;
        }
        if self.has_sections && is_full_width {
            self.unfinished_at = Some(line.number);
        }
        self.has_rows_since_rule = true;
        let (label, value) = words.split_at(value_start);
        let Some((name, unit)) = metric_and_unit(label, collector.lexicon) else { return };
        if !collector.has_launch() {
            collector.begin_launch(line.number, Heading::default()); // a table that was pasted alone
        }
        let value = if self.is_summary { average(value) } else { value };
        collector.add_cell(line.number, name, unit, &value.join(" "));
    }

    fn end_advice(&mut self, collector: &mut Collector) {
        if !self.advice.is_empty() {
            collector.add_advice(&self.advice);
            self.advice.clear();
        }
    }

    pub fn finish(mut self, collector: &mut Collector) {
        self.end_advice(collector);
        if let Some(line) = self.unfinished_at
            && collector.has_launch()
        {
            collector.drop_truncated_launch(line);
        }
    }
}

fn begin_launch(line: usize, heading: &Captures, process: &str, collector: &mut Collector) {
    let part = |name| heading.name(name).map(|part| part.as_str());
    let name = part("name").unwrap_or("");
    let architecture = part("cc").unwrap_or("");
    collector.begin_launch(line, Heading { name, architecture, process, ..Heading::default() });
    // A heading gives each size as three dimensions, or as their product.
    let grid = part("grid").or(part("blocks"));
    let block = part("block").or(part("threads"));
    collector.add_labelled(line, "Grid Size", "", grid.unwrap_or(""));
    collector.add_labelled(line, "Block Size", "", block.unwrap_or(""));
}

/// The name in a line such as `[780] train@127.0.0.1`.
fn process_heading(text: &str) -> Option<&str> {
    let (id, rest) = text.strip_prefix('[')?.split_once("] ")?;
    let (name, host) = rest.rsplit_once('@')?;
    (id.parse::<u32>().is_ok() && !host.contains(' ')).then_some(name)
}

fn starts_value(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) || ["(!)", "nan", "-nan", "n/a"].contains(&word)
}

/// The words before a value name a metric, and the last of them may be its unit.
fn metric_and_unit<'w>(words: &[&'w str], lexicon: &Lexicon) -> Option<(Name, &'w str)> {
    if let Some(name) = lexicon.named(&words.join(" ")) {
        return Some((name, ""));
    }
    let (unit, label) = words.split_last()?;
    Some((lexicon.named(&label.join(" "))?, unit))
}

/// The words of the last of a summary's three numbers. A space may group the digits of one number,
/// so the average starts after the last earlier word that has decimals.
fn average<'w>(words: &'w [&'w str]) -> &'w [&'w str] {
    let before_last = &words[..words.len().saturating_sub(1)];
    let end_of_maximum = before_last.iter().rposition(|word| word.contains(['.', ',']));
    &words[end_of_maximum.map_or(words.len() * 2 / 3, |at| at + 1)..]
}

/// The line that starts a launch, such as `f (8, 1, 1)x(32, 1, 1), Context 1, Stream 7, CC 9.0`.
fn launch_heading(text: &str) -> Option<Captures<'_>> {
    // Captures are slow, so this is tried first.
    static END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r", (?:Context \d+, Stream \d|Invocations \d|\d+ invocation)")
            .expect("the pattern is valid")
    });
    static LAUNCH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?x) ^(?<name>.+?)
              (?:\ (?<grid>\([0-9,\ ]+\)) x (?<block>\([0-9,\ ]+\)))?
              (?:,\ [0-9]{4}-[^,]+:[0-9]{2})?
              (?:,\ Block\ Size\ (?<threads>[0-9]+),\ Grid\ Size\ (?<blocks>[0-9]+))?
              (?:,\ (?:Context|Stream|Device|Invocations)\ [0-9]+ | ,\ CC\ (?<cc>[0-9.]+) | ,\ [0-9]+\ invocations?)+
              (?:,\ [A-Z][^()]*)?$",
        )
        .expect("the pattern is valid")
    });
    if END.is_match(text) { LAUNCH.captures(text) } else { None }
}
