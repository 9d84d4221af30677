//! What a measurement's binaries were, which its hash of the sources cannot say.

use serde::{Deserialize, Serialize};

/// An experiment's settings and binaries for one architecture, without any name from its sources.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// A digest of the settings, and of each kernel's machine code.
    pub code: String,
    pub sources: Vec<SourceFingerprint>,
}

/// The builds of one source file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFingerprint {
    /// A digest of what the compiler was given.
    pub inputs: String,
    /// A digest of the constants, launch attributes and host code that it made of that.
    pub sections: String,
}

impl Fingerprint {
    /// Of binaries that are known only to differ from those of today's compilers.
    pub(crate) fn unknown() -> Self {
        Self::default()
    }

    pub(crate) fn is_unknown(&self) -> bool {
        self.code.is_empty()
    }

    pub(crate) fn has_inputs_of(&self, other: &Self) -> bool {
        let inputs = self.sources.iter().map(|source| &source.inputs);
        inputs.eq(other.sources.iter().map(|source| &source.inputs))
    }

    /// Host code depends on the machine's own g++, so it counts only where the inputs differ.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let mut sources = self.sources.iter().zip(&other.sources);
        self.code == other.code
            && self.sources.len() == other.sources.len()
            && sources.all(|(a, b)| a.inputs == b.inputs || a.sections == b.sections)
    }
}
