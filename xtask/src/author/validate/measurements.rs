//! Stored results are filed under the right device and experiment, and are fresh.

use crate::catalog::format::device::{Device, folder_of_id};
use crate::catalog::format::measurement::Gpu;
use crate::catalog::{Catalog, ExperimentId, Planned};
use crate::support::diagnostic::{Diagnostics, Place, Severity};

const MOST_NOTES_FOR_A_DEVICE: usize = 3;

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    for ((device_id, id), stored) in &catalog.measurements {
        let at = Place::File(ExperimentId::as_written(id).measurement_path(device_id));
        check_device(catalog, device_id, &stored.run.gpu, at.clone(), faults);
        check_experiment(catalog, id, &stored.experiment, at, faults);
    }
    for ((device_id, id), stored) in &catalog.counters {
        let at = Place::File(ExperimentId::as_written(id).counters_path(device_id));
        check_device(catalog, device_id, &stored.run.gpu, at.clone(), faults);
        check_experiment(catalog, id, &stored.experiment, at, faults);
    }
    if catalog.own.is_some() {
        for experiment in catalog.experiments.values() {
            check_own_freshness(catalog, experiment, faults);
        }
        return;
    }
    let others = catalog.measured_devices().into_iter().filter(|device| !device.reference);
    for device in catalog.reference_device().into_iter().chain(others) {
        check_freshness(catalog, device, faults);
    }
}

fn check_device(
    catalog: &Catalog,
    filed_under: &str,
    gpu: &Gpu,
    at: Place,
    faults: &mut Diagnostics,
) {
    let Some(device) = catalog.measuring_devices().find(|device| device.id == filed_under) else {
        if !catalog.has_unreadable("knowledge/devices/") {
            let known = catalog.devices.iter().map(|device| &device.id);
            faults.unknown(at, "device", folder_of_id(filed_under), known);
        }
        return;
    };
    if !device.driver_names.contains(&gpu.name) {
        faults
            .error(at, format!("this was measured on `{}`, not on the {}", gpu.name, device.model));
    }
}

fn check_experiment(
    catalog: &Catalog,
    filed_under: &str,
    id: &str,
    at: Place,
    faults: &mut Diagnostics,
) {
    if id != filed_under {
        faults.error(at, format!("this is a measurement of `{id}`, not of `{filed_under}`"));
    } else if !catalog.experiments.contains_key(id) && !catalog.is_unreadable_experiment(id) {
        // An upgrade may take away a built-in experiment that a user has measured.
        let severity = if catalog.own.is_some() { Severity::Note } else { Severity::Error };
        faults
            .add(severity, at, format!("stray file: there is no experiment `{id}`"))
            .help("remove it");
    }
}

/// A user's experiment needs one fresh run, on any GPU. Counters and built-in experiments are
/// measured at will.
fn check_own_freshness(catalog: &Catalog, experiment: &Planned, faults: &mut Diagnostics) {
    let Planned { id, spec, .. } = experiment;
    let help = format!("run `casebook evidence --gpu {id}`");
    let is_own = catalog.is_own_experiment(id);
    let mut records = catalog.records(id);
    records.retain(|record| record.device.owner().is_some());
    if is_own && records.is_empty() && spec.limit.is_none() {
        faults
            .add(Severity::Warning, spec.at("/title"), format!("missing measurement of `{id}`"))
            .help(&help);
    }
    for (index, record) in records.iter().enumerate().filter(|(_, record)| record.is_stale()) {
        let is_quoted = is_own && index == 0;
        let severity = if is_quoted { Severity::Warning } else { Severity::Note };
        let at = Place::File(id.measurement_path(&record.device.id));
        let message = format!("stale measurement of `{id}` on the {}", record.device.model);
        faults.add(severity, at, message).help(format!("{help} on that GPU"));
    }
}

fn check_freshness(catalog: &Catalog, device: &Device, faults: &mut Diagnostics) {
    let mut problems = Vec::new();
    for experiment in catalog.experiments.values() {
        if is_expected_on(catalog, device, experiment)
            && let Some(problem) = missing_or_stale(catalog, device, experiment)
        {
            problems.push((experiment, problem));
        }
    }
    let severity = if device.reference { Severity::Warning } else { Severity::Note };
    // A note for each would bury the errors and warnings.
    let shown = if device.reference { problems.len() } else { MOST_NOTES_FOR_A_DEVICE };
    for (index, (experiment, problem)) in problems.iter().take(shown).enumerate() {
        let Planned { id, spec, .. } = experiment;
        let mut message = format!("{problem} of `{id}` on the {}", device.model);
        if index + 1 == shown && problems.len() > shown {
            message += &format!(", and {} more are missing or stale", problems.len() - shown);
        }
        let flag = if needs_counters(device, experiment) { " --counters" } else { "" };
        faults
            .add(severity, spec.at("/title"), message)
            .help(format!("run `{} evidence --gpu{flag} {id}` on that GPU", catalog.program()));
    }
}

fn is_expected_on(catalog: &Catalog, device: &Device, experiment: &Planned) -> bool {
    let Planned { id, spec, .. } = experiment;
    let paths = [id.measurement_path(&device.id), id.counters_path(&device.id)];
    let is_corrupt = paths.iter().any(|path| catalog.unreadable.contains(path));
    // A limit's result is kept with every run, and has no file of its own.
    !is_corrupt && spec.limit.is_none() && experiment.skip_reason(&device.architecture).is_none()
}

fn missing_or_stale(
    catalog: &Catalog,
    device: &Device,
    experiment: &Planned,
) -> Option<&'static str> {
    let key = (device.id.clone(), experiment.id.to_string());
    let Some(measurement) = catalog.measurements.get(&key) else {
        let is_needed = device.reference || experiment.spec.self_test.is_none();
        return is_needed.then_some("missing measurement");
    };
    if !catalog.is_fresh(measurement.stamp()) {
        return Some("stale measurement");
    }
    if catalog.lacks_timelines(&device.id, experiment) {
        return Some("missing timelines");
    }
    match catalog.counters.get(&key) {
        None if needs_counters(device, experiment) => Some("missing counters"),
        Some(counters) if !catalog.is_fresh(counters.stamp()) => Some("stale counters"),
        _ => None,
    }
}

fn needs_counters(device: &Device, experiment: &Planned) -> bool {
    device.reference && experiment.is_profiled()
}
