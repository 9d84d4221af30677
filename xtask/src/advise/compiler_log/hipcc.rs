//! The remarks of `-Rpass-analysis=kernel-resource-usage`. Each line has the function's place in
//! the source, before the word `remark`, after it, or without it:
//!
//! ```text
//! gemm.hip:12:1: remark: Function Name: gemm [-Rpass-analysis=kernel-resource-usage]
//! remark: gemm.hip:12:0:     VGPRs: 128 [-Rpass-analysis=kernel-resource-usage]
//! ```

use std::sync::LazyLock;

use regex::Regex;

use super::records::{Record, Records, State};
use super::{Compiled, pattern};
use crate::catalog::format::device::Vendor;

const TAG: &str = "[-Rpass-analysis=kernel-resource-usage]";

/// In the order in which the compiler writes them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Name,
    Sgprs,
    Vgprs,
    Agprs,
    Scratch,
    Occupancy,
    SgprSpills,
    VgprSpills,
    Lds,
}

const LABELS: [(&str, Field); 10] = [
    ("Function Name:", Field::Name),
    ("SGPRs:", Field::Sgprs),
    ("TotalSGPRs:", Field::Sgprs),
    ("VGPRs:", Field::Vgprs),
    ("AGPRs:", Field::Agprs),
    ("ScratchSize [bytes/lane]:", Field::Scratch),
    ("Occupancy [waves/SIMD]:", Field::Occupancy),
    ("SGPRs Spill:", Field::SgprSpills),
    ("VGPRs Spill:", Field::VgprSpills),
    ("LDS Size [bytes/block]:", Field::Lds),
];

struct Remark<'a> {
    /// The function's place in the source. Empty if the line has none.
    place: &'a str,
    field: Field,
    /// All that follows the field's label.
    value: &'a str,
}

pub fn read(records: &mut Records, number: usize, text: &str) {
    let Some(Remark { place, field, value }) = parse_remark(text) else { return };
    // The place tells jobs apart. With the tag added, a line that was cut before it joins no record.
    let job = format!("{place}{}", if value.contains(TAG) { TAG } else { "" });
    let step = field as usize;
    if field == Field::Name {
        let kernel = Compiled::named(value.trim_end_matches(TAG).trim(), Vendor::Amd, number);
        records.begin(kernel, job, step, State::UnfinishedKernel);
        return;
    }
    // All records of the same job fit equally well.
    let fit = |record: &Record| (record.job == job).then_some(());
    let Some(Record { kernel, state, .. }) = records.claim(step, fit) else {
        // One warning is enough for all the lines of a record.
        if field == Field::Vgprs {
            records.warn_of_nameless(number);
        }
        return;
    };
    // A count that only the linker can settle is a symbol, and stays unknown.
    let amount = value.split_whitespace().next().and_then(|word| word.parse().ok());
    match field {
        Field::Sgprs => kernel.sgprs = amount,
        Field::Vgprs => kernel.registers = amount,
        Field::Agprs => kernel.agprs = amount,
        Field::Scratch => kernel.stack_bytes = amount,
        Field::Occupancy if amount == Some(0) => *state = State::DeviceFunction,
        Field::SgprSpills => kernel.spilled_sgprs = amount,
        Field::VgprSpills => kernel.spilled_registers = amount,
        // Only a kernel has this line, and it is the last.
        Field::Lds => {
            kernel.static_shared_bytes = amount;
            *state = if amount.is_some() { State::Whole } else { State::Damaged };
        }
        Field::Name | Field::Occupancy => {}
    }
}

fn parse_remark(text: &str) -> Option<Remark<'_>> {
    static LEAD: LazyLock<Regex> = pattern!(r"(\S+:[0-9]+:[0-9]+): +(?:remark: +)?|remark: +");
    for lead in LEAD.captures_iter(text) {
        let place = lead.get(1).map_or("", |place| place.as_str());
        let rest = &text[lead.get_match().end()..];
        for (label, field) in LABELS {
            if let Some(value) = rest.strip_prefix(label) {
                return Some(Remark { place, field, value });
            }
        }
    }
    None
}

/// The architectures that an echoed command line names.
pub fn offload_architectures(text: &str) -> impl Iterator<Item = String> {
    let lists = text.split("--offload-arch=").skip(1).filter_map(|rest| rest.split(' ').next());
    let targets = lists.flat_map(|list| list.trim_start_matches(['"', '\'']).split([',', ';']));
    // Features follow the name, as in `gfx942:xnack-`.
    let names =
        targets.filter_map(|target| target.split(|c: char| !c.is_ascii_alphanumeric()).next());
    names.filter(|name| name.starts_with("gfx")).map(str::to_owned)
}
