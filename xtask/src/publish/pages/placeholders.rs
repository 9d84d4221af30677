//! What takes a placeholder's place on the page.

use super::hardware::{architectures, devices, occupancy};
use super::kernels::{configs, peers, workloads};
use super::lists::triggers::{self, Basis};
use super::lists::{finder, indexes, symptoms};
use super::method::{compare_trials, protocol, repeatability, self_test};
use super::reference::{glossary, metrics, source_map, timeline};
use super::{applicability, timelines};
use crate::analysis::placeholder::Meaning;
use crate::catalog::format::device::Device;
use crate::catalog::format::entry::Kind;
use crate::catalog::syntax::placeholder::Table;
use crate::publish::charts::{comparison, heat_map, roofline, shapes, sweep, waterfall};
use crate::publish::diagrams;
use crate::publish::markdown::{NO_ROWS, NOT_MEASURED, Writer, text, url};

pub fn render(writer: Writer, meaning: Meaning) -> String {
    match meaning {
        Meaning::Measured { figure: Some(figure), stale, device, .. } => {
            let origin = device.map(|device| other_catalog_mark(writer, device));
            writer.span("measured", figure)
                + &origin.unwrap_or_default()
                + &writer.stale_mark(stale)
        }
        Meaning::Measured { figure: None, .. } => writer.span("origin", "(not measured)"),
        Meaning::UnknownShare(_) => writer.span("origin", "(no share of the roofline is known)"),
        Meaning::Derived(figure) => quoted(writer, figure, "(derived)"),
        Meaning::Reported { figure, source, device } => {
            let origin = format!("([reported]({}) for {})", url(&source.url), text(device));
            quoted(writer, figure, &origin)
        }
        Meaning::Code(excerpt) => writer.listing(&[excerpt]),
        Meaning::Occupancy { limits, launch } => occupancy::worked_example(writer, limits, launch),
        Meaning::Waterfall { record: Some(record), shape } => {
            waterfall::render(writer, record, shape)
        }
        Meaning::HeatMap { record: Some(record), variant } => {
            heat_map::render(writer, record, variant)
        }
        Meaning::Sweep { record: Some(record), shape, param, quantity } => {
            sweep::render(writer, record, shape, param, quantity)
        }
        Meaning::Roofline { record: Some(record) } => roofline::render(writer, record),
        Meaning::Compare { record: Some(record) } => comparison::render(writer, record),
        Meaning::Timelines { record: Some(record), shape } => {
            timelines::render(writer, record, shape)
        }
        Meaning::Shapes { record: Some(record) } => shapes::render(writer, record),
        Meaning::Configs { record: Some(record), variant } => {
            configs::render(writer, record, variant)
        }
        Meaning::Compare { record: None }
        | Meaning::Shapes { record: None }
        | Meaning::Configs { record: None, .. }
        | Meaning::Timelines { record: None, .. }
        | Meaning::Waterfall { record: None, .. }
        | Meaning::HeatMap { record: None, .. }
        | Meaning::Sweep { record: None, .. }
        | Meaning::Roofline { record: None } => NOT_MEASURED.into(),
        Meaning::Diagram { name, diagram } => diagrams::render(writer.medium, name, diagram),
        Meaning::Table(table) => render_table(writer, table),
    }
}

/// For a figure that a page of one catalog takes from the other.
fn other_catalog_mark(writer: Writer, device: &Device) -> String {
    if device.owner() == writer.catalog.owner_of(writer.path) {
        return String::new();
    }
    let catalog = device.owner().unwrap_or("built-in catalog");
    format!(" {}", writer.span("origin", text(&format!("({}, {catalog})", device.bare_model()))))
}

/// A figure that we did not measure, with where it came from.
fn quoted(writer: Writer, figure: &str, origin: &str) -> String {
    format!("{} {}", writer.span("quoted", text(figure)), writer.span("origin", origin))
}

fn render_table(writer: Writer, table: Table) -> String {
    let content = match table {
        Table::Optimizations => indexes::by_kind(writer, Kind::Optimization),
        Table::AntiPatterns => indexes::by_kind(writer, Kind::AntiPattern),
        Table::Effects => indexes::by_effect(writer),
        Table::Overlays => indexes::overlays(writer),
        Table::Symptoms => symptoms::render(writer),
        Table::Entries => finder::render(writer),
        Table::Detected => triggers::entries(writer, Basis::Detected),
        Table::Suggested => triggers::entries(writer, Basis::Suggested),
        Table::Facts => triggers::facts(writer),
        Table::Libraries => triggers::libraries(writer),
        Table::RealLimits => triggers::real_limits(writer),
        Table::Metrics => metrics::render(writer),
        Table::TimelineMetrics => timeline::metrics(writer),
        Table::TimelineTriggers => timeline::triggers(writer),
        Table::Glossary => glossary::render(writer),
        Table::Workloads => workloads::render(writer),
        Table::Peers => peers::render(writer),
        Table::Devices => devices::render(writer),
        Table::Architectures => architectures::limits(writer),
        Table::ArchitectureSources => architectures::sources(writer),
        Table::Capabilities => applicability::capabilities(writer),
        Table::RegisterSteps => occupancy::register_steps(writer),
        Table::SharedSteps => occupancy::shared_steps(writer),
        Table::Protocol => protocol::render(),
        Table::Repeatability => repeatability::render(writer),
        Table::SelfTest => self_test::render(writer),
        Table::CompareTrials => compare_trials::render(),
        Table::CutlassSources => source_map::render(writer),
    };
    if content.is_empty() { NO_ROWS.into() } else { content }
}
