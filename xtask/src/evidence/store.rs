//! Files results under `knowledge/measurements/`. Nothing else writes there.

use anyhow::{Context, Result, ensure};

use super::results::{Outcome, Results, Status};
use super::timelines;
use crate::catalog::format::device::Device;
use crate::catalog::format::measurement::{Gpu, Measurement};
use crate::catalog::syntax::sealed::Sealed;
use crate::catalog::{Catalog, ExperimentId};

pub fn device_of<'a>(catalog: &'a Catalog, gpu: &Gpu) -> Result<&'a Device> {
    catalog.device_named(&gpu.name).map(|device| catalog.for_new_results(device)).with_context(
        || {
            format!(
                "no file in knowledge/devices/ has `{}` among its `driver_names`; add one",
                gpu.name
            )
        },
    )
}

/// Stores every measurement in `results`, or none if any comes from other sources.
pub fn import(catalog: &Catalog, results: &Results) -> Result<usize> {
    let device = device_of(catalog, &results.gpu)?;
    check_sources(catalog, results)?;
    for outcome in &results.outcomes {
        store(catalog, device, outcome)?;
    }
    Ok(results.measurements().count())
}

pub(crate) fn check_sources(catalog: &Catalog, results: &Results) -> Result<()> {
    let foreign = results.measurements().filter(|times| !catalog.is_fresh(times.stamp()));
    let foreign: Vec<&str> = foreign.map(|times| times.experiment.as_str()).collect();
    ensure!(
        foreign.is_empty(),
        "it was measured from other sources than this catalog has for {}; pack and run again, \
         or name the unchanged experiments to import those alone",
        foreign.join(", ")
    );
    Ok(())
}

/// Whether the stored run of the same kernels has a shape that this one lacks, as when another
/// program held the GPU's memory. The stored one then stays.
pub(crate) fn is_partial(catalog: &Catalog, device: &Device, times: &Measurement) -> bool {
    let stored = catalog.measurements.get(&(device.id.clone(), times.experiment.clone()));
    stored.is_some_and(|stored| {
        catalog.ran_the_same(times.stamp(), stored.stamp())
            && stored.cases.iter().any(|case| times.case(&case.shape).is_none())
    })
}

pub fn store(catalog: &Catalog, device: &Device, outcome: &Outcome) -> Result<()> {
    let Status::Measured { times, counters } = &outcome.status else { return Ok(()) };
    if is_partial(catalog, device, times) {
        return Ok(());
    }
    let id = ExperimentId::as_written(&times.experiment);
    let mut times = times.clone();
    timelines::summarize(catalog, &mut times)?;
    if let Some(replaced) = catalog.measurements.get(&(device.id.clone(), id.to_string()))
        && catalog.ran_the_same(times.stamp(), replaced.stamp())
    {
        times.remember(&Measurement { hash: times.hash.clone(), ..replaced.clone() });
    }
    times.write(&catalog.root.join(id.measurement_path(&device.id)))?;
    if let Some(counters) = counters {
        counters.write(&catalog.root.join(id.counters_path(&device.id)))?;
    }
    Ok(())
}
