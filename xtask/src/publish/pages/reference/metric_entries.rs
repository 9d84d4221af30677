//! The entries that a metric leads to.

use indexmap::IndexSet;

use crate::catalog::Article;
use crate::catalog::format::entry::{Condition, Direction, Entry};
use crate::catalog::format::metric::{Metric, Unit};
use crate::publish::markdown::{Writer, blocks, joined, text};

/// With more entries than this, those for which the metric is not the sign are folded.
const MOST_UNFOLDED: usize = 6;

/// What a metric is to an entry, from the closest tie to the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// A trigger tests it, and the change should take it back across the threshold.
    SignThatMoves,
    /// It is the first thing that a trigger tests.
    FirstCondition,
    OtherCondition,
    Effect,
}

struct Item {
    role: Role,
    markdown: String,
}

pub fn render(writer: Writer, id: &str, metric: &Metric) -> String {
    let mut shown = Vec::new();
    for (entry, condition) in &metric.addressed_by {
        let Some(entry) = writer.catalog.entry(entry) else { continue };
        shown.push(format!(
            "- {}, if {}",
            writer.marked_link_to(Article::Entry(entry)),
            text(condition)
        ));
    }
    let is_listed_above = |article: &Article| matches!(article, Article::Entry(entry) if metric.addressed_by.contains_key(&entry.id));
    let articles = writer.catalog.articles();
    let mut items: Vec<_> = articles
        .filter(|article| !is_listed_above(article))
        .filter_map(|article| item(writer, article, id, metric.unit))
        .collect();
    items.sort_by_key(|item| item.role);
    let is_long = shown.len() + items.len() > MOST_UNFOLDED;
    let mut folded = Vec::new();
    for item in items {
        if is_long && item.role > Role::FirstCondition {
            folded.push(item.markdown);
        } else {
            shown.push(item.markdown);
        }
    }
    if folded.len() == 1 {
        shown.append(&mut folded);
    }
    let mut parts = vec![shown.join("\n")];
    if !folded.is_empty() {
        let summary = format!("{} entries that also test it or move it", folded.len());
        parts.push(writer.details(&summary, folded.join("\n")));
    }
    blocks(parts)
}

fn item(writer: Writer, article: Article, id: &str, unit: Unit) -> Option<Item> {
    let effect = article.affects().iter().find(|effect| effect.metric == id);
    let direction = effect.map(|effect| effect.direction);
    let mut role = Role::Effect;
    let mut remarks = Vec::new();
    if let Article::Entry(entry) = article
        && let Some(thresholds) = thresholds(entry, id, unit)
    {
        role = role_in_triggers(entry, id, direction);
        let part = if role == Role::OtherCondition { "a condition" } else { "the sign" };
        remarks.push(format!("{part}: {thresholds}"));
    }
    remarks.extend(direction.map(|direction| format!("the fix takes it {}", direction.key())));
    if remarks.is_empty() {
        return None;
    }
    let mut link = writer.marked_link_to(article);
    if let Some(language) = article.language() {
        link += &format!(" in {language}");
    }
    let remarks = writer.span("aside", format!("({})", remarks.join("; ")));
    Some(Item { role, markdown: format!("- {link} {remarks}") })
}

/// Whether the metric is the entry's sign, and not just a condition that rules other causes out.
pub fn is_sign_of(entry: &Entry, id: &str) -> bool {
    let effect = entry.affects.iter().find(|effect| effect.metric == id);
    role_in_triggers(entry, id, effect.map(|effect| effect.direction)) <= Role::FirstCondition
}

/// `direction` is the way in which the entry's change should move the metric.
fn role_in_triggers(entry: &Entry, id: &str, direction: Option<Direction>) -> Role {
    let mut role = Role::OtherCondition;
    for trigger in entry.main_triggers() {
        for (position, condition) in trigger.when.iter().enumerate() {
            if condition.metric != id {
                continue;
            }
            match direction {
                Some(Direction::Down) if condition.above.is_some() => return Role::SignThatMoves,
                Some(Direction::Up) if condition.below.is_some() => return Role::SignThatMoves,
                None if position == 0 => role = Role::FirstCondition,
                _ => {}
            }
        }
    }
    role
}

/// What the entry's triggers ask of one metric, if anything. Fallbacks are left out.
pub fn thresholds(entry: &Entry, metric_id: &str, unit: Unit) -> Option<String> {
    let conditions = entry.main_triggers().flat_map(|trigger| &trigger.when);
    let on_metric = conditions.filter(|condition| condition.metric == metric_id);
    let thresholds: IndexSet<_> = on_metric.map(|condition| threshold(condition, unit)).collect();
    if thresholds.is_empty() {
        return None;
    }
    Some(joined(thresholds, "; or "))
}

pub fn threshold(condition: &Condition, unit: Unit) -> String {
    let written = |value| unit.format(value).replace(".0%", "%");
    let mut bounds = Vec::new();
    if let Some(least) = condition.above {
        bounds.push(format!("over {}", written(least)));
    }
    if let Some(most) = condition.below {
        bounds.push(format!("under {}", written(most)));
    }
    bounds.join(" and ")
}
