"""The two products of one warp, on operands that go from global memory straight to registers.

Both are transposed (swap-AB), so the at most 8 query heads of a KV head are the MMA's N. A dot
product may take its columns in any order, and the output may be stored in any. So each lane takes
the columns that a 16-byte load brings it, and nothing passes through shared memory.

A quad is four adjacent lanes. With `quad, place = divmod(lane, 4)`, of every 16 tokens a lane has:

    keys      tokens quad and quad + 8               every 4th vector of the row, from `place`
    scores    the same tokens                        heads 2 * place and 2 * place + 1
    values    tokens 2 * place + (0, 1, 8, 9)        every 8th vector of the row, from `quad`
    output    the same heads as the scores           the same columns as the values
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cutlass
from cutlass import Float32, Int32, Int64, cute
from instructions import bf16_to_f16, e4m3_to_f16, load_16_bytes, mma, pack, transpose_8x8

HEAD_DIM = 128
MMA_TOKENS = 16
OUTPUT_COLUMNS = HEAD_DIM // 8  # of a lane


def quad_and_place() -> tuple[Int32, Int32]:
    lane = cute.arch.lane_idx()
    return lane >> 2, lane & 3


def load_vectors(first: cute.Pointer, stride: int, words: cute.Tensor) -> None:
    for vector in range(cute.size(words) // 4):
        for index, word in enumerate(load_16_bytes(first + vector * stride)):
            words[4 * vector + index] = word


def as_list(registers: cute.Tensor) -> list:
    return [registers[index] for index in range(cute.size(registers))]


@dataclass(frozen=True)
class Fragments:
    tile: int  # tokens in a step: 16 or 32, since a lane looks up one
    fp8: bool

    @property
    def mma_type(self) -> str:
        return "f16" if self.fp8 else "bf16"

    @property
    def vector(self) -> int:
        """The cache's elements in 16 bytes."""
        return 16 if self.fp8 else 8

    def allocate(self) -> tuple[cute.Tensor, cute.Tensor]:
        """A tile's keys and values, each as (word, token of this lane)."""
        row_words = 4 * HEAD_DIM // self.vector
        keys = cute.make_rmem_tensor((row_words // 4, self.tile // 8), Int32)
        values = cute.make_rmem_tensor((row_words // 8, self.tile // 4), Int32)
        return keys, values

    def load_queries(self, first_head: cute.Pointer, group: Int32) -> list[Int32]:
        """Pairs, in the order of the keys' columns. Heads past the group repeat its last."""
        quad, place = quad_and_place()
        row = first_head + cutlass.min(quad, group - 1) * HEAD_DIM + place * self.vector
        pairs: list[Int32] = []
        for start in range(0, HEAD_DIM, 4 * self.vector):
            for part in range(0, self.vector, 8):
                pairs += load_16_bytes(row + start + part)
        return [bf16_to_f16(pair) for pair in pairs] if self.fp8 else pairs

    # ANCHOR: load-keys
    def load_keys(self, cache: cute.Pointer, rows: Int32, keys: cute.Tensor) -> None:
        """In lane i, `rows` is the row of the cache that holds the tile's token i."""
        quad, place = quad_and_place()
        for index in range(self.tile // 8):
            row = Int64(cute.arch.shuffle_sync(rows, 8 * index + quad))
            first = cache + place * self.vector + row * HEAD_DIM
            load_vectors(first, 4 * self.vector, keys[None, index])

    # ANCHOR_END: load-keys

    def load_values(self, cache: cute.Pointer, rows: Int32, values: cute.Tensor) -> None:
        quad, place = quad_and_place()
        for index in range(self.tile // 4):
            row = Int64(cute.arch.shuffle_sync(rows, index // 2 * 8 + index % 2 + 2 * place))
            first = cache + quad * self.vector + row * HEAD_DIM
            load_vectors(first, 8 * self.vector, values[None, index])

    # ANCHOR: operands
    def key_pairs(self, key: cute.Tensor) -> list[Int32]:
        if self.fp8:
            return [pair for word in as_list(key) for pair in e4m3_to_f16(word)]
        return as_list(key)

    def value_pairs(self, first: cute.Tensor, second: cute.Tensor) -> list[Int32]:
        """For each column, the values of two tokens in one register."""
        pairs: list[Int32] = []
        for a, b in zip(as_list(first), as_list(second), strict=True):
            if self.fp8:
                for bytes_ in (0x5140, 0x7362):
                    pairs += e4m3_to_f16(Int32(cute.arch.prmt(a, b, bytes_)))
            else:
                pairs += [Int32(cute.arch.prmt(a, b, bytes_)) for bytes_ in (0x5410, 0x7632)]
        return pairs

    # ANCHOR_END: operands

    def score(self, keys: cute.Tensor, queries: Sequence[Int32]) -> list[Float32]:
        """k @ q.T. Element i is of token `i // 2 * 8 + quad`, and of the lane's head `i % 2`."""
        scores: list[Float32] = []
        for block in range(self.tile // MMA_TOKENS):
            upper, lower = (self.key_pairs(keys[None, 2 * block + half]) for half in range(2))
            sums: Sequence[Float32] = [Float32(0)] * 4
            for pair in range(0, len(queries), 2):
                a = upper[pair], lower[pair], upper[pair + 1], lower[pair + 1]
                sums = mma(self.mma_type, a, queries[pair : pair + 2], sums)
            scores += sums
        return scores

    def accumulate(self, values: cute.Tensor, probs: Sequence[Float32], acc: cute.Tensor) -> None:
        """acc += v.T @ p. Element i of `acc` is of the lane's column `i // 2` and head `i % 2`."""
        p = [transpose_8x8(pack(self.mma_type, *probs[i : i + 2])) for i in range(0, len(probs), 2)]
        for block in range(self.tile // MMA_TOKENS):
            tokens = [values[None, 4 * block + index] for index in range(4)]
            early, late = self.value_pairs(*tokens[:2]), self.value_pairs(*tokens[2:])
            for column in range(0, OUTPUT_COLUMNS, 2):
                a = early[column], early[column + 1], late[column], late[column + 1]
                c = [acc[2 * column + index] for index in range(4)]
                for index, total in enumerate(mma(self.mma_type, a, p[2 * block :][:2], c)):
                    acc[2 * column + index] = total

    def output_column(self, index: int) -> Int32:
        quad, _ = quad_and_place()
        return (index // self.vector * 8 + quad) * self.vector + index % self.vector
