// Cross products c = a'b of tables with a row for each respondent: a is k x m, and b is k x n.
#include <cuda_pipeline.h>
#include <mma.h>

#include <type_traits>

#include "common.cuh"

using namespace nvcuda::wmma;

constexpr int DEPTH = 32, PADDING = 8;

// 256 threads compute 128 x 64 outputs. blockIdx.z picks a pair of tables.
template <typename T>
INLINE void cross_on_fma_units(float* c, const T* __restrict__ a, const T* __restrict__ b, int m, int n, int k) {
  __shared__ __align__(16) float a_tile[DEPTH][128], b_tile[DEPTH][64];
  a += blockIdx.z * k * m + blockIdx.y * 128;
  b += blockIdx.z * k * n + blockIdx.x * 64;
  int row = threadIdx.x / 16 * 8, column = threadIdx.x % 16 * 4;
  float sum[8][4] = {};
  for (int base = 0; base < k; base += DEPTH) {
#pragma unroll
    for (int d = 0; d < DEPTH; d += 2) a_tile[d + threadIdx.x / 128][threadIdx.x % 128] = float(a[(base + d + threadIdx.x / 128) * m + threadIdx.x % 128]);
#pragma unroll
    for (int d = 0; d < DEPTH; d += 4) b_tile[d + threadIdx.x / 64][threadIdx.x % 64] = float(b[(base + d + threadIdx.x / 64) * n + threadIdx.x % 64]);
    __syncthreads();
#pragma unroll 8
    for (int d = 0; d < DEPTH; d++)
      for (int i = 0; i < 8; i++)
        for (int j = 0; j < 4; j++) sum[i][j] += a_tile[d][row + i] * b_tile[d][column + j];
    __syncthreads();
  }
  c += (blockIdx.z * m + blockIdx.y * 128 + row) * n + blockIdx.x * 64 + column;
  for (int i = 0; i < 8; i++) *reinterpret_cast<float4*>(c + i * n) = {sum[i][0], sum[i][1], sum[i][2], sum[i][3]};
}

enum class Rows { ALIGNED, ODD };
// What blockIdx.z picks: a pair of tables with its own output, or a share of one sum.
enum class Layers { BATCHED, SUMMED };

template <int WIDTH, int THREADS, Rows ROWS, typename T>
INLINE void fill_tile(T* tile, const T* __restrict__ table, int first_column, int columns) {
  constexpr int VECTOR = ROWS == Rows::ALIGNED ? 16 / sizeof(T) : 1, ACROSS = WIDTH / VECTOR;
  static_assert(DEPTH * ACROSS % THREADS == 0);
#pragma unroll
  for (int base = 0; base < DEPTH * ACROSS; base += THREADS) {
    int d = (base + threadIdx.x) / ACROSS, x = (base + threadIdx.x) % ACROSS * VECTOR;
    const T* from = table + d * columns + first_column + x;
    if (ROWS == Rows::ALIGNED) __pipeline_memcpy_async(tile + d * (WIDTH + PADDING) + x, from, 16);
    else tile[d * (WIDTH + PADDING) + x] = first_column + x < columns ? *from : T(0.0f);
  }
}

