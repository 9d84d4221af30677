//! The three things that a worker can be asked to do.

use anyhow::{Context, Result};

use super::arena::Arena;
use super::reference::Reference;
use super::runnable::{self, Runnable};
use super::{Subject, Worker, case};
use crate::catalog::plan::NamedShape;
use crate::evidence::gpu;

pub fn check_and_time(worker: &Worker) -> Result<()> {
    let plan = worker.plan();
    for (index, shape) in plan.checks.iter().enumerate() {
        check(worker, shape, if index == 0 { CpuCheck::Run } else { CpuCheck::Skip })?;
    }
    for shape in &plan.shapes {
        match case::measure(worker, shape) {
            Ok(case) => worker.report.borrow_mut().cases.extend(case),
            Err(error) if gpu::is_out_of_memory(&error) => {
                worker.note(format!(
                    "{} is left out: it does not fit in the GPU's memory",
                    shape.name
                ));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

#[derive(PartialEq)]
enum CpuCheck {
    Run,
    Skip,
}

fn check(worker: &Worker, shape: &NamedShape, cpu_check: CpuCheck) -> Result<()> {
    let (arena, reference) = Reference::in_new_arena(worker, shape)?;
    if cpu_check == CpuCheck::Run {
        let what = format!("the CPU's check of the reference at {}", shape.name);
        worker.step(&what, || reference.check_on_cpu(&arena))?;
    }
    for variant in &worker.plan().variants {
        arena.renew(fastrand::u64(..))?;
        for runnable in runnable::bind_candidates(&arena, variant)? {
            worker.step(&runnable.label(), || reference.verify(&runnable))?;
        }
    }
    Ok(())
}

pub fn launch_for_profiler(worker: &Worker, subjects: &[Subject]) -> Result<()> {
    let plan = worker.plan();
    for same_shape in subjects.chunk_by(|a, b| a.shape == b.shape) {
        let shape = plan.shape(&same_shape[0].shape).context("unknown shape")?;
        let arena = Arena::new(worker, shape, fastrand::u64(..))?;
        for subject in same_shape {
            let (variant, candidate) = subject.find_in(plan)?;
            worker.step(&format!("counters of {} at {}", variant.name, shape.name), || {
                Runnable::new(&arena, variant, candidate)?.run_for_profiler()
            })?;
        }
    }
    Ok(())
}

pub fn launch_for_sanitizer(worker: &Worker) -> Result<()> {
    let plan = worker.plan();
    for shape in &plan.checks {
        let arena = Arena::new(worker, shape, fastrand::u64(..))?;
        for variant in plan.variants.iter().filter(|variant| !variant.peer) {
            // Binding launches each candidate once, which is all that the tool has to see.
            runnable::bind_candidates(&arena, variant)?;
        }
    }
    Ok(())
}
