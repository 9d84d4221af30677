// SwiGLU as a kernel of its own. A row of `gate_up` holds n gates and then n up values.
// A thread writes 16 bytes, so n is a multiple of 8.
#include <cuda_bf16.h>

struct alignas(16) Vector {
  __nv_bfloat16 values[8];
};

// ANCHOR: activation
extern "C" __global__ void swiglu(const Vector* __restrict__ gate_up, Vector* __restrict__ y,
                                  unsigned rows, unsigned row_vectors) {
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= rows * row_vectors) return;
  const Vector* gate_at = gate_up + index + index / row_vectors * row_vectors;
  Vector gates = gate_at[0], ups = gate_at[row_vectors], outputs;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    float gate = gates.values[i], up = ups.values[i];
    outputs.values[i] = __fdividef(gate, 1 + __expf(-gate)) * up;
  }
  y[index] = outputs;
}
// ANCHOR_END: activation
