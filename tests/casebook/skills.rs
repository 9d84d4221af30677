use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::sync::Arc;

use kernel_casebook::catalog::Catalog;
use kernel_casebook::catalog::syntax::markdown::{Page, front_matter};
use kernel_casebook::diagnostic::{Diagnostics, Severity};
use kernel_casebook::text::{SourceFile, folder_of, join_inside};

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
fn check_links(catalog: &Sandbox) -> (usize, usize) {
    let written = files(&catalog.root.join("out"));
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
                _ => join_inside(folder_of(path), &file.replace("%20", " ")).unwrap(),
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

#[test]
fn the_real_catalog_gives_lean_valid_skills_whose_links_resolve() {
    let catalog = Sandbox::of_the_real_catalog();
    skills(&catalog).succeeds();
    let (links, anchors) = check_links(&catalog);
    assert!(links > 300 && anchors > 10, "{links} links, {anchors} anchors");

    let languages = ["cutile-dsl", "cute-dsl", "triton", "pytorch", "cuda-cpp", "cutlass-cpp"];
    let names = ["optimization-catalog", "cutlass-skill", "orchestration-workflow"].map(Into::into);
    for name in languages.map(|key| format!("optimization-catalog-{key}")).iter().chain(&names) {
        let skill = catalog.read(&format!("out/{name}/SKILL.md"));
        let yaml = &skill[..front_matter(&skill).unwrap().0];
        let keys: BTreeMap<String, String> = serde_saphyr::from_str(yaml).unwrap();
        assert_eq!(keys["name"], *name);
        assert!((1..=1024).contains(&keys["description"].len()), "{name}");
        assert!(skill.len() < MOST_SKILL_BYTES && !skill.contains("${"), "{name}");
    }
    let cutlass = catalog.read("out/cutlass-skill/SKILL.md");
    assert!(cutlass.contains("## The method") && !cutlass.contains("symbol below"), "{cutlass}");

    let loaded = Catalog::load(&catalog.root, &mut Default::default());
    let skills = files(&catalog.root.join("out"));
    let skills = skills.iter().filter(|(path, _)| path.ends_with("SKILL.md"));
    let skills: String = skills.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    for article in loaded.articles() {
        assert!(skills.contains(&format!("(../docs/{})", article.path())), "{}", article.path());
    }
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
    check_links(&catalog);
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
    skills(&catalog).succeeds().says(" 1 removed");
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
