format: 1
title: CUTLASS's default epilogue against its TMA epilogue
language: cutlass-cpp
kernel: cutlass
counters: claimed
shapes: [8192x8192x512, 4096x4096x4096, 2048x2048x32768]
variants:
  - {name: registers, label: stores from registers, params: {tma_store: false}}
  - {name: tma, label: TMA stores}
