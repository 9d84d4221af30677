//! The report on a change, as Markdown for a pull request.
//!
//! All text from the catalog is set as code, where GitHub makes no link, mention or emoji of it.

use crate::analysis::changes::{Aspect, CaseChange, CaseResult, Changes, State};
use crate::catalog::{Article, Planned};
use crate::publish::markdown::{blocks, code, joined, provenance, section, table};
use crate::support::figure;

const SHORT_COMMIT: usize = 12;

pub fn report(changes: Changes, base_commit: &str) -> String {
    let articles = changes.articles();
    let sections = blocks([
        section("Removed ids", removed(changes)),
        section("Entries added or changed", entries(&articles)),
        section("Gone stale", stale(changes)),
        section("Not measured yet", unmeasured(changes)),
        section("Verdicts and speed-ups", verdicts(changes, &articles)),
        section("Experiments added or changed", experiments(changes)),
    ]);
    let commit = code(base_commit.get(..SHORT_COMMIT).unwrap_or(base_commit));
    let nothing = "No entry, experiment or measurement has changed.";
    blocks([
        format!("# Changes to the catalog since {commit}"),
        if sections.is_empty() { nothing.into() } else { sections },
    ])
}

fn kind(article: Article) -> String {
    match article {
        Article::Entry(entry) => entry.kind.key().to_owned(),
        Article::Overlay(language, _) => format!("{language} overlay"),
    }
}

fn name(article: Article) -> String {
    let language = article.language().map(|language| format!(" ({language})"));
    code(article.id()) + &language.unwrap_or_default()
}

fn described(aspects: &[Aspect]) -> String {
    let word = |aspect: &Aspect| match aspect {
        Aspect::Added => "added",
        Aspect::Moved => "folder",
        Aspect::FrontMatter => "front matter",
        Aspect::Text => "text",
        Aspect::Kernels => "kernels or settings",
        Aspect::Measurements => "measurements",
    };
    let words = joined(aspects.iter().map(|aspect| word(aspect).to_owned()), ", ");
    if aspects == [Aspect::Added] { words } else { format!("changed: {words}") }
}

fn removed(changes: Changes) -> String {
    let mut items = Vec::new();
    for article in changes.removed_articles() {
        let mut item = format!("- The {} {}", kind(article), code(article.id()));
        if let Article::Entry(_) = article
            && let Some(&renamed) = changes.head.articles_named(article.id()).first()
            && renamed.id() != article.id()
        {
            item += &format!(", now an alias of {}", name(renamed));
        }
        items.push(item);
    }
    for (alias, id) in changes.removed_aliases() {
        items.push(format!("- The alias {} of {}", code(alias), code(id)));
    }
    for id in changes.removed_experiments() {
        items.push(format!("- The experiment {}", code(id)));
    }
    items.join("\n")
}

fn entries(articles: &[(Article, Vec<Aspect>)]) -> String {
    let rows = articles.iter().map(|&(article, ref aspects)| {
        let title = code(&article.title().replace('`', ""));
        [code(article.id()), kind(article), title, described(aspects)]
    });
    table(&["Id", "Kind", "Title", "Change"], rows)
}

fn verdicts(changes: Changes, articles: &[(Article, Vec<Aspect>)]) -> String {
    blocks(articles.iter().map(|&(article, _)| {
        let rows = changes.cases(article).into_iter().map(|case| {
            let comparison = case.comparison;
            [
                code(&comparison.claim.id),
                code(comparison.id),
                comparison.role.key().to_owned(),
                code(case.device),
                result_cell(case.result(State::Base)),
                result_cell(case.result(State::Head)),
                remarks(&case),
            ]
        });
        let table = table(&["Claim", "Case", "Role", "Device", "Before", "After", "Note"], rows);
        if table.is_empty() { table } else { format!("### {}\n\n{table}", name(article)) }
    }))
}

fn result_cell(result: CaseResult) -> String {
    match result {
        CaseResult::NoSuchCase => figure::MISSING.into(),
        CaseResult::NotMeasured => "not measured".into(),
        CaseResult::Measured(finding) => {
            let stale = if finding.record().is_stale() { " (stale)" } else { "" };
            let speedup = figure::speedup(finding.judged.speedup.value);
            format!("{speedup} {}{stale}", finding.judged.verdict)
        }
    }
}

/// What a reviewer must not miss.
fn remarks(case: &CaseChange) -> String {
    let head = case.result(State::Head);
    let mut remarks = Vec::new();
    if let CaseResult::NoSuchCase = head {
        remarks.push("**case removed**".to_owned());
    }
    if let CaseResult::Measured(old) = case.result(State::Base) {
        if let CaseResult::Measured(new) = head
            && old.judged.verdict != new.judged.verdict
        {
            remarks.push("**verdict changed**".to_owned());
        }
        if old.comparison.role != case.comparison.role {
            remarks.push("**role changed**".to_owned());
        }
    }
    if let CaseResult::Measured(new) = head {
        let record = new.record();
        let expected = case.comparison.case.expect;
        if record.device.reference && !record.is_stale() && new.judged.verdict != expected {
            remarks.push(format!("**the prose assumes {expected}**"));
        }
    }
    remarks.join(", ")
}

fn stale(changes: Changes) -> String {
    let records = changes.gone_stale();
    let rows = records.iter().map(|record| {
        let id = &record.experiment.id;
        [code(id), code(&record.device.model), claimed_by(changes, id)]
    });
    let on_reference = records.iter().filter(|record| record.device.reference);
    blocks([
        table(&["Experiment", "Device", "Claimed by"], rows),
        how_to_measure(on_reference.map(|record| record.experiment).collect()),
    ])
}

fn unmeasured(changes: Changes) -> String {
    let ids = changes.gone_unmeasured();
    let rows = ids.iter().map(|id| [code(id), claimed_by(changes, id)]);
    let experiments = ids.iter().filter_map(|&id| changes.head.experiments.get(id));
    blocks([table(&["Experiment", "Claimed by"], rows), how_to_measure(experiments.collect())])
}

fn claimed_by(changes: Changes, experiment: &str) -> String {
    let has_claim =
        |article: &Article| article.claims().iter().any(|claim| claim.experiment == experiment);
    joined(changes.head.articles().filter(has_claim).map(name), ", ")
}

fn how_to_measure(experiments: Vec<&Planned>) -> String {
    if experiments.is_empty() {
        return String::new();
    }
    let command = provenance::command(&experiments);
    format!("Read the kernels, then run them on the reference device:\n\n{command}")
}

fn experiments(changes: Changes) -> String {
    let rows =
        changes.experiments().into_iter().map(|(id, aspects)| [code(id), described(&aspects)]);
    table(&["Experiment", "Change"], rows)
}
