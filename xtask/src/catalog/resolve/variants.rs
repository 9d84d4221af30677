//! Expands the variants as written, with their sweeps, into those of a plan.

use super::Resolver;
use super::candidate::single_launch;
use crate::catalog::format::experiment::{self, ALTERNATIVE, Alternative, Launch, fill_name};
use crate::catalog::format::is_id;
use crate::catalog::format::workload::{Param, Params};
use crate::catalog::plan::{Candidate, Variant};
use crate::support::diagnostic::Place;

const MAX_COMBINATIONS: usize = 256;

/// Where a variant is written.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Experiment,
    /// The workload's `peers`, which do not take the experiment's parameters.
    Peers,
}

impl Resolver<'_> {
    /// The experiment's, then the workload's peers.
    pub(super) fn variants(&mut self) -> Vec<Variant> {
        let (spec, workload) = (self.spec, self.workload);
        let mut variants = Vec::new();
        for (index, written) in spec.variants.iter().enumerate() {
            self.add(written, Origin::Experiment, &format!("/variants/{index}"), &mut variants);
        }
        for (index, written) in workload.peers.iter().enumerate() {
            self.add(written, Origin::Peers, &format!("/peers/{index}"), &mut variants);
        }
        // Starting Python would double the time of every other experiment.
        if !spec.best && workload.python.is_none() {
            variants.retain(|variant| !variant.is_pytorch_peer());
        }
        let measures_limit_by_peers = spec.limit.is_some() && !workload.peers.is_empty();
        if spec.variants.is_empty() && !measures_limit_by_peers {
            self.error(spec.at("/variants"), "this experiment has no variants");
        }
        variants
    }

    fn place(&self, origin: Origin, pointer: &str) -> Place {
        match origin {
            Origin::Experiment => self.spec.at(pointer),
            Origin::Peers => self.workload.at(pointer),
        }
    }

    fn add(
        &mut self,
        written: &experiment::Variant,
        origin: Origin,
        pointer: &str,
        variants: &mut Vec<Variant>,
    ) {
        let at = self.place(origin, pointer);
        for variant in self.expand(written, origin, pointer).unwrap_or_default() {
            let name = &variant.name;
            if !is_id(name) {
                self.error(at.clone(), format!("the name `{name}` is not lower case with hyphens"));
            } else if variants.iter().any(|earlier| earlier.name == *name) {
                let help = "a sweep needs `{param}` in its name, or `pick_fastest`";
                self.error(at.clone(), format!("duplicate variant `{name}`; {help}"));
            }
            variants.push(variant);
        }
    }

    /// One variant for each combination of parameters, or one for all if it picks the fastest.
    fn expand(
        &mut self,
        written: &experiment::Variant,
        origin: Origin,
        pointer: &str,
    ) -> Option<Vec<Variant>> {
        let (spec, at) = (self.spec, self.place(origin, pointer));
        if origin == Origin::Experiment {
            self.check_shapes_are_timed(&written.shapes, at.clone());
        }
        let candidates = if written.alternatives.is_empty() {
            self.candidates(&written.as_alternative(), origin, &at)?
        } else {
            self.candidates_of_alternatives(written, origin, pointer)?
        };
        let of_experiment = spec.checked_against.as_deref().filter(|_| origin != Origin::Peers);
        let checked_against =
            self.checked_against(written.checked_against.as_deref().or(of_experiment), &at);
        let variant = |name, candidates| Variant {
            name,
            peer: origin == Origin::Peers,
            shapes: written.shapes.clone(),
            launch: written.launch.unwrap_or(spec.launch),
            checked_against: checked_against.clone(),
            candidates,
        };
        if written.pick_fastest {
            return Some(vec![variant(written.name.clone(), candidates)]);
        }
        let named = candidates
            .into_iter()
            .map(|candidate| variant(fill_name(&written.name, &candidate.params), vec![candidate]));
        Some(named.collect())
    }

    /// Stored results tell candidates apart by their parameters, so each gains its alternative's
    /// number as one.
    fn candidates_of_alternatives(
        &mut self,
        written: &experiment::Variant,
        origin: Origin,
        pointer: &str,
    ) -> Option<Vec<Candidate>> {
        let at = |rest: &str| self.place(origin, &format!("{pointer}/{rest}"));
        if !written.pick_fastest {
            self.error(at("alternatives"), "`alternatives` needs `pick_fastest: true`");
            return None;
        }
        if let Some(key) = key_of_an_alternative(written) {
            self.error(at(key), format!("with `alternatives`, `{key}` belongs in each of them"));
            return None;
        }
        let mut all = Vec::new();
        for (number, alternative) in (0..).zip(&written.alternatives) {
            let at = self.place(origin, &format!("{pointer}/alternatives/{number}"));
            for mut candidate in self.candidates(alternative, origin, &at)? {
                if candidate.params.insert(ALTERNATIVE.into(), Param::Number(number)).is_some() {
                    self.error(at, format!("no parameter here may be called `{ALTERNATIVE}`"));
                    return None;
                }
                all.push(candidate);
            }
        }
        Some(all)
    }

    /// One for each combination of parameters.
    fn candidates(
        &mut self,
        written: &Alternative,
        origin: Origin,
        at: &Place,
    ) -> Option<Vec<Candidate>> {
        let spec = self.spec;
        let Some(launches) = launches(written, spec.kernel.as_ref()) else {
            self.error(at.clone(), "a variant needs either `kernel` or `launches`");
            return None;
        };
        let Some(combinations) = combinations(written) else {
            self.error(at.clone(), format!("a sweep needs 1 to {MAX_COMBINATIONS} combinations"));
            return None;
        };
        let mut shared =
            if origin == Origin::Experiment { spec.params.clone() } else { Params::new() };
        shared.extend(written.params.clone());

        let mut candidates = Vec::new();
        for combination in combinations {
            let params = shared.clone().into_iter().chain(combination).collect();
            let mut candidate = self.candidate(&launches, &params, &written.scratch, at)?;
            candidate.steps.first_mut()?.requires.extend(written.requires.iter().cloned());
            candidates.push(candidate);
        }
        if origin == Origin::Experiment {
            for launch in &launches {
                let (kernel, _) = self.kernel(&launch.kernel)?;
                self.narrow_architectures(&kernel.architectures);
                self.needs.extend(&kernel.needs);
            }
        }
        Some(candidates)
    }
}

