use std::collections::BTreeSet;

use crate::sandbox::*;

const MARK: &str = "TODO(write)";

fn new(catalog: &Sandbox, args: &str) -> Ran {
    ran(catalog.command(&["new"]).args(args.split(' ')))
}

/// Each scaffold must fail at its marks and nowhere else, and pass once they are replaced.
fn check_scaffolds(catalog: &Sandbox, commands: &[&str]) {
    let printed: String =
        commands.iter().map(|args| new(catalog, args).succeeds().stdout).collect();
    let mut marks = BTreeSet::new();
    for path in printed.lines() {
        let text = catalog.read(path);
        let marked = (1..).zip(text.lines()).filter(|(_, line)| line.contains(MARK));
        marks.extend(marked.map(|(number, _)| format!("{path}:{number}")));
    }
    let report = catalog.run(&["validate"]).fails().stderr;
    let errors = report.split("\n\n").filter(|fault| fault.starts_with("error: left to write: "));
    let place = |fault: &str| {
        let place = fault.lines().nth(1).unwrap().trim().trim_start_matches("--> ");
        place.rsplit_once(':').unwrap().0.to_owned()
    };
    assert_eq!(errors.map(place).collect::<BTreeSet<_>>(), marks);
    assert!(report.contains(&format!("the catalog has {} error(s)", marks.len())), "{report}");

    for path in printed.lines() {
        catalog.write(path, catalog.read(path).replace(MARK, "Now"));
    }
    catalog.run(&["validate"]).succeeds().says("missing measurement");
}

#[test]
fn validate_lists_exactly_what_is_left_to_write() {
    let catalog = Sandbox::new();
    check_scaffolds(
        &catalog,
        &[
            "optimization loop-unrolling",
            "anti-pattern true --language cute-dsl",
            "anti-pattern 128",
            "anti-pattern narrow-loads --language triton",
            "optimization one-operator --language pytorch",
            "overlay swizzle --language cutile-dsl",
            "overlay lost-hint --language cutlass-cpp",
        ],
    );
    let overlay = |path| catalog.read(&format!("knowledge/languages/{path}.md"));
    assert!(overlay("cutile-dsl/swizzle").contains("extends: \"swizzle\""));
    assert!(overlay("cutlass-cpp/lost-hint").contains("standalone: true"));
}

#[test]
fn a_scaffold_fits_the_real_catalog() {
    check_scaffolds(&Sandbox::of_the_real_catalog(), &["anti-pattern a-sample"]);
}

#[test]
fn a_taken_or_malformed_id_changes_nothing() {
    let catalog = Sandbox::new();
    let before = files(&catalog.root);
    for (args, reason) in [
        ("anti-pattern swizzle", "is taken by knowledge/optimizations/swizzle.md"),
        ("optimization o4", "another name of the entry `swizzle`"),
        ("overlay O4 --language cuda-cpp", "another name of the entry `swizzle`"),
        ("overlay swizzle --language cute-dsl", "exists already"),
        ("optimization gemm", "kernels/gemm is taken"),
        ("optimization Loop_Unrolling", "cannot be an id"),
        ("optimization ../up", "cannot be an id"),
        (&format!("optimization {}", "a".repeat(300)), "cannot be an id"),
    ] {
        new(&catalog, args).fails().says(reason);
    }
    assert_eq!(new(&catalog, "overlay swizzle").code, Some(2));
    assert!(files(&catalog.root) == before);
}

#[test]
fn the_built_in_catalog_is_neither_changed_nor_reviewed() {
    let elsewhere = tempfile::tempdir().unwrap();
    for args in [["new", "optimization", "a-sample"], ["review", "--base", "main"]] {
        let mut command = casebook();
        command.args(args).current_dir(&elsewhere).env("XDG_CACHE_HOME", elsewhere.path());
        ran(&mut command).fails().says("the built-in catalog");
    }
    assert!(files(elsewhere.path()).keys().all(|path| !path.contains("a-sample")));
}
