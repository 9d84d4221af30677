"""c[rows of e] = a[rows of e] @ b[e].T for every expert e, in bf16, in one launch."""

import triton
import triton.language as tl


@triton.jit
def grouped_gemm(
    a: tl.tensor_descriptor,
    b: tl.tensor_descriptor,
    c: tl.tensor,
    starts: tl.tensor,
    experts: tl.tensor,
    n: tl.tensor,
    k: tl.tensor,
    pad_to: tl.tensor,
    MAX_EXPERTS: tl.constexpr,
    FLATTEN: tl.constexpr,
) -> None:
    """Every expert is computed as if it had at least `pad_to` rows. Any grid will do."""
    BLOCK_M: tl.constexpr = a.block_shape[0]
    BLOCK_N: tl.constexpr = b.block_shape[1]
    BLOCK_K: tl.constexpr = a.block_shape[1]

    # ANCHOR: count-tiles
    each = tl.arange(0, MAX_EXPERTS)
    exists = each < experts
    sizes = tl.load(starts + each + 1, exists, 0) - tl.load(starts + each, exists, 0)
    row_tiles = tl.where(exists, tl.cdiv(tl.maximum(sizes, pad_to), BLOCK_M), 0)
    tile_counts = row_tiles * tl.cdiv(n, BLOCK_N)
    tile_ends = tl.cumsum(tile_counts, 0)
    # ANCHOR_END: count-tiles

    # ANCHOR: find-tile
    for tile in tl.range(
        tl.program_id(0), tl.sum(tile_counts), tl.num_programs(0), flatten=FLATTEN
    ):
        is_before = tile_ends <= tile  # true of the empty experts on the way, too
        expert = tl.sum(is_before.to(tl.int32))
        in_expert = tile - tl.sum(tl.where(is_before, tile_counts, 0))
        start, end = tl.load(starts + expert), tl.load(starts + expert + 1)
        # Rows change fastest, so the tiles that share weights run at the same time.
        expert_row_tiles = tl.cdiv(tl.maximum(end - start, pad_to), BLOCK_M)
        first_row = start + in_expert % expert_row_tiles * BLOCK_M
        first_col = in_expert // expert_row_tiles * BLOCK_N
        # ANCHOR_END: find-tile

        # ANCHOR: compute-tile
        # A load may run into the next expert's rows, since the store leaves them out.
        acc = tl.zeros((BLOCK_M, BLOCK_N), tl.float32)
        for k_tile in range(tl.cdiv(k, BLOCK_K)):
            a_tile = a.load([first_row, k_tile * BLOCK_K])
            b_tile = b.load([expert, first_col, k_tile * BLOCK_K]).reshape(BLOCK_N, BLOCK_K)
            acc = tl.dot(a_tile, b_tile.T, acc)
        rows = first_row + tl.arange(0, BLOCK_M)[:, None]
        cols = first_col + tl.arange(0, BLOCK_N)[None, :]
        tl.store(c + rows.to(tl.int64) * n + cols, acc.to(tl.bfloat16), (rows < end) & (cols < n))
        # ANCHOR_END: compute-tile
