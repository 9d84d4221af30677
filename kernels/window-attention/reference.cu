// Sliding-window attention in fp64. Its range needs no running maximum, and it has no tiles to skip.
#include <cuda_bf16.h>

#include <algorithm>
#include <cmath>

using bf16 = __nv_bfloat16;
constexpr int DIM = 128, WARP = 32, DIMS = DIM / WARP;

// A warp for each query. A block's queries are neighbours, and find each other's keys in L1.
extern "C" __global__ void reference(const bf16* q, const bf16* k, const bf16* v, double* o, int seq, int window) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= seq) return;
  auto at = [&](int token, int d) { return (size_t(blockIdx.y) * seq + token) * DIM + d * WARP + threadIdx.x; };
  double query[DIMS], out[DIMS] = {}, total = 0;
  for (int d = 0; d < DIMS; ++d) query[d] = float(q[at(row, d)]) / sqrt(double(DIM));
  for (int key = max(row - window + 1, 0); key <= row; ++key) {
    double score = 0;
    for (int d = 0; d < DIMS; ++d) score += query[d] * float(k[at(key, d)]);
    for (int lanes = WARP / 2; lanes > 0; lanes /= 2) score += __shfl_xor_sync(~0u, score, lanes);
    double weight = exp(score);
    total += weight;
    for (int d = 0; d < DIMS; ++d) out[d] += weight * float(v[at(key, d)]);
  }
  for (int d = 0; d < DIMS; ++d) o[at(row, d)] = out[d] / total;
}

int reference_cpu(const bf16* q, const bf16* k, const bf16* v, double* o, int heads, int seq, int window,
                  cudaStream_t) {
  for (int row = 0; row < heads * seq; ++row) {
    double total = 0, out[DIM] = {};
    for (int key = row - std::min(row % seq, window - 1); key <= row; ++key) {
      double score = 0;
      for (int d = 0; d < DIM; ++d) score += double(float(q[row * DIM + d])) * float(k[key * DIM + d]);
      double weight = std::exp(score / std::sqrt(double(DIM)));
      total += weight;
      for (int d = 0; d < DIM; ++d) out[d] += weight * float(v[key * DIM + d]);
    }
    for (int d = 0; d < DIM; ++d) o[row * DIM + d] = out[d] / total;
  }
  return 0;
}
