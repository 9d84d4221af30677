//! Reads what ptxas, nvlink, cuobjdump and hipcc's resource remarks say of each kernel, out of any
//! build's output.

mod cuobjdump;
mod debug_flag;
mod hipcc;
mod linked;
mod notes;
mod nvlink;
mod ptxas;
mod records;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use crate::advise::{KernelName, saved};
use crate::catalog::ArchitectureId;
use crate::catalog::format::device::Vendor;
use records::Records;

/// What to tell a user whose log gave no kernel.
pub const NO_KERNELS: &str = "no whole kernel's resources are in this log; compile with \
    `nvcc -Xptxas -v` or `hipcc -Rpass-analysis=kernel-resource-usage`, and keep stderr (`2>&1`), \
    or run `cuobjdump -res-usage PROGRAM`";

/// Takes decoded lines, in order, and ignores those that it does not know.
#[derive(Default)]
pub struct Reader {
    ptxas: Records,
    notes: notes::Notes,
    nvlink: Records,
    cuobjdump: cuobjdump::Listing,
    debug_flag: debug_flag::DebugFlag,
    hipcc: Records,
    /// Remarks name no architecture, but an echoed command line may.
    offload_architectures: BTreeSet<String>,
}

/// What a build says of its kernels.
#[derive(Debug, Default, PartialEq)]
pub struct Log {
    /// The whole ones, in the log's order, once for each time that they were compiled.
    pub kernels: Vec<Compiled>,
    /// What was left out or needs attention, each with its line's number.
    pub warnings: Vec<(usize, String)>,
}

/// One kernel's resources on one architecture. `None` is a field that the log does not have.
#[derive(Clone, Debug, PartialEq)]
pub struct Compiled {
    /// As logged, so usually mangled. It holds no control character.
    pub name: String,
    /// As logged, such as `sm_90a`.
    pub architecture: Option<String>,
    /// AMD for hipcc, and otherwise NVIDIA.
    pub vendor: Vendor,
    /// The line where its record starts, counted from 1.
    pub line: usize,
    /// For each thread. On AMD, the VGPRs without the AGPRs.
    pub registers: Option<u32>,
    /// ptxas leaves this out for a kernel that declares none.
    pub static_shared_bytes: Option<u32>,
    /// For each thread, with its callees' if the log adds them up. It is no sign of a spill.
    pub stack_bytes: Option<u32>,
    /// Bytes of the stores that spill registers (NVIDIA).
    pub spill_store_bytes: Option<u32>,
    /// Bytes of the loads that bring them back (NVIDIA).
    pub spill_load_bytes: Option<u32>,
    /// Accumulator registers of a thread (AMD).
    pub agprs: Option<u32>,
    /// Scalar registers of a wave (AMD).
    pub sgprs: Option<u32>,
    /// Spilled VGPRs (AMD). ptxas counts bytes instead.
    pub spilled_registers: Option<u32>,
    /// Spilled scalar registers (AMD).
    pub spilled_sgprs: Option<u32>,
    /// The part of `stack_bytes` that is the kernel's own frame (ptxas).
    pub frame_bytes: Option<u32>,
    /// Bytes of spill stores in the functions that it calls, if the log ties any to it (ptxas).
    pub callee_spill_bytes: Option<u32>,
    /// Why ptxas made its wgmma instructions wait for each other, in the words of its note.
    pub wgmma_serialized_by: Option<String>,
    /// The log shows that it was compiled with `-G`.
    pub is_debug_build: bool,
}

impl Reader {
    /// Takes one line without its end. `number` counts from 1.
    pub fn line(&mut self, number: usize, text: &str) {
        // Literals alone, so that an unrelated line costs one vectorized scan.
        static RELEVANT: LazyLock<Regex> = pattern!(concat!(
            r"ptxas|stack frame|mma_async|nvlink|nvcc",
            r"|Fatbin |arch = |has debug info|Function |REG:",
            r"|GPRs|\[bytes/|\[waves/|--offload-arch"
        ));
        static COLOUR: LazyLock<Regex> = pattern!(r"\x1b\[[0-9;]*[mK]");
        if !RELEVANT.is_match(text) {
            return;
        }
        let text = COLOUR.replace_all(text, "");
        // Decoding removes only the first BOM, and logs that were joined have one each.
        let text = text.trim_start_matches('\u{feff}').trim_end();
        ptxas::read(&mut self.ptxas, number, text);
        self.notes.read(number, text);
        nvlink::read(&mut self.nvlink, number, text);
        self.cuobjdump.read(number, text);
        self.debug_flag.read(number, text);
        hipcc::read(&mut self.hipcc, number, text);
        self.offload_architectures.extend(hipcc::offload_architectures(text));
    }

