format: 1
title: A stack of convolutions
summary: Four 3×3 convolutions to 128 channels, each with a ReLU, over images of 56×56 with 8 channels. Shapes are named by the images and their type.
python:
  inputs: network.py:inputs

shapes:
  64-bf16: {images: 64, bits: 16}
  8-fp32: {images: 8, bits: 32}
labels:
  shape: "{images} images in {bits == 16 ? bf16 : fp32 without TF32}"

kernels:
  forward: {language: pytorch, source: network.py, function: forward, setup: true, params: {channels_last: false}}
