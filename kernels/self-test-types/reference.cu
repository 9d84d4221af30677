// The outputs in fp64, from x or from its quantized copy, on the GPU and on the CPU.
#include "narrow.cuh"

#define PARAMETERS                                                                                  \
  NARROW_INPUTS, double *y, double *e4m3_copy, double *e5m2_copy, double *i8_copy, double *u8_copy, \
      double *i4_copy, double *u4_copy, float gain, float weight, int n
#define ARGUMENTS e4m3, e5m2, i8, u8, i4, u4, y, e4m3_copy, e5m2_copy, i8_copy, u8_copy, i4_copy, u4_copy, gain, weight, n

__host__ __device__ void element(int i, double x, PARAMETERS) {
  e4m3_copy[i] = float(e4m3[i]);
  e5m2_copy[i] = float(e5m2[i]);
  i8_copy[i] = i8[i];
  u8_copy[i] = u8[i];
  for (int half = 0; half < 2; ++half) {
    i4_copy[2 * i + half] = signed_nibble(i4[i], half);
    u4_copy[2 * i + half] = unsigned_nibble(u4[i], half);
  }
  // The first value of one packed input, and the second of the other.
  double sum = e4m3_copy[i] + e5m2_copy[i] + i8_copy[i] + u8_copy[i] + i4_copy[2 * i] + u4_copy[2 * i + 1];
  y[i] = gain * x + weight * sum;
}

extern "C" __global__ void reference(const __nv_bfloat16* x, PARAMETERS) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) element(i, float(x[i]), ARGUMENTS);
}

extern "C" __global__ void reference_fp8(const __nv_fp8_e4m3* x8, const float* x_scale, PARAMETERS) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) element(i, double(*x_scale) * float(x8[i]), ARGUMENTS);
}

int reference_cpu(const __nv_bfloat16* x, PARAMETERS, cudaStream_t) {
  for (int i = 0; i < n; ++i) element(i, float(x[i]), ARGUMENTS);
  return 0;
}

int reference_fp8_cpu(const __nv_fp8_e4m3* x8, const float* x_scale, PARAMETERS, cudaStream_t) {
  for (int i = 0; i < n; ++i) element(i, double(*x_scale) * float(x8[i]), ARGUMENTS);
  return 0;
}
