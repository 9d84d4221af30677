//! `new`.

use anyhow::{Context, Result};

use super::{output, query, root};
use crate::author::scaffold::Scaffold;
use crate::catalog::format::Language;
use crate::catalog::format::entry::Kind;
use crate::catalog::tree::Tree;
use crate::support::diagnostic::nearest;

#[derive(clap::Args)]
pub struct Args {
    kind: NewKind,
    /// Lower-case words with hyphens. An overlay extends the entry of this id, or else stands alone
    id: String,
    /// The language of the experiment, and of an overlay [default for an entry: cuda-cpp]
    #[arg(long, value_name = "KEY", value_parser = query::language_key())]
    #[arg(required_if_eq("kind", "overlay"))]
    language: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum NewKind {
    Optimization,
    AntiPattern,
    Overlay,
}

pub fn run(args: &Args, tree: &Tree) -> Result<()> {
    let checkout = tree.folder().context(
        "the built-in catalog cannot be changed; run this in a checkout, or pass `--root`; `init DIR` starts a catalog of your own",
    )?;
    // A page that does not load may hold the id as an alias.
    let catalog = root::readable_where(tree, |catalog, path| {
        let is_written_by_hand =
            path.starts_with("knowledge/") && !path.starts_with("knowledge/measurements/");
        is_written_by_hand && catalog.rests_on(path)
    })?;
    let (id, language) = (&args.id, args.language.unwrap_or(Language::CudaCpp));
    let scaffold = match args.kind {
        NewKind::Optimization => Scaffold::entry(&catalog, Kind::Optimization, id, language),
        NewKind::AntiPattern => Scaffold::entry(&catalog, Kind::AntiPattern, id, language),
        NewKind::Overlay => Scaffold::overlay(&catalog, id, language),
    }?;
    scaffold.write(checkout)?;
    let paths: Vec<_> = scaffold.files.iter().map(|(path, _)| path.as_str()).collect();
    output::data(&paths.join("\n"))?;
    if args.kind == NewKind::Overlay && catalog.entry(id).is_none() {
        let near = nearest(id, catalog.entries.iter().map(|entry| &entry.id));
        let near = near.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
        output::message("note", &format!("no entry is named `{id}`, so this stands alone{near}"));
    }
    output::message(
        "next",
        &format!("`{} validate` lists what is left to write", catalog.program()),
    );
    Ok(())
}
