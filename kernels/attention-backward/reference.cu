// Causal attention and its gradients in fp64. The range of fp64 needs no running maximum.
#include <cuda_bf16.h>

#include <algorithm>
#include <cmath>

using bf16 = __nv_bfloat16;
constexpr int DIM = 128;
constexpr int SIDE = 16;  // a block has SIDE x SIDE threads
constexpr int TILE = 64, CHUNK = 32;
constexpr int PART = TILE / SIDE, DIMS = DIM / SIDE;  // per thread
constexpr double SCALE = 0.08838834764831844;         // 1 / sqrt(DIM)

union Shared {
  double chunks[2][TILE][CHUNK + 1];
  double weights[TILE][TILE + 1];
};

__host__ __device__ double dot(const bf16* a, const bf16* b) {
  double total = 0;
  for (int d = 0; d < DIM; ++d) total += double(float(a[d])) * float(b[d]);
  return total;
}

__device__ double element(const bf16* matrix, int row, int d, int seq) {
  return row < seq ? float(matrix[size_t(row) * DIM + d]) : 0.f;
}

// out += a tile of a @ b.T.
__device__ void multiply(Shared& shared, double (&out)[PART][PART], const bf16* a, int first_a, const bf16* b,
                         int first_b, int seq) {
  int x = threadIdx.x, y = threadIdx.y;
  for (int start = 0; start < DIM; start += CHUNK) {
    __syncthreads();
    for (int row = y; row < TILE; row += SIDE)
      for (int d = x; d < CHUNK; d += SIDE) {
        shared.chunks[0][row][d] = element(a, first_a + row, start + d, seq);
        shared.chunks[1][row][d] = element(b, first_b + row, start + d, seq);
      }
    __syncthreads();
    for (int d = 0; d < CHUNK; ++d)
      for (int i = 0; i < PART; ++i)
        for (int j = 0; j < PART; ++j)
          out[i][j] += shared.chunks[0][i * SIDE + y][d] * shared.chunks[1][j * SIDE + x][d];
  }
}

// out += weights @ a tile of matrix. It leaves the weights in shared memory.
__device__ void add_weighted(Shared& shared, double (&out)[PART][DIMS], const double (&weights)[PART][PART],
                             const bf16* matrix, int first, int seq) {
  int x = threadIdx.x, y = threadIdx.y;
  __syncthreads();
  for (int i = 0; i < PART; ++i)
    for (int j = 0; j < PART; ++j) shared.weights[i * SIDE + y][j * SIDE + x] = weights[i][j];
  __syncthreads();
  for (int row = 0; row < TILE; ++row)
    for (int d = 0; d < DIMS; ++d) {
      double value = element(matrix, first + row, d * SIDE + x, seq);
      for (int i = 0; i < PART; ++i) out[i][d] += shared.weights[i * SIDE + y][row] * value;
    }
}

// What a forward pass saves for the backward pass.
extern "C" __global__ void __launch_bounds__(SIDE* SIDE)
    forward(const bf16* q, const bf16* k, const bf16* v, bf16* o, float* lse, int seq) {
  __shared__ Shared shared;
  size_t first_row = size_t(blockIdx.y) * seq, head = first_row * DIM;
  int x = threadIdx.x, y = threadIdx.y, first = blockIdx.x * TILE;
  double out[PART][DIMS] = {}, totals[PART] = {};
  for (int start = 0; start <= first; start += TILE) {
    double weights[PART][PART] = {};
    multiply(shared, weights, q + head, first, k + head, start, seq);
    for (int i = 0; i < PART; ++i)
      for (int j = 0; j < PART; ++j)
        weights[i][j] = start + j * SIDE + x <= first + i * SIDE + y ? exp(weights[i][j] * SCALE) : 0.0;
    add_weighted(shared, out, weights, v + head, start, seq);
    for (int key = 0; key < TILE; ++key)
      for (int i = 0; i < PART; ++i) totals[i] += shared.weights[i * SIDE + y][key];
  }
  for (int i = 0; i < PART; ++i)
    if (int row = first + i * SIDE + y; row < seq) {
      for (int d = 0; d < DIMS; ++d) o[head + size_t(row) * DIM + d * SIDE + x] = float(out[i][d] / totals[i]);
      if (x == 0) lse[first_row + row] = log(totals[i]);
    }
}

