//! Finds the catalog that a command works on, and loads it as strictly as the command needs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry};
use tempfile::TempDir;

use super::output::{self, Warnings};
use crate::author::validate::{self, unfinished};
use crate::catalog::tree::{BuiltInFiles, Tree};
use crate::catalog::{Catalog, layout};
use crate::support::diagnostic::{Diagnostics, Severity};
use crate::support::paths::folder_of;

/// The catalog that was compiled into the program.
pub struct BuiltIn {
    pub folders: &'static [(&'static str, Dir<'static>)],
    pub book_toml: &'static str,
}

pub fn parse(argument: &str) -> Result<PathBuf, String> {
    let folder = Path::new(argument).canonicalize().map_err(|error| error.to_string())?;
    let is_full = folder.join("knowledge").is_dir() && folder.join("kernels").is_dir();
    if is_full || layout::is_own_catalog(&folder) {
        Ok(folder)
    } else {
        Err("a catalog holds knowledge/ and kernels/, or the casebook.yaml that `init` writes"
            .into())
    }
}

/// The folder that was given, or the catalog above the current folder, or the built-in catalog.
pub fn find(given: Option<&Path>, built_in: &BuiltIn) -> Tree {
    let is_root = |folder: &&Path| layout::is_own_catalog(folder) || layout::is_catalog(folder);
    let above = || {
        let here = std::env::current_dir().ok()?;
        here.ancestors().find(is_root).map(Path::to_owned)
    };
    match given.map(Path::to_owned).or_else(above) {
        Some(folder) if layout::is_own_catalog(&folder) => {
            Tree::Own { folder, built_in: built_in.files() }
        }
        Some(folder) => Tree::Folder(folder),
        None => Tree::BuiltIn(built_in.files()),
    }
}

impl BuiltIn {
    fn files(&self) -> BuiltInFiles {
        let mut files = BuiltInFiles::from([("book.toml".to_owned(), self.book_toml.as_bytes())]);
        for (top, folder) in self.folders {
            let mut pending: Vec<&DirEntry> = folder.entries().iter().collect();
            while let Some(entry) = pending.pop() {
                match entry {
                    DirEntry::Dir(folder) => pending.extend(folder.entries()),
                    DirEntry::File(file) => {
                        let path = file.path().to_string_lossy().replace('\\', "/");
                        files.insert(format!("{top}/{path}"), file.contents());
                    }
                }
            }
        }
        files
    }
}

/// A copy on disk, for mdBook, which reads only folders.
pub fn unpack(files: &BuiltInFiles) -> Result<TempDir> {
    let copy = tempfile::tempdir().context("cannot make a temporary folder")?;
    for (path, content) in files {
        fs::create_dir_all(copy.path().join(folder_of(path)))?;
        fs::write(copy.path().join(path), content)?;
    }
    Ok(copy)
}

/// With every fault that `validate` knows.
pub fn checked(tree: &Tree) -> (Catalog, Diagnostics) {
    let mut faults = Diagnostics::default();
    let catalog = Catalog::from_tree(tree, &mut faults);
    validate::check(&catalog, &mut faults);
    (catalog, faults)
}

/// For publishing: any error stops the command. A user's own catalog may hold drafts.
pub fn validated(tree: &Tree) -> Result<Catalog> {
    let (catalog, mut faults) = checked(tree);
    if catalog.own.is_some() && faults.sorted().into_iter().any(unfinished::is_mark) {
        faults.retain(|fault| !unfinished::is_mark(fault));
        output::message("note", "some text is left to write, which `validate` lists");
    }
    // Notes are for authors, and would bury the result.
    faults.retain(|fault| fault.severity != Severity::Note);
    output::faults(&faults, Warnings::Allow)?;
    Ok(catalog)
}

/// For answering: only a file that the answers rest on has to load.
pub fn readable(tree: &Tree) -> Result<Catalog> {
    readable_where(tree, Catalog::rests_on)
}

pub fn readable_where(tree: &Tree, matters: impl Fn(&Catalog, &str) -> bool) -> Result<Catalog> {
    let mut faults = Diagnostics::default();
    let catalog = Catalog::from_tree(tree, &mut faults);
    faults.retain(|fault| matters(&catalog, fault.place.path()));
    output::faults(&faults, Warnings::Allow)?;
    Ok(catalog)
}
