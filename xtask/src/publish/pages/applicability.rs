//! Where an entry applies, which follows from what it needs, and where it was measured.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::catalog::format::device::Device;
use crate::catalog::{ArchitectureId, Article, Catalog};
use crate::publish::markdown::{Writer, code, joined, table, text};

/// Shorter runs of architectures are written out.
const SHORTEST_RANGE: usize = 3;

/// Each capability, with the architectures that have it.
pub fn capabilities(writer: Writer) -> String {
    let rows = writer.catalog.capabilities().map(|(id, capability)| {
        let architectures = Vec::from_iter(capability.architectures.iter().map(String::as_str));
        [text(&capability.title), code(id), text(&in_words(writer.catalog, &architectures))]
    });
    table(&["Capability", "Id", "Architectures"], rows)
}

/// The titles of the capabilities that it names itself, as plain text.
pub fn needs<'a>(catalog: &'a Catalog, article: Article) -> Vec<&'a str> {
    let needed = article.needs().iter().filter_map(|id| catalog.capability(id));
    needed.map(|capability| capability.title.as_str()).collect()
}

/// Its architectures, as plain text.
pub fn applies_to(catalog: &Catalog, article: Article) -> String {
    in_words(catalog, &catalog.applies_to(article))
}

/// The devices that have a result for its claims or its overlays', as plain text.
pub fn measured_on(catalog: &Catalog, article: Article) -> String {
    let described = |device: &Device| match device.owner() {
        Some(owner) => format!("{} ({}, {owner})", device.bare_model(), device.architecture),
        None => format!("{} ({})", device.model, device.architecture),
    };
    joined(measuring_devices(catalog, article).map(described).collect::<IndexSet<_>>(), ", ")
}

/// The architectures of those devices.
pub fn measured_architectures(catalog: &Catalog, article: Article) -> BTreeSet<ArchitectureId> {
    measuring_devices(catalog, article).map(Device::architecture_id).collect()
}

fn measuring_devices<'a>(
    catalog: &'a Catalog,
    article: Article<'a>,
) -> impl Iterator<Item = &'a Device> {
    let claims = catalog.with_overlays(article).into_iter().flat_map(Article::claims);
    claims.flat_map(|claim| catalog.records(&claim.experiment)).map(|record| record.device)
}

fn in_words(catalog: &Catalog, architectures: &[&str]) -> String {
    let reaches_newest = catalog.nvidia_architectures().ends_with(architectures);
    if reaches_newest && architectures.len() >= SHORTEST_RANGE {
        return format!("{} and later", architectures[0]);
    }
    architectures.join(", ")
}
