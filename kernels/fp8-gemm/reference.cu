// The product of the dequantized operands in fp64. BLOCK_SCALES chooses the kind of scale.
#include <cuda_fp8.h>

#include <numeric>
#include <vector>

constexpr int SCALE_BLOCK = 128;
constexpr int THREADS = 16;  // per side of a block
constexpr int EACH = 4;      // outputs per thread and side
constexpr int TILE = THREADS * EACH;

struct Quantized {
  const __nv_fp8_e4m3* values;
  const float* scales;
  int rows, cols;
  int height, row_stride, k_stride;  // the rows that share a scale, and where it lies

  __host__ __device__ double at(int row, int col) const {
    if (row >= rows || col >= cols) return 0;
    double scale = scales[BLOCK_SCALES ? row / height * row_stride + col / SCALE_BLOCK * k_stride : 0];
    return scale * float(values[size_t(row) * cols + col]);
  }
};

__host__ __device__ Quantized activations(const __nv_fp8_e4m3* a, const float* scales, int m, int k) {
  return {a, scales, m, k, 1, 1, m};
}

__host__ __device__ Quantized weights(const __nv_fp8_e4m3* b, const float* scales, int n, int k) {
  int padded_blocks = (k + 4 * SCALE_BLOCK - 1) / (4 * SCALE_BLOCK) * 4;
  return {b, scales, n, k, SCALE_BLOCK, padded_blocks, 1};
}

extern "C" __global__ void reference(const __nv_fp8_e4m3* a8, const __nv_fp8_e4m3* b8,
                                     const float* a_scales, const float* b_scales, double* c, int m,
                                     int n, int k) {
  __shared__ double a_tile[THREADS][TILE + 1], b_tile[THREADS][TILE + 1];
  Quantized a = activations(a8, a_scales, m, k), b = weights(b8, b_scales, n, k);
  int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  double sums[EACH * EACH] = {};
  for (int first_k = 0; first_k < k; first_k += THREADS) {
    for (int line = y; line < TILE; line += THREADS) {
      a_tile[x][line] = a.at(top + line, first_k + x);
      b_tile[x][line] = b.at(left + line, first_k + x);
    }
    __syncthreads();
    for (int step = 0; step < THREADS; ++step)
#pragma unroll
      for (int i = 0; i < EACH * EACH; ++i)
        sums[i] += a_tile[step][i / EACH * THREADS + y] * b_tile[step][i % EACH * THREADS + x];
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < EACH * EACH; ++i) {
    int row = top + i / EACH * THREADS + y, col = left + i % EACH * THREADS + x;
    if (row < m && col < n) c[size_t(row) * n + col] = sums[i];
  }
}

std::vector<double> dequantized(Quantized matrix) {
  std::vector<double> values;
  for (int row = 0; row < matrix.rows; ++row)
    for (int col = 0; col < matrix.cols; ++col) values.push_back(matrix.at(row, col));
  return values;
}

int reference_cpu(const __nv_fp8_e4m3* a8, const __nv_fp8_e4m3* b8, const float* a_scales,
                  const float* b_scales, double* c, int m, int n, int k, cudaStream_t) {
  auto a = dequantized(activations(a8, a_scales, m, k)), b = dequantized(weights(b8, b_scales, n, k));
  for (int row = 0; row < m; ++row)
    for (int col = 0; col < n; ++col)
      c[row * n + col] = std::inner_product(&a[row * k], &a[row * k] + k, &b[col * k], 0.0);
  return 0;
}
