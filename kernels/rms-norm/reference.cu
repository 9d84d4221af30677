// summed = x + residual, and y = RMSNorm(summed) * weight along each row, in fp64.
#include <cuda_bf16.h>

#include <cmath>

constexpr double EPSILON = 1e-6;

// A warp for each row.
extern "C" __global__ void reference(const __nv_bfloat16* x, const __nv_bfloat16* residual,
                                     const __nv_bfloat16* weight, double* summed, double* y, int cols) {
  size_t start = size_t(blockIdx.x) * cols;
  double squares = 0;
#pragma unroll 8
  for (int col = threadIdx.x; col < cols; col += 32) {
    double sum = double(float(x[start + col])) + float(residual[start + col]);
    summed[start + col] = sum;
    squares += sum * sum;
  }
  for (int lanes = 16; lanes > 0; lanes /= 2) squares += __shfl_xor_sync(~0u, squares, lanes);
  double scale = rsqrt(squares / cols + EPSILON);
#pragma unroll 8
  for (int col = threadIdx.x; col < cols; col += 32)
    y[start + col] = summed[start + col] * scale * float(weight[col]);
}

int reference_cpu(const __nv_bfloat16* x, const __nv_bfloat16* residual, const __nv_bfloat16* weight,
                  double* summed, double* y, int rows, int cols, cudaStream_t) {
  for (int i = 0; i < rows * cols; ++i) summed[i] = double(float(x[i])) + float(residual[i]);
  for (int row = 0; row < rows; ++row, summed += cols, y += cols) {
    double mean_square = 0;
    for (int col = 0; col < cols; ++col) mean_square += summed[col] * summed[col] / cols;
    for (int col = 0; col < cols; ++col)
      y[col] = summed[col] * float(weight[col]) / std::sqrt(mean_square + EPSILON);
  }
  return 0;
}
