// One input of each narrow type.
#include <cuda_bf16.h>
#include <cuda_fp8.h>

#include <cstdint>

#define NARROW_INPUTS                                                                                     \
  const __nv_fp8_e4m3 *e4m3, const __nv_fp8_e5m2 *e5m2, const int8_t *i8, const uint8_t *u8, const uint8_t *i4, \
      const uint8_t *u4

__host__ __device__ inline int unsigned_nibble(uint8_t byte, int half) { return byte >> (4 * half) & 0xf; }

__host__ __device__ inline int signed_nibble(uint8_t byte, int half) {
  int nibble = unsigned_nibble(byte, half);
  return nibble < 8 ? nibble : nibble - 16;
}
