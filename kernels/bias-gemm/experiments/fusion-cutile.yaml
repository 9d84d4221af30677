format: 1
title: The bias in a kernel of its own against the bias in the epilogue
language: cutile-dsl
counters: claimed
shapes: [16384x4096x1024, 8192x8192x4096, 16x57344x8192]
variants:
  - {name: fused, label: bias in the epilogue, kernel: cutile-fused}
  - name: separate
    label: "GEMM, then a bias kernel"
    launches: [{kernel: cutile-plain}, {kernel: add-bias}]
