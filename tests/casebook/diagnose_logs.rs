//! What `diagnose` finds where there are no counters.

use serde_json::{Value, json};

use crate::sandbox::*;

fn diagnose(files: &[&str], args: &[&str]) -> Ran {
    let mut command = casebook();
    command.current_dir(checkout().join("tests/fixtures"));
    ran(command.args(["diagnose", "--root"]).arg(checkout()).args(files).args(args))
}

#[test]
fn each_input_gets_its_cause_first() {
    let expected = [
        ("logs/spills-cuobjdump.txt", json!("register-spills")),
        ("logs/nvlink.log", json!(null)),
        ("logs/wgmma-serialized.log", json!("serialized-wgmma")),
        ("logs/callee-stack.log", json!("register-spills")),
        ("profiles/debug-build.txt", json!("debug-build")),
        ("profiles/sectors-in-mbyte.csv", json!("uncoalesced-access")),
    ];
    let files = expected.each_ref().map(|(file, _)| *file);
    let stdout = diagnose(&files, &["--json"]).succeeds().stdout;
    let kernels = &serde_json::from_str::<Value>(&stdout).unwrap()["kernels"];
    for (index, (file, first)) in expected.iter().enumerate() {
        assert_eq!(&kernels[index]["findings"][0]["id"], first, "{file}");
    }
    assert_eq!(kernels[0]["findings"].as_array().unwrap().len(), 1);
    assert_eq!(kernels[3]["findings"].as_array().unwrap().len(), 1);
    assert_eq!(kernels[0]["resources"]["best_occupancy"], 0.125);
    assert_eq!(kernels[1]["resources"]["static_shared_bytes"], 4096);
}

#[test]
fn the_terminal_gives_the_resources_and_the_occupancy_that_results() {
    let files = ["logs/spills-cuobjdump.txt", "logs/nvlink.log", "logs/wgmma-serialized.log"];
    let shown = diagnose(&files, &[]).succeeds().stdout;
    for part in [
        "255 registers",
        "900 bytes of stack",
        "8 of 64 warps, 12.5% occupancy",
        "72 registers",
        "4,096 bytes of static shared memory",
        "due to insufficient register resources",
    ] {
        assert!(shown.contains(part), "no `{part}` in:\n{shown}");
    }
}

#[test]
fn a_launch_that_lost_rows_is_never_healthy() {
    let header = "Kernel Name,Metric Name,Metric Unit,Metric Value\n";
    let rows = "k,DRAM Throughput,%,94.00\nk,Duration,us,250.00\n";
    for (last_row, verdict) in
        [("k,L2 Hit Rate,%,9.00\n", "healthy"), ("k,L2 Hit Rate,%,####\n", "unexplained")]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("{header}{rows}{last_row}")).unwrap();
        let stdout = diagnose(&[file.path().to_str().unwrap()], &["--json"]).succeeds().stdout;
        assert_eq!(
            serde_json::from_str::<Value>(&stdout).unwrap()["kernels"][0]["verdict"],
            verdict
        );
    }
}
