// Reads and writes every narrow type, behind a host function that takes floats.
#include "narrow.cuh"

#define PARAMETERS                                                                                        \
  const __nv_fp8_e4m3 *x8, const float *x_scale, NARROW_INPUTS, __nv_bfloat16 *y, __nv_fp8_e4m3 *e4m3_copy, \
      __nv_fp8_e5m2 *e5m2_copy, int8_t *i8_copy, uint8_t *u8_copy, uint8_t *i4_copy, uint8_t *u4_copy,    \
      float gain, float weight, int n

constexpr int THREADS = 256;

__global__ void mix(PARAMETERS) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int integers = i8[i] + u8[i] + signed_nibble(i4[i], 0) + unsigned_nibble(u4[i], 1);
  float sum = float(e4m3[i]) + float(e5m2[i]) + integers;
  y[i] = gain * *x_scale * float(x8[i]) + weight * sum;
  e4m3_copy[i] = e4m3[i];
  e5m2_copy[i] = e5m2[i];
  i8_copy[i] = i8[i];
  u8_copy[i] = u8[i];
  i4_copy[i] = i4[i];
  u4_copy[i] = u4[i];
}

int launch(PARAMETERS, cudaStream_t stream) {
  mix<<<(n + THREADS - 1) / THREADS, THREADS, 0, stream>>>(x8, x_scale, e4m3, e5m2, i8, u8, i4, u4, y, e4m3_copy,
                                                          e5m2_copy, i8_copy, u8_copy, i4_copy, u4_copy, gain,
                                                          weight, n);
  return cudaGetLastError();
}
