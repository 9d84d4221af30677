//! A real export that has been changed gives the same launches, or a message that names the cause.
//! `PROPTEST_CASES=5000` tries more pairs.

use proptest::prelude::*;
use strum::VariantArray;

use super::changes::{Change, apply};
use super::{LEXICON, Launch, fixture, parse};
use crate::advise::compiler_log::{Compiled, read_saved};

/// Each with the number of its lines to keep. The first three are CSV with decimal points.
const EXPORTS: [(&str, usize); 7] = [
    ("faults-details.csv", 65),
    ("faults-raw.csv", 5),
    ("summary.csv", usize::MAX),
    ("raw-de.csv", usize::MAX),
    ("details-fr.txt", usize::MAX),
    ("raw.txt", usize::MAX),
    ("summary.txt", usize::MAX),
];
const TABLES: usize = 3;

/// How many of the exports it can be applied to.
fn export_count(change: Change) -> usize {
    if change.is_to_cells() { TABLES } else { EXPORTS.len() }
}

fn export(index: usize) -> String {
    let (name, line_count) = EXPORTS[index];
    let text = fixture(name);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    // The details page has many rows to a launch, and none may be cut.
    let id = |line: &str| line.split(',').next().map(str::to_owned);
    let ends_launch = |&at: &usize| id(lines[at - 1]) != id(lines[at]);
    lines[..(line_count..lines.len()).find(ends_launch).unwrap_or(lines.len())].concat()
}

/// The first metric of `read` whose value is not that of `original`.
fn wrong_value(read: &Launch, original: &Launch) -> Option<String> {
    read.measured.iter().find_map(|&(metric, value)| {
        let right = original.measured.iter().find(|(own, _)| *own == metric).map(|own| own.1);
        let is_right = right.is_some_and(|right| (right - value).abs() <= right * 1e-12);
        let id = LEXICON.id(metric as usize);
        (!is_right).then(|| format!("{}: {id} is {value}, not {right:?}", read.name))
    })
}

fn check(index: usize, changes: &[Change], seed: u64) -> Result<(), String> {
    let text = export(index);
    let original = parse(&text).unwrap().launches;
    let causes: Vec<_> = changes.iter().flat_map(|change| change.causes()).collect();
    let names_cause = |message: &str| causes.iter().any(|cause| message.contains(**cause));
    let profile = match parse(apply(changes, &text, &mut fastrand::Rng::with_seed(seed))) {
        Ok(profile) => profile,
        Err(error) if names_cause(&error.to_string()) => return Ok(()),
        Err(error) => return Err(error.to_string()),
    };
    let is_excused = profile.warnings.iter().any(|(_, warning)| names_cause(warning));
    if !is_excused && !profile.warnings.is_empty() {
        return Err(format!("{:?}", profile.warnings));
    }
    let copies = 1 << changes.iter().filter(|change| change.doubles_launches()).count();
    if !is_excused && profile.launches.len() != copies * original.len() {
        return Err(format!("{} launches", profile.launches.len()));
    }
    for launch in &profile.launches {
        let same = original.iter().find(|original| original.name == launch.name);
        let same = same.ok_or(format!("a launch is named {}", launch.name))?;
        wrong_value(launch, same).map_or(Ok(()), Err)?;
        let is_whole =
            launch.architecture == same.architecture && wrong_value(same, launch).is_none();
        let admits_loss = is_excused && launch.is_partial;
        if !is_whole && !admits_loss {
            return Err(format!(
                "lost {:?} or {:?}",
                launch.architecture,
                wrong_value(same, launch)
            ));
        }
    }
    Ok(())
}

#[test]
fn a_compilers_log_survives_as_well() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let read = |bytes: &[u8]| -> Vec<_> {
        let kernels = read_saved(bytes).unwrap().kernels.into_iter();
        kernels.map(|kernel| Compiled { line: 0, ..kernel }).collect()
    };
    let keeps_lines =
        |change: &&Change| **change >= Change::Collapsed && !change.doubles_launches();
    for name in
        ["occupancy/ptxas.txt", "occupancy/hipcc.txt", "logs/linked.log", "logs/cuobjdump.txt"]
    {
        let log = std::fs::read_to_string(fixtures.join(name)).unwrap();
        let original = read(log.as_bytes());
        assert!(!original.is_empty());
        for (&change, seed) in Change::VARIANTS.iter().filter(keeps_lines).zip(0..) {
            let saved = apply(&[change], &log, &mut fastrand::Rng::with_seed(seed));
            assert_eq!(read(&saved), original, "{change:?}, {name}");
        }
    }
}

#[test]
fn each_change_alone() {
    let mut failures = Vec::new();
    for (&change, seed) in Change::VARIANTS.iter().zip(0..) {
        for (index, (name, _)) in EXPORTS[..export_count(change)].iter().enumerate() {
            if let Err(failure) = check(index, &[change], seed) {
                failures.push(format!("{change:?}, {name}: {failure}"));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn wrapped_text_may_be_indented_afterwards() {
    for (index, (name, _)) in EXPORTS.iter().enumerate().filter(|(_, it)| it.0.ends_with(".txt")) {
        for seed in 0..30 {
            let result = check(index, &[Change::HardWrapped, Change::Indented], seed);
            assert_eq!(result, Ok(()), "{name}, {seed}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..crate::seeded() })]
    #[test]
    fn changes_in_pairs(
        changes in prop::sample::subsequence(Change::VARIANTS, 2),
        export: prop::sample::Index,
        seed: u64,
    ) {
        let index = export.index(export_count(changes[0]));
        prop_assert_eq!(check(index, &changes, seed), Ok(()), "{}", EXPORTS[index].0);
    }
}
