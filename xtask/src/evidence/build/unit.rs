//! One build for one architecture, cached by its content.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fmt, fs};

use anyhow::Result;
use serde_json::json;

use super::inspect::inspect;
use super::languages::{CompileTask, backend};
use super::process::output_of;
use super::sections;
use super::toolchain::Tools;
use crate::catalog::format::Language;
use crate::catalog::plan::{Build, describe};
use crate::catalog::syntax::kernel_source::code_only;
use crate::catalog::{ArchitectureId, Catalog, Planned};
use crate::evidence::bundle::Artifact;
use crate::support::atomic_file::write_atomically;
use crate::support::digest::digest;
use crate::support::paths::folder_of;

/// Raised to empty the cache, when an artifact is made or inspected in a new way.
const RECIPE: u32 = 2;
pub const RECORD: &str = "artifact.json";
const SUPPORT: &str = "support.cu";
/// Kept beside the program for whoever wants to read it, if the compiler leaves it.
const PTX: &str = "device.ptx";

pub struct Unit {
    /// A digest of all that goes into it.
    pub key: String,
    /// A digest of its kernel's code and pins alone, without the harness's files and options.
    pub source_hash: String,
    pub build: Build,
    pub architecture: ArchitectureId,
    /// Texts by path. The compiler sees these alone, so nothing outside the key can affect it.
    pub(super) files: BTreeMap<String, String>,
    is_portable: bool,
}

impl Unit {
    pub fn of_kernel(
        catalog: &Catalog,
        experiment: &Planned,
        build: &Build,
        architecture: &ArchitectureId,
    ) -> Self {
        let mut files = BTreeMap::new();
        let backend = backend(build.language);
        for file in backend.harness_files().iter().chain(backend.type_extension(build)) {
            files.insert(file.name.to_owned(), file.text.to_owned());
        }
        let imports = experiment.imports.get(&build.source).into_iter().flatten();
        for file in imports.filter_map(|path| catalog.sources.get(path)) {
            files.insert(file.path.clone(), file.text.clone());
        }
        Self::new(catalog, build.clone(), architecture, files)
    }

    /// The harness's own kernels.
    pub fn of_support(catalog: &Catalog, architecture: &ArchitectureId) -> Self {
        let build = Build {
            language: Language::CudaCpp,
            source: SUPPORT.into(),
            function: "compare".into(),
            params: Default::default(),
            arguments: Vec::new(),
            library: false,
            extra: None,
            multiples: BTreeMap::new(),
            descriptors: BTreeMap::new(),
            setup: false,
        };
        let text = include_str!("../../../harness/support.cu");
        Self::new(catalog, build, architecture, [(SUPPORT.into(), text.into())].into())
    }

    fn new(
        catalog: &Catalog,
        build: Build,
        architecture: &ArchitectureId,
        files: BTreeMap<String, String>,
    ) -> Self {
        let backend = backend(build.language);
        let mut code: BTreeMap<&str, String> =
            files.iter().map(|(path, text)| (path.as_str(), code_only(path, text))).collect();
        let harness = backend.harness_files().iter().chain(backend.type_extension(&build));
        let harness: Vec<_> = harness.map(|file| code.remove(file.name)).collect();
        let source_hash = digest(json!([build, code, build.pins(&catalog.toolchain)]).to_string());
        let options = backend.options(&build, architecture);
        let inputs = json!([RECIPE, source_hash, architecture.to_string(), harness, options]);
        let mut key = digest(inputs.to_string());
        if backend.outputs(&build).device_code.is_none() {
            // The sources themselves are run, and a traceback counts their comments' lines too.
            key = digest(json!([key, files]).to_string());
        }
        Self {
            key,
            source_hash,
            build,
            architecture: architecture.clone(),
            files,
            is_portable: false,
        }
    }

    /// Makes it a unit whose host code runs on other machines too, if it is not one already.
    pub fn make_portable(&mut self) {
        if let Some(script) = backend(self.build.language).portable_exporter() {
            self.key = digest(self.key.clone() + &code_only(script.name, script.text));
            self.files.insert(script.name.to_owned(), script.text.to_owned());
            self.is_portable = true;
        }
    }

