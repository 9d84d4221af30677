//! Which tool wrote a table, and what its columns hold.

/// Positions are those of cells in a row.
pub(super) struct Header {
    pub layout: Layout,
    pub name: usize,
    pub columns: usize,
}

pub(super) enum Layout {
    /// `key_averages().table()`. With no GPU column it was recorded on the CPU alone.
    KeyAverages { host: Option<usize>, gpu: Option<usize>, count: usize },
    /// A summary of `nsys stats`, or rocprofv3's statistics.
    Sums { total: Timed, count: usize, has_only_calls: bool, is_amd: bool },
    /// `cuda_gpu_trace` of `nsys stats`.
    NsightTrace(NsightColumns),
    /// rocprofv3's kernel trace, or its trace of copies.
    RocprofTrace { start: usize, end: usize, device: Option<usize>, stream: Option<usize> },
}

pub(super) struct NsightColumns {
    pub start: Timed,
    pub duration: Timed,
    pub correlation: usize,
    pub source_memory: Option<usize>,
    pub target_memory: Option<usize>,
    pub device: Option<usize>,
    pub stream: Option<usize>,
}

/// A column of times.
#[derive(Clone, Copy)]
pub(super) struct Timed {
    pub position: usize,
    pub unit_ns: f64,
}

impl Header {
    pub fn of(titles: &[&str]) -> Option<Self> {
        let any = |names: &[&str]| {
            names.iter().find_map(|name| titles.iter().position(|title| title == name))
        };
        let timed = |name: &str| {
            titles.iter().enumerate().find_map(|(position, title)| {
                let unit = title.strip_prefix(name)?.trim().trim_matches(['(', ')']);
                Some(Timed {
                    position,
                    unit_ns: if unit.is_empty() { 1.0 } else { unit_ns(unit)? },
                })
            })
        };
        let name =
            any(&["Name", "Kernel_Name", "KernelName", "Kernel Name", "Operation", "Direction"])?;
        let layout = if let Some(count) = any(&["# of Calls", "Number of Calls"]) {
            let host = any(&["Self CPU", "Self CPU total"]);
            Layout::KeyAverages { host, gpu: any(&["Self CUDA", "Self GPU", "Self Device"]), count }
        } else if let Some(total) = timed("Total Time").or_else(|| timed("TotalDurationNs")) {
            // A kernel is in as many rows of a table by NVTX range as ranges enclose it.
            if any(&["NVTX Range", "Range"]).is_some() {
                return None;
            }
            Layout::Sums {
                total,
                count: any(&["Instances", "Count", "Operations", "Num Calls", "Calls"])?,
                has_only_calls: any(&["Num Calls"]).is_some(),
                is_amd: any(&["TotalDurationNs"]).is_some(),
            }
        } else if let Some(start) = any(&["Start_Timestamp", "BeginNs"]) {
            // A table of counters has a row for each of them.
            if any(&["Counter_Name"]).is_some() {
                return None;
            }
            Layout::RocprofTrace {
                start,
                end: any(&["End_Timestamp", "EndNs"])?,
                device: any(&["Agent_Id", "gpu-id"]),
                stream: any(&["Queue_Id", "queue-id"]),
            }
        } else {
            // The trace of API calls has these times too, and a thread in place of a stream.
            if any(&["Tid", "TID"]).is_some() {
                return None;
            }
            Layout::NsightTrace(NsightColumns {
                start: timed("Start")?,
                duration: timed("Duration")?,
                correlation: any(&["CorrId"])?,
                source_memory: any(&["SrcMemKd"]),
                target_memory: any(&["DstMemKd"]),
                device: any(&["Device"]),
                stream: any(&["Strm"]),
            })
        };
        Some(Self { layout, name, columns: titles.len() })
    }
}

pub(super) fn unit_ns(unit: &str) -> Option<f64> {
    Some(match unit {
        "ns" | "nsec" => 1.0,
        "us" | "µs" | "μs" | "usec" => 1e3,
        "ms" | "msec" => 1e6,
        "s" | "sec" => 1e9,
        _ => return None,
    })
}
