//! What `evidence --compile` makes of a measurement's freshness. These tests need the real
//! compilers, so they run with `cargo test -- --ignored`, and share the checkout's installation.
#![cfg(unix)]

use std::fs;
use std::io::Read;

use kernel_casebook::catalog::Catalog;
use kernel_casebook::catalog::format::fingerprint::Fingerprint;
use kernel_casebook::catalog::format::measurement::Measurement;
use kernel_casebook::catalog::syntax::sealed::Sealed;
use serde_json::Value;

use crate::sandbox::*;

const ID: &str = "gemm/swizzle-cute";

fn with_compilers() -> Sandbox {
    sharing_compilers(Sandbox::new())
}

pub fn sharing_compilers(catalog: Sandbox) -> Sandbox {
    let shared = checkout().join("target/casebook");
    fs::create_dir_all(&shared).unwrap();
    fs::create_dir(catalog.root.join("target")).unwrap();
    std::os::unix::fs::symlink(shared, catalog.root.join("target/casebook")).unwrap();
    catalog
}

fn is_stale(catalog: &Sandbox) -> bool {
    catalog.json("list")[0]["evidence"][0]["stale"].as_bool().unwrap()
}

fn compile(catalog: &Sandbox) -> Ran {
    catalog.run(&["evidence", "--compile", ID]).succeeds()
}

fn rename(catalog: &Sandbox, path: &str, old: &str, new: &str) {
    assert!(catalog.read(path).contains(old), "{path} has no `{old}`");
    catalog.write(path, catalog.read(path).replace(old, new));
}

#[test]
#[ignore = "needs the compilers"]
fn a_rename_stays_fresh_and_any_other_change_does_not() {
    let catalog = with_compilers();
    let measured = files(&catalog.root.join("knowledge/measurements"));
    compile(&catalog);
    rename(&catalog, KERNEL, "class Gemm", "class PersistentMatmul");
    rename(&catalog, WORKLOAD, "function: Gemm", "function: PersistentMatmul");
    rename(&catalog, "kernels/shared/ring.py", "fillers", "producers");
    assert!(is_stale(&catalog), "only a build can tell");
    compile(&catalog).says(&format!("fresh: {ID}"));
    assert!(!is_stale(&catalog));
    let warnings = catalog.run(&["validate"]).succeeds().stderr;
    assert!(!warnings.contains(&format!("of `{ID}`")), "{warnings}");

    for (path, old, new) in [
        // The host's code alone.
        (KERNEL, "grid=(blocks,", "grid=(blocks + 2,"),
        (WORKLOAD, "tolerance: {norm: 1", "tolerance: {norm: 2"),
    ] {
        rename(&catalog, path, old, new);
        compile(&catalog);
        assert!(is_stale(&catalog), "{new}");
        rename(&catalog, path, new, old);
        compile(&catalog);
        assert!(!is_stale(&catalog), "{old}");
    }
    assert!(files(&catalog.root.join("knowledge/measurements")) == measured);
}

#[test]
#[ignore = "needs the compilers"]
fn another_binary_from_the_same_source_is_stale_and_a_sample_finds_it() {
    let catalog = with_compilers();
    let path = catalog.root.join(MEASUREMENT);
    let mut times = Measurement::read(&path).unwrap();
    let variants = times.cases.iter_mut().flat_map(|case| &mut case.variants);
    for binary in variants.flat_map(|timed| &mut timed.binaries) {
        binary.code_hash = "from other flags".into();
    }
    times.write(&path).unwrap();
    assert!(!is_stale(&catalog));
    catalog
        .run(&["evidence", "--compile", "--sample", ID])
        .succeeds()
        .says(&format!("stale: {ID}"));
    assert!(is_stale(&catalog));
}

#[test]
#[ignore = "needs the compilers"]
fn other_code_from_the_inputs_that_were_measured_is_stale_and_put_down_to_the_compiler() {
    const SAME_INPUTS: &str = "from the same sources and options";
    for (is_from_same_inputs, inputs_suffix) in [(true, ""), (false, " and other flags")] {
        let catalog = with_compilers();
        compile(&catalog);
        let record = catalog.read(&format!("knowledge/builds/{ID}.json"));
        let record: Value = serde_json::from_str(&record).unwrap();
        let built = &record["content"]["measured"][0]["fingerprint"];
        let mut measured: Fingerprint = serde_json::from_value(built.clone()).unwrap();
        measured.code = "with two registers swapped".into();
        measured.sources[0].inputs += inputs_suffix;
        let path = catalog.root.join(MEASUREMENT);
        let mut times = Measurement::read(&path).unwrap();
        times.fingerprint = Some(measured);
        times.write(&path).unwrap();

        let messages = compile(&catalog).says(&format!("stale: {ID}")).stderr;
        assert_eq!(messages.contains(SAME_INPUTS), is_from_same_inputs, "{messages}");
        assert!(is_stale(&catalog));
    }
}

