//! The types of a buffer's elements.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// The type of a buffer's elements. `e4m3` and `e5m2` are FP8. An element of `i4x2` or `u4x2` is a
/// byte of two 4-bit integers, the first in its low half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Dtype {
    Bf16,
    F16,
    F32,
    F64,
    I32,
    E4m3,
    E5m2,
    I8,
    U8,
    I4x2,
    U4x2,
}

impl Dtype {
    pub fn bytes(self) -> usize {
        match self {
            Self::E4m3 | Self::E5m2 | Self::I8 | Self::U8 | Self::I4x2 | Self::U4x2 => 1,
            Self::Bf16 | Self::F16 => 2,
            Self::F32 | Self::I32 => 4,
            Self::F64 => 8,
        }
    }

    /// The largest relative error of rounding once. For a narrow integer, which holds a quantized
    /// value, that is half a step as a share of the largest magnitude.
    pub fn roundoff(self) -> f64 {
        match self {
            Self::E5m2 => 2f64.powi(-3),
            Self::E4m3 | Self::I4x2 => 2f64.powi(-4),
            Self::U4x2 => 2f64.powi(-5),
            Self::Bf16 | Self::I8 => 2f64.powi(-8),
            Self::U8 => 2f64.powi(-9),
            Self::F16 => 2f64.powi(-11),
            Self::F32 => 2f64.powi(-24),
            Self::F64 => 2f64.powi(-53),
            Self::I32 => 0.0,
        }
    }

    /// A reference writes this many fp64 values for each element of an output.
    pub(crate) fn values_per_element(self) -> usize {
        if matches!(self, Self::I4x2 | Self::U4x2) { 2 } else { 1 }
    }
}
