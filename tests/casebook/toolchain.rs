//! Where `evidence` installs the compilers, and when it does so again. A script stands in for
//! Python, so every build fails once the installing is done.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::*;

const PINS: &str = "kernels/toolchain.yaml";

struct Python {
    program: PathBuf,
    log: PathBuf,
}

impl Python {
    fn new(folder: &Path, minor_version: u32) -> Self {
        let (program, log) = (folder.join(format!("python3.{minor_version}")), folder.join("log"));
        let script = format!(
            r#"#!/bin/sh
case "$*" in
  *version_info*) echo 3 {minor_version} ;;
  *sysconfig*) echo /nowhere ;;
  "-m venv --clear "*) rm -rf "$4"; mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; echo venv >> '{log}' ;;
  "-m pip "*) echo "$*" >> '{log}' ;;
  *) exit 1 ;;
esac
"#,
            log = log.display()
        );
        fs::write(&program, script).unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
        Self { program, log }
    }

    /// Also gives a line for each thing that it installed.
    fn run(&self, command: &mut Command) -> (Ran, Vec<String>) {
        fs::write(&self.log, "").unwrap();
        let ran = ran(command.env("CASEBOOK_PYTHON", &self.program)).fails();
        (ran, fs::read_to_string(&self.log).unwrap().lines().map(String::from).collect())
    }
}

#[test]
fn a_new_pin_or_language_leaves_the_rest_installed() {
    let catalog = Sandbox::new();
    let python = Python::new(catalog.root.parent().unwrap(), 11);
    let installs = || python.run(&mut catalog.command(&["evidence", "--compile"])).1;
    assert_eq!(installs()[0], "venv");
    assert_eq!(installs(), [""; 0]);

    catalog.edit(PINS, "cuda-tile==", "cuda-tile==9");
    assert_eq!(installs(), [""; 0], "no kernel here is in that language");
    catalog.edit(PINS, "nvidia-cutlass-dsl[cu13]==", "nvidia-cutlass-dsl[cu13]==9");
    let again = installs();
    assert!(again.len() == 1 && again[0].contains("dsl[cu13]==9"), "{again:?}");
}

#[test]
fn a_failed_build_names_the_pin_that_the_catalog_lacks() {
    for (language, is_missing) in [("triton", true), ("cute-dsl", false), ("cuda-cpp", false)] {
        let catalog = Sandbox::new();
        catalog.run(&["new", "anti-pattern", "sample", "--language", language]).succeeds();
        let python = Python::new(catalog.root.parent().unwrap(), 11);
        let (ran, _) = python.run(&mut catalog.command(&["evidence", "--compile", "sample"]));
        let error = ran.says("cannot build").stderr;
        let cause = format!("{PINS} has no pin for `{language}`");
        assert_eq!(error.contains(&cause), is_missing, "{error}");
    }
}

#[test]
fn outside_a_checkout_they_go_to_the_cache_and_too_old_a_python_does_not_stick() {
    let home = tempfile::tempdir().unwrap();
    let here = home.path().join("here");
    fs::create_dir(&here).unwrap();
    let compile = |python: &Python, id| {
        let mut command = casebook();
        command.args(["evidence", "--compile", id]).current_dir(&here);
        python.run(command.env("HOME", home.path()).env_remove("XDG_CACHE_HOME"))
    };
    let old = Python::new(home.path(), 10);
    let (_, installed) = compile(&old, "copy/best");
    assert_eq!(installed[0], "venv");
    let (ran, installed) = compile(&old, "gemm/best-cutile");
    ran.says("need Python 3.11 or later");
    assert_eq!(installed, [""; 0]);

    let (_, installed) = compile(&Python::new(home.path(), 11), "gemm/best-cutile");
    assert!(installed[0] == "venv" && installed.iter().any(|line| line.contains("cuda-tile")));
    let cached = files(&home.path().join(".cache/kernel-casebook"));
    assert!(cached.keys().all(|path| path.starts_with("toolchain-")), "{:?}", cached.keys());
    assert!(files(&here).is_empty());
}
