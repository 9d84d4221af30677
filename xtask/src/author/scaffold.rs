//! The first files of a new entry or overlay: its page, and a workload with one experiment.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::catalog::format::entry::Kind;
use crate::catalog::format::{Language, id_from, is_id};
use crate::catalog::{Article, Catalog, SHARED_PYTHON};
use crate::evidence::build::languages::backend;
use crate::support::atomic_file::write_atomically;
use crate::support::paths::folder_of;
use crate::support::template::fill;
use crate::support::user_folder::is_taken;

/// Ids become file and folder names.
const LONGEST_ID: usize = 64;
/// What the sample experiment should move.
const SAMPLE_METRIC: &str = "dram-throughput";

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/new/", $name))
    };
}

/// What surrounds a language's sample kernel.
struct Templates {
    /// Up to the item of `kernels` that the sample completes.
    workload: &'static str,
    experiment: &'static str,
    claim: &'static str,
    reference: Option<&'static str>,
}

const NATIVE: Templates = Templates {
    workload: template!("workload.yaml"),
    experiment: template!("experiment.yaml"),
    claim: template!("claim.yaml"),
    reference: Some(template!("reference.cu")),
};
const PYTHON: Templates = Templates {
    workload: template!("pytorch/workload.yaml"),
    experiment: template!("pytorch/experiment.yaml"),
    claim: template!("pytorch/claim.yaml"),
    reference: None,
};

pub struct Scaffold {
    /// The workload's folder.
    pub folder: String,
    /// By path from the catalog's root. The page comes last, so that it never lacks its kernels.
    pub files: Vec<(String, String)>,
}

impl Scaffold {
    pub fn entry(catalog: &Catalog, kind: Kind, id: &str, language: Language) -> Result<Self> {
        check_id_is_free(catalog, id)?;
        let page = format!("knowledge/{}/{id}.md", kind.folder());
        let slots = [("id", id), ("kind", kind.key())];
        Self::with_workload(catalog, page, template!("entry.md"), &slots, id, language)
    }

    /// It extends the entry of this id, or stands alone if there is none.
    pub fn overlay(catalog: &Catalog, id: &str, language: Language) -> Result<Self> {
        check_form(catalog, id)?;
        let has_parent = catalog.entry(id).is_some();
        let path_of = |id: &str| format!("knowledge/languages/{}/{id}.md", language.key());
        // Beside a built-in overlay, a user's needs an id of its own.
        let overlay_id = match &catalog.own {
            Some(own) if has_parent && catalog.is_beneath_own(&path_of(id)) => {
                format!("{id}-{}", id_from(&own.name))
            }
            _ => id.to_owned(),
        };
        let template = if has_parent { template!("overlay.md") } else { template!("trap.md") };
        let workload = format!("{overlay_id}-{}", language.key());
        let slots = [("id", &*overlay_id), ("parent", id)];
        Self::with_workload(catalog, path_of(&overlay_id), template, &slots, &workload, language)
    }

    fn with_workload(
        catalog: &Catalog,
        page: String,
        page_template: &str,
        page_slots: &[(&str, &str)],
        workload: &str,
        language: Language,
    ) -> Result<Self> {
        check_page_is_free(catalog, &page)?;
        let folder = free_workload_folder(catalog, workload)?;
        let metrics = catalog.vocabulary.iter().flat_map(|vocabulary| vocabulary.metrics.keys());
        let metric = metrics.min_by_key(|id| *id != SAMPLE_METRIC);
        let sample = backend(language).sample();
        let mut slots = page_slots.to_vec();
        slots.extend([
            ("workload", workload),
            ("key", language.key()),
            ("source", sample.file_name),
            ("metric", metric.context("knowledge/metrics.yaml has no metric")?),
        ]);
        let templates = if language == Language::Pytorch { PYTHON } else { NATIVE };
        let claim = fill(templates.claim, &slots);
        slots.push(("claim", claim.trim_end()));
        let workload_yaml = format!("{}{}", templates.workload, sample.kernel_yaml);
        let mut files = vec![
            (format!("{folder}/workload.yaml"), workload_yaml.as_str()),
            (format!("{folder}/experiments/switch.yaml"), templates.experiment),
        ];
        files.extend(templates.reference.map(|source| (format!("{folder}/reference.cu"), source)));
        files.push((format!("{folder}/{}", sample.file_name), sample.source));
        files.push((page, page_template));
        let files = files.into_iter().map(|(path, template)| (path, fill(template, &slots)));
        Ok(Self { folder, files: files.collect() })
    }

    /// All of the files, or none.
    pub fn write(&self, root: &Path) -> Result<()> {
        let folder = root.join(&self.folder);
        fs::create_dir_all(root.join(folder_of(&self.folder)))?;
        // This fails if the folder exists, so whatever is removed below is ours.
        fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        for (path, text) in &self.files {
            if let Err(error) = write_atomically(&root.join(path), text.as_bytes()) {
                let _ = fs::remove_dir_all(&folder);
                return Err(error);
            }
        }
        Ok(())
    }
}

/// For a new entry.
pub fn check_id_is_free(catalog: &Catalog, id: &str) -> Result<()> {
    check_form(catalog, id)?;
    if let Some(path) = catalog.articles_named(id).first().map(|owner| owner.path()) {
        let built_in = if catalog.is_beneath_own(path) { "the built-in " } else { "" };
        bail!("the id `{id}` is taken by {built_in}{path}");
    }
    Ok(())
}

pub fn check_page_is_free(catalog: &Catalog, page: &str) -> Result<()> {
    ensure!(!catalog.is_beneath_own(page), "the built-in catalog has {page} already");
    ensure!(!is_taken(&catalog.root, page)?, "{page} exists already");
    Ok(())
}

pub fn free_workload_folder(catalog: &Catalog, workload: &str) -> Result<String> {
    let folder = format!("kernels/{workload}");
    ensure!(
        !catalog.is_beneath_own(&format!("{folder}/workload.yaml")),
        "the built-in catalog has a workload `{workload}`; choose another id"
    );
    ensure!(
        folder != SHARED_PYTHON && catalog.root.join(&folder).symlink_metadata().is_err(),
        "the folder {folder} is taken; choose another id"
    );
    Ok(folder)
}

fn check_form(catalog: &Catalog, id: &str) -> Result<()> {
    if let Some(Article::Entry(entry)) = catalog.articles_named(id).first() {
        ensure!(entry.id == id, "`{id}` is another name of the entry `{}`", entry.id);
    }
    ensure!(
        is_id(id) && id.len() <= LONGEST_ID,
        "`{id}` cannot be an id; write lower-case words with hyphens, such as `loop-unrolling`, \
         in at most {LONGEST_ID} characters"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_no_files() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("file"), "").unwrap();
        let files = ["new/kernel.cu", "file/page.md"].map(|path| (path.into(), String::new()));
        Scaffold { folder: "new".into(), files: files.into() }.write(root.path()).unwrap_err();
        assert!(!root.path().join("new").exists());
    }
}
