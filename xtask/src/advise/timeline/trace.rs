//! The events of a timeline, whichever tool recorded them. Times are in nanoseconds.

use indexmap::IndexSet;

use crate::advise::profile::safe_to_print;

pub(super) const MICROSECOND: f64 = 1e3;
pub(super) const MILLISECOND: f64 = 1e6;
pub(super) const HOW_TO_RECORD: &str = "record them with `torch.profiler.profile(activities=[ProfilerActivity.CPU, \
    ProfilerActivity.CUDA])`, run the step on the GPU, and call `torch.cuda.synchronize()` before \
    the block ends. If you did, look for a warning about CUPTI in the program's output";

/// What was left out of a file, after the number of its line.
pub(crate) type Warning = (usize, String);

/// A text among [`Names`]. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name(u32);

/// Each text once, since a trace repeats a few names millions of times.
pub(super) struct Names(IndexSet<Box<str>>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub start: f64,
    pub end: f64,
}

/// A kernel, copy or memset on a GPU.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub time: Interval,
    pub name: Name,
    pub kind: WorkKind,
    pub device: Name,
    pub stream: Name,
    /// It is shared with the call that launched it.
    pub correlation: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WorkKind {
    Kernel,
    /// A memset, or a copy within or between GPUs.
    DeviceCopy,
    Transfer(Transfer),
}

/// A copy between the host and a GPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Transfer {
    pub to_host: bool,
    pub memory: HostMemory,
    /// Its time goes to moving data, and not to latency.
    pub is_bulk: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HostMemory {
    Pageable,
    Pinned,
    Unknown,
}

/// A call to the CUDA or HIP runtime or driver.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub time: Interval,
    pub name: Name,
    pub thread: Name,
    pub correlation: Option<u32>,
}

/// An operator, annotation or Python function on the host.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub time: Interval,
    pub name: Name,
    pub thread: Name,
    /// The user's function that it is, or that called it.
    pub place: Name,
    pub kind: ScopeKind,
    /// An index into [`Trace::products`].
    pub product: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ScopeKind {
    Operator,
    Annotation,
    Function,
}

/// The size of a matrix product or of attention.
#[derive(Clone, Copy)]
pub(super) struct Product {
    pub flops: f64,
    pub bytes: f64,
    pub element_bytes: f64,
    /// Such as `8192×50257×1024`.
    pub sizes: Name,
}

/// What a file says of a GPU.
#[derive(Clone, Default)]
pub(crate) struct Gpu {
    pub id: String,
    pub name: Option<String>,
    /// Such as `sm_90`.
    pub architecture: Option<String>,
    pub is_amd: bool,
}

#[derive(Default)]
pub(super) struct Trace {
    pub names: Names,
    pub gpus: Vec<Gpu>,
    /// More than one of them has work. It is set when the work is narrowed to one.
    pub has_several_gpus: bool,
    pub work: Vec<Work>,
    pub calls: Vec<Call>,
    pub scopes: Vec<Scope>,
    pub products: Vec<Product>,
    /// What the profiler says that it spent itself.
    pub overhead: Vec<Interval>,
    /// When each Python function began, the libraries' included.
    pub python_calls: Vec<f64>,
}

impl Default for Names {
    fn default() -> Self {
        Self(IndexSet::from([Box::default()]))
    }
}

impl Names {
    pub fn add(&mut self, text: &str) -> Name {
        let index = self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.into()).0);
        Name(index as u32)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.0[name.0 as usize]
    }

    pub fn printable(&self, name: Name) -> String {
        safe_to_print(self.text(name))
    }
}

impl Name {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl Interval {
    /// `None` for times that no profiler writes, so that sums of the others stay finite.
    pub fn new(start: f64, duration: f64) -> Option<Self> {
        const LONGEST: f64 = 1e15;
        const LATEST: f64 = 1e19;
        let is_sound = start.abs() < LATEST && (0.0..LONGEST).contains(&duration);
        is_sound.then_some(Self { start, end: start + duration })
    }

