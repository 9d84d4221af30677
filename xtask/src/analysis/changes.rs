//! What differs between two states of the catalog.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::findings::{Finding, Record};
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::Comparison;
use crate::catalog::format::measurement::Run;
use crate::catalog::{Article, Catalog};

/// `base` is the older state, and `head` the newer.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    pub base: &'a Catalog,
    pub head: &'a Catalog,
}

/// A way in which an article or an experiment differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Added,
    Moved,
    FrontMatter,
    Text,
    Kernels,
    Measurements,
}

/// One case of a claim on one device, in either state.
pub struct CaseChange<'a> {
    /// As the newer state has it, if it does.
    pub comparison: Comparison<'a>,
    pub device: &'a str,
    /// The base's, then the head's: `None` where that state has no such case, and `Some(None)`
    /// where it has not measured it.
    pub sides: [Option<Option<Finding<'a>>>; 2],
}

/// One of the two states. Its value is its index in [`CaseChange::sides`].
#[derive(Clone, Copy)]
pub(crate) enum State {
    Base = 0,
    Head = 1,
}

/// What one state knows of a case.
#[derive(Clone, Copy)]
pub(crate) enum CaseResult<'a> {
    NoSuchCase,
    NotMeasured,
    Measured(&'a Finding<'a>),
}

impl CaseChange<'_> {
    pub(crate) fn result(&self, state: State) -> CaseResult<'_> {
        match &self.sides[state as usize] {
            None => CaseResult::NoSuchCase,
            Some(None) => CaseResult::NotMeasured,
            Some(Some(finding)) => CaseResult::Measured(finding),
        }
    }
}

impl<'a> Changes<'a> {
    /// The entries and overlays that are new or differ, and in what.
    pub fn articles(self) -> Vec<(Article<'a>, Vec<Aspect>)> {
        let all = self.head.articles().map(|article| (article, self.aspects(article)));
        all.filter(|(_, aspects)| !aspects.is_empty()).collect()
    }

    fn aspects(self, article: Article<'a>) -> Vec<Aspect> {
        let old_path = counterpart(self.base, article).unwrap_or(article).path();
        if !self.base.files.contains(old_path) {
            return vec![Aspect::Added];
        }
        let new_path = article.path();
        let claims = article.claims();
        let mut aspects = Vec::new();
        if old_path != new_path {
            aspects.push(Aspect::Moved);
        }
        if front_matter(self.base, old_path) != front_matter(self.head, new_path) {
            aspects.push(Aspect::FrontMatter);
        }
        if body(self.base, old_path) != body(self.head, new_path) {
            aspects.push(Aspect::Text);
        }
        if claims.iter().any(|claim| self.is_rebuilt(&claim.experiment)) {
            aspects.push(Aspect::Kernels);
        }
        if claims.iter().any(|claim| self.is_remeasured(&claim.experiment)) {
            aspects.push(Aspect::Measurements);
        }
        aspects
    }

    /// The experiments that are new or differ, and in what.
    pub fn experiments(self) -> Vec<(&'a str, Vec<Aspect>)> {
        let mut changed = Vec::new();
        for (id, planned) in &self.head.experiments {
            let is_new = !self.base.files.contains(&planned.id.path());
            let mut aspects = Vec::new();
            if self.is_rebuilt(id) {
                aspects.push(if is_new { Aspect::Added } else { Aspect::Kernels });
            }
            if !is_new && self.is_remeasured(id) {
                aspects.push(Aspect::Measurements);
            }
            if !aspects.is_empty() {
                changed.push((id.as_str(), aspects));
            }
        }
        changed
    }

    fn is_rebuilt(self, id: &str) -> bool {
        let hash = |catalog: &'a Catalog| catalog.experiments.get(id).map(|planned| &planned.hash);
        hash(self.base) != hash(self.head)
    }

    fn is_remeasured(self, id: &str) -> bool {
        stored_runs(self.base, id) != stored_runs(self.head, id)
    }

