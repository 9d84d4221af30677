//! What can be tested without a GPU. `evidence --gpu --self-test` covers the rest.

use kernel_casebook::catalog::format::measurement::{Counters, Measurement, Sizes};
use kernel_casebook::catalog::syntax::sealed::Sealed;
use kernel_casebook::evidence::results::{Outcome, Results, Status};

use crate::sandbox::*;

/// Writes the fixture's measurement, after `change`, as a results file.
fn results_file(catalog: &Sandbox, change: impl Fn(&mut Measurement)) -> String {
    let mut times = Measurement::read(&catalog.root.join(MEASUREMENT)).unwrap();
    let mut counters = Counters::read(&catalog.root.join(COUNTERS)).unwrap();
    times.earlier.clear();
    change(&mut times);
    (counters.experiment, counters.hash, counters.run) =
        (times.experiment.clone(), times.hash.clone(), times.run.clone());
    let (gpu, experiment) = (times.run.gpu.clone(), times.experiment.clone());
    let status = Status::Measured { times: Box::new(times), counters: Some(Box::new(counters)) };
    let path = catalog.root.join("../results.json");
    Results { gpu, outcomes: vec![Outcome { experiment, status }], notes: Vec::new() }
        .write(&path)
        .unwrap();
    path.into_os_string().into_string().unwrap()
}

#[test]
fn an_import_fills_what_was_missing() {
    let catalog = Sandbox::new();
    let (file, listed) = (results_file(&catalog, |_| {}), catalog.json("list"));
    catalog.remove(COUNTERS);
    catalog.write(MEASUREMENT, "corrupt");
    let table = catalog.run(&["evidence", "--import", &file]).succeeds().stdout;
    assert!(
        table.contains("row-order → banded") && table.contains("confirmed (target)"),
        "{table}"
    );
    catalog.run(&["validate", "--deny-warnings"]).succeeds();
    assert_eq!(catalog.json("list"), listed);
}

#[test]
fn a_second_run_remembers_the_first_and_importing_it_twice_changes_nothing() {
    let catalog = Sandbox::new();
    let first = Measurement::read(&catalog.root.join(MEASUREMENT)).unwrap();
    let file = results_file(&catalog, |times| times.run.date = "2030-01-01T00:00:00Z".into());
    catalog.run(&["evidence", "--import", &file]).succeeds();
    let once = files(&catalog.root);
    catalog.run(&["evidence", "--import", &file]).succeeds();
    assert!(files(&catalog.root) == once);
    let stored = Measurement::read(&catalog.root.join(MEASUREMENT)).unwrap();
    assert_eq!(stored.earlier[0].date, first.run.date);

    let file = results_file(&catalog, |times| times.run.gpu.card = "another".into());
    catalog.run(&["evidence", "--import", &file]).succeeds();
    let stored = Measurement::read(&catalog.root.join(MEASUREMENT)).unwrap();
    let cards = Vec::from_iter(stored.earlier.iter().map(|run| &run.card));
    assert_eq!(cards, [&first.run.gpu.card; 2]);
}

#[test]
fn runs_on_new_cards_keep_the_comparison_on_one_card() {
    let catalog = Sandbox::new();
    let rows = ["one", "one", "two", "three", "four"].into_iter().zip(1..).map(|(card, day)| {
        let file = results_file(&catalog, |times| {
            times.run.date = format!("2030-01-0{day}T00:00:00Z");
            times.run.gpu.card = card.into();
            // The first run's speed-ups are 1.1 times the second's.
            let variants = times.cases.iter_mut().flat_map(|case| &mut case.variants);
            for before in variants.filter(|timed| day == 2 && timed.name == "row-order") {
                before.samples_ns.iter_mut().for_each(|ns| *ns = *ns * 10 / 11);
            }
        });
        catalog.run(&["evidence", "--import", &file]).succeeds();
        assert!(Measurement::read(&catalog.root.join(MEASUREMENT)).unwrap().earlier.len() <= 3);
        catalog.run(&["book"]).succeeds();
        let page = catalog.read("book/index.html");
        let row = page.split_once("H100, the same card").unwrap().1.split_once("</tr>").unwrap().0;
        row.to_owned()
    });
    for row in &Vec::from_iter(rows)[1..] {
        assert!(row.contains("<strong>10.0%</strong>"), "{row}");
    }
}

#[test]
fn timing_again_keeps_a_memcheck_pass_only_for_the_same_code() {
    let catalog = Sandbox::new();
    let path = catalog.root.join(MEASUREMENT);
    let file = results_file(&catalog, |times| times.memcheck = None);
    let after_import = |change: fn(&mut Measurement)| {
        let mut checked = Measurement::read(&path).unwrap();
        checked.memcheck = Some("1.0".into());
        change(&mut checked);
        checked.write(&path).unwrap();
        catalog.run(&["evidence", "--import", &file]).succeeds();
        Measurement::read(&path).unwrap().memcheck
    };
    assert_eq!(after_import(|_| {}).as_deref(), Some("1.0"));
    assert_eq!(after_import(|checked| checked.hash = "other code".into()), None);
}

