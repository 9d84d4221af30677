format: 1
title: The softmax after both MMAs against the softmax overlapped with p @ v
language: cute-dsl
kernel: cute-overlap
counters: claimed
time_limit: 10
# More work items than SMs, and a mask that spans two KV tiles.
checks: [35x64x4x130]
shapes: [compute-bound, memory-bound]
variants:
  - name: two-warpgroups
    label: two warpgroups, queries in shared memory
    kernel: cute
    scratch: &scratch {lse: {dtype: f32, shape: [b, h * s]}}
  - name: serial
    label: three warpgroups, softmax after the MMAs
    params: {overlap: false}
    scratch: *scratch
  - name: unordered
    label: softmax overlapped, MMAs in any order
    params: {ordered: false}
    shapes: [compute-bound]
    scratch: *scratch
  - name: overlapped
    label: softmax overlapped with P·V
    scratch: *scratch
  - name: multicast
    label: softmax overlapped, keys multicast
    params: {cluster: 2}
    shapes: [compute-bound]
    scratch: *scratch
