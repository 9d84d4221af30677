format: 1
title: Whole tiles against stream-K
language: cute-dsl
kernel: cute-any-shape
counters: claimed
time_limit: 10
# On 132 SMs, tiles of 128×256 make 1.09, 1.45, 3.88 and 1.09 waves.
shapes: [2304x2048x8192, 4096x1536x4096, 4096x4096x4096, 2304x2048x512]
variants:
  - name: whole-tiles
    label: whole tiles of 128×256
    params: {width: 256}
    scratch: &scratch
      partials: {dtype: f32, shape: [sms, 128 * 256]}
      flags: {dtype: i32, shape: [sms, 2]}
  - {name: stream-k, label: stream-K, params: {width: 256, stream_k: true}, scratch: *scratch}
  # The other remedy: the narrowest tile that needs no further wave.
  - name: fitted
    label: whole tiles fitted to the waves
    configs:
      - {least_n: 88, most_n: 160}
      - {least_n: 168, most_n: 256}
      - {tile_m: 256, least_n: 56, most_n: 160}
    sweep: {swap_ab: [false, true]}
    pick_fastest: true
    scratch: *scratch
