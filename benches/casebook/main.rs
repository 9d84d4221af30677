//! What the program costs to run, against its limits. `cargo bench -- NAME` runs one benchmark.

mod catalog;
mod cost;
mod multiplied;
mod profiles;
mod timelines;

use anyhow::{Result, ensure};

use cost::Limits;

type Benchmark = fn(&mut Limits) -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("validate", catalog::validate),
    ("book", catalog::book),
    ("diagnose", profiles::diagnose),
    ("timeline", timelines::diagnose),
];

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut limits = Limits::default();
    for name in &wanted {
        ensure!(BENCHMARKS.iter().any(|(known, _)| known == name), "no benchmark is `{name}`");
    }
    for (name, benchmark) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            benchmark(&mut limits)?;
        }
    }
    limits.all_kept()
}
