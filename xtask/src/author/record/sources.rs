//! The user's files that a recorded workload needs, and where each goes in its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;

use crate::catalog::syntax::{kernel_source, python};
use crate::evidence::run::python::{LocalModule, Setup};
use crate::support::paths::{folder_of, join_inside};
use crate::support::text::{self, MAX_SOURCE_BYTES};

/// More than this is a library, and no kernel with its helpers.
const MOST_FILES: usize = 100;

pub struct Sources {
    /// By path from the workload's folder.
    pub files: BTreeMap<String, Source>,
    /// The same path for each file that the command line names, as it was written there.
    scripts: BTreeMap<PathBuf, String>,
}

pub struct Source {
    original: PathBuf,
    pub text: String,
    /// The paths of the recorded files that it imports directly.
    pub imports: Vec<String>,
}

/// A file that is yet to be read.
struct Import {
    /// The folder on Python's path that it lies in.
    root: PathBuf,
    /// From that folder.
    path: String,
}

impl Sources {
    /// The files of `setup`, with all that they import from their own folders and from `modules`.
    pub fn collect(setup: &Setup, modules: &[LocalModule]) -> Result<Self> {
        let mut scripts_by_folder: IndexMap<PathBuf, Vec<(&Path, PathBuf)>> = IndexMap::new();
        for function in setup.functions() {
            let file = &function.file;
            let full = file.canonicalize().ok();
            let full = full.with_context(|| format!("{} does not exist", file.display()))?;
            let folder = full.parent().unwrap_or(&full).to_owned();
            scripts_by_folder.entry(folder).or_default().push((file, full));
        }
        let mut sources = Self { files: BTreeMap::new(), scripts: BTreeMap::new() };
        let mut prefixes = Vec::new();
        for (folder, scripts) in &scripts_by_folder {
            // Two folders may each have a module of one name.
            let prefix = match scripts_by_folder.len() {
                1 => String::new(),
                _ => free_prefix(folder, &prefixes),
            };
            for (written, full) in scripts {
                let name = script_name(full);
                sources.add(&prefix, &name, full.clone())?;
                sources.add_imports(
                    &prefix,
                    Import { root: folder.clone(), path: name.clone() },
                    modules,
                )?;
                sources.scripts.insert(written.into(), format!("{prefix}{name}"));
            }
            prefixes.push(prefix);
        }
        Ok(sources)
    }

    /// Where a file of the command line goes.
    pub fn path_of(&self, script: &Path) -> &str {
        self.scripts.get(script).map_or("", String::as_str)
    }

    pub fn has(&self, original: &Path) -> bool {
        self.files.values().any(|source| source.original == original)
    }

    /// The first whose file no longer has the text that was read.
    pub fn changed(&self) -> Option<&Path> {
        let is_changed =
            |source: &&Source| read(&source.original).ok().as_ref() != Some(&source.text);
        self.files.values().find(is_changed).map(|source| &*source.original)
    }

    /// Whether it is new.
    fn add(&mut self, prefix: &str, path: &str, original: PathBuf) -> Result<bool> {
        let path = format!("{prefix}{path}");
        if let Some(known) = self.files.get(&path) {
            let (one, other) = (known.original.display(), original.display());
            ensure!(known.original == original, "{one} and {other} would both be {path}");
            return Ok(false);
        }
        ensure!(
            self.files.len() < MOST_FILES,
            "the code imports over {MOST_FILES} files beside it, which is too many to record"
        );
        self.files.insert(path, Source { text: read(&original)?, original, imports: Vec::new() });
        Ok(true)
    }

    fn add_imports(&mut self, prefix: &str, script: Import, modules: &[LocalModule]) -> Result<()> {
        let home = script.root.clone();
        let mut pending = vec![script];
        while let Some(importer) = pending.pop() {
            let key = format!("{prefix}{}", importer.path);
            let code = kernel_source::code_only(&key, &self.files[&key].text);
            let mut imports = Vec::new();
            for path in possible_imports(&importer.path, &code) {
                let Some(root) = root_of(&path, &importer.root, &home, modules) else { continue };
                imports.push(format!("{prefix}{path}"));
                if self.add(prefix, &path, root.join(&path).canonicalize()?)? {
                    pending.push(Import { root: root.to_owned(), path });
                }
            }
            self.files.entry(key).and_modify(|source| source.imports = imports);
        }
        Ok(())
    }
}

/// Python looks in the script's folder first. Beyond that, only what it has loaded counts.
fn root_of<'a>(
    path: &str,
    importer_root: &'a Path,
    home: &'a Path,
    modules: &'a [LocalModule],
) -> Option<&'a Path> {
    let nearest = if kernel_source::is_python(path) { home } else { importer_root };
    if nearest.join(path).is_file() {
        return Some(nearest);
    }
    let module = modules.iter().find(|module| module.root.join(path) == module.file)?;
    Some(&module.root)
}

fn read(file: &Path) -> Result<String> {
    text::read(file, MAX_SOURCE_BYTES).with_context(|| format!("cannot record {}", file.display()))
}

/// As the catalog will look for them.
fn possible_imports(path: &str, code: &str) -> Vec<String> {
    if kernel_source::is_python(path) {
        return python::possible_imports(path, code);
    }
    let is_source = |include: &&String| {
        let extension = include.rsplit('.').next().unwrap_or_default();
        kernel_source::EXTENSIONS.contains(&extension)
    };
    let includes = kernel_source::imports(path, code);
    includes
        .iter()
        .filter(is_source)
        .filter_map(|include| join_inside(folder_of(path), include))
        .collect()
}

/// A name that any other file can import stays as it is.
fn script_name(file: &Path) -> String {
    format!("{}.py", plain_name(&file.file_stem().unwrap_or_default().to_string_lossy()))
}

/// The folder's name and a slash, unlike any of `taken`.
fn free_prefix(folder: &Path, taken: &[String]) -> String {
    let mut name = plain_name(&folder.file_name().unwrap_or_default().to_string_lossy());
    while name.is_empty() || taken.contains(&format!("{name}/")) {
        name.push('_');
    }
    name + "/"
}

/// Without what a link, a region or a hidden file's name would take for syntax.
fn plain_name(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
}
