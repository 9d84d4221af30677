//! The CUDA driver behind a small interface. All of `cudarc` and all `unsafe` is in here.
//!
//! A kernel is foreign code, and can do harm that no wrapper prevents. So kernels run only in
//! a worker process, whose failure costs one experiment.

#[cfg(not(test))]
mod driver;
mod errors;
mod launch;
#[cfg(test)]
pub(crate) mod stand_in;

#[cfg(not(test))]
pub use driver::{Context, Event, Graph, Memory, Monitor, Program, probe};
pub(crate) use errors::{Declined, OutOfMemory, is_out_of_memory, is_refusal};
pub use errors::{Unavailable, is_kernel_fault};
pub use launch::{HostArg, Launch, TensorMap, TiledTensor, Value};
#[cfg(test)]
pub use stand_in::{Context, Event, Graph, Memory, Monitor, Program, probe};

/// The stream that is timed, and that the harness's own work runs on.
pub(crate) const MAIN_STREAM: usize = 0;