    pub fn cached(&self, builds: &Path) -> Option<Artifact> {
        let record = fs::read(builds.join(&self.key).join(RECORD)).ok()?;
        let artifact: Artifact = serde_json::from_slice(&record).ok()?;
        builds.join(&artifact.file).is_file().then_some(artifact)
    }

    pub fn compile(&self, tools: &Tools, builds: &Path) -> Result<Artifact> {
        let scratch = tempfile::tempdir()?;
        let folder = scratch.path();
        for (path, text) in &self.files {
            fs::create_dir_all(folder.join(folder_of(path)))?;
            fs::write(folder.join(path), text)?;
        }
        let (build, architecture) = (&self.build, &self.architecture);
        let backend = backend(build.language);
        let task = CompileTask { build, architecture, tools, folder };
        let mut command = if self.is_portable {
            backend.portable_command(&task)?
        } else {
            backend.command(&task)?
        };
        let started = Instant::now();
        output_of(command.current_dir(folder))?;
        let compile_ms = started.elapsed().as_millis() as u64;

        let outputs = backend.outputs(build);
        let (mut sections_hash, mut binary) = (String::new(), None);
        if let Some(device_code) = outputs.device_code.map(|name| folder.join(name)) {
            let host_code = outputs.host_code.map(|name| folder.join(name));
            let kernel = (!build.library).then_some(build.function.as_str());
            sections_hash = sections::digest_of(&device_code, host_code.as_deref())?;
            binary = inspect(tools, &device_code, kernel)?;
        }
        let mut launch = None;
        if let Some(name) = backend.launch_file() {
            let text = fs::read_to_string(folder.join(name))?;
            launch = Some(serde_json::from_str(&text)?);
            sections_hash = digest(sections_hash + &text);
        }
        let artifact = Artifact {
            file: PathBuf::from(&self.key).join(outputs.program),
            binary,
            compile_ms,
            sections_hash,
            launch,
        };

        let cache = builds.join(&self.key);
        let kept =
            [outputs.program, PTX].into_iter().chain(outputs.device_code).chain(outputs.host_code);
        for name in kept.filter(|name| folder.join(name).exists()) {
            write_atomically(&cache.join(name), &fs::read(folder.join(name))?)?;
        }
        // Last, since it says that the rest is there.
        write_atomically(&cache.join(RECORD), &serde_json::to_vec(&artifact)?)?;
        Ok(artifact)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} for {}", self.build.source, self.architecture)?;
        if !self.build.params.is_empty() {
            write!(f, " ({})", describe(&self.build.params))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::catalog::format::workload::Dtype;
    use crate::evidence::tests::real_catalog;

    fn harness_files_of(experiment: &str) -> BTreeMap<String, String> {
        let experiment = &real_catalog().experiments[experiment];
        let build = &experiment.plan.variants[0].candidates[0].steps[0].build;
        let architecture = ArchitectureId::as_written("sm_90");
        let mut files = Unit::of_kernel(real_catalog(), experiment, build, &architecture).files;
        files.retain(|path, _| !path.starts_with("kernels/"));
        files
    }

    #[test]
    fn only_a_build_with_newer_types_has_their_extension_in_its_key() {
        for (basic, extended) in [
            ("gemm/best-cute", "self-test-types/cute"),
            ("gemm/best-cutile", "self-test-types/cutile"),
            ("gemm/best-triton", "self-test-types/triton"),
            ("copy/limit", "self-test-types/cuda"),
        ] {
            assert_eq!(harness_files_of(basic).len() + 1, harness_files_of(extended).len());
        }
    }

    #[test]
    fn each_exporter_knows_every_data_type() {
        for language in ["cute", "cutile", "triton"] {
            let files = harness_files_of(&format!("self-test-types/{language}"));
            let table = format!("export_{language}.DTYPES |= {{");
            let (_, added) = files["export_more_types.py"].split_once(&table).unwrap();
            let known = added.split('}').next().unwrap().to_owned()
                + &files[&format!("export_{language}.py")];
            for name in Dtype::VARIANTS.iter().map(|dtype| json!(dtype)) {
                assert!(known.contains(&format!("{name}: ")), "{language}: {name}");
            }
        }
    }
}
