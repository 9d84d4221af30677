//! The first files of a catalog on top of the built-in one.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::catalog::format::own_catalog::{LONGEST_NAME, name_from};
use crate::catalog::layout::{self, OWN_SETTINGS};
use crate::catalog::tree::TOP_FOLDERS;
use crate::support::template::fill;

/// The settings come last, since they make the folder a catalog.
const FILES: [(&str, &str); 3] = [
    ("README.md", include_str!("../../templates/init/README.md")),
    (".gitignore", "/book/\n__pycache__/\n"),
    (OWN_SETTINGS, include_str!("../../templates/init/casebook.yaml")),
];

#[derive(Default)]
pub struct Started {
    pub written: Vec<&'static str>,
    /// The folder had a file of that name.
    pub kept: Vec<&'static str>,
}

/// It replaces nothing. Without a `name`, the catalog goes by its folder's.
pub fn start(folder: &Path, name: Option<&str>) -> Result<Started> {
    if let Some(name) = name {
        ensure!(
            !name.is_empty() && name_from(name) == name,
            "`{name}` cannot be a catalog's name; write up to {LONGEST_NAME} letters, digits, \
             spaces and `._-`, with a letter or digit at each end"
        );
    }
    check_is_free(folder)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let name = name.map_or_else(|| name_of(folder), str::to_owned);
    let mut started = Started::default();
    for (path, template) in FILES {
        let text = fill(template, &[("name", &name)]);
        let file = folder.join(path);
        match fs::File::create_new(&file).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => started.written.push(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => started.kept.push(path),
            Err(error) => {
                return Err(error).with_context(|| format!("cannot write {}", file.display()));
            }
        }
    }
    Ok(started)
}

fn check_is_free(folder: &Path) -> Result<()> {
    let shown = folder.display();
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    ensure!(!has(OWN_SETTINGS) && !layout::is_catalog(folder), "{shown} is a catalog already");
    for top in TOP_FOLDERS {
        let is_empty = fs::read_dir(folder.join(top)).is_ok_and(|mut files| files.next().is_none());
        ensure!(
            !has(top) || is_empty,
            "{shown} has a {top}/ of its own, which a catalog would take for its files; \
             choose another folder, such as {}",
            folder.join("casebook").display()
        );
    }
    Ok(())
}

fn name_of(folder: &Path) -> String {
    let full = folder.canonicalize().unwrap_or_default();
    let name = name_from(&full.file_name().unwrap_or_default().to_string_lossy());
    if name.is_empty() { "own".to_owned() } else { name }
}
