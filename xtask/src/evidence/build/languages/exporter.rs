//! Runs a Python DSL's compiler through a script of `xtask/harness/`.

use std::fs;
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use super::{CompileTask, HarnessFile, backend};
use crate::catalog::SHARED_PYTHON;
use crate::catalog::format::workload::Dtype;
use crate::catalog::plan::{Argument, Build};

/// The module through which every script reads the request that is written here.
pub const REQUEST_READER: HarnessFile = HarnessFile {
    name: "build_request.py",
    text: include_str!("../../../../harness/build_request.py"),
};
const REQUEST: &str = "request.json";
const TYPE_EXTENSION: HarnessFile = HarnessFile {
    name: "export_more_types.py",
    text: include_str!("../../../../harness/export_more_types.py"),
};
/// Those of the buffers that the scripts know by themselves.
const BASIC_TYPES: [Dtype; 4] = [Dtype::Bf16, Dtype::F16, Dtype::F32, Dtype::I32];

pub fn type_extension(build: &Build) -> Option<&'static HarnessFile> {
    let is_basic = |it: &Argument| BASIC_TYPES.contains(&it.dtype) && !it.is_float_scalar();
    (!build.arguments.iter().all(is_basic)).then_some(&TYPE_EXTENSION)
}

pub fn command(task: &CompileTask, script: &HarnessFile, program: &str) -> Result<Command> {
    let CompileTask { build, architecture, tools, folder } = task;
    let extra = build.extra.as_ref().and_then(|name| tools.extra_folder(name));
    let request = json!({
        "source": folder.join(&build.source).to_string_lossy(),
        "function": build.function,
        "arch": architecture.to_string(),
        "extra": extra.map(|folder| folder.to_string_lossy()),
        "params": build.params,
        "arguments": build.arguments,
        "multiples": build.multiples,
        "descriptors": build.descriptors,
        "out": folder.join(program).to_string_lossy(),
    });
    fs::write(folder.join(REQUEST), request.to_string())?;
    let mut python = tools.python();
    python.env("PYTHONPATH", folder.join(SHARED_PYTHON));
    python.args(backend(build.language).type_extension(build).map(|file| file.name));
    python.args([script.name, REQUEST]);
    Ok(python)
}
