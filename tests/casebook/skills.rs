use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::Arc;

use kernel_casebook::catalog::Catalog;
use kernel_casebook::catalog::syntax::kernel_source;
use kernel_casebook::catalog::syntax::markdown::{Page, front_matter};
use kernel_casebook::diagnostic::{Diagnostics, Severity};
use kernel_casebook::text::{SourceFile, folder_of, join_inside};
use serde_json::Value;

use crate::sandbox::*;

const ROUTER: &str = "out/optimization-catalog/SKILL.md";
const MANIFEST: &str = "out/.casebook-skills.json";
const WRITTEN_ENTRY: &str = "out/docs/knowledge/optimizations/swizzle.md";
const WRITTEN_OVERLAY: &str = "out/docs/knowledge/languages/cute-dsl/swizzle.md";
/// About 6,000 tokens.
const MOST_SKILL_BYTES: usize = 24_000;

fn skills(catalog: &Sandbox) -> Ran {
    ran(catalog.command(&["skills"]).arg("--out").arg(catalog.root.join("out")))
}

/// Returns how many links lead to another file, and how many of those to an anchor.
#[track_caller]
fn check_links(folder: &Path) -> (usize, usize) {
    let written = files(folder);
    let mut faults = Diagnostics::default();
    let markdown = written.iter().filter(|(path, _)| path.ends_with(".md"));
    let pages: BTreeMap<_, _> = markdown
        .map(|(path, bytes)| {
            let text = String::from_utf8(bytes.clone()).unwrap();
            let start = front_matter(&text).map_or(0, |(_, body)| body);
            (path, Page::parse(Arc::new(SourceFile::new(path, text)), start, &mut faults))
        })
        .collect();
    assert_eq!(faults.count(Severity::Error), 0, "{faults:?}");
    let (mut links, mut anchors) = (0, 0);
    for (path, page) in &pages {
        assert!(page.placeholders.is_empty(), "{path} has a placeholder");
        assert!(!page.file.text.contains("<span"), "{path} has the book's HTML");
        for link in page.links.iter().filter(|link| !link.target.contains("://")) {
            let (file, anchor) = link.target.split_once('#').unwrap_or((&link.target, ""));
            let target = match file {
                "" => path.to_string(),
                _ => join_inside(folder_of(path), &file.replace("%20", " "))
                    .unwrap_or_else(|| panic!("{path} leaves its folder for {file}")),
            };
            assert!(written.contains_key(&target), "{path} links to {}", link.target);
            let has_anchor = |page: &Page| page.headings.iter().any(|own| own.anchor == anchor);
            assert!(anchor.is_empty() || has_anchor(&pages[&target]), "{path}: {}", link.target);
            links += 1;
            anchors += usize::from(!anchor.is_empty());
        }
    }
    (links, anchors)
}

/// Each kernel has the catalog's files that it imports, where its compiler looks, and its workload.
/// Returns how many imports there are.
#[track_caller]
fn check_kernels(folder: &Path, catalog: &Catalog) -> usize {
    let written = files(folder);
    let mut count = 0;
    for (path, bytes) in &written {
        let Some(source) = path.strip_prefix("docs/") else { continue };
        let Some((workload, _)) = source.strip_prefix("kernels/").and_then(|at| at.split_once('/'))
        else {
            continue;
        };
        let has = |path: &str| written.contains_key(&format!("docs/{path}"));
        assert!(
            workload == "shared" || has(&format!("kernels/{workload}/workload.yaml")),
            "{path}"
        );
        if path.ends_with(".yaml") {
            continue;
        }
        let code = kernel_source::code_only(path, std::str::from_utf8(bytes).unwrap());
        for import in kernel_source::imports(path, &code) {
            let beside = join_inside(folder_of(source), &import).unwrap();
            let places = [&beside, &format!("kernels/shared/{import}")];
            if places.iter().any(|place| catalog.sources.contains_key(*place)) {
                assert!(has(&beside), "{path} imports {import}");
                count += 1;
            }
        }
    }
    count
}

