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
  - name: serial
    label: softmax after the MMAs
    params: {overlap: false}
    scratch: &scratch {lse: {dtype: f32, shape: [b, h * s]}}
  - name: overlapped
    label: softmax overlapped with p @ v
    scratch: *scratch
  - name: unordered
    label: overlapped, but the MMAs run in any order
    params: {ordered: false}
    shapes: [compute-bound]
    scratch: *scratch
  - name: multicast
    label: overlapped, and two blocks share each load
    params: {cluster: 2}
    shapes: [compute-bound]
    scratch: *scratch
