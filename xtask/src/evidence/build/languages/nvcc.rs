//! Compiles C++ to a cubin, or to a library with the harness's entry point.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Backend, CompileTask, HarnessFile, Outputs, Sample, specific_target};
use crate::catalog::ArchitectureId;
use crate::catalog::format::DEVICE_DEBUG;
use crate::catalog::plan::{Argument, Build};
use crate::evidence::build::process::output_of;

const ENTRY_POINT: HarnessFile = HarnessFile {
    name: "entry_point.cuh",
    text: include_str!("../../../../harness/entry_point.cuh"),
};
const ENTRY_POINT_WITH_FLOATS: HarnessFile = HarnessFile {
    name: "entry_point_with_floats.cuh",
    text: include_str!("../../../../harness/entry_point_with_floats.cuh"),
};
/// nvcc names the files that `--keep` leaves after this one.
const MAIN_FILE: &str = "unit.cu";

pub struct Nvcc {
    /// From the folder into which the language's `headers` are installed.
    pub header_folders: &'static [&'static str],
    pub sample_source: &'static str,
}

impl Backend for Nvcc {
    fn harness_files(&self) -> &'static [HarnessFile] {
        &[ENTRY_POINT]
    }

    fn type_extension(&self, build: &Build) -> Option<&'static HarnessFile> {
        (build.library && takes_floats(build)).then_some(&ENTRY_POINT_WITH_FLOATS)
    }

    fn options(&self, build: &Build, architecture: &ArchitectureId) -> Vec<String> {
        let target = specific_target(architecture);
        let mut options =
            ["-O3", "-std=c++17", "--expt-relaxed-constexpr"].map(String::from).to_vec();
        options.push(format!("-gencode=arch={},code={target}", target.replace("sm_", "compute_")));
        for (name, value) in &build.params {
            if name != DEVICE_DEBUG {
                options.push(format!("-D{}={}", name.to_uppercase(), value.as_number()));
            } else if value.as_number() != 0 {
                options.push("-G".into());
            }
        }
        let kind: &[&str] = if build.library {
            &["-shared", "--keep", "-Xcompiler=-fPIC", "-Xlinker=-s,-Bsymbolic"]
        } else {
            &["-cubin"]
        };
        options.extend(kind.iter().map(|option| option.to_string()));
        options
    }

    fn outputs(&self, build: &Build) -> Outputs {
        if build.library {
            Outputs {
                program: "kernel.so",
                device_code: Some("unit.cubin"),
                host_code: Some("unit.o"),
            }
        } else {
            Outputs { program: "kernel.cubin", device_code: Some("kernel.cubin"), host_code: None }
        }
    }

    fn command(&self, task: &CompileTask) -> Result<Command> {
        let CompileTask { build, architecture, tools, folder } = task;
        output_of(Command::new("g++").arg("--version"))
            .ok()
            .context("nvcc needs g++; install it")?;
        // nvcc hands its arguments to a shell, so the source's path travels inside a file.
        fs::write(folder.join(MAIN_FILE), main_file(build))?;
        let mut nvcc = tools.cuda_tool("nvcc");
        nvcc.args(self.options(build, architecture));
        for headers in self.header_folders {
            nvcc.arg("-I").arg(tools.headers().join(headers));
        }
        // These would add options that the cache's key does not know of.
        nvcc.env_remove("NVCC_PREPEND_FLAGS").env_remove("NVCC_APPEND_FLAGS");
        nvcc.arg("-L").arg(tools.cuda_libraries());
        nvcc.args(["-o", self.outputs(build).program, MAIN_FILE]);
        Ok(nvcc)
    }

    fn oldest_architecture(&self) -> u32 {
        75
    }

    fn sample(&self) -> Sample {
        Sample {
            file_name: "scale.cu",
            source: self.sample_source,
            kernel_yaml: include_str!("../../../../templates/new/cpp.yaml"),
        }
    }
}

fn main_file(build: &Build) -> String {
    let Build { source, function, arguments, .. } = build;
    if !build.library {
        return format!("#include \"{source}\"\n");
    }
    let (header, call) = if takes_floats(build) {
        let types: String = arguments.iter().map(|it| format!("{}, ", passed_as(it))).collect();
        (ENTRY_POINT_WITH_FLOATS.name, format!("call_with_floats<{types}void*>"))
    } else {
        let is_pointer: String = arguments.iter().map(|it| format!("{}, ", it.rank > 0)).collect();
        (ENTRY_POINT.name, format!("call<{is_pointer}true>"))
    };
    format!(
        "#include \"{source}\"\n#include \"{header}\"\n\
         extern \"C\" void casebook_launch(void** slots) \
         {{ casebook::{call}({function}, slots); }}\n"
    )
}

fn takes_floats(build: &Build) -> bool {
    build.arguments.iter().any(Argument::is_float_scalar)
}

fn passed_as(argument: &Argument) -> &'static str {
    match argument.rank {
        0 if argument.is_float_scalar() => "float",
        0 => "int",
        _ => "void*",
    }
}
