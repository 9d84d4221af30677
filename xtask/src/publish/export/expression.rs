//! Expressions as trees, so that an export needs no parser of its own.

use anyhow::Result;
use serde::{Serialize, Serializer};

use crate::catalog::syntax::expr::{Algebra, Expr, parse};

#[derive(Clone, Debug, Serialize)]
pub struct Expression {
    pub text: String,
    pub tree: Tree,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    Number(i64),
    Name(String),
    /// An operator or a function, `if` included, with its operands.
    Apply(String, Vec<Tree>),
}

impl Expression {
    pub fn of(expr: &Expr) -> Result<Self> {
        let tree = match expr {
            Expr::Number(number) => Tree::Number(*number),
            Expr::Text(text) => parse(text, &TreeBuilder)?,
        };
        let text = expr.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self { text, tree })
    }

    pub fn of_each(exprs: &[Expr]) -> Result<Vec<Self>> {
        exprs.iter().map(Self::of).collect()
    }
}

impl Tree {
    /// With repeats.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![name],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::names).collect(),
        }
    }

    /// `a * b * (c + 1)` has three, and what is no product is its own.
    pub fn factors(&self) -> Vec<&Self> {
        match self {
            Self::Apply(operator, operands) if operator == "*" => {
                operands.iter().flat_map(Self::factors).collect()
            }
            _ => vec![self],
        }
    }

    /// Its factors, and those of every product inside them.
    pub fn products(&self) -> Vec<Vec<&Self>> {
        let mut products = vec![self.factors()];
        for factor in self.factors() {
            if let Self::Apply(_, operands) = factor {
                products.extend(operands.iter().flat_map(Self::products));
            }
        }
        products
    }

    pub fn is_name(&self, wanted: &str) -> bool {
        matches!(self, Self::Name(name) if name == wanted)
    }
}

/// `2 * n` is `["*", 2, "n"]`.
impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Name(name) => name.serialize(serializer),
            Self::Apply(operator, operands) => {
                let operator = Self::Name(operator.clone());
                serializer.collect_seq([&operator].into_iter().chain(operands))
            }
        }
    }
}

struct TreeBuilder;

impl Algebra for TreeBuilder {
    type Value = Tree;

    fn number(&self, number: i64) -> Tree {
        Tree::Number(number)
    }

    fn name(&self, word: &str) -> Result<Tree> {
        Ok(Tree::Name(word.to_owned()))
    }

    fn apply(&self, operator: &str, a: Tree, b: Tree) -> Result<Tree> {
        Ok(Tree::Apply(operator.to_owned(), vec![a, b]))
    }

    fn choose(&self, condition: Tree, then: Tree, otherwise: Tree) -> Tree {
        Tree::Apply("if".into(), vec![condition, then, otherwise])
    }
}
