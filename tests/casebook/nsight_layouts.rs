//! Holds every export layout of Nsight Compute's sample reports against the reports' own values.
//! It needs `ncu` on the `PATH` and no GPU:
//!
//! ```sh
//! NCU_REPORTS=/opt/nvidia/nsight-compute cargo test --test casebook nsight_layouts -- --ignored
//! ```

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::process::Command;

use kernel_casebook::advise::profile::{self, Launch};
use kernel_casebook::analysis::lexicon::Lexicon;
use kernel_casebook::catalog::format::metric::Vocabulary;

use crate::sandbox::checkout;

const PAGES: [&str; 4] =
    ["--page raw", "--page details", "--print-details body", "--print-details all"];
const STYLES: [&str; 12] = [
    "",
    "--print-units base",
    "--print-units auto",
    "--print-fp",
    "--print-metric-name name",
    "--print-metric-name label-name",
    "--print-rule-details",
    "--print-metric-instances values",
    "--print-metric-instances details",
    "--print-summary per-kernel",
    "--print-summary per-gpu",
    "--print-fp --print-units base --print-rule-details --print-kernel-base mangled",
];
/// Text has two decimals.
const ROUNDING: f64 = 0.0051;
/// Advice has one decimal or none, and is not always of the counter that we prefer.
const ROUNDING_OF_ADVICE: f64 = 1.0;

fn export(report: &Path, options: &str) -> Vec<u8> {
    let mut ncu = Command::new("ncu");
    ncu.arg("--import").arg(report).args(options.split_whitespace()).env("LC_ALL", "C");
    ncu.output().expect("`ncu` is on the PATH").stdout
}

/// By name, the counters of the report's one launch, read without the code under test.
fn counters(report: &Path) -> HashMap<String, f64> {
    let csv = export(report, "--csv --page raw --print-units base --print-fp");
    let mut reader = csv::Reader::from_reader(&csv[..]);
    let titles = reader.headers().unwrap().clone();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 2, "{} must have one launch", report.display());
    let cells = titles.iter().zip(&rows[1]);
    cells.filter_map(|(title, cell)| Some((title.to_owned(), cell.parse().ok()?))).collect()
}

fn metrics_of(launch: &Launch) -> BTreeSet<usize> {
    launch.measured.iter().map(|&(metric, _)| metric as usize).collect()
}

/// A value must be that of one of its metric's counters.
fn wrong_values(
    launch: &Launch,
    counters: &HashMap<String, f64>,
    lexicon: &Lexicon,
) -> Vec<String> {
    let mut wrong = Vec::new();
    for &(index, value) in &launch.measured {
        let metric = lexicon.metric(index as usize);
        let is_own =
            |name: &str| lexicon.named(name).is_some_and(|name| name.metric == index as usize);
        let own = counters.iter().filter(|(name, _)| is_own(name));
        let own: Vec<f64> = own.map(|(_, value)| value * metric.scale.unwrap_or(1.0)).collect();
        let least = if metric.advice.is_empty() { ROUNDING } else { ROUNDING_OF_ADVICE };
        if !own.iter().any(|own| (own - value).abs() <= least.max(own * ROUNDING)) {
            wrong.push(format!("{} is {value}, and not in {own:?}", lexicon.id(index as usize)));
        }
    }
    wrong
}

/// The metrics that a page lists, by its plainest layout and without the code under test.
fn listed_metrics(report: &Path, page: &str, lexicon: &Lexicon) -> BTreeSet<usize> {
    let csv = export(report, &format!("--csv {page}"));
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(&csv[..]);
    let titles = reader.headers().unwrap().clone();
    let names: Vec<String> = match titles.iter().position(|title| title == "Metric Name") {
        Some(column) => {
            reader.records().filter_map(|row| Some(row.ok()?.get(column)?.into())).collect()
        }
        None => titles.iter().map(String::from).collect(),
    };
    names.iter().filter_map(|name| Some(lexicon.named(name)?.metric)).collect()
}

fn faults_of(report: &Path, lexicon: &Lexicon) -> Vec<String> {
    let counters = counters(report);
    let mut faults = Vec::new();
    for page in PAGES {
        let listed = listed_metrics(report, page, lexicon);
        for (format, style) in
            ["", "--csv"].iter().flat_map(|format| STYLES.map(|style| (format, style)))
        {
            let options = format!("{page} {format} {style}");
            let exported = export(report, &options);
            if exported.starts_with(b"==ERROR==") {
                continue; // The page has no such option.
            }
            let mut fail = |fault| faults.push(format!("{} {options}: {fault}", report.display()));
            let profile = match profile::read(&exported[..], None, lexicon, None) {
                Ok(profile) if profile.launches.len() == 1 && profile.warnings.is_empty() => {
                    profile
                }
                other => {
                    fail(format!("{:?}", other.map(|read| (read.launches.len(), read.warnings))));
                    continue;
                }
            };
            let launch = &profile.launches[0];
            // Where advice does not name the FP64 pipe, its share of the FP64 peak stands in.
            let has_only_peak = page == PAGES[1]
                && !String::from_utf8_lossy(&exported).contains("FP64 is the highest");
            for fault in wrong_values(launch, &counters, lexicon) {
                if !(has_only_peak && fault.starts_with("fp64-utilization")) {
                    fail(fault);
                }
            }
            // A summary leaves out some sections, and `per-gpu` lists the GPU's attributes apart.
            if !style.contains("summary") || (page == PAGES[0] && !style.contains("per-gpu")) {
                for &missing in listed.difference(&metrics_of(launch)) {
                    fail(format!("{} is missing", lexicon.id(missing)));
                }
            }
        }
    }
    faults
}

#[test]
#[ignore = "needs Nsight Compute"]
fn every_layout_gives_the_reports_values() {
    let folder = std::env::var("NCU_REPORTS").expect("NCU_REPORTS names a folder with reports");
    let yaml = std::fs::read_to_string(checkout().join("knowledge/metrics.yaml")).unwrap();
    let vocabulary: Vocabulary = serde_saphyr::from_str(&yaml).unwrap();
    let (lexicon, _) = Lexicon::new(&vocabulary);
    let files = walkdir::WalkDir::new(folder).into_iter().map(|file| file.unwrap().into_path());
    let is_report =
        |path: &Path| path.extension().is_some_and(|end| end == "ncu-rep" || end == "ncu-repz");
    let reports: Vec<_> = files.filter(|path| is_report(path)).collect();
    assert!(!reports.is_empty(), "there is no report under NCU_REPORTS");
    let faults: Vec<_> = reports.iter().flat_map(|report| faults_of(report, &lexicon)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
