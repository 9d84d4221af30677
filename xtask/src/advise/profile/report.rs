//! Nsight Compute's own `.ncu-rep`, or compressed `.ncu-repz`, which only `ncu` can read.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, TempPath};

use crate::advise::saved::Content;

const MAGIC: &[u8] = b"NVR\0";
const PROGRAMS: [&str; 2] = ["ncu", "/usr/local/cuda/bin/ncu"];
pub const RAW_PAGE: [&str; 5] = ["--csv", "--page", "raw", "--print-units", "base"];

/// A file that `ncu` will open.
pub struct Report {
    path: PathBuf,
    /// It removes the file, if that is a copy.
    _copy: Option<TempPath>,
}

pub enum Opened<'a> {
    Report(Report),
    Other(Content<'a>),
}

/// `ncu` goes by the extension and cannot read a pipe, so it may be given a copy.
pub fn open<'a>(input: impl Read + 'a, path: Option<&Path>) -> Result<Opened<'a>> {
    let named = |extension: &str| {
        path.filter(|path| path.is_file() && path.extension().is_some_and(|own| own == extension))
    };
    if let Some(path) = named("ncu-repz") {
        return Report::at(path).map(Opened::Report);
    }
    let content = Content::open(input)?;
    if !content.head().starts_with(MAGIC) {
        return Ok(Opened::Other(content));
    }
    if let Some(path) = named("ncu-rep").filter(|_| !content.was_compressed) {
        return Report::at(path).map(Opened::Report);
    }
    let copy = temporary_copy(content.into_bytes()).context(
        "`ncu` reads only a file whose name ends in .ncu-rep, and no temporary copy could be made",
    )?;
    Ok(Opened::Report(Report { path: copy.to_path_buf(), _copy: Some(copy) }))
}

impl Report {
    fn at(path: &Path) -> Result<Self> {
        Ok(Self { path: std::path::absolute(path)?, _copy: None })
    }

    /// Has `ncu` turn a page into CSV, and gives that to `read`. It runs no kernel.
    pub fn export<T>(
        &self,
        options: &[&str],
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        for program in PROGRAMS {
            let mut command = Command::new(program);
            command.arg("--import").arg(&self.path).args(options).env("LC_ALL", "C");
            let mut child = match command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn() {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                started => started.context("cannot start `ncu`")?,
            };
            let exported = read(&mut child.stdout.take().context("ncu has no output")?);
            let status = child.wait()?;
            let exported = exported.context("`ncu` could not export this report")?;
            ensure!(status.success(), "`ncu` stopped while it exported this report ({status})");
            return Ok(exported);
        }
        bail!(
            "this is a report that only Nsight Compute can read, and `ncu` is not on the PATH; \
             where it is, run `ncu --import REPORT {} > profile.csv`",
            options.join(" ")
        )
    }
}

fn temporary_copy(mut input: impl Read) -> std::io::Result<TempPath> {
    let mut copy = NamedTempFile::with_suffix(".ncu-rep")?;
    std::io::copy(&mut input, &mut copy)?;
    Ok(copy.into_temp_path())
}
