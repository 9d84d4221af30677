// Fields, crops and the rasters that describe them.
#include "common.cuh"

KERNEL dry_spells(int* longest, const float* rain, int days, int field_stride, int day_stride) {
  int run = 0, record = 0;
#pragma unroll 4
  for (int day = 0; day < days; day++) {
    run = rain[thread_x() * field_stride + day * day_stride] < 0.6f ? run + 1 : 0;
    record = max(record, run);
  }
  longest[thread_x()] = record;
}

constexpr int PARCELS = 45;

INLINE void add_moments(int* moments, const int* labels, int width) {
  int* parcel = moments + 3 * labels[blockIdx.y * width + thread_x()];
  atomicAdd(parcel, 1);
  atomicAdd(parcel + 1, thread_x());
  atomicAdd(parcel + 2, blockIdx.y);
}

KERNEL parcel_centroids(int* moments, const int* labels, int width) { add_moments(moments, labels, width); }

KERNEL parcel_centroids_v2(int* moments, const int* labels, int width) {
  __shared__ int partial[3 * PARCELS];
  if (threadIdx.x < 3 * PARCELS) partial[threadIdx.x] = 0;
  __syncthreads();
  add_moments(partial, labels, width);
  __syncthreads();
  if (threadIdx.x < 3 * PARCELS) atomicAdd(moments + threadIdx.x, partial[threadIdx.x]);
}

// A block compares 8,192 cells of two seasons.
INLINE void compare_seasons(float* changes, const float4* seasons, const int2* pairs, int chunks, int pair, int chunk) {
  const float4* first = seasons + (pairs[pair].x * chunks + chunk) * 2048 + threadIdx.x;
  const float4* second = seasons + (pairs[pair].y * chunks + chunk) * 2048 + threadIdx.x;
  float change = 0;
#pragma unroll
  for (int i = 0; i < 2048; i += 256) {
    float4 a = first[i], b = second[i];
    change += fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) + fabsf(a.w - b.w);
  }
  change = block_sum(change);
  if (threadIdx.x == 0) changes[pair * chunks + chunk] = change;
}

KERNEL season_changes(float* changes, const float4* seasons, const int2* pairs, int chunks) { compare_seasons(changes, seasons, pairs, chunks, blockIdx.y, blockIdx.x); }
KERNEL season_changes_v2(float* changes, const float4* seasons, const int2* pairs, int chunks) { compare_seasons(changes, seasons, pairs, chunks, blockIdx.x, blockIdx.y); }

KERNEL fill_clouds(unsigned char* filled, const unsigned char* today, const unsigned char* earlier, int cells) {
  for (int i = thread_x(); i < cells; i += grid_threads()) {
    unsigned char seen = today[i], fallback = earlier[i];
    filled[i] = seen | (seen == 0) * fallback;
  }
}

KERNEL fill_clouds_v2(uint4* filled, const uint4* today, const uint4* earlier, int cells) {
  auto fill = [](unsigned seen, unsigned fallback) { return seen | (__vcmpeq4(seen, 0) & fallback); };
  for (int i = thread_x(); i < cells / 16; i += grid_threads()) {
    uint4 a = today[i], b = earlier[i];
    filled[i] = {fill(a.x, b.x), fill(a.y, b.y), fill(a.z, b.z), fill(a.w, b.w)};
  }
}

constexpr int REACH = 11;

KERNEL elevation_ranks(int* ranks, const float* heights, int width, int rows) {
  float own = heights[thread_y() * width + thread_x()];
  int lower = 0;
  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      lower += heights[clamp_index(thread_y() + dy, rows) * width + clamp_index(thread_x() + dx, width)] < own;
  ranks[thread_y() * width + thread_x()] = lower;
}

KERNEL elevation_ranks_v2(int* ranks, const float* heights, int width, int rows) {
  __shared__ float tile[16 + 2 * REACH][32 + 2 * REACH];
  int left = blockIdx.x * 32 - REACH, top = blockIdx.y * 16 - REACH;
  for (int y = threadIdx.y; y < 16 + 2 * REACH; y += 16)
    for (int x = threadIdx.x; x < 32 + 2 * REACH; x += 32)
      tile[y][x] = heights[clamp_index(top + y, rows) * width + clamp_index(left + x, width)];
  __syncthreads();
  float own = tile[threadIdx.y + REACH][threadIdx.x + REACH];
  int lower = 0;
  for (int dy = 0; dy <= 2 * REACH; dy++)
    for (int dx = 0; dx <= 2 * REACH; dx++) lower += tile[threadIdx.y + dy][threadIdx.x + dx] < own;
  ranks[thread_y() * width + thread_x()] = lower;
}

INLINE float huber_pull(float residual) { return fminf(fmaxf(residual, -0.2f), 0.2f); }

KERNEL robust_yields(float* centers, const float* samples, int iterations) {
  __shared__ float pulls[512];
  float sample = samples[thread_x()], center = 0;
  for (int i = 0; i < iterations; i++) {
    pulls[threadIdx.x] = huber_pull(sample - center);
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
      if (threadIdx.x < stride) pulls[threadIdx.x] += pulls[threadIdx.x + stride];
      __syncthreads();
    }
    center += pulls[0] / 512;
    __syncthreads();
  }
  if (threadIdx.x == 0) centers[blockIdx.x] = center;
}

