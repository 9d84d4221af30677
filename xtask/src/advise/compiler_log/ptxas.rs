//! `ptxas -v`. A kernel has up to four lines, and a device function only the middle two:
//!
//! ```text
//! ptxas info    : Compiling entry function 'tile' for 'sm_90'
//! ptxas info    : Function properties for tile
//!     0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
//! ptxas info    : Used 10 registers, used 1 barriers, 32768 bytes smem
//! ```

use std::sync::LazyLock;

use regex::Regex;

use super::records::{Record, Records, State};
use super::{Compiled, pattern, without_controls};
use crate::catalog::format::device::Vendor;

// The steps of a record: its four lines, in order.
const ENTRY: usize = 0;
const PROPERTIES: usize = 1;
const FRAME: usize = 2;
const USED: usize = 3;

/// How well a line that names no function fits a record. Earlier fields weigh more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_same_job: bool,
    is_expected_kind: bool,
    last_step: usize,
}

pub fn read(records: &mut Records, number: usize, text: &str) {
    static INFO: LazyLock<Regex> = pattern!(r"ptxas(?:\.exe)? *(?:: *)?info *: *");
    static FRAME_SIZE: LazyLock<Regex> = pattern!(r"[0-9]+ bytes stack frame");
    if let Some(info) = INFO.find(text) {
        let job = job_of(&text[..info.start()]);
        let message = &text[info.end()..];
        if let Some(rest) = message.strip_prefix("Compiling entry function '") {
            read_entry(records, number, job, rest);
        } else if let Some(name) = message.strip_prefix("Function properties for ") {
            read_properties(records, number, job, name);
        } else if message.starts_with("Used ") {
            read_used(records, number, &job, message);
        }
    } else if let Some(size) = FRAME_SIZE.find(text) {
        read_frame(records, &job_of(&text[..size.start()]), &text[size.start()..]);
    }
}

/// A build tool's prefix, less what changes from line to line: times, counts and MSBuild's label.
pub fn job_of(prefix: &str) -> String {
    static VARYING: LazyLock<Regex> = pattern!(
        r"[0-9][0-9T:.,-]*[:.][0-9]+Z?|\[[0-9]+/[0-9]+\]|CUDACOMPILE *:|^ *[0-9]+\t|[ \t]"
    );
    VARYING.replace_all(prefix, "").into_owned()
}

fn read_entry(records: &mut Records, number: usize, job: String, rest: &str) {
    let (name, target) = rest.split_once('\'').unwrap_or((rest, ""));
    let target = target.strip_prefix(" for '").and_then(|target| target.split_once('\''));
    let kernel = Compiled {
        architecture: target.map(|(architecture, _)| without_controls(architecture)),
        ..Compiled::named(name, Vendor::Nvidia, number)
    };
    records.begin(kernel, job, ENTRY, State::UnfinishedKernel);
}

fn read_properties(records: &mut Records, number: usize, job: String, name: &str) {
    let function = Compiled::named(name, Vendor::Nvidia, number);
    // The name must match, and then the same job is the better fit.
    let fit = |record: &Record| (record.kernel.name == function.name).then(|| record.job == job);
    if records.claim(PROPERTIES, fit).is_none() {
        records.begin(function, job, PROPERTIES, State::DeviceFunction);
    }
}

fn read_frame(records: &mut Records, job: &str, text: &str) {
    // Kernels and device functions both have this line.
    let fit = |record: &Record| {
        Some(Fit { is_same_job: record.job == job, is_expected_kind: true, last_step: record.step })
    };
    if let Some(Record { kernel, .. }) = records.claim(FRAME, fit) {
        kernel.frame_bytes = amount(text, " bytes stack frame");
        kernel.stack_bytes = kernel.frame_bytes;
        kernel.spill_store_bytes = amount(text, " bytes spill stores");
        kernel.spill_load_bytes = amount(text, " bytes spill loads");
    }
}

fn read_used(records: &mut Records, number: usize, job: &str, text: &str) {
    const SHARED: &str = " bytes smem";
    let fit = |record: &Record| {
        Some(Fit {
            is_same_job: record.job == job,
            is_expected_kind: record.state == State::UnfinishedKernel,
            last_step: record.step,
        })
    };
    let Some(Record { kernel, state, .. }) = records.claim(USED, fit) else {
        records.warn_of_nameless(number);
        return;
    };
    kernel.registers = amount(text, " register");
    kernel.static_shared_bytes = amount(text, SHARED);
    kernel.stack_bytes = amount(text, " bytes cumulative stack size").or(kernel.stack_bytes);
    let is_shared_unreadable = text.contains(SHARED) && kernel.static_shared_bytes.is_none();
    let is_damaged = kernel.registers.is_none() || is_shared_unreadable || ends_mid_item(text);
    *state = if is_damaged { State::Damaged } else { State::Whole };
}

/// The number before `unit`. Old releases write a sum, as in `2048+16 bytes smem`.
pub fn amount(text: &str, unit: &str) -> Option<u32> {
    let (before, _) = text.split_once(unit)?;
    let mut terms = before.rsplit(' ').next()?.split('+');
    terms.try_fold(0, |sum: u32, term| sum.checked_add(term.parse().ok()?))
}

/// Shared memory comes late in the line, so a line that is cut short would seem to have none.
fn ends_mid_item(text: &str) -> bool {
    const ITEMS: [&str; 6] = [
        "Used N registers",
        "used N barriers",
        "N bytes cumulative stack size",
        "N bytes lmem",
        "N bytes smem",
        "N bytes cmem[N]",
    ];
    static NUMBER: LazyLock<Regex> = pattern!(r"[0-9][0-9+]*");
    let last = NUMBER.replace_all(text.rsplit(',').next().unwrap_or(text).trim(), "N");
    ITEMS.iter().any(|item| item.len() > last.len() && item.starts_with(&*last))
}
