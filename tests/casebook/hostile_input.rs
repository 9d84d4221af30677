use proptest::prelude::*;

use crate::pages::select;
use crate::sandbox::*;

#[test]
fn nothing_that_could_run_in_a_browser_passes() {
    for markup in [
        "<script>alert(1)</script>",
        "a <ScRiPt src=x></script>",
        "<img src=x onerror=alert(1)>",
        "<details ontoggle=alert(1) open>",
        "<details\nontoggle=alert(1)>",
        "<div><svg/onload=alert(1)",
        "<!--><script>alert(1)</script>-->",
        "<!-- a --!><script>alert(1)</script> -->",
        "<iframe srcdoc=x></iframe>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#83;cript&#58;alert(1))",
        "[a](<java\tscript:alert(1)>)",
        "[a][b]\n\n[b]: javascript:alert(1)",
        "<javascript:alert(1)>",
        "[a](javascript:alert({{speedup cute 8192x8192x8192}}))",
        "![a](data:text/html,x)",
        "![a](https://example.com/tracker.png)",
        "### a {onclick=alert(1)}",
        "```x\"onclick=\"alert(1)\n```",
    ] {
        let catalog = Sandbox::new();
        catalog.say(markup);
        let ran = catalog.run(&["book"]);
        assert!(ran.code == Some(1) && ran.stderr.contains(ENTRY), "{markup}: {}", ran.stderr);
        assert!(!catalog.root.join("book").exists());
    }
    let catalog = Sandbox::new();
    catalog.edit(ENTRY, "url: https://", "url: javascript://");
    catalog.run(&["validate"]).fails().says("`http` or `https`");
}

#[test]
fn no_path_leaves_the_root() {
    for (path, old, new) in [
        (ENTRY, "A wave shares", "[a](../../../outside.md)"),
        (ENTRY, "A wave shares", "[a](/etc/passwd)"),
        (ENTRY, "A wave shares tiles.", "{{code ../outside.py#a}}"),
        (ENTRY, "region: kernels/", "region: /"),
        (WORKLOAD, "source: reference.cu", "source: ../../../outside.cu"),
        ("kernels/gemm/reference.cu", "#include <cuda_bf16.h>", "#include \"../../../outside.h\""),
        ("book.toml", "[output.html]", "[output.html]\nadditional-css = [\"../outside.css\"]"),
    ] {
        let catalog = Sandbox::new();
        catalog.edit(path, old, new);
        catalog.run(&["book"]).fails().says("leaves the catalog's root");
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_not_followed_out_or_in_circles() {
    let catalog = Sandbox::new();
    std::fs::write(catalog.root.join("../outside.md"), "secret").unwrap();
    std::os::unix::fs::symlink("../../outside.md", catalog.root.join("src/out.md")).unwrap();
    std::os::unix::fs::symlink(".", catalog.root.join("kernels/loop")).unwrap();
    catalog.run(&["validate"]).fails().says("leaves the catalog's root").says("kernels/loop");
}

#[test]
fn bombs_are_refused() {
    let doubling: String = (1..10)
        .map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)))
        .collect();
    let nested_blocks: String =
        (0..200).map(|depth| format!("{}a:\n", " ".repeat(depth))).collect();
    for (old, new, said) in [
        ("format: 1", format!("a0: &a0 [x, x]\n{doubling}"), "cannot read this YAML"),
        ("format: 1", format!("a: {}", "[".repeat(100_000)), "cannot read this YAML"),
        ("format: 1", nested_blocks, "cannot read this YAML"),
        ("A wave", ">".repeat(100_000), "nested over 32 levels"),
        ("A wave", "x".repeat(1 << 20), "larger than the limit of 1 MiB"),
    ] {
        let catalog = Sandbox::new();
        catalog.edit(ENTRY, old, &new);
        catalog.run(&["validate"]).fails().says(said);
    }
}

/// Work that is quadratic in any of these would take minutes.
#[test]
fn a_term_or_a_region_may_occur_thousands_of_times() {
    let catalog = Sandbox::new();
    let term = "{term: stage, definition: A buffer., only_with: {stage: [tile ring]}, replaces_noun: [turn]}";
    catalog.write("knowledge/glossary.yaml", format!("terms: {{stage: {term}}}"));
    catalog.write("src/index.md", "# All\n\n{{table glossary}}\n");
    catalog.write("src/kernels.md", "# Kernels\n\n{{table workloads}}\n");
    catalog.write("src/SUMMARY.md", catalog.read("src/SUMMARY.md") + "- [K](kernels.md)\n");
    catalog.say(&format!("{}\n\n{}", "stage ".repeat(20_000), "turn-".repeat(20_000)));
    let regions = (0..10_000).map(|n| format!("# ANCHOR: r{n}\nx = {n}\n# ANCHOR_END: r{n}\n"));
    catalog.write(KERNEL, catalog.read(KERNEL) + &String::from_iter(regions));
    assert!(select(&catalog.built_page(KERNEL), ".source > span").len() > 10_000);
}

#[test]
fn control_characters_in_front_matter_are_refused() {
    for (new, code) in [
        (r#"also_known_as: ["a\e[2J"]"#, "U+001B"),
        (r#"also_known_as: ["a\0"]"#, "U+0000"),
        (r#"also_known_as: ["a\u009b"]"#, "U+009B"),
        ("also_known_as: [a\u{202e}b]", "U+202E"),
        (r#""a\r": []"#, "U+000D"),
    ] {
        let catalog = Sandbox::new();
        let line = catalog.edit(ENTRY, "related: []", new);
        catalog.run(&["validate"]).fails().says(code).says(&format!("{ENTRY}:{line}"));
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let catalog = Sandbox::new();
    catalog.say("An escape \u{1b}[2J here.");
    assert!(!catalog.run(&["show", "O4"]).succeeds().stdout.contains('\u{1b}'));
    catalog.edit(ENTRY, "related: []", "related: [\"\\e[2J\"]");
    catalog.say("Another \u{1b}[2J is 2× faster.");
    let coloured = catalog.command(&["validate"]).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(!String::from_utf8_lossy(&coloured.stderr).contains("\u{1b}[2J"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]
    #[test]
    fn no_damage_to_a_file_causes_a_panic(
        path in prop::sample::select(vec![ENTRY, OVERLAY, WORKLOAD, EXPERIMENT, KERNEL]),
        at in any::<prop::sample::Index>(),
        removed in 0..30_usize,
        inserted in "(\\{\\{|\\}\\}|---\n|## |é|[-\\[\\]{}:&*`<>\"'\n\t 0#])*",
    ) {
        let catalog = Sandbox::new();
        let mut text: Vec<char> = catalog.read(path).chars().collect();
        let start = at.index(text.len());
        text.splice(start..(start + removed).min(text.len()), inserted.chars());
        catalog.write(path, String::from_iter(text));
        let mut faults = kernel_casebook::diagnostic::Diagnostics::default();
        let loaded = kernel_casebook::catalog::Catalog::load(&catalog.root, &mut faults);
        kernel_casebook::validate::check(&loaded, &mut faults);
        for fault in faults.sorted() {
            prop_assert!(fault.render().contains(fault.place.path()));
        }
        let articles: Vec<_> = loaded.articles().collect();
        prop_assert_eq!(kernel_casebook::publish::show(&loaded, &articles, None).is_empty(), articles.is_empty());
    }
}