    /// Ends the log. One without kernels is for the caller to refuse, with [`NO_KERNELS`].
    pub fn finish(self) -> Log {
        let mut log = self.ptxas.finish();
        linked::merge(&mut log, self.nvlink.finish());
        linked::merge(&mut log, self.cuobjdump.finish());
        log.kernels.sort_by_key(|kernel| kernel.line);
        self.notes.add_to(&mut log);
        self.debug_flag.add_to(&mut log);
        let mut remarks = self.hipcc.finish();
        // With several architectures, nothing says which one a remark is about.
        if self.offload_architectures.len() == 1 {
            for kernel in &mut remarks.kernels {
                kernel.architecture = self.offload_architectures.first().cloned();
            }
        }
        log.kernels.append(&mut remarks.kernels);
        log.warnings.append(&mut remarks.warnings);
        log.kernels.sort_by_key(|kernel| kernel.line);
        log.warnings.sort();
        log
    }
}

/// Reads a whole log. Use [`Reader`] for one that comes a line at a time.
pub fn read(text: &str) -> Log {
    let mut reader = Reader::default();
    for (index, line) in text.lines().enumerate() {
        reader.line(index + 1, line);
    }
    reader.finish()
}

/// Reads a log as someone saved it: compressed, in a notebook, or pasted.
pub(crate) fn read_saved(input: impl Read) -> Result<Log> {
    let mut reader = Reader::default();
    let mut lines = saved::lines(input)?;
    while let Some(line) = lines.next()? {
        // The prefix tells the jobs of a parallel build apart.
        reader.line(line.number, line.whole);
    }
    Ok(reader.finish())
}

impl Log {
    /// The indexes of each kernel's builds, in order.
    fn indexes_by_name(&self) -> HashMap<String, Vec<usize>> {
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, kernel) in self.kernels.iter().enumerate() {
            by_name.entry(kernel.name.clone()).or_default().push(index);
        }
        by_name
    }
}

impl Compiled {
    fn named(name: &str, vendor: Vendor, line: usize) -> Self {
        Self {
            name: without_controls(name),
            architecture: None,
            vendor,
            line,
            registers: None,
            static_shared_bytes: None,
            stack_bytes: None,
            spill_store_bytes: None,
            spill_load_bytes: None,
            agprs: None,
            sgprs: None,
            spilled_registers: None,
            spilled_sgprs: None,
            frame_bytes: None,
            callee_spill_bytes: None,
            wgmma_serialized_by: None,
            is_debug_build: false,
        }
    }

    fn compute_capability(&self) -> Option<u32> {
        self.architecture.as_ref()?.parse::<ArchitectureId>().ok()?.compute_capability()
    }

    /// The part of its stack that is known to be the frames of functions that it calls.
    pub(crate) fn callee_stack_bytes(&self) -> u32 {
        let both = self.stack_bytes.zip(self.frame_bytes);
        both.map_or(0, |(stack, frame)| stack.saturating_sub(frame))
    }

    fn truncation_warning(&self) -> String {
        format!("left out `{}`, whose record is truncated or damaged", KernelName::new(&self.name))
    }

    /// How much it spills to memory, if the log shows that it does.
    pub fn spills(&self) -> Option<String> {
        let amounts = [
            (self.spill_store_bytes, "bytes stored"),
            (self.spill_load_bytes, "bytes loaded"),
            (self.spilled_registers, "VGPRs"),
        ];
        let mut spilled = Vec::new();
        for (amount, unit) in amounts {
            if let Some(amount @ 1..) = amount {
                spilled.push(format!("{amount} {unit}"));
            }
        }
        (!spilled.is_empty()).then(|| spilled.join(", "))
    }
}

fn without_controls(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

macro_rules! pattern {
    ($pattern:expr) => {
        LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"))
    };
}
use pattern;
