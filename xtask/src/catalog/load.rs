//! Gives each file to the parser that its path calls for.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::format::Language;
use super::format::entry::Entry;
use super::format::experiment::Experiment;
use super::format::glossary::Glossary;
use super::layout::{FileKind, METRICS, OWN_SETTINGS, TOOLCHAIN};
use super::names::Names;
use super::own::{self, OwnCatalog};
use super::syntax::markdown::{self, Page};
use super::syntax::schema::HasSchema;
use super::syntax::sealed::{self, Sealed};
use super::syntax::yaml::{self, Document};
use super::tree::Tree;
use super::{ARCHITECTURES, Catalog, ExperimentId, TIMELINE, hardware, resolve, terms};
use crate::support::diagnostic::{Diagnostics, Place};
use crate::support::text::{self, MAX_SOURCE_BYTES, SourceFile};

/// Stands in where a catalog has no such file.
const BUILT_IN_TIMELINE: &str = include_str!("../../../knowledge/timeline.yaml");

impl Catalog {
    /// Loads all that can be loaded, and reports the rest.
    pub fn load(root: &Path, faults: &mut Diagnostics) -> Self {
        Self::from_tree(&Tree::Folder(root.to_owned()), faults)
    }

    /// Loads only the architectures and the devices, which takes far less time.
    pub fn load_hardware(root: &Path, faults: &mut Diagnostics) -> Self {
        Self::hardware_from_tree(&Tree::Folder(root.to_owned()), faults)
    }

    pub(crate) fn from_tree(tree: &Tree, faults: &mut Diagnostics) -> Self {
        let catalog = Self::from_files(tree, |_| true, faults);
        for required in [METRICS, TOOLCHAIN] {
            if !catalog.files.contains(required) {
                faults.error(Place::File(required.into()), "this file is missing");
            }
        }
        catalog
    }

    pub(crate) fn hardware_from_tree(tree: &Tree, faults: &mut Diagnostics) -> Self {
        let is_hardware = |path: &String| {
            matches!(FileKind::of(path), FileKind::Architectures | FileKind::Device)
        };
        Self::from_files(tree, is_hardware, faults)
    }

    fn from_files(tree: &Tree, is_wanted: fn(&String) -> bool, faults: &mut Diagnostics) -> Self {
        let mut list = |tree: &Tree| tree.list(faults).into_iter().filter(is_wanted).collect();
        let Tree::Own { folder, built_in } = tree else {
            let files = list(tree);
            return Self::from_layer(tree, tree, files, None, faults);
        };
        let (theirs, ours) = (Tree::Folder(folder.clone()), Tree::BuiltIn(built_in.clone()));
        let mut own = OwnCatalog { files: list(&theirs), ..OwnCatalog::default() };
        let mut files = own.visible(&list(&ours));
        let (results, others): (Vec<_>, _) = own.files.iter().partition(|path| is_result(path));
        files.extend(others.into_iter().cloned());
        let mut loader = Loader::load_all(&theirs, &results, None, faults);
        own.settings = loader.yaml(OWN_SETTINGS);
        own.name = own.settings.as_ref().map_or(own::NO_NAME, |file| &file.name).to_owned();
        let their_results = loader.catalog;

        let mut catalog = Self::from_layer(tree, &ours, files, Some(own), faults);
        catalog.add_own_results(their_results);
        // A user's experiment that does not fit our workload may be reported at a line of ours.
        if catalog.unreadable.iter().all(|path| catalog.is_beneath_own(path)) {
            faults.retain(|fault| !catalog.is_beneath_own(fault.place.path()));
        }
        catalog
    }

