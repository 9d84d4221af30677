// Copies the pages into a contiguous cache, [KV head][token][128], for a kernel that cannot read a page table.

constexpr int ROW_VECTORS = 128 * 2 / sizeof(uint4);

// The last request that starts at or before `token`.
__device__ int request_of(const int* starts, int batch, int token) {
  int low = 0, high = batch;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    (starts[middle] <= token ? low : high) = middle;
  }
  return low;
}

// ANCHOR: gather
// Sixteen threads copy a token, in all its heads.
extern "C" __global__ void gather(const uint4* __restrict__ k_pages, const uint4* __restrict__ v_pages,
                                  const int* __restrict__ table, const int* __restrict__ starts,
                                  uint4* __restrict__ k, uint4* __restrict__ v, int batch, int kv_heads, int tokens,
                                  int table_width, int page_size) {
  int token = blockIdx.x * blockDim.y + threadIdx.y;
  if (token >= tokens) return;
  int request = request_of(starts, batch, token), position = token - starts[request];
  size_t page = table[request * table_width + position / page_size];
#pragma unroll 4
  for (int head = 0; head < kv_heads; ++head) {
    size_t from = ((page * kv_heads + head) * page_size + position % page_size) * ROW_VECTORS + threadIdx.x;
    size_t to = (size_t(head) * tokens + token) * ROW_VECTORS + threadIdx.x;
    k[to] = k_pages[from];
    v[to] = v_pages[from];
  }
}
// ANCHOR_END: gather
