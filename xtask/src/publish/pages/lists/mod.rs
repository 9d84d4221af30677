//! The lists by which a reader finds an entry.

pub mod finder;
pub mod indexes;
pub mod own_catalog;
pub mod symptoms;
pub mod triggers;
