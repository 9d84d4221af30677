//! Charts and tables in the reader's words.

use scraper::Html;

use crate::pages::{select, text};
use crate::sandbox::*;

const LABELS: &str = "labels:
  shape: 'bf16, {m} by {n} by {k}'
  shapes: {2048x2048x2048: 'bf16, <b>small</b>'}
  params: {band: rows in a group}
checks:";

/// The fixture, with labels on its workload and its variants.
fn labelled() -> Sandbox {
    let catalog = Sandbox::new();
    catalog.edit(WORKLOAD, "checks:", LABELS);
    catalog.edit(WORKLOAD, "- name: cublas", "- label: the library\n    name: cublas");
    catalog.edit("kernels/gemm/experiments/best-cute.yaml", "- name:", "- label: ours\n    name:");
    catalog.edit(EXPERIMENT, "name: row-order", "name: row-order, label: by rows");
    catalog.edit(EXPERIMENT, "name: banded", "name: banded, label: 'groups of {band}'");
    catalog.edit(EXPERIMENT, "- name: band-", "- label: 'grouped, {band} rows'\n    name: band-");
    catalog
}

fn chart_labels(page: &Html) -> Vec<&str> {
    select(page, "[data-label]").iter().filter_map(|label| label.attr("data-label")).collect()
}

#[test]
fn labels_take_the_place_of_ids_and_leave_measurements_fresh() {
    let catalog = labelled();
    catalog.say(
        "{{sweep gemm/swizzle-cute 8192x8192x8192 band time}}\n\n{{heat-map gemm/best-cute best}}\n\n\
         {{waterfall gemm/swizzle-cute 2048x32768x4096}}\n\n{{roofline gemm/swizzle-cute}}\n\n\
         {{compare gemm/swizzle-cute}}",
    );
    assert_eq!(catalog.json("list")[0]["evidence"], Sandbox::new().json("list")[0]["evidence"]);
    let page = catalog.built_page(ENTRY);
    assert!(text(&page, "main").contains("(bf16): by rows → groups of 16."));
    assert!(text(&page, ".bars .name").contains("<b>small</b>"));
    let labels = chart_labels(&page);
    for label in
        ["grouped", "rows in a group", "the library (the peer)", "bf16, 8192 by 8192 by 8192"]
    {
        assert!(labels.contains(&label), "{label}: {labels:?}");
    }
    let drawn = labels.concat() + &text(&page, ".chart, .heat-map");
    for id in ["8192x8192", "row-order", "band", "cublas"] {
        assert!(!drawn.replace("grey band", "").contains(id), "{id}: {drawn}");
    }
    assert!(text(&page, ".fold .under").contains("8192x8192x8192: row-order → banded"));
}

#[test]
fn a_faulty_label_is_reported_at_its_line() {
    labelled().run(&["validate", "--deny-warnings"]).succeeds();
    for (path, old, new, cause) in [
        (WORKLOAD, "{m} by", "{mm} by", "unknown name `mm`"),
        (WORKLOAD, "by {k}", "by {k", "has no `}`"),
        (WORKLOAD, "{2048x2048x2048:", "{2048x2048:", "unknown shape"),
        (WORKLOAD, "<b>small</b>", "{k / 0}", "divides by zero"),
        (WORKLOAD, "{band: rows", "{bnad: rows", "did you mean `band`?"),
        (WORKLOAD, "the library", "the {suggestion}", "unknown name `suggestion`"),
        (WORKLOAD, "<b>small</b>", "8192 by 8192 by 8192", "have the same label"),
        (EXPERIMENT, "of {band}", "of {bend}", "did you mean `band`?"),
        (EXPERIMENT, "by rows", "2.5× faster", "typed measurement"),
        (EXPERIMENT, "grouped, {band} rows", "grouped", "have the same label"),
        (EXPERIMENT, ", label: by rows", "", "this variant has no label"),
    ] {
        let catalog = labelled();
        let line = catalog.edit(path, old, new);
        let ran = catalog.run(&["validate", "--deny-warnings"]).fails().says(cause);
        // Of two shapes with one label, the second is blamed.
        if !new.contains("8192 by") {
            ran.says(&format!("{path}:{line}"));
        }
    }
}

#[test]
fn a_comparison_names_the_winner_at_each_shape() {
    let catalog = labelled();
    catalog.say("{{compare gemm/swizzle-cute}}");
    let page = catalog.built_page(ENTRY);
    let groups = select(&page, "#takeaway ~ .bars .group");
    let groups: Vec<String> = groups.iter().map(|group| group.text().collect()).collect();
    let wide = groups.iter().find(|group| group.contains("2048 by 32768")).unwrap();
    let speedup = catalog.json("list")[0]["evidence"][0]["speedup"].as_f64().unwrap();
    assert!(wide.contains("Baseline: by rows.") && !wide.contains("H100: by rows"), "{wide}");
    assert!(wide.contains(&format!("{speedup:.2}×, faster")), "{wide}");
    assert!(catalog.run(&["show", "O4"]).stdout.contains("Best on the H100"));

    catalog.edit(ENTRY, "compare gemm/swizzle-cute", "compare gemm/limit");
    catalog.run(&["validate"]).fails().says("has nothing to compare");
}

#[test]
fn the_peers_open_with_the_range_of_each_workload() {
    let catalog = labelled();
    catalog.write("src/index.md", "# Peers\n\n{{table peers}}\n");
    let page = catalog.built_page("index.md");
    let peers = catalog.json("peers");
    let ratios = peers.as_array().unwrap().iter().map(|row| row["ratio"].as_f64().unwrap());
    let least = ratios.clone().fold(f64::INFINITY, f64::min);
    let most = ratios.fold(0.0, f64::max);
    assert_eq!(select(&page, "h1 + .peer-summary tbody tr").len(), 1);
    let row = text(&page, ".peer-summary tbody");
    assert!(
        row.contains("the library") && row.contains(&format!("{least:.2}–{most:.2}×")),
        "{row}"
    );
    let link = select(&page, ".peer-summary a")[0].attr("href").unwrap();
    assert_eq!(select(&page, &format!("h2{link}")).len(), 1);
}

#[test]
fn ours_and_its_peer_have_their_rates_in_one_unit() {
    let catalog = Sandbox::new();
    // These bytes make ours memory-bound at every shape, while the peer stays compute-bound at two.
    let best = "kernels/gemm/experiments/best-cute.yaml";
    catalog.edit(best, "- name: best", "- name: best\n    bytes: m * n * k");
    catalog.write("src/index.md", "# Peers\n\n{{table peers}}\n");
    let page = catalog.built_page("index.md");
    let cells = select(&page, "td").into_iter().map(|cell| cell.text().collect::<String>());
    let rates = cells.map(|cell| (cell.matches("FLOP/s").count(), cell.matches("B/s").count()));
    let mut rates: Vec<_> = rates.filter(|&counts| counts != (0, 0)).collect();
    rates.sort_unstable();
    assert_eq!(rates, [(0, 2), (2, 0), (2, 0)]);
}
