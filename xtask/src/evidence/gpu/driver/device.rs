//! Finds the GPU, and asks the driver what it is.

use anyhow::{Context as _, Result, ensure};
use cudarc::driver::result;
use cudarc::driver::sys::{self, CUdevice_attribute as Attribute};

use super::Monitor;
use crate::catalog::format::measurement::{Gpu, Sizes, card_of, describe_driver};

const OLDEST_CUDA: i32 = 13_000;
const ELSEWHERE: &str = "measure on another machine with `evidence --pack`";

/// The first visible GPU.
pub struct Device {
    pub handle: sys::CUdevice,
    /// Such as 13010 for CUDA 13.1.
    cuda_version: i32,
}

impl Device {
    pub fn find() -> Result<Self> {
        // SAFETY: this only opens the driver's library. cudarc panics on any call without it.
        let present = unsafe { sys::is_culib_present() };
        ensure!(present, "no NVIDIA driver was found; install one, or {ELSEWHERE}");
        let mut cuda_version = 0;
        // SAFETY: the pointer is to a live integer.
        let _ = unsafe { sys::cuDriverGetVersion(&mut cuda_version) };
        let handle =
            result::init().and_then(|()| result::device::get(0)).ok().with_context(|| {
                format!("the driver finds no GPU; check `nvidia-smi`, or {ELSEWHERE}")
            })?;
        ensure!(
            cuda_version >= OLDEST_CUDA,
            "the driver is too old for CUDA 13; install version 580 or later"
        );
        Ok(Self { handle, cuda_version })
    }

    pub fn monitor(&self) -> Result<Monitor> {
        let pci_address = || -> Result<String> {
            let domain = self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID)?;
            let bus = self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_PCI_BUS_ID)?;
            let slot = self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)?;
            Ok(format!("{domain:08x}:{bus:02x}:{slot:02x}.0"))
        };
        Ok(Monitor::open(&self.uuid()?, pci_address().ok()))
    }

    fn attribute(&self, which: Attribute) -> Result<u32> {
        // SAFETY: the handle came from the driver.
        Ok(unsafe { result::device::get_attribute(self.handle, which) }?.try_into()?)
    }

    /// As NVML spells it.
    fn uuid(&self) -> Result<String> {
        let bytes = result::device::get_uuid(self.handle)?.bytes;
        let hex = hex::encode(bytes.map(|byte| byte.to_ne_bytes()[0]));
        let groups = [0..8, 8..12, 12..16, 16..20, 20..32].map(|digits| &hex[digits]);
        Ok(format!("GPU-{}", groups.join("-")))
    }

    /// Memory moves data on both edges of the clock that the driver reports.
    fn peak_bytes_per_s(&self) -> Option<u64> {
        let khz = self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE).ok()?;
        let bits = self.attribute(Attribute::CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH).ok()?;
        Some(2 * u64::from(khz) * 1000 * u64::from(bits) / 8).filter(|&rate| rate > 0)
    }
}

/// Describes the first visible GPU without taking a context on it.
pub fn probe() -> Result<Gpu> {
    let device = Device::find()?;
    let monitor = device.monitor()?;
    let major = device.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
    let minor = device.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
    // SAFETY: the handle came from the driver.
    let memory_bytes = unsafe { result::device::total_mem(device.handle) }?;
    Ok(Gpu {
        name: result::device::get_name(device.handle)?,
        architecture: format!("sm_{major}{minor}"),
        sms: device.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
        l2_bytes: device.attribute(Attribute::CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)? as usize,
        driver: describe_driver(monitor.driver_version(), device.cuda_version),
        card: card_of(&device.uuid()?),
        memory_clock_mhz: monitor.memory_clock_mhz(),
        power_limit_watts: monitor.power_limit_watts(),
        sizes: Some(Sizes {
            memory_bytes: memory_bytes as u64,
            peak_bytes_per_s: device.peak_bytes_per_s(),
            registers_per_sm: device
                .attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR)?,
            shared_bytes_per_sm: device
                .attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)?,
        }),
    })
}
