//! Finds a file's decimal mark, which settles numbers such as `4.096`.

use anyhow::{Result, bail};

use super::AtLine;
use super::number::Decimal;

#[derive(Default)]
pub struct Locale {
    saw_decimal_point: bool,
    saw_decimal_comma: bool,
    /// The error to give if the file never shows its mark.
    unsettled_error: Option<AtLine>,
}

impl Locale {
    pub fn saw_decimal_mark(&mut self, mark: Option<Decimal>) {
        self.saw_decimal_point |= mark == Some(Decimal::Point);
        self.saw_decimal_comma |= mark == Some(Decimal::Comma);
    }

    pub fn saw_ambiguous_number(&mut self, line: usize, text: &str) {
        self.unsettled_error.get_or_insert_with(|| {
            let cause = format!(
                "`{text}` is ambiguous, and the other numbers do not show which mark is the \
                 decimal one; pass `--decimal point` or `--decimal comma`"
            );
            AtLine(line, cause)
        });
    }

    /// `given` overrules the file. `None` if the file shows neither mark or both, and needs none.
    pub fn decimal_mark(&mut self, given: Option<Decimal>) -> Result<Option<Decimal>> {
        let shown = match (self.saw_decimal_point, self.saw_decimal_comma) {
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            _ => None,
        };
        let decimal = given.or(shown);
        if decimal.is_none()
            && let Some(error) = self.unsettled_error.take()
        {
            bail!(error);
        }
        Ok(decimal)
    }
}