#[test]
fn another_gpu_adds_its_results_and_its_staleness_is_only_noted() {
    let catalog = Sandbox::new();
    let before = catalog.read(MEASUREMENT);
    let file = results_file(&catalog, |times| times.run.gpu.name = "NVIDIA H200".into());
    catalog.run(&["evidence", "--import", &file]).succeeds();
    assert_eq!(catalog.read(MEASUREMENT), before);
    let evidence = catalog.json("list")[0]["evidence"].clone();
    assert_eq!([&evidence[0]["device"], &evidence[3]["device"]], ["H100", "H200"]);
    catalog.run(&["validate", "--deny-warnings"]).succeeds().says("note: missing measurement");
}

#[test]
fn many_gaps_on_another_gpu_get_a_few_notes_and_a_count() {
    let catalog = Sandbox::new();
    let file = results_file(&catalog, |times| times.run.gpu.name = "NVIDIA H200".into());
    catalog.run(&["evidence", "--import", &file]).succeeds();
    for copy in 0..6 {
        let path = format!("kernels/gemm/experiments/copy-{copy}.yaml");
        catalog.write(&path, catalog.read(EXPERIMENT));
    }
    let report = catalog.run(&["validate"]).says("more are missing or stale").stderr;
    assert_eq!(report.matches("note: missing measurement").count(), 3);
    assert!(report.matches("warning: missing measurement").count() >= 6);
}

#[test]
fn a_bad_results_file_is_refused_and_changes_nothing() {
    let catalog = Sandbox::new();
    let before = files(&catalog.root);
    let refused = |file: &str, said| {
        catalog.run(&["evidence", "--import", file]).fails().says(said);
        assert!(files(&catalog.root) == before);
    };
    type Change = fn(&mut Measurement);
    let changes: [(Change, &str); 5] = [
        (|times| times.hash = "0".repeat(32), "from other sources"),
        (|times| times.experiment = "../../escape".into(), "from other sources"),
        (|times| times.run.gpu.name = "NVIDIA H100 PCIe".into(), "driver_names"),
        (|times| times.cases[0].twin_ns.clear(), "whole rounds"),
        (|times| times.cases[0].variants[0].samples_ns[0] = 0, "whole rounds"),
    ];
    for (change, said) in changes {
        refused(&results_file(&catalog, change), said);
    }
    let file = results_file(&catalog, |_| {});
    let whole = std::fs::read_to_string(&file).unwrap();
    for (text, said) in [
        (whole[..whole.len() - 3].to_owned(), "truncated"),
        (String::new(), "truncated"),
        (whole.replacen("\"format\": 1", "\"format\": 2", 1), "newer"),
        (whole.replacen("\"twin_ns\": [", "\"twin_ns\": [9", 1), "edited"),
        (catalog.read(MEASUREMENT), "not a kernel-casebook results file"),
    ] {
        std::fs::write(&file, text).unwrap();
        refused(&file, said);
    }
}

