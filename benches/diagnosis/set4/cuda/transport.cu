// Traffic, routes and maps.
#include "common.cuh"

constexpr int SECTOR = 256;

template <int OTHER_FIELDS>
struct Track {
  float x, vx, y, vy, altitude, other[OTHER_FIELDS];
};

template <typename Record>
INLINE void find_separations(float* separations, const float4* positions) {
  __shared__ Record tracks[SECTOR];
  float4 own = positions[thread_x()];
  tracks[threadIdx.x].x = own.x;
  tracks[threadIdx.x].y = own.y;
  tracks[threadIdx.x].altitude = own.z;
  __syncthreads();
  float nearest = 1e30f;
  for (unsigned offset = 1; offset < SECTOR; offset++) {
    const Record& track = tracks[(threadIdx.x + offset) % SECTOR];
    float dx = track.x - own.x, dy = track.y - own.y, dz = track.altitude - own.z;
    nearest = fminf(nearest, dx * dx + dy * dy + dz * dz);
  }
  separations[thread_x()] = nearest;
}

KERNEL aircraft_separations(float* separations, const float4* positions) { find_separations<Track<3>>(separations, positions); }
KERNEL aircraft_separations_v2(float* separations, const float4* positions) { find_separations<Track<4>>(separations, positions); }

constexpr int ZONES = 64;

template <int PITCH>
INLINE void balance_trips(float* factors, const float* trips, int rounds) {
  __shared__ float table[ZONES][PITCH], origin[ZONES], destination[ZONES];
  int zone = threadIdx.x;
  for (int row = 0; row < ZONES; row++) table[row][zone] = trips[(blockIdx.x * ZONES + row) * ZONES + zone];
  destination[zone] = 1;
  for (int round = 0; round < rounds; round++) {
    __syncthreads();
    float leaving = 0, arriving = 0;
    for (int j = 0; j < ZONES; j++) leaving += table[zone][j] * destination[j];
    origin[zone] = __fdividef(1.0f, leaving);
    __syncthreads();
    for (int i = 0; i < ZONES; i++) arriving += table[i][zone] * origin[i];
    destination[zone] = __fdividef(1.0f, arriving);
  }
  factors[thread_x()] = destination[zone];
}

KERNEL trip_balancing(float* factors, const float* trips, int rounds) { balance_trips<ZONES>(factors, trips, rounds); }
KERNEL trip_balancing_v2(float* factors, const float* trips, int rounds) { balance_trips<ZONES + 1>(factors, trips, rounds); }

INLINE float solve_kepler(float mean_anomaly, int rounds) {
  float anomaly = mean_anomaly;
  for (int i = 0; i < rounds; i++) anomaly = mean_anomaly + 0.74f * __sinf(anomaly);
  return anomaly;
}

KERNEL satellite_anomalies(float* __restrict__ anomalies, const float* __restrict__ sightings, int rounds) {
  int first = thread_x() - lane_id();
  for (int i = first; i < first + 32; i++) {
    float mean = warp_sum(sightings[i * 32 + lane_id()]) / 32;
    if (lane_id() == 0) anomalies[i] = solve_kepler(mean, rounds);
  }
}

KERNEL satellite_anomalies_v2(float* __restrict__ anomalies, const float* __restrict__ sightings, int rounds) {
  int first = thread_x() - lane_id();
  float own = 0;
  for (int i = first; i < first + 32; i++) {
    float mean = warp_sum(sightings[i * 32 + lane_id()]) / 32;
    if (i == thread_x()) own = mean;
  }
  anomalies[thread_x()] = solve_kepler(own, rounds);
}

constexpr int STOPS = 1536;

INLINE float street_distance(float2 a, float2 b) { return fabsf(a.x - b.x) + fabsf(a.y - b.y); }

KERNEL best_exchanges(int* savings, const float2* tours) {
  __shared__ float2 tour[STOPS];
  for (int i = threadIdx.x; i < STOPS; i += blockDim.x) tour[i] = tours[blockIdx.x * STOPS + i];
  __syncthreads();
  float best = 0;
  for (int i = blockIdx.y; i < STOPS - 1; i += gridDim.y) {
    float2 a = tour[i], b = tour[i + 1];
    for (int j = i + 2 + threadIdx.x; j < STOPS - 1; j += blockDim.x) {
      float2 c = tour[j], d = tour[j + 1];
      best = fmaxf(best, street_distance(a, b) + street_distance(c, d) - street_distance(a, c) - street_distance(b, d));
    }
  }
  int saving = __reduce_max_sync(~0u, int(best));
  if (lane_id() == 0) atomicMax(&savings[blockIdx.x], saving);
}

