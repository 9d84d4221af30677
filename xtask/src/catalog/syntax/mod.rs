//! Parsers for the small languages that catalog files are written in.

pub mod expr;
mod expr_parser;
pub(crate) mod float_argument;
pub mod formula;
pub mod kernel_source;
pub(crate) mod label;
pub mod markdown;
pub(crate) mod number;
pub(crate) mod phrases;
pub mod placeholder;
pub(crate) mod python;
pub mod schema;
pub mod sealed;
pub mod yaml;
