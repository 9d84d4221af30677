//! Decides whether a worker's report becomes a measurement. This runs outside the worker, where
//! no kernel's host code can reach it.

use super::sanitize::Clearance;
use super::worker::{Reply, Report};
use crate::analysis::protocol::IMPOSSIBLE_SHARE;
use crate::catalog::format::Verdict;
use crate::catalog::format::experiment::SelfTest;
use crate::catalog::format::measurement::{
    BANDWIDTH, Case, Fault, FaultKind, Measurement, Run, Timed,
};
use crate::catalog::plan::PROTOCOL;
use crate::evidence::bundle::Job;
use crate::evidence::results::Status;
use crate::support::figure;

pub fn status(job: &Job, run: &Run, reply: Reply, clearance: Clearance) -> Status {
    let reply = reply.and_then(|report| {
        match clearance.finding.clone().or_else(|| impossible_time(job, run, &report)) {
            Some(fault) => Err(fault),
            None => Ok(report),
        }
    });
    let planted = job.self_test.and_then(SelfTest::planted_fault);
    let (report, caught) = match (reply, planted) {
        (Err(fault), Some(kind)) if fault.kind == kind => (Report::default(), Some(fault)),
        (Err(fault), _) => return Status::Failed(fault),
        (Ok(report), _) if !has_our_times(&report) => {
            return Status::Skipped(Vec::from_iter(report.notes).join("; "));
        }
        (Ok(_), Some(kind)) => {
            return failed(format!("the harness missed a planted fault ({})", kind.key()));
        }
        (Ok(report), None) => (report, None),
    };
    if let Some(verdict) = forbidden_verdict(job, &report) {
        return failed(format!("variants that do the same work were judged `{verdict}`"));
    }
    let mut peer_hashes = job.peer_hashes.clone();
    peer_hashes.retain(|name, _| report.cases.iter().any(|case| case.variant(name).is_some()));
    let times = Measurement {
        experiment: job.id.clone(),
        hash: job.hash.clone(),
        fingerprint: job.fingerprint.clone(),
        peer_hashes,
        protocol: PROTOCOL,
        toolchain: job.toolchain.iter().cloned().chain(report.libraries).collect(),
        run: run.clone(),
        cases: report.cases,
        notes: report.notes.into_iter().chain(clearance.notes).collect(),
        caught,
        memcheck: clearance.memcheck,
        barrier_checks: clearance.barrier_checks,
        earlier: Vec::new(),
    };
    Status::Measured { times: Box::new(times), counters: None }
}

fn failed(detail: String) -> Status {
    Status::Failed(Fault { kind: FaultKind::Setup, detail })
}

fn has_our_times(report: &Report) -> bool {
    report.cases.iter().flat_map(|case| &case.variants).any(|timed| !timed.peer)
}

/// A verdict that a self-test of the timing must never get.
fn forbidden_verdict(job: &Job, report: &Report) -> Option<Verdict> {
    let forbidden: &[Verdict] = match job.self_test? {
        SelfTest::NoDifference => &[Verdict::Confirmed, Verdict::Refuted],
        SelfTest::NoGain => &[Verdict::Confirmed],
        _ => &[],
    };
    job.pairs.iter().find_map(|pair| {
        let case = report.cases.iter().find(|case| case.shape == pair.shape)?;
        let (before, after) = (case.variant(&pair.before)?, case.variant(&pair.after)?);
        let verdict = case.judge(before, after).verdict;
        (!before.peer && forbidden.contains(&verdict)).then_some(verdict)
    })
}

fn impossible_time(job: &Job, run: &Run, report: &Report) -> Option<Fault> {
    for case in &report.cases {
        for timed in case.variants.iter().filter(|timed| !timed.peer) {
            let Some(least_ns) = roofline_ns(job, run, case, timed) else { continue };
            let sustained_ns = timed.sustained.map(|sustained| sustained.mean_ns as f64);
            let time_ns = case.time_ns(timed).min(sustained_ns.unwrap_or(f64::INFINITY));
            if time_ns < IMPOSSIBLE_SHARE * least_ns {
                let detail = format!(
                    "{} at {}: it took {}, and the roofline's least is {}; \
                     it skips work, or `bytes` or `flops` is too high",
                    timed.name,
                    case.shape,
                    figure::time(time_ns),
                    figure::time(least_ns)
                );
                return Some(Fault { kind: FaultKind::TooFast, detail });
            }
        }
    }
    None
}

/// The least time that this run's limits allow. As much data as L2 holds may never reach memory.
fn roofline_ns(job: &Job, run: &Run, case: &Case, timed: &Timed) -> Option<f64> {
    let work = job.work.get(&timed.name)?;
    let names = timed.names(job.names(job.plan.shape(&case.shape)?, &run.gpu));
    let time_ns = |amount: i64, limit: &str| Some(amount as f64 / run.limits.get(limit)? * 1e9);
    let memory_ns = work.bytes.evaluate(&names).ok().and_then(|bytes| {
        time_ns(bytes.saturating_sub_unsigned(run.gpu.l2_bytes as u64), BANDWIDTH)
    });
    let compute_ns = work
        .flops
        .evaluate(&names)
        .ok()
        .and_then(|flops| time_ns(flops, work.compute_limit.as_deref()?));
    memory_ns.into_iter().chain(compute_ns).reduce(f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::tests::{TURING, real_catalog, stand_in_bundle};

    /// The kind of fault, if any, when the stored run of `id` is made `factor` times as long.
    fn fault_at(id: &str, factor: f64) -> Option<FaultKind> {
        let folder = tempfile::tempdir().unwrap();
        let (bundle, _) = stand_in_bundle(real_catalog(), &[id.into()], &TURING, folder.path());
        let job = bundle.targets["sm_75"].jobs.iter().find(|job| job.id == id).unwrap();
        let stored = real_catalog().reference_record(id).unwrap().measurement;
        let mut report = Report { cases: stored.cases.clone(), ..Report::default() };
        for timed in report.cases.iter_mut().flat_map(|case| &mut case.variants) {
            timed.samples_ns.iter_mut().for_each(|ns| *ns = (*ns as f64 * factor) as u64);
        }
        match status(job, &stored.run, Ok(report), Clearance::default()) {
            Status::Failed(fault) => Some(fault.kind),
            _ => None,
        }
    }

    #[test]
    fn a_time_far_below_either_ceiling_fails_and_a_real_one_does_not() {
        // Memory binds the first, and arithmetic the second.
        for id in ["copy/best", "sgemm/tiling"] {
            assert_eq!([1.0, 0.7].map(|factor| fault_at(id, factor)), [None; 2], "{id}");
            assert_eq!(fault_at(id, 0.25), Some(FaultKind::TooFast), "{id}");
        }
    }
}