KERNEL __launch_bounds__(1024) platoon_gaps(float* gaps, const float* gains, int steps) {
  constexpr int CARS = 20;
  float gain = 0.01f + 0.02f * gains[thread_x()], gap[CARS], speed[CARS];
#pragma unroll
  for (int car = 0; car < CARS; car++) gap[car] = 1.0f + gain * car, speed[car] = 1.0f;
  for (int step = 0; step < steps; step++) {
#pragma unroll
    for (int car = 0; car < CARS; car++) {
      gap[car] += 0.01f * (speed[(car + 1) % CARS] - speed[car]);
      speed[car] += gain * (gap[car] - speed[car]);
    }
  }
  float smallest = gap[0];
#pragma unroll
  for (int car = 1; car < CARS; car++) smallest = fminf(smallest, gap[car]);
  gaps[thread_x()] = smallest;
}

KERNEL parcel_areas(float* areas, const float2* __restrict__ vertices, const int3* spans) {
  int3 span = spans[blockIdx.x];
  float sum = 0;
  for (int i = span.y + threadIdx.x; i < span.z; i += blockDim.x) {
    float2 a = vertices[i], b = vertices[i + 1];
    sum += 0.5f * (a.x * b.y - b.x * a.y);
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) atomicAdd(&areas[span.x], sum);
}

KERNEL road_grades(float* grades, const int* cells, const float* elevations) {
  extern __shared__ float heights[];
  heights[threadIdx.x] = elevations[cells[thread_x()]];
  __syncthreads();
  grades[thread_x()] = heights[clamp_index(threadIdx.x + 1, blockDim.x)] - heights[clamp_index(threadIdx.x - 1, blockDim.x)];
}

__device__ float2 difference(float2 a, float2 b) { return {a.x - b.x, a.y - b.y}; }
__device__ float dot(float2 a, float2 b) { return a.x * b.x + a.y * b.y; }

KERNEL route_deviations(float* deviations, const float2* fixes, const float2* route, int legs) {
  float2 fix = fixes[thread_x()];
  float nearest = 1e30f;
  for (int i = 0; i < legs; i++) {
    float2 leg = difference(route[i + 1], route[i]), offset = difference(fix, route[i]);
    float t = __saturatef(__fdividef(dot(offset, leg), dot(leg, leg)));
    float2 miss = difference(offset, {t * leg.x, t * leg.y});
    nearest = fminf(nearest, dot(miss, miss));
  }
  deviations[thread_x()] = nearest;
}

// A ring road of 256 cells, one bit to a cell.
KERNEL ring_roads(unsigned* next, const unsigned* roads, int steps) {
  constexpr int WORDS = 8;
  unsigned road[WORDS];
  for (int w = 0; w < WORDS; w++) road[w] = roads[w * grid_threads() + thread_x()];
#pragma unroll 4
  for (int step = 0; step < steps; step++) {
    unsigned moved[WORDS];
#pragma unroll
    for (int w = 0; w < WORDS; w++) {
      unsigned behind = __funnelshift_l(road[(w + WORDS - 1) % WORDS], road[w], 1);
      unsigned ahead = __funnelshift_r(road[w], road[(w + 1) % WORDS], 1);
      moved[w] = (road[w] & ahead) | (~road[w] & behind);
    }
#pragma unroll
    for (int w = 0; w < WORDS; w++) road[w] = moved[w];
  }
  for (int w = 0; w < WORDS; w++) next[w * grid_threads() + thread_x()] = road[w];
}

KERNEL reorder_manifests(uint4* __restrict__ sorted, const uint4* manifests, const int* places) {
  int first = thread_x() / 32 * 2;
  uint4 a = manifests[first * 32 + lane_id()], b = manifests[(first + 1) * 32 + lane_id()];
  int place_a = places[first], place_b = places[first + 1];
  sorted[place_a * 32 + lane_id()] = a;
  sorted[place_b * 32 + lane_id()] = b;
}

// Newton-Schulz steps toward the nearest rotation: x = x (1.5 I - 0.5 x'x).
KERNEL nearest_rotations(float* rotations, const float* matrices, int steps) {
  float x[3][3];
  for (int i = 0; i < 9; i++) x[i / 3][i % 3] = matrices[i * grid_threads() + thread_x()] / 3;
#pragma unroll 2
  for (int step = 0; step < steps; step++) {
    float factor[3][3];
    for (int i = 0; i < 3; i++)
      for (int j = i; j < 3; j++) {
        float gram = x[0][i] * x[0][j] + x[1][i] * x[1][j] + x[2][i] * x[2][j];
        factor[i][j] = factor[j][i] = i == j ? 1.5f - 0.5f * gram : -0.5f * gram;
      }
    for (int i = 0; i < 3; i++) {
      float a = x[i][0], b = x[i][1], c = x[i][2];
      for (int j = 0; j < 3; j++) x[i][j] = a * factor[0][j] + b * factor[1][j] + c * factor[2][j];
    }
  }
  for (int i = 0; i < 9; i++) rotations[i * grid_threads() + thread_x()] = x[i / 3][i % 3];
}
