// Rounds the cache to FP8 (e4m3), with one scale for all keys and one for all values.
// A server does this to each token as it appends it, with scales that it found beforehand.
#include <cuda_bf16.h>
#include <cuda_fp8.h>

constexpr float E4M3_MAX = 448;

// In both kernels, blockIdx.y is 0 for the keys and 1 for the values.
extern "C" __global__ void find_max(const __nv_bfloat16* k, const __nv_bfloat16* v, int* max_bits, int count) {
  const __nv_bfloat16* cache = blockIdx.y ? v : k;
  float largest = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    largest = fmaxf(largest, fabsf(cache[i]));
  atomicMax(max_bits + blockIdx.y, __float_as_int(largest));  // positive floats sort as their bits do
}

// ANCHOR: quantize
extern "C" __global__ void quantize(const __nv_bfloat16* k, const __nv_bfloat16* v, const int* max_bits,
                                    float* kv_scales, __nv_fp8_e4m3* k8, __nv_fp8_e4m3* v8, int count) {
  const __nv_bfloat16* cache = blockIdx.y ? v : k;
  __nv_fp8_e4m3* rounded = blockIdx.y ? v8 : k8;
  float scale = __int_as_float(max_bits[blockIdx.y]) / E4M3_MAX;
  int first = blockIdx.x * blockDim.x + threadIdx.x;
  if (first == 0) kv_scales[blockIdx.y] = scale;
  for (int i = first; i < count; i += gridDim.x * blockDim.x)
    rounded[i] = __nv_fp8_e4m3(float(cache[i]) / scale);  // to the nearest, and saturating
}
// ANCHOR_END: quantize
