//! Chooses entries by their words, language, metrics, architecture and verdicts.

use anyhow::{Result, bail};

use crate::catalog::format::entry::{Claim, Entry, Role};
use crate::catalog::format::{Language, Verdict};
use crate::catalog::syntax::yaml::Document;
use crate::catalog::{ArchitectureId, Article, Catalog};
use crate::support::diagnostic::suggest;

/// An entry must meet every part that is set. What its overlays say counts for it.
#[derive(Debug, Default)]
pub struct Filter<'a> {
    /// Words that must all occur in its names, summary, context or signs.
    pub text: &'a str,
    /// It has an overlay or an experiment in this language.
    pub language: Option<Language>,
    /// Its triggers or effects use this metric: an id, a title or Nsight Compute's name.
    pub metric: Option<&'a str>,
    /// It applies to this architecture, in any spelling, or to that of this device.
    pub architecture: Option<&'a str>,
    /// One of its targets got this verdict.
    pub verdict: Option<Verdict>,
}

impl Filter<'_> {
    /// Fails on a metric or architecture that the catalog does not know, which is likely a typo.
    pub fn entries<'c>(&self, catalog: &'c Catalog) -> Result<Vec<&'c Document<Entry>>> {
        let mut entries: Vec<_> = catalog.entries.iter().collect();
        entries.retain(|entry| mentions(catalog, entry, self.text));
        if let Some(name) = self.metric {
            let metrics = metrics_named(catalog, name)?;
            entries.retain(|entry| uses_any_metric(catalog, entry, &metrics));
        }
        let architecture =
            self.architecture.map(|name| architecture_named(catalog, name)).transpose()?;
        if let Some(wanted) = &architecture {
            entries.retain(|entry| entry.context.architectures.iter().any(|id| *id == **wanted));
        }
        if let Some(language) = self.language {
            entries
                .retain(|entry| covers_language(catalog, entry, language, architecture.as_ref()));
        }
        if let Some(verdict) = self.verdict {
            entries.retain(|entry| self.has_target(catalog, entry, verdict));
        }
        Ok(entries)
    }

    /// Controls do not count: nearly every entry has one with no effect.
    fn has_target(&self, catalog: &Catalog, entry: &Document<Entry>, verdict: Verdict) -> bool {
        catalog.findings(Article::Entry(entry)).iter().any(|finding| {
            finding.comparison.role == Role::Target
                && finding.judged.verdict == verdict
                && self.language.is_none_or(|wanted| wanted == finding.record().language())
        })
    }
}

fn mentions(catalog: &Catalog, entry: &Document<Entry>, text: &str) -> bool {
    let mut searched = vec![entry.context.workload.as_str()];
    searched.extend(entry.aliases.iter().chain(&entry.context.capabilities).map(String::as_str));
    for id in &entry.context.needs {
        searched.push(id);
        searched.extend(catalog.capability(id).map(|capability| capability.title.as_str()));
    }
    searched.extend(entry.triggers.iter().map(|trigger| trigger.sign.as_str()));
    searched.extend(entry.timeline_signs());
    for article in catalog.with_overlays(Article::Entry(entry)) {
        searched.extend([article.id(), article.title(), article.summary()]);
        searched.extend(article.also_known_as().iter().map(String::as_str));
    }
    let searched = searched.join("\n").to_lowercase();
    text.to_lowercase().split_whitespace().all(|word| searched.contains(word))
}

fn covers_language(
    catalog: &Catalog,
    entry: &Document<Entry>,
    language: Language,
    architecture: Option<&ArchitectureId>,
) -> bool {
    let is_tested_in_it = |claim: &Claim| {
        let experiment = catalog.experiments.get(&claim.experiment);
        experiment.is_some_and(|experiment| experiment.spec.language == language)
    };
    let mut articles = catalog.with_overlays(Article::Entry(entry));
    articles
        .retain(|&article| architecture.is_none_or(|name| catalog.meets_needs_of(article, name)));
    articles.iter().any(|article| {
        article.language() == Some(language) || article.claims().iter().any(is_tested_in_it)
    })
}

/// A metric that is derived by a formula also uses that formula's inputs.
fn uses_any_metric(catalog: &Catalog, entry: &Document<Entry>, wanted: &[&str]) -> bool {
    let Some(vocabulary) = &catalog.vocabulary else { return false };
    let articles = catalog.with_overlays(Article::Entry(entry));
    let conditions = entry.triggers.iter().flat_map(|trigger| &trigger.when);
    let effects = articles.iter().flat_map(|article| article.affects());
    let named = conditions.map(|when| &when.metric).chain(effects.map(|effect| &effect.metric));
    let addresses = |id: &&str| vocabulary.metrics[*id].addressed_by.contains_key(&entry.id);
    named.flat_map(|id| vocabulary.with_inputs(id)).any(|id| wanted.contains(&id))
        || wanted.iter().any(addresses)
}

/// By id, by title, or by Nsight Compute's name with or without its suffixes.
fn metrics_named<'a>(catalog: &'a Catalog, name: &str) -> Result<Vec<&'a str>> {
    let metrics = || catalog.vocabulary.iter().flat_map(|vocabulary| &vocabulary.metrics);
    let wanted = name.trim().to_lowercase();
    let is_wanted = |known: &String| {
        let known = known.to_lowercase();
        known == wanted || known.starts_with(&format!("{wanted}."))
    };
    let mut ids = Vec::new();
    for (id, metric) in metrics() {
        let on_screen = metric.on_screen.iter().map(|shown| &shown.name);
        let mut names = [&metric.title].into_iter().chain(on_screen).chain(metric.profile_names());
        if *id == wanted || names.any(is_wanted) {
            ids.push(id.as_str());
        }
    }
    if ids.is_empty() {
        let counters = metrics().filter_map(|(_, metric)| metric.counter.as_ref());
        let known = metrics().map(|(id, _)| id).chain(counters);
        bail!("unknown metric `{name}`; {}", suggest(name, known));
    }
    Ok(ids)
}

fn architecture_named(catalog: &Catalog, name: &str) -> Result<ArchitectureId> {
    let Some(id) = catalog.architecture_named(name) else {
        let known = Vec::from_iter(catalog.architecture_names()).join(", ");
        bail!("unknown architecture `{name}`; the catalog has {known}");
    };
    Ok(id)
}
