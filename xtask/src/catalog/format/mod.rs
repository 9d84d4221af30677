//! The types of the files in a catalog. Doc comments here become the schemas' descriptions.

pub mod architecture;
pub(crate) mod build_record;
pub mod device;
pub(crate) mod diagnosis;
pub(crate) mod diagram;
mod dtype;
pub mod entry;
pub mod experiment;
pub mod fingerprint;
pub(crate) mod glossary;
mod language;
pub(crate) mod lints;
pub mod measurement;
pub mod metric;
pub(crate) mod own_catalog;
pub(crate) mod source_lines;
pub mod source_map;
pub mod symptom;
pub(crate) mod timeline;
pub mod toolchain;
pub mod workload;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[doc(hidden)]
pub use crate::released::format::*;
pub use language::Language;
pub(crate) use language::{DEVICE_DEBUG, LaunchKeys};

/// The newest version of the file formats.
pub const FORMAT: u64 = 1;

/// The version of the file format; 1 if left out.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Format(#[schemars(range(min = 1, max = FORMAT))] pub u64);

impl Default for Format {
    fn default() -> Self {
        Self(1)
    }
}

/// The pattern of an id: lower-case words joined by hyphens.
pub const ID: &str = "^[a-z0-9]+(-[a-z0-9]+)*$";
/// The pattern of an architecture's name, such as `sm_90` or `gfx942`.
pub const ARCHITECTURE: &str = "^(sm_[0-9]{2,3}|gfx[0-9a-f]{3,4})$";
const URL: &str = r#"^https?://[^\s<>"\\]+$"#;
const NOT_BLANK: &str = r"\S";

/// Whether it fits [`ID`].
pub fn is_id(text: &str) -> bool {
    let word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    text.split('-').all(word)
}

/// The letters and digits of `text` as an id. It is empty if there are none.
pub(crate) fn id_from(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_ascii_lowercase()
}

/// What the measurement says about the claim that the after variant is faster.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Confirmed,
    Refuted,
    NoEffect,
    Inconclusive,
}

impl Verdict {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}
