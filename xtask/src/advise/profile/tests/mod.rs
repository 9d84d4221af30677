mod changes;
mod forms;
mod travel;

use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::catalog::format::metric::Vocabulary;

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    serde_saphyr::from_str(include_str!("../../../../../knowledge/metrics.yaml")).unwrap()
});
static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(&VOCABULARY).0);

const FIXTURES: [&str; 9] = [
    "raw-de.csv",
    "summary.csv",
    "2020.csv",
    "gui.csv",
    "2020.txt",
    "summary.txt",
    "failed.txt",
    "details-fr.txt",
    "raw.txt",
];
const HEADER: &str =
    "\"ID\",\"Process ID\",\"Kernel Name\",\"Metric Name\",\"Metric Unit\",\"Metric Value\"\n";

pub(super) fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/profiles");
    std::fs::read_to_string(folder.join(name)).unwrap().replace("\r\n", "\n")
}

pub(super) fn parse(bytes: impl AsRef<[u8]>) -> Result<Profile> {
    read(bytes.as_ref(), None, &LEXICON, None)
}

fn value(launch: &Launch, id: &str) -> Option<f64> {
    let reading = launch.measured.iter().find(|(metric, _)| LEXICON.id(*metric as usize) == id);
    reading.map(|(_, value)| *value)
}

/// One launch with these rows, as CSV and as text.
fn layouts(rows: &[(&str, &str, &str)]) -> [String; 2] {
    let csv = rows.iter().map(|(name, unit, value)| {
        format!("\"0\",\"1\",\"k\",\"{name}\",\"{unit}\",\"{value}\"\n")
    });
    let text =
        rows.iter().map(|(name, unit, value)| format!("  {name:30} {unit:>9} {value:>30}\n"));
    let rule = format!("  {} {} {}\n", "-".repeat(30), "-".repeat(9), "-".repeat(30));
    [
        HEADER.to_owned() + &csv.collect::<String>(),
        format!("  k, Context 1, Stream 7\n  Section: S\n{rule}{}{rule}", text.collect::<String>()),
    ]
}

/// The separator of groups, the size of all but the last, and the decimal mark.
fn localized(number: &str, (separator, size, mark): (&str, usize, &str)) -> String {
    let (whole, decimals) = number.split_once('.').map_or((number, None), |(a, b)| (a, Some(b)));
    let mut text = whole.to_owned();
    for from_end in (3..whole.len()).step_by(size) {
        text.insert_str(whole.len() - from_end, separator);
    }
    text + &decimals.map_or(String::new(), |decimals| format!("{mark}{decimals}"))
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn every_locale_round_trips(
        count in prop_oneof![0..99_999_u64, 0..1_u64 << 40],
        hundredths in prop_oneof![0..999_999_u64, 0..1_u64 << 40],
        locale in prop::sample::select(vec![
            ("", 3, "."), (",", 3, "."), (",", 2, "."), (".", 3, ","), (" ", 3, ","), ("", 3, ","),
            ("\u{a0}", 3, ","), ("\u{202f}", 3, ","), ("'", 3, "."), ("\u{2019}", 3, "."),
        ]),
    ) {
        let time = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        let [grid, duration] = [&count.to_string(), &time].map(|number| localized(number, locale));
        let rows = [("Grid Size", "", &*grid), ("Waves Per SM", "", "89.856000"), ("Duration", "us", &*duration)];
        for text in layouts(&rows) {
            let launch = &parse(&text).unwrap().launches[0];
            let values = ["grid-size", "waves", "duration"].map(|id| value(launch, id));
            let wanted = [count as f64, 89.856, time.parse::<f64>().unwrap() * 1e3].map(Some);
            prop_assert_eq!(values, wanted, "{}", text);
        }
    }

    #[test]
    fn no_damage_panics(
        name in prop::sample::select(&FIXTURES[..7]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40_usize, "([-\",;\t\n\r(). 0-9é\u{1b}]|==PROF==|nan|e999){0,6}"), 1..30),
        garbage in prop::collection::vec(any::<u8>(), 0..60),
    ) {
        let mut bytes = fixture(name).into_bytes();
        for (at, length, text) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + length).min(bytes.len()), text.bytes());
        }
        for input in [&bytes, &garbage, &[&garbage[..], &bytes].concat()] {
            for launch in parse(input).unwrap_or_default().launches {
                prop_assert!(!launch.name.contains(char::is_control));
                prop_assert!(launch.measured.iter().all(|(_, value)| value.is_finite()));
            }
        }
    }

    #[test]
    fn a_cut_never_changes_a_value(name in prop::sample::select(&FIXTURES[..]), at: prop::sample::Index) {
        let text = fixture(name);
        let whole = parse(&text).unwrap().launches;
        let part = parse(&text.as_bytes()[..at.index(text.len())]).unwrap_or_default().launches;
        for (part, whole) in part.iter().zip(&whole).filter(|(_, whole)| !whole.failed) {
            let is_kept = |&(metric, partial): &(u32, f64)| {
                // A metric's lesser name may come first, and then counts until its better one does.
                let id = LEXICON.id(metric as usize);
                let names = LEXICON.metric(metric as usize).profile_names();
                let has_several = names.filter(|name| text.contains(*name)).count() > 1;
                value(whole, id).is_some_and(|full| partial == full || has_several)
            };
            let changed = part.measured.iter().find(|reading| !is_kept(reading));
            prop_assert_eq!(changed.map(|(metric, _)| LEXICON.id(*metric as usize)), None);
        }
    }
}

