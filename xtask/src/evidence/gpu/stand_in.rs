//! A driver for tests. It computes nothing, but refuses what a real card would refuse: memory that
//! is not there, code for another architecture, and a block that no SM holds.

use std::cell::Cell;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use serde::{Deserialize, Serialize};

use super::errors::{OutOfMemory, Unavailable};
use super::launch::{HostArg, Launch, TiledTensor, Value};
use crate::analysis::protocol::GUARD_BYTES;
use crate::catalog::format::measurement::{Gpu, Launched, Sizes};

/// What every launch takes, which is long enough for the least number of rounds.
const LAUNCH_TIME: Duration = Duration::from_millis(2);
/// What a context takes of the card's memory.
const CONTEXT_BYTES: usize = 400 << 20;
const ALLOCATION_ALIGNMENT_BYTES: usize = 256;

#[derive(Clone, Copy)]
pub struct Card {
    pub name: &'static str,
    pub architecture: &'static str,
    pub sms: u32,
    pub memory_bytes: usize,
    pub l2_bytes: usize,
    pub shared_bytes_per_block: u32,
}

/// What a stand-in build's file holds in the place of code.
#[derive(Serialize, Deserialize)]
pub struct StandInBuild {
    pub architecture: String,
    /// Static, or what a host function would ask for.
    pub shared_bytes: u32,
    /// The stand-in machine has no vendor's library.
    pub is_peer: bool,
}

thread_local! {
    static CARD: Cell<Option<Card>> = const { Cell::new(None) };
    static USED_BYTES: Cell<usize> = const { Cell::new(CONTEXT_BYTES) };
}

/// Into this thread.
pub fn plug_in(card: Card) {
    CARD.set(Some(card));
}

fn card() -> Result<Card> {
    CARD.get().context("no stand-in card is plugged in")
}

pub fn probe() -> Result<Gpu> {
    let card = card()?;
    Ok(Gpu {
        name: card.name.into(),
        architecture: card.architecture.into(),
        sms: card.sms,
        l2_bytes: card.l2_bytes,
        driver: "stand-in".into(),
        card: "stand-in".into(),
        memory_clock_mhz: None,
        power_limit_watts: None,
        sizes: Some(Sizes {
            memory_bytes: card.memory_bytes as u64,
            peak_bytes_per_s: Some(300_000_000_000),
            registers_per_sm: 65_536,
            shared_bytes_per_sm: card.shared_bytes_per_block,
        }),
    })
}

pub struct Context {
    pub monitor: Monitor,
    card: Card,
    clock: Cell<Duration>,
    /// Where the last launch, if it was the harness's `sum_squares`, put a sum of 1.
    sum_at: Cell<Option<u64>>,
}

pub struct Memory {
    address: u64,
    bytes: usize,
    /// The first byte that it was filled with.
    guard: Cell<Option<u8>>,
}

#[derive(Clone, Copy)]
pub struct Program {
    shared_bytes: u32,
    is_sum_squares: bool,
}

pub struct Event(Cell<Duration>);
pub struct Graph;
pub struct Monitor;

impl Context {
    pub fn open() -> Result<Self> {
        Ok(Self {
            monitor: Monitor,
            card: card()?,
            clock: Cell::default(),
            sum_at: Cell::new(None),
        })
    }

    pub fn synchronize(&self) -> Result<()> {
        Ok(())
    }

    pub fn now(&self) -> Duration {
        self.clock.get()
    }

    pub fn rest(&self, duration: Duration) {
        self.clock.set(self.now() + duration);
    }

    pub fn free_bytes(&self) -> Result<usize> {
        Ok(self.card.memory_bytes - USED_BYTES.get())
    }

    pub fn allocate(&self, bytes: usize) -> Result<Memory> {
        ensure!(bytes <= self.free_bytes()?, OutOfMemory(bytes));
        let used = USED_BYTES.replace(USED_BYTES.get() + bytes);
        let address = used.next_multiple_of(ALLOCATION_ALIGNMENT_BYTES) as u64;
        Ok(Memory { address, bytes, guard: Cell::new(None) })
    }

    pub fn fill(&self, memory: &Memory, range: Range<usize>, byte: u8) -> Result<()> {
        ensure!(range.end <= memory.bytes, "{range:?} is outside a buffer");
        memory.guard.set(memory.guard.get().or(Some(byte)));
        Ok(())
    }

