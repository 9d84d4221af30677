//! The Nsight Compute pass. Whatever goes wrong here, the times stand.

use std::fs;

use anyhow::{Result, bail, ensure};

use super::Keep;
use super::python::profiler::MARKER;
use super::runner::{Runner, Tool};
use super::worker::{Subject, Task};
use crate::advise::profile::{CounterRow, read_counters};
use crate::catalog::format::experiment::{Cache, CounterScope};
use crate::catalog::format::measurement::{Case, Counters, Measurement, Profiled, Run, Timed};
use crate::evidence::bundle::{Job, Pair};
use crate::evidence::results::{Results, Status};

const DENIED: &str = "ERR_NVGPUCTRPERM";

pub fn collect(
    runner: &Runner,
    run: &Run,
    names: &[String],
    results: &mut Results,
    keep: &mut Keep,
) -> Result<()> {
    let Some(ncu) = Tool::find("ncu") else {
        results.notes.push("no counters: Nsight Compute (`ncu`) is not on the PATH".into());
        return Ok(());
    };
    let mut jobs = Vec::new();
    for (index, outcome) in results.outcomes.iter().enumerate() {
        let job = runner.target.jobs.iter().find(|job| job.id == outcome.experiment);
        let job = job.filter(|job| job.self_test.is_none() && job.counters != CounterScope::None);
        jobs.extend(job.map(|job| (index, job)));
    }
    runner.progress.begin("reading counters", jobs.len());
    for (index, job) in jobs {
        if let Status::Measured { times, counters } = &mut results.outcomes[index].status {
            match profile(runner, &ncu, job, times, names) {
                Ok(launches) => {
                    *counters = Some(Box::new(Counters {
                        experiment: job.id.clone(),
                        hash: job.hash.clone(),
                        fingerprint: job.fingerprint.clone(),
                        run: run.clone(),
                        profiler: format!("Nsight Compute {}", ncu.version),
                        names: names.to_vec(),
                        launches,
                    }));
                    keep(results, &results.outcomes[index])?;
                }
                Err(error) if error.to_string().contains(DENIED) => {
                    let note =
                        format!("no counters: this machine denies them to this user ({DENIED})");
                    results.notes.push(note);
                    break;
                }
                Err(error) => results.notes.push(format!("no counters for {}: {error:#}", job.id)),
            }
        }
        runner.progress.finished(&job.id);
    }
    Ok(())
}

fn profile(
    runner: &Runner,
    ncu: &Tool,
    job: &Job,
    times: &Measurement,
    names: &[String],
) -> Result<Vec<Profiled>> {
    let mut subjects = Vec::new();
    // A subject once for each kernel that it launches, as Nsight Compute gives a row for each.
    let mut launches = Vec::new();
    for (case, timed) in in_order_of_rows(job, times) {
        let subject = Subject {
            shape: case.shape.clone(),
            variant: timed.name.clone(),
            params: timed.params.clone(),
        };
        launches.extend(std::iter::repeat_n(subject.clone(), timed.launches.len()));
        subjects.push(subject);
    }
    if subjects.is_empty() {
        return Ok(Vec::new());
    }
    let mut rows = run_ncu(runner, ncu, job, subjects, names)?;
    rows.retain(|row| !row.kernel.starts_with(MARKER));
    ensure!(
        rows.len() == launches.len(),
        "ncu saw {} launches, not {}",
        rows.len(),
        launches.len()
    );
    let mut profiled = Vec::new();
    for (Subject { shape, variant, params }, row) in launches.into_iter().zip(rows) {
        profiled.push(Profiled { shape, variant, params, kernel: row.kernel, values: row.values });
    }
    Ok(profiled)
}

/// What is to be profiled. Nsight Compute lists one process after another, so the worker's own
/// kernels all come before the callables, which run in its child.
fn in_order_of_rows<'a>(job: &Job, times: &'a Measurement) -> Vec<(&'a Case, &'a Timed)> {
    let mut wanted = Vec::new();
    for case in &times.cases {
        let variants = case.variants.iter();
        let variants =
            variants.filter(|timed| is_wanted(job.counters, &job.pairs, &case.shape, timed));
        wanted.extend(variants.map(|timed| (case, timed)));
    }
    wanted.sort_by_key(|(_, timed)| {
        let mut candidates =
            job.plan.variant(&timed.name).into_iter().flat_map(|it| &it.candidates);
        candidates.any(|it| it.params == timed.params && it.pytorch_step().is_some())
    });
    wanted
}

fn run_ncu(
    runner: &Runner,
    ncu: &Tool,
    job: &Job,
    subjects: Vec<Subject>,
    names: &[String],
) -> Result<Vec<CounterRow>> {
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("ncu.csv");
    let metrics = names.join(",");
    let mut options = vec!["--clock-control", "none", "--profile-from-start", "off"];
    options.extend(["--cache-control", if job.plan.cache == Cache::Cold { "all" } else { "none" }]);
    // A PyTorch callable runs in a child of the worker.
    options.extend(["--target-processes", "all"]);
    options.extend(["--csv", "--page", "raw", "--print-units", "base", "--metrics", &metrics]);
    let reply = runner.work(job, Task::Profile(subjects), Some(ncu.wrapper(&options, &log)))?;
    match (parse(&fs::read_to_string(log).unwrap_or_default(), names), reply) {
        (rows, Ok(_)) => rows,
        (Err(error), Err(fault)) => bail!("{error}; {fault}"),
        (Ok(_), Err(fault)) => bail!(fault),
    }
}

