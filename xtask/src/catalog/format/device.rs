//! Facts about one GPU model.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ARCHITECTURE, Format, ID, URL};
use crate::catalog::ArchitectureId;

/// One GPU model.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Device {
    #[serde(default)]
    pub format: Format,
    /// The file's name less `.yaml`, and the device's folder in `knowledge/measurements/`.
    #[schemars(regex(pattern = ID))]
    pub id: String,
    /// The short name, such as `H100`.
    pub model: String,
    /// The model with its form factor and memory.
    pub name: String,
    pub vendor: Vendor,
    /// Such as `sm_90` or `gfx942`.
    #[schemars(regex(pattern = ARCHITECTURE))]
    pub architecture: String,
    /// Whether claims state their verdicts for this device. Exactly one is the reference.
    #[serde(default)]
    pub reference: bool,
    /// The exact names that the driver reports for this form factor.
    pub driver_names: Vec<String>,
    /// SMs or CUs.
    #[schemars(range(min = 1, max = 100_000))]
    pub units: u32,
    /// Only for an architecture that `knowledge/architectures.yaml` lacks. Loading fills it in.
    #[serde(default)]
    pub registers_kib_per_unit: u32,
    /// Only for an architecture that `knowledge/architectures.yaml` lacks. Loading fills it in.
    #[serde(default)]
    pub shared_kib_per_unit: u32,
    pub l2_mib: f64,
    pub memory_gb: f64,
    /// Published peaks, without sparsity.
    #[serde(default)]
    pub peaks: Peaks,
    pub note: Option<String>,
    /// Left out when every figure is the driver's report, which `note` then says.
    #[serde(default)]
    pub sources: Vec<Source>,
    /// Set in the copy that holds the results of a user's own catalog.
    #[serde(skip)]
    owned: Option<Owned>,
}

#[derive(Clone, Debug)]
struct Owned {
    owner: String,
    bare_model: String,
}

/// Ends the id of such a copy. No id in a file can have it.
const OWN_SUFFIX: &str = "@own";

/// The id of the device's copy in a user's own catalog.
pub(crate) fn own_id(id: &str) -> String {
    format!("{id}{OWN_SUFFIX}")
}

/// The folder in `knowledge/measurements/` of a device, or of its copy.
pub(crate) fn folder_of_id(id: &str) -> &str {
    id.strip_suffix(OWN_SUFFIX).unwrap_or(id)
}

impl Device {
    pub fn architecture_id(&self) -> ArchitectureId {
        ArchitectureId::as_written(&self.architecture)
    }

    /// Its copy in a user's own catalog. The model names the owner, so whatever prints a figure
    /// with its device says whose it is.
    pub(crate) fn owned_by(&self, owner: &str) -> Self {
        Self {
            id: own_id(&self.id),
            model: format!("{} ({owner})", self.model),
            reference: false,
            owned: Some(Owned { owner: owner.to_owned(), bare_model: self.model.clone() }),
            ..self.clone()
        }
    }

    /// The name of the user's catalog, if it holds their results.
    pub(crate) fn owner(&self) -> Option<&str> {
        self.owned.as_ref().map(|owned| owned.owner.as_str())
    }

    /// Without the owner, for JSON.
    pub(crate) fn bare_model(&self) -> &str {
        self.owned.as_ref().map_or(&self.model, |owned| &owned.bare_model)
    }

    /// Its folder in `knowledge/measurements/`.
    pub(crate) fn folder(&self) -> &str {
        folder_of_id(&self.id)
    }
}

/// Who makes the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Vendor {
    Nvidia,
    Amd,
}

/// Published peaks, without sparsity.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Peaks {
    /// Left out if it is unknown.
    #[serde(default)]
    #[schemars(range(min = 1))]
    pub memory_gb_per_s: f64,
    /// 0 or left out if it is unknown, or the device has no bf16 matrix instruction.
    #[serde(default)]
    #[schemars(range(min = 0))]
    pub bf16_tflops: f64,
    /// 0 or left out if it is unknown.
    #[serde(default)]
    #[schemars(range(min = 0))]
    pub fp32_tflops: f64,
}

impl Peaks {
    /// Operations a second.
    pub(crate) fn bf16_rate(&self) -> Option<f64> {
        (self.bf16_tflops > 0.0).then_some(self.bf16_tflops * 1e12)
    }

    /// Operations a second.
    pub(crate) fn fp32_rate(&self) -> Option<f64> {
        (self.fp32_tflops > 0.0).then_some(self.fp32_tflops * 1e12)
    }

    /// Bytes a second.
    pub(crate) fn memory_rate(&self) -> Option<f64> {
        (self.memory_gb_per_s > 0.0).then_some(self.memory_gb_per_s * 1e9)
    }
}

/// A document that figures were taken from.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub title: String,
    /// An `http` or `https` address.
    #[schemars(regex(pattern = URL))]
    pub url: String,
    /// Which of the figures come from it.
    pub covers: String,
}
