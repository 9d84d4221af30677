//! The errors of a launch that the harness acts on.

use std::fmt;

use cudarc::driver::DriverError;
use cudarc::driver::sys::CUresult;

/// A host function said that its library is not installed.
#[derive(Debug)]
pub struct Unavailable;

/// A host function returned this status, and not 0.
#[derive(Debug)]
pub struct HostStatus(pub i32);

/// A peer in PyTorch raised this exception.
#[derive(Debug)]
pub struct Declined(pub String);

/// The GPU has no room for this many more bytes.
#[derive(Debug)]
pub struct OutOfMemory(pub usize);

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("its library is not installed")
    }
}

impl fmt::Display for HostStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the host function returned status {}", self.0)
    }
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the GPU has no room for {} bytes", self.0)
    }
}

impl std::error::Error for Unavailable {}
impl std::error::Error for HostStatus {}
impl std::error::Error for Declined {}
impl std::error::Error for OutOfMemory {}

/// Whether a host function or a peer declined to launch.
pub fn is_refusal(error: &anyhow::Error) -> bool {
    error.is::<Unavailable>() || error.is::<HostStatus>() || error.is::<Declined>()
}

pub fn is_out_of_memory(error: &anyhow::Error) -> bool {
    error.is::<OutOfMemory>()
        || matches!(error.downcast_ref(), Some(DriverError(CUresult::CUDA_ERROR_OUT_OF_MEMORY)))
}

/// Whether the error means that a kernel died on the GPU.
pub fn is_kernel_fault(error: &anyhow::Error) -> bool {
    use CUresult::*;
    matches!(
        error.downcast_ref(),
        Some(DriverError(
            CUDA_ERROR_ILLEGAL_ADDRESS
                | CUDA_ERROR_ASSERT
                | CUDA_ERROR_HARDWARE_STACK_ERROR
                | CUDA_ERROR_ILLEGAL_INSTRUCTION
                | CUDA_ERROR_MISALIGNED_ADDRESS
                | CUDA_ERROR_INVALID_ADDRESS_SPACE
                | CUDA_ERROR_INVALID_PC
                | CUDA_ERROR_LAUNCH_FAILED
        ))
    )
}
