format: 1
title: bf16 GEMM
summary: >-
  `c[m, n] = a[m, k] @ b[n, k].T` in bf16 with fp32 accumulation, the layout of a linear layer.
  Shapes are named `MxNxK`.
inputs:
  a: {dtype: bf16, shape: [m, k]}
  b: {dtype: bf16, shape: [n, k]}
outputs:
  c: {dtype: bf16, shape: [m, n]}
tolerance: {norm: 1, worst: 2}
flops: 2 * m * n * k
bytes: 2 * (m * k + n * k + m * n)
compute_limit: bf16

shapes:
  256x256x192: {m: 256, n: 256, k: 192}
  1100x776x328: {m: 1100, n: 776, k: 328}
  1024x1024x1024: {m: 1024, n: 1024, k: 1024}
  2048x2048x2048: {m: 2048, n: 2048, k: 2048}
  4096x4096x4096: {m: 4096, n: 4096, k: 4096}
  8192x8192x8192: {m: 8192, n: 8192, k: 8192}
  128x8192x8192: {m: 128, n: 8192, k: 8192}
  2048x32768x4096: {m: 2048, n: 32768, k: 4096}
  8192x8192x64: {m: 8192, n: 8192, k: 64}
  8192x8192x16: {m: 8192, n: 8192, k: 16}
  16384x128x1024: {m: 16384, n: 128, k: 1024}
  8192x8192x512: {m: 8192, n: 8192, k: 512}
  2048x2048x32768: {m: 2048, n: 2048, k: 32768}
  1x16384x4096: {m: 1, n: 16384, k: 4096}
  8x16384x4096: {m: 8, n: 16384, k: 4096}
  1x512x65536: {m: 1, n: 512, k: 65536}
  512x512x16384: {m: 512, n: 512, k: 16384}
  512x512x4096: {m: 512, n: 512, k: 4096}
  4096x1536x4096: {m: 4096, n: 1536, k: 4096}
  4096x3072x4096: {m: 4096, n: 3072, k: 4096}
  4224x1024x4096: {m: 4224, n: 1024, k: 4096}
  4352x1024x4096: {m: 4352, n: 1024, k: 4096}
  128x32768x4096: {m: 128, n: 32768, k: 4096}
  # Linear layers while decoding.
  1x4096x4096: {m: 1, n: 4096, k: 4096}
  4x1280x8192: {m: 4, n: 1280, k: 8192}
  8x28672x4096: {m: 8, n: 28672, k: 4096}
  16x4096x14336: {m: 16, n: 4096, k: 14336}
  32x6144x4096: {m: 32, n: 6144, k: 4096}
  48x5120x13824: {m: 48, n: 5120, k: 13824}
  64x7168x2048: {m: 64, n: 7168, k: 2048}
  # Linear layers with larger batches, and in prefill.
  200x14336x4096: {m: 200, n: 14336, k: 4096}
  256x4096x14336: {m: 256, n: 4096, k: 14336}
  320x8192x8192: {m: 320, n: 8192, k: 8192}
  512x4096x4096: {m: 512, n: 4096, k: 4096}
  777x3584x18944: {m: 777, n: 3584, k: 18944}
  1500x1280x5120: {m: 1500, n: 1280, k: 5120}
  2304x2048x8192: {m: 2304, n: 2048, k: 8192}
  3000x5000x4096: {m: 3000, n: 5000, k: 4096}
  8192x2304x768: {m: 8192, n: 2304, k: 768}
  20x18944x3584: {m: 20, n: 18944, k: 3584}
  1536x5120x13824: {m: 1536, n: 5120, k: 13824}
  150x10240x2560: {m: 150, n: 10240, k: 2560}
  1111x3072x3072: {m: 1111, n: 3072, k: 3072}
  1088x4096x2048: {m: 1088, n: 4096, k: 2048}
  # Weight gradients.
  640x384x24576: {m: 640, n: 384, k: 24576}
  256x256x32768: {m: 256, n: 256, k: 32768}
  448x320x28672: {m: 448, n: 320, k: 28672}
  1152x384x16384: {m: 1152, n: 384, k: 16384}
  # Too short a K to split, and small ragged shapes for the checks of split tiles.
  512x512x256: {m: 512, n: 512, k: 256}
  2304x2048x512: {m: 2304, n: 2048, k: 512}
  13x776x4104: {m: 13, n: 776, k: 4104}
  1500x2776x200: {m: 1500, n: 2776, k: 200}
  300x1001x40: {m: 300, n: 1001, k: 40}
  150x141x8200: {m: 150, n: 141, k: 8200}
