//! Device facts, with measured limits beside the published peaks.

use crate::catalog::format::device::{Device, Source};
use crate::catalog::format::measurement::BANDWIDTH;
use crate::publish::markdown::{
    Medium, Writer, blocks, code, html, joined, section, table, text, url,
};
use crate::support::figure;

/// The measured limit that corresponds to `bf16_tflops`.
const BF16: &str = "bf16";

pub fn render(writer: Writer) -> String {
    let mut devices: Vec<&Device> =
        writer.catalog.devices.iter().map(|device| &device.value).collect();
    devices.sort_by_key(|device| (device.vendor as u8, device.architecture_id(), &device.id));
    let resources = table(
        &["Device", ">SMs or CUs", ">Registers each", ">Shared memory each", ">L2", ">Memory"],
        devices.iter().map(|device| resources_row(writer, device)),
    );
    let published = table(
        &["Device", ">Memory", ">bf16 matrix", ">fp32 vector", ">Ridge point, bf16"],
        devices.iter().map(|device| published_row(device)),
    );
    let own_devices = writer.catalog.own.iter().flat_map(|own| &own.devices);
    let measured = table(
        &["Device", ">Copy", ">bf16 matmul", ">Ridge point", "Date"],
        devices
            .iter()
            .copied()
            .chain(own_devices)
            .filter_map(|device| measured_row(writer, device)),
    );
    let mut parts = vec![
        section("Resources", writer.panel("figures", resources)),
        section("Published peaks", writer.panel("figures", published)),
    ];
    if !measured.is_empty() {
        parts.push(section("Measured peaks", writer.panel("figures", measured)));
    }
    parts.push("## Notes and sources".into());
    for generation in devices.chunk_by(|a, b| a.architecture == b.architecture) {
        parts.push(notes_and_sources(writer, generation));
    }
    blocks(parts)
}

/// Of the devices of one architecture, folded under their names.
fn notes_and_sources(writer: Writer, devices: &[&Device]) -> String {
    let models = joined(devices.iter().map(|device| device.model.clone()), ", ");
    let summary = match writer.medium {
        Medium::Book => html(&models),
        Medium::Plain => text(&models),
    };
    let of_device =
        |device: &&Device| source_list(&device.name, device.note.as_deref(), &device.sources);
    writer.details(&summary, blocks(devices.iter().map(of_device)))
}

fn resources_row(writer: Writer, device: &Device) -> [String; 6] {
    [
        format!("{} {}", text(&device.name), writer.span("under", code(&device.architecture))),
        device.units.to_string(),
        format!("{} KiB", device.registers_kib_per_unit),
        format!("{} KiB", device.shared_kib_per_unit),
        format!("{} MiB", device.l2_mib),
        format!("{} GB", device.memory_gb),
    ]
}

fn published_row(device: &Device) -> [String; 5] {
    let memory = device.peaks.memory_rate();
    let bf16 = device.peaks.bf16_rate();
    [
        text(&device.model),
        or_missing(memory.map(figure::byte_rate)),
        or_missing(bf16.map(figure::flop_rate)),
        or_missing(device.peaks.fp32_rate().map(figure::flop_rate)),
        or_missing(bf16.zip(memory).map(|(bf16, memory)| ridge_point(bf16, memory))),
    ]
}

/// From the device's latest run that has both limits, or else the bandwidth alone.
fn measured_row(writer: Writer, device: &Device) -> Option<[String; 5]> {
    let measurements = writer.catalog.measurements.iter();
    let run = measurements
        .filter(|((device_id, _), _)| *device_id == device.id)
        .map(|(_, measurement)| &measurement.run)
        .filter(|run| run.limits.contains_key(BANDWIDTH))
        .max_by_key(|run| (run.limits.contains_key(BF16), &run.date))?;
    let memory = *run.limits.get(BANDWIDTH)?;
    let bf16 = run.limits.get(BF16).copied();
    let of_peak = |rate: f64, peak: Option<f64>| {
        peak.map(|peak| format!("{} of the peak", figure::share(rate / peak)))
    };
    let bf16_cell =
        |bf16| writer.above(figure::flop_rate(bf16), of_peak(bf16, device.peaks.bf16_rate()));
    Some([
        text(&device.model),
        writer.above(figure::byte_rate(memory), of_peak(memory, device.peaks.memory_rate())),
        or_missing(bf16.map(bf16_cell)),
        or_missing(bf16.map(|bf16| ridge_point(bf16, memory))),
        text(run.day()),
    ])
}

fn or_missing(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| figure::MISSING.into())
}

fn ridge_point(flop_rate: f64, byte_rate: f64) -> String {
    format!("{} FLOP/B", figure::number(flop_rate / byte_rate))
}

/// The documents behind the facts of a device or a vendor.
pub fn source_list(subject: &str, note: Option<&str>, sources: &[Source]) -> String {
    let items = sources.iter().map(|source| {
        format!("- [{}]({}): {}", text(&source.title), url(&source.url), text(&source.covers))
    });
    format!("**{}.** {}\n\n{}", text(subject), text(note.unwrap_or_default()), joined(items, "\n"))
}
