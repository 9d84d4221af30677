//! `cuobjdump -res-usage`. A lone cubin has no header, and so names no architecture.
//!
//! ```text
//! Fatbin elf code:
//! arch = sm_80
//!  Function tile:
//!   REG:10 STACK:0 SHARED:4096 LOCAL:0 CONSTANT[0]:360 TEXTURE:0 SURFACE:0 SAMPLER:0
//! ```

use std::sync::LazyLock;

use regex::Regex;

use super::{Compiled, Log, pattern};
use crate::catalog::format::device::Vendor;

#[derive(Default)]
pub struct Listing {
    log: Log,
    /// From the header of the binary that is being listed.
    architecture: Option<String>,
    is_debug_build: bool,
    /// A function whose figures are on the next line.
    named: Option<Compiled>,
}

impl Listing {
    pub fn read(&mut self, number: usize, text: &str) {
        static HEADER: LazyLock<Regex> = pattern!(r"Fatbin \w+ code:");
        static ARCHITECTURE: LazyLock<Regex> = pattern!(r"\barch = (sm_[0-9]+[a-z]?)$");
        static FUNCTION: LazyLock<Regex> = pattern!(r"\bFunction (\S+):$");
        if HEADER.is_match(text) {
            self.architecture = None;
            self.is_debug_build = false;
        } else if let Some(line) = ARCHITECTURE.captures(text) {
            self.architecture = Some(line[1].to_owned());
        } else if text.ends_with("has debug info") {
            self.is_debug_build = true;
        } else if let Some(line) = FUNCTION.captures(text) {
            self.warn_of_unfinished();
            self.named = Some(Compiled {
                architecture: self.architecture.clone(),
                is_debug_build: self.is_debug_build,
                ..Compiled::named(&line[1], Vendor::Nvidia, number)
            });
        } else if text.contains("REG:") {
            self.read_figures(text);
        }
    }

    fn read_figures(&mut self, text: &str) {
        // Only a kernel has parameters, which are in constant bank 0.
        let is_kernel = text.contains("CONSTANT[0]:");
        if !is_kernel && text.contains("TEXTURE:") {
            self.named = None;
        }
        let figure = |label| text.split_once(label)?.1.split([' ', '\t']).next()?.parse().ok();
        let [registers, stack_bytes, static_shared_bytes] =
            ["REG:", "STACK:", "SHARED:"].map(figure);
        let is_whole = is_kernel && registers.and(stack_bytes).and(static_shared_bytes).is_some();
        if is_whole && let Some(named) = self.named.take() {
            self.log.kernels.push(Compiled {
                registers,
                stack_bytes,
                static_shared_bytes,
                ..named
            });
        }
    }

    fn warn_of_unfinished(&mut self) {
        if let Some(kernel) = self.named.take() {
            self.log.warnings.push((kernel.line, kernel.truncation_warning()));
        }
    }

    pub fn finish(mut self) -> Log {
        self.warn_of_unfinished();
        self.log
    }
}
