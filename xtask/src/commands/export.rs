//! `export`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::output::{self, Bars};
use super::{architectures, workspace::Workspace};
use crate::catalog::tree::Tree;
use crate::catalog::{Catalog, Planned};
use crate::evidence::build::Builder;
use crate::evidence::build::portable::PortableBuilds;
use crate::evidence::select;
use crate::publish::export;
use crate::support::user_folder::UserFolder;

const MANIFEST: &str = ".casebook-export.json";

#[derive(clap::Args)]
pub struct Args {
    /// An experiment such as gemm/best-cute. A workload or an entry lists those that it has
    experiment: String,
    /// The folder to write. Files of your own in it are never overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Architectures to build for [default: the reference device's]
    #[arg(long, value_name = "ARCH", value_delimiter = ',')]
    arch: Vec<String>,
    /// How many compilers run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: &Args, tree: &Tree) -> Result<()> {
    let workspace = Workspace::open(tree)?;
    let catalog = &workspace.catalog;
    let experiment = find(catalog, &args.experiment)?;
    let folder = UserFolder::open(&args.out, MANIFEST)?;
    let exported = if experiment.plan.is_python() {
        export::as_sources(catalog, experiment)?
    } else {
        export::with_builds(catalog, experiment, build(args, &workspace, experiment)?)?
    };

    output::kept_files(&folder.update(&exported.files)?);
    for note in &exported.notes {
        output::message("note", note);
    }
    output::message("exported", &format!("{} to {}", experiment.id, args.out.display()));
    let example = args.out.join(export::EXAMPLE);
    output::message("next", &format!("run `python {}` on a GPU host", example.display()));
    Ok(())
}

fn build(args: &Args, workspace: &Workspace, experiment: &Planned) -> Result<Vec<PortableBuilds>> {
    let builder = Builder {
        catalog: &workspace.catalog,
        work_folder: &workspace.work_folder()?,
        extras: &[],
        threads: args.jobs,
        progress: &Bars::default(),
    };
    let architectures = architectures::named(&workspace.catalog, &args.arch)?;
    architectures.iter().map(|architecture| builder.portable(experiment, architecture)).collect()
}

fn find<'a>(catalog: &'a Catalog, name: &str) -> Result<&'a Planned> {
    let selection = select::by_name(catalog, &[name.to_owned()])?;
    let ids: Vec<&str> = selection.iter().map(|id| &**id).collect();
    let [id] = ids[..] else {
        bail!("`{name}` has {} experiments; name one of them:\n  {}", ids.len(), ids.join("\n  "));
    };
    let experiment = &catalog.experiments[id];
    ensure!(
        experiment.plan.variants.iter().any(|variant| !variant.peer),
        "{id} times only vendors' libraries, which are not exported"
    );
    Ok(experiment)
}
