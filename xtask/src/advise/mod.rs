//! From a user's profile or compiler log to advice. It returns typed reports and prints nothing.
//!
//! [`profile`] and [`compiler_log`] read what the tools wrote. [`diagnose`] finds the entries that
//! apply to a launch, and [`occupancy`] works out how many of its blocks fit on an SM.

#![warn(missing_docs)]

pub mod compiler_log;
pub mod diagnose;
pub(crate) mod diff;
mod kernel_name;
pub mod occupancy;
pub mod profile;
pub(crate) mod saved;
pub(crate) mod timeline;

pub(crate) use kernel_name::KernelName;
