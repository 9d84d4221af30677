//! Where each name's article is in the catalog's lists.

use std::collections::HashMap;

use super::Catalog;

/// A name that is used twice, which `validate` reports, leads to its first entry.
#[derive(Debug, Default)]
pub(super) struct Names {
    pub entry_by_id: HashMap<String, usize>,
    /// Ids and aliases, in lower case.
    pub entry_by_name: HashMap<String, usize>,
    pub overlays_by_parent: HashMap<String, Vec<usize>>,
    pub overlays_by_related: HashMap<String, Vec<usize>>,
}

impl Names {
    pub fn of(catalog: &Catalog) -> Self {
        let mut names = Self::default();
        let mut own_first = Vec::from_iter(catalog.entries.iter().enumerate());
        own_first.sort_by_key(|(_, entry)| catalog.is_beneath_own(entry.path()));
        for (index, entry) in own_first {
            names.entry_by_id.entry(entry.id.clone()).or_insert(index);
            for name in entry.aliases.iter().chain([&entry.id]) {
                names.entry_by_name.entry(name.to_ascii_lowercase()).or_insert(index);
            }
        }
        for (index, (_, overlay)) in catalog.overlays.iter().enumerate() {
            if let Some(parent) = &overlay.extends {
                names.overlays_by_parent.entry(parent.clone()).or_default().push(index);
            }
            for entry in &overlay.related {
                names.overlays_by_related.entry(entry.clone()).or_default().push(index);
            }
        }
        names
    }
}
