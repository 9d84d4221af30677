//! Sizes on the command line, as people write them.

const KIB: f64 = 1024.0;
/// CUDA's documents write KB for 1,024 bytes. Nsight Compute's `Kbyte` is 1,000.
const BYTE_UNITS: [(&[&str], f64); 4] = [
    (&["", "b", "byte", "bytes"], 1.0),
    (&["k", "kb", "ki", "kib"], KIB),
    (&["m", "mb", "mi", "mib"], KIB * KIB),
    (&["kbyte", "kbytes"], 1000.0),
];

/// Such as `49152`, `49,152`, `48K`, `16.5 KiB` or `48*1024`.
pub fn bytes(written: &str) -> Result<u32, String> {
    let text = written.trim().trim_end_matches("/block").to_lowercase();
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale = BYTE_UNITS.iter().find(|(names, _)| names.contains(&unit)).map(|(_, scale)| scale);
    let amount = match amount.trim().split_once('.') {
        // With no unit, `49.152` may be a count of bytes in German.
        Some((whole, decimals)) if scale != Some(&1.0) && integer(whole).is_some() => {
            format!("{whole}.{decimals}").parse().ok()
        }
        _ => product(amount.split('*')).map(f64::from),
    };
    let bytes = amount.zip(scale).map(|(amount, scale)| (amount * scale).round());
    match bytes {
        Some(bytes) if bytes <= f64::from(u32::MAX) => Ok(bytes as u32),
        _ => Err("write a size under 4 GiB, as 49152, 48K or 48KB".into()),
    }
}

/// Such as `256`, `1,024`, `256,1,1`, `(32, 8, 1)`, `32x8` or `dim3(32, 8)`.
pub fn threads(written: &str) -> Result<u32, String> {
    let text = written.trim().trim_start_matches("dim3").trim_matches(['(', ')', '[', ']']);
    // No dimension starts with 0, and no block has 1,100 threads, so `1,128` is two dimensions.
    let is_grouped = text.split_once(',').is_some_and(|(_, rest)| rest.starts_with('0'));
    let dimensions: Vec<&str> =
        if is_grouped { vec![text] } else { text.split([',', 'x', 'X', '×', '*']).collect() };
    match product(dimensions.iter().copied()) {
        Some(threads @ 1..) if dimensions.len() <= 3 => Ok(threads),
        _ => {
            Err("write a count from 1 up, or up to three dimensions, as 256, 256,1,1 or 32x8"
                .into())
        }
    }
}

fn product<'a>(mut factors: impl Iterator<Item = &'a str>) -> Option<u32> {
    factors.try_fold(1, |product: u32, factor| product.checked_mul(integer(factor)?))
}

/// Commas or underscores may group its digits in threes.
fn integer(text: &str) -> Option<u32> {
    let groups: Vec<&str> = text.trim().split([',', '_']).collect();
    let is_grouped_in_threes = groups.iter().skip(1).all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| is_grouped_in_threes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_take_units_and_groups() {
        for written in [
            "49152",
            "49,152",
            "49_152 B",
            "48K",
            "48kb",
            "48 KiB",
            "48*1024",
            "49.152 Kbyte/block",
        ] {
            assert_eq!(bytes(written), Ok(49_152), "{written}");
        }
        assert_eq!([bytes("0"), bytes("16.5K"), bytes("1M")], [Ok(0), Ok(16_896), Ok(1 << 20)]);
        for written in
            ["", "K", "-1", "1.5", "49.152", "1,5K", "48Q", "4096M", "1.2.3K", "nan", "1e3"]
        {
            assert!(bytes(written).is_err(), "{written}");
        }
    }

    #[test]
    fn threads_take_dimensions() {
        for written in
            ["256", "256,1,1", "(32, 8, 1)", "16x16", "4×8×8", "dim3(32, 8)", "2,128", "1,256"]
        {
            assert_eq!(threads(written), Ok(256), "{written}");
        }
        assert_eq!(threads("1,024"), Ok(1024));
        for written in ["", "0", "32,0", "32,0,1", "2,2,2,2", "32x", "-4", "2.5", "65536x65536"] {
            assert!(threads(written).is_err(), "{written}");
        }
    }
}
