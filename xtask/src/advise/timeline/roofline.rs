//! The least time that a matrix product or attention can take on a device.

use std::collections::HashMap;

use super::activity::Activity;
use super::trace::{Product, Trace};
use crate::catalog::format::device::Peaks;
use crate::catalog::format::timeline::KernelRole;

/// For each activity. An operator's bound goes to the longest of its kernels, since the others
/// only prepare or finish.
pub(super) fn least_times(
    activities: &[Activity],
    trace: &Trace,
    peaks: Option<&Peaks>,
) -> Vec<Option<f64>> {
    let mut least_times = vec![None; activities.len()];
    let Some(peaks) = peaks else { return least_times };
    let mut longest: HashMap<u32, usize> = HashMap::new();
    for (index, activity) in activities.iter().enumerate() {
        if let Some(scope) = activity.location.product_scope {
            let longest = longest.entry(scope).or_insert(index);
            if activity.duration() > activities[*longest].duration() {
                *longest = index;
            }
        }
    }
    for (scope, index) in longest {
        let product =
            trace.scopes[scope as usize].product.map(|product| trace.products[product as usize]);
        least_times[index] =
            product.and_then(|product| least_ns(product, activities[index].class.role, peaks));
    }
    least_times
}

fn least_ns(product: Product, role: KernelRole, peaks: &Peaks) -> Option<f64> {
    let flop_rate = if role == KernelRole::Fp32Matmul {
        peaks.fp32_rate()?
    } else {
        // Tensor Cores take TF32 at half the rate of 16 bits, and 8 bits at twice the rate.
        peaks.bf16_rate()? * 2.0 / product.element_bytes
    };
    Some(1e9 * (product.flops / flop_rate).max(product.bytes / peaks.memory_rate()?))
}