    pub fn duration(self) -> f64 {
        self.end - self.start
    }

    pub fn middle(self) -> f64 {
        self.start.midpoint(self.end)
    }

    pub fn contains(self, time: f64) -> bool {
        (self.start..=self.end).contains(&time)
    }
}

/// The time that any of them covers. They must be in the order of their starts.
pub(super) fn covered(intervals: impl IntoIterator<Item = Interval>) -> f64 {
    let mut total = 0.0;
    let mut end = f64::MIN;
    for interval in intervals {
        total += (interval.end - interval.start.max(end)).max(0.0);
        end = end.max(interval.end);
    }
    total
}

/// Whether work of this name is a copy or memset, and no kernel.
pub(super) fn is_copy(name: &str) -> bool {
    ["Memcpy", "Memset", "[CUDA mem", "MEMORY_COPY"].iter().any(|start| name.starts_with(start))
}

impl WorkKind {
    /// Of a copy or memset, by words such as `HtoD (Pageable -> Device)` or `Device-to-Host`.
    pub fn of_copy(description: &str, bytes: Option<f64>, duration: f64) -> Self {
        const BULK_BYTES: f64 = 128.0 * 1024.0;
        const BULK_DURATION: f64 = 15.0 * MICROSECOND;
        let says = |words: &[&str]| words.iter().any(|word| description.contains(word));
        let to_host = says(&["DtoH", "Device-to-Host", "DEVICE_TO_HOST", "CopyDeviceToHost"]);
        if !to_host && !says(&["HtoD", "Host-to-Device", "HOST_TO_DEVICE", "CopyHostToDevice"]) {
            return Self::DeviceCopy;
        }
        let memory = if says(&["Pageable"]) {
            HostMemory::Pageable
        } else if says(&["Pinned"]) {
            HostMemory::Pinned
        } else {
            HostMemory::Unknown
        };
        let is_bulk = bytes.map_or(duration >= BULK_DURATION, |bytes| bytes >= BULK_BYTES);
        Self::Transfer(Transfer { to_host, memory, is_bulk })
    }

    pub fn transfer(self) -> Option<Transfer> {
        match self {
            Self::Transfer(transfer) => Some(transfer),
            Self::Kernel | Self::DeviceCopy => None,
        }
    }

    pub fn is_bulk_transfer(self) -> bool {
        self.transfer().is_some_and(|transfer| transfer.is_bulk)
    }
}

/// What a call to the runtime or driver means for the host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CallKind {
    KernelLaunch,
    GraphLaunch,
    /// It returns only when its copy is done.
    BlockingCopy,
    StreamWait,
    EventWait,
    DeviceWait,
    /// It allocates or loads what later steps reuse.
    SetUp,
    GraphCreation,
    Other,
}

impl CallKind {
    pub fn of(name: &str) -> Self {
        let prefixes = ["cuda", "cu", "hip"];
        let Some(verb) = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)) else {
            return Self::Other;
        };
        // Such as `_v2` and `_ptsz`.
        match verb.split('_').next().unwrap_or(verb) {
            "GraphLaunch" => Self::GraphLaunch,
            "StreamSynchronize" => Self::StreamWait,
            "EventSynchronize" => Self::EventWait,
            "DeviceSynchronize" | "CtxSynchronize" => Self::DeviceWait,
            "Malloc"
            | "MallocHost"
            | "HostAlloc"
            | "HostMalloc"
            | "MemCreate"
            | "MemSetAccess"
            | "ModuleLoadData"
            | "ModuleLoad"
            | "LibraryLoadData"
            | "GetDeviceProperties" => Self::SetUp,
            verb if verb.starts_with("GraphInstantiate") => Self::GraphCreation,
            verb if verb.starts_with("Memcpy") && !verb.contains("Async") => Self::BlockingCopy,
            verb if verb.contains("Launch") && verb.contains("Kernel") => Self::KernelLaunch,
            _ => Self::Other,
        }
    }
}
