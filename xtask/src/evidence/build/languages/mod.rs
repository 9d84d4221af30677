//! What the harness needs of each kernel language. A new language is one more module here.

mod cuda;
mod cute;
mod cutile;
mod cutlass;
mod exporter;
mod nvcc;
mod pytorch;
mod triton;

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::toolchain::{PythonVersion, Tools};
use crate::catalog::ArchitectureId;
use crate::catalog::format::Language;
use crate::catalog::plan::Build;
use crate::evidence::gpu::Value;

pub(crate) fn backend(language: Language) -> &'static dyn Backend {
    match language {
        Language::CutileDsl => &cutile::Cutile,
        Language::CuteDsl => &cute::Cute,
        Language::CudaCpp => &cuda::BACKEND,
        Language::CutlassCpp => &cutlass::BACKEND,
        Language::Triton => &triton::Triton,
        Language::Pytorch => &pytorch::Pytorch,
    }
}

pub(crate) trait Backend: Sync {
    /// Files of the harness that are put beside the kernel's sources.
    fn harness_files(&self) -> &'static [HarnessFile];

    /// One more such file, for a build with types that those do not know. They cannot be taught:
    /// an edit changes every build's key, and a measurement is then fresh only on a machine that
    /// compiles the same host code.
    fn type_extension(&self, _build: &Build) -> Option<&'static HarnessFile> {
        None
    }

    /// The compiler's options that hold no path of this machine. They are part of the cache's key.
    fn options(&self, build: &Build, architecture: &ArchitectureId) -> Vec<String>;

    /// What to run in `task.folder`, where the sources and the harness's files already are.
    fn command(&self, task: &CompileTask) -> Result<Command>;

    /// For a compiler that tunes host code to the building machine: a script to run in place of
    /// its exporter, whose library runs on any processor of the family.
    fn portable_exporter(&self) -> Option<&'static HarnessFile> {
        None
    }

    /// Like [`Self::command`], with that script.
    fn portable_command(&self, task: &CompileTask) -> Result<Command> {
        self.command(task)
    }

    /// The files that the command leaves in that folder.
    fn outputs(&self, build: &Build) -> Outputs;

    /// For a compiler that decides the launch: the file in which it leaves a `CompiledLaunch`.
    fn launch_file(&self) -> Option<&'static str> {
        None
    }

    /// The kernel that `new` starts from.
    fn sample(&self) -> Sample;

    /// The lowest compute capability that the compiler builds for.
    fn oldest_architecture(&self) -> u32;

    /// What the build asks for that came with Hopper, in the words of its YAML.
    fn hopper_feature(&self, _build: &Build) -> Option<&'static str> {
        None
    }

    fn oldest_python(&self) -> PythonVersion {
        PythonVersion::OLDEST
    }

    /// What the calling convention puts after the pointer of a buffer with these extents.
    fn buffer_arguments(&self, _build: &Build, _extents: &[usize]) -> Result<Vec<Value>> {
        Ok(Vec::new())
    }

    /// Set if a buffer is passed with its extents and strides.
    fn array_convention(&self, _build: &Build) -> Option<ArrayConvention> {
        None
    }

    /// Whether the compiler derives the signature from `args`, so that the two cannot disagree.
    fn generates_signature(&self) -> bool {
        false
    }

    /// Whether barriers are the kernel author's work, and not the compiler's.
    fn has_manual_barriers(&self) -> bool {
        true
    }
}

pub(crate) struct HarnessFile {
    pub name: &'static str,
    pub text: &'static str,
}

pub(crate) struct CompileTask<'a> {
    pub build: &'a Build,
    pub architecture: &'a ArchitectureId,
    pub tools: &'a Tools,
    pub folder: &'a Path,
}

pub(crate) struct Outputs {
    /// The cubin, library or Python sources that the worker loads.
    pub program: &'static str,
    /// The cubin with its kernels, unless they are chosen as it runs.
    pub device_code: Option<&'static str>,
    /// For a library: the object file with its host code.
    pub host_code: Option<&'static str>,
}

pub(crate) struct ArrayConvention {
    /// Whether extents and strides have 64 bits, or else 32.
    pub wide_indices: bool,
    /// Whether the compiler takes each row to be a multiple of 16 bytes.
    pub aligned_rows: bool,
}

pub(crate) struct Sample {
    pub file_name: &'static str,
    pub source: &'static str,
    /// Its item of the workload's `kernels`.
    pub kernel_yaml: &'static str,
}

/// From Hopper on, instructions such as wgmma need the target with an `a`.
fn specific_target(architecture: &ArchitectureId) -> String {
    match architecture.compute_capability() {
        Some(90..) => format!("{architecture}a"),
        _ => architecture.to_string(),
    }
}
