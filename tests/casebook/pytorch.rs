//! Workloads that are defined in Python, and PyTorch callables among native kernels.

use crate::sandbox::*;

const PYTHON_WORKLOAD: &str = "kernels/sample/workload.yaml";
const PYTHON_EXPERIMENT: &str = "kernels/sample/experiments/switch.yaml";
const PEER: &str = "kernels/gemm/peers/matmul.py";

fn with_python_workload() -> Sandbox {
    let catalog = Sandbox::new();
    let written = catalog.run(&["new", "optimization", "sample", "--language", "pytorch"]);
    for path in written.succeeds().stdout.lines() {
        catalog.write(path, catalog.read(path).replace("TODO(write)", "Now"));
    }
    catalog
}

fn with_pytorch_peer() -> Sandbox {
    let catalog = Sandbox::new();
    catalog.write(PEER, "def matmul(a, b):\n    return a @ b.T\n");
    catalog.edit(WORKLOAD, "peers:\n", "peers:\n  - {name: pytorch, kernel: matmul}\n");
    let kernel = "{language: pytorch, source: peers/matmul.py, function: matmul, args: [a, b]}";
    catalog.edit(WORKLOAD, "\nkernels:\n", &format!("\nkernels:\n  matmul: {kernel}\n"));
    catalog.edit(EXPERIMENT, "kernel: cute", "kernel: cute\nbest: true");
    catalog
}

#[test]
fn a_workload_in_python_needs_no_buffers_references_or_work() {
    let catalog = with_python_workload();
    catalog.run(&["validate"]).succeeds().says("missing measurement of `sample/switch`");
    let shown = catalog.run(&["show", "sample"]).succeeds().stdout;
    assert!(shown.contains("torch.add(y, x, alpha=2)"), "{shown}");
}

#[test]
fn each_fault_of_a_workload_in_python_is_reported_in_its_file() {
    let (workload, experiment) = (PYTHON_WORKLOAD, PYTHON_EXPERIMENT);
    for (path, old, new, cause) in [
        (workload, "scale.py:inputs", "scale.py", "does not match"),
        (workload, "scale.py:inputs", "scales.py:inputs", "unknown source file"),
        (workload, "scale.py:inputs", "../../../a.py:inputs", "leaves the catalog's root"),
        (workload, "python:", "reference: scale\npython:", "takes no `reference`"),
        (workload, "function: scale", "function: scale\n    args: [n]", "takes no `args`"),
        (workload, "function: scale", "function: scale\n    grid: [1]", "takes no `grid`"),
        (workload, "language: pytorch", "language: cute-dsl\n    args: []", "only `pytorch`"),
        (workload, "python:\n  inputs: scale.py:inputs", "", "missing key `outputs`"),
        (experiment, "variants:", "sustained: [4k]\nvariants:", "`sustained` is not for"),
        (
            experiment,
            "name: after,",
            "name: after, launches: [{kernel: scale}, {kernel: scale}],",
            "only launch",
        ),
    ] {
        let catalog = with_python_workload();
        catalog.edit(path, old, new);
        catalog.run(&["validate"]).fails().says(cause).says(&format!("--> {path}:"));
    }
}

#[test]
fn a_peer_in_pytorch_leaves_older_measurements_fresh() {
    with_pytorch_peer().run(&["validate", "--deny-warnings"]).succeeds();
}

#[test]
fn each_fault_of_a_callable_among_native_kernels_is_reported() {
    for (old, new, cause) in [
        ("function: matmul, args: [a, b]", "function: matmul", "missing key `args`"),
        ("reference: reference\n", "reference: matmul\n", "only a workload with `python`"),
        ("function: Gemm", "function: Gemm\n    setup: true", "only a `pytorch` kernel"),
    ] {
        let catalog = with_pytorch_peer();
        catalog.edit(WORKLOAD, old, new);
        catalog.run(&["validate"]).fails().says(cause).says(WORKLOAD);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs the compilers"]
fn compiling_needs_no_pytorch_and_finds_what_cannot_be_imported() {
    let catalog = crate::rebuilds::sharing_compilers(with_python_workload());
    let compile = || catalog.run(&["evidence", "--compile", "sample", "--jobs", "1"]);
    compile().succeeds();
    let source = "kernels/sample/scale.py";
    catalog.edit(source, "def scale(", "def scaled(");
    compile().fails().says("kernels/sample/scale.py does not define `scale`");
    let line = catalog.edit(source, "if fused:", "if fused");
    compile().fails().says(&format!("{source}:{line}: syntax error"));
}
