//! The report of `list`. What serializes is its JSON, whose fields may never change.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;

use super::filter::Filter;
use super::findings::{Finding, Headline};
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::{Entry, Impact, Kind, Role};
use crate::catalog::format::{Language, Verdict};
use crate::catalog::syntax::yaml::Document;
use crate::catalog::{Article, Catalog, ExperimentId};

#[derive(Serialize)]
pub(crate) struct ListedEntry<'a> {
    pub id: &'a str,
    pub aliases: &'a [String],
    pub kind: Kind,
    pub title: &'a str,
    pub also_known_as: &'a [String],
    pub expected_impact: Impact,
    pub expected_before_measuring: bool,
    pub overlays: BTreeSet<Language>,
    /// For its own claims and those of its overlays, on every device.
    pub evidence: Vec<CaseResult<'a>>,
    /// The name of the user's own catalog, if the entry is from there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<&'a str>,
    #[serde(skip)]
    pub headlines: Vec<(&'a Device, Headline)>,
}

/// One case of a claim on one device.
#[derive(Serialize)]
pub(crate) struct CaseResult<'a> {
    pub experiment: &'a ExperimentId,
    pub language: Language,
    /// Its model, such as `H100`.
    pub device: &'a str,
    /// The name of the user's own catalog, if they measured it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<&'a str>,
    pub shape: &'a str,
    pub role: Role,
    pub before: &'a str,
    pub after: &'a str,
    pub speedup: f64,
    pub interval: [f64; 2],
    pub floor: f64,
    pub verdict: Verdict,
    pub stale: bool,
    pub throttled: bool,
    /// The after's, if it can be known.
    pub roofline_share: Option<f64>,
}

/// The entries that pass the filter, in the catalog's order.
pub(crate) fn report<'a>(catalog: &'a Catalog, filter: &Filter) -> Result<Vec<ListedEntry<'a>>> {
    let entries = filter.entries(catalog)?;
    Ok(entries.into_iter().map(|entry| ListedEntry::of(catalog, entry)).collect())
}

impl<'a> ListedEntry<'a> {
    fn of(catalog: &'a Catalog, entry: &'a Document<Entry>) -> Self {
        let article = Article::Entry(entry);
        let overlays = catalog.overlays_of(article);
        Self {
            id: &entry.id,
            aliases: &entry.aliases,
            kind: entry.kind,
            title: &entry.title,
            also_known_as: &entry.also_known_as,
            expected_impact: entry.expected_impact,
            expected_before_measuring: entry.expected_before_measuring,
            overlays: overlays.into_iter().filter_map(Article::language).collect(),
            evidence: catalog.findings(article).into_iter().map(CaseResult::of).collect(),
            owner: catalog.owner_of(entry.path()),
            headlines: catalog.main_headlines(article, None),
        }
    }
}

impl<'a> CaseResult<'a> {
    fn of(finding: Finding<'a>) -> Self {
        let record = finding.record();
        let Finding { comparison, judged, .. } = finding;
        Self {
            experiment: &record.experiment.id,
            language: record.language(),
            device: record.device.bare_model(),
            owner: record.device.owner(),
            shape: &comparison.case.shape,
            role: comparison.role,
            before: comparison.before,
            after: comparison.after,
            speedup: judged.speedup.value,
            interval: [judged.speedup.lo, judged.speedup.hi],
            floor: judged.floor,
            verdict: judged.verdict,
            stale: record.is_stale(),
            throttled: finding.before.case.is_throttled(),
            roofline_share: finding.after.roofline_share(),
        }
    }
}
