//! An item of `args` that is passed as a 32-bit float: `0.125`, or `f32(1 / k)`.

use anyhow::{Context, Result, ensure};

use super::expr::{Expr, Names, value_of};
use super::formula::Formula;
use super::number::UNDEFINED_RESULT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FloatArgument<'a> {
    Constant(f64),
    /// Of integers and names, with a division that does not round.
    Formula(&'a str),
}

impl<'a> FloatArgument<'a> {
    /// `None` for a buffer's name or an integer expression.
    pub fn of(arg: &'a Expr) -> Option<Self> {
        let text = arg.as_text()?;
        match text.strip_prefix("f32(").and_then(|rest| rest.strip_suffix(')')) {
            Some(inner) => Some(constant(inner.trim()).unwrap_or(Self::Formula(inner))),
            None => constant(text),
        }
    }

    pub fn evaluate(self, names: &Names) -> Result<f32> {
        let value = match self {
            Self::Constant(value) => value,
            Self::Formula(text) => {
                let resolve = |name: &str| Ok(Formula::Number(value_of(name, names)? as f64));
                let value = Formula::parse_with(text, &resolve)?.evaluate(&[]);
                value.context(UNDEFINED_RESULT).with_context(|| format!("in `{text}`"))?
            }
        };
        ensure!((value as f32).is_finite(), "{value:e} is too large for a 32-bit float");
        Ok(value as f32)
    }
}

/// The point or exponent tells it from an integer, and from a name such as `inf`.
fn constant(text: &str) -> Option<FloatArgument<'static>> {
    text.parse().ok().filter(|_| text.contains(['.', 'e', 'E'])).map(FloatArgument::Constant)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evaluate(text: &str) -> Option<Result<f32>> {
        let names = Names::from([("k".into(), 8)]);
        FloatArgument::of(&Expr::Text(text.into())).map(|float| float.evaluate(&names))
    }

    #[test]
    fn a_point_an_exponent_or_f32_makes_a_float_and_nothing_else_does() {
        for (text, value) in
            [("2.0", 2.0), ("-1e-5", -1e-5), ("f32(3 / k)", 0.375), ("f32( 0.5 )", 0.5)]
        {
            assert_eq!(evaluate(text).unwrap().unwrap(), value, "{text}");
        }
        for text in ["2", "3 / k", "inf", "nan", "e", "f32", "99999999999999999999"] {
            assert!(evaluate(text).is_none(), "{text}");
        }
    }

    #[test]
    fn names_each_fault() {
        for (text, cause) in [
            ("f32(1 / (k - 8))", "divides by zero"),
            ("f32(1 / kk)", "unknown name `kk`"),
            ("f32(k % 2)", "a formula has no `%`"),
            ("1e39", "too large for a 32-bit float"),
        ] {
            let error = format!("{:#}", evaluate(text).unwrap().unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