    /// Guard bands are intact, and all data is zero.
    pub fn read(&self, memory: &Memory, range: Range<usize>) -> Result<Vec<u8>> {
        ensure!(range.end <= memory.bytes, "{range:?} is outside a buffer");
        let is_band = range.len() == GUARD_BYTES && (range.start == 0 || range.end == memory.bytes);
        let mut bytes =
            vec![if is_band { memory.guard.get().unwrap_or(0) } else { 0 }; range.len()];
        if self.sum_at.get() == Some(memory.address) {
            bytes[..8].copy_from_slice(&1_f64.to_ne_bytes());
        }
        Ok(bytes)
    }

    pub fn write(&self, memory: &Memory, start: usize, bytes: &[u8]) -> Result<()> {
        ensure!(start + bytes.len() <= memory.bytes, "a write is outside a buffer");
        Ok(())
    }

    pub fn event(&self) -> Result<Event> {
        Ok(Event(Cell::default()))
    }

    pub fn record(&self, event: &Event, _stream: usize) -> Result<()> {
        event.0.set(self.now());
        Ok(())
    }

    pub fn order(&self, _waiter: usize, _other: usize) -> Result<()> {
        Ok(())
    }

    pub fn profiled(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        work()
    }

    pub fn capture(&self, enqueue: impl FnOnce() -> Result<()>) -> Result<Graph> {
        enqueue().map(|()| Graph)
    }

    pub fn replay(&self, _graph: &Graph) -> Result<()> {
        self.rest(LAUNCH_TIME);
        Ok(())
    }

    pub fn load_kernel(&self, cubin: &Path, name: &str) -> Result<Program> {
        let build: StandInBuild = serde_json::from_slice(&fs::read(cubin)?)?;
        ensure!(build.architecture == self.card.architecture, "CUDA_ERROR_NO_BINARY_FOR_GPU");
        ensure!(!build.is_peer, Unavailable);
        Ok(Program { shared_bytes: build.shared_bytes, is_sum_squares: name == "sum_squares" })
    }

    pub fn load_library(&self, path: &Path) -> Result<Program> {
        self.load_kernel(path, "")
    }

    pub fn encode_tensor_map(&self, tensor: &TiledTensor) -> Result<Value> {
        tensor.layout()?;
        Ok(Value::TensorMap([0; 16]))
    }

    pub fn launch(&self, program: Program, launch: &Launch, _stream: usize) -> Result<()> {
        let shared_bytes = program.shared_bytes + launch.shared_bytes;
        ensure!(
            shared_bytes <= self.card.shared_bytes_per_block
                && launch.block.iter().product::<u32>() <= 1024,
            "CUDA_ERROR_INVALID_VALUE: {:?} threads with {shared_bytes} bytes",
            launch.block
        );
        self.sum_at.set(match launch.args.last() {
            Some(&Value::Address(result)) if program.is_sum_squares => Some(result),
            _ => None,
        });
        self.rest(LAUNCH_TIME);
        Ok(())
    }
}

impl Memory {
    pub fn address(&self) -> u64 {
        self.address
    }

    pub fn ipc_handle(&self) -> Result<Vec<u8>> {
        Ok(self.address.to_be_bytes().into())
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        USED_BYTES.set(USED_BYTES.get() - self.bytes);
    }
}

impl Program {
    pub fn check_arguments(self, _args: &[Value]) -> Result<()> {
        Ok(())
    }

    pub fn run_on_host(self, args: &mut [HostArg]) -> Result<()> {
        for arg in args {
            if let HostArg::Buffer(words) = arg {
                words.fill(0);
            }
        }
        Ok(())
    }

    pub fn version(self) -> Option<String> {
        None
    }
}

impl Event {
    pub fn ns_since(&self, start: &Event) -> Result<f64> {
        Ok((self.0.get() - start.0.get()).as_nanos() as f64)
    }
}

impl Graph {
    pub fn kernels(&self) -> Result<Vec<Launched>> {
        Ok(Vec::new())
    }
}

impl Monitor {
    pub(crate) fn open(_uuid: &str, _pci_address: Option<String>) -> Self {
        Self
    }

    pub(crate) fn driver_version(&self) -> Option<String> {
        None
    }

    pub(crate) fn memory_clock_mhz(&self) -> Option<u32> {
        None
    }

    pub(crate) fn power_limit_watts(&self) -> Option<u32> {
        None
    }

    pub fn sm_clock_mhz(&self) -> Option<u32> {
        None
    }

    pub fn throttle_reasons(&self) -> Option<u64> {
        None
    }
}
