//! The names of experiments and architectures, as types.
//!
//! Files and released structs hold them as strings. Code that takes a name apart does it here.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use anyhow::{Result, bail};
use serde::Serialize;

use super::format::device::folder_of_id;

/// `WORKLOAD/NAME`, which stands for `kernels/WORKLOAD/experiments/NAME.yaml`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ExperimentId(String);

impl ExperimentId {
    pub(crate) fn new(workload: &str, name: &str) -> Self {
        Self(format!("{workload}/{name}"))
    }

    /// As a claim, a placeholder or a measurement spells it. The catalog may have no such one.
    pub(crate) fn as_written(id: &str) -> Self {
        Self(id.to_owned())
    }

    /// The name of its folder in `kernels/`.
    pub fn workload(&self) -> &str {
        self.0.split_once('/').map_or("", |(workload, _)| workload)
    }

    /// Of its YAML file, from the catalog's root.
    pub fn path(&self) -> String {
        format!("kernels/{}.yaml", self.0.replacen('/', "/experiments/", 1))
    }

    /// Of its times on the device with this id.
    pub fn measurement_path(&self, device: &str) -> String {
        format!("knowledge/measurements/{}/{self}.json", folder_of_id(device))
    }

    pub(crate) fn build_record_path(&self) -> String {
        format!("knowledge/builds/{self}.json")
    }

    /// Of its counters on the device with this id.
    pub fn counters_path(&self, device: &str) -> String {
        format!("knowledge/measurements/{}/{self}.counters.json", folder_of_id(device))
    }
}

/// Such as `sm_90` or `gfx942`. NVIDIA's sort first, and each vendor's from old to new.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ArchitectureId(String);

impl ArchitectureId {
    /// For a name that a schema has checked, or that the driver gave.
    pub(crate) fn as_written(name: &str) -> Self {
        Self(name.to_owned())
    }

    /// 90 for `sm_90`. `None` for another vendor's.
    pub fn compute_capability(&self) -> Option<u32> {
        self.0.strip_prefix("sm_")?.parse().ok()
    }
}

impl FromStr for ArchitectureId {
    type Err = anyhow::Error;

    /// Takes the spellings of compilers and profilers: `sm_90a`, `compute_90`, `9.0+PTX` and
    /// `gfx942:xnack-`.
    fn from_str(written: &str) -> Result<Self> {
        let plain = plain_spelling(written);
        if let Some(version) = plain.strip_prefix("gfx")
            && u32::from_str_radix(version, 16).is_ok()
        {
            return Ok(Self(plain));
        }
        let number = plain.trim_start_matches("sm").trim_start_matches("compute");
        let number = number.strip_suffix(['a', 'f']).unwrap_or(number);
        match number.parse::<u32>() {
            Ok(number) => Ok(Self(format!("sm_{number}"))),
            Err(_) => bail!("`{written}` is no architecture's name, such as sm_90 or gfx942"),
        }
    }
}

/// In lower case, without separators, and without features such as `:xnack-` or `+PTX`.
pub(super) fn plain_spelling(name: &str) -> String {
    let without_features = name.split([':', '+']).next().unwrap_or(name);
    without_features.to_lowercase().replace(['_', '-', '.', ' '], "")
}

impl Ord for ArchitectureId {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |id: &Self| (id.compute_capability().is_none(), id.len());
        rank(self).cmp(&rank(other)).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for ArchitectureId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Borrow<str> for ExperimentId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

macro_rules! reads_as_text {
    ($($id:ty),*) => {$(
        impl Deref for $id {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    )*};
}

reads_as_text!(ExperimentId, ArchitectureId);

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(name: &str) -> ArchitectureId {
        name.parse().unwrap()
    }

    #[test]
    fn every_spelling_of_an_architecture_is_one_id() {
        for written in ["sm_90", "SM90", "sm_90a", "compute_90", "9.0", "9.0a+PTX"] {
            assert_eq!(&*parsed(written), "sm_90", "{written}");
        }
        assert_eq!(&*parsed("gfx90a:xnack-"), "gfx90a");
        assert!(
            ["hopper", "h100", "sm_", "gfx"]
                .iter()
                .all(|name| name.parse::<ArchitectureId>().is_err())
        );
    }

    #[test]
    fn architectures_sort_by_vendor_and_age() {
        let mut ids = ["gfx1100", "sm_100", "gfx942", "sm_90", "sm_75"].map(parsed);
        ids.sort();
        assert_eq!(ids, ["sm_75", "sm_90", "sm_100", "gfx942", "gfx1100"].map(parsed));
    }
}
