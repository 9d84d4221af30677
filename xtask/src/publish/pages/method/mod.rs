//! The tables that show how far a measurement can be trusted.

pub mod compare_trials;
pub mod protocol;
pub mod repeatability;
pub mod self_test;
