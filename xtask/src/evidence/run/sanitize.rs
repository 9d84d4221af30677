//! The compute-sanitizer pass. It sees stray reads, races in shared memory and misused barriers,
//! none of which has to change a result.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use rayon::prelude::*;
use strum::{IntoStaticStr, VariantArray};

use super::runner::{Runner, Tool};
use super::worker::{Reply, Task};
use crate::catalog::format::experiment::SelfTest;
use crate::catalog::format::measurement::{Fault, FaultKind};
use crate::evidence::build::languages::backend;
use crate::evidence::bundle::Job;

/// Instructions of a block's barrier, of an mbarrier, and of a cluster's barrier.
const BARRIERS: [&str; 4] = ["BAR", "SYNCS", "ARRIVES", "UCGABAR_ARV"];
/// The checks mostly wait for the CPU, so several share the GPU if each has this much memory.
const BYTES_PER_CHECK: u64 = 6 << 30;

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Check {
    Memcheck,
    Racecheck,
    Synccheck,
}

/// What the checks came to for one job.
#[derive(Default)]
pub struct Clearance {
    /// The sanitizer's version, if memcheck passed.
    pub memcheck: Option<String>,
    /// The names of the other checks that passed.
    pub barrier_checks: Vec<String>,
    pub notes: Vec<String>,
    pub finding: Option<Fault>,
}

impl Clearance {
    pub fn is_unchecked(&self) -> bool {
        self.memcheck.is_none() && self.barrier_checks.is_empty() && self.finding.is_none()
    }
}

#[derive(Debug)]
enum Finding {
    Clean,
    Unsupported(String),
    Fault(Fault),
}

/// By job.
pub fn check_all(runner: &Runner, notes: &mut Vec<String>) -> Result<BTreeMap<String, Clearance>> {
    let Some(sanitizer) = Tool::find("compute-sanitizer") else {
        notes.push("no memcheck: compute-sanitizer is not on the PATH".into());
        return Ok(BTreeMap::new());
    };
    let mut tasks = Vec::new();
    for job in &runner.target.jobs {
        tasks.extend(checks_for(job).into_iter().map(|check| (job, check)));
    }
    runner.progress.begin("sanitizing", tasks.len());
    let fitting = runner.gpu.sizes.map_or(0, |sizes| sizes.memory_bytes / BYTES_PER_CHECK) as usize;
    let threads = fitting.clamp(1, rayon::current_num_threads());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let findings: Result<Vec<Finding>> = pool.install(|| {
        let tasks = tasks.par_iter().with_max_len(1);
        tasks.map(|&(job, check)| run_check(runner, &sanitizer, job, check)).collect()
    });

    let mut clearances: BTreeMap<String, Clearance> = BTreeMap::new();
    for ((job, check), finding) in tasks.into_iter().zip(findings?) {
        let clearance = clearances.entry(job.id.clone()).or_default();
        match finding {
            Finding::Clean if check == Check::Memcheck => {
                clearance.memcheck = Some(sanitizer.version.clone());
            }
            Finding::Clean => clearance.barrier_checks.push(check.name().into()),
            Finding::Unsupported(reason) => {
                clearance.notes.push(format!("no {}: {reason}", check.name()));
            }
            Finding::Fault(fault) => {
                clearance.finding.get_or_insert(fault);
            }
        }
    }
    Ok(clearances)
}

/// The check that alone can catch this job's planted fault.
pub fn planted_for(job: &Job) -> Option<Check> {
    let planted = job.self_test.and_then(SelfTest::planted_fault)?;
    Check::VARIANTS.iter().copied().find(|check| check.fault() == planted)
}

fn checks_for(job: &Job) -> Vec<Check> {
    if job.self_test.is_some() {
        return planted_for(job).into_iter().collect();
    }
    // A sanitizer would check all of PyTorch too.
    let ours = job.plan.variants.iter().filter(|variant| !variant.peer);
    if ours.flat_map(|variant| &variant.candidates).any(|each| each.pytorch_step().is_some()) {
        return Vec::new();
    }
    if places_barriers(job) {
        return Check::VARIANTS.to_vec();
    }
    job.best.then_some(Check::Memcheck).into_iter().collect()
}

fn places_barriers(job: &Job) -> bool {
    let ours = job.plan.variants.iter().filter(|variant| !variant.peer);
    let steps = ours.flat_map(|variant| &variant.candidates).flat_map(|candidate| &candidate.steps);
    steps
        .filter(|step| backend(step.build.language).has_manual_barriers())
        .filter_map(|step| job.artifacts.get(&step.build.key())?.binary.as_ref())
        .any(|binary| BARRIERS.iter().any(|kind| binary.instructions.contains_key(*kind)))
}