    /// The results among `files` are read from `results_tree`.
    fn from_layer(
        tree: &Tree,
        results_tree: &Tree,
        files: BTreeSet<String>,
        own: Option<OwnCatalog>,
        faults: &mut Diagnostics,
    ) -> Self {
        let root = tree.folder().map(Path::to_owned).unwrap_or_default();
        // Results are slow to read and need nothing else, so they get a thread of their own.
        let (results, others): (Vec<_>, Vec<_>) = files.iter().partition(|path| is_result(path));
        let mut result_faults = Diagnostics::default();
        let (results, Loader { mut catalog, experiments, faults, .. }) = rayon::join(
            || Loader::load_all(results_tree, &results, None, &mut result_faults).catalog,
            || Loader::load_all(tree, &others, own, faults),
        );
        faults.append(result_faults);
        catalog.unreadable.extend(results.unreadable);
        catalog.measurements = results.measurements;
        catalog.counters = results.counters;
        catalog.build_records = results.build_records;
        catalog.root = root;
        catalog.files = files;
        catalog.hide_dependents();
        if !catalog.files.contains(ARCHITECTURES) {
            let file = Arc::new(SourceFile::new(ARCHITECTURES, hardware::BUILT_IN.into()));
            catalog.architectures = yaml::parse(&file, file.text.len(), faults);
        }
        if !catalog.files.contains(TIMELINE) {
            let file = Arc::new(SourceFile::new(TIMELINE, BUILT_IN_TIMELINE.into()));
            catalog.timeline = yaml::parse(&file, file.text.len(), faults);
        }
        catalog.complete_devices(faults);
        catalog.complete_entries();
        // Numbered aliases give the order that readers know: O2 before O10.
        catalog.entries.sort_by_cached_key(|entry| {
            let alias = entry.aliases.first().map(|alias| (alias.len(), alias.clone()));
            (entry.kind as u8, alias.is_none(), alias, entry.id.clone())
        });
        let own = catalog.own.as_ref();
        catalog.overlays.sort_by_key(|(language, overlay)| {
            (*language, own.is_some_and(|own| own.files.contains(overlay.path())))
        });
        catalog.names = Names::of(&catalog);
        resolve::all(&mut catalog, experiments, faults);
        catalog
    }
}

/// Its methods give `None` for a file whose fault they have reported.
struct Loader<'a> {
    tree: &'a Tree,
    catalog: Catalog,
    faults: &'a mut Diagnostics,
    /// They are resolved last, against everything else.
    experiments: Vec<(ExperimentId, Document<Experiment>)>,
}

fn is_result(path: &str) -> bool {
    FileKind::of(path).is_result()
}

impl<'a> Loader<'a> {
    fn load_all(
        tree: &'a Tree,
        paths: &[&String],
        own: Option<OwnCatalog>,
        faults: &'a mut Diagnostics,
    ) -> Self {
        let catalog = Catalog { own, ..Catalog::default() };
        let mut loader = Self { tree, catalog, faults, experiments: Vec::new() };
        for &path in paths {
            if loader.load(path).is_none() {
                loader.catalog.unreadable.insert(path.clone());
            }
        }
        loader
    }

