//! A kernel against its peer across shapes.

use crate::pages::{select, text};
use crate::sandbox::*;

const LABELS: &str = "labels:
  shape: '{m} by {n} by {k}'
  kinds:
    Never: m < 0
    <b>Few</b> tiles: cdiv(m, 128) * cdiv(n, 256) < sms
    Wide: n == 8192
checks:";
const PAGE: &str = "# Shapes

Mean {{overall gemm/best-cute geometric-mean}}, worst {{overall gemm/best-cute worst}}.

{{shapes gemm/best-cute}}

{{configs gemm/best-cute best}}
";

fn with_page() -> Sandbox {
    let catalog = Sandbox::new();
    catalog.edit(WORKLOAD, "checks:", LABELS);
    catalog.write("src/index.md", PAGE);
    catalog
}

#[test]
fn each_shape_joins_the_first_kind_that_it_fits_and_the_figures_are_those_of_peers() {
    let catalog = with_page();
    let page = catalog.built_page("index.md");
    let groups = select(&page, ".bars .group");
    let words =
        groups.iter().map(|group| Vec::from_iter(group.text().flat_map(str::split_whitespace)));
    let groups = Vec::from_iter(words.map(|words| words.join(" ")));
    let starts = ["<b>Few</b> tiles 128 by", "Wide 8192 by", "Other shapes 4096 by"];
    assert_eq!(groups.len(), starts.len());
    for (group, start) in groups.iter().zip(starts) {
        assert!(group.starts_with(start) && group.contains("tile_n = "), "{group}");
    }

    let peers = catalog.json("peers");
    assert!(peers.as_array().unwrap().iter().all(|row| row["stale"] == false));
    let ratios = peers.as_array().unwrap().iter().map(|row| row["ratio"].as_f64().unwrap());
    let (mean, worst) = (ratios.clone().product::<f64>().cbrt(), ratios.fold(f64::MAX, f64::min));
    let prose = text(&page, "main > p");
    assert!(prose.contains(&format!("Mean {mean:.2}×, worst {worst:.2}×.")), "{prose}");

    let wins = select(&page, "main > .figures:not(.devices) td:nth-child(3)");
    let wins = wins.iter().map(|cell| cell.inner_html().parse::<u32>().unwrap());
    assert_eq!(wins.sum::<u32>(), 3);
    assert!(prose.contains("Builds: 3."), "{prose}");
}

#[test]
fn a_faulty_kind_or_figure_is_reported_at_its_line() {
    for (path, old, new, cause) in [
        (WORKLOAD, "Wide: n ==", "Wide: nn ==", "unknown name `nn`"),
        (WORKLOAD, "m < 0", "1 / (m - 128)", "at 128x8192x8192"),
        ("src/index.md", "geometric-mean", "geometric-meen", "did you mean `geometric-mean`?"),
        ("src/index.md", "best-cute best}}", "best-cute bets}}", "unknown search"),
    ] {
        let catalog = with_page();
        let line = catalog.edit(path, old, new);
        catalog.run(&["validate"]).fails().says(cause).says(&format!("{path}:{line}"));
    }
}
