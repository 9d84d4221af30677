"""The two-path kernel, with a latency hint for each path's loads."""

import cuda.tile as ct
from attend import LATENT_DIM, Path, Tiling
from latent import attend_item, item_count
from two_path import attend_head, per_head_path


@ct.kernel
def hinted_paths(
    q: ct.Array,
    q_head: ct.Array,
    q_rope: ct.Array,
    z: ct.Array,
    k: ct.Array,
    v: ct.Array,
    rope: ct.Array,
    o: ct.Array,
    lse: ct.Array,
    head_o: ct.Array,
    head_lse: ct.Array,
    tokens: int,
    newest: int,
    latent_blocks: int,
    tile_rows: ct.Constant[int],
    tile_keys: ct.Constant[int],
    head_rows: ct.Constant[int],
    head_keys: ct.Constant[int],
    latent_latency: ct.Constant[int],
    head_latency: ct.Constant[int],
) -> None:
    """Persistent. The first blocks take the old tokens, and the rest the new."""
    # ANCHOR: hints
    # A path passes its tiling's `latency` to each ct.load of its loop. 0 stands for no hint.
    if ct.bid(0) < latent_blocks:
        # Bound by arithmetic. Many blocks read each key, so most loads hit L2.
        tiling = Tiling(tile_rows, tile_keys, swap_ab=False, latency=latent_latency)
        old = Path(q, q_rope, z, rope, None, o, lse, LATENT_DIM)
        for item in range(ct.bid(0), item_count(old, tile_rows), latent_blocks):
            attend_item(old, item, tile_rows, tokens, z.shape[1] - newest, tiling)
    else:
        # Bound by memory. Each K and V is read once, from DRAM.
        head_tiling = Tiling(head_rows, head_keys, swap_ab=True, latency=head_latency)
        new = per_head_path(q_head, q_rope, k, v, rope, head_o, head_lse, newest)
        for item in range(ct.bid(0) - latent_blocks, k.shape[0], ct.num_blocks(0) - latent_blocks):
            attend_head(new, item, tokens, head_tiling)
    # ANCHOR_END: hints
