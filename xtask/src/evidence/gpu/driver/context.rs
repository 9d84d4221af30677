//! Streams, memory and events.

use std::ops::Range;
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use cudarc::driver::{result, sys};

use super::device::Device;
use super::{Monitor, cu};
use crate::evidence::gpu::errors::OutOfMemory;

const STREAMS: usize = 8;

/// The primary context, current on this thread until the process ends. Stream 0 is the main one.
pub struct Context {
    pub(super) streams: [sys::CUstream; STREAMS],
    pub monitor: Monitor,
    opened: Instant,
}

impl Context {
    pub fn open() -> Result<Self> {
        let device = Device::find()?;
        let mut streams = [null_mut(); STREAMS];
        // SAFETY: the handles come from the driver, and are never released.
        unsafe {
            result::ctx::set_current(result::primary_ctx::retain(device.handle)?)?;
            for stream in &mut streams {
                cu!(cuStreamCreate(stream, sys::CUstream_flags::CU_STREAM_NON_BLOCKING as u32))?;
            }
        }
        Ok(Self { streams, monitor: device.monitor()?, opened: Instant::now() })
    }

    pub(super) fn stream(&self, index: usize) -> Result<sys::CUstream> {
        self.streams.get(index).copied().with_context(|| format!("there is no stream {index}"))
    }

    pub fn synchronize(&self) -> Result<()> {
        Ok(result::ctx::synchronize()?)
    }

    /// Since the context was opened.
    pub(crate) fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    /// Lets the card cool.
    pub(crate) fn rest(&self, duration: Duration) {
        std::thread::sleep(duration);
    }

    pub(crate) fn free_bytes(&self) -> Result<usize> {
        let (free, _total) = result::mem_get_info()?;
        Ok(free)
    }

    pub fn allocate(&self, bytes: usize) -> Result<Memory> {
        let mut address = 0;
        // SAFETY: the pointer is to a live integer.
        let status = unsafe { sys::cuMemAlloc_v2(&mut address, bytes) };
        ensure!(status != sys::CUresult::CUDA_ERROR_OUT_OF_MEMORY, OutOfMemory(bytes));
        status.result().context("cuMemAlloc")?;
        Ok(Memory { address, bytes })
    }

    /// On the main stream.
    pub fn fill(&self, memory: &Memory, range: Range<usize>, byte: u8) -> Result<()> {
        let address = memory.start_of(&range)?;
        // SAFETY: the range lies inside a live allocation.
        unsafe { cu!(cuMemsetD8Async(address, byte, range.len(), self.streams[0])) }
    }

    /// Waits for all work first.
    pub fn read(&self, memory: &Memory, range: Range<usize>) -> Result<Vec<u8>> {
        let address = memory.start_of(&range)?;
        let mut bytes = vec![0_u8; range.len()];
        self.synchronize()?;
        // SAFETY: the range lies inside a live allocation, and `bytes` is as long.
        unsafe { cu!(cuMemcpyDtoH_v2(bytes.as_mut_ptr().cast(), address, bytes.len())) }?;
        Ok(bytes)
    }

    /// Waits for all work first, and for the copy.
    pub fn write(&self, memory: &Memory, start: usize, bytes: &[u8]) -> Result<()> {
        let address = memory.start_of(&(start..start + bytes.len()))?;
        self.synchronize()?;
        // SAFETY: the range lies inside a live allocation, and `bytes` is as long.
        unsafe { cu!(cuMemcpyHtoD_v2(address, bytes.as_ptr().cast(), bytes.len())) }?;
        self.synchronize()
    }

    pub fn event(&self) -> Result<Event> {
        Ok(Event(result::event::create(sys::CUevent_flags::CU_EVENT_DEFAULT)?))
    }

    pub fn record(&self, event: &Event, stream: usize) -> Result<()> {
        // SAFETY: both handles are live.
        unsafe { cu!(cuEventRecord(event.0, self.stream(stream)?)) }
    }

    /// Later work on `waiter` starts after all that is now queued on `other`.
    pub fn order(&self, waiter: usize, other: usize) -> Result<()> {
        let event = Event(result::event::create(sys::CUevent_flags::CU_EVENT_DISABLE_TIMING)?);
        self.record(&event, other)?;
        // SAFETY: both handles are live, and the driver keeps what a pending wait needs.
        unsafe { cu!(cuStreamWaitEvent(self.stream(waiter)?, event.0, 0)) }
    }

    /// Marks the launches that an attached profiler should see.
    pub fn profiled(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        self.synchronize()?;
        // SAFETY: it takes no arguments and needs only a current context.
        unsafe { cu!(cuProfilerStart()) }?;
        work()?;
        self.synchronize()?;
        // SAFETY: as above.
        unsafe { cu!(cuProfilerStop()) }
    }
}

pub struct Memory {
    address: sys::CUdeviceptr,
    bytes: usize,
}

impl Memory {
    pub fn address(&self) -> u64 {
        self.address
    }

    /// What another process maps it by, through CUDA IPC.
    pub(crate) fn ipc_handle(&self) -> Result<Vec<u8>> {
        let mut handle = sys::CUipcMemHandle { reserved: [0; 64] };
        // SAFETY: the allocation is live, and the pointer is to a live handle.
        unsafe { cu!(cuIpcGetMemHandle(&mut handle, self.address)) }?;
        Ok(handle.reserved.iter().map(|byte| byte.to_ne_bytes()[0]).collect())
    }

    fn start_of(&self, range: &Range<usize>) -> Result<u64> {
        ensure!(
            range.start <= range.end && range.end <= self.bytes,
            "{range:?} is outside a buffer"
        );
        Ok(self.address + range.start as u64)
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: this owns the allocation, and the driver waits for work that uses it.
        let _ = unsafe { sys::cuMemFree_v2(self.address) };
    }
}

pub struct Event(sys::CUevent);

impl Event {
    /// Both must have happened.
    pub fn ns_since(&self, start: &Event) -> Result<f64> {
        // SAFETY: both handles are live.
        Ok(f64::from(unsafe { result::event::elapsed(start.0, self.0) }?) * 1e6)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this owns the event.
        let _ = unsafe { sys::cuEventDestroy_v2(self.0) };
    }
}