/// A peer is profiled only where something is compared with it.
fn is_wanted(scope: CounterScope, pairs: &[Pair], shape: &str, timed: &Timed) -> bool {
    let mut comparisons = (pairs.iter())
        .filter(|pair| pair.shape == shape && [&pair.before, &pair.after].contains(&&timed.name));
    match scope {
        CounterScope::All => !timed.peer || comparisons.next().is_some(),
        CounterScope::Claimed => comparisons.any(|pair| pair.claimed.is_some()),
        CounterScope::None => false,
    }
}

/// The counters of these names, for each Python call in a profile and each launch in it.
pub(crate) fn stored_rows(csv: &[u8], names: &[String]) -> Result<Vec<Vec<CounterRow>>> {
    let rows = parse(&String::from_utf8_lossy(csv), names)?;
    let calls = rows.split(|row| row.kernel.starts_with(MARKER)).skip(1);
    Ok(calls.map(<[_]>::to_vec).collect())
}

/// A row for each launch, with its kernel's name cut to the length that is stored.
fn parse(log: &str, names: &[String]) -> Result<Vec<CounterRow>> {
    const LONGEST_NAME: usize = 120;
    let mut rows = read_counters(log.as_bytes(), names)?;
    for row in &mut rows {
        row.kernel = row.kernel.chars().take(LONGEST_NAME).collect();
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_counter_is_never_zero() {
        let log = "==PROF== Connected\n\"ID\",\"Kernel Name\",\"a\",\"b\",\"c\"\n\"\",\"\",\"byte\",\"%\",\"\"\n\
                   \"0\",\"f(int, int)\",\"1,234.5\",\"(!) n/a\",\"nan\"\n==PROF== Disconnected\n";
        let names = ["a", "b", "c", "absent"].map(String::from);
        assert_eq!(
            parse(log, &names).unwrap(),
            [CounterRow {
                kernel: "f(int, int)".into(),
                values: vec![Some(1234.5), None, None, None]
            }]
        );
    }

    #[test]
    fn a_long_name_is_cut() {
        let log = format!("\"ID\",\"Kernel Name\",\"a\"\n\"0\",\"{}\",\"1\"\n", "é".repeat(200));
        assert_eq!(parse(&log, &[]).unwrap()[0].kernel, "é".repeat(120));
    }

    #[test]
    fn a_narrow_scope_profiles_only_what_is_claimed() {
        use crate::catalog::format::{Verdict, entry::Role};
        let pair = |before: &str, claimed| Pair {
            shape: "x".into(),
            before: before.into(),
            after: "z".into(),
            claimed,
        };
        let pairs = [pair("a", Some((Role::Target, Verdict::Confirmed))), pair("b", None)];
        let wanted = |scope, peer| {
            [("x", "a"), ("y", "a"), ("x", "b"), ("x", "c")].map(|(shape, name)| {
                is_wanted(
                    scope,
                    &pairs,
                    shape,
                    &Timed { name: name.into(), peer, ..Timed::default() },
                )
            })
        };
        assert_eq!(wanted(CounterScope::All, false), [true; 4]);
        assert_eq!(wanted(CounterScope::All, true), [true, false, true, false]);
        assert_eq!(wanted(CounterScope::Claimed, false), [true, false, false, false]);
    }

    #[test]
    fn every_native_kernel_is_profiled_before_the_first_callable() {
        use crate::evidence::tests::{BLACKWELL, real_catalog, stand_in_bundle};
        const ATTENTION: &str = "attention/best-cutile";
        let folder = tempfile::tempdir().unwrap();
        let catalog = real_catalog();
        let (bundle, _) = stand_in_bundle(catalog, &[ATTENTION.into()], &BLACKWELL, folder.path());
        let jobs = bundle.targets.values().flat_map(|target| &target.jobs);
        let job = jobs.last().unwrap();
        let times = &catalog.measurements[&("h100".into(), ATTENTION.into())];

        let order = in_order_of_rows(job, times);
        let mut is_cudnn = Vec::from_iter(order.iter().map(|(_, timed)| timed.name == "cudnn"));
        assert!(is_cudnn.iter().filter(|&&is_cudnn| is_cudnn).count() > 1);
        is_cudnn.dedup();
        assert_eq!(is_cudnn, [false, true]);
    }

    #[test]
    fn a_refusal_is_passed_on() {
        let error = parse("==ERROR== ERR_NVGPUCTRPERM - The user does not have permission", &[])
            .unwrap_err();
        assert!(error.to_string().contains(DENIED));
        assert!(parse("", &[]).is_err());
    }
}
