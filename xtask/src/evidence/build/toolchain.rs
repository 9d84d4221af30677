//! Installs the pinned compilers into a Python environment of their own.
//!
//! The environment is named after the pins that all languages share, and each part of it has a
//! marker that holds that part's pins. So a new release, language or pin leaves the rest installed.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use anyhow::{Context, Result, bail};

use super::process::output_of;
use crate::catalog::format::Language;
use crate::catalog::format::toolchain::Toolchain;
use crate::catalog::layout::TOOLCHAIN;
use crate::evidence::Progress;
use crate::support::digest::digest;

const PYTHONS: [&str; 4] = ["python3.11", "python3.12", "python3.13", "python3"];
const PRINT_VERSION: &str = "import ensurepip, sys, venv; print(*sys.version_info[:2])";
const PRINT_SITE: &str = "import sysconfig; print(sysconfig.get_path('purelib'))";
const HEADERS: &str = "headers";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PythonVersion {
    pub major: u32,
    pub minor: u32,
}

impl PythonVersion {
    pub const OLDEST: Self = Self { major: 3, minor: 10 };

    /// `None` if it does not run, or cannot make an environment.
    fn of(python: impl AsRef<OsStr>) -> Option<Self> {
        let printed = output_of(Command::new(python).args(["-c", PRINT_VERSION])).ok()?;
        let (major, minor) = printed.trim().split_once(' ')?;
        Some(Self { major: major.parse().ok()?, minor: minor.parse().ok()? })
    }
}

impl fmt::Display for PythonVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// What a set of builds needs installed.
pub(crate) struct Needs<'a> {
    pub languages: BTreeSet<Language>,
    pub extras: BTreeSet<&'a str>,
    pub oldest_python: PythonVersion,
}

pub(crate) struct Environment<'a> {
    pins: &'a Toolchain,
    folder: PathBuf,
}

impl<'a> Environment<'a> {
    pub fn new(pins: &'a Toolchain, work_folder: &Path) -> Self {
        let name = format!("toolchain-{}", short_digest(&pins.common));
        Self { pins, folder: work_folder.join(name) }
    }

    pub fn has_extra(&self, name: &str) -> bool {
        let pins = self.pins.extra_pins(Some(name));
        self.is_installed(&extra_part(pins), pins)
    }

    /// Adds the likely cause to a failed build, as a catalog may be older than a language.
    pub fn explain(&self, language: Language, error: anyhow::Error) -> anyhow::Error {
        let needs_packages = !matches!(language, Language::CudaCpp | Language::Pytorch);
        if !needs_packages || self.pins.languages.contains_key(&language) {
            return error;
        }
        error.context(format!("{TOOLCHAIN} has no pin for `{}` under `languages`", language.key()))
    }

    /// Fails unless the environment has such a Python, or can be made with one.
    pub fn check_python(&self, oldest: PythonVersion) -> Result<()> {
        if !self.has_python(oldest) {
            find_python(oldest)?;
        }
        Ok(())
    }

    fn has_python(&self, oldest: PythonVersion) -> bool {
        PythonVersion::of(self.python()).is_some_and(|version| version >= oldest)
    }

    /// Installs what is needed and not there yet. An environment whose Python is too old for that
    /// is made anew.
    pub fn install(&self, needs: &Needs, progress: &dyn Progress) -> Result<Tools> {
        // The lock lies beside the environment, which may be made anew while it is held.
        let lock_file = self.folder.with_extension("lock");
        let work_folder = self.folder.parent().context("the toolchain has no folder")?;
        fs::create_dir_all(work_folder)
            .with_context(|| format!("cannot create {}", work_folder.display()))?;
        let lock = fs::File::create(lock_file)?;
        lock.lock()?;

        if !self.has_python(needs.oldest_python) {
            let python = find_python(needs.oldest_python)?;
            output_of(Command::new(python).args(["-m", "venv", "--clear"]).arg(&self.folder))?;
        }
        let common = &self.pins.common;
        self.install_part("common", common, progress, || self.pip(&[], common))?;
        for &language in &needs.languages {
            let pins = self.pins.pins(language);
            self.install_part(language.key(), &pins, progress, || self.install_language(language))?;
        }
        let mut extras = BTreeMap::new();
        for &name in &needs.extras {
            // Apart, as its dependencies may want other versions of the compilers' packages.
            let pins = self.pins.extra_pins(Some(name));
            let part = extra_part(pins);
            let folder = self.folder.join(&part);
            let options = ["--upgrade".as_ref(), "--target".as_ref(), folder.as_os_str()];
            self.install_part(&part, pins, progress, || self.pip(&options, pins))?;
            extras.insert(name.to_owned(), folder);
        }
        let site =
            output_of(Command::new(self.python()).args(["-c", PRINT_SITE])).with_context(|| {
                format!("the toolchain is broken; delete {}", self.folder.display())
            })?;
        let cuda = Path::new(site.trim_end()).join("nvidia/cu13");
        Ok(Tools { environment: self.folder.clone(), cuda, extras })
    }

