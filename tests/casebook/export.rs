//! `export`. The tests that build need the real compilers, and share the checkout's installation.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::*;

/// With the built-in catalog, in a folder that is no checkout.
fn export(folder: &Path, args: &[&str]) -> Ran {
    let cache = folder.join("cache");
    if !cache.exists() {
        let shared = checkout().join("target/casebook");
        fs::create_dir_all(&shared).unwrap();
        fs::create_dir(&cache).unwrap();
        std::os::unix::fs::symlink(shared, cache.join("kernel-casebook")).unwrap();
    }
    let mut command = casebook();
    command.current_dir(folder).env("XDG_CACHE_HOME", cache);
    ran(command.arg("export").args(args).args(["--out", "my export", "--jobs", "1"]))
}

#[test]
fn what_cannot_be_exported_gets_the_cause_and_writes_nothing() {
    let catalog = Sandbox::new();
    let out = catalog.root.join("exported");
    let run = |args: &[&str]| ran(catalog.command(&["export"]).args(args).arg("--out").arg(&out));
    for (args, cause) in [
        (&["gemm/swizzle-cutee"][..], "did you mean `gemm/swizzle-cute`?"),
        (&["gemm"], "name one of them:\n  gemm/best-cute\n"),
        (&["gemm/limit"], "times only vendors' libraries"),
        (&["gemm/best-cute", "--arch", "8.0"], "for sm_80: written for sm_90"),
    ] {
        run(args).fails().says(cause);
    }
    assert_eq!(run(&["gemm/best-cute", "--arch", "gfx942"]).code, Some(2));
    assert!(!out.exists());
}

#[test]
#[ignore = "needs the compilers"]
fn an_export_holds_every_build_that_it_names_and_keeps_a_users_files() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("my export");
    let run = || export(folder.path(), &["particles/layout", "--arch", "sm_80,hopper"]);
    fs::create_dir(&out).unwrap();
    fs::write(out.join("README.md"), "mine").unwrap();
    run().fails().says("README.md was not written by casebook");
    assert_eq!(Vec::from_iter(files(&out).into_keys()), ["README.md"]);

    fs::rename(out.join("README.md"), out.join("notes.md")).unwrap();
    run().succeeds();
    let written = files(&out);
    assert_eq!(written["notes.md"], b"mine");
    assert!(written.contains_key("kernels/particles/workload.yaml"));
    assert!(written.contains_key("particles_layout/launcher/driver.py"));
    let description: Value =
        serde_json::from_slice(&written["particles_layout/experiment.json"]).unwrap();
    let variants = description["variants"].as_array().unwrap();
    for function in variants.iter().chain([&description["reference"], &description["prepare"]]) {
        let key = function["configs"][0]["steps"][0]["build"].as_str().unwrap();
        for architecture in ["sm_80", "sm_90"] {
            let file = description["targets"][architecture]["builds"][key]["file"].as_str();
            assert!(
                written[&format!("particles_layout/{}", file.unwrap())].starts_with(b"\x7fELF")
            );
        }
    }

    run().succeeds();
    assert_eq!(files(&out), written);
    fs::write(out.join("example.py"), "edited").unwrap();
    run().fails().says("example.py has been edited");
}

#[test]
#[ignore = "needs the compilers"]
#[cfg(target_arch = "x86_64")]
fn a_cute_library_needs_no_avx_and_comes_with_the_modules_that_its_source_imports() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("my export");
    export(folder.path(), &["gemm/best-cute"]).succeeds();
    let written = files(&out);
    assert!(written.contains_key("kernels/shared/epilogue.py"));
    let libraries = Vec::from_iter(written.keys().filter(|path| path.ends_with(".so")));
    assert!(!libraries.is_empty());
    for library in libraries {
        let code =
            ran(std::process::Command::new("objdump").arg("-d").arg(out.join(library))).stdout;
        assert!(
            code.contains("%xmm") && !code.contains("%ymm") && !code.contains("%zmm"),
            "{library}"
        );
    }
}

#[test]
fn a_workload_in_python_is_exported_as_its_sources_with_no_compiler() {
    let catalog = Sandbox::new();
    catalog.run(&["new", "optimization", "sample", "--language", "pytorch"]).succeeds();
    let out = catalog.root.join("exported");
    catalog.run(&["export", "sample", "--out", out.to_str().unwrap()]).succeeds();
    let source = "kernels/sample/scale.py";
    assert_eq!(catalog.read(&format!("exported/{source}")), catalog.read(source));
    let after = format!(r#"after = bind("{source}", "scale", {{"fused": True}})"#);
    assert!(catalog.read("exported/example.py").contains(&after));
    assert!(catalog.read("exported/README.md").contains("example.py:before example.py:after"));
    assert!(!catalog.root.join("target").exists());
}