enum Gradient { DQ, DK, DV };

// A block owns a tile of one gradient, and walks over the keys for dq, or the queries for dk and dv.
extern "C" __global__ void __launch_bounds__(SIDE* SIDE)
    reference(const bf16* q, const bf16* k, const bf16* v, const bf16* o, const bf16* dout, const float* lse,
              double* dq, double* dk, double* dv, int seq) {
  __shared__ Shared shared;
  __shared__ double deltas[TILE];
  size_t first_row = size_t(blockIdx.y) * seq, head = first_row * DIM;
  q += head, k += head, v += head, o += head, dout += head, lse += first_row;
  int x = threadIdx.x, y = threadIdx.y, own = blockIdx.x * TILE;
  auto gradient = Gradient(blockIdx.z);
  bool owns_queries = gradient == DQ;
  double out[PART][DIMS] = {};
  for (int other = owns_queries ? 0 : own; other < (owns_queries ? own + 1 : seq); other += TILE) {
    int first_query = owns_queries ? own : other;
    if (int row = y * SIDE + x; row < TILE && gradient != DV) {
      size_t start = size_t(min(first_query + row, seq - 1)) * DIM;
      deltas[row] = dot(o + start, dout + start);
    }
    double weights[PART][PART] = {}, dp[PART][PART] = {};
    multiply(shared, weights, owns_queries ? q : k, own, owns_queries ? k : q, other, seq);
    if (gradient != DV) multiply(shared, dp, owns_queries ? dout : v, own, owns_queries ? v : dout, other, seq);
    for (int i = 0; i < PART; ++i)
      for (int j = 0; j < PART; ++j) {
        int row = own + i * SIDE + y, column = other + j * SIDE + x;
        int query = owns_queries ? row : column, key = owns_queries ? column : row;
        double p = key <= query && query < seq ? exp(weights[i][j] * SCALE - lse[query]) : 0.0;
        weights[i][j] = gradient == DV ? p : p * (dp[i][j] - deltas[query - first_query]) * SCALE;
      }
    add_weighted(shared, out, weights, gradient == DQ ? k : gradient == DK ? q : dout, other, seq);
  }
  double* result = (gradient == DQ ? dq : gradient == DK ? dk : dv) + head;
  for (int i = 0; i < PART; ++i)
    for (int d = 0; d < DIMS; ++d)
      if (int row = own + i * SIDE + y; row < seq) result[size_t(row) * DIM + d * SIDE + x] = out[i][d];
}

// The definition. Rows are counted through all the heads.
int reference_cpu(const bf16* q, const bf16* k, const bf16* v, const bf16* o, const bf16* dout, const float* lse,
                  double* dq, double* dk, double* dv, int heads, int seq, cudaStream_t) {
  for (double* gradient : {dq, dk, dv}) std::fill_n(gradient, heads * seq * DIM, 0.0);
  for (int query = 0; query < heads * seq; ++query) {
    double delta = dot(o + query * DIM, dout + query * DIM);
    for (int key = query / seq * seq; key <= query; ++key) {
      double p = std::exp(dot(q + query * DIM, k + key * DIM) * SCALE - lse[query]);
      double ds = p * (dot(dout + query * DIM, v + key * DIM) - delta) * SCALE;
      for (int d = 0; d < DIM; ++d) {
        dq[query * DIM + d] += ds * float(k[key * DIM + d]);
        dk[key * DIM + d] += ds * float(q[query * DIM + d]);
        dv[key * DIM + d] += p * float(dout[query * DIM + d]);
      }
    }
  }
  return 0;
}
