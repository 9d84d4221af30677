//! What a reader looks up: terms, metrics, and places in CUTLASS.

pub mod glossary;
pub mod metric_entries;
pub mod metrics;
pub mod source_map;
pub mod timeline;
