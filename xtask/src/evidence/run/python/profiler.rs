//! Calls each callable once under Nsight Compute.

use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};
use serde_json::json;

use super::process::Listener;
use super::session::start_process;
use super::setup::Setup;
use crate::catalog::format::experiment::Cache;

/// In a profile, a launch of this kernel comes before those of each call.
pub(crate) const MARKER: &str = "casebook_hold";
/// The profiler runs each kernel many times.
const SLOWDOWN: u32 = 10;

/// The raw page as CSV: for each of `cases`, a call of each callable. It has the full set of
/// counters, and those in `also`.
pub(crate) fn profile(
    setup: &Setup,
    ncu: &str,
    cases: &[usize],
    also: &[String],
    listener: &dyn Listener,
) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("ncu.csv");
    let flushed = if setup.cache == Cache::Cold { "all" } else { "none" };
    let mut wrapper = vec![ncu, "--set", "full", "--profile-from-start", "off"];
    wrapper.extend(["--clock-control", "none", "--cache-control", flushed]);
    let also = also.join(",");
    if !also.is_empty() {
        wrapper.extend(["--metrics", &also]);
    }
    wrapper.extend(["--csv", "--page", "raw", "--print-units", "base", "--log-file"]);
    let mut wrapper = Vec::from_iter(wrapper.into_iter().map(OsString::from));
    wrapper.push(log.clone().into());

    let setup = Setup { time_limit: setup.time_limit.saturating_mul(SLOWDOWN), ..setup.clone() };
    let (mut process, _) = start_process(&setup, &wrapper, listener)?;
    for index in cases {
        process.ask::<()>("session.open_case", &json!({"index": index}))?;
        process.ask::<()>("session.run_for_profiler", &json!({}))?;
    }
    process.finish();
    fs::read(log).context("ncu wrote nothing")
}
