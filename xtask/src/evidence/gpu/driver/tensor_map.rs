//! Makes the tensor maps through which TMA addresses a buffer.

use std::ffi::c_void;
use std::ptr;

use anyhow::{Result, bail};
use cudarc::driver::sys::{self, CUtensorMapDataType as DataType, CUtensorMapSwizzle as Swizzle};

use super::{Context, cu};
use crate::evidence::gpu::launch::{TiledTensor, Value};

const DATA_TYPES: [DataType; 6] = [
    DataType::CU_TENSOR_MAP_DATA_TYPE_UINT8,
    DataType::CU_TENSOR_MAP_DATA_TYPE_INT32,
    DataType::CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
    DataType::CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    DataType::CU_TENSOR_MAP_DATA_TYPE_FLOAT64,
    DataType::CU_TENSOR_MAP_DATA_TYPE_BFLOAT16,
];
const SWIZZLES: [Swizzle; 4] = [
    Swizzle::CU_TENSOR_MAP_SWIZZLE_NONE,
    Swizzle::CU_TENSOR_MAP_SWIZZLE_32B,
    Swizzle::CU_TENSOR_MAP_SWIZZLE_64B,
    Swizzle::CU_TENSOR_MAP_SWIZZLE_128B,
];

/// Drivers up to 13.1 set a flag that is wrong for a tensor of up to 128 KiB. Triton's launcher and
/// CUTLASS both clear it.
const LAST_DRIVER_WITH_WRONG_FLAG: i32 = 13010;
const SMALL_TENSOR_BYTES: usize = 128 << 10;
const WRONG_FLAG: u64 = 1 << 21;

impl Context {
    pub fn encode_tensor_map(&self, tensor: &TiledTensor) -> Result<Value> {
        let TiledTensor { address, element_bytes, extents, map } = *tensor;
        let data_type = DATA_TYPES.into_iter().find(|&known| known as u32 == map.data_type);
        let swizzle = SWIZZLES.into_iter().find(|&known| known as u32 == map.swizzle);
        let (Some(data_type), Some(swizzle)) = (data_type, swizzle) else {
            bail!("the data type or swizzle of {map:?} is unknown");
        };
        let layout = tensor.layout()?;
        let steps = vec![1; extents.len()];

        let mut encoded = sys::CUtensorMap { opaque: [0; 16] };
        let mut driver = 0;
        // SAFETY: every array has an item for each dimension, and the outputs are live. The driver
        // stores the address, and does not read through it.
        unsafe {
            cu!(cuTensorMapEncodeTiled(
                &mut encoded,
                data_type,
                extents.len() as u32,
                ptr::without_provenance_mut::<c_void>(address as usize),
                layout.extents.as_ptr(),
                layout.stride_bytes.as_ptr(),
                layout.box_extents.as_ptr(),
                steps.as_ptr(),
                sys::CUtensorMapInterleave::CU_TENSOR_MAP_INTERLEAVE_NONE,
                swizzle,
                sys::CUtensorMapL2promotion::CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
                sys::CUtensorMapFloatOOBfill::CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE
            ))?;
            cu!(cuDriverGetVersion(&mut driver))?;
        }
        let bytes = element_bytes * extents.iter().product::<usize>();
        if driver <= LAST_DRIVER_WITH_WRONG_FLAG && bytes <= SMALL_TENSOR_BYTES {
            encoded.opaque[1] &= !WRONG_FLAG;
        }
        Ok(Value::TensorMap(encoded.opaque))
    }
}
