//! The arguments of a kernel or a host function.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// Of a tensor's address, and of each of its rows.
const TMA_ALIGNMENT_BYTES: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// Or any 64-bit integer.
    Address(u64),
    Int(i32),
    Float(f32),
    Double(f64),
    /// As the driver encoded it.
    TensorMap([u64; 16]),
}

/// A host function reads `args` alone.
#[derive(Debug)]
pub struct Launch {
    pub args: Vec<Value>,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    /// Along x. With 1, the kernel's own attribute holds if it has one.
    pub cluster_blocks: u32,
    /// Programmatic dependent launch: it may start before the stream's previous kernel has ended.
    pub overlaps_previous: bool,
}

impl Launch {
    pub fn new(args: Vec<Value>, grid: [u32; 3], block: [u32; 3]) -> Self {
        Self { args, grid, block, shared_bytes: 0, cluster_blocks: 1, overlaps_previous: false }
    }
}

/// What a kernel was compiled to expect of a tensor map. The codes are the driver's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TensorMap {
    pub data_type: u32,
    pub swizzle: u32,
    /// What one copy moves, from the outermost dimension.
    pub box_extents: Vec<u32>,
}

/// A row-major buffer, and how TMA is to copy it.
pub struct TiledTensor<'a> {
    pub address: u64,
    pub element_bytes: usize,
    pub extents: &'a [usize],
    pub map: &'a TensorMap,
}

/// A tiled tensor as the driver takes it, with the innermost dimension first.
#[derive(Debug, PartialEq)]
pub struct TiledLayout {
    pub extents: Vec<u64>,
    /// The first is that of the second dimension. The driver does not read the last.
    pub stride_bytes: Vec<u64>,
    pub box_extents: Vec<u32>,
}

impl TiledTensor<'_> {
    /// Names the cause of what the driver would refuse as an invalid value.
    pub fn layout(&self) -> Result<TiledLayout> {
        let Self { address, element_bytes, extents, map } = *self;
        ensure!(map.box_extents.len() == extents.len(), "{map:?} is not for {extents:?}");
        ensure!(!extents.contains(&0), "it is empty");
        ensure!(
            address % TMA_ALIGNMENT_BYTES == 0,
            "it is not aligned to {TMA_ALIGNMENT_BYTES} bytes"
        );
        let extents: Vec<u64> = extents.iter().rev().map(|&extent| extent as u64).collect();
        let stride_bytes: Vec<u64> = (1..=extents.len())
            .map(|axis| element_bytes as u64 * extents[..axis].iter().product::<u64>())
            .collect();
        if let [row_bytes, _, ..] = stride_bytes[..] {
            ensure!(
                row_bytes % TMA_ALIGNMENT_BYTES == 0,
                "its rows have {row_bytes} bytes, which is no multiple of {TMA_ALIGNMENT_BYTES}; \
                 rule such shapes out in the kernel's `requires`"
            );
        }
        let box_extents = map.box_extents.iter().rev().copied().collect();
        Ok(TiledLayout { extents, stride_bytes, box_extents })
    }
}

pub enum HostArg<'a> {
    /// Words, so that any element type is aligned.
    Buffer(&'a mut [u64]),
    Int(i32),
    Float(f32),
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bf16_layout(address: u64, extents: &[usize], box_extents: &[u32]) -> Result<TiledLayout> {
        let map = TensorMap { data_type: 0, swizzle: 0, box_extents: box_extents.into() };
        TiledTensor { address, element_bytes: 2, extents, map: &map }.layout()
    }

    #[test]
    fn the_driver_gets_a_tensors_dimensions_from_the_innermost() {
        let expected = TiledLayout {
            extents: vec![40, 5, 3],
            stride_bytes: vec![80, 400, 1200],
            box_extents: vec![32, 4, 1],
        };
        assert_eq!(bf16_layout(256, &[3, 5, 40], &[1, 4, 32]).unwrap(), expected);
    }

    #[test]
    fn a_tensor_that_tma_cannot_address_is_refused_with_the_cause() {
        for (layout, cause) in [
            (bf16_layout(256, &[4, 36], &[4, 32]), "rows have 72 bytes"),
            (bf16_layout(264, &[4, 32], &[4, 32]), "not aligned"),
            (bf16_layout(256, &[0, 32], &[4, 32]), "empty"),
            (bf16_layout(256, &[4, 32], &[32]), "is not for [4, 32]"),
        ] {
            assert!(layout.unwrap_err().to_string().contains(cause), "{cause}");
        }
        // A vector has no stride, and so any length.
        assert!(bf16_layout(256, &[37], &[32]).is_ok());
    }
}
