//! PyTorch. Nothing is compiled: a callable's sources are checked, and go to the GPU host as text.

use std::process::Command;

use anyhow::Result;

use super::{Backend, CompileTask, HarnessFile, Outputs, Sample, exporter};
use crate::catalog::ArchitectureId;
use crate::catalog::plan::Build;

const EXPORTER: HarnessFile = HarnessFile {
    name: "export_pytorch.py",
    text: include_str!("../../../../harness/export_pytorch.py"),
};

pub struct Pytorch;

impl Backend for Pytorch {
    fn harness_files(&self) -> &'static [HarnessFile] {
        &[exporter::REQUEST_READER, EXPORTER]
    }

    fn options(&self, _build: &Build, _architecture: &ArchitectureId) -> Vec<String> {
        Vec::new()
    }

    fn command(&self, task: &CompileTask) -> Result<Command> {
        exporter::command(task, &EXPORTER, self.outputs(task.build).program)
    }

    fn outputs(&self, _build: &Build) -> Outputs {
        Outputs { program: "sources.json", device_code: None, host_code: None }
    }

    /// Only the host's own PyTorch knows what it supports.
    fn oldest_architecture(&self) -> u32 {
        0
    }

    fn has_manual_barriers(&self) -> bool {
        false
    }

    fn sample(&self) -> Sample {
        Sample {
            file_name: "scale.py",
            source: include_str!("../../../../templates/new/pytorch/scale.py"),
            kernel_yaml: include_str!("../../../../templates/new/pytorch/kernel.yaml"),
        }
    }
}
