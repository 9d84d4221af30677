//! The untimed kernels of a native workload: those that prepare its inputs, and its references.

use std::collections::{BTreeMap, BTreeSet};

use super::{Oracle, Resolver};
use crate::catalog::format::workload::UNQUANTIZED;
use crate::catalog::plan::{Candidate, QuantizedReference, Variant};
use crate::catalog::syntax::expr::Expr;
use crate::catalog::syntax::yaml::child_pointer;
use crate::support::diagnostic::Place;

impl Resolver<'_> {
    pub(super) fn native_oracle(&mut self) -> Option<Oracle> {
        let workload = self.workload;
        let prepare = (workload.prepare.iter().enumerate()).map(|(index, kernel)| {
            self.check_writes(kernel);
            self.reference(kernel, workload.at(format!("/prepare/{index}")))
        });
        let prepare: Option<Vec<_>> = prepare.collect();
        let reference = self.reference(&workload.reference, workload.at("/reference"));
        let cpu_reference =
            self.cpu_reference(&workload.cpu_reference, workload.at("/cpu_reference"));
        Some(Oracle { prepare: prepare?, reference: reference?, cpu_reference: cpu_reference? })
    }

    /// Only those in use, so that adding one neither slows other experiments nor makes them stale.
    pub(super) fn quantized_references(
        &mut self,
        variants: &[Variant],
    ) -> Option<BTreeMap<String, QuantizedReference>> {
        let workload = self.workload;
        let used: BTreeSet<_> = variants.iter().flat_map(|it| &it.checked_against).collect();
        let mut references = BTreeMap::new();
        for name in used {
            let written = workload.quantized_references.get(name)?;
            let pointer = child_pointer("/quantized_references", name);
            let at = |key| workload.at(format!("{pointer}/{key}"));
            let reference = QuantizedReference {
                reference: self.reference(&written.reference, at("reference"))?,
                cpu_reference: self.cpu_reference(&written.cpu_reference, at("cpu_reference"))?,
                tolerance: written.tolerance,
                max_error: written.max_error,
            };
            references.insert(name.clone(), reference);
        }
        Some(references)
    }

    /// The quantized reference that a `checked_against` names, if it names one.
    pub(super) fn checked_against(&mut self, written: Option<&str>, at: &Place) -> Option<String> {
        let name = written.filter(|&name| name != UNQUANTIZED)?;
        let known = &self.workload.quantized_references;
        if !known.contains_key(name) {
            let choices = known.keys().map(String::as_str).chain([UNQUANTIZED]);
            self.unknown(at.clone(), "quantized reference", name, choices);
            return None;
        }
        Some(name.to_owned())
    }

    fn cpu_reference(&mut self, kernel: &str, at: Place) -> Option<Candidate> {
        let reference = self.reference(kernel, at.clone())?;
        if reference.steps.iter().any(|step| !step.build.library) {
            self.error(at, "the CPU reference is a host function, with no `grid`");
        }
        Some(reference)
    }

    fn check_writes(&mut self, kernel: &str) {
        let Some((kernel, at)) = self.kernel(kernel) else { return };
        let mut inputs: Vec<&str> = kernel.args.iter().filter_map(Expr::as_text).collect();
        inputs.retain(|name| self.workload.inputs.contains_key(*name));
        for name in kernel.writes.iter().filter(|name| !inputs.contains(&name.as_str())) {
            self.unknown(at.clone(), "input of `args`", name, &inputs);
        }
    }
}
