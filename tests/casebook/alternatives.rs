//! A search over different kernels.

use std::fs;

use kernel_casebook::catalog::Catalog;

use crate::sandbox::*;

const SEARCH: &str = "kernels/gemm/experiments/search.yaml";

fn with_search() -> Sandbox {
    let catalog = Sandbox::new();
    catalog.write(SEARCH, fs::read(checkout().join("tests/fixtures/alternatives.yaml")).unwrap());
    catalog.write("kernels/gemm/cutile-dsl/gemm.py", "def gemm(): ...\n");
    catalog
}

#[test]
fn each_alternative_keeps_its_own_launches_scratch_and_requirements() {
    let sandbox = with_search();
    let stderr = sandbox.run(&["validate"]).succeeds().stderr;
    assert!(!stderr.contains("no shape in `checks`"), "{stderr}");
    let catalog = Catalog::load(&sandbox.root, &mut Default::default());
    let plan = &catalog.experiments["gemm/search"].plan;
    let checks = Vec::from_iter(plan.checks.iter().map(|shape| shape.name.as_str()));
    assert_eq!(checks, ["256x256x192", "1100x776x328", "1024x1024x1024"]);

    let [whole, narrow, split] = &plan.variants[0].candidates[..] else { panic!() };
    assert_eq!([whole, narrow, split].map(|it| it.steps.len() + it.scratch.len()), [1, 1, 3]);
    assert_ne!(whole.params, split.params, "stored results could not tell these apart");
    let is_refused =
        |shape: usize| split.refusal(&plan.shapes[shape].names("sm_90", 132)).is_some();
    assert_eq!([0, 1].map(is_refused), [true, false]);
}

#[test]
fn a_fault_in_an_alternative_gets_its_cause() {
    for (old, new, cause) in [
        ("pick_fastest: true", "launch: graph", "needs `pick_fastest: true`"),
        (
            "pick_fastest: true",
            "pick_fastest: true\n    kernel: cutile",
            "`kernel` belongs in each",
        ),
        ("        kernel: cutile\n", "", "needs either `kernel` or `launches`"),
        ("{tile_n: 64}", "{tile_nn: 64}", "did you mean `tile_n`?"),
        ("[slices > 1", "[slice > 1", "did you mean `slices`?"),
        ("[slices, m, n]", "[slice, m, n]", "did you mean `slices`?"),
        ("{slices} slices", "{slice} slices", "did you mean `slices`?"),
        ("    values:", "    launch_params: {alternative: 0}\n    values:", "called `alternative`"),
        ("[1024x1024x1024, ", "[1024x1024, ", "unknown shape"),
        ("[1024x1024x1024, ", "[", "no shape in `checks` runs"),
    ] {
        let catalog = with_search();
        catalog.edit(SEARCH, old, new);
        catalog.run(&["validate", "--deny-warnings"]).fails().says(cause).says(SEARCH);
    }
}
