//! A user's own catalog: its settings, what it hides of the built-in one, and what it may omit.

use crate::catalog::format::entry::Claim;
use crate::catalog::own::{Hidden, OwnCatalog};
use crate::catalog::{Catalog, SUMMARY};
use crate::support::diagnostic::{Diagnostics, Place, Severity};

const HELP: &str = "yours is used; rename it to have both, or remove it to use the built-in one";

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let Some(own) = &catalog.own else {
        return check_what_own_may_omit(catalog, faults);
    };
    check_reference(catalog, own, faults);
    for Hidden { by, what } in &own.hidden {
        let at = Place::File(by.clone());
        if by == SUMMARY {
            faults
                .error(at, "a catalog on top of the built-in one has no summary")
                .help("remove it; the book lists each of your pages in src/ by itself");
        } else {
            faults.add(Severity::Note, at, format!("this hides the built-in {what}")).help(HELP);
        }
    }
    let extended = [
        catalog.vocabulary.as_ref().map(|file| &file.positions),
        catalog.symptoms.as_ref().map(|file| &file.positions),
        catalog.glossary.as_ref().map(|file| &file.positions),
    ];
    for positions in extended.into_iter().flatten() {
        for pointer in positions.replaced() {
            let name = pointer.rsplit('/').next().unwrap_or_default();
            let message = format!("this hides the built-in `{name}`");
            faults.add(Severity::Note, positions.at(pointer), message).help(HELP);
        }
    }
}

/// A full catalog asks for triggers and controls. `compare --record` can know neither, so an entry
/// that is copied from a user's catalog is only warned of them.
fn check_what_own_may_omit(catalog: &Catalog, faults: &mut Diagnostics) {
    let is_recorded = |claim: &Claim| {
        catalog.workload_of(&claim.experiment).is_some_and(|workload| workload.python.is_some())
    };
    let severity = |is_recorded| if is_recorded { Severity::Warning } else { Severity::Error };
    let without_triggers = catalog.entries.iter().filter(|entry| entry.triggers.is_empty());
    for entry in without_triggers.filter(|entry| entry.timeline_triggers.is_empty()) {
        let severity = severity(entry.claims.iter().any(is_recorded));
        faults
            .add(severity, entry.at("/triggers"), "this entry has no trigger")
            .help("give its sign in a profile, so that `diagnose` can find it");
    }
    for article in catalog.articles() {
        for (index, claim) in article.claims().iter().enumerate() {
            if claim.controls.is_empty() {
                let at = article.at(format!("/claims/{index}/controls"));
                faults
                    .add(severity(is_recorded(claim)), at, "this claim has no control")
                    .help("add a shape at which the change should not pay");
            }
        }
    }
}

fn check_reference(catalog: &Catalog, own: &OwnCatalog, faults: &mut Diagnostics) {
    let ids = || catalog.devices.iter().map(|device| &device.id);
    if let Some(settings) = &own.settings
        && let Some(reference) = &settings.reference
        && !ids().any(|id| id == reference)
        && !catalog.has_unreadable("knowledge/devices/")
    {
        faults.unknown(settings.at("/reference"), "device", reference, ids());
    }
}

/// For a name that is used twice. An upgrade may give the built-in catalog a name that the user
/// has already, and that must not fail their checks.
pub fn clash_severity(catalog: &Catalog, one: &Place, other: &Place) -> Severity {
    if catalog.is_beneath_own(one.path()) == catalog.is_beneath_own(other.path()) {
        Severity::Error
    } else {
        Severity::Note
    }
}
