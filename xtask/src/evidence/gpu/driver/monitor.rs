//! Clocks and throttle reasons from NVML. It only reads, and every reading is optional.

use nvml_wrapper::bitmasks::device::ThrottleReasons;
use nvml_wrapper::enum_wrappers::device::Clock;
use nvml_wrapper::{Device, Nvml};

const SLOWING: ThrottleReasons = ThrottleReasons::SW_POWER_CAP
    .union(ThrottleReasons::HW_SLOWDOWN)
    .union(ThrottleReasons::SW_THERMAL_SLOWDOWN)
    .union(ThrottleReasons::HW_THERMAL_SLOWDOWN)
    .union(ThrottleReasons::HW_POWER_BRAKE_SLOWDOWN);

pub struct Monitor(Option<Device<'static>>);

impl Monitor {
    /// A MIG instance has a UUID of its own, so there the card is found by its PCI address.
    pub(crate) fn open(uuid: &str, pci_address: Option<String>) -> Self {
        let Ok(nvml) = Nvml::init() else { return Self(None) };
        // Leaked so that the device can borrow it; a process opens one or two.
        let nvml: &'static Nvml = Box::leak(Box::new(nvml));
        Self(
            nvml.device_by_uuid(uuid).ok().or_else(|| nvml.device_by_pci_bus_id(pci_address?).ok()),
        )
    }

    pub(crate) fn driver_version(&self) -> Option<String> {
        self.0.as_ref()?.nvml().sys_driver_version().ok()
    }

    pub(crate) fn memory_clock_mhz(&self) -> Option<u32> {
        self.0.as_ref()?.clock_info(Clock::Memory).ok()
    }

    pub(crate) fn power_limit_watts(&self) -> Option<u32> {
        Some(self.0.as_ref()?.enforced_power_limit().ok()? / 1000)
    }

    pub fn sm_clock_mhz(&self) -> Option<u32> {
        self.0.as_ref()?.clock_info(Clock::SM).ok()
    }

    pub fn throttle_reasons(&self) -> Option<u64> {
        Some((self.0.as_ref()?.current_throttle_reasons().ok()? & SLOWING).bits())
    }
}
