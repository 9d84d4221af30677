//! `review`.

use anyhow::{Context, Result};

use super::{output, root};
use crate::analysis::changes::Changes;
use crate::author::review::{report, revision};
use crate::catalog::tree::Tree;

pub fn print(tree: &Tree, base: &str) -> Result<()> {
    let checkout =
        tree.folder().context("the built-in catalog has no history; run this in a checkout")?;
    let commit = revision::branch_point(checkout, base)?;
    // A file that does not load would be reported as removed.
    let head = root::readable(tree)?;
    let base = revision::catalog_at(tree, checkout, &commit)?;
    for path in base.unreadable.iter().filter(|path| base.rests_on(path)) {
        output::message("note", &format!("{path} does not load at the base, and is not compared"));
    }
    output::data(&report::report(Changes { base: &base, head: &head }, &commit))
}
