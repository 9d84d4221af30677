//! What a Python source shows without being run: the files that it may use, and its definitions.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::kernel_source::{self, PYTHON_TOKENS, pattern};
use crate::support::paths::{folder_of, join_inside};

/// As `torch.utils.cpp_extension.load` is given them.
static CPP_FILE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"["']/?([\w./-]+\.(?:cu|cuh|cpp|h|hpp))["']"#));
static DEFINED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\A(?:@(?s:.*?)\n)?(?:async\s+)?(?:def|class)\s+(\w+)|\A(\w+)\s*(?::.*)?=")
});
static CONTINUATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\A(?:[\s#]|(?:else|elif|except|finally)\b)"));

/// Every path that the code of `path` may mean by an import, or by the name of a C++ file. Both
/// are from the folder of the script that is run, since a module in a package may import from any
/// folder above it.
pub(crate) fn possible_imports(path: &str, code: &str) -> Vec<String> {
    let mut relative = Vec::from_iter(CPP_FILE.captures_iter(code).map(|file| file[1].to_owned()));
    for import in kernel_source::imports(path, code) {
        // Importing `a.b` runs the package `a` first.
        relative.extend(
            import.match_indices('/').map(|(end, _)| format!("{}/__init__.py", &import[..end])),
        );
        relative.push(import);
    }
    let mut folders = vec![folder_of(path)];
    while let Some(folder) = folders.last().filter(|folder| !folder.is_empty()) {
        folders.push(folder_of(folder));
    }
    let in_folder = |folder| relative.iter().filter_map(move |import| join_inside(folder, import));
    folders.into_iter().flat_map(in_folder).collect()
}

/// A statement at the top level of a module, with its decorators and its body.
pub(crate) struct Statement<'a> {
    /// Of the function, class or variable that it defines.
    pub name: Option<&'a str>,
    /// Whole lines.
    pub range: Range<usize>,
}

pub(crate) fn statements(text: &str) -> Vec<Statement<'_>> {
    let enclosed = enclosed_ranges(text);
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let (mut start, mut follows_decorator) = (0, false);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        let is_joined = text[..start].ends_with("\\\n")
            || enclosed.iter().any(|range| range.start < start && start < range.end);
        let is_code = is_joined || !(line.trim().is_empty() || line.starts_with('#'));
        let is_at_top = !is_joined && !CONTINUATION.is_match(line);
        if is_at_top && !follows_decorator {
            ranges.push(start..end);
        } else if let Some(last) = ranges.last_mut().filter(|_| is_code) {
            last.end = end;
        }
        if is_at_top {
            follows_decorator = line.starts_with('@');
        }
        start = end;
    }
    let statement = |range: Range<usize>| {
        let defined = DEFINED_NAME.captures(&text[range.clone()]);
        let name = defined.and_then(|groups| groups.get(1).or(groups.get(2)));
        Statement { name: name.map(|name| name.as_str()), range }
    };
    ranges.into_iter().map(statement).collect()
}

/// The strings and brackets that span lines, in which a line starts no statement.
fn enclosed_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut open = Vec::new();
    for token in PYTHON_TOKENS.captures_iter(text) {
        let range = token.get_match().range();
        if token.name("open").is_some() {
            open.push(range.start);
        } else if token.name("close").is_some() {
            ranges.extend(open.pop().map(|start| start..range.end));
        } else {
            ranges.push(range);
        }
    }
    ranges.retain(|range| text[range.clone()].contains('\n'));
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_runs_through_its_decorators_strings_and_brackets() {
        let parts = [
            (None, "import torch\n"),
            (Some("source"), "source = '''\n#include <x>\ndef no():\n'''\n"),
            (Some("f"), "@tune(\n[1],\n)\n@jit\ndef f(\n  x,\n):\n  # (\n\n  return x\n"),
            (Some("total"), "total: int = 1 + \\\n2\n"),
            (None, "if a:\n  b = 1\nelse:\n  b = 2\n"),
            (Some("Model"), "class Model:\n  def forward(self): ...\n"),
        ];
        let text = parts.map(|(_, code)| code).join("\n# between\n");
        let found = statements(&text).into_iter().map(|each| (each.name, &text[each.range]));
        assert_eq!(Vec::from_iter(found), parts);
    }

    #[test]
    fn a_module_in_a_package_may_import_from_above() {
        let code = "from . import b\nfrom ..c import d\nimport pkg.e.f\nload(['csrc/k.cu', '../../../x.h'])";
        let paths = possible_imports("pkg/sub/a.py", code);
        for path in ["pkg/sub/b.py", "pkg/c.py", "pkg/__init__.py", "pkg/e/f.py", "csrc/k.cu"] {
            assert!(paths.contains(&path.to_owned()), "{path}");
        }
        assert!(paths.iter().all(|path| !path.ends_with("x.h")));
    }
}