// Four warps, in two rows and two columns, compute M x N outputs. The output has whole tiles.
template <int M, int N, int STAGES, Rows ROWS = Rows::ALIGNED, Layers LAYERS = Layers::BATCHED, typename T>
INLINE void cross_on_tensor_cores(float* c, const T* a, const T* b, int m, int n, int k) {
  constexpr bool TF32 = std::is_same_v<T, float>;
  using Operand = std::conditional_t<TF32, precision::tf32, T>;
  constexpr int STEP = TF32 ? 8 : 16, A_PITCH = M + PADDING, B_PITCH = N + PADDING, STAGE = DEPTH * (A_PITCH + B_PITCH);
  extern __shared__ __align__(128) unsigned char storage[];
  T* stages = reinterpret_cast<T*>(storage);
  int warp = threadIdx.x / 32, row = warp / 2 * (M / 2), column = warp % 2 * (N / 2), tiles = k / DEPTH;
  auto request = [&](int tile) {
    if (tile < tiles) {
      T* stage = stages + tile % STAGES * STAGE;
      int first_row = blockIdx.z * k + tile * DEPTH;
      fill_tile<M, 128, ROWS>(stage, a + first_row * m, blockIdx.y * M, m);
      fill_tile<N, 128, ROWS>(stage + DEPTH * A_PITCH, b + first_row * n, blockIdx.x * N, n);
    }
    __pipeline_commit();
  };
  fragment<accumulator, 16, 16, STEP, float> sum[M / 32][N / 32];
#pragma unroll
  for (int i = 0; i < M / 32 * (N / 32); i++) fill_fragment(sum[i / (N / 32)][i % (N / 32)], 0.0f);
  for (int tile = 0; tile < STAGES - 1; tile++) request(tile);
  for (int tile = 0; tile < tiles; tile++) {
    request(tile + STAGES - 1);
    __pipeline_wait_prior(STAGES - 1);
    __syncthreads();
    const T* stage = stages + tile % STAGES * STAGE;
#pragma unroll
    for (int d = 0; d < DEPTH; d += STEP) {
      fragment<matrix_a, 16, 16, STEP, Operand, col_major> left[M / 32];
      fragment<matrix_b, 16, 16, STEP, Operand, row_major> right;
#pragma unroll
      for (int i = 0; i < M / 32; i++) load_matrix_sync(left[i], stage + d * A_PITCH + row + 16 * i, A_PITCH);
#pragma unroll
      for (int j = 0; j < N / 32; j++) {
        load_matrix_sync(right, stage + DEPTH * A_PITCH + d * B_PITCH + column + 16 * j, B_PITCH);
#pragma unroll
        for (int i = 0; i < M / 32; i++) mma_sync(sum[i][j], left[i], right, sum[i][j]);
      }
    }
    __syncthreads();
  }
  int pitch = gridDim.x * N, layer = LAYERS == Layers::BATCHED ? blockIdx.z : 0;
  c += ((layer * gridDim.y + blockIdx.y) * M + row) * pitch + blockIdx.x * N + column;
#pragma unroll
  for (int i = 0; i < M / 32; i++)
#pragma unroll
    for (int j = 0; j < N / 32; j++) {
      float* corner = c + 16 * (i * pitch + j);
      if (LAYERS == Layers::BATCHED) {
        store_matrix_sync(corner, sum[i][j], pitch, mem_row_major);
      } else {
        float* patch = reinterpret_cast<float*>(storage) + warp * 256;
        store_matrix_sync(patch, sum[i][j], 16, mem_row_major);
        __syncwarp();
        for (int e = lane_id(); e < 256; e += 32) atomicAdd(corner + e / 16 * pitch + e % 16, patch[e]);
        __syncwarp();
      }
    }
}

KERNEL item_crosstabs(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_fma_units(c, a, b, m, n, k); }
KERNEL item_crosstabs_v2(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<128, 64, 3>(c, a, b, m, n, k); }

KERNEL replicate_totals(float* c, const float* a, const float* b, int m, int n, int k) { cross_on_fma_units(c, a, b, m, n, k); }
KERNEL replicate_totals_v2(float* c, const float* a, const float* b, int m, int n, int k) { cross_on_tensor_cores<128, 128, 2>(c, a, b, m, n, k); }

KERNEL factor_loadings(float* c, const float* a, const float* b, int m, int n, int k) { cross_on_tensor_cores<32, 32, 2>(c, a, b, m, n, k); }
KERNEL factor_loadings_v2(float* c, const float* a, const float* b, int m, int n, int k) { cross_on_tensor_cores<128, 128, 2>(c, a, b, m, n, k); }

KERNEL county_moments(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<128, 64, 3, Rows::ODD>(c, a, b, m, n, k); }
KERNEL county_moments_v2(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<128, 64, 3>(c, a, b, m, n, k); }

KERNEL instrument_moments(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<64, 64, 4>(c, a, b, m, n, k); }
KERNEL instrument_moments_v2(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<64, 64, 4, Rows::ALIGNED, Layers::SUMMED>(c, a, b, m, n, k); }

KERNEL panel_moments(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<128, 128, 1>(c, a, b, m, n, k); }
KERNEL panel_moments_v2(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<128, 128, 5>(c, a, b, m, n, k); }

KERNEL segment_profiles(float* c, const half* a, const half* b, int m, int n, int k) { cross_on_tensor_cores<32, 128, 4>(c, a, b, m, n, k); }
