//! Labels with slots, such as `batch {b}, {s} new {s == 1 ? token : tokens}`. Commas divide a label
//! into clauses, which a chart may leave out.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use super::expr::{Expr, Names};
use crate::support::figure;

pub const CLAUSE_SEPARATOR: &str = ", ";
/// Charts compare each clause with every other.
const MAX_LENGTH: usize = 400;
/// Sizes such as 8192×8192 read better without commas.
const LEAST_WITH_COMMAS: u64 = 100_000;

static CLAUSE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\{[^}]*\}|[^,]|,\S)+").expect("the pattern is valid"));

pub fn fill(template: &str, names: &Names) -> Result<String> {
    ensure!(template.len() <= MAX_LENGTH, "a label may have {MAX_LENGTH} characters at most");
    let mut label = String::new();
    let mut rest = template;
    while let Some((before, after_brace)) = rest.split_once('{') {
        let (slot, after) = after_brace.split_once('}').context("this `{` has no `}`")?;
        label += before;
        label += &fill_slot(slot, names)?;
        rest = after;
    }
    label += rest;
    ensure!(!label.contains('}'), "this `}}` has no `{{`");
    ensure!(!label.trim().is_empty(), "this label is empty");
    Ok(label)
}

fn fill_slot(slot: &str, names: &Names) -> Result<String> {
    let evaluate = |text: &str| Expr::Text(text.to_owned()).evaluate(names);
    if let Some((condition, choices)) = slot.split_once('?') {
        let (yes, no) = choices.split_once(':').context("write `{CONDITION ? YES : NO}`")?;
        let chosen = if evaluate(condition)? == 0 { no } else { yes };
        return Ok(chosen.trim().to_owned());
    }
    let value = evaluate(slot)?;
    if value.unsigned_abs() < LEAST_WITH_COMMAS {
        return Ok(value.to_string());
    }
    Ok(figure::whole(value as f64))
}

/// The clauses that can be filled without `name`, filled. It may be empty.
pub fn fill_without(template: &str, names: &Names, name: &str) -> String {
    let mut others = names.clone();
    others.remove(name);
    fill_known(template, &others)
}

/// The clauses that can be filled, filled. It may be empty.
pub(crate) fn fill_known(template: &str, names: &Names) -> String {
    let clauses = CLAUSE.find_iter(template).map(|clause| clause.as_str().trim());
    let filled: Vec<_> = clauses.filter_map(|clause| fill(clause, names).ok()).collect();
    filled.join(CLAUSE_SEPARATOR)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn names() -> Names {
        Names::from([("s".into(), 1), ("n".into(), 1 << 20)])
    }

    #[test]
    fn a_slot_is_a_number_or_a_choice() {
        let template = "{s} {s == 1 ? row : rows}, {n / 128}×{n}{s > 1 ? , more :}";
        assert_eq!(fill(template, &names()).unwrap(), "1 row, 8192×1,048,576");
    }

    #[test]
    fn names_each_fault() {
        for (template, cause) in [
            ("{s", "has no `}`"),
            ("s}", "has no `{`"),
            ("{m}", "unknown name `m`"),
            ("{s ? one}", "YES : NO"),
            ("{s / 0}", "divides by zero"),
            ("{s ? : many}", "is empty"),
            (&"a, ".repeat(MAX_LENGTH), "characters at most"),
        ] {
            let error = format!("{:#}", fill(template, &names()).unwrap_err());
            assert!(error.contains(cause), "{template}: {error}");
        }
    }

    #[test]
    fn a_swept_name_takes_its_clauses_with_it() {
        let template = "1,000 rows, {min(s, 2)} deep, {n} wide";
        assert_eq!(fill_without(template, &names(), "n"), "1,000 rows, 1 deep");
        assert_eq!(fill_without("{n} wide", &names(), "n"), "");
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_slot_is_left_in_a_label(template in "[{}sn?:, é1]{0,12}") {
            let label = fill(&template, &names()).unwrap_or_default();
            let both = label + &fill_without(&template, &names(), "s");
            prop_assert!(!both.contains('}'), "{}", both);
        }
    }
}
