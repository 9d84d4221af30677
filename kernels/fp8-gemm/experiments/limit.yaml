format: 1
title: The FP8 rate that cuBLASLt reaches
language: cuda-cpp
limit: fp8
needs: [fp8-mma]
shapes: [8192x8192x8192]
variants: []
