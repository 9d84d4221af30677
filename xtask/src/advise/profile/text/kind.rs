//! The lines that give Nsight's text its structure.

const ADVICE_TAGS: [&str; 4] = ["OPT", "WRN", "INF", "ERR"];
const DEBUG_WARNING: &str = "Warning: This kernel was compiled in debug mode";

#[derive(PartialEq)]
pub enum Kind<'a> {
    /// `[780] train@127.0.0.1`, with the program's name.
    Process(&'a str),
    /// `Device 0, CC 8.6`, in a summary for each GPU.
    Gpu {
        architecture: &'a str,
    },
    DebugWarning,
    Section,
    TableName,
    /// A line of dashes.
    Rule,
    Titles {
        is_summary: bool,
    },
    /// The first line of a paragraph of advice.
    Advice,
    /// Dots, typed where rows were deleted.
    Elision,
    /// A heading, a row, or other text.
    Other,
}

impl<'a> Kind<'a> {
    /// `text` is trimmed.
    pub fn of(text: &'a str) -> Self {
        // Markdown may have made a title of it, or a table's row.
        let bare = text.trim_start_matches(['#', '*', '|', ' ']);
        if text.starts_with("---") && text.contains("-----") && is_dashes(text) {
            Self::Rule
        } else if bare.starts_with("Section:") {
            Self::Section
        } else if bare.starts_with("Table Name") {
            Self::TableName
        } else if bare.starts_with("Metric Name") && !bare.contains("Guidance") {
            Self::Titles { is_summary: bare.contains("Minimum") }
        } else if text.ends_with("Average") && text.contains("Maximum") {
            // The end of a summary's titles, which were wrapped.
            Self::Titles { is_summary: true }
        } else if text.split_once([' ', '\t']).is_some_and(|(tag, _)| ADVICE_TAGS.contains(&tag)) {
            Self::Advice
        } else if text.starts_with(DEBUG_WARNING) {
            Self::DebugWarning
        } else if let Some(name) = process(text) {
            Self::Process(name)
        } else if let Some(architecture) = gpu(text) {
            Self::Gpu { architecture }
        } else if is_elision(text) {
            Self::Elision
        } else {
            Self::Other
        }
    }
}

/// Whether it is the start of a table's titles, without their end.
pub fn is_start_of_titles(text: &str) -> bool {
    const TITLES: [&str; 2] =
        ["Metric Name Metric Unit Metric Value", "Metric Name Metric Unit Minimum Maximum Average"];
    if !text.starts_with("Metric Name") {
        return false;
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    TITLES.iter().any(|titles| titles.starts_with(&text) && *titles != text)
}

pub fn is_dashes(text: &str) -> bool {
    text.bytes().all(|byte| b"- \t".contains(&byte))
}

fn process(text: &str) -> Option<&str> {
    let (id, rest) = text.strip_prefix('[')?.split_once("] ")?;
    let (name, host) = rest.rsplit_once('@')?;
    (id.parse::<u32>().is_ok() && !host.contains(' ')).then_some(name.trim())
}

fn gpu(text: &str) -> Option<&str> {
    let (number, architecture) = text.strip_prefix("Device ")?.split_once(", CC ")?;
    (number.parse::<u32>().is_ok() && !architecture.contains(' ')).then_some(architecture)
}

fn is_elision(text: &str) -> bool {
    let inside = text.trim_start_matches(['[', '(', '<', ' ']);
    ["...", ". . .", "…", "⋮", "snip"].iter().any(|dots| inside.starts_with(dots))
        && !inside.contains('%')
}
