//! The generated parts of an entry's page, which `article` puts around its text.

mod accuracy;
pub mod change;
mod entry_metrics;
pub mod fact_sheet;
pub mod headline;
mod launch_diff;
mod mechanism;
pub mod results;
pub mod snippet;
mod switch;
mod variants;
