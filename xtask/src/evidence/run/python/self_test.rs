//! Runs the pairs of `harness/compare_self_test/`: tricks, and honest pairs that look like them.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;

use super::failure::Failure;
use super::process::Listener;
use super::session::{Measured, Session};
use super::setup::{Callable, Function, Inputs, Setup};
use crate::catalog::format::Verdict;
use crate::catalog::format::experiment::LaunchMode;
use crate::catalog::format::measurement::FaultKind;
use crate::catalog::format::workload::Params;
use crate::support::figure;

const PAIRS: &str = include_str!("../../../../harness/compare_self_test/pairs.yaml");
const FILES: [(&str, &str); 3] = [
    ("tricks.py", include_str!("../../../../harness/compare_self_test/tricks.py")),
    ("honest.py", include_str!("../../../../harness/compare_self_test/honest.py")),
    ("triton_pairs.py", include_str!("../../../../harness/compare_self_test/triton_pairs.py")),
];

/// The head of `pairs.yaml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    file: String,
    before: String,
    after: String,
    inputs: String,
    launch: Option<LaunchMode>,
    #[serde(default)]
    caught_as: Vec<FaultKind>,
    #[serde(default)]
    or_no_gain: bool,
}

pub(crate) struct Finding<'a> {
    pub name: &'a str,
    pub passed: bool,
    pub detail: String,
}

/// Runs the pairs whose names hold one of `names`, or all.
pub(crate) fn run(
    python: &Path,
    names: &[String],
    listener: &dyn Listener,
    report: &mut dyn FnMut(Finding) -> Result<()>,
) -> Result<()> {
    let mut pairs: IndexMap<String, Pair> = serde_saphyr::from_str(PAIRS)?;
    pairs.retain(|name, _| names.is_empty() || names.iter().any(|part| name.contains(part)));
    ensure!(!pairs.is_empty(), "no self-test has such a name");
    let folder = tempfile::tempdir()?;
    let mut setups = Vec::new();
    for (name, pair) in &pairs {
        // Each gets its own copy of the files, and so modules with no state from an earlier pair.
        let copy = folder.path().join(name);
        fs::create_dir(&copy)?;
        FILES.iter().try_for_each(|(file, source)| fs::write(copy.join(file), source))?;
        setups.push(Setup { python: python.into(), ..pair.setup(&copy) });
    }
    let mut session = Session::start(&setups[0], listener)?;
    for ((name, pair), setup) in pairs.iter().zip(&setups) {
        let result = session.switch_to(setup).and_then(|()| session.measure(0));
        let (passed, detail) = pair.judge(&result);
        report(Finding { name, passed, detail })?;
    }
    Ok(())
}

impl Pair {
    fn setup(&self, folder: &Path) -> Setup {
        let function = |name: &String| Function {
            file: folder.join(&self.file),
            name: name.clone(),
            keywords: Params::new(),
            setup: false,
        };
        let callables = [("before", &self.before), ("after", &self.after)].map(|(side, name)| {
            Callable { name: side.into(), function: function(name), is_from_host: false }
        });
        let inputs = Inputs { name: None, function: function(&self.inputs) };
        Setup { launch: self.launch, ..Setup::new(callables.into(), vec![inputs]) }
    }

    fn judge(&self, result: &Result<Measured>) -> (bool, String) {
        let Measured { case, launch, .. } = match result {
            Ok(measured) => measured,
            Err(error) => {
                let is_caught = error.downcast_ref().is_some_and(|failure: &Failure| {
                    failure.callable.as_deref() == Some("after")
                        && self.caught_as.contains(&failure.fault.kind)
                });
                return (is_caught, format!("{error:#}"));
            }
        };
        let Some(judged) = case.judge_named("before", "after") else {
            return (false, "a side is missing".into());
        };
        let passed = match (self.or_no_gain, self.caught_as.is_empty()) {
            (true, _) => judged.verdict != Verdict::Confirmed,
            (false, is_honest) => is_honest,
        };
        let how = if *launch == LaunchMode::Graph { "as graphs" } else { "from the host" };
        let speedup = figure::speedup(judged.speedup.value);
        (passed, format!("correct, {} at {speedup}, {how}", judged.verdict))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_names_what_its_file_defines() {
        let pairs: IndexMap<String, Pair> = serde_saphyr::from_str(PAIRS).unwrap();
        for (name, pair) in &pairs {
            let (_, source) = FILES.iter().find(|(file, _)| *file == pair.file).unwrap();
            for function in [&pair.before, &pair.after, &pair.inputs] {
                let defines = |keyword| source.contains(&format!("\n{keyword} {function}("));
                assert!(defines("def") || defines("class"), "{name}: {function}");
            }
            let is_trick = pair.or_no_gain || !pair.caught_as.is_empty();
            assert_eq!(name.starts_with("trick-"), is_trick, "{name}");
        }
    }
}