#[test]
fn the_real_catalog_gives_lean_valid_skills_that_each_stand_alone() {
    let catalog = Sandbox::of_the_real_catalog();
    let messages = skills(&catalog).succeeds().stderr;
    assert!(!messages.lines().any(|line| line.starts_with("note")), "{messages}");
    let loaded = Catalog::load(&catalog.root, &mut Default::default());
    let manifest = |name| -> Value {
        serde_json::from_str(&catalog.read(&format!("out/.claude-plugin/{name}.json"))).unwrap()
    };
    let (plugin, marketplace) = (manifest("plugin"), manifest("marketplace"));
    assert_eq!(marketplace["plugins"][0]["name"], plugin["name"]);

    let languages = ["cutile-dsl", "cute-dsl", "triton", "pytorch", "cuda-cpp", "cutlass-cpp"];
    let names = ["optimization-catalog", "cutlass-skill", "orchestration-workflow"].map(Into::into);
    for name in languages.map(|key| format!("optimization-catalog-{key}")).iter().chain(&names) {
        let skill = catalog.read(&format!("out/{name}/SKILL.md"));
        let yaml = &skill[..front_matter(&skill).unwrap().0];
        let keys: BTreeMap<String, String> = serde_saphyr::from_str(yaml).unwrap();
        assert_eq!(keys["name"], *name);
        assert!((1..=1024).contains(&keys["description"].len()), "{name}");
        assert!(skill.len() < MOST_SKILL_BYTES && !skill.contains("${"), "{name}");
        assert!(plugin["skills"].as_array().unwrap().contains(&format!("./{name}").into()));

        let alone = catalog.root.join("out").join(name);
        // `npx skills add` leaves these out.
        let is_dropped = |part: &str| part.starts_with('_') || part == "README.md";
        assert_eq!(files(&alone).into_keys().find(|path| path.split('/').any(is_dropped)), None);
        let ((links, anchors), imports) = (check_links(&alone), check_kernels(&alone, &loaded));
        assert!(links > 0, "{name}");
        if name == "optimization-catalog" {
            assert!(links > 300 && anchors > 10 && imports > 30, "{links}, {anchors}, {imports}");
        }
    }
    let cutlass = catalog.read("out/cutlass-skill/SKILL.md");
    assert!(cutlass.contains("## The method") && !cutlass.contains("symbol below"), "{cutlass}");

    check_links(&catalog.root.join("out/docs"));
    let briefs = files(&catalog.root.join("out/optimization-catalog/briefs"));
    let briefs: String = briefs.values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
    for article in loaded.articles() {
        let path = format!("docs/{}", article.path());
        assert!(briefs.contains(&format!("../{path})")), "no brief leads to {path}");
        let in_router = catalog.read(&format!("out/optimization-catalog/{path}"));
        assert_eq!(catalog.read(&format!("out/{path}")), in_router);
    }
}

#[test]
fn a_table_too_long_for_a_skill_moves_out_and_still_leads_to_its_briefs() {
    let catalog = Sandbox::new();
    let long_sign = format!("L2 misses often{}", ", and again".repeat(MOST_SKILL_BYTES / 10));
    catalog.edit(ENTRY, "L2 misses often", &long_sign);
    skills(&catalog).succeeds();
    let router = catalog.read(ROUTER);
    assert!(router.len() < MOST_SKILL_BYTES && router.contains("(references/optimizations.md)"));
    let table = catalog.read("out/optimization-catalog/references/optimizations.md");
    assert!(table.contains("[swizzle](../briefs/swizzle.md)") && table.contains(&long_sign));
    check_links(&catalog.root.join("out/optimization-catalog"));
}

#[test]
fn a_user_without_cargo_is_never_told_to_run_it() {
    let catalog = Sandbox::new();
    let run = |args: &[&str]| ran(catalog.command(args).env_remove("CARGO"));
    let shown = run(&["show", "swizzle"]).stdout;
    catalog.remove(MEASUREMENT);
    let validated = run(&["validate"]).stderr;
    for text in [shown, validated, run(&["new", "optimization", "idea"]).stderr] {
        assert!(text.contains("casebook ") && !text.contains("cargo"), "{text}");
    }
}

#[test]
fn a_skill_leads_to_the_brief_that_show_prints() {
    let catalog = Sandbox::new();
    catalog.edit(
        ENTRY,
        "\nsummary:",
        "\nfix: Group the rows.\ncatch: One wave gains nothing.\nsummary:",
    );
    skills(&catalog).succeeds();
    let speedup = catalog.json("list")[0]["evidence"][0]["speedup"].as_f64().unwrap();
    let brief = catalog.run(&["show", "O4", "--brief"]).succeeds().stdout;
    let speedup = format!("{speedup:.2}×");
    for part in [&speedup, "L2 misses often", "Group the rows.", "One wave gains nothing."] {
        assert!(brief.contains(part), "{brief}");
    }
    assert!(brief.len() * 4 < catalog.run(&["show", "O4"]).stdout.len(), "{brief}");

    assert!(catalog.read(ROUTER).contains("[swizzle](briefs/swizzle.md)"));
    let written = catalog.read("out/optimization-catalog/briefs/swizzle.md");
    assert_eq!(written.replace("../docs/", ""), brief);
    let shown = catalog.run(&["show", "O4", "--brief", "--language", "cute-dsl"]).stdout;
    let written = catalog.read("out/optimization-catalog-cute-dsl/briefs/cute-dsl/swizzle.md");
    assert_eq!(written.replace("../../docs/", ""), shown);
    assert!(shown.contains(OVERLAY) && !brief.contains(OVERLAY), "{shown}");
}

