//! What one reference kernel wrote, and how far other outputs are from that.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result, ensure};

use super::Worker;
use super::arena::Arena;
use super::buffer::{Buffers, Guarded};
use crate::catalog::format::measurement::{Error, Fault, FaultKind};
use crate::catalog::format::workload::{Dtype, Tolerance};
use crate::catalog::plan::{Arg, Candidate};
use crate::evidence::gpu::HostArg;

/// The reference must agree with the CPU this much better than the output type can express.
const CPU_MARGIN: f64 = 100.0;
/// What two orders of summing in fp64 may differ by.
const LEAST_CPU_TOLERANCE: f64 = 1e-13;

pub struct Expected<'w> {
    /// In fp64.
    pub outputs: Buffers<'w>,
    sums_of_squares: BTreeMap<&'w str, f64>,
}

impl<'w> Expected<'w> {
    pub fn compute(arena: &Arena<'w>, reference: &Candidate) -> Result<Self> {
        let Worker { context, support, .. } = arena.worker;
        let mut outputs = Buffers::new();
        for (name, output) in &arena.outputs {
            let mut extents = output.extents.clone();
            if let Some(columns) = extents.last_mut() {
                *columns *= output.dtype.values_per_element();
            }
            let expected = Guarded::writable(arena.worker, Dtype::F64, extents)?;
            expected.poison(context)?;
            outputs.insert(name, expected);
        }
        arena.bind(reference, &outputs)?.enqueue(context)?;
        let mut sums_of_squares = BTreeMap::new();
        for (name, expected) in &outputs {
            expected.check_guards(context, name)?;
            let sum = support.sum_squares(context, expected)?;
            ensure!(
                sum.is_normal(),
                "its `{name}` is all zero, or has elements unwritten or not finite"
            );
            sums_of_squares.insert(*name, sum);
        }
        Ok(Self { outputs, sums_of_squares })
    }

    /// `arena` still holds the inputs from which this was computed.
    pub fn check_on_cpu(&self, arena: &Arena, cpu_reference: &Candidate) -> Result<()> {
        let context = &arena.worker.context;
        let mut host = BTreeMap::new();
        for (name, input) in &arena.inputs {
            host.insert(*name, input.read(context)?);
        }
        for (name, output) in &self.outputs {
            host.insert(*name, vec![f64::NAN.to_bits(); output.elements()]);
        }
        for step in &cpu_reference.steps {
            let mut not_yet_passed: BTreeMap<_, _> =
                host.iter_mut().map(|(name, words)| (*name, words)).collect();
            let mut args = Vec::new();
            for arg in step.call(&arena.names)?.args {
                args.push(match arg {
                    Arg::Int(value) => HostArg::Int(value),
                    Arg::Float(value) => HostArg::Float(value),
                    Arg::Buffer(name) => HostArg::Buffer(
                        not_yet_passed.remove(name).context("a buffer is passed twice")?,
                    ),
                });
            }
            arena.worker.program(&step.build)?.run_on_host(&mut args)?;
        }
        for (name, expected) in &self.outputs {
            let pairs = expected.read(context)?.into_iter().zip(&host[name]);
            let squared_error: f64 =
                pairs.map(|(gpu, cpu)| (f64::from_bits(gpu) - f64::from_bits(*cpu)).powi(2)).sum();
            let error = (squared_error / self.sums_of_squares[name]).sqrt();
            let allowed = arena.outputs[name].dtype.roundoff() / CPU_MARGIN;
            ensure!(
                error <= allowed.max(LEAST_CPU_TOLERANCE),
                "the two disagree on `{name}` by {error:.1e}"
            );
        }
        Ok(())
    }

    /// Holds the arena's outputs to the tolerance, and gives their largest error.
    pub fn check(&self, arena: &Arena, tolerance: Tolerance) -> Result<Error> {
        let mut largest = Error::default();
        for (name, output) in &arena.outputs {
            let error = self.compare(arena, name, output, tolerance.by_row)?;
            for (measure, error, multiple) in [
                ("norm", error.norm, tolerance.norm),
                ("worst element", error.worst, tolerance.worst),
            ] {
                let allowed = multiple * output.dtype.roundoff();
                let detail = format!(
                    "`{name}` is off by {error:.1e} by {measure}, over the {allowed:.1e} allowed"
                );
                ensure!(error <= allowed, Fault { kind: FaultKind::WrongValue, detail });
            }
            largest = largest.max(error);
        }
        Ok(largest)
    }

    /// The largest of any of these outputs.
    pub fn error_of(&self, arena: &Arena, outputs: &Buffers, by_row: bool) -> Result<Error> {
        let mut largest = Error::default();
        for (name, output) in outputs {
            largest = largest.max(self.compare(arena, name, output, by_row)?);
        }
        Ok(largest)
    }

    fn compare(&self, arena: &Arena, name: &str, output: &Guarded, by_row: bool) -> Result<Error> {
        let Worker { context, support, .. } = arena.worker;
        let (expected, sum_of_squares) = (&self.outputs[name], self.sums_of_squares[name]);
        let elements = expected.elements();
        let rms = (!by_row).then(|| (sum_of_squares / elements as f64).sqrt());
        let comparison = support.compare(context, output, expected, rms)?;
        for (count, kind, state) in [
            (comparison.unwritten, FaultKind::Unwritten, "were never written"),
            (comparison.not_finite, FaultKind::NotFinite, "are not finite"),
        ] {
            let detail = format!("{count} of the {elements} elements of `{name}` {state}");
            ensure!(count == 0, Fault { kind, detail });
        }
        let norm = (comparison.squared_error / sum_of_squares).sqrt();
        // Against a row of zeros it is infinite, which JSON cannot hold.
        Ok(Error { norm, worst: comparison.worst.min(f64::MAX) })
    }
}