    fn install_language(&self, language: Language) -> Result<()> {
        let Some(pins) = self.pins.languages.get(&language) else { return Ok(()) };
        self.pip(&[], &[&self.pins.common[..], &pins.packages].concat())?;
        if pins.headers.is_empty() {
            return Ok(());
        }
        let headers = self.folder.join(HEADERS);
        let options =
            ["--no-deps".as_ref(), "--upgrade".as_ref(), "--target".as_ref(), headers.as_os_str()];
        self.pip(&options, &pins.headers)
    }

    /// The marker is written last, so an install that was cut off is done again.
    fn install_part(
        &self,
        part: &str,
        pins: &[String],
        progress: &dyn Progress,
        install: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        if pins.is_empty() || self.is_installed(part, pins) {
            return Ok(());
        }
        progress.begin(&format!("installing the toolchain ({part})"), 1);
        fs::write(self.marker(part), "incomplete")?;
        install()?;
        fs::write(self.marker(part), pins.join("\n"))?;
        progress.finished("done");
        Ok(())
    }

    fn is_installed(&self, part: &str, pins: &[String]) -> bool {
        fs::read_to_string(self.marker(part)).is_ok_and(|installed| installed == pins.join("\n"))
    }

    fn marker(&self, part: &str) -> PathBuf {
        self.folder.join(format!("{part}.installed"))
    }

    fn python(&self) -> PathBuf {
        self.folder.join("bin/python")
    }

    fn pip(&self, options: &[&OsStr], packages: &[String]) -> Result<()> {
        let mut pip = Command::new(self.python());
        pip.args(["-m", "pip", "install", "--quiet"]).args(options).args(packages);
        output_of(&mut pip).context(
            "pip could not install the pinned toolchain; check the network and try again",
        )?;
        Ok(())
    }
}

fn extra_part(pins: &[String]) -> String {
    format!("extra-{}", short_digest(pins))
}

fn short_digest(pins: &[String]) -> String {
    digest(pins.join(" "))[..12].to_owned()
}

fn find_python(oldest: PythonVersion) -> Result<OsString> {
    let candidates = match env::var_os("CASEBOOK_PYTHON") {
        Some(chosen) => vec![chosen],
        None => PYTHONS.map(OsString::from).to_vec(),
    };
    for python in candidates {
        if PythonVersion::of(&python).is_some_and(|version| version >= oldest) {
            return Ok(python);
        }
    }
    bail!(
        "these kernels need Python {oldest} or later with `venv`; \
         install it, or set CASEBOOK_PYTHON to one"
    )
}

/// The programs and folders of an installed environment.
pub(crate) struct Tools {
    environment: PathBuf,
    cuda: PathBuf,
    extras: BTreeMap<String, PathBuf>,
}

impl Tools {
    pub fn python(&self) -> Command {
        let mut python = self.command(self.environment.join("bin/python"));
        python.args(["-B", "-X", "utf8"]).env_remove("PYTHONPATH");
        python
    }

    pub fn cuda_tool(&self, name: &str) -> Command {
        self.command(self.cuda.join("bin").join(name))
    }

    pub fn extra_folder(&self, name: &str) -> Option<&Path> {
        self.extras.get(name).map(PathBuf::as_path)
    }

    pub fn cuda_libraries(&self) -> PathBuf {
        self.cuda.join("lib")
    }

    pub fn headers(&self) -> PathBuf {
        self.environment.join(HEADERS)
    }

    /// The pinned tools come before any that the machine has.
    fn command(&self, program: PathBuf) -> Command {
        let mut path = self.cuda.join("bin").into_os_string();
        path.push(":");
        path.push(env::var_os("PATH").unwrap_or_default());
        let mut command = Command::new(program);
        command.env("PATH", path);
        command
    }
}
