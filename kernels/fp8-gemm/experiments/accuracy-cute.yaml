format: 1
title: The error of each FP8 recipe, on inputs with and without outliers
language: cute-dsl
counters: none
time_limit: 10
shapes: [normal, outliers-128, outliers-32768, exact, exact-positive]
variants:
  - {name: bf16, label: bf16, kernel: cute-bf16, compute_limit: bf16, bytes: 2 * (m * k + n * k + m * n)}
  - {name: fast, label: "FP8, per-tensor scales, fast accumulation", kernel: cute, checked_against: fast}
  - {name: promoted, label: "FP8, per-tensor scales, promotion", kernel: cute, params: {promote: true}, checked_against: promoted}
  - {name: blocks, label: "FP8, block scales", kernel: cute-blocks, checked_against: blocks}
