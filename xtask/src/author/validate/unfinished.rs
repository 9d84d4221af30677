//! The marks that `new` leaves wherever its author has something to write.

use crate::catalog::Catalog;
use crate::support::diagnostic::{Diagnostic, Diagnostics, Place};

/// Not a bare `TODO`, which a finished kernel may well hold.
const MARK: &str = "TODO(write)";
const MESSAGE: &str = "left to write: ";

pub fn is_mark(fault: &Diagnostic) -> bool {
    fault.message.starts_with(MESSAGE)
}

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let workloads = catalog.workloads.values().map(|workload| workload.positions.file());
    let experiments = catalog.experiments.values().map(|planned| planned.spec.positions.file());
    let pages = catalog.pages.values().map(|page| &page.file);
    let articles = pages.filter(|file| file.path.starts_with("knowledge/"));
    for file in articles.chain(workloads).chain(experiments).chain(catalog.sources.values()) {
        for (at, _) in file.text.match_indices(MARK) {
            let end = at + MARK.len();
            let task = file.text[end..file.line_around(at).end].trim();
            faults.error(Place::Span(file.clone(), at..end), format!("{MESSAGE}{task}"));
        }
    }
}
