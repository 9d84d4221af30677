// Telephone trunks, packets and gradients on the wire.
#include <cuda_bf16.h>

#include "common.cuh"

using Word = unsigned long long;

INLINE Word rotate(Word x, int bits) { return bits % 64 ? x << bits % 64 | x >> (64 - bits % 64) : x; }

KERNEL blocking_rates(float* rates, const int* order, const int* trunks, const float* loads) {
  int group = order[thread_x()], count = trunks[group];
  float offered = count * (0.8f + 0.4f * loads[group]), blocked = 1, servers = 1;
  for (int i = 0; i < count; i++, servers += 1) blocked = __fdividef(offered * blocked, servers + offered * blocked);
  rates[group] = blocked;
}

INLINE unsigned majority(unsigned a, unsigned b, unsigned c) { return (a & b) | (c & (a | b)); }

KERNEL voted_frames(unsigned char* voted, const unsigned char* __restrict__ copies, int n) {
  int i = thread_x();
  if (i < n) voted[i] = majority(copies[i], copies[n + i], copies[2 * n + i]);
}

KERNEL voted_frames_v2(uint4* voted, const uint4* __restrict__ copies, int bytes) {
  int i = thread_x(), n = bytes / 16;
  if (i >= n) return;
  uint4 a = copies[i], b = copies[n + i], c = copies[2 * n + i];
  voted[i] = {majority(a.x, b.x, c.x), majority(a.y, b.y, c.y), majority(a.z, b.z, c.z), majority(a.w, b.w, c.w)};
}

template <int WIDTH>
struct __align__(2 * WIDTH) Packet {
  nv_bfloat16 values[WIDTH];
};

template <int WIDTH>
INLINE void clip(nv_bfloat16* clipped, const nv_bfloat16* gradients, float limit, int n) {
  for (int i = thread_x(); i < n / WIDTH; i += grid_threads()) {
    Packet<WIDTH> packet = reinterpret_cast<const Packet<WIDTH>*>(gradients)[i];
    for (int j = 0; j < WIDTH; j++) packet.values[j] = fminf(fmaxf(float(packet.values[j]), -limit), limit);
    reinterpret_cast<Packet<WIDTH>*>(clipped)[i] = packet;
  }
}

KERNEL clipped_bucket(nv_bfloat16* __restrict__ clipped, const nv_bfloat16* __restrict__ gradients, float limit, int n) { clip<1>(clipped, gradients, limit, n); }
KERNEL clipped_bucket_v2(nv_bfloat16* __restrict__ clipped, const nv_bfloat16* __restrict__ gradients, float limit, int n) { clip<8>(clipped, gradients, limit, n); }

// Keccak's steps, with the round's number in place of its constant.
INLINE void permute_sponge(Word* digests, const Word* nonces, int rounds) {
  Word a[25];
#pragma unroll
  for (int i = 0; i < 25; i++) a[i] = i ? i : nonces[thread_x()];
  for (int round = 0; round < rounds; round++) {
    Word parity[5], b[25];
#pragma unroll
    for (int x = 0; x < 5; x++) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
#pragma unroll
    for (int i = 0; i < 25; i++) a[i] ^= parity[(i + 4) % 5] ^ rotate(parity[(i + 1) % 5], 1);
    b[0] = a[0];
    int x = 1, y = 0;
#pragma unroll
    for (int t = 0; t < 24; t++) {
      int next_y = (2 * x + 3 * y) % 5;
      b[y + 5 * next_y] = rotate(a[x + 5 * y], (t + 1) * (t + 2) / 2);
      x = y, y = next_y;
    }
#pragma unroll
    for (int i = 0; i < 25; i++) a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);
    a[0] ^= round;
  }
  digests[thread_x()] = a[0] >> 16;
}

KERNEL __launch_bounds__(256, 6) sponge_digests(Word* digests, const Word* nonces, int rounds) { permute_sponge(digests, nonces, rounds); }
KERNEL __launch_bounds__(256) sponge_digests_v2(Word* digests, const Word* nonces, int rounds) { permute_sponge(digests, nonces, rounds); }

KERNEL token_chains(Word* tokens, const Word* seeds, int rounds) {
  Word a = seeds[thread_x()], b = a ^ 0x1234567890abcdefull, c = ~a, d = rotate(a, 29);
#pragma unroll 8
  for (int i = 0; i < rounds; i++) {
    a += b, c += d;
    b = rotate(b, 13) ^ a, d = rotate(d, 16) ^ c;
    a = rotate(a, 32) + d, c += b;
    b = rotate(b, 17) ^ c, d = rotate(d, 21) ^ a;
    c = rotate(c, 32);
  }
  tokens[thread_x()] = a ^ b ^ c ^ d;
}

// All three bits of a key lie in one of the filter's 2^21 words.
INLINE unsigned char is_listed(const unsigned* filter, unsigned address) {
  unsigned hash = mix_bits(address), bits = hash * 0x9e3779b1u;
  unsigned mask = 1u << (bits >> 27) | 1u << (bits >> 22 & 31) | 1u << (bits >> 17 & 31);
  return (filter[hash >> 11] & mask) == mask;
}

KERNEL listed_senders(uchar4* listed, const uint4* __restrict__ addresses, const unsigned* __restrict__ filter) {
  uint4 a = __ldcs(&addresses[thread_x()]);
  listed[thread_x()] = {is_listed(filter, a.x), is_listed(filter, a.y), is_listed(filter, a.z), is_listed(filter, a.w)};
}

INLINE unsigned round_at_random(float low, float high, unsigned noise) {
  return (__float_as_uint(low) + (noise & 0xffff)) >> 16 | ((__float_as_uint(high) + (noise >> 16)) & 0xffff0000u);
}

KERNEL rounded_bucket(uint2* rounded, const float4* __restrict__ gradients) {
  int first = blockIdx.x * 2 * blockDim.x + threadIdx.x;
  float4 values[2] = {gradients[first], gradients[first + blockDim.x]};
  for (int r = 0; r < 2; r++) {
    int i = first + r * blockDim.x;
    rounded[i] = {round_at_random(values[r].x, values[r].y, mix_bits(2 * i)), round_at_random(values[r].z, values[r].w, mix_bits(2 * i + 1))};
  }
}

KERNEL unpacked_signs(float4* values, const unsigned char* __restrict__ signs, float scale) {
  int first = blockIdx.x * 8 * blockDim.x + threadIdx.x;
  unsigned bits[8];
  for (int r = 0; r < 8; r++) bits[r] = signs[(first + r * blockDim.x) / 2] >> threadIdx.x % 2 * 4;
  for (int r = 0; r < 8; r++)
    values[first + r * blockDim.x] = {bits[r] & 1 ? scale : -scale, bits[r] & 2 ? scale : -scale, bits[r] & 4 ? scale : -scale, bits[r] & 8 ? scale : -scale};
}
