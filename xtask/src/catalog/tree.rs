//! The files of a catalog, in a folder or inside the program.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::support::diagnostic::{Diagnostics, Place};
use crate::support::text;

pub const TOP_FOLDERS: [&str; 4] = ["knowledge", "kernels", "src", "theme"];
const MAX_DEPTH: usize = 8;

/// By path from the root.
pub type BuiltInFiles = BTreeMap<String, &'static [u8]>;

#[derive(Clone)]
pub enum Tree {
    Folder(PathBuf),
    /// It is read in place, so it needs no disk and cannot change.
    BuiltIn(BuiltInFiles),
    /// A user's files, each of which hides the built-in one of its path.
    Layered {
        folder: PathBuf,
        built_in: BuiltInFiles,
    },
    /// A user's own catalog, which [`super::own`] joins with the built-in one.
    Own {
        folder: PathBuf,
        built_in: BuiltInFiles,
    },
}

impl Tree {
    /// Where new files go.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) | Self::Layered { folder, .. } | Self::Own { folder, .. } => {
                Some(folder)
            }
            Self::BuiltIn(_) => None,
        }
    }

    /// By path from the root. No link is followed out of it.
    pub fn list(&self, faults: &mut Diagnostics) -> BTreeSet<String> {
        match self {
            Self::Folder(root) => list_folder(root, faults),
            Self::BuiltIn(files) => list_built_in(files),
            Self::Layered { folder, built_in } | Self::Own { folder, built_in } => {
                &list_folder(folder, faults) | &list_built_in(built_in)
            }
        }
    }

    pub fn read(&self, path: &str, max_bytes: u64) -> Result<String> {
        match self {
            Self::Layered { folder, .. } | Self::Own { folder, .. }
                if folder.join(path).exists() =>
            {
                text::read(&folder.join(path), max_bytes)
            }
            Self::Folder(root) => text::read(&root.join(path), max_bytes),
            Self::BuiltIn(files)
            | Self::Layered { built_in: files, .. }
            | Self::Own { built_in: files, .. } => {
                text::read_from(*files.get(path).context("there is no such file")?, max_bytes)
            }
        }
    }
}

fn list_folder(root: &Path, faults: &mut Diagnostics) -> BTreeSet<String> {
    let mut walk = Walk { root, files: BTreeSet::new(), faults };
    for top in TOP_FOLDERS {
        if root.join(top).symlink_metadata().is_ok() {
            walk.visit(top.to_owned(), 0);
        }
    }
    walk.files
}

fn list_built_in(files: &BuiltInFiles) -> BTreeSet<String> {
    let belongs = |path: &&String| path.contains('/') && !path.split('/').any(is_litter);
    files.keys().filter(belongs).cloned().collect()
}

/// What editors, file managers and Python leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || ["__pycache__", "Thumbs.db"].contains(&name)
}

struct Walk<'a> {
    root: &'a Path,
    files: BTreeSet<String>,
    faults: &'a mut Diagnostics,
}

impl Walk<'_> {
    fn visit(&mut self, path: String, depth: usize) {
        if let Err(error) = self.try_visit(&path, depth) {
            self.faults.error(Place::File(path), error.to_string());
        }
    }

    fn try_visit(&mut self, path: &str, depth: usize) -> Result<()> {
        let full = self.root.join(path);
        if full.is_symlink() {
            let inside = full.canonicalize()?.starts_with(self.root.canonicalize()?);
            ensure!(inside, "this symbolic link leaves the catalog's root");
            ensure!(full.is_file(), "a symbolic link may only point to a file");
        }
        if full.is_file() {
            self.files.insert(path.to_owned());
            return Ok(());
        }
        ensure!(full.is_dir(), "this is neither a file nor a folder");
        ensure!(depth < MAX_DEPTH, "folders are nested over {MAX_DEPTH} levels deep");
        for child in fs::read_dir(full)? {
            let name = child?.file_name().to_string_lossy().into_owned();
            if !is_litter(&name) {
                self.visit(format!("{path}/{name}"), depth + 1);
            }
        }
        Ok(())
    }
}
