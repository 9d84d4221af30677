//! Times launches on the GPU. A change to what it measures needs a new `PROTOCOL` number.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};

use super::Worker;
use super::reference::Reference;
use super::runnable::Runnable;
use crate::analysis::protocol::{
    MOST_LAUNCHES_PER_BURST, REST_FACTOR, REUSE_ATTEMPTS, REUSE_SHARE, SUSTAINED,
};
use crate::analysis::stats::median;
use crate::catalog::format::experiment::{Cache, LaunchMode};
use crate::catalog::format::measurement::{Fault, FaultKind, Sustained};
use crate::evidence::gpu::{Event, MAIN_STREAM};
use crate::evidence::run::rounds::{Burst, Timer};
use crate::support::figure;

/// Long enough for the host to queue a launch and its events, so that no gap is timed.
const HOLD_CYCLES: u64 = 200_000;

struct Span {
    start: Event,
    end: Event,
    /// Takes the place of the events, after a launch that the Python runner timed.
    reported_ns: Cell<Option<f64>>,
}

impl Span {
    fn ns(&self) -> Result<f64> {
        self.reported_ns.get().map_or_else(|| self.end.ns_since(&self.start), Ok)
    }
}

pub struct Stopwatch<'w> {
    worker: &'w Worker<'w>,
    /// One for each launch of a burst.
    spans: Vec<Span>,
}

impl<'w> Stopwatch<'w> {
    pub fn new(worker: &'w Worker<'w>) -> Result<Self> {
        let mut spans = Vec::new();
        for _ in 0..MOST_LAUNCHES_PER_BURST {
            let (start, end) = (worker.context.event()?, worker.context.event()?);
            spans.push(Span { start, end, reported_ns: Cell::new(None) });
        }
        Ok(Self { worker, spans })
    }

    /// The median time of a few launches, followed by a rest. Each gets new inputs and poisoned
    /// outputs, and the last gets those of `audit` and is checked against it.
    fn burst(
        &self,
        runnable: &Runnable,
        launches: usize,
        audit: Option<&Reference>,
    ) -> Result<u64> {
        let (context, cache) = (&self.worker.context, self.worker.plan().cache);
        let spans = &self.spans[..launches];
        if cache == Cache::Warm {
            runnable.arena.renew(fastrand::u64(..))?;
            runnable.launch()?;
        }
        for (index, span) in spans.iter().enumerate() {
            let audit = audit.filter(|_| index + 1 == launches);
            runnable.arena.renew(audit.map_or(fastrand::u64(..), |reference| reference.seed))?;
            runnable.poison()?;
            self.enqueue_timed(runnable, cache, span)?;
        }
        if let Some(reference) = audit {
            reference.check_launch(runnable).with_context(|| runnable.variant.name.clone())?;
        }
        context.synchronize()?;
        let time_ns = median(spans.iter().map(Span::ns).collect::<Result<Vec<_>>>()?);
        context.rest(Duration::from_nanos((time_ns * launches as f64 * REST_FACTOR) as u64));
        Ok((time_ns.round() as u64).max(1))
    }

    fn enqueue_timed(&self, runnable: &Runnable, cache: Cache, span: &Span) -> Result<()> {
        let Worker { context, support, .. } = self.worker;
        span.reported_ns.set(None);
        if let Some(callable) = &runnable.callable {
            span.reported_ns.set(Some(callable.time_ns(cache)?));
            return Ok(());
        }
        if cache == Cache::Cold {
            for (_, buffer) in runnable.buffers() {
                support.unpin(context, buffer)?;
            }
        }
        if runnable.variant.launch == LaunchMode::Graph {
            support.hold(context, HOLD_CYCLES)?;
        }
        if cache == Cache::Cold {
            support.evict_l2(context)?;
        }
        if runnable.variant.launch == LaunchMode::Stream {
            context.synchronize()?; // or queued work would hide the launch cost
        }
        context.record(&span.start, MAIN_STREAM)?;
        runnable.launch()?;
        context.record(&span.end, MAIN_STREAM)
    }

    /// Fails if a launch is much quicker when it can see the one before. It changes the inputs.
    pub fn check_for_reuse(&self, runnable: &Runnable) -> Result<()> {
        let (first, repeat) = (&self.spans[0], &self.spans[1]);
        for _ in 0..REUSE_ATTEMPTS {
            runnable.arena.load(fastrand::u64(..))?;
            runnable.poison()?;
            self.enqueue_timed(runnable, Cache::Cold, first)?;
            self.enqueue_timed(runnable, Cache::Cold, repeat)?;
            self.worker.context.synchronize()?;
            if repeat.ns()? >= REUSE_SHARE * first.ns()? {
                return Ok(());
            }
        }
        let detail = format!(
            "it reuses an earlier result: it takes {} on new inputs, and {} on the same again",
            figure::time(first.ns()?),
            figure::time(repeat.ns()?)
        );
        bail!(Fault { kind: FaultKind::Reuse, detail })
    }

    /// Back-to-back launches with no flush. The first two thirds only heat the card.
    pub fn sustain(&self, runnable: &Runnable, time_ns: f64) -> Result<Sustained> {
        let context = &self.worker.context;
        let third = ((SUSTAINED.as_nanos() as f64 / 3.0 / time_ns) as usize).max(1);
        let total_ns = self.repeat_ns(runnable, 2 * third, third)?;
        let sm_clock_mhz = context.monitor.sm_clock_mhz();
        let mean_ns = (total_ns / third as f64) as u64;
        context.rest(SUSTAINED / 2); // the next shape must not start throttled
        Ok(Sustained { mean_ns: mean_ns.max(1), sm_clock_mhz })
    }

    /// The time of `count` launches, right after `heating` others.
    fn repeat_ns(&self, runnable: &Runnable, heating: usize, count: usize) -> Result<f64> {
        if let Some(callable) = &runnable.callable {
            return callable.repeat_ns(heating, count);
        }
        let (context, span) = (&self.worker.context, &self.spans[0]);
        let repeat = |count| (0..count).try_for_each(|_| runnable.launch());
        repeat(heating)?;
        context.record(&span.start, MAIN_STREAM)?;
        repeat(count)?;
        context.record(&span.end, MAIN_STREAM)?;
        context.synchronize()?;
        span.end.ns_since(&span.start)
    }
}

/// The kernels of one shape, as the rounds see them.
pub struct GpuTimer<'a> {
    pub stopwatch: &'a Stopwatch<'a>,
    pub reference: &'a Reference<'a>,
    /// By placement, then kernel.
    pub kernels: &'a [Vec<Runnable<'a>>],
}

impl Timer for GpuTimer<'_> {
    fn time_ns(&mut self, burst: Burst) -> Result<u64> {
        let runnable = &self.kernels[burst.placement][burst.kernel];
        self.stopwatch.burst(runnable, burst.launches, burst.is_audited.then_some(self.reference))
    }

    fn sm_clock_mhz(&self) -> Option<u32> {
        self.stopwatch.worker.context.monitor.sm_clock_mhz()
    }

    fn throttle_reasons(&self) -> Option<u64> {
        self.stopwatch.worker.context.monitor.throttle_reasons()
    }

    fn now(&self) -> Duration {
        self.stopwatch.worker.context.now()
    }

    fn rest(&mut self, duration: Duration) {
        self.stopwatch.worker.context.rest(duration);
    }
}
