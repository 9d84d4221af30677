// y[m, n] = x[m, k] @ w[n, k].T + bias[n] in fp64.
#include "../gemm/reference.cu"

__global__ void add_bias(const __nv_bfloat16* bias, double* y, int n) {
  for (int col = threadIdx.x; col < n; col += blockDim.x)
    y[size_t(blockIdx.x) * n + col] += __bfloat162float(bias[col]);
}

int reference_gpu(const __nv_bfloat16* x, const __nv_bfloat16* w, const __nv_bfloat16* bias,
                  double* y, int m, int n, int k, cudaStream_t stream) {
  dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE), block(THREADS, THREADS);
  reference<<<grid, block, 0, stream>>>(x, w, y, m, n, k);
  add_bias<<<m, 256, 0, stream>>>(bias, y, n);
  return cudaGetLastError();
}

// The definition of the workload, against which the GPU's reference is checked.
int reference_cpu(const __nv_bfloat16* x, const __nv_bfloat16* w, const __nv_bfloat16* bias,
                  double* y, int m, int n, int k, cudaStream_t) {
  for (int row = 0; row < m; ++row)
    for (int col = 0; col < n; ++col) {
      double sum = float(bias[col]);
      for (int i = 0; i < k; ++i) sum += double(float(x[row * k + i])) * float(w[col * k + i]);
      y[row * n + col] = sum;
    }
  return 0;
}
