//! `knowledge/`, `kernels/` and `src/`, loaded. Loading runs nothing and knows no consumer.

mod article;
pub(crate) mod block;
mod capabilities;
pub(crate) mod excerpt;
pub mod format;
mod freshness;
mod hardware;
mod ids;
pub(crate) mod labels;
pub(crate) mod layout;
pub(crate) mod links;
mod load;
pub mod lookup;
mod names;
pub(crate) mod own;
pub mod plan;
mod resolve;
pub(crate) mod source_search;
pub mod syntax;
mod terms;
pub(crate) mod traced;
pub(crate) mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

pub use article::Article;
pub(crate) use article::ArticleKind;
use format::Language;
use format::architecture::Architectures;
use format::build_record::BuildRecord;
use format::device::Device;
use format::diagram::Diagram;
use format::entry::{Claim, Entry, Kind, Overlay};
use format::experiment::{CounterScope, Experiment};
use format::glossary::Glossary;
use format::lints::Lints;
use format::measurement::{Counters, Measurement};
use format::metric::Vocabulary;
use format::source_map::SourceMap;
use format::symptom::Symptoms;
use format::timeline::TimelineVocabulary;
use format::toolchain::Toolchain;
use format::workload::Workload;
pub use freshness::Stamp;
pub use hardware::ARCHITECTURES;
pub use ids::{ArchitectureId, ExperimentId};
use plan::Plan;
use syntax::kernel_source;
use syntax::markdown::Page;
use syntax::phrases::Phrases;
use syntax::placeholder::{Placeholder, Table};
use syntax::yaml::Document;

use crate::support::diagnostic::suggest;
use crate::support::text::SourceFile;

/// Where a Python kernel finds the modules that its own folder lacks.
pub const SHARED_PYTHON: &str = "kernels/shared";
pub const SOURCE_MAP: &str = "knowledge/cutlass-sources.yaml";
pub const SYMPTOMS: &str = "knowledge/symptoms.yaml";
pub(crate) const GLOSSARY: &str = "knowledge/glossary.yaml";
pub(crate) const TIMELINE: &str = "knowledge/timeline.yaml";
pub const SUMMARY: &str = "src/SUMMARY.md";

/// All that was loaded from one root. Start with [`Catalog::load`].
#[derive(Debug, Default)]
pub struct Catalog {
    /// Empty for the catalog that is built into the program.
    pub root: PathBuf,
    /// Every file that was found, by its path from the root.
    pub files: BTreeSet<String>,
    /// Files that were reported and could not be loaded. References to them are not faults.
    pub unreadable: BTreeSet<String>,
    /// The Markdown of entries, overlays and the manual, by path.
    pub pages: BTreeMap<String, Page>,
    pub entries: Vec<Document<Entry>>,
    pub overlays: Vec<(Language, Document<Overlay>)>,
    pub devices: Vec<Document<Device>>,
    /// The built-in ones if the catalog has no such file, so `None` only if it is unreadable.
    pub architectures: Option<Document<Architectures>>,
    pub vocabulary: Option<Document<Vocabulary>>,
    /// The built-in one if the catalog has no such file, so `None` only if it is unreadable.
    pub(crate) timeline: Option<Document<TimelineVocabulary>>,
    pub source_map: Option<Document<SourceMap>>,
    pub symptoms: Option<Document<Symptoms>>,
    /// By name.
    pub(crate) diagrams: BTreeMap<String, Document<Diagram>>,
    pub(crate) glossary: Option<Document<Glossary>>,
    pub(crate) lints: Lints,
    pub toolchain: Toolchain,
    pub workloads: BTreeMap<String, Document<Workload>>,
    /// By `WORKLOAD/NAME`.
    pub experiments: BTreeMap<String, Planned>,
    pub sources: BTreeMap<String, Arc<SourceFile>>,
    /// By device id, then experiment id.
    pub measurements: BTreeMap<(String, String), Measurement>,
    pub counters: BTreeMap<(String, String), Counters>,
    pub(crate) build_records: BTreeMap<ExperimentId, BuildRecord>,
    /// Set if the root is a user's own catalog, on top of the built-in one.
    pub(crate) own: Option<own::OwnCatalog>,
    names: names::Names,
    glossary_phrases: Phrases<terms::Sense>,
}

