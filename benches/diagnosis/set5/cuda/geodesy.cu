// Map tiles, gravity fields and satellite codes.
#include "common.cuh"

// The position of each cell along a Hilbert curve of 12 levels.
KERNEL hilbert_keys(int* keys, const int2* cells) {
  int2 cell = cells[thread_x()];
  int key = 0;
  for (int side = 2048; side > 0; side /= 2) {
    int east = (cell.x & side) != 0, north = (cell.y & side) != 0;
    key += side * side * ((3 * east) ^ north);
    int flip = east && !north ? 4095 : 0;
    cell = north ? cell : make_int2(cell.y ^ flip, cell.x ^ flip);
  }
  keys[thread_x()] = key;
}

// Advances two pendulums by kicks and drifts, where fp32 would lose the phase.
KERNEL pendulum_phases(double2* ends, const double2* starts, int steps) {
  double2 angle = starts[thread_x()], rate = {};
#pragma unroll 8
  for (int step = 0; step < steps; step++) {
    rate.x = fma(angle.x, fma(angle.x * angle.x, 1e-6 / 6, -1e-6), rate.x);
    rate.y = fma(angle.y, fma(angle.y * angle.y, 1e-6 / 6, -1e-6), rate.y);
    angle.x += rate.x;
    angle.y += rate.y;
  }
  ends[thread_x()] = angle;
}

// Simon's round function, chained under round keys that count up.
KERNEL ranging_codes(uint2* codes, int rounds) {
  auto rotate = [](unsigned x, int by) { return __funnelshift_l(x, x, by); };
  unsigned left = thread_x(), right = 0x6c617669u;
#pragma unroll 32
  for (int round = 0; round < rounds; round++) {
    unsigned next = right ^ (rotate(left, 1) & rotate(left, 8)) ^ rotate(left, 2) ^ round;
    right = left;
    left = next;
  }
  codes[thread_x()] = {left, right};
}

KERNEL datum_shift(float4* shifted, const float4* points, float scale, float turn) {
  float4 p = points[thread_x()];
  shifted[thread_x()] = {scale * p.x - turn * p.y + 0.3f, scale * p.y + turn * p.x - 0.1f, scale * p.z + 0.2f, p.w};
}

// A warp takes the 1,536 residuals of one station.
KERNEL station_scatter(float2* moments, const float4* residuals) {
  int station = thread_x() / 32;
  float sum = 0, squares = 0;
#pragma unroll
  for (int i = 0; i < 12; i++) {
    float4 r = residuals[station * 384 + i * 32 + lane_id()];
    sum += r.x + r.y + r.z + r.w;
    squares += r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w;
  }
  float mean = warp_sum(sum) * (1.0f / 1536), power = warp_sum(squares) * (1.0f / 1536);
  if (lane_id() == 0) moments[station] = {mean, power - mean * mean};
}

// Keeps the high byte of each 16-bit sample.
KERNEL requantize_samples(uint2* bytes, const uint4* samples) {
  uint4 s = samples[thread_x()];
  bytes[thread_x()] = {__byte_perm(s.x, s.y, 0x7531), __byte_perm(s.z, s.w, 0x7531)};
}

// Lagrange weights over eight epochs give the clock bias of four receivers.
KERNEL interpolate_clocks(float4* biases, const float4* epochs, const float* weights) {
  float4 bias = {};
#pragma unroll
  for (int epoch = 0; epoch < 8; epoch++) {
    float4 known = epochs[epoch * grid_threads() + thread_x()];
    float weight = weights[epoch];
    bias = {bias.x + weight * known.x, bias.y + weight * known.y, bias.z + weight * known.z, bias.w + weight * known.w};
  }
  biases[thread_x()] = bias;
}
