//! The rules of PyTorch callables, and of a workload that is defined in Python.

use super::{Oracle, Resolver};
use crate::catalog::format::Language;
use crate::catalog::format::workload::{Kernel, PythonWorkload, Workload};
use crate::catalog::plan::{Build, Candidate, Step, Variant};

impl Resolver<'_> {
    pub(super) fn python_oracle(
        &mut self,
        python: &PythonWorkload,
        variants: &[Variant],
    ) -> Option<Oracle> {
        self.refuse_native_keys();
        let inputs = self.python_function(&python.inputs, "/python/inputs");
        let reference = match &python.reference {
            Some(reference) => self.python_function(reference, "/python/reference"),
            None => variants.first().and_then(|first| first.candidates.first()).cloned(),
        };
        Some(Oracle {
            prepare: vec![inputs?],
            reference: reference?,
            cpu_reference: Candidate::default(),
        })
    }

    fn refuse_native_keys(&mut self) {
        let (workload, spec) = (self.workload, self.spec);
        for (key, is_given) in [
            ("inputs", !workload.inputs.is_empty()),
            ("outputs", !workload.outputs.is_empty()),
            ("tolerance", workload.tolerance.norm > 0.0 || workload.tolerance.worst > 0.0),
            ("prepare", !workload.prepare.is_empty()),
            ("reference", !workload.reference.is_empty()),
            ("cpu_reference", !workload.cpu_reference.is_empty()),
            ("quantized_references", !workload.quantized_references.is_empty()),
        ] {
            if is_given {
                let message = format!("a workload with `python` takes no `{key}`");
                self.error(workload.at(format!("/{key}")), message);
            }
        }
        for (key, is_given) in [
            ("limit", spec.limit.is_some()),
            ("self_test", spec.self_test.is_some()),
            ("sustained", !spec.sustained.is_empty()),
        ] {
            if is_given {
                let message = format!("`{key}` is not for a workload with `python`");
                self.error(spec.at(format!("/{key}")), message);
            }
        }
    }

    /// `written` is `FILE.py:FUNCTION`, as the schema has checked.
    fn python_function(&mut self, written: &str, pointer: &str) -> Option<Candidate> {
        let (file, function) = written.rsplit_once(':')?;
        let build = Build {
            language: Language::Pytorch,
            source: self.source(file, &self.workload.at(pointer))?,
            function: function.to_owned(),
            params: Default::default(),
            arguments: Vec::new(),
            library: true,
            extra: None,
            multiples: Default::default(),
            descriptors: Default::default(),
            setup: false,
        };
        let step = Step {
            build,
            launch_params: Default::default(),
            values: Vec::new(),
            args: Vec::new(),
            grid: Vec::new(),
            block: Vec::new(),
            shared_bytes: None,
            requires: Vec::new(),
            stream: 0,
            waits_for: Vec::new(),
        };
        Some(Candidate { steps: vec![step], ..Candidate::default() })
    }
}

pub(super) fn kernel_fault(kernel: &Kernel, workload: &Workload) -> Option<&'static str> {
    let is_in_python = workload.python.is_some();
    if kernel.language != Language::Pytorch {
        if is_in_python {
            return Some("a workload with `python` takes only `pytorch` kernels");
        }
        return kernel.setup.then_some("only a `pytorch` kernel takes `setup`");
    }
    if kernel.extra.is_some() {
        return Some("a `pytorch` kernel takes no `extra`; it imports the GPU host's packages");
    }
    if is_in_python && !kernel.args.is_empty() {
        return Some("this kernel gets what the inputs function returns, and takes no `args`");
    }
    if !is_in_python && kernel.args.is_empty() {
        return Some("missing key `args`: the buffers and integers that it is called with");
    }
    None
}