/// An experiment with its workload, kernels and sweeps filled in.
#[derive(Debug)]
pub struct Planned {
    pub id: ExperimentId,
    pub spec: Document<Experiment>,
    pub plan: Plan,
    /// A measurement with another hash is stale.
    pub hash: String,
    /// The same for each peer in PyTorch, by name. `hash` leaves these out, since a host may lack
    /// PyTorch, and a measurement without them is still right.
    pub(crate) peer_hashes: BTreeMap<String, String>,
    /// For each source that it builds: the paths of that file and of its imports.
    pub imports: BTreeMap<String, BTreeSet<String>>,
    /// Those it was written for; `None` allows any.
    pub architectures: Option<BTreeSet<String>>,
    /// For each architecture with limits: the titles of what it needs and does not find there.
    missing_capabilities: BTreeMap<ArchitectureId, Vec<String>>,
}

impl Planned {
    /// Whether the counter pass takes it.
    pub(crate) fn is_profiled(&self) -> bool {
        self.spec.self_test.is_none() && self.spec.counters != CounterScope::None
    }

    /// Why it does not run on this architecture, if so.
    pub fn skip_reason(&self, architecture: &str) -> Option<String> {
        if let Some(allowed) = &self.architectures
            && !allowed.contains(architecture)
        {
            let allowed: Vec<_> = allowed.iter().map(String::as_str).collect();
            return Some(format!("written for {}, not {architecture}", allowed.join(", ")));
        }
        // An architecture with no limits is taken to be like the newest before it.
        let up_to_it = ..=ArchitectureId::as_written(architecture);
        let (_, missing) = self.missing_capabilities.range(up_to_it).next_back()?;
        if missing.is_empty() {
            return None;
        }
        Some(format!("needs {}, which {architecture} lacks", missing.join(" and ")))
    }
}

