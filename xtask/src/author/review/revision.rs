//! The catalog as a Git commit holds it.

use std::fs;
use std::io::{BufRead, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::catalog::Catalog;
use crate::catalog::layout::OWN_SETTINGS;
use crate::catalog::tree::Tree;
use crate::support::diagnostic::Diagnostics;
use crate::support::paths::{folder_of, join_inside};

const SYMBOLIC_LINK: &str = "120000";

/// The commit where `HEAD` branched off `revision`, so that later work there is not taken for
/// part of the change.
pub fn branch_point(root: &Path, revision: &str) -> Result<String> {
    let ask = |args: &[&str]| -> Result<String> {
        Ok(String::from_utf8(git(root, args, Stdio::null())?)?.trim().to_owned())
    };
    let is_shallow = ask(&["rev-parse", "--is-shallow-repository"])
        .with_context(|| format!("cannot read the history of {}", root.display()))?
        == "true";
    let Ok(commit) = ask(&["rev-parse", "--verify", "--end-of-options", revision])
        .and_then(|object| ask(&["rev-parse", "--verify", &format!("{object}^{{commit}}")]))
    else {
        bail!("`{revision}` is not a commit here; check the name, or fetch it");
    };
    let Ok(branch_point) = ask(&["merge-base", &commit, "HEAD"]) else {
        let cause = if is_shallow {
            "this clone is shallow; run `git fetch --unshallow`"
        } else {
            "they share no history"
        };
        bail!("found no branch point of HEAD and `{revision}`: {cause}");
    };
    Ok(branch_point)
}

/// All that loads. The faults of a past commit are not the change's.
pub fn catalog_at(today: &Tree, root: &Path, commit: &str) -> Result<Catalog> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    export(root, commit, folder.path()).with_context(|| format!("cannot read commit {commit}"))?;
    let tree = match today {
        Tree::Own { built_in, .. } => {
            Tree::Own { folder: folder.path().to_owned(), built_in: built_in.clone() }
        }
        _ => Tree::Folder(folder.path().to_owned()),
    };
    Ok(Catalog::from_tree(&tree, &mut Diagnostics::default()))
}

/// A file of a commit.
struct Blob {
    path: String,
    object: String,
    is_link: bool,
}

fn blobs(root: &Path, commit: &str) -> Result<Vec<Blob>> {
    let listing = git(
        root,
        &["ls-tree", "-rz", commit, "knowledge", "kernels", OWN_SETTINGS],
        Stdio::null(),
    )?;
    let mut blobs = Vec::new();
    for item in String::from_utf8_lossy(&listing).split('\0') {
        let Some((about, path)) = item.split_once('\t') else { continue };
        let Some(path) = join_inside("", path) else { continue };
        let fields: Vec<&str> = about.split(' ').collect();
        if let [mode, "blob", object] = fields[..] {
            blobs.push(Blob { path, object: object.to_owned(), is_link: mode == SYMBOLIC_LINK });
        }
    }
    Ok(blobs)
}

/// From the raw objects, since a checkout or an archive would run filters and obey attributes.
fn export(root: &Path, commit: &str, folder: &Path) -> Result<()> {
    let blobs = blobs(root, commit)?;
    let mut request = tempfile::tempfile()?;
    for blob in &blobs {
        writeln!(request, "{}", blob.object)?;
    }
    request.rewind()?;
    let objects = git(root, &["cat-file", "--batch=%(objectsize)"], request.into())?;

    let mut unread = &objects[..];
    let mut links = Vec::new();
    for Blob { path, is_link, .. } in blobs {
        let content = next_object(&mut unread).with_context(|| format!("{path} is missing"))?;
        fs::create_dir_all(folder.join(folder_of(&path)))?;
        if !is_link {
            fs::write(folder.join(path), content)?;
        } else if let Some(target) =
            join_inside(folder_of(&path), &String::from_utf8_lossy(content))
        {
            links.push((folder.join(target), folder.join(path)));
        }
    }
    // A link becomes a copy, once every file that it may point to is there.
    for (target, link) in links {
        if target.is_file() {
            fs::copy(target, link)?;
        }
    }
    Ok(())
}

/// A line with the size, that many bytes, and a line end.
fn next_object<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut size = String::new();
    rest.read_line(&mut size).ok()?;
    let (content, after) = rest.split_at_checked(size.trim().parse().ok()?)?;
    *rest = after.get(1..)?;
    Some(content)
}

fn git(root: &Path, args: &[&str], input: Stdio) -> Result<Vec<u8>> {
    let output = Command::new("git").arg("-C").arg(root).args(args).stdin(input).output();
    let output = output.context("cannot run `git`")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}
