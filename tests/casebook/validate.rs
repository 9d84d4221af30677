use kernel_casebook::catalog::format::measurement::{Counters, Profiled};
use kernel_casebook::catalog::format::workload::Param;
use kernel_casebook::catalog::syntax::sealed::Sealed;

use crate::sandbox::*;

/// File, old text, new text, and what the report must say of that line.
const FAULTS: &[(&str, &str, &str, &str)] = &[
    (ENTRY, "aliases:", "alaises:", "did you mean `aliases`?"),
    (ENTRY, "aliases: [O4]", "id: again", "duplicate key `id`"),
    (ENTRY, "aliases: [O4]", "aliases: [O4, o4]", "duplicate alias `o4`"),
    (ENTRY, "aliases: [O4]", "aliases: O4", "is not of type \"array\""),
    (ENTRY, "id: swizzle", "id: swivel", "is not the file's name"),
    (ENTRY, "format: 1", "format: 2", "format 2 is newer"),
    (ENTRY, "kind: optimization", "kind: optimisation", "did you mean `optimization`?"),
    (ENTRY, "kind: optimization", "kind: anti-pattern", "belongs in knowledge/anti-patterns/"),
    (ENTRY, "title: Order", "title: 2× faster: Order", "cannot read this YAML"),
    (ENTRY, "title: Order", "title: 2× faster. Order", "typed measurement `2×`"),
    (
        ENTRY,
        "metric: l2-hit-rate, below",
        "metric: l2-hitrate, below",
        "did you mean `l2-hit-rate`?",
    ),
    (ENTRY, "l2-hit-rate, below: 65", "l2-hit-rate", "needs `above` or `below`"),
    (ENTRY, "metric: dram-read-bytes", "metric: joules", "unknown metric `joules`"),
    (ENTRY, "[shared-operand]", "[shared-operands]", "unknown fact"),
    (ENTRY, "[sm_90]", "[sm_91]", "unknown device architecture `sm_91`"),
    (ENTRY, "related: []", "related: [nothing]", "unknown entry `nothing`"),
    (ENTRY, "experiment: gemm/swizzle-cute", "experiment: gemm/swizle-cute", "unknown experiment"),
    (ENTRY, "after: banded", "after: bandd", "did you mean `banded`?"),
    (ENTRY, "shape: 2048x2048x2048", "shape: 1x1x1", "unknown shape `1x1x1`"),
    (
        ENTRY,
        "expect: no-effect",
        "after: band-4, expect: no-effect",
        "does not run at 2048x2048x2048",
    ),
    (ENTRY, "#tile-order", "#tile-ordre", "did you mean `tile-order`?"),
    (ENTRY, "## Takeaway", "## Takeaways", "missing section `Takeaway`"),
    (
        ENTRY,
        "## Mechanism\n\nA wave shares tiles.",
        "## Mechanism\n\n<!-- later -->",
        "`Mechanism` is empty",
    ),
    (ENTRY, "## Pitfalls", "## Mechanism", "repeated or out of order"),
    (ENTRY, "A wave shares", "[A wave](gone.md) shares", "broken link"),
    (ENTRY, "A wave shares", "[A wave](#mechanisms) shares", "did you mean `mechanism`?"),
    (ENTRY, "A wave shares", "[A wave](swizzle&#46;md) shares", "without escapes"),
    (ENTRY, "A wave shares", "In 1.4 ms a wave shares", "typed measurement `1.4 ms`"),
    (ENTRY, "A wave shares", "At **800** TFLOP/s a wave shares", "typed measurement `800 TFLOP/s`"),
    (ENTRY, "A wave shares", "{{speedup cute 1x1}}", "unknown case `1x1`"),
    (ENTRY, "A wave shares", "{{after cute 2048x2048x2048 tiem}}", "did you mean `time`?"),
    (ENTRY, "A wave shares", "{{reported 2×; nobody; H800}}", "unknown source `nobody`"),
    (ENTRY, "A wave shares", "{{reported 2×}}", "FIGURE; SOURCE; DEVICE"),
    (ENTRY, "A wave shares", "{{speedup cute", "has no `}}`"),
    (ENTRY, "A wave shares", "See {{table peers}}", "a paragraph of its own"),
    (ENTRY, "A wave shares tiles.", "```python\nx = 1\n```", "never pasted"),
    (OVERLAY, "extends: swizzle", "extends: swizle", "unknown parent entry `swizle`"),
    (OVERLAY, "extends: swizzle", "standalone: yes", "is not of type \"boolean\""),
    (
        OVERLAY,
        "extends: swizzle",
        "inexpressible: true\nextends: swizzle",
        "so it can be expressed",
    ),
    (EXPERIMENT, "language: cute-dsl", "language: cute", "unknown language `cute`"),
    (EXPERIMENT, "params: {band: 1}", "params: {bend: 1}", "did you mean `band`?"),
    (EXPERIMENT, "name: banded", "name: row-order", "duplicate variant"),
    (EXPERIMENT, "name: banded", "name: banded, kernel: cuet", "did you mean `cute`?"),
    (EXPERIMENT, "[2048x32768x4096", "[2048x32768x409", "unknown shape"),
    (WORKLOAD, "  cublas:\n", "  cublas:\n    extra: flash-attn\n", "did you mean `flash-attn-4`?"),
    (WORKLOAD, "compute_limit: bf16", "compute_limit: fp8", "unknown limit `fp8`"),
];

