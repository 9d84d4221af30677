//! Writes the file of a GPU that the catalog does not know, from what its driver reported.

use anyhow::{Context, Result};
use serde_json::json;

use crate::catalog::Catalog;
use crate::catalog::format::measurement::Gpu;
use crate::catalog::format::{FORMAT, id_from};
use crate::support::atomic_file::write_atomically;
use crate::support::text::MIB;

const KIB: u32 = 1024;
const REGISTER_BYTES: u32 = 4;
/// Words of the driver's name that people leave out.
const BRANDS: [&str; 3] = ["NVIDIA", "GeForce", "Tesla"];

/// Gives the file's path from the catalog's root. No file is ever replaced.
pub fn write(catalog: &Catalog, gpu: &Gpu) -> Result<String> {
    let sizes = gpu.sizes.with_context(|| {
        format!(
            "no file in knowledge/devices/ has `{}` among its `driver_names`; add one",
            gpu.name
        )
    })?;
    let words: Vec<&str> =
        gpu.name.split_whitespace().filter(|word| !BRANDS.contains(word)).collect();
    let model = if words.is_empty() { "GPU".to_owned() } else { words.join(" ") };
    let id = free_id(catalog, &model);
    let mut device = json!({
        "format": FORMAT,
        "id": id,
        "model": model,
        "name": gpu.name,
        "vendor": "nvidia",
        "architecture": gpu.architecture,
        "driver_names": [gpu.name],
        "units": gpu.sms,
        "l2_mib": tenths(gpu.l2_bytes as f64 / MIB as f64),
        "memory_gb": tenths(sizes.memory_bytes as f64 / (1024 * MIB) as f64),
        "note": "These figures are the driver's. The peak bandwidth is its memory clock times the width of its bus.",
    });
    if let Some(rate) = sizes.peak_bytes_per_s {
        device["peaks"] = json!({"memory_gb_per_s": (rate as f64 / 1e9).round()});
    }
    if catalog.limits(&gpu.architecture).is_none() {
        device["registers_kib_per_unit"] = json!(sizes.registers_per_sm / (KIB / REGISTER_BYTES));
        device["shared_kib_per_unit"] = json!(sizes.shared_bytes_per_sm / KIB);
    }
    // A line of JSON is YAML too, with every string quoted.
    let fields = device.as_object().into_iter().flatten();
    let yaml: String = fields.map(|(key, value)| format!("{key}: {value}\n")).collect();
    let path = path_of(&id);
    write_atomically(&catalog.root.join(&path), yaml.as_bytes())?;
    Ok(path)
}

fn free_id(catalog: &Catalog, model: &str) -> String {
    let plain =
        Some(id_from(model)).filter(|id| !id.is_empty()).unwrap_or_else(|| "gpu".to_owned());
    let (mut id, mut number) = (plain.clone(), 1);
    while catalog.files.contains(&path_of(&id)) {
        number += 1;
        id = format!("{plain}-{number}");
    }
    id
}

fn path_of(id: &str) -> String {
    format!("knowledge/devices/{id}.yaml")
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
