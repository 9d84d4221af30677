//! The `--arch` of the commands that compile.

use anyhow::{Context, Result};

use super::wrong_usage;
use crate::catalog::format::device::Vendor;
use crate::catalog::{ArchitectureId, Catalog};

/// With no names, the reference device's.
pub fn named(catalog: &Catalog, names: &[String]) -> Result<Vec<ArchitectureId>> {
    let mut architectures = Vec::new();
    for name in names {
        let Some(limits) = catalog.limits(name) else {
            wrong_usage(&catalog.unknown_architecture(name));
        };
        if limits.family.vendor != Vendor::Nvidia {
            wrong_usage(&format!("`{name}` is not one of NVIDIA's, and the kernels need CUDA"));
        }
        architectures.push(ArchitectureId::as_written(&limits.architecture.name));
    }
    if architectures.is_empty() {
        let device =
            catalog.reference_device().context("no device is the reference; pass `--arch`")?;
        architectures.push(device.architecture_id());
    }
    architectures.sort();
    architectures.dedup();
    Ok(architectures)
}
