//! Integer expressions for sizes, grids and requirements, such as `min(cdiv(m, tile), sms)`.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::expr_parser::{Algebra, parse};
use super::formula::Formula;
use super::number::UNDEFINED_RESULT;
use crate::support::diagnostic::suggest;

/// What each name in an expression stands for.
pub type Names = BTreeMap<String, i64>;

/// An integer, or arithmetic on the shape's sizes, the parameters, `sms` and `arch`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Expr {
    Number(i64),
    Text(String),
}

/// A text's tree, whose leaves are positions in `names`.
struct Parsed {
    tree: Formula<i64>,
    names: Vec<String>,
}

thread_local! {
    /// By text, with `None` for a malformed one. A large search evaluates each of its kernel's
    /// expressions for every config at every shape.
    static PARSED: RefCell<HashMap<String, Option<Parsed>>> = RefCell::default();
}

impl Parsed {
    fn of(text: &str) -> Option<Self> {
        let names = RefCell::new(Vec::new());
        let tree = Formula::parse_with(text, &|name| {
            let mut names = names.borrow_mut();
            names.push(name.to_owned());
            Ok(Formula::Metric(names.len() - 1))
        });
        Some(Self { tree: tree.ok()?, names: names.into_inner() })
    }

    fn value(&self, names: &Names) -> Option<i64> {
        let values = Vec::from_iter(self.names.iter().map(|name| names.get(name).copied()));
        if values.contains(&None) { None } else { self.tree.evaluate(&values) }
    }
}

impl Expr {
    /// As [`Self::evaluate`], but quicker where the cause of a failure is not wanted.
    pub(crate) fn value(&self, names: &Names) -> Option<i64> {
        let text = match self {
            Self::Number(number) => return Some(*number),
            Self::Text(text) => text,
        };
        PARSED.with_borrow_mut(|by_text| {
            if let Some(parsed) = by_text.get(text) {
                return parsed.as_ref()?.value(names);
            }
            by_text.entry(text.clone()).or_insert(Parsed::of(text)).as_ref()?.value(names)
        })
    }

    /// Fails on an unknown name anywhere, and on an overflow or a division by zero in a branch
    /// that is taken.
    pub fn evaluate(&self, names: &Names) -> Result<i64> {
        if let Some(value) = self.value(names) {
            return Ok(value);
        }
        // Parsing it again finds the cause.
        let text = self.to_string();
        let tree = Formula::parse_with(&text, &|name| value_of(name, names).map(Formula::Number))?;
        tree.evaluate(&[]).context(UNDEFINED_RESULT).with_context(|| format!("in `{text}`"))
    }

    /// The text, if it could be a buffer's name.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Number(_) => None,
            Self::Text(text) => Some(text.trim()),
        }
    }
}

impl std::fmt::Display for Expr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

pub(crate) fn value_of(name: &str, names: &Names) -> Result<i64> {
    let value = names.get(name).copied();
    value.with_context(|| format!("unknown name `{name}`; {}", suggest(name, names.keys())))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn evaluate(text: &str) -> Result<i64> {
        Expr::Text(text.into()).evaluate(&Names::from([("m".into(), 1000), ("sms".into(), 132)]))
    }

    #[test]
    fn follows_the_usual_precedence() {
        for (text, value) in [
            ("2 + 3 * 4 - 1", 13),
            ("10 - 3 - 2", 5),
            ("min(cdiv(m, 128) * 20, sms / 8 * 8)", 128),
            ("cdiv(256, 128)", 2),
            ("m % 8 == 0 && m <= 999 || 0", 0),
            ("if(m >= 1000, (1 + 1) * 2, 9)", 4),
        ] {
            assert_eq!(evaluate(text).unwrap(), value, "{text}");
        }
    }

    #[test]
    fn names_each_fault() {
        for (text, cause) in [
            ("m / 0", "divides by zero"),
            ("9223372036854775807 + 1", "overflows"),
            ("smz", "did you mean `sms`?"),
            ("if(1, m, smz)", "did you mean `sms`?"),
            ("if(1, m, pow(2, 3))", "unknown function"),
            ("(m", "expected `)`"),
            ("m m", "unexpected `m`"),
            ("pow(2, 3)", "unknown function"),
            (&"(".repeat(5000), "400 characters"),
        ] {
            let error = format!("{:#}", evaluate(text).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn if_evaluates_only_the_branch_that_it_takes_in_sizes_and_in_metrics() {
        let too_large = ["9223372036854775807"; 17].join("*");
        for fault in ["m / 0", "cdiv(m, m - m)", "if(1, m / 0, 1)", &too_large] {
            for (text, expected) in [
                (format!("if(m > 0, 7, {fault})"), Some(7)),
                (format!("if(m < 0, {fault}, 7)"), Some(7)),
                (format!("1 + if(1, if(0, {fault}, 6), 0)"), Some(7)),
                (format!("if(m > 0, {fault}, 7)"), None),
                (format!("if({fault}, 7, 7)"), None),
            ] {
                assert_eq!(evaluate(&text).ok(), expected, "{text}");
                let metric = Formula::parse(&text, &|_| Ok(0)).unwrap().evaluate(&[Some(1000.0)]);
                assert_eq!(metric, expected.map(|value| value as f64), "{text}");
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn parentheses_change_no_valid_expression(text in "([m0-9]|cdiv\\(|[-+*/%(), é<=]){0,12}") {
            if let Ok(value) = evaluate(&text) {
                prop_assert_eq!(evaluate(&format!("({text})")).ok(), Some(value));
            }
        }
    }
}
