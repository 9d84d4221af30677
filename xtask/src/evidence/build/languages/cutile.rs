//! cuTile. A kernel becomes a cubin that takes each array with its shape and strides.

use std::process::Command;

use anyhow::{Context, Result};

use super::{ArrayConvention, Backend, CompileTask, HarnessFile, Outputs, Sample, exporter};
use crate::catalog::ArchitectureId;
use crate::catalog::plan::Build;
use crate::evidence::build::toolchain::PythonVersion;
use crate::evidence::gpu::Value;

const EXPORTER: HarnessFile = HarnessFile {
    name: "export_cutile.py",
    text: include_str!("../../../../harness/export_cutile.py"),
};
/// The parameter by which the exporter gives arrays 64-bit indices.
const WIDE_INDICES: &str = "wide_indices";
const PROMISE_ALIGNMENT: &str = "promise_alignment";

pub struct Cutile;

impl Backend for Cutile {
    fn harness_files(&self) -> &'static [HarnessFile] {
        &[exporter::REQUEST_READER, EXPORTER]
    }

    fn type_extension(&self, build: &Build) -> Option<&'static HarnessFile> {
        exporter::type_extension(build)
    }

    fn options(&self, _build: &Build, _architecture: &ArchitectureId) -> Vec<String> {
        Vec::new()
    }

    fn command(&self, task: &CompileTask) -> Result<Command> {
        let mut python = exporter::command(task, &EXPORTER, self.outputs(task.build).program)?;
        // Its cache in the user's home would hand back a binary that was deleted from ours.
        python.env("CUDA_TILE_CACHE_DIR", "off");
        Ok(python)
    }

    fn outputs(&self, _build: &Build) -> Outputs {
        Outputs { program: "kernel.cubin", device_code: Some("kernel.cubin"), host_code: None }
    }

    fn oldest_architecture(&self) -> u32 {
        80
    }

    fn oldest_python(&self) -> PythonVersion {
        PythonVersion { major: 3, minor: 11 }
    }

    fn buffer_arguments(&self, build: &Build, extents: &[usize]) -> Result<Vec<Value>> {
        let strides = (1..=extents.len()).map(|axis| extents[axis..].iter().product());
        let sizes = extents.iter().copied().chain(strides);
        if convention(build).wide_indices {
            return Ok(sizes.map(|size| Value::Address(size as u64)).collect());
        }
        let narrow = |size| i32::try_from(size).context("a stride needs over 32 bits");
        sizes.map(|size| narrow(size).map(Value::Int)).collect()
    }

    fn array_convention(&self, build: &Build) -> Option<ArrayConvention> {
        Some(convention(build))
    }

    fn generates_signature(&self) -> bool {
        true
    }

    fn has_manual_barriers(&self) -> bool {
        false
    }

    fn sample(&self) -> Sample {
        Sample {
            file_name: "scale.py",
            source: include_str!("../../../../templates/new/cutile_dsl.py"),
            kernel_yaml: include_str!("../../../../templates/new/cutile_dsl.yaml"),
        }
    }
}

fn convention(build: &Build) -> ArrayConvention {
    let flag = |name: &str| build.params.get(name).map(|value| value.as_number() != 0);
    ArrayConvention {
        wide_indices: flag(WIDE_INDICES).unwrap_or(false),
        aligned_rows: flag(PROMISE_ALIGNMENT).unwrap_or(true),
    }
}
