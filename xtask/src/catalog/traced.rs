//! Which variants `evidence` records with the PyTorch profiler.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::format::entry::Entry;
use super::syntax::placeholder::Placeholder;
use super::{Article, Catalog, Planned};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct VariantAtShape {
    pub shape: String,
    pub variant: String,
}

impl Catalog {
    /// The entry that this article is or extends, if it has signs in a timeline.
    pub(crate) fn entry_with_timeline_triggers<'a>(
        &'a self,
        article: Article<'a>,
    ) -> Option<&'a Entry> {
        let Some(Article::Entry(entry)) = self.lineage(article).last() else { return None };
        (!entry.timeline_triggers.is_empty()).then_some(&entry.value)
    }

    /// Those that such an entry's claims compare, and those that a `{{timelines}}` shows. Only a
    /// workload in Python has any.
    pub(crate) fn traced_variants(&self, experiment: &Planned) -> BTreeSet<VariantAtShape> {
        let mut traced = BTreeSet::new();
        if !experiment.plan.is_python() {
            return traced;
        }
        let mut add = |shape: &str, variant: &str| {
            if experiment.plan.variant(variant).is_some_and(|variant| variant.runs_at(shape)) {
                traced.insert(VariantAtShape { shape: shape.into(), variant: variant.into() });
            }
        };
        let articles =
            self.articles().filter(|&article| self.entry_with_timeline_triggers(article).is_some());
        let claims =
            articles.flat_map(Article::claims).filter(|claim| claim.experiment == *experiment.id);
        for comparison in claims.flat_map(|claim| claim.comparisons()) {
            add(&comparison.case.shape, comparison.before);
            add(&comparison.case.shape, comparison.after);
        }
        for (placeholder, _) in self.pages.values().flat_map(|page| &page.placeholders) {
            if let Placeholder::Timelines { experiment: shown, shape } = placeholder
                && *shown == *experiment.id
            {
                for variant in &experiment.plan.variants {
                    add(shape, &variant.name);
                }
            }
        }
        traced
    }

    /// Whether the device's stored run timed a variant that should be traced, and has no summary
    /// of it. A claim that was added since has this effect.
    pub(crate) fn lacks_timelines(&self, device: &str, experiment: &Planned) -> bool {
        let key = (device.to_owned(), experiment.id.to_string());
        let Some(measurement) = self.measurements.get(&key) else { return false };
        self.traced_variants(experiment).iter().any(|VariantAtShape { shape, variant }| {
            let timed = measurement.case(shape).and_then(|case| case.variant(variant));
            timed.is_some_and(|timed| timed.timeline.is_none())
        })
    }
}
