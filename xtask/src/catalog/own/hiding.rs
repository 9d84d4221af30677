//! What happens when a user's catalog and the built-in one have the same name for something.
//!
//! An upgrade can bring that about at any time, so it is no fault. Theirs is used, and ours goes
//! with all that belongs to it, so that no page mixes our prose or figures with their files.

use std::collections::BTreeSet;

use super::OwnCatalog;
use crate::catalog::format::entry::Claim;
use crate::catalog::layout::FileKind;
use crate::catalog::{Catalog, ExperimentId};

/// A file of the user's that takes the place of something built in.
#[derive(Debug)]
pub(crate) struct Hidden {
    /// The path of their file.
    pub by: String,
    /// Such as "entry `swizzle`".
    pub what: String,
}

impl OwnCatalog {
    /// Those of the built-in files that are still read. It notes the others in `hidden`.
    pub(in crate::catalog) fn visible(&mut self, built_in: &BTreeSet<String>) -> BTreeSet<String> {
        let mut visible = BTreeSet::new();
        for path in built_in {
            let kind = FileKind::of(path);
            if kind == FileKind::Lints || self.hides_as_part_of_another(&kind) {
                continue;
            }
            match self.file_in_place_of(path, &kind) {
                Some(by) => self.hidden.push(Hidden { by, what: describe(path, &kind) }),
                None => {
                    visible.insert(path.clone());
                }
            }
        }
        visible
    }

    fn file_in_place_of(&self, path: &str, kind: &FileKind) -> Option<String> {
        if let FileKind::Entry { id } = kind {
            return entry_paths(id).into_iter().find(|path| self.files.contains(path));
        }
        let both_count = kind.is_result() || kind.can_be_extended();
        self.files.get(path).filter(|_| !both_count).cloned()
    }

    /// A hidden workload's sources stay, since other workloads may build them.
    fn hides_as_part_of_another(&self, kind: &FileKind) -> bool {
        match kind {
            FileKind::Measurement { experiment, .. }
            | FileKind::Counters { experiment, .. }
            | FileKind::BuildRecord(experiment) => self.hides_experiment(experiment),
            FileKind::Experiment(id) => self.has_workload(id.workload()),
            _ => false,
        }
    }

    fn hides_experiment(&self, id: &ExperimentId) -> bool {
        self.has_experiment(id) || self.has_workload(id.workload())
    }

    fn has_workload(&self, id: &str) -> bool {
        self.files.contains(&format!("kernels/{id}/workload.yaml"))
    }

    fn has_entry(&self, id: &str) -> bool {
        entry_paths(id).iter().any(|path| self.files.contains(path))
    }
}

fn entry_paths(id: &str) -> [String; 2] {
    ["optimizations", "anti-patterns"].map(|folder| format!("knowledge/{folder}/{id}.md"))
}

fn describe(path: &str, kind: &FileKind) -> String {
    match kind {
        FileKind::Entry { id } => format!("entry `{id}`, with its overlays"),
        FileKind::Workload { id } => format!("workload `{id}`, with its experiments and results"),
        FileKind::Experiment(id) => format!("experiment `{id}`, with its results"),
        _ => format!("file {path}"),
    }
}

impl Catalog {
    /// What only front matter shows: our overlays of a hidden entry, and our claims that rest on a
    /// hidden experiment.
    pub(in crate::catalog) fn hide_dependents(&mut self) {
        let Some(own) = &self.own else { return };
        self.overlays.retain(|(_, overlay)| {
            let is_hidden = !own.files.contains(overlay.path())
                && overlay.extends.as_ref().is_some_and(|parent| own.has_entry(parent));
            if is_hidden {
                self.pages.remove(overlay.path());
                self.files.remove(overlay.path());
            }
            !is_hidden
        });
        let stays =
            |claim: &Claim| !own.hides_experiment(&ExperimentId::as_written(&claim.experiment));
        for entry in self.entries.iter_mut().filter(|entry| !own.files.contains(entry.path())) {
            entry.value.claims.retain(stays);
        }
        for (_, overlay) in &mut self.overlays {
            if !own.files.contains(overlay.path()) {
                overlay.value.claims.retain(stays);
            }
        }
    }
}
