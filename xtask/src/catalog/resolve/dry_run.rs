//! Evaluates every expression of a plan as the reference device would, so that no GPU time is
//! spent on a typo.

use anyhow::{Context, Result, ensure};

use super::Resolver;
use crate::catalog::format::workload::Workload;
use crate::catalog::plan::{Candidate, Plan, Step};
use crate::catalog::syntax::expr::Names;
use crate::catalog::syntax::yaml::child_pointer;

impl Resolver<'_> {
    /// Stops at the first fault, which the other shapes would only repeat.
    ///
    /// A plan that `was_measured` has passed this before, so only what its hash leaves out is
    /// evaluated again. A large search would otherwise slow every command.
    pub(super) fn dry_run(&mut self, plan: &Plan, was_measured: bool) {
        let architecture =
            self.catalog.reference_device().map_or("", |device| &device.architecture);
        let candidates: Vec<_> = if was_measured {
            let peers = plan.variants.iter().filter(|variant| variant.is_pytorch_peer());
            peers.flat_map(|peer| &peer.candidates).collect()
        } else {
            plan.candidates().collect()
        };
        for shape in plan.checks.iter().chain(&plan.shapes) {
            let names = self.catalog.names_at(shape, architecture);
            let buffers =
                if was_measured { Ok(()) } else { evaluate_buffers(self.workload, &names) };
            if let Err(error) = buffers.and_then(|()| evaluate_work(self.workload, &names)) {
                let at = self.workload.at(child_pointer("/shapes", &shape.name));
                self.error(at, format!("{error:#}"));
                return;
            }
            let mut runnable =
                candidates.iter().filter(|candidate| candidate.refusal(&names).is_none());
            if let Err(error) =
                runnable.try_for_each(|candidate| evaluate_candidate(candidate, &names))
            {
                self.error(self.spec.at("/variants"), format!("at {}: {error:#}", shape.name));
                return;
            }
        }
    }
}

fn evaluate_buffers(workload: &Workload, names: &Names) -> Result<()> {
    for buffer in workload.inputs.values().chain(workload.outputs.values()) {
        buffer.extents(names)?;
        buffer.listed(names)?;
        ensure!(!buffer.stays_zero, "`stays_zero` is for a variant's `scratch`");
    }
    Ok(())
}

fn evaluate_work(workload: &Workload, names: &Names) -> Result<()> {
    workload.flops.evaluate(names)?;
    workload.bytes.evaluate(names)?;
    Ok(())
}

fn evaluate_candidate(candidate: &Candidate, names: &Names) -> Result<()> {
    if !candidate.scratch.is_empty() {
        let names = candidate.names_with_values(names);
        candidate.scratch.values().try_for_each(|buffer| buffer.extents(&names).map(drop))?;
    }
    for step in &candidate.steps {
        evaluate_step(step, names)
            .with_context(|| format!("cannot launch {}", step.build.source))?;
    }
    Ok(())
}

fn evaluate_step(step: &Step, names: &Names) -> Result<()> {
    let names = step.names(names);
    for expr in step.values.iter().map(|(_, expr)| expr).chain(&step.requires) {
        expr.evaluate(&names)?;
    }
    step.call_with(&names)?;
    Ok(())
}