#[test]
fn each_fault_is_reported_with_its_file_and_line() {
    for &(path, old, new, said) in FAULTS {
        let catalog = Sandbox::new();
        let line = catalog.edit(path, old, new);
        catalog.run(&["validate"]).fails().says(said).says(&format!("{path}:{line}:"));
    }
}

#[test]
fn faults_come_all_at_once_and_cause_no_others() {
    let catalog = Sandbox::new();
    catalog.edit(ENTRY, "related:", "relatd:");
    catalog.edit(ENTRY, "metric: dram-read-bytes", "metric: dram-bytes");
    catalog.say("It is 1.5× faster, [see](#evidance).");
    catalog.edit(EXPERIMENT, "kernel: cute", "kernel: cute\ncache: tepid");
    catalog.write("knowledge/notes.txt", "");
    let report = catalog.run(&["validate"]).fails().stderr;
    snapbox::assert_data_eq!(report, snapbox::file!["../fixtures/report.txt"].raw());
}

#[test]
fn files_out_of_place_are_named() {
    for (from, to, said) in [
        (ENTRY, "knowledge/anti-patterns/swizzle.md", "duplicate id `swizzle`"),
        (ENTRY, "knowledge/swizzle.md", "stray file"),
        (OVERLAY, "knowledge/languages/cuda/swizzle.md", "unknown language `cuda`"),
        (KERNEL, "kernels/gemm/cute-dsl/unused.py", "no experiment builds it"),
        (EXPERIMENT, "kernels/gemm/experiments/orphan.yaml", "`gemm/orphan` has no entry"),
        (EXPERIMENT, "kernels/none/experiments/orphan.yaml", "has no workload"),
        (
            MEASUREMENT,
            "knowledge/measurements/h101/gemm/swizzle-cute.json",
            "unknown device `h101`",
        ),
        (MEASUREMENT, "knowledge/measurements/h200/gemm/swizzle-cute.json", "not on the H200"),
        (MEASUREMENT, "knowledge/measurements/h100/gemm/other.json", "not of `gemm/other`"),
        ("src/index.md", "src/unlisted.md", "the book leaves it out"),
    ] {
        let catalog = Sandbox::new();
        catalog.write(to, catalog.read(from));
        catalog.run(&["validate"]).fails().says(said).says(to);
    }
}

#[test]
fn an_entry_needs_an_experiment_and_an_overlay_a_parent() {
    let catalog = Sandbox::new();
    let entry = catalog.read(ENTRY);
    let claims = entry.find("claims:").unwrap()..entry.find("related:").unwrap();
    catalog.edit(ENTRY, &entry[claims], "");
    catalog.edit(OVERLAY, "extends: swizzle\n", "");
    catalog.run(&["validate"]).fails().says("`swizzle` has no experiment").says("has no parent");
}

