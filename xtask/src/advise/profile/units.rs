//! The units that Nsight Compute scales its values to.

use crate::catalog::format::metric::Unit;

/// What Nsight counts. None of these is ever scaled.
const COUNTED: [&str; 17] = [
    "SM",
    "block",
    "branches",
    "byte",
    "cluster",
    "conflict",
    "cycle",
    "inst",
    "instruction",
    "op",
    "operation",
    "register",
    "request",
    "sector",
    "thread",
    "warp",
    "wavefront",
];
/// How Nsight and people write a byte's multiples, each a power of its base.
const BYTE_UNITS: [([&str; 5], f64); 3] = [
    (["byte", "Kbyte", "Mbyte", "Gbyte", "Tbyte"], 1e3),
    (["B", "KB", "MB", "GB", "TB"], 1e3),
    (["B", "KiB", "MiB", "GiB", "TiB"], 1024.0),
];

/// What takes a value in `written` to the base of `unit`. `None` if that is not known.
pub fn factor(unit: Unit, written: &str) -> Option<f64> {
    if written.is_empty() {
        return (!unit.is_scaled()).then_some(1.0);
    }
    match unit {
        Unit::Percent => (written == "%").then_some(1.0),
        Unit::Nanoseconds => nanoseconds(written),
        Unit::Bytes | Unit::Kibibytes if written == "sector" => Some(1.0),
        Unit::Bytes | Unit::Kibibytes => bytes(written.trim_end_matches("/block")),
        Unit::Hertz => match written.strip_prefix("cycle/") {
            Some(time) => Some(1e9 / nanoseconds(time)?),
            None => power_of(1e3, &["hz", "khz", "mhz", "ghz"], &written.to_ascii_lowercase()),
        },
        Unit::Count | Unit::Ratio | Unit::Error if written.split('/').all(is_counted) => Some(1.0),
        // Releases 2021.2 to 2025.1 give excess sectors the unit `byte`, and scale them as such.
        Unit::Count => bytes(written),
        Unit::Ratio | Unit::Error => None,
    }
}

/// Whether the row is of another metric with the same label. `Memory Throughput` is also a rate.
pub fn is_other_quantity(unit: Unit, written: &str) -> bool {
    unit == Unit::Percent && (written.ends_with("/s") || written.ends_with("/second"))
}

/// Whether Nsight gives no fractions of it, so that a lone mark most likely groups digits.
pub fn is_whole(unit: Unit, written: &str) -> bool {
    let is_integer =
        matches!(unit, Unit::Count | Unit::Bytes | Unit::Kibibytes | Unit::Nanoseconds);
    is_integer && factor(unit, written).is_none_or(|factor| factor == 1.0)
}

fn is_counted(word: &str) -> bool {
    COUNTED.contains(&word) || word.strip_suffix('s').is_some_and(|one| COUNTED.contains(&one))
}

fn nanoseconds(written: &str) -> Option<f64> {
    // Old releases write `usecond` for `us`.
    Some(match written.trim_end_matches("econd") {
        "ns" => 1.0,
        "us" | "µs" | "μs" => 1e3,
        "ms" => 1e6,
        "s" => 1e9,
        _ => return None,
    })
}

fn bytes(written: &str) -> Option<f64> {
    let written = written.strip_suffix('s').unwrap_or(written);
    BYTE_UNITS.iter().find_map(|(names, base)| power_of(*base, names, written))
}

fn power_of(base: f64, names: &[&str], written: &str) -> Option<f64> {
    let power = names.iter().position(|name| *name == written)?;
    Some(base.powi(power as i32))
}
