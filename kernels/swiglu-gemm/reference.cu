// y = silu(x @ w[0].T) * (x @ w[1].T) in fp64, where w[2, n, k] holds the gate and the up weights.
#include "../gemm/reference.cu"

__host__ __device__ double swiglu(double gate, double up) { return gate / (1 + exp(-gate)) * up; }

__global__ void apply_swiglu(const double* gate_up, double* y, int n) {
  size_t row = blockIdx.x;
  for (int col = threadIdx.x; col < n; col += blockDim.x)
    y[row * n + col] = swiglu(gate_up[row * 2 * n + col], gate_up[row * 2 * n + n + col]);
}

int reference_gpu(const __nv_bfloat16* x, const __nv_bfloat16* w, double* y, int m, int n, int k,
                  cudaStream_t stream) {
  double* gate_up;
  if (int status = cudaMalloc(&gate_up, sizeof(double) * m * 2 * n)) return status;
  dim3 grid((2 * n + TILE - 1) / TILE, (m + TILE - 1) / TILE), block(THREADS, THREADS);
  reference<<<grid, block, 0, stream>>>(x, w, gate_up, m, 2 * n, k);
  apply_swiglu<<<m, 256, 0, stream>>>(gate_up, y, n);
  cudaStreamSynchronize(stream);
  cudaFree(gate_up);
  return cudaGetLastError();
}

// The definition of the workload, against which the GPU's reference is checked.
int reference_cpu(const __nv_bfloat16* x, const __nv_bfloat16* w, double* y, int m, int n, int k,
                  cudaStream_t) {
  for (int row = 0; row < m; ++row)
    for (int col = 0; col < n; ++col) {
      double gate = 0, up = 0;
      for (int i = 0; i < k; ++i) {
        gate += double(float(x[row * k + i])) * float(w[col * k + i]);
        up += double(float(x[row * k + i])) * float(w[(n + col) * k + i]);
      }
      y[row * n + col] = swiglu(gate, up);
    }
  return 0;
}
