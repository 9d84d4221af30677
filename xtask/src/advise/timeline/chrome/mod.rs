//! The PyTorch profiler's Chrome traces, from version 1.8 on.

mod events;
mod shapes;
mod stream;

use std::io::Read;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::bytes::Regex;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::trace::{Gpu, HOW_TO_RECORD, Trace, Warning};
use crate::advise::profile::safe_to_print;
use crate::advise::saved::AtLine;
use events::Collector;
use stream::{Stop, Stream};

/// After this many, the rest of the file is given up.
const MOST_DAMAGED_EVENTS: usize = 1000;

/// Whether a file that starts so is a trace.
pub(super) fn is_start(head: &str) -> bool {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let keys = r#"[^\\]"(traceEvents|deviceProperties|distributedInfo)"\s*:|[^\\]"ph"\s*:\s*""#;
        Regex::new(keys).expect("the pattern is valid")
    });
    head.trim_start().starts_with(['{', '[']) && KEY.is_match(head.as_bytes())
}

pub(super) fn read(input: impl Read, warnings: &mut Vec<Warning>) -> Result<Trace> {
    let mut reader = Reader {
        stream: Stream::new(input),
        collector: Collector::default(),
        gpus: Vec::new(),
        first_damage: None,
        damaged_events: 0,
    };
    let stop = reader.document().err();
    let Reader { stream, collector, gpus, first_damage, damaged_events } = reader;
    if let Some((line, cause)) = first_damage {
        let message = format!("left out {damaged_events} damaged event(s); the first: {cause}");
        warnings.push((line, message));
    }
    let trace = Trace { gpus, ..collector.trace };
    if let Some(stop) = stop {
        let cause = match (stop, &stream.read_error) {
            (Stop::Cut, None) => "the trace is cut short (truncated)".to_owned(),
            (Stop::Cut, Some(error)) => format!("the trace is cut short (truncated): {error}"),
            (Stop::Malformed(cause), _) => format!("the trace is damaged: {cause}"),
        };
        if trace.work.is_empty() {
            let help = "PyTorch writes the host's events first, so export or copy it again";
            bail!(AtLine(stream.line(), format!("{cause}, before any GPU event. {help}")));
        }
        warnings.push((stream.line(), format!("{cause}, so only what comes before is read")));
    }
    if trace.work.is_empty() {
        bail!("this trace has no GPU events; {HOW_TO_RECORD}");
    }
    Ok(trace)
}

struct Reader<R> {
    stream: Stream<R>,
    collector: Collector,
    gpus: Vec<Gpu>,
    first_damage: Option<Warning>,
    damaged_events: usize,
}

impl<R: Read> Reader<R> {
    fn document(&mut self) -> Result<(), Stop> {
        if !self.stream.accept(b'{')? {
            return self.events();
        }
        while !self.stream.accept(b'}')? {
            let key: String = self.stream.value(|text| text.parse())?;
            match key.as_str() {
                "traceEvents" => self.events()?,
                "deviceProperties" => {
                    let devices: serde_json::Value = self.stream.value(|text| text.parse())?;
                    let devices = devices.as_array().into_iter().flatten();
                    let devices = devices.flat_map(DeviceProperties::deserialize);
                    self.gpus = devices.map(Gpu::from).collect();
                }
                _ => {
                    self.stream.value(|text| text.parse::<IgnoredAny>())?;
                }
            }
        }
        Ok(())
    }

    fn events(&mut self) -> Result<(), Stop> {
        if !self.stream.accept(b'[')? {
            return Err(Stop::Malformed("expected a list of events".into()));
        }
        while !self.stream.accept(b']')? {
            let read =
                self.stream.value(|text| text.parse().map(|event| self.collector.add(&event)));
            match read {
                Err(Stop::Malformed(_)) if self.mend_infinity() => {}
                Err(Stop::Malformed(cause)) if self.damaged_events < MOST_DAMAGED_EVENTS => {
                    self.pass_over_damage(cause)?;
                }
                read => read?,
            }
        }
        Ok(())
    }

    /// Older versions give a copy of no duration the bandwidth `inf`, which is not JSON.
    fn mend_infinity(&mut self) -> bool {
        static INFINITY: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"":( ?-?(?:inf|nan))[,\s}]"#).expect("the pattern is valid")
        });
        let text = self.stream.upcoming();
        let number = INFINITY.captures(text).and_then(|groups| Some(groups.get(1)?.range()));
        let Some(number) = number else { return false };
        text[number.clone()].fill(b' ');
        text[number.start] = b'0';
        true
    }

    /// Some versions write names and paths without escaping them.
    fn pass_over_damage(&mut self, cause: String) -> Result<(), Stop> {
        static EVENT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^\{\s*"(ph|name|cat)"\s*:"#).expect("the pattern is valid")
        });
        self.damaged_events += 1;
        self.first_damage.get_or_insert_with(|| (self.stream.line(), cause));
        self.stream.skip_to_object(|text| EVENT.is_match(text))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DeviceProperties {
    id: u32,
    name: Option<String>,
    compute_major: Option<u8>,
    compute_minor: Option<u8>,
    warp_size: Option<u32>,
}

impl From<DeviceProperties> for Gpu {
    fn from(device: DeviceProperties) -> Self {
        let name = device.name.as_deref().map(safe_to_print);
        let is_amd = device.warp_size == Some(64)
            || name.as_ref().is_some_and(|name| name.contains("AMD") || name.contains("Radeon"));
        // ROCm fills these in too, with numbers that are no compute capability.
        let capability = device.compute_major.zip(device.compute_minor).filter(|_| !is_amd);
        let architecture = capability.map(|(major, minor)| format!("sm_{major}{minor}"));
        Self { id: device.id.to_string(), name, architecture, is_amd }
    }
}
