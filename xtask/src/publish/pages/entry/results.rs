//! A page's results in two parts: a chart of each claim under "Evidence", and its tables in a fold
//! after the text.

use super::mechanism::{self, before_and_after};
use super::{accuracy, variants};
use crate::analysis::findings::Finding;
use crate::analysis::placeholder::Quantity;
use crate::catalog::format::Language;
use crate::catalog::format::entry::{Claim, Comparison, EVIDENCE, Role};
use crate::catalog::syntax::markdown::anchor_for;
use crate::catalog::{Article, Catalog, Planned};
use crate::publish::charts::speedups;
use crate::publish::markdown::case_names::CaseNames;
use crate::publish::markdown::side_by_side::Cell;
use crate::publish::markdown::{
    Medium, NOT_MEASURED, Outcome, Writer, blocks, code, provenance, text,
};
use crate::publish::pages::claim::{language_of, plain_label};

/// One claim whose results a page shows.
pub struct ShownClaim<'a> {
    /// The page's own article, or one of its overlays.
    pub owner: Article<'a>,
    pub claim: &'a Claim,
    experiment: &'a Planned,
    /// Unique in the page.
    key: String,
    /// Unique in the page too, and plain text.
    title: String,
}

/// An entry's headline counts its overlays' claims, so its page shows them after its own. With a
/// language it shows only its own in that language, since the overlays are printed after it.
pub fn shown_claims<'a>(
    catalog: &'a Catalog,
    article: Article<'a>,
    language: Option<Language>,
) -> Vec<ShownClaim<'a>> {
    let owners = if language.is_some() { vec![article] } else { catalog.with_overlays(article) };
    let mut shown = Vec::new();
    for &owner in &owners {
        for claim in owner.claims() {
            let Some(experiment) = catalog.experiments.get(&claim.experiment) else { continue };
            if language.is_some() && language_of(catalog, claim) != language {
                continue;
            }
            let key = match owner.language() {
                Some(language) if owner.path() != article.path() => {
                    format!("{}--{}--{}", language.key(), owner.id(), claim.id)
                }
                _ => claim.id.clone(),
            };
            let title = plain_label(catalog, &owners, owner, claim, experiment.spec.language);
            shown.push(ShownClaim { owner, claim, experiment, key, title });
        }
    }
    shown
}

impl ShownClaim<'_> {
    pub fn language(&self) -> Language {
        self.experiment.spec.language
    }

    /// Where its chart is in the page. Plain Markdown has anchors only for headings.
    pub fn chart_anchor(&self, medium: Medium) -> String {
        match medium {
            Medium::Book => format!("evidence-{}", self.key),
            Medium::Plain => anchor_for(EVIDENCE),
        }
    }

    fn fold_anchor(&self) -> String {
        format!("measurements-{}", self.key)
    }

    fn case_names<'a>(&'a self, catalog: &'a Catalog) -> CaseNames<'a> {
        CaseNames::of(self.claim, catalog.labeller(self.experiment))
    }

    /// What all of its cases share, such as `Softmax (4096 rows): a tree → shuffles.`
    fn subject(&self, catalog: &Catalog, names: &CaseNames) -> String {
        let workload = catalog.workload_of(&self.claim.experiment);
        let mut subject = workload.map_or(String::new(), |workload| workload.title.clone());
        let shape = names.shared_shape();
        if !shape.is_empty() {
            subject += &format!(" ({shape})");
        }
        if let Some(change) = names.usual_change() {
            subject += &format!(": {change}");
        }
        subject + "."
    }

    /// What a hurried reader needs: what was compared, and how each case went.
    pub fn chart(&self, writer: Writer) -> String {
        let mut heading = format!("### {}", text(&self.title));
        let names = self.case_names(writer.catalog);
        let mut introduction = text(&self.subject(writer.catalog, &names));
        if self.owner.path() != writer.path {
            let notes = writer.link(format!("the {} notes", self.language()), self.owner.path());
            introduction += &format!(" The code is in {notes}.");
        }
        if writer.medium == Medium::Book {
            heading += &format!(" {{#{}}}", self.chart_anchor(writer.medium));
            introduction += &format!(" [Times and counters](#{}).", self.fold_anchor());
        }
        let records = writer.catalog.records(&self.claim.experiment);
        let chart = speedups::render(writer, self.claim, &names, &records);
        if chart.is_empty() {
            return blocks([heading, NOT_MEASURED.into(), provenance::warnings(writer, &records)]);
        }
        let cost = accuracy::render(writer, self.claim, &names, &records);
        blocks([heading, introduction, provenance::warnings(writer, &records), chart, cost])
    }

    /// Every figure, where it came from, and the command that measures it again.
    pub fn fold(&self, writer: Writer) -> String {
        let catalog = writer.catalog;
        let records = catalog.records(&self.claim.experiment);
        let command = provenance::command(&[self.experiment]);
        let title = &self.title;
        if records.is_empty() {
            let summary = format!("{title}: how to measure it");
            return writer.linkable_details(&self.fold_anchor(), &summary, command);
        }
        // An overlay that names no effects has those of its entry.
        let effects =
            catalog.lineage(self.owner).map(Article::affects).find(|effects| !effects.is_empty());
        let names = self.case_names(catalog);
        let cell = |finding: Finding| Cell {
            row: [numbered_case(writer, &names, finding.comparison)],
            content: case_result(writer, &finding),
        };
        let in_timelines = catalog
            .entry_with_timeline_triggers(self.owner)
            .map(|entry| mechanism::in_timelines(writer, self.claim, &records, entry));
        let tables = blocks([
            text(&self.subject(catalog, &names)),
            speedups::table(writer, self.claim, &records, Role::Target, cell),
            speedups::table(writer, self.claim, &records, Role::Control, cell),
            mechanism::render(writer, self.claim, &records, effects.unwrap_or_default()),
            in_timelines.unwrap_or_default(),
            writer.details("Every variant and its binary", variants::render(writer, &records)),
            provenance::captions(writer, &records),
            command,
        ]);
        let summary = format!("{title}: times, counters, and how to measure again");
        writer.linkable_details(&self.fold_anchor(), &summary, tables)
    }
}

/// With the names of its shape and variants in the experiment's file.
fn numbered_case(writer: Writer, names: &CaseNames, comparison: Comparison) -> String {
    let Comparison { case, before, after, .. } = comparison;
    let ids = format!("{}: {} → {}", code(&case.shape), code(before), code(after));
    format!("**{}.** {}", comparison.number(), names.case(comparison).cell(writer, ids))
}

fn case_result(writer: Writer, finding: &Finding) -> String {
    let mut remarks = vec![format!("interval {}", finding.judged.speedup.interval_text())];
    if let Some(times) = before_and_after(finding, Quantity::Time) {
        remarks.push(times);
    }
    if let Some(shares) = before_and_after(finding, Quantity::RooflineShare) {
        remarks.push(format!("{shares} of the roofline"));
    }
    if let Some(ratios) = before_and_after(finding, Quantity::PeerRatio)
        && let Some(peer) = finding.after.peer()
    {
        let peer = finding.record().labeller().variant(&peer.timed.name);
        remarks.push(format!("{ratios} against {}", text(&peer)));
    }
    writer.above(writer.judged(finding.judged, Outcome::of_case(finding)), remarks)
}
