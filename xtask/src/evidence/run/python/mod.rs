//! Checks and times Python callables over PyTorch tensors.
//!
//! `harness/casebook_runner/` runs in the user's interpreter, and launches and checks what it is
//! told to. The rounds, the clocks, the time limit and every judgement of a time stay on this side.

mod failure;
pub(crate) mod job;
mod package;
pub(crate) mod process;
pub(crate) mod profiler;
pub(crate) mod self_test;
mod session;
mod setup;
mod timer;

pub(crate) use failure::Failure;
pub(crate) use process::Listener;
pub(crate) use session::{Host, LocalModule, Measured, Session};
pub(crate) use setup::{Callable, Function, Inputs, Setup, Tolerance};
