// y[m, n] = x[m, k] @ w[n, k].T + bias[n]: the cooperative kernel of gemm.cu, with a fused epilogue.
#include "gemm.cu"

// ANCHOR: fusion
// D = alpha * acc + beta * C + bias. The types are of D, the arithmetic, the bias and C.
using AddBias = epilogue::fusion::LinCombPerColBias<bf16, float, bf16, void>;

using BiasEpilogue = epilogue::collective::CollectiveBuilder<
    Sm90, OpClassTensorOp, Tile, Cluster, epilogue::collective::EpilogueTileAuto,
    float, float,
    void, RowMajor, ALIGNMENT,
    bf16, RowMajor, ALIGNMENT,
    TmaStore, AddBias>::CollectiveOp;
// ANCHOR_END: fusion

using BiasMainloop = gemm::collective::CollectiveBuilder<
    Sm90, OpClassTensorOp,
    bf16, RowMajor, ALIGNMENT,
    bf16, ColumnMajor, ALIGNMENT,
    float, Tile, Cluster,
    gemm::collective::StageCountAutoCarveout<int(sizeof(BiasEpilogue::SharedStorage))>,
    Schedule>::CollectiveOp;
static_assert(BiasMainloop::DispatchPolicy::Stages == Mainloop::DispatchPolicy::Stages,
              "the bias has cost a pipeline stage");

using BiasGemm = gemm::device::GemmUniversalAdapter<
    gemm::kernel::GemmUniversal<cute::Shape<int, int, int>, BiasMainloop, BiasEpilogue>>;

int matmul_with_bias(const bf16* x, const bf16* w, const bf16* bias, bf16* y, int m, int n, int k,
                     int sms, int max_swizzle_size, cudaStream_t stream) {
  Kernel::StrideA x_stride{k, Int<1>{}, 0};
  Kernel::StrideB w_stride{k, Int<1>{}, 0};
  Kernel::StrideD y_stride{n, Int<1>{}, 0};
  // ANCHOR: arguments
  // The fusion's arguments start as alpha = 1 and beta = 0.
  BiasGemm::Arguments arguments{gemm::GemmUniversalMode::kGemm, {m, n, k},
                                {x, x_stride, w, w_stride},
                                {{}, nullptr, y_stride, y, y_stride}};
  arguments.epilogue.thread.bias_ptr = bias;
  // ANCHOR_END: arguments
  arguments.hw_info.sm_count = sms;
  arguments.scheduler.max_swizzle_size = max_swizzle_size;

  cutlass::Status status = BiasGemm::can_implement(arguments);
  if (status == cutlass::Status::kSuccess) status = BiasGemm()(arguments, nullptr, stream);
  return int(status);
}
