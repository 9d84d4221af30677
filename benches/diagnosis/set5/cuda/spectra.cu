// Products of spectra: c[m][n] is the sum over k of a[m][k] b[n][k].
#include <cuda_pipeline.h>
#include <mma.h>

#include <type_traits>

#include "common.cuh"

using namespace nvcuda;

// 256 threads compute R x R outputs each. The blocks along z share the sum over k.
template <int R, typename T>
INLINE void scalar_product(float* c, const T* a, const T* b, int n, int k) {
  constexpr int TILE = 16 * R;
  __shared__ __align__(16) float a_tile[16][TILE + 4], b_tile[16][TILE + 4];
  int tx = threadIdx.x % 16, ty = threadIdx.x / 16, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  // A thread's rows and columns come in runs of four.
  auto place = [](int thread, int i) { return i / 4 * 64 + thread * 4 + i % 4; };
  float sum[R][R] = {};
  for (int base = blockIdx.z * 16; base < k; base += gridDim.z * 16) {
#pragma unroll
    for (int r = 0; r < R; r++) {
      a_tile[tx][ty + 16 * r] = float(a[(top + ty + 16 * r) * k + base + tx]);
      b_tile[tx][ty + 16 * r] = float(b[(left + ty + 16 * r) * k + base + tx]);
    }
    __syncthreads();
#pragma unroll
    for (int d = 0; d < 16; d++)
#pragma unroll
      for (int i = 0; i < R; i++)
#pragma unroll
        for (int j = 0; j < R; j++) sum[i][j] += a_tile[d][place(ty, i)] * b_tile[d][place(tx, j)];
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < R; i++)
#pragma unroll
    for (int j = 0; j < R; j += 4) {
      float4* out = reinterpret_cast<float4*>(c + (top + place(ty, i)) * n + left + place(tx, j));
      float4 run = {sum[i][j], sum[i][j + 1], sum[i][j + 2], sum[i][j + 3]};
      if (gridDim.z == 1) *out = run;
      else atomicAdd(out, run);
    }
}

// A stage holds 64 bytes of each row, and 16 of padding.
template <typename T, int ROWS, int THREADS, bool ALIGNED>
INLINE void load_rows(T* tile, const T* rows, int k, int base) {
  constexpr int DEPTH = 64 / sizeof(T), PITCH = 80 / sizeof(T), WIDTH = ALIGNED ? 16 / sizeof(T) : 1;
#pragma unroll 8
  for (int first = 0; first < ROWS * DEPTH; first += THREADS * WIDTH) {
    int i = first + threadIdx.x * WIDTH, row = i / DEPTH, column = i % DEPTH;
    if (ALIGNED) __pipeline_memcpy_async(tile + row * PITCH + column, rows + row * k + base + column, 16);
    else tile[row * PITCH + column] = base + column < k ? rows[row * k + base + column] : T(0.0f);
  }
}

