//! What sets a claim's two variants apart, and which of that its listings fail to show.

use indexmap::{IndexMap, IndexSet};

use crate::catalog::format::entry::Claim;
use crate::catalog::plan::{Build, Step, Variant};
use crate::catalog::syntax::expr::Names;
use crate::catalog::syntax::kernel_source::{code_only, identifiers};
use crate::catalog::{Catalog, Planned};

/// The two variants of a claim.
#[derive(Clone, Copy)]
pub struct Switch<'a> {
    claim: &'a Claim,
    pub experiment: &'a Planned,
    pub before: &'a Variant,
    pub after: &'a Variant,
}

/// A launch that both variants make of one kernel.
#[derive(Clone, Copy)]
pub struct SharedKernel<'a> {
    pub before: &'a Step,
    pub after: &'a Step,
}

/// A difference that no listing shows.
pub enum Hidden<'a> {
    /// It is compiled in, and no listing of that kernel names it.
    Param { name: &'a str, build: &'a Build },
    /// Only this variant launches it, and no listing comes from its source.
    Kernel { variant: &'a str, build: &'a Build },
}

impl<'a> Switch<'a> {
    /// `None` if the claim names something that the catalog lacks.
    pub fn of(catalog: &'a Catalog, claim: &'a Claim) -> Option<Self> {
        let experiment = catalog.experiments.get(&claim.experiment)?;
        let before = experiment.plan.variant(&claim.before)?;
        let after = experiment.plan.variant(&claim.after)?;
        Some(Self { claim, experiment, before, after })
    }

    /// Pairs a kernel's first launches, then its second ones, for as long as both variants have one.
    pub fn shared_kernels(self) -> impl Iterator<Item = SharedKernel<'a>> {
        let mut unpaired = Vec::from_iter(steps(self.after));
        steps(self.before).iter().filter_map(move |before| {
            let position = unpaired.iter().position(|after| is_same_kernel(before, after))?;
            Some(SharedKernel { before, after: unpaired.remove(position) })
        })
    }

    /// The sizes of the first target that compares these two variants, and those of the reference
    /// device.
    pub fn example_sizes(self, catalog: &Catalog) -> Names {
        let is_of_these =
            |before: &str, after: &str| before == self.claim.before && after == self.claim.after;
        let case = self.claim.comparisons().find(|case| is_of_these(case.before, case.after));
        let shape = case.and_then(|comparison| self.experiment.plan.shape(&comparison.case.shape));
        let Some(shape) = shape else { return Names::new() };
        match catalog.reference_device() {
            Some(device) => catalog.names_at(shape, &device.architecture),
            None => shape.shape.sizes.clone().into_iter().collect(),
        }
    }

    /// The page prints the launch arithmetic and the compiler's options by itself, so those are
    /// never hidden.
    pub fn hidden(self, catalog: &Catalog) -> Vec<Hidden<'a>> {
        let mut hidden = Vec::new();
        for (variant, other) in [(self.before, self.after), (self.after, self.before)] {
            for step in first_launches(variant) {
                let is_shared = launches_kernel_of(other, step);
                if !is_shared && self.listed_code(catalog, &step.build).is_empty() {
                    hidden.push(Hidden::Kernel { variant: &variant.name, build: &step.build });
                }
            }
        }
        let (before, after) = (param_values(self.before), param_values(self.after));
        let shared =
            first_launches(self.after).filter(|step| launches_kernel_of(self.before, step));
        for Step { build, .. } in shared {
            let code = self.listed_code(catalog, build);
            for name in build.params.keys() {
                let (Some(before), Some(after)) = (before.get(&**name), after.get(&**name)) else {
                    continue;
                };
                // Tuning both sides alike is not the switch, even if their ranges differ.
                let is_tuned = self.before.searches(name) && self.after.searches(name);
                let is_shown = is_compiler_option(build, name)
                    || identifiers(&code).any(|word| word.eq_ignore_ascii_case(name));
                if before != after && !is_tuned && !is_shown {
                    hidden.push(Hidden::Param { name, build });
                }
            }
        }
        hidden
    }

    /// The claim's listings from this kernel's source and its imports, without comments.
    fn listed_code(self, catalog: &Catalog, build: &Build) -> String {
        let Some(files) = self.experiment.imports.get(&build.source) else { return String::new() };
        let regions = self.claim.code.iter().flat_map(|listing| catalog.region(&listing.region));
        let of_kernel = regions.filter(|(file, _)| files.contains(&file.path));
        of_kernel.map(|(file, code)| code_only(&file.path, &code) + "\n").collect()
    }
}

/// Those of its first candidate. The others launch the same kernels, unless it has `alternatives`.
pub fn steps(variant: &Variant) -> &[Step] {
    variant.candidates.first().map_or(&[], |candidate| &candidate.steps)
}

fn is_same_kernel(one: &Step, other: &Step) -> bool {
    one.build.source == other.build.source && one.build.function == other.build.function
}

fn launches_kernel_of(variant: &Variant, step: &Step) -> bool {
    steps(variant).iter().any(|other| is_same_kernel(step, other))
}

/// One step for each of the variant's kernels.
fn first_launches(variant: &Variant) -> impl Iterator<Item = &Step> {
    let steps = steps(variant);
    let is_first = |&(position, step): &(usize, &Step)| {
        !steps[..position].iter().any(|earlier| is_same_kernel(earlier, step))
    };
    steps.iter().enumerate().filter(is_first).map(|(_, step)| step)
}

/// Each parameter has one value, or several if the variant searches for the fastest.
pub fn param_values(variant: &Variant) -> IndexMap<&str, IndexSet<String>> {
    let mut values: IndexMap<&str, IndexSet<String>> = IndexMap::new();
    for (name, value) in variant.candidates.iter().flat_map(|candidate| &candidate.params) {
        values.entry(name).or_default().insert(value.to_string());
    }
    values
}

/// The step's parameters, less those that the variant searches.
pub fn fixed_params(variant: &Variant, step: &Step) -> Names {
    let params = step.build.params.iter().chain(&step.launch_params);
    let fixed = params.filter(|(name, _)| !variant.searches(name));
    fixed.map(|(name, value)| (name.clone(), value.as_number())).collect()
}

fn is_compiler_option(build: &Build, param: &str) -> bool {
    build.language.properties().compiler_options.is_some_and(|options| {
        options.hints.contains(&param) || options.flags.iter().any(|flag| flag.param == param)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variant_against_itself_pairs_each_launch_with_itself() {
        let catalog = Catalog::load(env!("CARGO_MANIFEST_DIR").as_ref(), &mut Default::default());
        let mut repeating_variants = 0;
        for claim in catalog.articles().flat_map(|article| article.claims()) {
            let switch = Switch::of(&catalog, claim).unwrap();
            for variant in &switch.experiment.plan.variants {
                let mirror = Switch { before: variant, after: variant, ..switch };
                let alike =
                    mirror.shared_kernels().filter(|pair| std::ptr::eq(pair.before, pair.after));
                let launches = steps(variant).len();
                assert_eq!(alike.count(), launches, "{} of {}", variant.name, claim.experiment);
                repeating_variants += usize::from(first_launches(variant).count() < launches);
            }
        }
        assert!(repeating_variants > 0);
    }
}
