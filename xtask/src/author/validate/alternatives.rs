//! Each alternative of a search has a label that can be filled, and builds that are checked.

use std::collections::BTreeSet;

use super::typed_figures;
use crate::catalog::format::experiment::{self, Alternative};
use crate::catalog::plan::{Candidate, NamedShape, describe};
use crate::catalog::syntax::expr::Names;
use crate::catalog::syntax::label;
use crate::catalog::{Catalog, Planned};
use crate::support::diagnostic::{Diagnostics, Place, Severity};

/// One variant with `alternatives`, on the reference device.
struct Search<'a> {
    written: &'a experiment::Variant,
    candidates: &'a [Candidate],
    /// What expressions can read at each shape.
    checked: Vec<Names>,
    timed: Vec<Names>,
}

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    let Some(device) = catalog.reference_device() else { return };
    let names_at = |shapes: &[NamedShape]| {
        shapes.iter().map(|shape| catalog.names_at(shape, &device.architecture)).collect()
    };
    for Planned { spec, plan, .. } in catalog.experiments.values() {
        let variants = spec.variants.iter().enumerate();
        for (index, written) in variants.filter(|(_, written)| !written.alternatives.is_empty()) {
            let Some(variant) = plan.variant(&written.name) else { continue };
            let search = Search {
                written,
                candidates: &variant.candidates,
                checked: names_at(&plan.checks),
                timed: names_at(&plan.shapes),
            };
            let checked_builds = search.checked_builds();
            for (number, alternative) in written.alternatives.iter().enumerate() {
                let pointer = format!("/variants/{index}/alternatives/{number}");
                search.check_label(alternative, spec.at(format!("{pointer}/label")), faults);
                search.check_coverage(alternative, &checked_builds, spec.at(pointer), faults);
            }
        }
    }
}

impl Search<'_> {
    fn candidates_of(&self, alternative: &Alternative) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(move |candidate| {
            let origin = self.written.alternative(&candidate.params);
            origin.is_some_and(|origin| std::ptr::eq(origin, alternative))
        })
    }

    fn check_label(&self, alternative: &Alternative, at: Place, faults: &mut Diagnostics) {
        let Some(template) = &alternative.label else { return };
        typed_figures::check_text(template, at.clone(), faults);
        for candidate in self.candidates_of(alternative) {
            let fill = |names| label::fill(template, &candidate.names_with_values(names));
            // Most labels can be filled at any shape, which saves looking for one that is taken.
            if self.timed.first().is_some_and(|names| fill(names).is_ok()) {
                continue;
            }
            let mut shapes = self.timed.iter().chain(&self.checked);
            if let Some(names) = shapes.find(|names| candidate.refusal(names).is_none())
                && let Err(error) = fill(names)
            {
                faults.error(at, format!("{error:#}"));
                return;
            }
        }
    }

    /// The keys of the builds that some shape of `checks` runs.
    fn checked_builds(&self) -> BTreeSet<String> {
        let mut checked = BTreeSet::new();
        for candidate in self.candidates {
            let keys = Vec::from_iter(build_keys(candidate));
            if keys.iter().any(|key| !checked.contains(key))
                && self.checked.iter().any(|names| candidate.refusal(names).is_none())
            {
                checked.extend(keys);
            }
        }
        checked
    }

    /// The sanitizers run at the `checks` alone, and `requires` can keep a build from all of them.
    fn check_coverage(
        &self,
        alternative: &Alternative,
        checked: &BTreeSet<String>,
        at: Place,
        faults: &mut Diagnostics,
    ) {
        let mut candidates = self.candidates_of(alternative);
        if let Some(unchecked) =
            candidates.find(|candidate| build_keys(candidate).any(|key| !checked.contains(&key)))
        {
            let settings = describe(&unchecked.params);
            faults
                .add(Severity::Warning, at, format!("no shape in `checks` runs ({settings})"))
                .help("add a small shape that it takes to this experiment's `checks`");
        }
    }
}

fn build_keys(candidate: &Candidate) -> impl Iterator<Item = String> {
    candidate.steps.iter().map(|step| step.build.key())
}
