//! The checks that span files. Loading has already reported what one file can get wrong.
//!
//! One fault gives one report, so a check passes over a reference to a file that did not load.

mod alternatives;
mod articles;
mod capabilities;
mod claims;
mod diagnosis;
mod diagrams;
mod expectations;
mod experiments;
mod glossary;
mod hardware;
mod labels;
pub(crate) mod links;
mod lints;
mod markup;
mod measurements;
mod metric_page;
mod metrics;
mod names;
mod own_catalog;
mod placeholders;
mod roofline;
mod sections;
mod snippets;
pub(crate) mod source_map;
mod symptoms;
mod timeline;
mod timeline_trials;
mod triggers;
mod typed_figures;
pub(crate) mod unfinished;
mod unused;

use crate::catalog::Catalog;
use crate::support::diagnostic::Diagnostics;

/// Adds every fault of a loaded catalog to `faults`. It reads no file and runs nothing.
pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let mut found = Diagnostics::default();
    check_every_file(catalog, &mut found);
    // A user with a catalog of their own cannot mend the built-in one.
    found.retain(|fault| !catalog.is_beneath_own(fault.place.path()));
    faults.append(found);
}

fn check_every_file(catalog: &Catalog, faults: &mut Diagnostics) {
    own_catalog::check(catalog, faults);
    hardware::check(catalog, faults);
    capabilities::check(catalog, faults);
    metrics::check(catalog, faults);
    metric_page::check(catalog, faults);
    diagnosis::check(catalog, faults);
    experiments::check(catalog, faults);
    labels::check(catalog, faults);
    alternatives::check(catalog, faults);
    unused::check(catalog, faults);

    names::check(catalog, faults);
    articles::check(catalog, faults);
    sections::check(catalog, faults);
    claims::check(catalog, faults);
    snippets::check(catalog, faults);
    lints::check(catalog, faults);
    symptoms::check(catalog, faults);
    glossary::check(catalog, faults);
    triggers::check(catalog, faults);
    timeline::check(catalog, faults);
    timeline_trials::check(catalog, faults);
    diagrams::check(catalog, faults);
    unfinished::check(catalog, faults);

    measurements::check(catalog, faults);
    expectations::check(catalog, faults);
    roofline::check(catalog, faults);
    if let Some(map) = &catalog.source_map {
        source_map::check(map, faults);
    }

    placeholders::check(catalog, faults);
    links::check_summary(catalog, faults);
    for page in catalog.pages.values() {
        markup::check(page, faults);
        links::check(catalog, page, faults);
        typed_figures::check_page(page, faults);
    }
}
