// c[rows of e] = a[rows of e] @ b[e].T for every expert e, in fp64.
#include <cuda_bf16.h>

constexpr int ROWS = 16, COLS = 128, DEPTH = 32;  // of a block, which has a thread for each column

extern "C" __global__ void reference(const __nv_bfloat16* a, const __nv_bfloat16* b, double* c,
                                     const int* starts, int n, int k) {
  __shared__ double a_tile[ROWS][DEPTH];
  __shared__ float b_tile[COLS][DEPTH + 1];
  size_t expert = blockIdx.z, first_row = starts[expert] + blockIdx.y * ROWS;
  size_t end_row = starts[expert + 1], first_col = blockIdx.x * COLS;
  if (first_row >= end_row) return;

  double sums[ROWS] = {};
  for (int start = 0; start < k; start += DEPTH) {
    int depth = threadIdx.x % DEPTH, inner = start + depth;
    for (int i = threadIdx.x / DEPTH; i < COLS; i += COLS / DEPTH) {
      size_t row = first_row + i, col = first_col + i;
      b_tile[i][depth] = col < n && inner < k ? float(b[(expert * n + col) * k + inner]) : 0.f;
      if (i < ROWS) a_tile[i][depth] = row < end_row && inner < k ? float(a[row * k + inner]) : 0.f;
    }
    __syncthreads();
    for (int i = 0; i < DEPTH; ++i)
      for (int row = 0; row < ROWS; ++row) sums[row] += a_tile[row][i] * b_tile[threadIdx.x][i];
    __syncthreads();
  }
  size_t col = first_col + threadIdx.x;
  for (int row = 0; row < ROWS; ++row)
    if (first_row + row < end_row && col < n) c[(first_row + row) * n + col] = sums[row];
}

// The definition of the workload, against which the GPU's reference is checked.
int reference_cpu(const __nv_bfloat16* a, const __nv_bfloat16* b, double* c, const int* starts,
                  int experts, int n, int k, cudaStream_t) {
  for (size_t expert = 0; expert < experts; ++expert)
    for (size_t row = starts[expert]; row < starts[expert + 1]; ++row)
      for (size_t col = 0; col < n; ++col) {
        const __nv_bfloat16* weights = b + (expert * n + col) * k;
        double sum = 0;
        for (int i = 0; i < k; ++i) sum += double(float(a[row * k + i])) * float(weights[i]);
        c[row * n + col] = sum;
      }
  return 0;
}
