//! Numbers as any locale writes them.

/// The decimal mark of a file's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// It can be read only one way. `shows` is the file's decimal mark, if this number proves it.
    Certain {
        value: f64,
        shows: Option<Decimal>,
    },
    /// Such as `4.096`, whose one `mark` may group the digits or be the decimal mark.
    Ambiguous {
        if_grouping: f64,
        mark: Decimal,
    },
    /// Below zero, which nothing that Nsight measures truly is.
    Negative,
    /// `nan`, as in a launch that failed.
    Failed,
    /// Empty, or `n/a`.
    Absent,
    Unreadable,
}

/// An ambiguous number has three digits after its mark, so its two readings differ by this factor.
pub const GROUP_FACTOR: f64 = 1e3;
/// Nsight Compute writes values with this many decimals in no locale.
const UNLOCALIZED_DECIMALS: usize = 6;
/// The last is a no-break space from a file that is not UTF-8.
const GROUP_SEPARATORS: &str = ".,' \u{a0}\u{202f}\u{2009}\u{2019}\u{fffd}";

impl Decimal {
    fn opposite(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

impl Number {
    fn in_any_locale(value: f64) -> Self {
        Self::Certain { value, shows: None }
    }

    /// Its value in a file with this decimal mark.
    pub fn value(self, decimal: Decimal) -> Option<f64> {
        match self {
            Self::Certain { value, .. } => Some(value),
            Self::Ambiguous { if_grouping, mark } if mark == decimal => {
                Some(if_grouping / GROUP_FACTOR)
            }
            Self::Ambiguous { if_grouping, .. } => Some(if_grouping),
            Self::Negative | Self::Failed | Self::Absent | Self::Unreadable => None,
        }
    }
}

pub fn parse(cell: &str) -> Number {
    match parse_unlocalized(cell) {
        Some(value) => Number::in_any_locale(value),
        None => parse_localized(cell),
    }
}

/// The fast path: a whole number or one with six decimals, as most cells of a large export are.
fn parse_unlocalized(cell: &str) -> Option<f64> {
    /// Up to here a number is exact as a float, so dividing it rounds only once.
    const MOST_DIGITS: usize = 15;
    let bytes = cell.as_bytes();
    let (integer, decimals) = match bytes.len().checked_sub(UNLOCALIZED_DECIMALS + 1) {
        Some(point) if bytes[point] == b'.' => (&bytes[..point], &bytes[point + 1..]),
        _ => (bytes, &[][..]),
    };
    if integer.is_empty() || integer.len() + decimals.len() > MOST_DIGITS {
        return None;
    }
    let digits = integer.iter().chain(decimals).try_fold(0, |value: u64, byte| {
        byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'))
    })?;
    Some(digits as f64 / if decimals.is_empty() { 1.0 } else { 1e6 })
}

fn parse_localized(cell: &str) -> Number {
    let text = without_annotations(cell);
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if !starts_with_digit(text) {
        return match text.trim_start_matches('-').to_ascii_lowercase().as_str() {
            "nan" => Number::Failed,
            "" | "n/a" | "na" | "<na>" | "#n/a" | "none" | "null" | "inf" | "no data" => {
                Number::Absent
            }
            rest if starts_with_digit(rest) && !has_letters(rest) => Number::Negative,
            _ => Number::Unreadable,
        };
    }
    let has_exponent = text.bytes().any(|byte| byte.eq_ignore_ascii_case(&b'e'));
    let number = if has_exponent {
        text.replace(',', ".").parse().ok().map(Number::in_any_locale)
    } else {
        parse_with_marks(text)
    };
    match number {
        Some(Number::Certain { value, .. }) if !value.is_finite() => Number::Unreadable,
        Some(number) => number,
        None => Number::Unreadable,
    }
}

/// Strips the warning sign before a value and what may follow it: a percent sign, a count of
/// instances in braces, the instances themselves in parentheses, or a note after an arrow.
fn without_annotations(cell: &str) -> &str {
    let text = cell.trim();
    let text = text.strip_prefix("(!)").unwrap_or(text);
    let end = text.find(['{', '(', '←']).or(text.find("<-")).unwrap_or(text.len());
    let text = text[..end].trim();
    text.strip_suffix('%').unwrap_or(text).trim_end()
}

/// Decides by the last point or comma, since only that one can be the decimal mark.
fn parse_with_marks(text: &str) -> Option<Number> {
    let Some(at) = text.bytes().rposition(|byte| b".,".contains(&byte)) else {
        return Some(Number::in_any_locale(parse_integer(text)?));
    };
    let mark = if text[at..].starts_with('.') { Decimal::Point } else { Decimal::Comma };
    let (before, after) = (&text[..at], &text[at + 1..]);
    let is_repeated = before.as_bytes().contains(&text.as_bytes()[at]);
    if is_repeated {
        return Some(Number::Certain { value: parse_integer(text)?, shows: Some(mark.opposite()) });
    }
    let integer = parse_integer(before)?;
    if after.is_empty() || !is_digits(after) {
        return None;
    }
    let may_be_grouping = after.len() == 3 && before.len() <= 3 && !before.starts_with('0');
    if may_be_grouping {
        return Some(Number::Ambiguous { if_grouping: parse_integer(text)?, mark });
    }
    let value = if mark == Decimal::Point && is_digits(before) {
        text.parse()
    } else {
        format!("{integer}.{after}").parse()
    };
    let shows_locale = mark == Decimal::Comma || after.len() != UNLOCALIZED_DECIMALS;
    Some(Number::Certain { value: value.ok()?, shows: shows_locale.then_some(mark) })
}

/// Digits, perhaps in groups: of three, or as in India of two before the last.
fn parse_integer(text: &str) -> Option<f64> {
    let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return text.parse().ok();
    };
    if !GROUP_SEPARATORS.contains(separator) {
        return None;
    }
    let groups: Vec<&str> = text.split(separator).collect();
    for (index, group) in groups.iter().enumerate() {
        let lengths = match index {
            0 => 1..=3,
            _ if index + 1 < groups.len() => 2..=3,
            _ => 3..=3,
        };
        if !lengths.contains(&group.len()) || !is_digits(group) {
            return None;
        }
    }
    groups.concat().parse().ok()
}

/// An exponent's `e` is none.
fn has_letters(text: &str) -> bool {
    text.contains(|c: char| c.is_alphabetic() && c != 'e')
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// pandas writes `1.0` for 1 in a column that has an empty cell.
pub fn parse_id(cell: &str) -> Option<u64> {
    let (whole, decimals) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    whole.parse().ok().filter(|_| decimals.bytes().all(|digit| digit == b'0'))
}

/// As `9.0`, which a spreadsheet may have made `9`, `9,0` or `9.00`. `None` for other text.
pub fn compute_capability(cell: &str) -> Option<String> {
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    (1.0..100.0).contains(&number).then(|| format!("{number:.1}"))
}

/// A count, or the product of a grid's or block's three sizes, such as `(64, 32, 1)`.
/// `None` for the zero sizes that a launch which failed is given.
pub fn parse_count(cell: &str) -> Option<Number> {
    match product_of_sizes(cell) {
        Some(0.0) => None,
        Some(product) => Some(Number::in_any_locale(product)),
        None => Some(parse(cell)),
    }
}

fn product_of_sizes(cell: &str) -> Option<f64> {
    // Without parentheses or spaces, `1,048,576` would pass for three sizes.
    if !cell.contains(',') || !cell.contains(['(', ' ']) {
        return None;
    }
    let inside = cell.trim().trim_start_matches('(').trim_end_matches(')');
    let mut sizes = inside.split(',').map(|size| size.trim().parse::<u32>().ok().map(f64::from));
    let product = sizes.next()?? * sizes.next()?? * sizes.next()??;
    sizes.next().is_none().then_some(product)
}