#[test]
fn a_truncated_file_gives_its_whole_launches_and_a_warning() {
    for (name, within_the_second) in [
        ("raw-de.csv", "\"a03\",\"1\",\"7\",\"(32"),
        ("summary.csv", "\"ok_saxpy\",\"(256, 1"),
        ("details-fr.txt", "us       333,"),
        ("details-fr.txt", "Device 0, CC 9.0\n"),
    ] {
        let text = fixture(name);
        let end = text.rfind(within_the_second).unwrap() + within_the_second.len();
        let cut = parse(&text[..end]).unwrap();
        assert_eq!(cut.launches, parse(&text).unwrap().launches[..1], "{name}");
        assert!(cut.warnings.iter().any(|(_, warning)| warning.contains("truncated")), "{name}");
    }
    let text = fixture("faults-details.csv");
    let at_a_line_end: String = text.split_inclusive('\n').take(text.lines().count() - 5).collect();
    let cut = parse(at_a_line_end).unwrap();
    assert_eq!((cut.launches.len(), cut.warnings.len()), (9, 1));
}

#[test]
fn every_way_of_saving_and_all_noise_read_alike() {
    for name in FIXTURES {
        let text = fixture(name).replace('\u{feff}', "");
        let noise = "==PROF== Connected\nTraceback (most recent call last):\n  File \"a.py\", line 3\n1,2\n";
        let middle = text.rfind("\"%\"").or(text.rfind(" %  ")).unwrap_or(0);
        let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for saved in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.replace('\n', "\r").into_bytes(),
            text.trim_end().into(),
            [b"caf\xe9\n", noise.as_bytes(), text.as_bytes(), noise.as_bytes(), b"done"].concat(),
            format!("{}==PROF== Disconnected\n{}", &text[..middle], &text[middle..]).into_bytes(),
            text.replacen("\"ID\",", "no line end\"ID\",", 1).into_bytes(),
            text.replace("\",\"", "\";\"").replace("\",\n", "\";\n").into_bytes(),
        ] {
            let shown = String::from_utf8_lossy(&saved).into_owned();
            assert_eq!(parse(&saved).unwrap().launches, parse(&text).unwrap().launches, "{shown}");
        }
    }
}

#[test]
fn only_a_truly_ambiguous_number_is_an_error() {
    let duration = |others: &[(&str, &str, &str)], decimal| {
        let [csv, _] = layouts(&[&[("Duration", "us", "1.234")], others].concat());
        read(csv.as_bytes(), None, &LEXICON, decimal)
            .map(|profile| value(&profile.launches[0], "duration").unwrap().round())
    };
    let error = duration(&[], None).unwrap_err().to_string();
    assert!(error.starts_with("line 2: `1.234` is ambiguous"), "{error}");
    assert_eq!(duration(&[], Some(Decimal::Point)).unwrap(), 1234.0);
    assert_eq!(duration(&[("Waves Per SM", "", "0,50")], None).unwrap(), 1_234_000.0);
    assert_eq!(duration(&[("Grid Size", "", "1,048,576")], None).unwrap(), 1234.0);
}

