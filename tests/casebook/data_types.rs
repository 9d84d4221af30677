//! Narrow data types, float scalars, and kernels on quantized inputs.

use kernel_casebook::catalog::Catalog;
use kernel_casebook::catalog::format::workload::Dtype;
use kernel_casebook::catalog::plan::Arg;

use crate::sandbox::*;

const FOLDER: &str = "kernels/self-test-types";
const TYPES: &str = "kernels/self-test-types/workload.yaml";
const CUDA: &str = "kernels/self-test-types/experiments/cuda.yaml";

fn with_types() -> Sandbox {
    let catalog = Sandbox::new();
    for (path, bytes) in files(&checkout().join(FOLDER)) {
        catalog.write(&format!("{FOLDER}/{path}"), bytes);
    }
    catalog.write("kernels/toolchain.yaml", &files(&checkout().join("kernels"))["toolchain.yaml"]);
    catalog
}

fn load(sandbox: &Sandbox) -> Catalog {
    Catalog::load(&sandbox.root, &mut Default::default())
}

#[test]
fn a_whole_number_with_a_point_stays_a_float() {
    let catalog = load(&with_types());
    let plan = &catalog.experiments["self-test-types/cuda"].plan;
    let step = &plan.variants[0].candidates[0].steps[0];
    let call = step.call(&plan.shapes[0].names("sm_90", 132)).unwrap();
    let [.., Arg::Float(gain), Arg::Float(weight), Arg::Int(_)] = call.args[..] else { panic!() };
    assert_eq!([gain, weight], [2.0, 1.0 / 96.0]);
    let scalars = step.build.arguments.iter().filter(|argument| argument.rank == 0);
    assert!(scalars.map(|scalar| scalar.dtype).eq([Dtype::F32, Dtype::F32, Dtype::I32]));
}

#[test]
fn each_fault_gets_its_file_and_cause() {
    with_types().run(&["validate"]).succeeds();
    for (file, old, new, cause) in [
        (TYPES, "x8: {dtype: e4m3", "x8: {dtype: fp8", "unknown dtype `fp8`"),
        (TYPES, "y: {dtype: bf16", "y: {dtype: i4", "unknown dtype `i4`"),
        (CUDA, "dtype: i32", "dtype: i64", "unknown dtype `i64`"),
        (TYPES, "zeroed: true", "stays_zero: true", "is for a variant's `scratch`"),
        (TYPES, "writes: [x_scale", "writes: [x_scales", "did you mean `x_scale`?"),
        (TYPES, "{reference: reference-fp8,", "{reference: reference-fp9,", "unknown kernel"),
        (TYPES, "reference: reference-fp8-cpu", "reference: reference-fp8", "a host function"),
        (CUDA, "against: per-tensor", "against: per-tensors", "did you mean `per-tensor`?"),
        (CUDA, "kernel: cuda}", "kernel: cuda, compute_limit: bf17}", "unknown limit `bf17`"),
    ] {
        let catalog = with_types();
        catalog.edit(file, old, new);
        catalog.run(&["validate"]).fails().says(cause).says(file);
    }
}

#[test]
fn a_quantized_reference_counts_only_in_the_experiments_that_use_it() {
    let sandbox = with_types();
    let hashes = || {
        let catalog = load(&sandbox);
        ["cuda", "undeclared-quantization"]
            .map(|name| catalog.experiments[&format!("self-test-types/{name}")].hash.clone())
    };
    let before = hashes();
    sandbox.edit(TYPES, "max_error: 0.04", "max_error: 0.05");
    let after = hashes();
    assert!(before[0] != after[0] && before[1] == after[1]);

    sandbox.edit(CUDA, "kernel: cuda}", "kernel: cuda, checked_against: unquantized}");
    let catalog = load(&sandbox);
    let variants = &catalog.experiments["self-test-types/cuda"].plan.variants;
    let references = variants.iter().map(|variant| variant.checked_against.as_deref());
    assert!(references.eq([None, Some("per-tensor"), Some("per-tensor")]));
}

#[test]
fn a_variants_peer_is_one_that_quantizes_as_it_does_if_there_is_any() {
    const ID: &str = "tf32-gemm/precision-triton";
    let mut catalog = Catalog::load(checkout(), &mut Default::default());
    for variant in &mut catalog.experiments.get_mut(ID).unwrap().plan.variants {
        variant.checked_against = match variant.name.as_str() {
            "tf32" | "cublas" => Some("rounded".into()),
            "tf32x3" => Some("split".into()),
            _ => None,
        };
    }
    let record = catalog.records(ID)[0];
    let peer = |name| &record.reading("2048x2048x2048", name).unwrap().peer().unwrap().timed.name;
    assert_eq!(["tf32", "ieee", "tf32x3"].map(peer), ["cublas", "cublas-fp32", "cublas"]);
}

#[test]
fn a_variants_own_compute_limit_decides_its_share_alone() {
    let sandbox = Sandbox::new();
    sandbox.edit(EXPERIMENT, "name: banded,", "name: banded, compute_limit: unknown,");
    let catalog = load(&sandbox);
    let record = catalog.records("gemm/swizzle-cute")[0];
    let share = |name| record.reading("8192x8192x8192", name).unwrap().roofline_share();
    assert!(!record.is_stale() && share("row-order").is_some() && share("banded").is_none());
}

#[test]
fn only_an_entry_that_costs_accuracy_shows_errors_beside_its_times() {
    let page = |id| ran(casebook().args(["show", id, "--root"]).arg(checkout())).succeeds().stdout;
    let (tf32, swizzle) = (page("tf32-matmul"), page("swizzle"));
    let (_, table) = tf32.split_once("It costs accuracy.").unwrap();
    let row = table.lines().find(|line| line.starts_with("| **")).unwrap();
    assert!(row.contains("e-7 → ") && row.contains("e-4") && row.contains("µs"), "{row}");
    assert!(!swizzle.contains("It costs accuracy."));
}