checks: [256x256x192, 1100x776x328]
labels:
  shape: "M×N×K = {m}×{n}×{k}"
  # Waves are counted in tiles of 128×256, one to an SM.
  kinds:
    Decode: m <= 64
    Ragged: m % 64 != 0 || n % 64 != 0 || k % 64 != 0
    Under one wave: cdiv(m, 128) * cdiv(n, 256) < sms
    Just over a wave: >-
      cdiv(m, 128) * cdiv(n, 256) < 4 * sms && (cdiv(m, 128) * cdiv(n, 256) - 1) % sms < sms / 4
    Prefill: 1
  params:
    group_m: tile rows in a group
    max_swizzle_size: swizzle size
    num_stages: stages
    loop_stages: stages of the loop
    blocks: thread blocks
    slices: slices of K

reference: reference
cpu_reference: reference-cpu
peers:
  - name: cublas
    label: cuBLAS
    kernel: cublas
    scratch:
      workspace: {dtype: i32, shape: [workspace_bytes / 4]}
    sweep: {suggestion: [0, 1, 2, 3]}
    pick_fastest: true

kernels:
  reference:
    language: cuda-cpp
    source: reference.cu
    function: reference
    args: [a, b, c, m, n, k]
    grid: ["cdiv(n, 64)", "cdiv(m, 64)"]
    block: [16, 16]
  reference-cpu:
    language: cuda-cpp
    source: reference_cpu.cpp
    function: reference
    args: [a, b, c, m, n, k]
  cublas:
    language: cuda-cpp
    source: peers/cublas.cpp
    function: matmul
    launch_params: {suggestion: 0, workspace_bytes: 33554432}
    args: [a, b, c, workspace, workspace_bytes, m, n, k, suggestion]

  cutile:
    language: cutile-dsl
    source: cutile-dsl/gemm.py
    function: gemm
    params:
      tile_m: 128
      tile_n: 256
      tile_k: 64
      group_m: 16
      latency: 6
      tma: true
      persistent: true
      num_ctas: 1
      occupancy: 0
      num_worker_warps: 8
      promise_alignment: true
      wide_indices: false
    values:
      tiles: cdiv(m, tile_m) * cdiv(n, tile_n)
      # A persistent grid takes the fewest blocks that need no further wave.
      waves: if(persistent, cdiv(tiles, sms * max(occupancy, 1) / num_ctas), 1)
    args: [a, b, c]
    grid: ["cdiv(tiles, waves)"]
    requires:
      - n % 8 == 0 && k % 8 == 0
      - num_ctas == 1 || arch >= 90

  cute: &cute
    language: cute-dsl
    source: cute-dsl/gemm.py
    function: Gemm
    architectures: [sm_90]
    params:
      tile_m: 128
      tile_n: 256
      stages: 4
      in_flight: 1
      group_m: 16
      cluster_m: 1
      cluster_n: 1
      tma: true
      clamp_trip_count: true
    values:
      cluster: cluster_m * cluster_n
      tiles: cdiv(m, tile_m * cluster_m) * cdiv(n, tile_n * cluster_n)
      waves: cdiv(tiles, sms / cluster)
      blocks: cluster * cdiv(tiles, waves)
    args: [a, b, c, m, n, k, blocks]
    requires:
      - n % 8 == 0 && k % 8 == 0
      - tma || m % tile_m == 0 && n % tile_n == 0 && k % 64 == 0
  cute-block-per-tile:
    <<: *cute
    values:
      blocks: cdiv(m, tile_m) * cdiv(n, tile_n)
  cute-any-shape:
    language: cute-dsl
    source: cute-dsl/any_shape.py
    function: AnyShapeGemm
    architectures: [sm_90]
    params: {tile_m: 128, least_n: 168, most_n: 256, tile_k: 64}
    launch_params:
      swap_ab: false
      # The tile's width. At 0 it is the narrowest that needs the fewest waves, plus `extra_waves`.
      width: 0
      extra_waves: 0
      # Each tile is cut into at most so many slices of K, in one wave.
      slices: 1
      # Or the last, partial wave and one full wave are shared out by k-tiles.
      stream_k: false
      # Whether the tiles at an edge load only the rows that the matrix has.
      clip_edges: true
    values:
      rows: if(swap_ab, n, m)
      cols: if(swap_ab, m, n)
      tile_rows: cdiv(rows, tile_m)
      fewest_cols: cdiv(cols, most_n)
      waves: cdiv(tile_rows * fewest_cols * slices, sms) + extra_waves
      fitting_cols: if(stream_k, fewest_cols, waves * sms / slices / tile_rows)
      fitting_n: 8 * cdiv(cols, 8 * fitting_cols)
      tile_n: if(width, width, max(fitting_n, least_n))
      tile_cols: cdiv(cols, tile_n)
      tiles: tile_rows * tile_cols

      # Equal groups of about 2,048 rows, in equal strips of about four tiles.
      group_rows: cdiv(tile_rows, max((rows + 1024) / 2048, 1))
      strip_cols: cdiv(tile_cols, max((tile_cols + 2) / 4, 1))
      # b may leave L2 first if only one tile reads each of its rows.
      b_read_once: m <= if(swap_ab, tile_n, tile_m)

      k_tiles: cdiv(k, tile_k)
      used_slices: if(stream_k, 1, max(min(min(slices, sms / tiles), k_tiles / 2), 1))
      split_tiles: >-
        if(stream_k && tiles % sms > 0, min(tiles % sms + sms, tiles), if(used_slices > 1, tiles, 0))
      split_workers: max(min(split_tiles * if(stream_k, k_tiles, used_slices), sms), 1)
      # With no split, the grid is the fewest blocks that need no further wave.
      workers: >-
        if(split_tiles == 0, cdiv(tiles, cdiv(tiles, sms)), if(tiles > sms, sms, split_workers))

      # A rough time for the busiest block, by which a search passes over hopeless candidates. Each
      # nanosecond an SM does 3,200 multiply-adds, loads 62 elements or passes on 15 partial sums,
      # and DRAM delivers 1,500 elements.
      steps: cdiv(tiles - split_tiles, workers) * k_tiles + cdiv(split_tiles * k_tiles, split_workers)
      step_ns: max(tile_m * tile_n * tile_k / 3200, (tile_m + tile_n) * tile_k / 62)
      fix_up_ns: >-
        if(split_tiles, 1000 + max(cdiv(split_workers, split_tiles), 2) * tile_m * tile_n / 15, 0)
      least_ns: max(m * n / sms * k / 3200, (m * k + n * k + m * n) / 1500)
      # The width is in the build's range, and an extra wave is really used.
      fits: fitting_n >= least_n && (extra_waves == 0 || tiles > (waves - 1) * sms)
      mostly_padding: tiles * tile_m * tile_n > 2 * max(m, 8) * max(n, 128)
      promising: >-
        fits && mostly_padding == 0 && fix_up_ns < 5000 + least_ns / 8
        && steps * step_ns + fix_up_ns <= least_ns * 9 / 8 + 5000
    args:
      [a, b, c, partials, flags, m, n, k, swap_ab, tile_n, group_rows, strip_cols, workers,
       split_tiles, split_workers, used_slices, clip_edges, b_read_once]
    requires:
      - k % 8 == 0
      - tile_n % 8 == 0 && tile_n >= least_n && tile_n <= most_n
      # The scheduler counts in 32 bits.
      - split_tiles * k_tiles * split_workers < 2147483647
  cute-split-k:
    language: cute-dsl
    source: cute-dsl/split_k.py
    function: SplitKGemm
    architectures: [sm_90]
    params: {tile_m: 64, least_n: 8, most_n: 128, tile_k: 64}
    launch_params:
      swap_ab: false
      # The columns are cut into the fewest equal tiles that are at most this wide.
      widest: 128
      # Whether the second kernel starts early, by programmatic dependent launch.
      overlap: true
    values:
      rows: if(swap_ab, n, m)
      cols: if(swap_ab, m, n)
      tile_n: max(8 * cdiv(cols, 8 * cdiv(cols, widest)), least_n)
      tiles: cdiv(rows, tile_m) * cdiv(cols, tile_n)
      k_tiles: cdiv(k, tile_k)
      # As many as fit in one wave, if each has two k-tiles.
      slices: max(min(sms / tiles, k_tiles / 2), 1)
      b_read_once: m <= if(swap_ab, tile_n, tile_m)
      # With more stages, a wide tile of 64 rows is much slower on some launches than on others.
      most_stages: if(tile_m == 64 && tile_n > 64, 7, 12)
      is_new_width: if(widest == 32, tile_m == 64, tile_n > if(widest == 64, 32, widest - 16))
      # With fewer slices the fix-up is cheap. The rest drops repeats, and tiles of mostly padding.
      promising: slices >= 4 && is_new_width && (swap_ab == 0 || m != n) && rows >= min(cols, tile_m)
    args:
      [a, b, c, partials, m, n, k, swap_ab, tile_n, slices, most_stages, b_read_once, sms, overlap]
    requires:
      - k % 8 == 0
      - tile_n <= most_n
      # The grid's second dimension, and indices of 32 bits.
      - cdiv(rows, tile_m) < 65536
      - slices * tiles * tile_m * tile_n < 2147483647

  triton: &triton
    language: triton
    source: triton/gemm.py
    function: gemm
    needs: [bf16-mma]
    params: &triton-params
      block_m: 128
      block_n: 256
      block_k: 64
      group_m: 16
      num_warps: 8
      num_stages: 4
    args: [a, b, c, m, n, k]
    grid: ["cdiv(m, block_m) * cdiv(n, block_n)"]
    requires: [n % 8 == 0, k % 8 == 0]
  triton-tma: &triton-tma
    <<: *triton
    source: triton/tma.py
    needs: [tma]
    params: {<<: *triton-params, num_ctas: 1}
    descriptors: {a: [block_m, block_k], b: [block_n, block_k], c: [block_m, block_n]}
  triton-persistent:
    <<: *triton-tma
    function: persistent_gemm
    params: {<<: *triton-params, stores: 2, flatten: true}
    descriptors: {a: [block_m, block_k], b: [block_n, block_k], c: [block_m, block_n / stores]}
    # With `blocks` at 0, the grid is the fewest blocks that need no further wave.
    launch_params: {blocks: 0}
    values: &triton-waves
      tiles: cdiv(m, block_m) * cdiv(n, block_n)
      waves: cdiv(tiles, sms)
    grid: ["if(blocks, min(blocks, tiles), cdiv(tiles, waves))"]
  triton-device-descriptors:
    <<: *triton
    source: triton/device_descriptors.py
    needs: [tma]
  triton-device-persistent:
    <<: *triton
    source: triton/device_descriptors.py
    function: persistent_gemm
    needs: [tma]
    params: {<<: *triton-params, stores: 2, warp_specialize: false}
    values: *triton-waves
    grid: ["cdiv(tiles, waves)"]
  triton-loop-forms:
    <<: *triton
    source: triton/loop_forms.py
    params: {<<: *triton-params, while_loop: false, branch_at_edge: false}
  triton-index-forms:
    <<: *triton
    source: triton/index_forms.py
    params: {<<: *triton-params, inclusive_k: false, inclusive_rows: false, runtime_stride: false}
    args: [a, b, c, m, n, k, 1]
  triton-upcast:
    <<: *triton
    source: triton/upcast.py
    params: {<<: *triton-params, upcast: false}
  triton-slices:
    <<: *triton
    source: triton/split_k.py
    function: multiply_slices
    launch_params: {slices: 1}
    args: [a, b, partials, m, n, k]
    grid: ["cdiv(m, block_m) * cdiv(n, block_n)", slices]
  triton-sum-slices:
    language: triton
    source: triton/split_k.py
    function: sum_slices
    params: {slices: 1, block: 1024}
    args: [partials, c, m, n]
    grid: ["cdiv(m * n, block)"]
    requires: [n % 8 == 0]
  triton-stream-k:
    <<: *triton-tma
    source: triton/stream_k.py
    params: *triton-params
    descriptors: {a: [block_m, block_k], b: [block_n, block_k], c: [block_m, block_n / 2]}
    launch_params: {stream_k: false}
    values:
      tiles: cdiv(m, block_m) * cdiv(n, block_n)
      split_tiles: if(stream_k && tiles % sms > 0, min(tiles % sms + sms, tiles), 0)
      blocks: >-
        if(split_tiles, min(split_tiles * cdiv(k, block_k), sms), cdiv(tiles, cdiv(tiles, sms)))
    args: [a, b, c, partials, flags, m, n, k, split_tiles]
    grid: [blocks]
  triton-swap-ab:
    <<: *triton-tma
    source: triton/swap_ab.py
    params: {block_m: 16, block_n: 64, block_k: 256, swap_ab: false, num_warps: 4, num_stages: 5}
    args: [a, b, c, k]
    grid: ["cdiv(m, block_m)", "cdiv(n, block_n)"]
  triton-matvec:
    language: triton
    source: triton/matvec.py
    function: matvec
    params: {block_n: 4, block_k: 1024, loop_stages: 0, num_warps: 4, num_stages: 3}
    args: [a, b, c, n, k]
    grid: ["cdiv(n, block_n)", m]
    requires: [n % 8 == 0, k % 8 == 0]

  cutlass:
    language: cutlass-cpp
    source: cutlass-cpp/gemm.cu
    function: matmul
    architectures: [sm_90]
    params:
      schedule: 2
      tma_store: true
      tile_m: 128
      tile_n: 256
      stages: 0
      cluster_m: 1
      cluster_n: 1
      assertions: false
    launch_params: {max_swizzle_size: 8}
    args: [a, b, c, m, n, k, sms, max_swizzle_size]
    requires: [n % 8 == 0 && k % 8 == 0]

  tiles:
    language: cuda-cpp
    source: cuda-cpp/tiles.cu
    needs: [bf16-mma, cp-async]
    function: gemm
    params: {tensor_cores: true}
    args: [a, b, c, m, n, k]
    grid: ["cdiv(n, 128)", "cdiv(m, 128)"]
    block: [256]
    requires: [m >= 128 && n >= 128, k % 8 == 0]
  few-rows:
    language: cuda-cpp
    source: cuda-cpp/few_rows.cu
    needs: [bf16-mma]
    function: gemm
    params: {tensor_cores: true, rows: 1}
    args: [a, b, c, m, n, k]
    grid: ["cdiv(n, 16)", "cdiv(m, rows)"]
    block: [256]
    requires: [k % 8 == 0]
