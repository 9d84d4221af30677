//! What a reader of a kernel's source needs beside it.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::syntax::kernel_source::without_anchors;
use crate::catalog::{Catalog, SHARED_PYTHON};
use crate::support::paths::folder_of;

/// By path: the sources, and for each experiment that builds one, its settings, its workload and
/// all that it builds or imports.
pub fn with_all_they_need(
    catalog: &Catalog,
    sources: &BTreeSet<String>,
) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    // By the path in the output, the path in the catalog.
    let mut copies = BTreeMap::from_iter(sources.iter().map(|path| (path.clone(), path)));
    for experiment in catalog.experiments.values() {
        if experiment.imports.values().all(|imports| imports.is_disjoint(sources)) {
            continue;
        }
        let settings = experiment.spec.positions.file();
        files.insert(settings.path.clone(), settings.text.clone());
        for (built, imports) in &experiment.imports {
            for import in imports {
                copies.insert(import.clone(), import);
                // The harness has the shared modules on Python's path. A reader has not.
                if let Some(module) = import.strip_prefix(&format!("{SHARED_PYTHON}/")) {
                    copies.entry(format!("{}/{module}", folder_of(built))).or_insert(import);
                }
            }
        }
    }
    for (path, original) in copies {
        // An import may come from another workload.
        let workload = path.split('/').nth(1).and_then(|folder| catalog.workloads.get(folder));
        if let Some(file) = workload.map(|workload| workload.positions.file()) {
            files.insert(file.path.clone(), file.text.clone());
        }
        if let Some(source) = catalog.sources.get(original) {
            files.insert(path, without_anchors(&source.text) + "\n");
        }
    }
    files
}
