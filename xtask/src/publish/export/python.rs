//! Keeps text from the catalog from being read as Python.

use std::collections::BTreeSet;

use crate::support::text::printable;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";

/// The names of one scope.
pub struct Namespace(BTreeSet<String>);

impl Namespace {
    /// `taken` lists the names that the generated code itself uses there.
    pub fn new(taken: &str) -> Self {
        Self(KEYWORDS.split_whitespace().chain(taken.split_whitespace()).map(Into::into).collect())
    }

    /// A new identifier that is as close to `text` as Python allows.
    pub fn add(&mut self, text: &str) -> String {
        let mut name = text.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert(0, 'v');
        }
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

/// JSON's escapes are all Python's too.
pub fn string(text: &str) -> String {
    serde_json::json!(text).to_string()
}

/// For between triple quotes.
pub fn docstring_text(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"")
}

/// For inside a function, with its quotes.
pub fn docstring(paragraphs: &[String]) -> String {
    let text = docstring_text(&paragraphs.join("\n\n"));
    textwrap::indent(&format!("\"\"\"{text}\n\"\"\""), "    ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_becomes_an_identifier_of_its_own() {
        let mut scope = Namespace::new("out");
        let names = ["split-k", "split_k", "128x256", "while", "out", "é()", ""];
        let expected = ["split_k", "split_k_", "v128x256", "while_", "out_", "v___", "v"];
        assert_eq!(names.map(|name| scope.add(name)), expected);
    }

    #[test]
    fn no_text_ends_a_docstring() {
        assert_eq!(docstring_text("\"\"\" \\\" \0"), "\\\"\\\"\\\" \\\\\\\" \u{fffd}");
    }
}
