//! Build, check, time, store.
//!
//! `build` turns experiments into a [`bundle::Bundle`]. `run` measures a bundle, here or
//! inside a `pack`, and `store` files its [`results::Results`].

pub mod build;
pub mod bundle;
pub(crate) mod device_file;
pub mod gpu;
pub mod pack;
#[cfg(test)]
#[cfg(unix)]
mod pytorch_tests;
pub(crate) mod report;
pub mod results;
pub mod run;
pub mod select;
pub mod store;
#[cfg(test)]
mod tests;
mod timelines;

#[doc(hidden)]
pub use crate::released::evidence::*;

/// How long work tells the command layer what it is doing.
pub trait Progress: Sync {
    fn begin(&self, task: &str, total: usize);
    fn step(&self, detail: &str);
    fn finished(&self, item: &str);
}