/// The first key that the variant gives, of those that each of its `alternatives` has for itself.
fn key_of_an_alternative(written: &experiment::Variant) -> Option<&'static str> {
    let keys = [
        ("kernel", written.kernel.is_some()),
        ("launches", !written.launches.is_empty()),
        ("scratch", !written.scratch.is_empty()),
        ("params", !written.params.is_empty()),
        ("sweep", !written.sweep.is_empty()),
        ("configs", !written.configs.is_empty()),
    ];
    keys.into_iter().find(|&(_, is_given)| is_given).map(|(key, _)| key)
}

/// `None` if the variant has both `kernel` and `launches`, or nothing to launch.
fn launches(written: &Alternative, default_kernel: Option<&String>) -> Option<Vec<Launch>> {
    if written.launches.is_empty() {
        let kernel = written.kernel.as_ref().or(default_kernel)?;
        return Some(vec![single_launch(kernel)]);
    }
    written.kernel.is_none().then(|| written.launches.clone())
}

/// Each of `configs` with each combination of `sweep`. `None` for too many, or for none.
fn combinations(written: &Alternative) -> Option<Vec<Params>> {
    let mut all =
        if written.configs.is_empty() { vec![Params::new()] } else { written.configs.clone() };
    for (name, values) in &written.sweep {
        if !(1..=MAX_COMBINATIONS).contains(&(all.len() * values.len())) {
            return None;
        }
        let mut extended = Vec::new();
        for mut params in all {
            for value in values {
                params.insert(name.clone(), *value);
                extended.push(params.clone());
            }
        }
        all = extended;
    }
    Some(all)
}
