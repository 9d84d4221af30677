// What is done to the weights once, before any product: round them to 4 bits, and pack them.
//
// A group is 128 weights of one row of b, with one scale. A weight is (code - 8) * scale, rounded
// to bf16, for a code of 0 to 15. A panel is 64 rows, the height of one wgmma. `scales` is
// [panel][group][row], and `packed` is [panel][group][row][16 words], so the weights that a thread
// block reads lie in one run of memory.
#include <cuda_bf16.h>

constexpr int GROUP = 128, PANEL = 64, WORDS = GROUP / 8, ZERO_POINT = 8;

// Each kernel runs on a grid of (groups, panels).
__device__ size_t scale_index(int row_in_panel) {
  return (size_t(blockIdx.y) * gridDim.x + blockIdx.x) * PANEL + row_in_panel;
}

__device__ size_t first_weight(int row_in_panel) {
  return ((size_t(blockIdx.y) * PANEL + row_in_panel) * gridDim.x + blockIdx.x) * GROUP;
}

// ANCHOR: round
__device__ unsigned code_of(float weight, float scale) {
  int steps = scale > 0 ? __float2int_rn(weight / scale) : 0;
  return min(max(steps + ZERO_POINT, 0), 15);
}

// A thread for each row. The 15 steps between the codes span the group's largest magnitude twice.
extern "C" __global__ void find_scales(const __nv_bfloat16* b, __nv_bfloat16* scales) {
  const __nv_bfloat16* group = b + first_weight(threadIdx.x);
  float largest = 0;
  for (int i = 0; i < GROUP; ++i) largest = fmaxf(largest, fabsf(group[i]));
  scales[scale_index(threadIdx.x)] = largest * 2 / 15;
}
// ANCHOR_END: round

// ANCHOR: pack
// A thread for each word. An MMA gives four lanes a row, and lane t holds columns 2t and 2t + 1 of
// every eight. So lane t gets words 4t to 4t + 3, and the two codes of a pair lie 16 bits apart.
extern "C" __global__ void pack(const __nv_bfloat16* b, const __nv_bfloat16* scales,
                                unsigned* packed) {
  int row = threadIdx.y, lane = threadIdx.x / 4, word = threadIdx.x % 4;
  const __nv_bfloat16* group = b + first_weight(row);
  float scale = scales[scale_index(row)];
  unsigned codes = 0;
  for (int pair = 0; pair < 4; ++pair)
    for (int half = 0; half < 2; ++half) {
      int column = 32 * word + 8 * pair + 2 * lane + half;
      codes |= code_of(group[column], scale) << (4 * pair + 16 * half);
    }
  packed[scale_index(row) * WORDS + threadIdx.x] = codes;
}
// ANCHOR_END: pack

// The weights that the codes stand for, in the layout of b. A thread for each column of a group.
// It does not read `packed`, so a fault in the packing cannot hide from the reference.
extern "C" __global__ void round_weights(const __nv_bfloat16* b, const __nv_bfloat16* scales,
                                         __nv_bfloat16* b_rounded) {
  for (int row = 0; row < PANEL; ++row) {
    size_t at = first_weight(row) + threadIdx.x;
    float scale = scales[scale_index(row)];
    b_rounded[at] = (int(code_of(b[at], scale)) - ZERO_POINT) * scale;
  }
}
