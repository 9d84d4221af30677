//! CuTe DSL. A host function becomes a library that launches its own kernels.

use std::process::Command;

use anyhow::Result;

use super::{Backend, CompileTask, HarnessFile, Outputs, Sample, exporter, specific_target};
use crate::catalog::ArchitectureId;
use crate::catalog::plan::Build;

const EXPORTER: HarnessFile = HarnessFile {
    name: "export_cute.py",
    text: include_str!("../../../../harness/export_cute.py"),
};
const PORTABLE_EXPORTER: HarnessFile = HarnessFile {
    name: "export_cute_portable.py",
    text: include_str!("../../../../harness/export_cute_portable.py"),
};

pub struct Cute;

impl Cute {
    fn run_script(&self, task: &CompileTask, script: &HarnessFile) -> Result<Command> {
        let mut python = exporter::command(task, script, self.outputs(task.build).program)?;
        python.env("CUTE_DSL_ARCH", specific_target(task.architecture));
        Ok(python)
    }
}

impl Backend for Cute {
    fn harness_files(&self) -> &'static [HarnessFile] {
        &[exporter::REQUEST_READER, EXPORTER]
    }

    fn type_extension(&self, build: &Build) -> Option<&'static HarnessFile> {
        exporter::type_extension(build)
    }

    fn options(&self, _build: &Build, architecture: &ArchitectureId) -> Vec<String> {
        vec![specific_target(architecture)]
    }

    fn command(&self, task: &CompileTask) -> Result<Command> {
        self.run_script(task, &EXPORTER)
    }

    fn portable_exporter(&self) -> Option<&'static HarnessFile> {
        Some(&PORTABLE_EXPORTER)
    }

    fn portable_command(&self, task: &CompileTask) -> Result<Command> {
        self.run_script(task, &PORTABLE_EXPORTER)
    }

    fn outputs(&self, _build: &Build) -> Outputs {
        Outputs {
            program: "kernel.so",
            device_code: Some("device.cubin"),
            host_code: Some("kernel.o"),
        }
    }

    fn oldest_architecture(&self) -> u32 {
        80
    }

    fn sample(&self) -> Sample {
        Sample {
            file_name: "scale.py",
            source: include_str!("../../../../templates/new/cute_dsl.py"),
            kernel_yaml: include_str!("../../../../templates/new/cute_dsl.yaml"),
        }
    }
}
