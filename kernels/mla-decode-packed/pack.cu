// The inputs in FlashMLA's layouts. A block writes one packed row, and each of its threads 16 bytes.
#include <cuda_bf16.h>

using bf16 = __nv_bfloat16;
constexpr int LATENT_VECTORS = 512 / 8, ROPE_VECTORS = 64 / 8;

__device__ uint4 own_vector(const bf16* latent, const bf16* rope, size_t row) {
  if (threadIdx.x < LATENT_VECTORS) return reinterpret_cast<const uint4*>(latent)[row * LATENT_VECTORS + threadIdx.x];
  return reinterpret_cast<const uint4*>(rope)[row * ROPE_VECTORS + threadIdx.x - LATENT_VECTORS];
}

__device__ void store(bf16* packed, uint4 vector) {
  size_t row = size_t(blockIdx.y) * gridDim.x + blockIdx.x;
  reinterpret_cast<uint4*>(packed)[row * (LATENT_VECTORS + ROPE_VECTORS) + threadIdx.x] = vector;
}

// We keep a head's tokens together, and FlashMLA a token's heads.
extern "C" __global__ void pack_queries(const bf16* q, const bf16* q_rope, bf16* packed, int heads, int tokens) {
  int token = blockIdx.x / heads, head = blockIdx.x % heads;
  store(packed, own_vector(q, q_rope, (size_t(blockIdx.y) * heads + head) * tokens + token));
}

// Zeros fill each request's last page.
extern "C" __global__ void pack_cache(const bf16* z, const bf16* rope, bf16* pages, int length) {
  int key = blockIdx.x;
  store(pages, key < length ? own_vector(z, rope, size_t(blockIdx.y) * length + key) : uint4{});
}