#[test]
#[ignore = "needs the compilers"]
fn no_compiler_keeps_a_cache_of_its_own() {
    const SOURCE: &str = "kernels/sample/scale.py";
    for language in ["cute-dsl", "cutile-dsl", "triton"] {
        let catalog = sharing_compilers(Sandbox::of_the_real_catalog());
        let compile_sample = || catalog.command(&["evidence", "--compile", "sample"]);
        catalog.run(&["new", "anti-pattern", "sample", "--language", language]).succeeds();
        // This installs the compilers if need be, and pip may keep what it likes.
        ran(&mut compile_sample()).succeeds();

        // Code that is new to our own cache, so that the compiler runs.
        catalog.write(SOURCE, format!("{}\nFOLDER = {:?}\n", catalog.read(SOURCE), catalog.root));
        let caches = tempfile::tempdir().unwrap();
        let folders = ["XDG_CACHE_HOME", "TRITON_HOME", "TMPDIR"].map(|name| (name, caches.path()));
        ran(compile_sample().envs(folders)).succeeds().says("compiling");
        let left: Vec<String> = files(caches.path()).into_keys().collect();
        assert!(left.is_empty(), "{language} left {left:?}");
    }
}

#[test]
#[ignore = "needs the compilers"]
fn a_sample_has_every_build_of_what_is_unmeasured() {
    let catalog = with_compilers();
    let rows = || {
        let table = catalog.run(&["evidence", "--compile", "--sample", ID]).succeeds().stdout;
        table.lines().filter(|line| line.starts_with(ID)).count()
    };
    assert_eq!(rows(), 1);
    catalog.remove(MEASUREMENT);
    assert_eq!(rows(), compile(&catalog).stdout.lines().count() - 1);
    assert!(rows() > 1);
}

#[test]
#[ignore = "needs the compilers"]
fn in_a_cpp_library_names_do_not_count_and_tables_strings_and_constants_do() {
    const SOURCE: &str = "kernels/gemm/reference_cpu.cpp";
    let catalog = with_compilers();
    let original = catalog.read(SOURCE);
    let with_host_code = |code: &str| catalog.write(SOURCE, format!("{original}\n{code}"));
    let code = r#"
#include <cstdio>
__device__ float factor = 2;
extern "C" __global__ void serial(float* x) { x[0] *= factor; }
__global__ void wide(float* x) { x[threadIdx.x] *= factor; }
void (*by_size[])(float*) = {serial, wide};
void choose(float* x, int n) {
  by_size[n > 4096]<<<n * 1.5, 32>>>(x);
  puts(n > 1 ? "many" : "one");
}"#;
    with_host_code(code);
    // The stored run is taken to be of this source.
    let (path, mut faults) = (catalog.root.join(MEASUREMENT), Default::default());
    let mut times = Measurement::read(&path).unwrap();
    times.hash = Catalog::load(&catalog.root, &mut faults).experiments[ID].hash.clone();
    times.write(&path).unwrap();
    compile(&catalog);

    for (old, new, is_a_change) in [
        ("factor", "much_longer_gain", false),
        ("serial", "one_thread", false),
        ("{serial, wide}", "{wide, serial}", true),
        (r#""many" : "one""#, r#""one" : "many""#, true),
        ("1.5", "2.5", true),
        ("factor = 2", "factor = 3", true),
    ] {
        with_host_code(&code.replace(old, new));
        compile(&catalog);
        assert_eq!(is_stale(&catalog), is_a_change, "{new}");
    }
}

#[test]
#[ignore = "needs the compilers"]
fn a_pack_says_what_its_architecture_will_skip() {
    let catalog = with_compilers();
    let pack = catalog.root.join("run.pack");
    let args = ["evidence", "--pack", pack.to_str().unwrap(), "--arch", "sm_89", ID];
    catalog.run(&args).succeeds().says("written for sm_90, not sm_89").says("packed: 0 experiment");
}

/// The content of each `.so` file in a pack.
fn libraries_in(pack: &[u8]) -> Vec<Vec<u8>> {
    fn files_of(archive: impl Read, suffix: &str) -> Vec<Vec<u8>> {
        let mut archive = tar::Archive::new(archive);
        let entries = archive.entries().unwrap().map(Result::unwrap);
        let wanted = entries.filter(|entry| entry.path_bytes().ends_with(suffix.as_bytes()));
        let contents = wanted.map(|mut entry| {
            let mut content = Vec::new();
            entry.read_to_end(&mut content).unwrap();
            content
        });
        contents.collect()
    }
    let start = pack.windows(2).position(|bytes| bytes == b"\x1f\x8b").unwrap();
    let payload = files_of(flate2::read::GzDecoder::new(&pack[start..]), ".zst").remove(0);
    files_of(zstd::Decoder::new(&payload[..]).unwrap(), ".so")
}

#[test]
#[ignore = "needs the compilers"]
#[cfg(target_arch = "x86_64")]
fn a_portable_pack_needs_no_avx_and_leaves_the_measurements_fresh() {
    let catalog = with_compilers();
    let (pack, library) = (catalog.root.join("run.pack"), catalog.root.join("library.so"));
    catalog.run(&["evidence", "--pack", pack.to_str().unwrap(), "--portable", ID]).succeeds();
    let libraries = libraries_in(&fs::read(pack).unwrap());
    assert!(!libraries.is_empty());
    for content in libraries {
        fs::write(&library, content).unwrap();
        let code = ran(std::process::Command::new("objdump").arg("-d").arg(&library)).stdout;
        assert!(code.contains("ret") && !code.contains("%ymm") && !code.contains("%zmm"));
    }
    assert!(!is_stale(&catalog));
    compile(&catalog);
    assert!(!is_stale(&catalog));
}