// A block computes M x N outputs, and each warp WARP_M x WARP_N of them.
template <typename T, int M, int N, int WARP_M, int WARP_N, int STAGES, bool ALIGNED = true>
INLINE void tensor_product(float* c, const T* a, const T* b, int n, int k) {
  constexpr int DEPTH = 64 / sizeof(T), PITCH = 80 / sizeof(T), STEP = DEPTH / 2;
  constexpr int THREADS = M / WARP_M * (N / WARP_N) * 32, DOWN = WARP_M / 16, ACROSS = WARP_N / 16;
  using Operand = std::conditional_t<sizeof(T) == 4, wmma::precision::tf32, T>;
  extern __shared__ __align__(128) char stages[];
  auto stage = [](int tile) { return reinterpret_cast<T*>(stages) + tile % STAGES * (M + N) * PITCH; };
  int tiles = (k + DEPTH - 1) / DEPTH, warp = threadIdx.x / 32;
  int top = warp / (N / WARP_N) * WARP_M, left = warp % (N / WARP_N) * WARP_N;
  auto load = [&](int tile) {
    if (tile < tiles) {
      load_rows<T, M, THREADS, ALIGNED>(stage(tile), a + blockIdx.y * M * k, k, tile * DEPTH);
      load_rows<T, N, THREADS, ALIGNED>(stage(tile) + M * PITCH, b + blockIdx.x * N * k, k, tile * DEPTH);
    }
    __pipeline_commit();
  };
  wmma::fragment<wmma::accumulator, 16, 16, STEP, float> sums[DOWN][ACROSS];
#pragma unroll
  for (int i = 0; i < DOWN * ACROSS; i++) wmma::fill_fragment(sums[i / ACROSS][i % ACROSS], 0.0f);
  for (int tile = 0; tile < STAGES - 1; tile++) load(tile);
  for (int tile = 0; tile < tiles; tile++) {
    if (STAGES == 1) {
      __syncthreads();
      load(tile);
    }
    __pipeline_wait_prior(STAGES == 1 ? 0 : STAGES - 2);
    __syncthreads();
    if (STAGES > 1) load(tile + STAGES - 1);
#pragma unroll
    for (int d = 0; d < DEPTH; d += STEP) {
      wmma::fragment<wmma::matrix_b, 16, 16, STEP, Operand, wmma::col_major> columns[ACROSS];
#pragma unroll
      for (int j = 0; j < ACROSS; j++) wmma::load_matrix_sync(columns[j], stage(tile) + (M + left + 16 * j) * PITCH + d, PITCH);
#pragma unroll
      for (int i = 0; i < DOWN; i++) {
        wmma::fragment<wmma::matrix_a, 16, 16, STEP, Operand, wmma::row_major> rows;
        wmma::load_matrix_sync(rows, stage(tile) + (top + 16 * i) * PITCH + d, PITCH);
#pragma unroll
        for (int j = 0; j < ACROSS; j++) wmma::mma_sync(sums[i][j], rows, columns[j], sums[i][j]);
      }
    }
  }
  float* corner = c + (blockIdx.y * M + top) * n + blockIdx.x * N + left;
#pragma unroll
  for (int i = 0; i < DOWN; i++)
#pragma unroll
    for (int j = 0; j < ACROSS; j++) wmma::store_matrix_sync(corner + 16 * (i * n + j), sums[i][j], n, wmma::mem_row_major);
}

KERNEL __launch_bounds__(256, 2) scalar_halves(float* c, const half* a, const half* b, int n, int k) { scalar_product<8>(c, a, b, n, k); }
KERNEL __launch_bounds__(256, 2) scalar_floats(float* c, const float* a, const float* b, int n, int k) { scalar_product<8>(c, a, b, n, k); }
KERNEL scalar_floats_64(float* c, const float* a, const float* b, int n, int k) { scalar_product<4>(c, a, b, n, k); }
KERNEL __launch_bounds__(256, 2) tensor_floats(float* c, const float* a, const float* b, int n, int k) { tensor_product<float, 128, 128, 64, 32, 3>(c, a, b, n, k); }
KERNEL __launch_bounds__(256, 2) tensor_halves(float* c, const half* a, const half* b, int n, int k) { tensor_product<half, 128, 128, 64, 32, 3>(c, a, b, n, k); }
KERNEL __launch_bounds__(256, 2) tensor_halves_odd(float* c, const half* a, const half* b, int n, int k) { tensor_product<half, 128, 128, 64, 32, 3, false>(c, a, b, n, k); }
KERNEL tensor_halves_32(float* c, const half* a, const half* b, int n, int k) { tensor_product<half, 32, 32, 16, 32, 3>(c, a, b, n, k); }
KERNEL __launch_bounds__(256) tensor_halves_256(float* c, const half* a, const half* b, int n, int k) { tensor_product<half, 256, 128, 64, 64, 1>(c, a, b, n, k); }
KERNEL __launch_bounds__(256) tensor_halves_256_v2(float* c, const half* a, const half* b, int n, int k) { tensor_product<half, 256, 128, 64, 64, 4>(c, a, b, n, k); }

struct Overlap {
  INLINE float operator()(float a, float b) const { return fminf(a, b); }
};

// Here b is stored as b[k][n].
KERNEL peak_overlaps(float* c, const float* a, const float* b, int n, int k) { register_tiled<1>(c, a, b, n, k, Overlap()); }
KERNEL peak_overlaps_v2(float* c, const float* a, const float* b, int n, int k) { register_tiled<4>(c, a, b, n, k, Overlap()); }
