//! The pages of the catalog, and the tables that the manual's pages ask for.
//!
//! `article` is the page of an entry, with the parts in `entry`. It fills in its text with `prose`,
//! which has `placeholders` choose a chart, or a table from the other folders, for each `{{…}}`.

pub mod applicability;
pub mod article;
pub mod brief;
pub mod claim;
mod entry;
mod hardware;
pub mod kernels;
pub mod lists;
mod method;
mod placeholders;
pub mod prose;
pub mod reference;
pub mod term_links;
mod timelines;