#[test]
fn a_languages_skill_gives_a_tally_only_where_a_figure_needs_one() {
    let catalog = Sandbox::of_the_real_catalog();
    skills(&catalog).succeeds();
    let skill = catalog.read("out/optimization-catalog-triton/SKILL.md");
    let row = |start: &str| skill.lines().find(|line| line.starts_with(start)).unwrap();
    assert!(row("| swizzle |").contains("× | [Overlay]("), "{skill}");
    assert!(row("| fast-math-online-softmax |").contains("×, 0 of 2 targets confirmed"), "{skill}");
}

#[test]
fn figures_are_filled_in_and_what_the_output_lacks_is_not_linked() {
    let catalog = Sandbox::new();
    catalog.write("src/wave.png", "");
    catalog.say("See ![a wave](../../src/wave.png) and [the start](../../src/index.md).");
    skills(&catalog).succeeds();
    check_links(&catalog.root.join("out"));
    let speedup = catalog.json("list")[0]["evidence"][0]["speedup"].as_f64().unwrap();
    let entry = catalog.read(WRITTEN_ENTRY);
    assert!(entry.contains(&format!("It gives {speedup:.2}×")), "{entry}");
    assert!(entry.contains("See a wave and [the start](../../src/index.md)."), "{entry}");
    let router = catalog.read(ROUTER);
    assert!(router.contains(&format!("{speedup:.2}×, 2 of 2 targets confirmed")), "{router}");
    assert!(router.contains("`lts__t_sector_hit_rate.pct` | swizzle (under 65%)"), "{router}");
}

#[test]
fn a_rerun_updates_and_removes_its_own_files_alone() {
    let catalog = Sandbox::new();
    catalog.write("out/docs/mine.md", "mine");
    skills(&catalog).succeeds();
    skills(&catalog).succeeds().says(" 0 written, 0 removed");
    // As a checkout on Windows would.
    let saved = format!("\u{feff}{}", catalog.read(WRITTEN_ENTRY).replace('\n', "\r\n"));
    catalog.write(WRITTEN_ENTRY, saved);
    catalog.remove(OVERLAY);
    catalog.say("A new remark.");
    skills(&catalog).succeeds();
    let left = files(&catalog.root.join("out"));
    assert_eq!(left.keys().find(|path| path.ends_with(OVERLAY)), None);
    assert!(catalog.read(WRITTEN_ENTRY).contains("A new remark."));
    assert!(!catalog.root.join("out/docs/knowledge/languages").exists());
    assert_eq!(catalog.read("out/docs/mine.md"), "mine");
}

#[test]
fn an_edited_file_outlives_its_entry() {
    let catalog = Sandbox::new();
    skills(&catalog).succeeds();
    catalog.write(WRITTEN_OVERLAY, "mine");
    catalog.remove(OVERLAY);
    skills(&catalog).succeeds().says("cute-dsl/swizzle.md is no longer generated");
    assert_eq!(catalog.read(WRITTEN_OVERLAY), "mine");
}

#[test]
fn a_refusal_changes_nothing() {
    let check = |reason: &str, obstruct: &dyn Fn(&Sandbox)| {
        let catalog = Sandbox::new();
        skills(&catalog).succeeds();
        catalog.edit(ENTRY, "L2 misses often", "L2 misses");
        catalog.remove(OVERLAY);
        obstruct(&catalog);
        let before = files(&catalog.root);
        skills(&catalog).fails().says(reason);
        assert!(files(&catalog.root) == before, "{reason}");
    };
    let link_in_place_of = |catalog: &Sandbox, path: &str| {
        let (path, moved) = (catalog.root.join(path), catalog.root.join("moved"));
        fs::rename(&path, &moved).unwrap();
        symlink(moved, path).unwrap();
    };
    check("SKILL.md has been edited", &|catalog| catalog.write(ROUTER, "mine"));
    check("SKILL.md was not written by casebook", &|catalog| catalog.remove(MANIFEST));
    check("SKILL.md is a symbolic link", &|catalog| link_in_place_of(catalog, ROUTER));
    check("docs is a symbolic link", &|catalog| link_in_place_of(catalog, "out/docs"));
    check("json is a symbolic link", &|catalog| link_in_place_of(catalog, MANIFEST));
    check("it is damaged", &|catalog| catalog.write(MANIFEST, "{"));
    check("leaves the folder", &|catalog| {
        catalog.edit(MANIFEST, "\"docs/", "\"../");
    });
    check("broken link", &|catalog| {
        catalog.say("[nothing](nothing.md)");
    });
}
