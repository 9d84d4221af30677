//! Binds each launch to its kernel, its source and its parameters.

use std::collections::BTreeMap;

use super::{Resolver, promises, python};
use crate::catalog::format::Language;
use crate::catalog::format::experiment::Launch;
use crate::catalog::format::workload::{Buffer, Dtype, Kernel, Params};
use crate::catalog::plan::{Argument, Build, Candidate, Step};
use crate::catalog::syntax::float_argument::FloatArgument;
use crate::catalog::syntax::yaml::child_pointer;
use crate::support::diagnostic::Place;
use crate::support::paths::join_inside;

impl<'a> Resolver<'a> {
    /// One launch of a kernel that writes the workload's outputs as f64.
    pub(super) fn reference(&mut self, kernel: &str, at: Place) -> Option<Candidate> {
        let mut reference =
            self.candidate(&[single_launch(kernel)], &Params::new(), &BTreeMap::new(), &at)?;
        self.needs.extend(&self.kernel(kernel)?.0.needs);
        if reference.pytorch_step().is_some() {
            self.error(
                at,
                "only a workload with `python` takes its reference or inputs from PyTorch",
            );
        }
        for step in &mut reference.steps {
            for (arg, kind) in step.args.iter().zip(&mut step.build.arguments) {
                if arg.as_text().is_some_and(|name| self.workload.outputs.contains_key(name)) {
                    kind.dtype = Dtype::F64;
                }
            }
        }
        Some(reference)
    }

    pub(super) fn candidate(
        &mut self,
        launches: &[Launch],
        params: &Params,
        scratch: &BTreeMap<String, Buffer>,
        at: &Place,
    ) -> Option<Candidate> {
        let steps = launches.iter().map(|launch| self.step(launch, params, scratch, at));
        let steps: Vec<Step> = steps.collect::<Option<_>>()?;
        let is_alone = steps.len() == 1 && scratch.is_empty();
        if !is_alone && steps.iter().any(|step| step.build.language == Language::Pytorch) {
            self.error(
                at.clone(),
                "a PyTorch callable must be its variant's only launch, with no `scratch`",
            );
        }
        let mut all_params = Params::new();
        for step in &steps {
            all_params.extend(step.build.params.clone());
            all_params.extend(step.launch_params.clone());
        }
        let given = params.keys().chain(launches.iter().flat_map(|launch| launch.params.keys()));
        for name in given.filter(|name| !all_params.contains_key(*name)) {
            self.unknown(at.clone(), "parameter", name, all_params.keys());
        }
        all_params.extend(params.clone());
        Some(Candidate { params: all_params, scratch: scratch.clone(), steps })
    }

    /// The experiment's kernel of this name, or else the workload's.
    pub(super) fn kernel(&self, name: &str) -> Option<(&'a Kernel, Place)> {
        let (spec, workload) = (self.spec, self.workload);
        let pointer = child_pointer("/kernels", name);
        let of_experiment = spec.kernels.get(name).map(|kernel| (kernel, spec.at(&pointer)));
        of_experiment
            .or_else(|| workload.kernels.get(name).map(|kernel| (kernel, workload.at(&pointer))))
    }

    fn step(
        &mut self,
        launch: &Launch,
        params: &Params,
        scratch: &BTreeMap<String, Buffer>,
        at: &Place,
    ) -> Option<Step> {
        let (spec, workload) = (self.spec, self.workload);
        let Some((kernel, kernel_at)) = self.kernel(&launch.kernel) else {
            self.unknown(
                at.clone(),
                "kernel",
                &launch.kernel,
                spec.kernels.keys().chain(workload.kernels.keys()),
            );
            return None;
        };
        let source = self.source(&kernel.source, &kernel_at)?;
        let extras = &self.catalog.toolchain.extras;
        if let Some(extra) = kernel.extra.as_ref().filter(|extra| !extras.contains_key(*extra)) {
            self.unknown(kernel_at.clone(), "extra", extra, extras.keys());
        }
        if let Some(fault) =
            kernel_fault(kernel, &source).or(python::kernel_fault(kernel, workload))
        {
            self.error(kernel_at.clone(), fault);
        }
        // The launch's value comes first, then the variant's, then the kernel's default.
        let overridden = |defaults: &Params| -> Params {
            let value =
                |name, default| *launch.params.get(name).or(params.get(name)).unwrap_or(default);
            defaults.iter().map(|(name, default)| (name.clone(), value(name, default))).collect()
        };
        let arguments = kernel.args.iter().map(|arg| {
            let buffers = [scratch, &workload.inputs, &workload.outputs];
            match buffers.iter().find_map(|buffers| buffers.get(arg.as_text()?)) {
                Some(buffer) => Argument { dtype: buffer.dtype, rank: buffer.shape.len() },
                None if FloatArgument::of(arg).is_some() => Argument { dtype: Dtype::F32, rank: 0 },
                None => Argument { dtype: Dtype::I32, rank: 0 },
            }
        });
        let arguments: Vec<Argument> = arguments.collect();
        let build_params = overridden(&kernel.params);
        let descriptors = match promises::descriptors(kernel, &build_params, &arguments) {
            Ok(descriptors) => descriptors,
            Err(error) => {
                self.error(kernel_at, format!("{error:#}"));
                return None;
            }
        };
        Some(Step {
            build: Build {
                language: kernel.language,
                source,
                function: kernel.function.clone(),
                params: build_params,
                arguments,
                library: kernel.grid.is_empty(),
                extra: kernel.extra.clone(),
                multiples: promises::multiples(kernel),
                descriptors,
                setup: kernel.setup,
            },
            launch_params: overridden(&kernel.launch_params),
            values: kernel.values.clone().into_iter().collect(),
            args: kernel.args.clone(),
            grid: kernel.grid.clone(),
            block: kernel.block.clone(),
            shared_bytes: kernel.shared_bytes.clone(),
            requires: kernel.requires.clone(),
            stream: launch.stream,
            waits_for: launch.waits_for.clone(),
        })
    }

    /// From the catalog's root, for a path from the workload's folder.
    pub(super) fn source(&mut self, written: &str, at: &Place) -> Option<String> {
        let catalog = self.catalog;
        match join_inside(&format!("kernels/{}", self.folder), written) {
            Some(path) if catalog.sources.contains_key(&path) => return Some(path),
            Some(path) if catalog.unreadable.contains(&path) => self.has_fault = true,
            Some(path) => self.unknown(at.clone(), "source file", &path, catalog.sources.keys()),
            None => self.error(at.clone(), format!("`{written}` leaves the catalog's root")),
        }
        None
    }
}

/// What is wrong with a kernel by the rules of its language.
fn kernel_fault(kernel: &Kernel, source: &str) -> Option<&'static str> {
    let language = kernel.language.properties();
    let (_, extension) = source.rsplit_once('.').unwrap_or_default();
    if !language.source_extensions.contains(&extension) {
        return Some("the source's extension does not fit its language");
    }
    let is_identifier =
        |name: &String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !kernel.params.keys().all(is_identifier) {
        return Some("a parameter's name has letters, digits and `_` only");
    }
    if !language.launch_keys.contains(&kernel.launch_keys()) {
        return Some(language.launch_rule);
    }
    None
}

pub(super) fn single_launch(kernel: &str) -> Launch {
    Launch { kernel: kernel.to_owned(), params: Params::new(), stream: 0, waits_for: Vec::new() }
}
