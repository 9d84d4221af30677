//! What a function takes: its input tensors, and the sizes that their shapes do not settle.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::Serialize;

use super::config::Buffer;
use super::expression::Tree;

pub type Buffers = IndexMap<String, Buffer>;

#[derive(Clone, Serialize)]
pub struct Signature {
    pub inputs: Buffers,
    /// The caller passes these, after the inputs.
    pub given_sizes: Vec<String>,
    /// Taken as 1, since only their product with another size matters.
    unit_sizes: Vec<String>,
    /// In an order in which each needs only sizes that are known by then.
    inferences: Vec<Inference>,
    pub outputs: Buffers,
}

/// A size that follows from one extent of one input.
#[derive(Clone, Serialize)]
struct Inference {
    size: String,
    input: String,
    axis: usize,
}

impl Signature {
    /// `sizes` are all of the workload's, and `launches` every expression of the launches.
    pub fn new(
        inputs: Buffers,
        outputs: Buffers,
        sizes: &BTreeSet<&str>,
        launches: &[&Tree],
    ) -> Self {
        let axes = inputs.values().chain(outputs.values()).flat_map(Buffer::axes);
        let trees: Vec<&Tree> = axes.chain(launches.iter().copied()).collect();
        let mentions: Vec<&str> = trees.iter().flat_map(|tree| tree.names()).collect();
        let mut unknown: BTreeSet<&str> = sizes & &mentions.iter().copied().collect();

        let (mut given_sizes, mut unit_sizes, mut inferences) = (vec![], vec![], vec![]);
        let mention_count = |size: &&str| mentions.iter().filter(|name| *name == size).count();
        while let Some(most_mentioned) = unknown.iter().copied().max_by_key(mention_count) {
            let settled = if let Some(inference) = next_inference(&inputs, &unknown) {
                inferences.push(inference.clone());
                inference.size
            } else if let Some(size) = beyond_inference(&inputs, &unknown) {
                given_sizes.push(size.to_owned());
                size.to_owned()
            } else if let Some(size) = only_in_a_product(&trees, &unknown) {
                unit_sizes.push(size.to_owned());
                size.to_owned()
            } else {
                given_sizes.push(most_mentioned.to_owned());
                most_mentioned.to_owned()
            };
            unknown.remove(settled.as_str());
        }
        given_sizes.sort();
        Self { inputs, given_sizes, unit_sizes, inferences, outputs }
    }

    pub fn parameters(&self) -> impl Iterator<Item = &String> {
        self.inputs.keys().chain(&self.given_sizes)
    }
}

/// From the simplest axis that has just one of the unknown sizes.
fn next_inference(inputs: &Buffers, unknown: &BTreeSet<&str>) -> Option<Inference> {
    let mut possible = Vec::new();
    for (input, buffer) in inputs {
        for (axis, tree) in buffer.axes().enumerate() {
            let mut open = tree.names();
            open.retain(|name| unknown.contains(name));
            if let [size] = open[..]
                && can_be_solved_for(tree, size)
            {
                let inference = Inference { size: size.to_owned(), input: input.clone(), axis };
                possible.push((tree.names().len(), inference));
            }
        }
    }
    possible.into_iter().min_by_key(|(names, _)| *names).map(|(_, inference)| inference)
}

/// Whether each extent has one solution: the size stands once among plain factors, or is offset
/// by a number.
fn can_be_solved_for(axis: &Tree, size: &str) -> bool {
    if let Tree::Apply(operator, operands) = axis
        && let [term, Tree::Number(_)] = &operands[..]
        && ["+", "-"].contains(&operator.as_str())
    {
        return can_be_solved_for(term, size);
    }
    let factors = axis.factors();
    let is_plain = |factor: &&Tree| !matches!(factor, Tree::Apply(..));
    factors.iter().all(is_plain) && count_of(size, &factors) == 1
}

/// A size that no axis would give even if all the others were known.
fn beyond_inference<'a>(inputs: &Buffers, unknown: &BTreeSet<&'a str>) -> Option<&'a str> {
    let axes = || inputs.values().flat_map(Buffer::axes);
    unknown.iter().copied().find(|size| !axes().any(|axis| can_be_solved_for(axis, size)))
}

/// One of two sizes that are always multiplied by each other, such as `batch * heads`.
fn only_in_a_product<'a>(trees: &[&Tree], unknown: &BTreeSet<&'a str>) -> Option<&'a str> {
    let products: Vec<Vec<&Tree>> = trees.iter().flat_map(|tree| tree.products()).collect();
    let go_together = |one: &str, other: &str| {
        one != other
            && products.iter().all(|factors| count_of(one, factors) == count_of(other, factors))
    };
    unknown.iter().copied().find(|size| unknown.iter().any(|other| go_together(size, other)))
}

fn count_of(size: &str, factors: &[&Tree]) -> usize {
    factors.iter().filter(|factor| factor.is_name(size)).count()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::catalog::syntax::expr::Expr;
    use crate::publish::export::expression::Expression;

    /// The sizes that are given, and those that are taken as 1.
    fn unsettled(axes: &[&str], launch: &str) -> (String, String) {
        let buffer = serde_json::from_value(json!({"dtype": "f32", "shape": axes})).unwrap();
        let inputs = Buffers::from([("x".into(), Buffer::of(&buffer).unwrap())]);
        let launch = Expression::of(&Expr::Text(launch.into())).unwrap();
        let sizes = BTreeSet::from(["a", "b", "c", "unused"]);
        let signature = Signature::new(inputs, Buffers::new(), &sizes, &[&launch.tree]);
        (signature.given_sizes.join(" "), signature.unit_sizes.join(" "))
    }

    #[test]
    fn a_caller_gives_only_the_sizes_that_matter_and_that_no_shape_settles() {
        for (axes, launch, given, unit) in [
            (&["a", "2 * a * b", "c + 1"][..], "a + b + c + sms", "", ""),
            (&["a"], "a * c", "c", ""),
            (&["a * b"], "cdiv(2 * a * c * b, 8)", "c", "a"),
            (&["a * b"], "a * b + a", "a", ""),
            (&["a * b"], "a * b + b", "b", ""),
            (&["a * b * b"], "a", "b", ""),
            (&["a / 4"], "a", "a", ""),
            (&["a", "(a - 1) * b + c"], "a", "b c", ""),
        ] {
            assert_eq!(unsettled(axes, launch), (given.into(), unit.into()), "{axes:?}, {launch}");
        }
    }
}
