format: 1
title: Self-test of the data types
summary: >-
  `y = gain x + weight (the sum of one input of each narrow type)`, and a copy of each of those inputs.
  The kernels read `x` quantized to e4m3 with one scale.
inputs:
  x: {dtype: bf16, shape: [n]}
  x_max: {dtype: i32, shape: [1], zeroed: true}  # the bits of a float
  x_scale: {dtype: f32, shape: [1]}
  x8: {dtype: e4m3, shape: [n]}
  e4m3: {dtype: e4m3, shape: [n]}
  e5m2: {dtype: e5m2, shape: [n]}
  i8: {dtype: i8, shape: [n]}
  u8: {dtype: u8, shape: [n]}
  i4: {dtype: i4x2, shape: [n]}
  u4: {dtype: u4x2, shape: [n]}
prepare: [find-max, quantize]
outputs:
  y: {dtype: bf16, shape: [n]}
  e4m3_copy: {dtype: e4m3, shape: [n]}
  e5m2_copy: {dtype: e5m2, shape: [n]}
  i8_copy: {dtype: i8, shape: [n]}
  u8_copy: {dtype: u8, shape: [n]}
  i4_copy: {dtype: i4x2, shape: [n]}
  u4_copy: {dtype: u4x2, shape: [n]}
tolerance: {norm: 1, worst: 2}
flops: n
bytes: 15 * n

shapes:
  4k: {n: 4096}
  odd: {n: 100003, scales: {e4m3: 300}}  # one value in seven saturates
  1m: {n: 1048576}
checks: [4k, odd]

reference: reference
cpu_reference: reference-cpu
quantized_references:
  per-tensor: {reference: reference-fp8, cpu_reference: reference-fp8-cpu, max_error: 0.04}

kernels:
  find-max:
    language: cuda-cpp
    source: quantize.cu
    function: find_max
    args: [x, x_max, n]
    grid: &grid ["cdiv(n, 256)"]
    block: [256]
  quantize:
    language: cuda-cpp
    source: quantize.cu
    function: quantize
    args: [x, x_max, x_scale, x8, n]
    writes: [x_scale, x8]
    grid: *grid
    block: [256]

  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: &unquantized [x, e4m3, e5m2, i8, u8, i4, u4,
                        y, e4m3_copy, e5m2_copy, i8_copy, u8_copy, i4_copy, u4_copy, 2.0, f32(1 / 96), n]
    grid: *grid
    block: [256]
  reference-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_cpu
    args: *unquantized
  reference-fp8:
    language: cuda-cpp
    source: reference.cu
    function: reference_fp8
    args: &quantized [x8, x_scale, e4m3, e5m2, i8, u8, i4, u4,
                      y, e4m3_copy, e5m2_copy, i8_copy, u8_copy, i4_copy, u4_copy, 2.0, f32(1 / 96), n]
    grid: *grid
    block: [256]
  reference-fp8-cpu:
    language: cuda-cpp
    source: reference.cu
    function: reference_fp8_cpu
    args: *quantized

  cuda:
    language: cuda-cpp
    source: mix.cu
    function: launch
    args: *quantized
  count-blocks:
    language: cuda-cpp
    source: count_blocks.cu
    function: count_blocks
    launch_params: {resets: 1}
    args: [arrivals, resets]
    grid: [sms]
    block: [1]
  cutile:
    language: cutile-dsl
    source: mix_cutile.py
    function: mix
    architectures: [sm_90, sm_100, sm_103, sm_110, sm_120, sm_121]
    params: {promise_alignment: false}
    args: *quantized
    grid: *grid
  cute:
    language: cute-dsl
    source: mix_cute.py
    function: launch
    needs: [fp8-mma]
    args: *quantized
  triton:
    language: triton
    source: mix_triton.py
    function: mix
    needs: [tma]
    args: *quantized
    descriptors: {x8: [256], i8: [256], u4: [256]}
    grid: *grid
