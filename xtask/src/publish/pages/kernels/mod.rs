//! The pages of workloads and their sources, and the best kernels beside their peers.

pub mod configs;
mod peer_summary;
pub mod peers;
pub mod source;
pub mod workloads;
