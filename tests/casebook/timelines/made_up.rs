//! Builds small traces. Times are in microseconds.

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::saved;

pub const MATMUL: &str = "nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_NNT";
const LAUNCH: f64 = 5.0;

/// A host that launches onto one stream of a GPU, unless its fields are changed between calls.
#[derive(Default)]
pub struct MadeUp {
    pub host: f64,
    pub gpu: f64,
    pub device: u32,
    pub stream: u32,
    /// How far the GPU's clock is ahead of the host's.
    pub skew: f64,
    pub correlation: u64,
    pub events: Vec<Value>,
}

impl MadeUp {
    pub fn launch(&mut self, operator: &str, kernel: &str, duration: f64) {
        self.within("cpu_op", operator, |trace| {
            trace.call("cudaLaunchKernel", LAUNCH);
            trace.work("kernel", kernel, duration, json!({}));
        });
    }

    pub fn copy(&mut self, name: &str, bytes: u64, duration: f64) {
        self.call("cudaMemcpyAsync", LAUNCH);
        self.work("gpu_memcpy", name, duration, json!({"bytes": bytes}));
    }

    pub fn wait(&mut self, name: &str) {
        self.call(name, (self.gpu - self.host).max(0.0) + 3.0);
    }

    pub fn within(&mut self, category: &str, name: &str, body: impl FnOnce(&mut Self)) {
        let start = self.host;
        self.host += 1.0;
        body(self);
        self.host += 1.0;
        self.on_host(category, name, start, json!({}));
    }

    pub fn save(&self) -> NamedTempFile {
        self.save_on(&json!({"id": 0, "computeMajor": 9, "computeMinor": 0}))
    }

    pub fn save_on(&self, device: &Value) -> NamedTempFile {
        saved(json!({"deviceProperties": [device], "traceEvents": self.events}).to_string())
    }

    fn call(&mut self, name: &str, duration: f64) {
        self.correlation += 1;
        let start = self.host;
        self.host += duration;
        self.on_host("cuda_runtime", name, start, json!({"correlation": self.correlation}));
    }

    fn on_host(&mut self, category: &str, name: &str, start: f64, args: Value) {
        self.events.push(json!({
            "ph": "X", "cat": category, "name": name, "pid": 100 + self.device, "tid": 1,
            "ts": start, "dur": self.host - start, "args": args,
        }));
    }

    fn work(&mut self, category: &str, name: &str, duration: f64, mut args: Value) {
        let start = self.gpu.max(self.host) + 1.0;
        self.gpu = start + duration;
        args["correlation"] = self.correlation.into();
        self.events.push(json!({
            "ph": "X", "cat": category, "name": name, "pid": self.device, "tid": self.stream,
            "ts": start + self.skew, "dur": duration, "args": args,
        }));
    }
}

pub fn made_up(build: impl FnOnce(&mut MadeUp)) -> NamedTempFile {
    let mut trace = MadeUp::default();
    build(&mut trace);
    trace.save()
}