    fn load(&mut self, path: &str) -> Option<()> {
        match FileKind::of(path) {
            FileKind::Entry { .. } => {
                let entry: Document<Entry> = self.article(path)?;
                self.catalog.entries.push(entry);
            }
            FileKind::Overlay { language: key, .. } => {
                let Some(language) = Language::from_key(key) else {
                    let known = Language::all().map(Language::key);
                    self.faults.unknown(Place::File(path.into()), "language", key, known);
                    return None;
                };
                let overlay = self.article(path)?;
                self.catalog.overlays.push((language, overlay));
            }
            FileKind::Device => {
                let device = self.yaml(path)?;
                self.catalog.devices.push(device);
            }
            FileKind::Diagram { name } => {
                let diagram = self.yaml(path)?;
                self.catalog.diagrams.insert(name.to_owned(), diagram);
            }
            FileKind::Metrics => self.catalog.vocabulary = Some(self.yaml(path)?),
            FileKind::Timeline => self.catalog.timeline = Some(self.yaml(path)?),
            FileKind::Architectures => self.catalog.architectures = Some(self.yaml(path)?),
            FileKind::Symptoms => self.catalog.symptoms = Some(self.yaml(path)?),
            FileKind::Glossary => {
                let mut glossary: Document<Glossary> = self.yaml(path)?;
                self.catalog.allow_coined_words(&mut glossary);
                self.catalog.glossary_phrases = terms::phrases_of(&glossary.value);
                self.catalog.glossary = Some(glossary);
            }
            FileKind::SourceMap => self.catalog.source_map = Some(self.yaml(path)?),
            FileKind::Measurement { device, experiment } => {
                let measurement = self.sealed(path)?;
                self.catalog
                    .measurements
                    .insert((device.into(), experiment.to_string()), measurement);
            }
            FileKind::Counters { device, experiment } => {
                let counters = self.sealed(path)?;
                self.catalog.counters.insert((device.into(), experiment.to_string()), counters);
            }
            FileKind::BuildRecord(experiment) => {
                let record = self.sealed(path)?;
                self.catalog.build_records.insert(experiment, record);
            }
            FileKind::Lints => self.catalog.lints = self.yaml(path)?.value,
            FileKind::Toolchain => self.catalog.toolchain = self.yaml(path)?.value,
            FileKind::Workload { id } => {
                let workload = self.yaml(path)?;
                self.catalog.workloads.insert(id.to_owned(), workload);
            }
            FileKind::Experiment(id) => {
                let experiment = self.yaml(path)?;
                self.experiments.push((id, experiment));
            }
            FileKind::KernelSource => {
                let file = self.text(path)?;
                self.catalog.sources.insert(path.to_owned(), file);
            }
            FileKind::ManualPage => {
                let page = Page::parse(self.text(path)?, 0, self.faults);
                self.catalog.pages.insert(path.to_owned(), page);
            }
            FileKind::Asset => {}
            FileKind::Stray => {
                self.faults.error(Place::File(path.into()), "stray file").help(
                    "remove it, or give it a name and folder from the layout in src/architecture.md",
                );
                return None;
            }
        }
        Some(())
    }

    fn text(&mut self, path: &str) -> Option<Arc<SourceFile>> {
        match self.tree.read(path, MAX_SOURCE_BYTES) {
            Ok(text) => Some(Arc::new(SourceFile::new(path, text))),
            Err(error) => {
                self.faults.error(Place::File(path.into()), format!("{error:#}"));
                None
            }
        }
    }

    fn yaml<T: DeserializeOwned + HasSchema>(&mut self, path: &str) -> Option<Document<T>> {
        let file = self.text(path)?;
        match self.extended_by(path) {
            Some(base) => yaml::parse_extended(&base, &file, self.faults),
            None => yaml::parse(&file, file.text.len(), self.faults),
        }
    }

    /// The built-in file to which a file of the user's own catalog adds.
    fn extended_by(&self, path: &str) -> Option<Arc<SourceFile>> {
        let Tree::Own { built_in, .. } = self.tree else { return None };
        if self.catalog.owner_of(path).is_none() || !FileKind::of(path).can_be_extended() {
            return None;
        }
        let text = text::read_from(*built_in.get(path)?, MAX_SOURCE_BYTES).ok()?;
        Some(Arc::new(SourceFile::new(format!("{}{path}", own::EXTENDED), text)))
    }

    fn article<T: DeserializeOwned + HasSchema>(&mut self, path: &str) -> Option<Document<T>> {
        let file = self.text(path)?;
        let Some((yaml_end, body_start)) = markdown::front_matter(&file.text) else {
            let first_line = Place::Span(file.clone(), file.line_around(0));
            self.faults
                .error(first_line, "no front matter")
                .help("start with YAML between two `---` lines");
            return None;
        };
        self.catalog
            .pages
            .insert(path.to_owned(), Page::parse(file.clone(), body_start, self.faults));
        yaml::parse(&file, yaml_end, self.faults)
    }

    fn sealed<T: Sealed>(&mut self, path: &str) -> Option<T> {
        match self.tree.read(path, T::MAX_BYTES).and_then(|text| sealed::from_text(&text)) {
            Ok(content) => Some(content),
            Err(error) => {
                self.faults
                    .error(Place::File(path.into()), format!("corrupt measurement: {error:#}"))
                    .help("restore it from version control, or delete it and run `evidence --gpu`");
                None
            }
        }
    }
}