impl Catalog {
    /// The entries, then the overlays.
    pub fn articles(&self) -> impl Iterator<Item = Article<'_>> {
        let overlays =
            self.overlays.iter().map(|(language, overlay)| Article::Overlay(*language, overlay));
        self.entries.iter().map(Article::Entry).chain(overlays)
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.articles().flat_map(Article::claims)
    }

    /// By its exact id. [`Self::articles_named`] also takes aliases.
    pub fn entry(&self, id: &str) -> Option<&Document<Entry>> {
        self.entries.get(*self.names.entry_by_id.get(id)?)
    }

    /// Whether a file that failed to load might be what a reference into `folder` means.
    pub fn has_unreadable(&self, folder: &str) -> bool {
        let could_be_meant = |path: &&String| path.ends_with(".md") || path.ends_with(".yaml");
        self.unreadable.iter().filter(could_be_meant).any(|path| path.starts_with(folder))
    }

    /// Whether a workload, an experiment or the toolchain failed to load.
    pub(crate) fn has_unreadable_kernel_yaml(&self) -> bool {
        self.unreadable.iter().any(|path| path.starts_with("kernels/") && path.ends_with(".yaml"))
    }

    pub(crate) fn is_unreadable_experiment(&self, id: &str) -> bool {
        self.unreadable.contains(&ExperimentId::as_written(id).path())
    }

    pub(crate) fn is_unreadable_diagram(&self, name: &str) -> bool {
        self.unreadable.contains(&format!("knowledge/diagrams/{name}.yaml"))
    }

    /// Whether a file with this id is there, but failed to load.
    pub fn is_unreadable_entry(&self, id: &str) -> bool {
        let path = |kind: Kind| format!("knowledge/{}/{id}.md", kind.folder());
        [Kind::Optimization, Kind::AntiPattern]
            .into_iter()
            .any(|kind| self.unreadable.contains(&path(kind)))
    }

    /// The entry with this id or alias, in any case, or else the overlays with this id.
    pub fn articles_named(&self, name: &str) -> Vec<Article<'_>> {
        let index = self.names.entry_by_name.get(&name.to_ascii_lowercase());
        match index.and_then(|&index| self.entries.get(index)) {
            Some(entry) => vec![Article::Entry(entry)],
            None => {
                self.articles().filter(|article| article.id().eq_ignore_ascii_case(name)).collect()
            }
        }
    }

    /// Every id and alias.
    pub fn article_names(&self) -> BTreeSet<&str> {
        let aliases = self.entries.iter().flat_map(|entry| &entry.aliases).map(String::as_str);
        self.articles().map(Article::id).chain(aliases).collect()
    }

    /// The overlays that extend an entry.
    pub fn overlays_of(&self, article: Article) -> Vec<Article<'_>> {
        let Article::Entry(entry) = article else { return Vec::new() };
        let indexes = self.names.overlays_by_parent.get(&entry.id).into_iter().flatten();
        let overlays = indexes.filter_map(|&index| self.overlays.get(index));
        overlays.map(|(language, overlay)| Article::Overlay(*language, overlay)).collect()
    }

    /// The overlays that name this entry in `related`.
    pub(crate) fn overlays_related_to(&self, entry: &Entry) -> Vec<Article<'_>> {
        let indexes = self.names.overlays_by_related.get(&entry.id).into_iter().flatten();
        let overlays = indexes.filter_map(|&index| self.overlays.get(index));
        overlays.map(|(language, overlay)| Article::Overlay(*language, overlay)).collect()
    }

    /// An overlay is of its entry's kind.
    pub(crate) fn kind_of(&self, article: Article) -> ArticleKind {
        match self.lineage(article).last() {
            Some(Article::Entry(entry)) => entry.kind.into(),
            _ => ArticleKind::Trap,
        }
    }

    /// An article, then the overlays that extend it.
    pub(crate) fn with_overlays<'a>(&'a self, article: Article<'a>) -> Vec<Article<'a>> {
        std::iter::once(article).chain(self.overlays_of(article)).collect()
    }

    /// An article, then the entry that it extends.
    pub fn lineage<'a>(&'a self, article: Article<'a>) -> impl Iterator<Item = Article<'a>> {
        let parent = match article {
            Article::Overlay(_, overlay) => overlay.extends.as_ref().and_then(|id| self.entry(id)),
            Article::Entry(_) => None,
        };
        std::iter::once(article).chain(parent.map(Article::Entry))
    }

    /// The device that claims state their verdicts for.
    pub fn reference_device(&self) -> Option<&Device> {
        self.devices.iter().find(|device| device.reference).map(|device| &device.value)
    }

    /// By the exact name that the driver reports.
    pub fn device_named(&self, driver_name: &str) -> Option<&Device> {
        let devices = self.devices.iter();
        let named =
            devices.filter(|device| device.driver_names.iter().any(|name| name == driver_name));
        // An upgrade may bring a file for a GPU whose results a user has filed under their own.
        named.min_by_key(|device| self.is_beneath_own(device.path())).map(|device| &device.value)
    }

    pub fn workload_of(&self, experiment: &str) -> Option<&Workload> {
        let workload = self.workloads.get(ExperimentId::as_written(experiment).workload())?;
        Some(&workload.value)
    }

    pub fn metric(&self, id: &str) -> Option<&format::metric::Metric> {
        self.vocabulary.as_ref()?.metrics.get(id)
    }

    /// The path of the first page of the manual that shows this table.
    pub(crate) fn page_with(&self, table: Table) -> Option<&str> {
        let manual = self.pages.range("src/".to_owned()..);
        let mut showing = manual.filter(|(_, page)| page.shows(&Placeholder::Table(table)));
        // Our pages link to anchors in ours.
        let built_in =
            showing.clone().find(|(path, _)| self.own.is_none() || self.is_beneath_own(path));
        let (path, _) = built_in.or_else(|| showing.next())?;
        Some(path)
    }

    /// The file and the code of `PATH#REGION`.
    pub fn region(&self, reference: &str) -> Result<(&SourceFile, String), String> {
        let (path, name) = reference.split_once('#').ok_or("write a region as `PATH#REGION`")?;
        if crate::support::paths::join_inside("", path).is_none() {
            return Err(format!("`{path}` leaves the catalog's root"));
        }
        let file = self.sources.get(path).ok_or_else(|| {
            format!("`{path}` is not a kernel source; {}", suggest(path, self.sources.keys()))
        })?;
        let code = kernel_source::region(&file.text, name).ok_or_else(|| {
            let names = kernel_source::region_names(&file.text);
            let help = if names.contains(&name) {
                format!("it needs code, then `ANCHOR_END: {name}`")
            } else {
                suggest(name, names)
            };
            format!("`{path}` has no region `{name}`; {help}")
        })?;
        Ok((file, code))
    }
}

/// See [`ExperimentId::path`].
pub fn experiment_path(id: &str) -> String {
    ExperimentId::as_written(id).path()
}

/// See [`ExperimentId::measurement_path`].
pub fn measurement_path(device: &str, experiment: &str) -> String {
    ExperimentId::as_written(experiment).measurement_path(device)
}

/// See [`ExperimentId::counters_path`].
pub fn counters_path(device: &str, experiment: &str) -> String {
    ExperimentId::as_written(experiment).counters_path(device)
}
