use std::fs;
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser};

use crate::sandbox::*;

fn git(catalog: &Sandbox, args: &str) {
    let mut git = Command::new("git");
    // The repository starts above the catalog, as it may in a user's project.
    git.current_dir(catalog.root.parent().unwrap());
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
    ran(git.args(args.split(' '))).succeeds();
}

fn commit(catalog: &Sandbox) {
    git(catalog, "add --all");
    git(catalog, "commit --allow-empty --message change");
}

fn committed(catalog: Sandbox) -> Sandbox {
    git(&catalog, "init --initial-branch main");
    commit(&catalog);
    catalog
}

#[track_caller]
fn check(catalog: &Sandbox, expected: &[&str]) -> String {
    let report = catalog.run(&["review", "--base", "main"]).succeeds().stdout;
    for text in expected {
        assert!(report.contains(text), "no `{text}` in:\n{report}");
    }
    report
}

fn first_speedup(catalog: &Sandbox) -> String {
    format!("{:.2}×", catalog.json("list")[0]["evidence"][0]["speedup"].as_f64().unwrap())
}

#[test]
fn line_ends_comments_and_later_work_on_the_base_are_no_change() {
    let catalog = committed(Sandbox::new());
    git(&catalog, "branch change");
    catalog.remove(OVERLAY);
    commit(&catalog);
    git(&catalog, "switch change");
    catalog.write(ENTRY, format!("\u{feff}{}", catalog.read(ENTRY).replace('\n', "\r\n")));
    catalog.write(KERNEL, catalog.read(KERNEL) + "# a remark\n");
    check(&catalog, &["No entry, experiment or measurement has changed."]);
}

#[test]
fn a_changed_kernel_goes_stale_once_and_is_not_run() {
    let catalog = committed(Sandbox::new());
    let (speedup, trace) = (first_speedup(&catalog), catalog.root.join("ran"));
    catalog.write(KERNEL, catalog.read(KERNEL) + &format!("open({trace:?}, 'w')\n"));
    check(
        &catalog,
        &[
            "| `swizzle` | optimization | `Order blocks` | changed: kernels or settings |",
            &format!("| {speedup} confirmed | {speedup} confirmed (stale) |"),
            "| `gemm/swizzle-cute` | `H100` | `swizzle` |",
            "evidence --gpu --counters gemm/best-cute gemm/swizzle-cute",
        ],
    );
    assert!(!trace.exists());
    commit(&catalog);
    catalog.say("A remark.");
    assert!(!check(&catalog, &["changed: text |"]).contains("Gone stale"));
}

#[test]
fn verdicts_stand_before_and_after() {
    let catalog = committed(Sandbox::new());
    let before = first_speedup(&catalog);
    catalog.edit(ENTRY, "row-order\n    after: banded", "banded\n    after: row-order");
    catalog.edit(ENTRY, "      - {shape: 8192x8192x8192, expect: confirmed}\n", "");
    let after = first_speedup(&catalog);
    let note = "**verdict changed**, **the prose assumes confirmed**";
    let row = format!("| {before} confirmed | {after} refuted | {note} |");
    check(&catalog, &["changed: front matter |", &row, "confirmed | – | **case removed** |"]);
}

#[test]
fn a_first_measurement_and_a_new_entry_are_reported() {
    let catalog = Sandbox::new();
    let measurement = catalog.read(MEASUREMENT);
    catalog.remove(MEASUREMENT);
    let catalog = committed(catalog);
    catalog.write(MEASUREMENT, measurement);
    catalog.run(&["new", "anti-pattern", "a-sample"]).succeeds();
    check(
        &catalog,
        &[
            &format!("| not measured | {} confirmed |", first_speedup(&catalog)),
            "| `gemm/swizzle-cute` | changed: measurements |",
            "| `main` | `64m` | target | `H100` | – | not measured |",
            "## Not measured yet\n\n| Experiment | Claimed by |\n| --- | --- |\n| `a-sample/switch` |",
            "| `a-sample/switch` | added |",
        ],
    );
}

#[test]
fn removed_ids_are_listed() {
    let catalog = committed(Sandbox::new());
    catalog.remove(OVERLAY);
    catalog.remove("kernels/gemm/experiments/best-cute.yaml");
    catalog.edit(ENTRY, "[O4]", "[]");
    let gone = "- The CuTe DSL overlay `swizzle`\n- The alias `O4` of `swizzle`\n- The experiment";
    check(&catalog, &[gone]);

    catalog.edit(ENTRY, "id: swizzle\naliases: []", "id: bands\naliases: [O4, swizzle]");
    let renamed = catalog.root.join("knowledge/optimizations/bands.md");
    fs::rename(catalog.root.join(ENTRY), renamed).unwrap();
    let report = check(&catalog, &["- The optimization `swizzle`, now an alias of `bands`"]);
    assert!(!report.contains("The alias"), "{report}");
}

#[test]
fn a_title_stays_text() {
    let catalog = committed(Sandbox::new());
    catalog.edit(ENTRY, "Order blocks", r#""@team ` | <b>x</b>\n# [a](https://example.com)""#);
    let report = check(&catalog, &["@team"]);
    let holders: Vec<_> = Parser::new_ext(&report, Options::all())
        .filter(|event| {
            ["@team", "<b>", "example"].iter().any(|x| format!("{event:?}").contains(x))
        })
        .collect();
    assert!(matches!(holders[..], [Event::Code(_)]), "{holders:?}");
}

#[test]
fn a_base_without_a_catalog_makes_everything_new() {
    let catalog = Sandbox::new();
    git(&catalog, "init --initial-branch main");
    git(&catalog, "commit --allow-empty --message start");
    check(&catalog, &["| `Order blocks` | added |", "| `Block order` | added |"]);
}

#[test]
fn what_cannot_be_compared_is_an_error() {
    let catalog = Sandbox::new();
    catalog.run(&["review", "--base", "main"]).fails().says("cannot read the history");
    let catalog = committed(catalog);
    for base in ["--base=mian", "--base=--all", "--base=main^{tree}"] {
        catalog.run(&["review", base]).fails().says("is not a commit here");
    }
    catalog.edit(ENTRY, "kind: optimization", "kind: [");
    assert_eq!(catalog.run(&["review", "--base", "main"]).fails().says(ENTRY).stdout, "");
}

#[test]
fn the_command_to_measure_again_keeps_an_optional_peer() {
    let catalog = committed(Sandbox::of_the_real_catalog());
    let kernel = "kernels/attention/cute-dsl/attention.py";
    catalog.write(kernel, catalog.read(kernel) + "CHANGED = True\n");
    check(&catalog, &[" attention/best-cute ", " --with flash-attn-4\n"]);
}

#[test]
fn a_shallow_clone_says_that_it_has_no_branch_point() {
    let catalog = committed(Sandbox::new());
    git(&catalog, "branch change");
    catalog.write(
        "knowledge/optimizations/theirs.md",
        catalog.read(ENTRY).replace("swizzle\n", "theirs\n"),
    );
    commit(&catalog);
    git(&catalog, "switch change");
    commit(&catalog);
    let origin = catalog.root.parent().unwrap();
    git(
        &catalog,
        &format!("clone --depth 1 --no-single-branch file://{} shallow", origin.display()),
    );

    let root = origin.join("shallow").join(catalog.root.file_name().unwrap());
    let ran = ran(casebook().args(["review", "--base", "origin/main"]).current_dir(root));
    assert_eq!(ran.fails().says("no branch point").stdout, "");
}
