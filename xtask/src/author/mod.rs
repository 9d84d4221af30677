//! For those who write the catalog: checking it, starting an entry, and reviewing a change.

pub(crate) mod init;
pub(crate) mod record;
pub(crate) mod review;
pub(crate) mod scaffold;
pub(crate) mod source_map;
pub mod validate;
