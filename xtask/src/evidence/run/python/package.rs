//! The runner's source, which is built into the program.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;

const NAME: &str = "casebook_runner";

macro_rules! files {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../../../harness/casebook_runner/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "__init__.py",
    "arguments.py",
    "callables.py",
    "case.py",
    "channel.py",
    "comparison.py",
    "conditioning.py",
    "device.py",
    "distance.py",
    "draws.py",
    "driver.py",
    "failures.py",
    "installation.py",
    "launchers.py",
    "loading.py",
    "local_modules.py",
    "mismatch.py",
    "native.py",
    "randomness.py",
    "reference.py",
    "results.py",
    "server.py",
    "session.py",
    "set_up.py",
    "settings.py",
    "sharing.py",
    "support.ptx",
    "tampering.py",
    "tolerance.py",
    "tracing.py",
    "trees.py",
    "widening.py",
];

/// A folder that Python can run.
pub fn unpack() -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("casebook-").tempdir()?;
    fs::write(
        folder.path().join("__main__.py"),
        format!("from {NAME}.server import serve\nserve()\n"),
    )?;
    fs::create_dir(folder.path().join(NAME))?;
    for (name, source) in FILES {
        fs::write(folder.path().join(NAME).join(name), source)?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_of_the_package_is_built_in() {
        let folder = format!("{}/xtask/harness/{NAME}", env!("CARGO_MANIFEST_DIR"));
        for file in fs::read_dir(folder).unwrap().flatten().filter(|file| file.path().is_file()) {
            assert!(FILES.iter().any(|(name, _)| file.file_name() == *name), "{file:?}");
        }
    }
}
