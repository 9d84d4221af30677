//! An entry's results in one line.

use super::Finding;
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::Role;
use crate::catalog::format::{Language, Verdict};
use crate::catalog::{Article, Catalog};
use crate::support::figure;

impl Catalog {
    /// For each device that measured a target of the article, the reference first.
    pub fn headlines<'a>(
        &'a self,
        article: Article<'a>,
        language: Option<Language>,
    ) -> Vec<(&'a Device, Headline)> {
        let mut findings = self.findings(article);
        if let Some(language) = language {
            findings.retain(|finding| finding.record().language() == language);
        }
        let headline_on = |device: &'a Device| {
            let on_device =
                findings.iter().filter(|finding| finding.record().device.id == device.id);
            Some((device, Headline::of(on_device)?))
        };
        self.measured_devices().into_iter().filter_map(headline_on).collect()
    }

    /// For where there is little room: the built-in catalog's first, and the first of a user's own.
    pub(crate) fn main_headlines<'a>(
        &'a self,
        article: Article<'a>,
        language: Option<Language>,
    ) -> Vec<(&'a Device, Headline)> {
        let mut headlines = self.headlines(article, language);
        headlines.dedup_by_key(|(device, _)| device.owner());
        headlines
    }
}

/// The range of speed-ups over targets, and how they were judged.
#[derive(Debug, PartialEq)]
pub struct Headline {
    pub least: f64,
    pub most: f64,
    pub verdicts: Vec<Verdict>,
    /// Whether any of the targets is.
    pub stale: bool,
}

impl Headline {
    /// `None` if none of the findings is for a target.
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding<'a>>) -> Option<Self> {
        let targets: Vec<_> = findings
            .into_iter()
            .filter(|finding| finding.comparison.role == Role::Target)
            .collect();
        let speedups = || targets.iter().map(|finding| finding.judged.speedup.value);
        Some(Self {
            least: speedups().reduce(f64::min)?,
            most: speedups().reduce(f64::max)?,
            verdicts: targets.iter().map(|finding| finding.judged.verdict).collect(),
            stale: targets.iter().any(|finding| finding.record().is_stale()),
        })
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.iter().filter(|&&other| other == verdict).count()
    }

    pub(crate) fn is_fresh_and_confirmed(&self) -> bool {
        !self.stale && self.count(Verdict::Confirmed) == self.verdicts.len()
    }

    /// `1.05–1.18×`
    pub fn range(&self) -> String {
        match (figure::ratio(self.least), figure::ratio(self.most)) {
            (least, most) if least == most => format!("{most}×"),
            (least, most) => format!("{least}–{most}×"),
        }
    }

    /// `2 of 3 targets confirmed, 1 refuted`
    pub fn tally(&self) -> String {
        let (confirmed, targets) = (self.count(Verdict::Confirmed), self.verdicts.len());
        let plural = if targets == 1 { "" } else { "s" };
        let mut tally = format!("{confirmed} of {targets} target{plural} confirmed");
        let refuted = self.count(Verdict::Refuted);
        if refuted > 0 {
            tally += &format!(", {refuted} refuted");
        }
        if self.stale {
            tally += " (stale)";
        }
        tally
    }
}
