// The workload's inputs: bf16 matrices of each distribution, and their FP8 forms with scales.
#include <cuda_bf16.h>
#include <cuda_fp8.h>

constexpr int SCALE_BLOCK = 128;
constexpr int OUTLIER_COLUMN = 5;
constexpr float LARGEST_E4M3 = 448;
constexpr float LEAST_AMAX = 1e-30f;  // a block of zeros must not divide by zero

// From normal values. `exact` rounds them to E4M3 values over 256, which clips them at 1.75. Nearly
// every block then holds that value, its scale is 1 / 256, and quantizing loses nothing.
extern "C" __global__ void draw(const __nv_bfloat16* normal, __nv_bfloat16* matrix, int cols,
                                float outlier_gain, int exact, int positive) {
  for (int col = threadIdx.x; col < cols; col += blockDim.x) {
    size_t index = size_t(blockIdx.x) * cols + col;
    float value = normal[index];
    if (positive) value = fabsf(value);
    if (exact) value = float(__nv_fp8_e4m3(value * 256)) / 256;
    matrix[index] = col == OUTLIER_COLUMN ? value * outlier_gain : value;
  }
}

// `amax` starts at zero. Floats that are not negative order as their bits do.
extern "C" __global__ void find_amax(const __nv_bfloat16* matrix, float* amax, int cols) {
  float mine = 0;
  for (int col = threadIdx.x; col < cols; col += blockDim.x)
    mine = fmaxf(mine, fabsf(matrix[size_t(blockIdx.x) * cols + col]));
  unsigned of_warp = __reduce_max_sync(~0u, __float_as_uint(mine));
  if (threadIdx.x % 32 == 0) atomicMax(reinterpret_cast<unsigned*>(amax), of_warp);
}

extern "C" __global__ void quantize_tensor(const __nv_bfloat16* matrix, const float* amax,
                                           float* scale_out, __nv_fp8_e4m3* values, int cols) {
  float scale = fmaxf(*amax, LEAST_AMAX) / LARGEST_E4M3;
  if (blockIdx.x == 0 && threadIdx.x == 0) *scale_out = scale;
  for (int col = threadIdx.x; col < cols; col += blockDim.x) {
    size_t index = size_t(blockIdx.x) * cols + col;
    values[index] = __nv_fp8_e4m3(float(matrix[index]) * (1 / scale));
  }
}

// A warp quantizes `height` rows of 128 columns. The strides place its scale.
extern "C" __global__ void quantize_blocks(const __nv_bfloat16* matrix, float* scales,
                                           __nv_fp8_e4m3* values, int rows, int cols, int height,
                                           int row_stride, int k_stride) {
  auto for_each_index = [&](auto work) {
    int first_row = blockIdx.x * height, first_col = blockIdx.y * SCALE_BLOCK;
    for (int row = first_row; row < min(first_row + height, rows); ++row)
      for (int col = first_col + threadIdx.x; col < min(first_col + SCALE_BLOCK, cols); col += 32)
        work(size_t(row) * cols + col);
  };
  float mine = LEAST_AMAX;
  for_each_index([&](size_t index) { mine = fmaxf(mine, fabsf(matrix[index])); });
  float scale = __uint_as_float(__reduce_max_sync(~0u, __float_as_uint(mine))) / LARGEST_E4M3;
  if (threadIdx.x == 0) scales[blockIdx.x * row_stride + blockIdx.y * k_stride] = scale;
  for_each_index([&](size_t index) { values[index] = __nv_fp8_e4m3(float(matrix[index]) * (1 / scale)); });
}
