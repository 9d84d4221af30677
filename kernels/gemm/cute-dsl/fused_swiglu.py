"""y = silu(x @ w[0].T) * (x @ w[1].T), where w[2, n, k] holds the gate and the up weights.

A stage's tile of weights is half gate rows and half the matching up rows. One wgmma multiplies
both, and leaves each gate in the same thread as its up value.
"""

import cutlass
from cuda.bindings.driver import CUstream
from cutlass import Float32, Int32, Int64, cute
from cutlass.cute.nvgpu import cpasync
from epilogue import EPILOGUE_TILE
from operand import Operand, row_major
from pingpong import PingPongGemm, load_operand
from pipeline import Pipeline
from producers import partition_for_tma
from tiling import TILE_K


# ANCHOR: swiglu
def swiglu(gate: Float32, up: Float32) -> Float32:
    """With h = gate / 2, silu(gate) = h * tanh(h) + h: one special function in place of two."""
    h = 0.5 * gate
    return (h * cute.math.tanh(h, fastmath=True) + h) * up


# ANCHOR_END: swiglu


class SwigluGemm(PingPongGemm):
    @property
    def output_cols(self) -> int:
        return self.tile_n // 2

    def cluster_grid(self, c: cute.Tensor) -> tuple[Int32, Int32]:
        return cute.ceil_div(c.shape[0], self.tile_m), cute.ceil_div(c.shape[1], self.output_cols)

    @cute.jit
    def __call__(
        self,
        x: cute.Pointer,
        w: cute.Pointer,
        y: cute.Pointer,
        m: Int32,
        n: Int32,
        k: Int32,
        blocks: Int32,
        stream: CUstream,
    ) -> None:
        assert self.output_cols % EPILOGUE_TILE[1] == 0
        w_up = (w + Int64(n) * k).align(16)
        gate = load_operand(row_major(w, n, k), self.output_cols)
        up = load_operand(row_major(w_up, n, k), self.output_cols)
        self.launch(row_major(x, m, k), gate, row_major(y, m, n), up, blocks, stream)

    @cute.jit
    def produce(
        self,
        x: Operand,
        gate: Operand,
        y: Operand,
        up: Operand,
        x_smem: cute.Tensor,
        w_smem: cute.Tensor,
        pipeline: Pipeline,
        k_tiles: Int32,
    ) -> None:
        cpasync.prefetch_descriptor(up.tma)
        stage_bytes = (self.tile_m + self.tile_n) * TILE_K * 2
        gate_smem = cute.local_tile(w_smem, (self.output_cols, TILE_K), (0, 0, None))
        up_smem = cute.local_tile(w_smem, (self.output_cols, TILE_K), (1, 0, None))
        iteration = Int32(0)
        first, stop, stride = self.tile_range(y.data)
        for tile in cutlass.range(first, stop, stride, unroll=1):
            row, col = self.tile_coord(y.data, tile)
            # ANCHOR: load-gate-and-up
            x_to, x_from = partition_for_tma(x, x_smem, row, 0, 1)
            gate_to, gate_from = partition_for_tma(gate, gate_smem, col, 0, 1)
            up_to, up_from = partition_for_tma(up, up_smem, col, 0, 1)
            for k_tile in cutlass.range(k_tiles, unroll=1):
                pipeline.producer_acquire(iteration, self.stages)
                stage = iteration % self.stages
                full = pipeline.full + stage
                with cute.arch.elect_one():
                    cute.arch.mbarrier_arrive_and_expect_tx(full, stage_bytes)
                cute.copy(x.tma, x_from[None, k_tile], x_to[None, stage], tma_bar_ptr=full)
                cute.copy(gate.tma, gate_from[None, k_tile], gate_to[None, stage], tma_bar_ptr=full)
                cute.copy(up.tma, up_from[None, k_tile], up_to[None, stage], tma_bar_ptr=full)
                iteration += 1
            # ANCHOR_END: load-gate-and-up

    # ANCHOR: gate-accumulators
    def transform(self, acc: cute.Tensor, prefetched: None) -> cute.Tensor:
        # The first half of a thread's accumulators are gates, and the second their up values.
        half = cute.size(acc) // 2
        outputs = cute.make_rmem_tensor(half, Float32)
        for i in range(half):
            outputs[i] = swiglu(acc[i], acc[half + i])
        return outputs

    # ANCHOR_END: gate-accumulators
