//! A user's own catalog, which lies on top of the built-in one.
//!
//! Their files join ours by path. Where both have a name, theirs is used: see `hiding`. Their
//! results never take the place of ours, since each device has a copy to hold them.

pub(super) mod hiding;
mod results;

use std::collections::BTreeSet;

use super::format::device::Device;
use super::format::glossary::Glossary;
use super::syntax::yaml::{Document, child_pointer};
use super::{Article, Catalog, ExperimentId};
pub(crate) use hiding::Hidden;

/// Goes before the path of a built-in file that the user's file of the same path extends.
pub(super) const EXTENDED: &str = "built-in/";
/// While the settings do not load.
pub(super) const NO_NAME: &str = "yours";

#[derive(Debug, Default)]
pub(crate) struct OwnCatalog {
    /// Whose it is.
    pub name: String,
    pub settings: Option<Document<super::format::own_catalog::Settings>>,
    /// Those in the user's folder, by path from its root.
    pub files: BTreeSet<String>,
    /// A copy of each device, under which the user's results are filed. Their reference is first.
    pub devices: Vec<Device>,
    pub hidden: Vec<Hidden>,
}

impl OwnCatalog {
    pub fn has_experiment(&self, id: &str) -> bool {
        self.files.contains(&ExperimentId::as_written(id).path())
    }
}

impl Catalog {
    /// The name of the user's catalog, if this file is theirs.
    pub(crate) fn owner_of(&self, path: &str) -> Option<&str> {
        self.own.as_ref().filter(|own| own.files.contains(path)).map(|own| own.name.as_str())
    }

    pub(crate) fn is_own_article(&self, article: Article) -> bool {
        self.owner_of(article.path()).is_some()
    }

    pub(crate) fn is_own_experiment(&self, id: &str) -> bool {
        self.own.as_ref().is_some_and(|own| own.has_experiment(id))
    }

    /// Whether the file lies beneath a user's catalog, where they cannot mend it.
    pub(crate) fn is_beneath_own(&self, path: &str) -> bool {
        let Some(own) = &self.own else { return false };
        path.starts_with(EXTENDED) || (self.files.contains(path) && !own.files.contains(path))
    }

    /// All under which results can be filed: the devices, then a user's copies of them.
    pub(crate) fn measuring_devices(&self) -> impl Iterator<Item = &Device> {
        let copies = self.own.iter().flat_map(|own| &own.devices);
        self.devices.iter().map(|device| &device.value).chain(copies)
    }

    /// What new results from this device are filed under.
    pub(crate) fn for_new_results<'a>(&'a self, device: &'a Device) -> &'a Device {
        let mut copies = self.own.iter().flat_map(|own| &own.devices);
        copies.find(|copy| copy.folder() == device.folder()).unwrap_or(device)
    }

    /// How its user called the program, for messages. Pages always say `casebook`.
    pub(crate) fn program(&self) -> &'static str {
        let is_run_by_cargo = std::env::var_os("CARGO").is_some();
        if is_run_by_cargo && self.own.is_none() { "cargo xtask" } else { "casebook" }
    }

    /// The words that our glossary replaces are a matter of our style, and not of a user's.
    pub(super) fn allow_coined_words(&self, glossary: &mut Document<Glossary>) {
        if self.own.is_none() {
            return;
        }
        for (id, term) in &mut glossary.value.terms {
            let at = glossary.positions.at(&child_pointer("/terms", id));
            if self.owner_of(at.path()).is_none() {
                term.replaces.clear();
                term.replaces_noun.clear();
            }
        }
    }
}
