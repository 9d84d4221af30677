format: 1
title: SwiGLU in a kernel of its own against SwiGLU in the epilogue
language: triton
counters: claimed
shapes: [16384x3072x1024, 4096x14336x4096, 16x28672x8192]
variants:
  - {name: fused, label: SwiGLU in the epilogue, kernel: triton-fused}
  - name: separate
    label: "GEMM, then a SwiGLU kernel"
    scratch:
      gate_up: {dtype: bf16, shape: [m, 2, n]}
    launches: [{kernel: triton-plain}, {kernel: activation}]
  - name: fused-tanh
    label: "SwiGLU in the epilogue, with tanh"
    kernel: triton-fused
    params: {with_tanh: true}
    shapes: [16384x3072x1024]
  - name: two-accumulators
    label: "SwiGLU in the epilogue, two accumulators"
    kernel: triton-two-accumulators
    shapes: [4096x14336x4096]
