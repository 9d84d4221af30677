//! `compare --self-test`.

use std::path::Path;

use anyhow::{Result, ensure};

use super::status_line::StatusLine;
use crate::commands::output;
use crate::evidence::run::python::self_test::{self, Finding};

pub fn run(python: &Path, names: &[String], status: &StatusLine) -> Result<()> {
    let (mut count, mut failed) = (0, 0);
    self_test::run(python, names, status, &mut |Finding { name, passed, detail }| {
        count += 1;
        failed += usize::from(!passed);
        status.clear();
        output::data(&format!("{:<7}{name}: {detail}", if passed { "ok" } else { "FAILED" }))
    })?;
    ensure!(failed == 0, "{failed} of {count} self-tests failed");
    Ok(())
}