#[test]
fn without_a_gpu_or_python_one_line_says_what_to_do() {
    let catalog = Sandbox::new();
    for (flag, variable, value, said) in [
        ("--gpu", "CUDA_VISIBLE_DEVICES", "", "evidence --pack"),
        ("--compile", "PATH", "", "install it, or set CASEBOOK_PYTHON"),
    ] {
        let mut command = catalog.command(&["evidence", flag]);
        let ran =
            ran(command.env_remove("CASEBOOK_PYTHON").env(variable, value)).fails().says(said);
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn names_and_staleness_choose_what_is_measured() {
    use kernel_casebook::evidence::select::{Wanted, to_measure};
    let sandbox = Sandbox::new();
    sandbox.remove(COUNTERS);
    let catalog = kernel_casebook::catalog::Catalog::load(&sandbox.root, &mut Default::default());
    let chosen = |names: &[&str], all, counters| {
        let names: Vec<_> = names.iter().map(|name| name.to_string()).collect();
        let wanted = Wanted { names: &names, all, self_test: false, counters };
        Vec::from_iter(to_measure(&catalog, &wanted, catalog.reference_device()).unwrap())
    };
    assert!(chosen(&[], false, false).is_empty());
    assert_eq!(chosen(&[], false, true), ["gemm/swizzle-cute"]);
    assert_eq!(chosen(&["o4"], false, false), ["gemm/swizzle-cute"]);
    assert_eq!(chosen(&[], true, false), ["gemm/best-cute", "gemm/swizzle-cute"]);
    let experiment = &catalog.experiments["gemm/swizzle-cute"];
    assert_eq!(experiment.skip_reason("sm_100").unwrap(), "written for sm_90, not sm_100");
    assert_eq!(experiment.skip_reason("sm_90"), None);
    sandbox.run(&["evidence", "--compile", "swizle"]).fails().says("did you mean `swizzle`?");
}

#[test]
fn outside_a_checkout_results_go_to_a_folder_of_their_own_and_the_built_in_catalog_stays() {
    const STORED: &str = "knowledge/measurements/h100/copy/best.json";
    let here = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| {
        let mut command = casebook();
        command.args(args).current_dir(&here).env("HOME", here.path()).env_remove("XDG_CACHE_HOME");
        ran(&mut command).succeeds()
    };
    let peers = run(&["peers", "--json"]).stdout;
    let mut times = Measurement::read(&checkout().join(STORED)).unwrap();
    times.cases[0].variants[0].samples_ns.iter_mut().for_each(|ns| *ns *= 2);
    // A measurement of the sources as they are now, so that it needs no record of a build.
    let catalog = kernel_casebook::catalog::Catalog::load(checkout(), &mut Default::default());
    times.hash = catalog.experiments["copy/best"].hash.clone();
    for date in ["2030-01-01T00:00:00Z", "2030-01-02T00:00:00Z"] {
        times.run.date = date.into();
        let status = Status::Measured { times: Box::new(times.clone()), counters: None };
        let outcomes = vec![Outcome { experiment: times.experiment.clone(), status }];
        let results = Results { gpu: times.run.gpu.clone(), outcomes, notes: Vec::new() };
        results.write(&here.path().join("results.json")).unwrap();
        run(&["evidence", "--import", "results.json"])
            .says("casebook-results/knowledge/measurements/h100");
    }
    let stored = format!("casebook-results/{STORED}");
    assert_eq!(Vec::from_iter(files(here.path()).into_keys()), [&stored, "results.json"]);
    let second = Measurement::read(&here.path().join(stored)).unwrap();
    assert_eq!(second.earlier[0].date, "2030-01-01T00:00:00Z");
    assert_eq!(run(&["peers", "--json"]).stdout, peers);
}

#[test]
fn an_unknown_gpu_gets_a_file_from_what_its_driver_reported() {
    let catalog = Sandbox::new();
    for (name, architecture, id) in [
        ("NVIDIA GeForce GTX 1660 Ti", "sm_75", "gtx-1660-ti"),
        ("NVIDIA H100 80GB HBM3 MIG 1g.10gb", "sm_90", "h100-80gb-hbm3-mig-1g-10gb"),
        ("H100: \"#\"", "sm_990", "h100-2"),
    ] {
        let file = results_file(&catalog, |times| {
            let gpu = &mut times.run.gpu;
            (gpu.name, gpu.architecture) = (name.into(), architecture.into());
            gpu.sizes = Some(Sizes {
                memory_bytes: 6 << 30,
                peak_bytes_per_s: (architecture != "sm_990").then_some(288_000_000_000),
                registers_per_sm: 65_536,
                shared_bytes_per_sm: 65_536,
            });
        });
        let device_file = format!("knowledge/devices/{id}.yaml");
        catalog.run(&["evidence", "--import", &file]).succeeds().says(&device_file);
        assert!(catalog.read(&device_file).contains("memory_gb: 6.0"));
        Measurement::read(&catalog.root.join(MEASUREMENT.replace("h100", id))).unwrap();
    }
    catalog.run(&["validate", "--deny-warnings"]).succeeds();
    catalog.run(&["book"]).succeeds();
}

#[test]
fn a_run_that_lacks_a_shape_does_not_replace_a_whole_one() {
    let catalog = Sandbox::new();
    let before = files(&catalog.root);
    let file = results_file(&catalog, |times| drop(times.cases.pop()));
    catalog.run(&["evidence", "--import", &file]).succeeds().says("has more shapes, and stays");
    assert!(files(&catalog.root) == before);
}

#[test]
fn architectures_come_from_the_catalog() {
    let catalog = Sandbox::new();
    for (name, code, said) in [
        ("sm_121a", 1, "CASEBOOK_PYTHON"),
        ("h100", 1, "CASEBOOK_PYTHON"),
        ("sm_70", 1, "needs sm_75 or later"),
        ("sm_999", 2, "sm_121"),
        ("gfx942", 2, "need CUDA"),
    ] {
        let mut command = catalog.command(&["evidence", "--pack", "run.pack", "--arch", name]);
        assert_eq!(
            ran(command.env("CASEBOOK_PYTHON", "none")).says(said).code,
            Some(code),
            "{name}"
        );
    }
}
