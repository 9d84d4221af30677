//! What the catalog reads from kernel source without running it: code, imports and regions.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::{Captures, Regex};

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Strings are matched too, so that a comment marker inside one is left alone.
pub(super) static PYTHON_TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?s)(?<comment>#[^\n]*)|(?<long>"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?''')"#,
        r#"|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|(?<open>[(\[{])|(?<close>[)\]}])"#
    ))
});
static CPP_TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"(?s)(?<comment>[ \t]*(?://(?:\\\n|[^\n])*|/\*.*?\*/[ \t]*))|R"\(.*?\)""#,
        r#"|"(?:\\.|[^\\"\n])*"|\b[0-9][0-9a-fA-FxX']*|'(?:\\.|[^\\'\n])*'"#
    ))
});
static PYTHON_IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^\s*(?:from\s+(?<from>[\w.]+)\s+import\s+(?<names>\([^)]*\)|.*)|import\s+(?<modules>.*))",
    )
});
static CPP_INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)^\s*#\s*include\s*"([^"]+)""#));
static ANCHOR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(?:#|//)\s*ANCHOR(?<end>_END)?:\s*(?<name>[\w-]+)\s*$"));

/// Of the files below `kernels/` that are loaded as source.
pub const EXTENSIONS: [&str; 6] = ["py", "cu", "cuh", "cpp", "h", "hpp"];

pub fn is_python(path: &str) -> bool {
    path.ends_with(".py")
}

/// The source without comments, docstrings, blank lines and trailing spaces.
pub fn code_only(path: &str, text: &str) -> String {
    let python = is_python(path);
    let stripped = if python { strip_python_comments(text) } else { strip_cpp_comments(text) };
    // Indentation is code only in Python.
    let trim = if python { str::trim_end } else { str::trim };
    let lines = stripped.lines().map(trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// A docstring is a triple-quoted string that starts a statement.
fn strip_python_comments(text: &str) -> Cow<'_, str> {
    let mut open_brackets = 0_i64;
    PYTHON_TOKENS.replace_all(text, |token: &Captures| {
        if token.name("open").is_some() {
            open_brackets += 1;
        } else if token.name("close").is_some() {
            open_brackets -= 1;
        }
        let is_docstring = token
            .name("long")
            .is_some_and(|string| open_brackets == 0 && ends_a_line(&text[..string.start()]));
        if is_docstring || token.name("comment").is_some() {
            return String::new();
        }
        token[0].to_owned()
    })
}

/// Whether what follows `before` starts a line that no backslash joins to the last.
fn ends_a_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t']);
    before.is_empty() || (before.ends_with('\n') && !before.ends_with("\\\n"))
}

fn strip_cpp_comments(text: &str) -> Cow<'_, str> {
    CPP_TOKENS.replace_all(text, |token: &Captures| {
        if token.name("comment").is_some() { " ".to_owned() } else { token[0].to_owned() }
    })
}

/// The relative paths that `code` would import, if they exist.
pub fn imports(path: &str, code: &str) -> Vec<String> {
    if !is_python(path) {
        return CPP_INCLUDE.captures_iter(code).map(|include| include[1].to_owned()).collect();
    }
    let mut paths = Vec::new();
    for module in PYTHON_IMPORT.captures_iter(code).flat_map(|import| imported_modules(&import)) {
        let stem = module.trim_start_matches('.').replace('.', "/");
        paths.extend([format!("{stem}.py"), format!("{stem}/__init__.py")]);
    }
    paths
}

/// In `from a import b`, `a.b` may be a module too.
fn imported_modules(import: &Captures) -> Vec<String> {
    let Some(package) = import.name("from").map(|package| package.as_str()) else {
        return names_in_list(&import["modules"]).map(str::to_owned).collect();
    };
    let members = names_in_list(&import["names"]).map(|name| format!("{package}.{name}"));
    members.chain([package.to_owned()]).collect()
}

/// `a` and `b` in `(a, b as c)`.
fn names_in_list(list: &str) -> impl Iterator<Item = &str> {
    list.trim_matches(['(', ')']).split(',').filter_map(|item| item.split_whitespace().next())
}

/// The runs of letters, digits and underscores.
pub(crate) fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// A comment line that bounds the region of this name.
#[derive(PartialEq)]
enum Anchor<'a> {
    Start(&'a str),
    End(&'a str),
}

fn anchor(line: &str) -> Option<Anchor<'_>> {
    if !line.contains("ANCHOR") {
        return None; // far quicker than the pattern
    }
    let parts = ANCHOR.captures(line)?;
    let name = parts.name("name")?.as_str();
    Some(if parts.name("end").is_some() { Anchor::End(name) } else { Anchor::Start(name) })
}

/// The name in each `ANCHOR: name`.
pub fn region_names(text: &str) -> Vec<&str> {
    let started = |line| match anchor(line)? {
        Anchor::Start(name) => Some(name),
        Anchor::End(_) => None,
    };
    text.lines().filter_map(started).collect()
}

