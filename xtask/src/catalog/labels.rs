//! What the book calls shapes, variants and parameters. One with no label, or with a label that
//! `validate` refuses, goes by its name.

use indexmap::IndexMap;

use super::format::experiment::{Variant, fill_name};
use super::format::workload::{Labels, Param, Params};
use super::syntax::expr::Names;
use super::syntax::label;
use super::{Catalog, Planned};

/// The labels of one experiment, as plain text.
#[derive(Clone, Copy)]
pub(crate) struct Labeller<'a> {
    catalog: &'a Catalog,
    experiment: &'a Planned,
}

impl Catalog {
    pub(crate) fn labeller<'a>(&'a self, experiment: &'a Planned) -> Labeller<'a> {
        Labeller { catalog: self, experiment }
    }
}

impl Labels {
    pub(crate) fn shape_template(&self, shape: &str) -> &str {
        self.shapes.get(shape).unwrap_or(&self.shape)
    }
}

impl<'a> Labeller<'a> {
    pub fn shape(self, name: &str) -> String {
        self.filled_shape(name).unwrap_or_else(|| name.to_owned())
    }

    fn filled_shape(self, name: &str) -> Option<String> {
        let workload = self.catalog.workload_of(&self.experiment.id)?;
        let template = workload.labels.as_ref()?.shape_template(name);
        label::fill(template, &workload.shapes.get(name)?.sizes).ok()
    }

    /// The titles of the workload's groups of shapes.
    pub fn kinds(self) -> impl Iterator<Item = &'a str> {
        self.labels().into_iter().flat_map(|labels| labels.kinds.keys()).map(String::as_str)
    }

    /// The group of a shape. It is decided on the reference device, so that all devices agree.
    pub fn kind(self, shape: &str) -> Option<&'a str> {
        let architecture = self.catalog.reference_device().map_or("", |it| &it.architecture);
        let names = self.catalog.names_at(self.experiment.plan.shape(shape)?, architecture);
        let mut kinds = self.labels()?.kinds.iter();
        let met = kinds.find(|(_, condition)| condition.value(&names).is_some_and(|it| it != 0));
        met.map(|(title, _)| title.as_str())
    }

    /// One candidate of a search: its alternative's label, or the settings that tell it from the
    /// others. Clauses that need a size which `names` lacks are left out.
    pub fn config(self, variant: &str, params: &Params, names: &Names) -> String {
        let Some(variant) = self.experiment.plan.variant(variant) else { return String::new() };
        let written = self.written(&variant.name).map(|(written, _)| written);
        if let Some(template) = written.and_then(|it| it.alternative(params)?.label.as_ref())
            && let Some(candidate) = variant.candidates.iter().find(|it| it.params == *params)
        {
            let label = label::fill_known(template, &candidate.names_with_values(names));
            if !label.is_empty() {
                return label;
            }
        }
        let mut searched = params.clone();
        searched.retain(|param, _| variant.searches(param));
        self.settings(&searched)
    }

    pub fn variant(self, name: &str) -> String {
        let filled =
            self.template(name).and_then(|(template, names)| label::fill(template, &names).ok());
        filled.unwrap_or_else(|| name.to_owned())
    }

    /// What a variant shares with the others of its sweep over `param`, which may be nothing.
    /// `None` if it has no label.
    pub fn series(self, variant: &str, param: &str) -> Option<String> {
        let (template, names) = self.template(variant)?;
        Some(label::fill_without(template, &names, param))
    }

    pub fn param(self, name: &str) -> String {
        let label = self.param_labels().and_then(|labels| labels.get(name));
        label.map_or(name, String::as_str).to_owned()
    }

    /// `tile M = 128, persistent = no`, in the order of the workload's labels.
    pub fn settings(self, params: &Params) -> String {
        let position = |name| self.param_labels().and_then(|labels| labels.get_index_of(name));
        let mut params: Vec<_> = params.iter().collect();
        params.sort_by_key(|&(name, _)| position(name).unwrap_or(usize::MAX));
        let settings = params.into_iter().map(|(name, value)| match value {
            Param::Flag(true) => format!("{} = yes", self.param(name)),
            Param::Flag(false) => format!("{} = no", self.param(name)),
            Param::Number(number) => format!("{} = {number}", self.param(name)),
        });
        settings.collect::<Vec<_>>().join(label::CLAUSE_SEPARATOR)
    }

    fn param_labels(self) -> Option<&'a IndexMap<String, String>> {
        Some(&self.labels()?.params)
    }

    fn labels(self) -> Option<&'a Labels> {
        self.catalog.workload_of(&self.experiment.id)?.labels.as_ref()
    }

    /// The item of `variants` or `peers` that gave rise to a variant, and the names for its label.
    pub fn written(self, name: &str) -> Option<(&'a Variant, Names)> {
        let variant = self.experiment.plan.variant(name)?;
        let params = &variant.candidates.first()?.params;
        let peers = &self.catalog.workload_of(&self.experiment.id)?.peers;
        let written = if variant.peer {
            peers.iter().find(|peer| fill_name(&peer.name, params) == name)?
        } else {
            self.experiment.spec.written(name, params)?
        };
        let mut fixed = params.clone();
        fixed.retain(|param, _| !variant.searches(param));
        Some((written, as_names(fixed)))
    }

    fn template(self, variant: &str) -> Option<(&'a str, Names)> {
        let (written, names) = self.written(variant)?;
        Some((written.label.as_deref()?, names))
    }
}

fn as_names(params: Params) -> Names {
    params.into_iter().map(|(name, value)| (name, value.as_number())).collect()
}

/// Labels with the clauses that all of them have taken out, so that a chart can say those once.
pub(crate) struct Factored {
    shared: Vec<String>,
}

impl Factored {
    pub fn of(labels: &[String]) -> Self {
        let mut shared: Vec<_> =
            labels.first().into_iter().flat_map(|first| clauses(first)).collect();
        shared.retain(|clause| labels.iter().all(|label| clauses(label).contains(clause)));
        let factored = Self { shared };
        // A label that is all shared would have nothing left to set it apart from the others.
        let emptied = labels.iter().filter(|label| factored.rest(label).is_empty()).count();
        if emptied == 0 || emptied == labels.len() { factored } else { Self { shared: Vec::new() } }
    }

    pub fn shared(&self) -> String {
        self.shared.join(label::CLAUSE_SEPARATOR)
    }

    /// Empty only if all the labels are the same.
    pub fn rest(&self, label: &str) -> String {
        let mut rest = clauses(label);
        rest.retain(|clause| !self.shared.contains(clause));
        rest.join(label::CLAUSE_SEPARATOR)
    }
}

fn clauses(label: &str) -> Vec<String> {
    label.split(label::CLAUSE_SEPARATOR).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_clauses_are_taken_out_unless_that_empties_only_some_labels() {
        for (labels, shared, rests) in [
            (["a, b, c", "a, d, c"], "a, c", ["b", "d"]),
            (["a, b", "a, b"], "a, b", ["", ""]),
            (["a", "a, b"], "", ["a", "a, b"]),
        ] {
            let factored = Factored::of(&labels.map(str::to_owned));
            assert_eq!(factored.shared(), shared);
            assert_eq!(labels.map(|label| factored.rest(label)), rests);
        }
    }
}
