//! The quantities that a placeholder can name.

use crate::analysis::findings::Reading;
use crate::catalog::Catalog;
use crate::catalog::format::entry::TIME;
use crate::support::figure;

/// What a page can ask of one variant at one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity<'a> {
    Time,
    FlopRate,
    ByteRate,
    RooflineShare,
    /// The peer's time over the variant's.
    PeerRatio,
    /// By its id in `knowledge/metrics.yaml`.
    Metric(&'a str),
    /// By its id in `knowledge/timeline.yaml`. A placeholder writes [`TIMELINE_PREFIX`] before that.
    Timeline(&'a str),
}

const TIMELINE_PREFIX: &str = "timeline.";

impl<'a> Quantity<'a> {
    /// No metric may take the key of one of these.
    pub const BUILT_IN: [Self; 5] =
        [Self::Time, Self::FlopRate, Self::ByteRate, Self::RooflineShare, Self::PeerRatio];

    /// Its name in a placeholder, less any prefix.
    pub const fn key(self) -> &'a str {
        match self {
            Self::Time => TIME,
            Self::FlopRate => "flop-rate",
            Self::ByteRate => "byte-rate",
            Self::RooflineShare => "roofline",
            Self::PeerRatio => "peer-ratio",
            Self::Metric(id) | Self::Timeline(id) => id,
        }
    }

    /// Any other key is taken for a metric's id, which the catalog may lack.
    pub fn from_key(key: &'a str) -> Self {
        if let Some(id) = key.strip_prefix(TIMELINE_PREFIX) {
            return Self::Timeline(id);
        }
        let built_in = Self::BUILT_IN.into_iter().find(|quantity| quantity.key() == key);
        built_in.unwrap_or(Self::Metric(key))
    }

    pub fn is_built_in(self) -> bool {
        Self::BUILT_IN.contains(&self)
    }

    /// Whether it comes from the counter pass, and not from the timing run.
    pub fn is_counted(self, catalog: &Catalog) -> bool {
        let Self::Metric(id) = self else { return false };
        catalog.metric(id).is_some_and(|metric| metric.resource.is_none())
    }

    /// In nanoseconds, per second, as a ratio, or in the metric's unit.
    pub fn value(self, reading: Reading) -> Option<f64> {
        match self {
            Self::Time => Some(reading.time_ns()),
            Self::FlopRate => reading.flop_rate(),
            Self::ByteRate => reading.byte_rate(),
            Self::RooflineShare => reading.roofline_share(),
            Self::PeerRatio => Some(reading.ratio_to(reading.peer()?)),
            Self::Metric(id) => reading.metric(reading.record.catalog.metric(id)?),
            Self::Timeline(id) => reading.timeline_metric(id),
        }
    }

    /// The value, rounded and with its unit.
    pub fn figure(self, reading: Reading) -> Option<String> {
        let value = self.value(reading)?;
        Some(match self {
            Self::Time => figure::time(value),
            Self::FlopRate => figure::flop_rate(value),
            Self::ByteRate => figure::byte_rate(value),
            Self::RooflineShare => figure::share(value),
            Self::PeerRatio => figure::speedup(value),
            Self::Metric(id) => reading.record.catalog.metric(id)?.unit.format(value),
            Self::Timeline(id) => {
                let (_, unit) = reading.record.catalog.timeline.as_ref()?.describe(id)?;
                unit.format(value)
            }
        })
    }
}
