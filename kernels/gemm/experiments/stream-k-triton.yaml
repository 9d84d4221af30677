format: 1
title: Whole tiles against stream-K
language: triton
kernel: triton-stream-k
counters: claimed
time_limit: 10
shapes: [2304x2048x8192, 4096x4096x4096]
variants:
  - name: whole-tiles
    label: whole tiles
    scratch: &scratch
      partials: {dtype: f32, shape: [sms, 128 * 256]}
      flags: {dtype: i32, shape: [sms, 2]}
  - {name: stream-k, label: stream-K, params: {stream_k: true}, scratch: *scratch}
  - {name: no-fix-up, label: a kernel with no fix-up, kernel: triton-persistent}