#[test]
fn an_expression_is_tried_before_any_gpu_sees_it() {
    // A typo in `flops` or `bytes` leaves the measurement fresh.
    for (old, new, said) in [
        ("cdiv(tiles, sms / cluster)", "cdiv(tile, sms / cluster)", "did you mean `tiles`?"),
        ("flops: 2 * m", "flops: 2 * rows", "unknown name `rows`"),
        ("bytes: 2 * (m", "bytes: 2 * (rows", "unknown name `rows`"),
        ("shape: [m, k]", "shape: [rows, k]", "unknown name `rows`"),
    ] {
        let catalog = Sandbox::new();
        catalog.edit(WORKLOAD, old, new);
        catalog.run(&["validate"]).fails().says(said);
    }
}

#[test]
fn a_damaged_measurement_is_an_error() {
    let whole = Sandbox::new().read(MEASUREMENT);
    for (damaged, said) in [
        (whole[..whole.len() / 2].to_owned(), "truncated"),
        (whole.replacen("\"samples_ns\": [", "\"samples_ns\": [1", 1), "edited or damaged"),
        (whole.replacen("\"format\": 1", "\"format\": 2", 1), "format 2 is newer"),
        (format!("<<<<<<< ours\n{whole}"), "not JSON"),
        ("[]".to_owned(), "not a kernel-casebook measurement"),
    ] {
        let catalog = Sandbox::new();
        catalog.write(MEASUREMENT, damaged);
        catalog.run(&["validate"]).fails().says("corrupt measurement").says(said);
    }
}

#[test]
fn missing_results_and_contradicted_prose_are_warnings() {
    type Change = fn(&Sandbox);
    let changes: [(Change, &str); 3] = [
        (|catalog| catalog.remove(MEASUREMENT), "warning: missing measurement"),
        (|catalog| catalog.remove(COUNTERS), "warning: missing counters"),
        (
            |catalog| _ = catalog.edit(ENTRY, "expect: no-effect", "expect: refuted"),
            "gave `no-effect`",
        ),
    ];
    for (change, said) in changes {
        let catalog = Sandbox::new();
        change(&catalog);
        catalog.run(&["validate"]).succeeds().says(said);
        catalog.run(&["validate", "--deny-warnings"]).fails();
    }
}

#[test]
fn a_quoted_figure_that_a_fresh_run_lacks_is_a_warning() {
    type Change = fn(&mut Counters);
    let changes: [Change; 3] = [
        |counters| counters.launches.clear(),
        |counters| counters.launches.iter_mut().for_each(|launch| launch.values.fill(None)),
        |counters| {
            for launch in &mut counters.launches {
                launch.params.insert("group_m".into(), Param::Number(77));
            }
        },
    ];
    for change in changes {
        let catalog = Sandbox::new();
        let path = catalog.root.join(COUNTERS);
        let mut counters = Counters::read(&path).unwrap();
        let Profiled { variant, shape, .. } = &counters.launches[0];
        let line = catalog
            .say(&format!("{{{{value gemm/swizzle-cute {variant} {shape} dram-read-bytes}}}}"));
        catalog.run(&["validate", "--deny-warnings"]).succeeds();

        change(&mut counters);
        counters.write(&path).unwrap();
        (catalog.run(&["validate", "--deny-warnings"]).fails())
            .says("warning: the run on the H100 has no such figure")
            .says(&format!("{ENTRY}:{line}:"));
    }
}

#[test]
fn marked_figures_odd_spaces_and_editor_litter_pass() {
    let catalog = Sandbox::new();
    catalog.say(
        "{{derived 1.3 ms}} at 128×256, {{reported 2× faster; cutlass; a B200}}, `{{literal}}`.",
    );
    catalog.edit(ENTRY, "## The change", "##  The\u{a0}change ");
    for litter in [
        "knowledge/.DS_Store",
        "knowledge/optimizations/swizzle.md~",
        "kernels/gemm/__pycache__/x.pyc",
    ] {
        catalog.write(litter, "");
    }
    catalog.run(&["validate", "--deny-warnings"]).succeeds();
}
