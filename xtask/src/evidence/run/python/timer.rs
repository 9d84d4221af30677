//! The runner's launches, as the rounds see them.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use super::process::Process;
use crate::analysis::protocol::REST_FACTOR;
use crate::analysis::stats::median;
use crate::evidence::gpu::Monitor;
use crate::evidence::run::rounds::{Burst, Timer};

pub struct PythonTimer<'a, 'l> {
    pub process: &'a mut Process<'l>,
    pub monitor: &'a Monitor,
    pub started: Instant,
}

impl Timer for PythonTimer<'_, '_> {
    fn time_ns(&mut self, burst: Burst) -> Result<u64> {
        let Burst { placement, kernel, launches, is_audited } = burst;
        let arguments = json!({
            "placement": placement, "kernel": kernel, "launches": launches, "is_audited": is_audited
        });
        let time_ns = median(self.process.ask::<Vec<f64>>("session.burst", &arguments)?);
        // An audit also runs the reference.
        let calls = launches + usize::from(is_audited);
        self.rest(Duration::from_nanos((time_ns * calls as f64 * REST_FACTOR) as u64));
        Ok((time_ns.round() as u64).max(1))
    }

    fn sm_clock_mhz(&self) -> Option<u32> {
        self.monitor.sm_clock_mhz()
    }

    fn throttle_reasons(&self) -> Option<u64> {
        self.monitor.throttle_reasons()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn rest(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }
}