KERNEL robust_yields_v2(float* centers, const float* samples, int iterations) {
  __shared__ float total;
  float sample = samples[thread_x()], center = 0;
  for (int i = 0; i < iterations; i++) {
    float pull = block_sum(huber_pull(sample - center));
    if (threadIdx.x == 0) total = pull;
    __syncthreads();
    center += total / 512;
  }
  if (threadIdx.x == 0) centers[blockIdx.x] = center;
}

KERNEL irrigation_needs(float* needs, const float* evaporation, const float* rain, const float* crop_factors) {
  int at = thread_x();
  needs[at] = fmaxf(crop_factors[at / 52] * evaporation[at] - 0.8f * rain[at], 0.0f);
}

// A block takes one pass of the harvester, and finds each reading's step from the last.
KERNEL flow_steps(float* steps, const float* flows, int length) {
  extern __shared__ float readings[];
  for (int i = threadIdx.x; i < length; i += blockDim.x) readings[i] = flows[blockIdx.x * length + i];
  __syncthreads();
  for (int i = threadIdx.x; i < length; i += blockDim.x) steps[blockIdx.x * length + i] = readings[i] - readings[max(i - 1, 0)];
}

INLINE float radical_inverse(unsigned index, unsigned base) {
  float value = 0, step = 1.0f / base;
  for (float weight = step; index > 0; weight *= step) {
    value += weight * (index % base);
    index /= base;
  }
  return value;
}

KERNEL sampling_sites(float2* sites, int east_base, int north_base) { sites[thread_x()] = {radical_inverse(thread_x(), east_base), radical_inverse(thread_x(), north_base)}; }
KERNEL sampling_sites_v2(float2* sites, int, int) { sites[thread_x()] = {radical_inverse(thread_x(), 2), radical_inverse(thread_x(), 3)}; }

INLINE float sprinkled(float2 cell, float4 head) {
  float dx = cell.x - head.x, dy = cell.y - head.y;
  return head.w * fmaxf(head.z - dx * dx - dy * dy, 0.0f);
}

KERNEL sprinkler_depths(float* depths, const float2* cells, const float4* heads, int count) {
  depths[thread_x()] = 0;
  for (int i = 0; i < count; i++) depths[thread_x()] += sprinkled(cells[thread_x()], heads[i]);
}

KERNEL sprinkler_depths_v2(float* __restrict__ depths, const float2* __restrict__ cells, const float4* __restrict__ heads, int count) {
  depths[thread_x()] = 0;
  for (int i = 0; i < count; i++) depths[thread_x()] += sprinkled(cells[thread_x()], heads[i]);
}

KERNEL vegetation_index(float4* indices, const float4* infrared, const float4* red, const float4* blue) {
  auto enhanced = [](float n, float r, float b) { return __fdividef(2.5f * (n - r), n + 6.0f * r - 7.5f * b + 8.0f); };
  float4 n = infrared[thread_x()], r = red[thread_x()], b = blue[thread_x()];
  indices[thread_x()] = {enhanced(n.x, r.x, b.x), enhanced(n.y, r.y, b.y), enhanced(n.z, r.z, b.z), enhanced(n.w, r.w, b.w)};
}

KERNEL likeliest_crops(uchar4* crops, const float4* scores) {
  float4 best = scores[thread_x()];
  uchar4 crop = {};
#pragma unroll
  for (int kind = 1; kind < 11; kind++) {
    float4 score = scores[kind * grid_threads() + thread_x()];
    if (score.x > best.x) best.x = score.x, crop.x = kind;
    if (score.y > best.y) best.y = score.y, crop.y = kind;
    if (score.z > best.z) best.z = score.z, crop.z = kind;
    if (score.w > best.w) best.w = score.w, crop.w = kind;
  }
  crops[thread_x()] = crop;
}

KERNEL soil_carbon(double2* next, const double2* pools, const double2* litter) {
  double2 pool = pools[thread_x()], input = litter[thread_x()];
  next[thread_x()] = {pool.x - 1e-5 * pool.x + input.x, pool.y - 1e-9 * pool.y + 3e-6 * pool.x + input.y};
}

// A block blends two random spectra of 1,024 bands.
KERNEL mixed_spectra(float4* mixed, const float4* spectra, const int2* picks, const float* shares) {
  int2 pick = picks[blockIdx.x];
  float4 a = spectra[pick.x * 256 + threadIdx.x], b = spectra[pick.y * 256 + threadIdx.x];
  float share = shares[blockIdx.x];
  mixed[thread_x()] = {a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z), a.w + share * (b.w - a.w)};
}

KERNEL zone_indicators(float4* indicators, const int* zones) {
#pragma unroll
  for (int i = 0; i < 4; i++) {
    int at = (blockIdx.x * 4 + i) * blockDim.x + threadIdx.x;
    int offset = zones[at / 16] - at % 16 * 4;
    indicators[at] = {float(offset == 0), float(offset == 1), float(offset == 2), float(offset == 3)};
  }
}
