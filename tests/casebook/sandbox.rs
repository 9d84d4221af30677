//! A catalog in a temporary folder, and the program run on it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const ENTRY: &str = "knowledge/optimizations/swizzle.md";
pub const OVERLAY: &str = "knowledge/languages/cute-dsl/swizzle.md";
pub const WORKLOAD: &str = "kernels/gemm/workload.yaml";
pub const EXPERIMENT: &str = "kernels/gemm/experiments/swizzle-cute.yaml";
pub const KERNEL: &str = "kernels/gemm/cute-dsl/gemm.py";
pub const MEASUREMENT: &str = "knowledge/measurements/h100/gemm/swizzle-cute.json";
pub const COUNTERS: &str = "knowledge/measurements/h100/gemm/swizzle-cute.counters.json";

pub struct Sandbox {
    _folder: tempfile::TempDir,
    pub root: PathBuf,
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn casebook() -> Command {
    Command::new(env!("CARGO_BIN_EXE_casebook"))
}

pub fn ran(command: &mut Command) -> Ran {
    let output = command.env("NO_COLOR", "1").output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code(), stdout, stderr }
}

/// Every file below `folder`, by its `/`-separated path.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for child in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = child.file_name().into_string().unwrap();
        if child.path().is_dir() {
            found.extend(
                files(&child.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            found.insert(name, fs::read(child.path()).unwrap());
        }
    }
    found
}

impl Sandbox {
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { root: folder.path().join("a cätalog, with spaces"), _folder: folder }
    }

    /// The frozen catalog of format 1, so that these tests do not move with the real one.
    pub fn new() -> Self {
        let sandbox = Self::empty();
        for (path, bytes) in files(&checkout().join("tests/fixtures/format-1")) {
            sandbox.write(&path, bytes);
        }
        sandbox
    }

    /// An empty catalog of the user's own, on top of the built-in one.
    pub fn own() -> Self {
        let sandbox = Self::empty();
        ran(casebook().args(["init", "--name", "Acme"]).arg(&sandbox.root)).succeeds();
        sandbox
    }

    pub fn of_the_real_catalog() -> Self {
        let sandbox = Self::empty();
        for top in ["knowledge", "kernels", "src", "theme"] {
            for (path, bytes) in files(&checkout().join(top)) {
                sandbox.write(&format!("{top}/{path}"), bytes);
            }
        }
        sandbox.write("book.toml", fs::read(checkout().join("book.toml")).unwrap());
        sandbox
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap().replace("\r\n", "\n")
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.root.join(path)).unwrap();
    }

    /// Replaces the first `old`, and returns the number of its line.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> usize {
        let text = self.read(path);
        let at = text.find(old).unwrap_or_else(|| panic!("{path} has no `{old}`"));
        self.write(path, text.replacen(old, new, 1));
        text[..at].matches('\n').count() + 1
    }

    /// Adds a paragraph to the entry, and returns the number of its line.
    pub fn say(&self, paragraph: &str) -> usize {
        self.edit(ENTRY, "## Pitfalls", &format!("{paragraph}\n\n## Pitfalls"))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = casebook();
        command.args(args).arg("--root").arg(&self.root);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        ran(&mut self.command(args))
    }

    pub fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.run(&[command, "--json"]).succeeds().stdout).unwrap()
    }
}

impl Ran {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn fails(self) -> Self {
        assert_eq!(self.code, Some(1), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }
}
