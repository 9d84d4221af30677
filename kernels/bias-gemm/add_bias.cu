// The bias as a kernel of its own, in place. A thread takes 16 bytes, so n is a multiple of 8.
#include <cuda_bf16.h>

// ANCHOR: add-bias
extern "C" __global__ void add_bias(const uint4* __restrict__ bias, uint4* __restrict__ y,
                                    unsigned rows, unsigned row_vectors) {
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= rows * row_vectors) return;
  uint4 value_bits = y[index], bias_bits = bias[index % row_vectors];
  auto* values = reinterpret_cast<__nv_bfloat162*>(&value_bits);
  auto* biases = reinterpret_cast<__nv_bfloat162*>(&bias_bits);
#pragma unroll
  for (int i = 0; i < 4; ++i) values[i] = __hadd2(values[i], biases[i]);
  y[index] = value_bits;
}
// ANCHOR_END: add-bias