    /// Every case of the article's own claims, on the reference device and any that measured it.
    pub fn cases(self, article: Article<'a>) -> Vec<CaseChange<'a>> {
        let old_claims = counterpart(self.base, article).map(Article::claims).unwrap_or_default();
        // The head goes first, so that the cases have its order and its wording.
        let states =
            [(State::Head, self.head, article.claims()), (State::Base, self.base, old_claims)];
        let mut cases = IndexMap::new();
        for (state, catalog, claims) in states {
            for claim in claims {
                let records = catalog.records(&claim.experiment);
                for device in self.devices_for(&claim.experiment) {
                    let record = records.iter().find(|record| record.device.id == device.id);
                    for comparison in claim.comparisons() {
                        let blank =
                            CaseChange { comparison, device: &device.model, sides: [None; 2] };
                        let case =
                            cases.entry((&claim.id, comparison.id, &device.id)).or_insert(blank);
                        let finding = record.and_then(|record| record.finding(comparison));
                        case.sides[state as usize] = Some(finding);
                    }
                }
            }
        }
        cases.into_values().collect()
    }

    /// The reference, then any that measured the experiment in either state. Some may repeat.
    fn devices_for(self, experiment: &str) -> Vec<&'a Device> {
        let reference = self.head.reference_device();
        let mut devices =
            Vec::from_iter(reference.filter(|_| !self.head.is_own_experiment(experiment)));
        for catalog in [self.head, self.base] {
            devices.extend(catalog.records(experiment).iter().map(|record| record.device));
        }
        devices
    }

    /// The measurements that are stale now and were not before.
    pub fn gone_stale(self) -> Vec<Record<'a>> {
        let was_stale = |record: &Record| {
            let earlier = self.base.records(&record.measurement.experiment);
            earlier.iter().any(|old| old.device.id == record.device.id && old.is_stale())
        };
        self.head.all_records().filter(|record| record.is_stale() && !was_stale(record)).collect()
    }

    /// The experiments that the reference device lacks now and did not lack before.
    pub fn gone_unmeasured(self) -> Vec<&'a str> {
        unmeasured(self.head).difference(&unmeasured(self.base)).copied().collect()
    }

    pub fn removed_articles(self) -> impl Iterator<Item = Article<'a>> {
        self.base.articles().filter(move |&old| counterpart(self.head, old).is_none())
    }

    /// Each alias that no longer leads to its entry, with that entry's id.
    pub fn removed_aliases(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let all = self.base.entries.iter().flat_map(|entry| {
            entry.aliases.iter().map(|alias| (alias.as_str(), entry.id.as_str()))
        });
        // An entry that was renamed still answers to its old id, as an alias.
        all.filter(move |(alias, id)| {
            let path = |name| self.head.articles_named(name).first().map(|article| article.path());
            path(alias).is_none() || path(alias) != path(id)
        })
    }

    pub fn removed_experiments(self) -> impl Iterator<Item = &'a str> {
        let ids = self.base.experiments.keys().map(String::as_str);
        ids.filter(move |id| !self.head.experiments.contains_key(*id))
    }
}

/// The same entry or overlay in another state of the catalog.
fn counterpart<'a>(catalog: &'a Catalog, article: Article) -> Option<Article<'a>> {
    catalog.articles().find(|candidate| {
        candidate.id() == article.id() && candidate.language() == article.language()
    })
}

fn front_matter<'a>(catalog: &'a Catalog, path: &str) -> Option<&'a str> {
    catalog.pages.get(path).map(|page| &page.file.text[..page.start])
}

fn body<'a>(catalog: &'a Catalog, path: &str) -> Option<&'a str> {
    catalog.pages.get(path).map(|page| &page.file.text[page.start..])
}

/// What tells one device's results from those that replace them.
#[derive(PartialEq)]
struct StoredRun<'a> {
    hash: &'a str,
    timing: &'a Run,
    counters: Option<&'a Run>,
}

fn stored_runs<'a>(catalog: &'a Catalog, experiment: &str) -> Vec<StoredRun<'a>> {
    let stored = |record: Record<'a>| StoredRun {
        hash: &record.measurement.hash,
        timing: &record.measurement.run,
        counters: record.counters().map(|counters| &counters.run),
    };
    catalog.records(experiment).into_iter().map(stored).collect()
}

/// The experiments that the reference device could run and has not. One that measures a limit
/// stores no file of its own.
fn unmeasured(catalog: &Catalog) -> BTreeSet<&str> {
    let mut ids = BTreeSet::new();
    let Some(device) = catalog.reference_device() else { return ids };
    for (id, planned) in &catalog.experiments {
        if planned.spec.limit.is_none()
            && planned.skip_reason(&device.architecture).is_none()
            && catalog.reference_record(id).is_none()
        {
            ids.insert(id.as_str());
        }
    }
    ids
}
