// Quantizes x to e4m3, with one scale that takes its largest magnitude to the type's.
#include <cuda_bf16.h>
#include <cuda_fp8.h>

constexpr float E4M3_MAX = 448;

// Floats that are not negative order as their bits do.
extern "C" __global__ void find_max(const __nv_bfloat16* x, int* x_max, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicMax(x_max, __float_as_int(fabsf(float(x[i]))));
}

extern "C" __global__ void quantize(const __nv_bfloat16* x, const int* x_max, float* x_scale, __nv_fp8_e4m3* x8,
                                    int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float scale = __int_as_float(*x_max) / E4M3_MAX;
  if (i == 0) *x_scale = scale;
  if (i < n) x8[i] = __nv_fp8_e4m3(float(x[i]) / scale);
}