#[test]
fn what_cannot_be_read_is_named() {
    let long = "x".repeat(MAX_LINE_BYTES + 1);
    for (input, cause) in [
        ("", "it is empty"),
        ("name,age\na,3\n", "unknown layout"),
        (HEADER, "a header and no rows"),
        ("\n==WARNING== No kernels were profiled.\n", "line 2: no launches"),
        ("==ERROR== ERR_NVGPUCTRPERM - no permission\n", "cuobjdump -res-usage PROGRAM"),
        (
            &format!("{HEADER}\"0\",\"1\",\"k\",\"Duration\",\"us\",\"12"),
            "line 2: no launch is whole",
        ),
        (&long, "line 1: this line is longer than the limit of 4 MiB"),
    ] {
        let error = parse(input).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let endless = read(std::io::repeat(b'x'), None, &LEXICON, None);
    assert!(endless.unwrap_err().to_string().contains("longer than the limit"));
}

#[test]
fn a_label_counts_only_in_its_own_unit_and_a_bad_cell_is_never_zero() {
    let rows = [
        ("Memory Throughput", "Tbyte/s", "2.97"),
        ("Memory Throughput", "%", "88.65"),
        ("Waves Per SM", "", "1..2"),
        ("Grid Size", "", "n/a"),
        ("Duration (gpu__time_duration.sum)", "s", "1.50"),
    ];
    for text in layouts(&rows) {
        let Profile { launches, warnings } = parse(text).unwrap();
        let values = ["memory-throughput", "waves", "grid-size", "duration"]
            .map(|id| value(&launches[0], id));
        assert_eq!((values, launches[0].failed), ([Some(88.65), None, None, Some(1.5e9)], false));
        assert!(warnings[0].1.contains("`1..2` is no number"));
    }
}

#[test]
fn a_column_before_the_id_shifts_no_other() {
    let text = fixture("2020.csv");
    let indexed: String = text.lines().map(|line| format!("\"7\",{line}\n")).collect();
    assert_eq!(parse(indexed).unwrap().launches, parse(text).unwrap().launches);
}

#[test]
fn a_count_that_is_scaled_as_bytes_is_still_a_count() {
    for (unit, sectors) in [("byte", 7.0), ("Kbyte", 7e3), ("Mbyte", 7e6), ("Gbyte", 7e9)] {
        let name = "derived__memory_l2_theoretical_sectors_global_excessive";
        for text in layouts(&[(name, unit, "7.00")]) {
            let launch = &parse(text).unwrap().launches[0];
            assert_eq!(value(launch, "excessive-sectors"), Some(sectors));
        }
    }
}

#[test]
fn a_launch_has_nsights_id_or_else_its_position() {
    let ids = |text: &str| -> Vec<u64> {
        parse(text).unwrap().launches.iter().map(|launch| launch.id).collect()
    };
    assert_eq!(ids(&fixture("2020.csv").replace("\n\"0\"", "\n\"17\"")), [17]);
    assert_eq!(ids(&fixture("gui.csv").replace("ID,0", "ID,5")), [5]);
    assert_eq!(ids(&fixture("details-fr.txt")), [0, 1]);
    assert_eq!(ids(&fixture("summary.csv")), [0, 1]);
}

#[test]
fn every_layout_keeps_the_device_and_the_process() {
    let [details, text] =
        layouts(&[(collector::DEVICE_NAME, "", "Tesla T4"), ("Grid Size", "", "8")]);
    for text in [
        details.replace("Process ID", "Process Name").replace("\"1\"", "\"train\""),
        format!("[41] train@127.0.0.1\n{text}"),
        format!(
            "ID,Process Name,Kernel Name,{}\n,,,\n0,train,k,Tesla T4\n",
            collector::DEVICE_NAME
        ),
        "ID,0\nFunction Name,k\nProcess,[41] train\nDevice Name,Tesla T4\n".into(),
    ] {
        let launch = &parse(&text).unwrap().launches[0];
        let kept = (launch.device.as_deref(), launch.process.as_deref());
        assert_eq!(kept, (Some("Tesla T4"), Some("train")), "{text}");
    }
}
