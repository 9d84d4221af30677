//! The GPU's clock may be set off from the host's. A kernel that finds the GPU idle starts a few
//! microseconds after its launch, which gives the offset.

use super::activity::Activity;
use super::trace::{MICROSECOND, Trace};

const USUAL_DELAY: f64 = 8.0 * MICROSECOND;
const LONGEST_USUAL_DELAY: f64 = 30.0 * MICROSECOND;
/// Fewer late kernels may be late by chance.
const FEWEST_SAMPLES: usize = 10;

/// Moves the GPU's work onto the host's clock.
pub(super) fn align(activities: &mut [Activity], trace: &Trace) {
    let mut delays = Vec::new();
    let mut busy_until = f64::MIN;
    for activity in activities.iter() {
        let time = activity.work.time;
        let is_single_launch =
            activity.is_kernel() && activity.call().is_some() && !activity.is_in_graph;
        if is_single_launch && time.start > busy_until + USUAL_DELAY {
            delays.push(time.start - activity.launch_time(trace));
        }
        busy_until = busy_until.max(time.end);
    }
    delays.sort_by(f64::total_cmp);
    let Some(&short_delay) = delays.get(delays.len() / 10) else { return };
    let is_late = short_delay > LONGEST_USUAL_DELAY && delays.len() >= FEWEST_SAMPLES;
    // Work that waits for another GPU is late too, but by amounts that vary.
    let is_steady = delays[delays.len() / 2] - short_delay < LONGEST_USUAL_DELAY;
    if short_delay < 0.0 || (is_late && is_steady) {
        for activity in activities {
            activity.work.time.start += USUAL_DELAY - short_delay;
            activity.work.time.end += USUAL_DELAY - short_delay;
        }
    }
}
