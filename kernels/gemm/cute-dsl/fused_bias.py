"""y[m, n] = x[m, k] @ w[n, k].T + bias[n], with the bias added to the fp32 accumulators."""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import BFloat16, Float32, Int32, cute
from operand import row_major
from pingpong import PingPongGemm, load_operand


class BiasGemm(PingPongGemm):
    @cute.jit
    def __call__(
        self,
        x: cute.Pointer,
        w: cute.Pointer,
        bias: cute.Pointer,
        y: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        blocks: Int32,
        stream: CUstream,
    ) -> None:
        weights = load_operand(row_major(w, n, k), self.tile_n)
        biases = cute.make_tensor(bias, cute.make_layout(n))
        self.launch(row_major(x, m, k), weights, row_major(y, m, n), biases, blocks, stream)

    # ANCHOR: load-bias
    @cute.jit
    def prefetch(self, bias: cute.Tensor, col: Int32) -> cute.Tensor:
        """Of every 8 columns a thread holds two neighbours, and loads their biases."""
        groups = self.tile_n // 8
        first_col = cute.assume(col * self.tile_n + cute.arch.lane_idx() % 4 * 2, divby=2)
        own = cute.make_layout((2, groups), stride=(1, 8))
        gmem_pairs = cute.make_tensor(bias.iterator + first_col, own)
        pairs = cute.make_rmem_tensor((2, groups), BFloat16)
        for group in cutlass.range_constexpr(groups):
            if 8 * group < bias.shape - first_col:  # columns past the edge are never stored
                cute.autovec_copy(gmem_pairs[None, group], pairs[None, group])
        return pairs

    # ANCHOR_END: load-bias

    # ANCHOR: add-bias
    def transform(self, acc: cute.Tensor, pairs: cute.Tensor) -> cute.Tensor:
        # Accumulators come in fours: a pair of columns, in each of two rows.
        for i in range(cute.size(acc)):
            acc[i] += pairs[i % 2, i // 4].to(Float32)
        return acc

    # ANCHOR_END: add-bias
