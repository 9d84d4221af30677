// Paged attention in fp64. Its range needs no running maximum, so it shares no trick with the kernels.
#include <cuda_bf16.h>
#include <cuda_fp8.h>

#include <cmath>

using bf16 = __nv_bfloat16;
using e4m3 = __nv_fp8_e4m3;
constexpr int HEAD_DIM = 128;

struct Paging {
  const int *table, *starts;
  int kv_heads, group, table_width, page_size;

  __host__ __device__ int length(int request) const { return starts[request + 1] - starts[request]; }
  // Where a query head finds a token's key or value.
  __host__ __device__ size_t offset(int request, int head, int position) const {
    size_t page = table[request * table_width + position / page_size];
    return ((page * kv_heads + head / group) * page_size + position % page_size) * HEAD_DIM;
  }
};

template <class T>
__host__ __device__ double weight_of(const bf16* query, const T* key, double k_scale) {
  double score = 0;
  for (int col = 0; col < HEAD_DIM; ++col) score += double(float(query[col])) * float(key[col]);
  return exp(score * k_scale / sqrt(double(HEAD_DIM)));
}

// A block takes one query. A thread scores one key of every 128, then sums one column of the values.
template <class T>
__device__ void attend(const bf16* q, const T* k, const T* v, double* o, Paging paging, double k_scale,
                       double v_scale) {
  __shared__ double weights[HEAD_DIM];
  __shared__ size_t offsets[HEAD_DIM];
  int head = blockIdx.x, request = blockIdx.y, length = paging.length(request);
  size_t query = (size_t(request) * gridDim.x + head) * HEAD_DIM;
  double total = 0, sum = 0;
  for (int start = 0; start < length; start += HEAD_DIM) {
    int count = min(HEAD_DIM, length - start);
    if (threadIdx.x < count) {
      offsets[threadIdx.x] = paging.offset(request, head, start + threadIdx.x);
      weights[threadIdx.x] = weight_of(q + query, k + offsets[threadIdx.x], k_scale);
    }
    __syncthreads();
#pragma unroll 16
    for (int i = 0; i < count; ++i) {
      total += weights[i];
      sum += weights[i] * float(v[offsets[i] + threadIdx.x]);
    }
    __syncthreads();
  }
  o[query + threadIdx.x] = sum * v_scale / total;
}

template <class T>
int attend_on_cpu(const bf16* q, const T* k, const T* v, double* o, int batch, Paging paging, double k_scale,
                  double v_scale) {
  int heads = paging.kv_heads * paging.group;
  for (int row = 0; row < batch * heads; ++row) {
    double total = 0, sums[HEAD_DIM] = {};
    for (int position = 0; position < paging.length(row / heads); ++position) {
      size_t offset = paging.offset(row / heads, row % heads, position);
      double weight = weight_of(q + row * HEAD_DIM, k + offset, k_scale);
      total += weight;
      for (int col = 0; col < HEAD_DIM; ++col) sums[col] += weight * float(v[offset + col]);
    }
    for (int col = 0; col < HEAD_DIM; ++col) o[row * HEAD_DIM + col] = sums[col] * v_scale / total;
  }
  return 0;
}

extern "C" __global__ void reference(const bf16* q, const bf16* k, const bf16* v, const int* table, const int* starts,
                                     double* o, int kv_heads, int group, int table_width, int page_size) {
  attend(q, k, v, o, {table, starts, kv_heads, group, table_width, page_size}, 1, 1);
}

extern "C" __global__ void reference_fp8(const bf16* q, const e4m3* k, const e4m3* v, const float* kv_scales,
                                         const int* table, const int* starts, double* o, int kv_heads, int group,
                                         int table_width, int page_size) {
  attend(q, k, v, o, {table, starts, kv_heads, group, table_width, page_size}, kv_scales[0], kv_scales[1]);
}

int reference_cpu(const bf16* q, const bf16* k, const bf16* v, const int* table, const int* starts, double* o,
                  int batch, int kv_heads, int group, int table_width, int page_size, void*) {
  return attend_on_cpu(q, k, v, o, batch, {table, starts, kv_heads, group, table_width, page_size}, 1, 1);
}

int reference_fp8_cpu(const bf16* q, const e4m3* k, const e4m3* v, const float* kv_scales, const int* table,
                      const int* starts, double* o, int batch, int kv_heads, int group, int table_width,
                      int page_size, void*) {
  Paging paging{table, starts, kv_heads, group, table_width, page_size};
  return attend_on_cpu(q, k, v, o, batch, paging, kv_scales[0], kv_scales[1]);
}
