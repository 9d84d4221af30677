"""The parts of tma.py's tile, for kernels that bring an epilogue of their own."""

import triton
import triton.language as tl


@triton.jit
def multiply(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    first_row: tl.tensor,
    first_col: tl.tensor,
    k: tl.tensor,
) -> tl.tensor:
    """The fp32 accumulators of one tile, whose sizes are the descriptors' block shapes."""
    acc = tl.zeros((a.block_shape[0], b.block_shape[0]), tl.float32)
    for first_k in range(0, k, a.block_shape[1]):
        acc = tl.dot(a.load([first_row, first_k]), b.load([first_col, first_k]).T, acc)
    return acc


# ANCHOR: column-halves
@triton.jit
def column_halves(tile: tl.tensor) -> tuple[tl.tensor, tl.tensor]:
    """The left and the right half. A store of each needs half as much shared memory."""
    return tile.reshape(tile.shape[0], 2, tile.shape[1] // 2).permute(0, 2, 1).split()


# ANCHOR_END: column-halves
