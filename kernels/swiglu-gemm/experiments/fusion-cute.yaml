format: 1
title: SwiGLU in a kernel of its own against SwiGLU in the epilogue
language: cute-dsl
counters: claimed
shapes: [16384x3072x1024, 4096x14336x4096, 16x28672x8192]
variants:
  - {name: fused, label: SwiGLU in the epilogue, kernel: cute-fused}
  - name: separate
    label: "GEMM, then a SwiGLU kernel"
    scratch:
      gate_up: {dtype: bf16, shape: [m, 2, n]}
    launches: [{kernel: cute-plain}, {kernel: activation}]
