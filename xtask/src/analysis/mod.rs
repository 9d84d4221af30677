//! From samples to speed-ups, verdicts and shares. Pure functions, with no GPU and no output.
//!
//! Start at [`findings`]: a `Record` is one experiment on one device, a `Reading` is one of its
//! variants at one shape, and a `Finding` is two readings that a claim compares.

pub(crate) mod across_shapes;
pub mod changes;
pub(crate) mod counted_work;
pub mod filter;
pub mod findings;
pub(crate) mod launch_arithmetic;
pub mod lexicon;
pub(crate) mod listing;
pub(crate) mod metric_value;
pub mod peers;
pub(crate) mod placeholder;
pub(crate) mod protocol;
pub mod quantity;
pub mod repeat;
pub(crate) mod roofline;
pub mod stats;
pub mod sweep;
pub(crate) mod switch;
pub(crate) mod timeline_lexicon;
mod timeline_value;
pub mod verdict;