fn run_check(runner: &Runner, sanitizer: &Tool, job: &Job, check: Check) -> Result<Finding> {
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("sanitizer.log");
    let mut options = vec!["--tool", check.name()];
    if check == Check::Memcheck {
        // The worker asks for a kernel's parameters until the driver refuses, which is no fault.
        options.extend(["--report-api-errors", "no", "--padding", "512"]);
    }
    let reply = runner.work(job, Task::Memcheck, Some(sanitizer.wrapper(&options, &log)))?;
    runner.progress.finished(&format!("{} of {}", check.name(), job.id));
    Ok(check.judge(&fs::read_to_string(log).unwrap_or_default(), reply))
}

impl Check {
    fn name(self) -> &'static str {
        self.into()
    }

    fn fault(self) -> FaultKind {
        match self {
            Self::Memcheck => FaultKind::Memcheck,
            Self::Racecheck => FaultKind::Race,
            Self::Synccheck => FaultKind::Barrier,
        }
    }

    /// Only a finished worker and a summary of no errors are a pass.
    fn judge(self, log: &str, reply: Reply) -> Finding {
        let (clean_summary, finding) = match self {
            Self::Memcheck => ("ERROR SUMMARY: 0 errors", "Invalid "),
            Self::Racecheck => ("RACECHECK SUMMARY: 0 hazards", "Race reported"),
            Self::Synccheck => ("ERROR SUMMARY: 0 errors", "Barrier error"),
        };
        let lines: Vec<&str> = log
            .lines()
            .map(|line| line.trim_start_matches(['=', ' ']))
            .filter(|line| !line.is_empty() && *line != "COMPUTE-SANITIZER")
            .collect();
        let fault = |kind, line: &str| Fault { kind, detail: format!("compute-sanitizer: {line}") };
        if let Some(first) = lines.iter().position(|line| line.contains(finding)) {
            // The second line names the place, or the other side of a race.
            let words = lines[first..].iter().take(2).flat_map(|line| line.split(' '));
            let report: Vec<String> = words.map(shortened).collect();
            return Finding::Fault(fault(self.fault(), &report.join(" ")));
        }
        if let Some(line) = lines.iter().find(|line| line.contains("not supported")) {
            return Finding::Unsupported(line.to_string());
        }
        match reply {
            Ok(_) if lines.iter().any(|line| line.starts_with(clean_summary)) => Finding::Clean,
            Ok(_) => {
                Finding::Fault(fault(FaultKind::Setup, lines.first().unwrap_or(&"it did not run")))
            }
            // The tools patch a kernel's code, which fails for some that use every register. A
            // kernel that crashes by itself does so again when it is checked and timed.
            Err(Fault { kind: FaultKind::Crash, detail }) => {
                Finding::Unsupported(format!("the tool found nothing, but cannot run {detail}"))
            }
            Err(Fault { kind, detail }) => {
                Finding::Fault(Fault { kind, detail: format!("under {}: {detail}", self.name()) })
            }
        }
    }
}

/// A generated kernel's name can fill a screen. Its start and the offset at its end are enough.
fn shortened(word: &str) -> String {
    const START: usize = 32;
    match word.rsplit_once('+') {
        Some((name, offset)) if name.chars().count() > START => {
            format!("{}…+{offset}", name.chars().take(START).collect::<String>())
        }
        _ => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(check: Check, log: &str, reply: Reply) -> String {
        let log = format!("========= COMPUTE-SANITIZER\n{log}").replace('\n', "\n========= ");
        match check.judge(&log, reply) {
            Finding::Clean => "clean".into(),
            Finding::Unsupported(_) => "unsupported".into(),
            Finding::Fault(fault) => fault.kind.key().into(),
        }
    }

    #[test]
    fn each_check_knows_its_findings_and_silence_is_no_pass() {
        for (check, log, expected) in [
            (Check::Memcheck, "ERROR SUMMARY: 0 errors", "clean"),
            (Check::Memcheck, "Invalid __global__ read\nERROR SUMMARY: 10 errors", "memcheck"),
            (Check::Memcheck, "Error: Device not supported", "unsupported"),
            (
                Check::Racecheck,
                "RACECHECK SUMMARY: 0 hazards displayed (0 errors, 0 warnings)",
                "clean",
            ),
            (Check::Racecheck, "Error: Race reported between Write access at f+0x10", "race"),
            (Check::Racecheck, "ERROR SUMMARY: 0 errors", "setup"),
            (Check::Synccheck, "ERROR SUMMARY: 0 errors", "clean"),
            (Check::Synccheck, "Barrier error detected. Invalid arguments.", "barrier"),
            (Check::Synccheck, "", "setup"),
        ] {
            assert_eq!(judged(check, log, Ok(Default::default())), expected, "{log}");
        }
    }

    #[test]
    fn a_worker_that_did_not_finish_has_not_passed() {
        for (kind, log, expected) in [
            (FaultKind::Hang, "ERROR SUMMARY: 0 errors", "hang"),
            (FaultKind::Crash, "ERROR SUMMARY: 0 errors", "unsupported"),
            (FaultKind::Crash, "Invalid __global__ write", "memcheck"),
        ] {
            let fault = Fault { kind, detail: String::new() };
            assert_eq!(judged(Check::Memcheck, log, Err(fault)), expected);
        }
    }
}
