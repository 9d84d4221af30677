//! The pinned compilers.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Format, Language};

const PIN: &str = r"^[A-Za-z0-9][A-Za-z0-9._-]*(\[[a-z0-9,-]+\])?==[A-Za-z0-9.]+$";

/// The pinned compilers.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Toolchain {
    #[serde(default)]
    pub format: Format,
    /// Python packages that every language uses, as `name==version`.
    #[schemars(inner(regex(pattern = PIN)))]
    pub common: Vec<String>,
    pub languages: BTreeMap<Language, Pins>,
    /// What only a peer needs, by name. `evidence --with NAME` installs it.
    #[serde(default)]
    pub extras: BTreeMap<String, Extra>,
}

/// Packages that are installed only on request.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    /// Python packages, as `name==version`.
    #[schemars(length(min = 1), inner(regex(pattern = PIN)))]
    pub packages: Vec<String>,
}

/// What one language needs, beside the common packages.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pins {
    /// Python packages, as `name==version`.
    #[serde(default)]
    #[schemars(inner(regex(pattern = PIN)))]
    pub packages: Vec<String>,
    /// Packages installed apart and without their dependencies, for their C++ headers.
    #[serde(default)]
    #[schemars(inner(regex(pattern = PIN)))]
    pub headers: Vec<String>,
}

impl Toolchain {
    pub fn extra_pins(&self, name: Option<&str>) -> &[String] {
        name.and_then(|name| self.extras.get(name)).map_or(&[], |extra| &extra.packages)
    }

    /// The common packages and the language's own, sorted. PyTorch has none, as it is the GPU host's.
    pub fn pins(&self, language: Language) -> Vec<String> {
        if language == Language::Pytorch {
            return Vec::new();
        }
        let mut pins = self.common.clone();
        if let Some(Pins { packages, headers }) = self.languages.get(&language) {
            pins.extend(packages.iter().chain(headers).cloned());
        }
        pins.sort();
        pins
    }
}
