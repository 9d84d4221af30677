//! What each file of a catalog is, going by its path, and which of them its answers rest on.

use std::path::Path;

use super::format::is_id;
use super::syntax::placeholder::Placeholder;
use super::syntax::{kernel_source, schema};
use super::{ARCHITECTURES, Catalog, ExperimentId, GLOSSARY, SOURCE_MAP, SYMPTOMS, TIMELINE};

pub const METRICS: &str = "knowledge/metrics.yaml";
pub const TOOLCHAIN: &str = "kernels/toolchain.yaml";
/// Marks a user's own catalog.
pub const OWN_SETTINGS: &str = "casebook.yaml";
const LINTS: &str = "knowledge/lints.yaml";
const DEVICES: &str = "knowledge/devices";
const IMAGES: [&str; 4] = ["png", "jpg", "gif", "webp"];

#[derive(Debug, PartialEq)]
pub enum FileKind<'a> {
    Entry {
        id: &'a str,
    },
    Overlay {
        language: &'a str,
        id: &'a str,
    },
    Device,
    Diagram {
        name: &'a str,
    },
    Metrics,
    Timeline,
    Architectures,
    Symptoms,
    Glossary,
    SourceMap,
    Lints,
    Measurement {
        device: &'a str,
        experiment: ExperimentId,
    },
    Counters {
        device: &'a str,
        experiment: ExperimentId,
    },
    BuildRecord(ExperimentId),
    Toolchain,
    Workload {
        id: &'a str,
    },
    Experiment(ExperimentId),
    KernelSource,
    ManualPage,
    /// A schema, an image or a part of the theme, which loading does not read.
    Asset,
    Stray,
}

impl<'a> FileKind<'a> {
    pub fn of(path: &'a str) -> Self {
        match path {
            METRICS => return Self::Metrics,
            TIMELINE => return Self::Timeline,
            ARCHITECTURES => return Self::Architectures,
            SYMPTOMS => return Self::Symptoms,
            GLOSSARY => return Self::Glossary,
            SOURCE_MAP => return Self::SourceMap,
            LINTS => return Self::Lints,
            TOOLCHAIN => return Self::Toolchain,
            _ => {}
        }
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let parts: Vec<&str> = stem.split('/').collect();
        match (&parts[..], extension) {
            (["knowledge", "optimizations" | "anti-patterns", id], "md") => Self::Entry { id },
            (["knowledge", "languages", language, id], "md") => Self::Overlay { language, id },
            (["knowledge", "devices", _], "yaml") => Self::Device,
            (["knowledge", "diagrams", name], "yaml") if is_id(name) => Self::Diagram { name },
            (["knowledge", "schemas", name], "json") if schema::NAMES.contains(name) => Self::Asset,
            (["knowledge", "measurements", device, workload, name], "json") => {
                match name.strip_suffix(".counters") {
                    Some(name) => {
                        Self::Counters { device, experiment: ExperimentId::new(workload, name) }
                    }
                    None => {
                        Self::Measurement { device, experiment: ExperimentId::new(workload, name) }
                    }
                }
            }
            (["knowledge", "builds", workload, name], "json") => {
                Self::BuildRecord(ExperimentId::new(workload, name))
            }
            (["kernels", id, "workload"], "yaml") if is_id(id) => Self::Workload { id },
            (["kernels", workload, "experiments", name], "yaml") if is_id(name) => {
                Self::Experiment(ExperimentId::new(workload, name))
            }
            (["kernels", _, _, ..], _) if kernel_source::EXTENSIONS.contains(&extension) => {
                Self::KernelSource
            }
            (["src", ..], "md") => Self::ManualPage,
            (["src", ..], _) if IMAGES.contains(&extension) => Self::Asset,
            (["theme", ..], _) => Self::Asset,
            _ => Self::Stray,
        }
    }

    /// Whether only the program writes it.
    pub fn is_result(&self) -> bool {
        matches!(self, Self::Measurement { .. } | Self::Counters { .. } | Self::BuildRecord(_))
    }

    /// Whether such a file in a user's own catalog adds to the built-in one, and does not hide it.
    pub fn can_be_extended(&self) -> bool {
        matches!(
            self,
            Self::Metrics
                | Self::Architectures
                | Self::Symptoms
                | Self::Glossary
                | Self::SourceMap
                | Self::Toolchain
        )
    }
}

/// Many projects have folders named `knowledge` and `kernels`, so this goes by what every catalog
/// holds in them. One of the three may be missing, for `validate` to report.
pub fn is_catalog(folder: &Path) -> bool {
    let landmarks = [METRICS, TOOLCHAIN, DEVICES];
    landmarks.iter().filter(|path| folder.join(path).exists()).count() >= 2
}

/// Whether `init` made it, to lie on top of the built-in catalog.
pub fn is_own_catalog(folder: &Path) -> bool {
    folder.join(OWN_SETTINGS).is_file()
}

impl Catalog {
    /// Whether a fault at `path` could make an entry or a figure go missing or be wrong. A user's
    /// stray file or a page of the manual cannot, and only `validate` has to mind them.
    pub(crate) fn rests_on(&self, path: &str) -> bool {
        match FileKind::of(path) {
            FileKind::Entry { id } | FileKind::Overlay { id, .. } => is_id(id),
            FileKind::Device
            | FileKind::Metrics
            | FileKind::Timeline
            | FileKind::Architectures
            | FileKind::Symptoms
            | FileKind::Toolchain
            | FileKind::Workload { .. }
            | FileKind::Experiment(_) => true,
            FileKind::Measurement { experiment, .. }
            | FileKind::Counters { experiment, .. }
            | FileKind::BuildRecord(experiment) => self.experiments.contains_key(&*experiment),
            FileKind::Diagram { name } => self.shows_diagram(name),
            FileKind::KernelSource => self.may_build(path),
            FileKind::Glossary
            | FileKind::Lints
            | FileKind::SourceMap
            | FileKind::ManualPage
            | FileKind::Asset => false,
            FileKind::Stray => path == OWN_SETTINGS || self.keeps_data_in(path),
        }
    }

    pub(crate) fn shows_diagram(&self, name: &str) -> bool {
        let placeholder = Placeholder::Diagram(name.to_owned());
        self.pages.values().any(|page| page.shows(&placeholder))
    }

    /// An experiment that did not load may have needed any source.
    fn may_build(&self, source: &str) -> bool {
        let is_experiment = |path: &String| matches!(FileKind::of(path), FileKind::Experiment(_));
        let mut imports = self.experiments.values().flat_map(|planned| planned.imports.values());
        self.unreadable.iter().any(is_experiment) || imports.any(|paths| paths.contains(source))
    }

    /// For a folder that could not be listed.
    fn keeps_data_in(&self, folder: &str) -> bool {
        let parts: Vec<&str> = folder.split('/').collect();
        match parts[..] {
            ["knowledge" | "kernels"]
            | ["knowledge", "optimizations" | "anti-patterns" | "devices" | "diagrams"] => true,
            ["knowledge", "languages" | "measurements", ..] => !folder.contains('.'),
            ["kernels", workload] | ["kernels", workload, "experiments"] => self
                .claims()
                .any(|claim| ExperimentId::as_written(&claim.experiment).workload() == workload),
            _ => false,
        }
    }
}
