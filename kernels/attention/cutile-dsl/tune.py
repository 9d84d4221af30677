"""Scratch: forms of the mainloop."""

import math

import cuda.tile as ct
from attention import APPROX, HEAD_DIM, SCALE, ZERO


@ct.kernel
def attention(
    q: ct.Array,
    k: ct.Array,
    v: ct.Array,
    o: ct.Array,
    causal: int,
    tile_m: ct.Constant[int],
    tile_n: ct.Constant[int],
    head_group: ct.Constant[int],
    mode: ct.Constant[int],
    sums: ct.Constant[int],
    k_latency: ct.Constant[int],
    v_latency: ct.Constant[int],
    persistent: ct.Constant[int],
) -> None:
    seq = q.shape[1]
    q_tiles = ct.cdiv(seq, tile_m)
    kh = k_latency if k_latency > 0 else None
    vh = v_latency if v_latency > 0 else None

    def work(head: int, q_tile: int) -> None:
        queries = ct.load(q, (head, q_tile, 0), (1, tile_m, HEAD_DIM), padding_mode=ZERO)
        queries = queries.reshape((tile_m, HEAD_DIM))
        row_max = ct.full((tile_m, 1), -1e30, ct.float32)
        row_sum = ct.zeros((tile_m, 8 if sums == 1 else 16 if sums == 2 else 1), ct.float32)
        acc = ct.zeros((tile_m, HEAD_DIM), ct.float32)

        def scores_of(tile: int) -> ct.Tile:
            keys = ct.load(k, (head, tile, 0), (1, tile_n, HEAD_DIM), padding_mode=ZERO, latency=kh)
            keys = ct.transpose(keys.reshape((tile_n, HEAD_DIM)))
            return ct.mma(queries, keys, ct.zeros((tile_m, tile_n), ct.float32))

        def values_of(tile: int) -> ct.Tile:
            values = ct.load(
                v, (head, tile, 0), (1, tile_n, HEAD_DIM), padding_mode=ZERO, latency=vh
            )
            return values.reshape((tile_n, HEAD_DIM))

        def partial_sums(probs):
            if sums == 1:
                return ct.sum(probs.reshape((tile_m, tile_n // 8, 8)), 1)
            return ct.sum(probs, 1, keepdims=True)

        def softmax(row_max, row_sum, scores):
            new_max = ct.maximum(row_max, ct.max(scores, 1, keepdims=True) * SCALE)
            probs = ct.exp2(scores * SCALE - new_max, flush_to_zero=True)
            correction = ct.exp2(row_max - new_max, flush_to_zero=True)
            if sums == 1:
                row_sum = row_sum * correction + ct.sum(probs.reshape((tile_m, tile_n // 8, 8)), 1)
            elif sums == 2:
                row_sum = ct.mma(
                    probs.astype(v.dtype), ct.ones((tile_n, 16), v.dtype), row_sum * correction
                )
            else:
                row_sum = row_sum * correction + ct.sum(probs, 1, keepdims=True)
            return new_max, row_sum, probs, correction

        def step(row_max, row_sum, acc, scores, tile):
            row_max, row_sum, probs, correction = softmax(row_max, row_sum, scores)
            return (
                row_max,
                row_sum,
                ct.mma(probs.astype(v.dtype), values_of(tile), acc * correction),
            )

        key_limit = q_tile * tile_m + 1 + (1 - causal) * seq
        end = ct.cdiv(min(key_limit + tile_m - 1, seq), tile_n)
        first_masked = min(key_limit, seq) // tile_n
        visible = ct.minimum(key_limit + ct.arange(tile_m, dtype=ct.int32), seq)[:, None]

        def masked(tile):
            cols = ct.arange(tile_n, dtype=ct.int32)[None, :]
            return ct.where(cols < visible - tile * tile_n, scores_of(tile), -math.inf)

        if mode == 0:
            for t in range(first_masked):
                row_max, row_sum, acc = step(row_max, row_sum, acc, scores_of(t), t)
            for t in range(first_masked, end):
                row_max, row_sum, acc = step(row_max, row_sum, acc, masked(t), t)
        elif mode == 1:  # one masked tile, first
            row_max, row_sum, acc = step(row_max, row_sum, acc, masked(end - 1), end - 1)
            for t in range(end - 1):
                row_max, row_sum, acc = step(row_max, row_sum, acc, scores_of(t), t)
        elif mode == 2:  # one masked tile, last
            for t in range(end - 1):
                row_max, row_sum, acc = step(row_max, row_sum, acc, scores_of(t), t)
            row_max, row_sum, acc = step(row_max, row_sum, acc, masked(end - 1), end - 1)
        elif mode == 3:  # the next scores first
            scores, last = masked(end - 1), end - 1
            for t in range(end - 1):
                following = scores_of(t)
                row_max, row_sum, acc = step(row_max, row_sum, acc, scores, last)
                scores, last = following, t
            row_max, row_sum, acc = step(row_max, row_sum, acc, scores, last)
        elif mode == 6:
            row_max, row_sum, probs, correction = softmax(row_max, row_sum, masked(end - 1))
            p, last = probs.astype(v.dtype), end - 1
            for t in range(end - 1):
                scores = scores_of(t)
                acc = ct.mma(p, values_of(last), acc * correction)
                row_max, row_sum, probs, correction = softmax(row_max, row_sum, scores)
                p, last = probs.astype(v.dtype), t
            acc = ct.mma(p, values_of(last), acc * correction)
        elif mode == 7 or mode == 8:  # exp2 behind q @ k.T, and the maximum behind p @ v
            scores = masked(end - 1)
            row_max = ct.max(scores, 1, keepdims=True) * SCALE
            exponents, last = scores * SCALE - row_max, end - 1
            correction = ct.ones((tile_m, 1), ct.float32)
            for t in range(end - 1):
                if mode == 7:
                    scores = scores_of(t)
                probs = ct.exp2(exponents, flush_to_zero=True)
                row_sum = row_sum * correction + partial_sums(probs)
                p, acc = probs.astype(v.dtype), acc * correction
                if mode == 8:
                    scores = scores_of(t)
                acc = ct.mma(p, values_of(last), acc)
                new_max = ct.maximum(row_max, ct.max(scores, 1, keepdims=True) * SCALE)
                correction = ct.exp2(row_max - new_max, flush_to_zero=True)
                exponents, row_max, last = scores * SCALE - new_max, new_max, t
            probs = ct.exp2(exponents, flush_to_zero=True)
            row_sum = row_sum * correction + partial_sums(probs)
            acc = ct.mma(probs.astype(v.dtype), values_of(last), acc * correction)
        elif mode == 10:  # p @ v first
            row_max, row_sum, probs, correction = softmax(row_max, row_sum, masked(end - 1))
            p, last = probs.astype(v.dtype), end - 1
            for t in range(end - 1):
                acc = ct.mma(p, values_of(last), acc * correction)
                row_max, row_sum, probs, correction = softmax(row_max, row_sum, scores_of(t))
                p, last = probs.astype(v.dtype), t
            acc = ct.mma(p, values_of(last), acc * correction)
        if sums == 1:
            row_sum = ct.sum(row_sum, 1, keepdims=True)
        elif sums == 2:
            row_sum = ct.max(row_sum, 1, keepdims=True)
        acc = ct.truediv(acc, row_sum, rounding_mode=APPROX, flush_to_zero=True)
        ct.store(o, (head, q_tile, 0), acc.astype(o.dtype).reshape((1, tile_m, HEAD_DIM)))

    def locate(index: int):
        first_head = index // (head_group * q_tiles) * head_group
        in_group = index % (head_group * q_tiles)
        heads = min(head_group, q.shape[0] - first_head)
        return first_head + in_group % heads, q_tiles - 1 - in_group // heads

    if persistent == 2:
        head = ct.bid(2) * ct.num_blocks(0) + ct.bid(0)
        if head >= q.shape[0]:
            return
        work(head, ct.num_blocks(1) - 1 - ct.bid(1))
    elif persistent:
        for index in range(ct.bid(0), q.shape[0] * q_tiles, ct.num_blocks(0)):
            head, q_tile = locate(index)
            work(head, q_tile)
    else:
        head, q_tile = locate(ct.bid(0))
        work(head, q_tile)
