"""Telephone trunks, packets and gradients on the wire."""

import tensors
import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source, blocks
from sides import Side, bind, same_shape
from tensors import int32s, integers, multiprocessors, normal, uniform, zeros

SOURCE = Source("networks")


@slow("warp-divergence")
def blocking_rates() -> Pair:
    """Erlang's recurrence for trunk groups of very different sizes, in no order."""
    groups = 1_536_000
    trunks = (8 + 900 * uniform(groups) ** 8).int()
    as_given = torch.arange(groups, dtype=torch.int32, device=tensors.DEVICE)
    by_size = trunks.argsort(descending=True, stable=True).int()
    output, loads = zeros(groups), uniform(groups)
    mixed, grouped = (
        SOURCE.kernel("blocking_rates", groups // 256, 256, output, order, trunks, loads)
        for order in (as_given, by_size)
    )
    return Pair(mixed, grouped, 0)


@slow("vectorized-access")
def voted_frames() -> Pair:
    """A bitwise vote among three received copies, one byte at a time."""
    size = 64_000_000
    data = (zeros(size, dtype=torch.uint8), integers(256, 3, size, dtype=torch.uint8), size)
    sides = (
        Side("voted_frames", blocks(size, 1024), 1024),
        Side("voted_frames_v2", blocks(size // 16, 1024), 1024),
    )
    return bind(SOURCE, sides, *data, tolerance=0)


@slow("vectorized-access")
def clipped_bucket() -> Pair:
    """Gradients in bf16 clipped by value, by a grid-stride loop over single elements."""
    size = 72_000_000
    data = (zeros(size, dtype=torch.bfloat16), normal(size), 1.5, size)
    sides = same_shape("clipped_bucket", 16 * multiprocessors(), 512)
    return bind(SOURCE, sides, *data, tolerance=0)


@slow("register-spills")
def sponge_digests() -> Pair:
    """A sponge of 25 long words, with launch bounds that leave 40 registers."""
    nonces = 512_000
    data = (zeros(nonces, dtype=torch.int64), integers(1 << 62, nonces), 24)
    return bind(SOURCE, same_shape("sponge_digests", nonces // 256, 256), *data, tolerance=0)


@healthy
def token_chains() -> Launch:
    """Chains of SipHash rounds, bound by the integer units."""
    tokens = 2_048_000
    data = (zeros(tokens, dtype=torch.int64), integers(1 << 62, tokens), 128)
    return SOURCE.kernel("token_chains", tokens // 256, 256, *data)


@healthy
def listed_senders() -> Launch:
    """One probe for each sender into an 8 MB Bloom filter, bound by random reads of L2."""
    packets = 30_720_000
    inputs = (int32s(2**31 - 1, packets), int32s(2**31 - 1, 1 << 21))
    output = zeros(packets, dtype=torch.uint8)
    return SOURCE.kernel("listed_senders", packets // 1024, 256, output, *inputs)


@healthy
def rounded_bucket() -> Launch:
    """Stochastic rounding to bf16, whose hashing hides behind DRAM."""
    size = 61_440_000
    data = (zeros(size, dtype=torch.bfloat16), uniform(size))
    return SOURCE.kernel("rounded_bucket", size // 2048, 256, *data)


@healthy
def unpacked_signs() -> Launch:
    """One-bit gradients made floats, bound by writing DRAM."""
    size = 81_920_000
    data = (zeros(size), integers(256, size // 8, dtype=torch.uint8), 0.01)
    return SOURCE.kernel("unpacked_signs", size // 8192, 256, *data)
