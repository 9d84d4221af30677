//! `init`.

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::author::init;

#[derive(clap::Args)]
pub struct Args {
    /// Where the catalog goes. No file in it is ever replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whose it is, to stand beside its figures [default: the folder's name]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let started = init::start(&args.folder, args.name.as_deref())?;
    let shown = |path: &&str| args.folder.join(path).display().to_string();
    output::data(&Vec::from_iter(started.written.iter().map(shown)).join("\n"))?;
    for path in &started.kept {
        output::message("note", &format!("{} was there already, and stays as it is", shown(path)));
    }
    let next = format!(
        "work in {}, or name it with `--root`; `compare --record ID` or `new` starts an entry",
        args.folder.display()
    );
    output::message("next", &next);
    Ok(())
}
