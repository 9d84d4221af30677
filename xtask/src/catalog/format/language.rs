//! The languages that kernels are written in, and all that the catalog knows of each.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A language that kernels are written in.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Language {
    CutileDsl,
    CuteDsl,
    CudaCpp,
    CutlassCpp,
    Triton,
    Pytorch,
}

/// One language's row. Its key is its variant's name in kebab case.
pub(crate) struct Properties {
    pub title: &'static str,
    /// Of the file that a kernel's `source` names.
    pub source_extensions: &'static [&'static str],
    /// What a kernel may give of `grid` and `block`.
    pub launch_keys: &'static [LaunchKeys],
    /// The same in words, for a kernel that gives something else.
    pub launch_rule: &'static str,
    /// Set if some parameters go to the compiler, and so appear in no source.
    pub compiler_options: Option<CompilerOptions>,
}

/// How a user's own code gives the compiler the parameters that our exporter gives it.
pub(crate) struct CompilerOptions {
    /// The line that takes `hints`, when it has none.
    pub plain_line: &'static str,
    /// The same line with `{}` in place of the hints.
    pub hinted_line: &'static str,
    /// Keywords. A value of 0 leaves one out.
    pub hints: &'static [&'static str],
    pub flags: &'static [CompilerFlag],
}

/// A parameter that is true or false, with the line that says each.
pub(crate) struct CompilerFlag {
    pub param: &'static str,
    pub if_true: &'static str,
    pub if_false: &'static str,
}

const CUTILE_OPTIONS: CompilerOptions = CompilerOptions {
    plain_line: "@ct.kernel",
    hinted_line: "@ct.kernel({})",
    hints: &["num_ctas", "occupancy", "num_worker_warps"],
    flags: &[
        CompilerFlag {
            param: "promise_alignment",
            if_true: "ArrayConstraint(..., base_addr_divisible_by=16)  # and so are the rows",
            if_false: "ArrayConstraint(..., base_addr_divisible_by=element_bytes)",
        },
        CompilerFlag {
            param: "wide_indices",
            if_true: "ArrayConstraint(..., index_dtype=ct.int64)",
            if_false: "ArrayConstraint(..., index_dtype=ct.int32)",
        },
    ],
};

const TRITON_OPTIONS: CompilerOptions = CompilerOptions {
    plain_line: "kernel[grid](...)",
    hinted_line: "kernel[grid](..., {})",
    hints: &["num_warps", "num_stages", "num_ctas", "maxnreg", "launch_pdl"],
    flags: &[],
};

/// The parameter that builds a C++ kernel for the debugger.
pub(crate) const DEVICE_DEBUG: &str = "device_debug";

const NVCC_OPTIONS: CompilerOptions = CompilerOptions {
    plain_line: "",
    hinted_line: "",
    hints: &[],
    flags: &[CompilerFlag {
        param: DEVICE_DEBUG,
        if_true: "nvcc -O3 -G ...",
        if_false: "nvcc -O3 ...",
    }],
};

/// Which of `grid` and `block` a kernel's YAML has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaunchKeys {
    Neither,
    GridOnly,
    BlockOnly,
    Both,
}

const PYTHON_EXTENSIONS: &[&str] = &["py"];
const CPP_EXTENSIONS: &[&str] = &["cu", "cuh", "cpp", "h", "hpp"];
const CPP_LAUNCH_RULE: &str = "a C++ kernel takes both `grid` and `block`, a host function neither";

impl Language {
    pub(crate) fn properties(self) -> Properties {
        match self {
            Self::CutileDsl => Properties {
                title: "cuTile",
                source_extensions: PYTHON_EXTENSIONS,
                launch_keys: &[LaunchKeys::GridOnly],
                launch_rule: "a cuTile kernel takes `grid` and no `block`",
                compiler_options: Some(CUTILE_OPTIONS),
            },
            Self::CuteDsl => Properties {
                title: "CuTe DSL",
                source_extensions: PYTHON_EXTENSIONS,
                launch_keys: &[LaunchKeys::Neither],
                launch_rule: "a CuTe DSL host function takes no `grid` or `block`",
                compiler_options: None,
            },
            Self::CudaCpp => Properties {
                title: "CUDA C++",
                source_extensions: CPP_EXTENSIONS,
                launch_keys: &[LaunchKeys::Both, LaunchKeys::Neither],
                launch_rule: CPP_LAUNCH_RULE,
                compiler_options: Some(NVCC_OPTIONS),
            },
            Self::CutlassCpp => Properties {
                title: "CUTLASS C++",
                source_extensions: CPP_EXTENSIONS,
                launch_keys: &[LaunchKeys::Both, LaunchKeys::Neither],
                launch_rule: CPP_LAUNCH_RULE,
                compiler_options: Some(NVCC_OPTIONS),
            },
            Self::Triton => Properties {
                title: "Triton",
                source_extensions: PYTHON_EXTENSIONS,
                launch_keys: &[LaunchKeys::GridOnly],
                launch_rule: "a Triton kernel takes `grid` and no `block`",
                compiler_options: Some(TRITON_OPTIONS),
            },
            Self::Pytorch => Properties {
                title: "PyTorch",
                source_extensions: PYTHON_EXTENSIONS,
                launch_keys: &[LaunchKeys::Neither],
                launch_rule: "a PyTorch callable takes no `grid` or `block`",
                compiler_options: None,
            },
        }
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied()
    }

    /// Its name in files and on the command line.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::all().find(|language| language.key() == key)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.properties().title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::syntax::kernel_source::EXTENSIONS;

    #[test]
    fn the_exporter_takes_the_compiler_options_that_the_book_prints() {
        let exporter = include_str!("../../../harness/export_cutile.py");
        let hints = CUTILE_OPTIONS.hints.iter().map(|hint| format!("{hint:?}"));
        assert!(exporter.contains(&format!("HINTS = ({})", Vec::from_iter(hints).join(", "))));
        for flag in CUTILE_OPTIONS.flags {
            assert!(exporter.contains(&format!("params.get({:?}", flag.param)), "{}", flag.param);
        }
        let exporter = include_str!("../../../harness/export_triton.py");
        let hints = TRITON_OPTIONS.hints.iter().map(|hint| format!("{hint:?}"));
        assert!(exporter.contains(&format!("OPTIONS = ({})", Vec::from_iter(hints).join(", "))));
    }

    #[test]
    fn the_sources_of_every_language_are_loaded() {
        for language in Language::all() {
            for extension in language.properties().source_extensions {
                assert!(EXTENSIONS.contains(extension), "{language}: .{extension}");
            }
        }
    }
}
