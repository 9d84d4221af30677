//! One call's arguments and launch, in the calling convention of its kernel's language.

use anyhow::{Context as _, Result};

use super::Worker;
use super::buffer::{Buffers, Guarded};
use crate::catalog::plan::{Arg, Build, Call};
use crate::evidence::build::languages::backend;
use crate::evidence::bundle::CompiledLaunch;
use crate::evidence::gpu::{Context, Launch, Memory, TensorMap, TiledTensor, Value};

pub struct BoundCall {
    pub launch: Launch,
    /// The launch holds its address, so it must live as long.
    _scratch: Option<Memory>,
}

/// A buffer's name is looked up in each of `buffers` in turn.
pub fn bind(
    worker: &Worker,
    build: &Build,
    call: Call,
    buffers: [&Buffers; 3],
) -> Result<BoundCall> {
    let artifact = worker.request.job.artifacts.get(&build.key());
    let compiled = artifact.and_then(|artifact| artifact.launch.as_ref());
    let mut tensor_maps = compiled.iter().flat_map(|compiled| &compiled.tensor_maps);
    let mut args = Vec::new();
    for (position, arg) in call.args.into_iter().enumerate() {
        let name = match arg {
            Arg::Int(value) => {
                args.push(Value::Int(value));
                continue;
            }
            Arg::Float(value) => {
                args.push(Value::Float(value));
                continue;
            }
            Arg::Buffer(name) => name,
        };
        let buffer = buffers.iter().find_map(|buffers| buffers.get(name));
        let buffer = buffer.context("unknown buffer")?;
        if build.descriptors.contains_key(&position) {
            let map = tensor_maps.next().with_context(|| format!("`{name}` has no tensor map"))?;
            let descriptor = descriptor(worker, buffer, map);
            args.extend(descriptor.with_context(|| format!("TMA cannot address `{name}`"))?);
        } else {
            args.push(buffer.pointer());
            args.extend(backend(build.language).buffer_arguments(build, &buffer.extents)?);
        }
    }
    let launch =
        Launch { shared_bytes: call.shared_bytes, ..Launch::new(args, call.grid, call.block) };
    match compiled {
        Some(compiled) => complete(&worker.context, launch, compiled),
        None => Ok(BoundCall { launch, _scratch: None }),
    }
}

/// Triton takes a tensor descriptor as its tensor map, its extents, and its strides in elements.
fn descriptor(worker: &Worker, buffer: &Guarded, map: &TensorMap) -> Result<Vec<Value>> {
    let extents = &buffer.extents;
    let tensor = TiledTensor {
        address: buffer.address(),
        element_bytes: buffer.dtype.bytes(),
        extents,
        map,
    };
    let mut values = vec![worker.context.encode_tensor_map(&tensor)?];
    values.extend(extents_and_strides(extents)?);
    Ok(values)
}

fn extents_and_strides(extents: &[usize]) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for &extent in extents {
        values.push(Value::Int(i32::try_from(extent).context("an extent needs over 32 bits")?));
    }
    for axis in 1..=extents.len() {
        values.push(Value::Address(extents[axis..].iter().product::<usize>() as u64));
    }
    Ok(values)
}

/// Adds what Triton's own launcher would. Its grid counts clusters, and a kernel ends in two
/// pointers: to scratch memory for the descriptors that it makes, and to a profiler's.
fn complete(context: &Context, mut launch: Launch, compiled: &CompiledLaunch) -> Result<BoundCall> {
    launch.grid[0] =
        launch.grid[0].checked_mul(compiled.cluster_blocks).context("the grid is too large")?;
    launch.block = [compiled.threads, 1, 1];
    launch.shared_bytes = compiled.shared_bytes;
    launch.cluster_blocks = compiled.cluster_blocks;
    launch.overlaps_previous = compiled.overlaps_previous;
    let scratch_bytes = (launch.grid.iter())
        .fold(compiled.scratch_bytes_per_block, |bytes, &n| bytes.saturating_mul(n as usize));
    let scratch = (scratch_bytes > 0).then(|| context.allocate(scratch_bytes)).transpose()?;
    launch.args.push(Value::Address(scratch.as_ref().map_or(0, Memory::address)));
    launch.args.push(Value::Address(0));
    Ok(BoundCall { launch, _scratch: scratch })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::gpu::stand_in::plug_in;
    use crate::evidence::tests::TURING;

    fn completed(grid: [u32; 3], scratch_bytes_per_block: usize) -> Result<BoundCall> {
        plug_in(TURING);
        let compiled = CompiledLaunch {
            threads: 256,
            shared_bytes: 4096,
            cluster_blocks: 2,
            scratch_bytes_per_block,
            overlaps_previous: true,
            tensor_maps: Vec::new(),
        };
        complete(&Context::open()?, Launch::new(vec![Value::Int(7)], grid, [1; 3]), &compiled)
    }

    #[test]
    fn a_descriptor_ends_in_32_bit_extents_and_64_bit_strides() {
        let values = format!("{:?}", extents_and_strides(&[3, 5, 40]).unwrap());
        assert_eq!(values, "[Int(3), Int(5), Int(40), Address(200), Address(40), Address(1)]");
        assert!(extents_and_strides(&[1 << 31]).is_err());
    }

    #[test]
    fn the_compiler_decides_the_block_and_the_grid_counts_clusters() {
        let BoundCall { launch, .. } = completed([3, 5, 1], 0).unwrap();
        assert_eq!((launch.grid, launch.block), ([6, 5, 1], [256, 1, 1]));
        assert_eq!((launch.shared_bytes, launch.cluster_blocks), (4096, 2));
        assert!(launch.overlaps_previous);
        assert_eq!(format!("{:?}", launch.args), "[Int(7), Address(0), Address(0)]");
        assert!(completed([u32::MAX, 1, 1], 0).is_err());
    }

    #[test]
    fn every_block_of_every_cluster_gets_its_scratch_memory() {
        let BoundCall { launch, _scratch: scratch } = completed([3, 5, 1], 128).unwrap();
        assert!(matches!(launch.args[1], Value::Address(at) if at == scratch.unwrap().address()));
        // Thirty blocks need more than the card has, and fifteen would not.
        assert!(completed([3, 5, 1], TURING.memory_bytes / 20).is_err());
    }
}
