//! `validate`.

use std::path::PathBuf;

use anyhow::Result;

use super::output::{self, Warnings};
use super::{root, sources};
use crate::author::source_map;
use crate::catalog::Catalog;
use crate::catalog::tree::Tree;

#[derive(clap::Args)]
pub struct Args {
    /// Fail on warnings too, such as a stale measurement
    #[arg(long)]
    deny_warnings: bool,
    /// Also verify the source map against a checkout of CUTLASS, and fail without one
    #[arg(long)]
    require_sources: bool,
    /// The checkout [default: $CUTLASS_REPO]
    #[arg(long, value_name = "DIR", requires = "require_sources")]
    cutlass: Option<PathBuf>,
}

pub fn run(args: &Args, tree: &Tree) -> Result<()> {
    let (catalog, mut faults) = root::checked(tree);
    if args.require_sources {
        let checkout = sources::open_checkout(args.cutlass.as_deref())?;
        source_map::check_all(&catalog, &checkout, &mut faults);
    }
    output::faults(&faults, if args.deny_warnings { Warnings::Deny } else { Warnings::Allow })?;
    output::message("valid", &counts(&catalog, tree));
    Ok(())
}

/// Of what was checked, which in a user's own catalog is their files alone.
fn counts(catalog: &Catalog, tree: &Tree) -> String {
    let articles = catalog.articles().filter(|article| !catalog.is_beneath_own(article.path()));
    let (overlays, entries): (Vec<_>, Vec<_>) =
        articles.partition(|article| article.language().is_some());
    let experiments = catalog.experiments.values();
    let experiments = experiments.filter(|planned| !catalog.is_beneath_own(planned.spec.path()));
    let place = match (&catalog.own, tree.folder()) {
        (Some(own), _) => format!(" in {}, on top of the built-in catalog", own.name),
        (None, None) => " in the built-in catalog".to_owned(),
        (None, Some(_)) => String::new(),
    };
    let (entries, overlays, experiments) = (entries.len(), overlays.len(), experiments.count());
    format!("{entries} entries, {overlays} overlays, {experiments} experiments{place}")
}
