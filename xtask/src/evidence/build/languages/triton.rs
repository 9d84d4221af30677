//! Triton. A kernel becomes a cubin, and its compiler decides the block and its shared memory.

use std::env;
use std::ffi::OsStr;
use std::process::Command;

use anyhow::Result;

use super::{Backend, CompileTask, HarnessFile, Outputs, Sample, exporter};
use crate::catalog::ArchitectureId;
use crate::catalog::plan::Build;

const EXPORTER: HarnessFile = HarnessFile {
    name: "export_triton.py",
    text: include_str!("../../../../harness/export_triton.py"),
};

/// How the names start of the environment variables that Triton, its LLVM and its `ptxas` obey.
const SETTING_PREFIXES: [&str; 8] =
    ["TRITON_", "DISABLE_", "LLVM_", "MLIR_", "NVPTX_", "PTXAS_", "ALLOW_LHS_TMEM_", "USE_IR_LOC"];

pub struct Triton;

impl Backend for Triton {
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
        // These would change the code in ways that the cache's key does not know of.
        for (name, _) in env::vars_os() {
            if is_compiler_setting(&name) {
                python.env_remove(name);
            }
        }
        python.env("TRITON_CACHE_DIR", task.folder.join("cache"));
        // Line numbers would embed the folder's path.
        python.env("TRITON_DISABLE_LINE_INFO", "1");
        // The default of the pinned version, which warns that it will change.
        python.env("TRITON_DEFAULT_FP_FUSION", "1");
        Ok(python)
    }

    fn outputs(&self, _build: &Build) -> Outputs {
        Outputs { program: "kernel.cubin", device_code: Some("kernel.cubin"), host_code: None }
    }

    fn launch_file(&self) -> Option<&'static str> {
        Some("launch.json")
    }

    fn oldest_architecture(&self) -> u32 {
        80
    }

    fn hopper_feature(&self, build: &Build) -> Option<&'static str> {
        let option = |name: &str| build.params.get(name).map_or(0, |value| value.as_number());
        if !build.descriptors.is_empty() {
            Some("descriptors")
        } else if option("num_ctas") > 1 {
            Some("num_ctas")
        } else if option("launch_pdl") != 0 {
            Some("launch_pdl")
        } else {
            None
        }
    }

    fn has_manual_barriers(&self) -> bool {
        false
    }

    fn sample(&self) -> Sample {
        Sample {
            file_name: "scale.py",
            source: include_str!("../../../../templates/new/triton_kernel.py"),
            kernel_yaml: include_str!("../../../../templates/new/triton_kernel.yaml"),
        }
    }
}

fn is_compiler_setting(variable: &OsStr) -> bool {
    SETTING_PREFIXES.iter().any(|prefix| variable.as_encoded_bytes().starts_with(prefix.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variables_that_change_the_code_do_not_reach_the_compiler() {
        for name in ["TRITON_DEBUG", "DISABLE_MMA_V3", "DISABLE_LLVM_OPT", "PTXAS_OPTIONS"] {
            assert!(is_compiler_setting(name.as_ref()), "{name}");
        }
        for name in ["PATH", "HOME", "LD_LIBRARY_PATH"] {
            assert!(!is_compiler_setting(name.as_ref()), "{name}");
        }
    }
}