/// The lines between `ANCHOR: name` and `ANCHOR_END: name`, dedented.
pub fn region(text: &str, name: &str) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let start = lines.iter().position(|line| anchor(line) == Some(Anchor::Start(name)))?;
    let end = lines.iter().position(|line| anchor(line) == Some(Anchor::End(name)))?;
    let inside = lines.get(start + 1..end)?;
    let indent = |line: &&str| line.len() - line.trim_start_matches(' ').len();
    let has_code = |line: &&&str| !line.trim().is_empty();
    // A preprocessor directive stands at the start of its line, however deep the code around it is.
    let is_directive = |line: &&&str| line.starts_with('#') && !line.starts_with("# ");
    let code = inside.iter().filter(has_code);
    let margin = code.clone().filter(|line| !is_directive(line)).map(indent).min();
    let margin = margin.or(code.map(indent).min())?;
    let dedented = Vec::from_iter(inside.iter().map(|line| &line[indent(line).min(margin)..]));
    Some(without_anchors(&dedented.join("\n")))
}

/// By name: the numbers, from 1, of the first and last lines that [`region`] gives.
pub(crate) fn region_lines(text: &str) -> HashMap<&str, RangeInclusive<usize>> {
    let mut code_lines = Vec::new();
    let mut code_lines_above = HashMap::new();
    let mut regions = HashMap::new();
    for (number, line) in (1..).zip(text.lines()) {
        match anchor(line) {
            Some(Anchor::Start(name)) => {
                code_lines_above.entry(name).or_insert(code_lines.len());
            }
            Some(Anchor::End(name)) => {
                let first = code_lines_above.get(name).and_then(|&above| code_lines.get(above));
                if let (Some(&first), Some(&last)) = (first, code_lines.last()) {
                    regions.entry(name).or_insert(first..=last);
                }
            }
            None if line.is_empty() => {}
            None => code_lines.push(number),
        }
    }
    regions
}

/// Also leaves at most two blank lines in a row.
pub fn without_anchors(text: &str) -> String {
    Vec::from_iter(printed_lines(text).into_iter().map(|line| line.text)).join("\n")
}

pub(crate) struct NumberedLine<'a> {
    /// In the file, from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of [`without_anchors`].
pub(crate) fn printed_lines(text: &str) -> Vec<NumberedLine<'_>> {
    let mut kept: Vec<NumberedLine> = Vec::new();
    for (number, text) in (1..).zip(text.lines()).filter(|(_, text)| anchor(text).is_none()) {
        let follows_blanks = kept.iter().rev().take(2).all(|line| line.text.is_empty());
        if !(text.is_empty() && follows_blanks) {
            kept.push(NumberedLine { number, text });
        }
    }
    while kept.pop_if(|line| line.text.is_empty()).is_some() {}
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_not_code() {
        for (path, plain, commented) in [
            (
                "k.py",
                "def f():\n    x = 1",
                "'''Doc.'''\n\ndef f():  # it's\n    \"\"\"A\n\n(b\"\"\"\n    x = 1 \n",
            ),
            (
                "k.cu",
                "int a = 1'000;\nint b;",
                "// \"top\nint a = 1'000; // it's\n\n/* x\ny */\nint /* z */ b;",
            ),
        ] {
            assert_eq!(code_only(path, commented), plain);
        }
    }

    #[test]
    fn strings_and_indentation_are_code() {
        for (path, one, other) in [
            ("k.py", "x = '# a'", "x = '# b'"),
            ("k.py", "asm(\n  \"\"\"add\"\"\"\n)", "asm(\n  \"\"\"sub\"\"\"\n)"),
            ("k.py", "x = \\\n  '''a'''", "x = \\\n  '''b'''"),
            ("k.py", "if a:\n  b\n  c", "if a:\n  b\nc"),
            ("k.cu", "asm(\"// a\");", "asm(\"// b\");"),
            ("k.cu", "char q = '\"'; f(\"//a\");", "char q = '\"'; f(\"//b\");"),
        ] {
            assert_ne!(code_only(path, one), code_only(path, other), "{one}");
        }
    }

    #[test]
    fn finds_every_form_of_import() {
        let paths =
            imports("k.py", "import a, b as c\nfrom d.e import (f,\n g)\n  from h import i");
        for path in ["a.py", "b.py", "d/e.py", "d/e/g.py", "h.py"] {
            assert!(paths.contains(&path.to_owned()), "{path}");
        }
        assert_eq!(imports("k.cu", "#include <x.h>\n#include \"../y.cuh\""), ["../y.cuh"]);
    }

    #[test]
    fn a_directive_does_not_hold_back_the_dedent() {
        let text = "// ANCHOR: a\n#pragma unroll\n    for (;;)\n      x();\n// ANCHOR_END: a";
        assert_eq!(region(text, "a").as_deref(), Some("#pragma unroll\nfor (;;)\n  x();"));
        assert_eq!(region("// ANCHOR: a\n#if A\n// ANCHOR_END: a", "a").as_deref(), Some("#if A"));
    }

    #[test]
    fn a_region_needs_both_ends_and_some_code() {
        let text = "  # ANCHOR: a\n  x\n  # ANCHOR: b\n    y\n  # ANCHOR_END: a\n// ANCHOR: c\n// ANCHOR_END: c";
        assert_eq!(region(text, "a").as_deref(), Some("x\n  y"));
        assert_eq!((region(text, "b"), region(text, "c")), (None, None));
        assert_eq!(region_lines(text), HashMap::from([("a", 2..=4)]));
    }
}
