format: 1
title: Batches from the host
summary: Each batch is copied from host memory, and goes through four linear layers of width 4,096 in bf16. Shapes are batches × rows × features.
python:
  inputs: feed.py:inputs

shapes:
  6x1024x4096: {batches: 6, rows: 1024, features: 4096}
  2x8192x8: {batches: 2, rows: 8192, features: 8}
labels:
  shape: "{batches} batches of {rows * features / 512} KiB"
  shapes: {6x1024x4096: 6 batches of 8 MiB}

kernels:
  in-turn: {language: pytorch, source: feed.py, function: in_turn, setup: true, params: {pinned: false}}
  ahead: {language: pytorch, source: feed.py, function: ahead, setup: true}
