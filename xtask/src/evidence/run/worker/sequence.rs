//! A candidate's launches with their arguments, in order.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Worker;
use super::arguments::{self, BoundCall};
use super::buffer::Buffers;
use crate::catalog::plan::{Candidate, Step};
use crate::catalog::syntax::expr::Names;
use crate::evidence::build::languages::backend;
use crate::evidence::gpu::{Context, MAIN_STREAM, Program};

#[derive(Default)]
pub struct Sequence<'c>(Vec<BoundStep<'c>>);

struct BoundStep<'c> {
    step: &'c Step,
    program: Program,
    call: BoundCall,
}

impl<'c> Sequence<'c> {
    /// A buffer's name is looked up in each of `buffers` in turn.
    pub fn bind(
        worker: &Worker,
        candidate: &'c Candidate,
        names: &Names,
        buffers: [&Buffers; 3],
    ) -> Result<Self> {
        let mut steps = Vec::new();
        for step in &candidate.steps {
            let program = worker.program(&step.build)?;
            let call = arguments::bind(worker, &step.build, step.call(names)?, buffers)?;
            if !backend(step.build.language).generates_signature() {
                program.check_arguments(&call.launch.args)?;
            }
            steps.push(BoundStep { step, program, call });
        }
        Ok(Self(steps))
    }

    /// Other streams fork from the main one at the start, and join it at the end.
    pub fn enqueue(&self, context: &Context) -> Result<()> {
        let mut other_streams = BTreeSet::new();
        for BoundStep { step, .. } in &self.0 {
            other_streams.extend(step.waits_for.iter().copied().chain([step.stream]));
        }
        other_streams.remove(&MAIN_STREAM);
        for &stream in &other_streams {
            context.order(stream, MAIN_STREAM)?;
        }
        for BoundStep { step, program, call } in &self.0 {
            for &earlier in &step.waits_for {
                context.order(step.stream, earlier)?;
            }
            context.launch(*program, &call.launch, step.stream)?;
        }
        for &stream in &other_streams {
            context.order(MAIN_STREAM, stream)?;
        }
        Ok(())
    }
}
