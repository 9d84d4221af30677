// Wind farms, meters and power devices.
#include "common.cuh"

INLINE float hat_weight(float temperature, int knot) { return fmaxf(0.0f, 1.0f - 0.25f * fabsf(31.0f * temperature - knot)); }

KERNEL load_features(float* features, const float* temperatures, int knots) {
  float temperature = temperatures[thread_x()];
  for (int knot = 0; knot < knots; knot++) features[thread_x() * knots + knot] = hat_weight(temperature, knot);
}

KERNEL load_features_v2(float* features, const float* temperatures, int knots) {
  float own = temperatures[thread_x()];
  int first = thread_x() - lane_id();
  for (int row = 0; row < 32; row++) {
    float temperature = __shfl_sync(~0u, own, row);
    for (int knot = lane_id(); knot < knots; knot += 32) features[(first + row) * knots + knot] = hat_weight(temperature, knot);
  }
}

constexpr int TURBINES = 96;

// `Literal` is the type in which the constants are written.
template <typename Literal>
INLINE void sum_wakes(float* deficits, const float2* sites, const float2* turbines) {
  __shared__ float2 farm[TURBINES];
  if (threadIdx.x < TURBINES) farm[threadIdx.x] = turbines[threadIdx.x];
  __syncthreads();
  float2 site = sites[thread_x()];
  float deficit = 0;
  for (int i = 0; i < TURBINES; i++) {
    float along = site.x - farm[i].x, across = site.y - farm[i].y;
    float profile = fmaxf(Literal(1.0) - Literal(12.3) * across * across, 0.0f);
    deficit += profile * profile * (Literal(0.4) - Literal(0.3) * along);
  }
  deficits[thread_x()] = deficit;
}

KERNEL wake_deficits(float* deficits, const float2* sites, const float2* turbines) { sum_wakes<double>(deficits, sites, turbines); }
KERNEL wake_deficits_v2(float* deficits, const float2* sites, const float2* turbines) { sum_wakes<float>(deficits, sites, turbines); }

template <typename Literal>
INLINE void sweep_gate(float* charges, const float* thresholds, int steps) {
  float threshold = thresholds[thread_x()], gate = 0, charge = 0;
  for (int i = 0; i < steps; i++, gate += 0.03125f) {
    float inversion = log(Literal(1.0) + exp((gate - threshold) * Literal(19.3)));
    charge += inversion * inversion;
  }
  charges[thread_x()] = charge;
}

KERNEL transistor_sweeps(float* charges, const float* thresholds, int steps) { sweep_gate<double>(charges, thresholds, steps); }
KERNEL transistor_sweeps_v2(float* charges, const float* thresholds, int steps) { sweep_gate<float>(charges, thresholds, steps); }

template <bool FAST>
INLINE void integrate_weibull(float* yields, const float2* climates, int bins) {
  float2 climate = climates[thread_x()];
  float inverse_scale = 0.1f + 0.1f * climate.x, shape = 1.5f + climate.y, speed = 3.0f, energy = 0;
  for (int i = 0; i < bins; i++, speed += 0.25f) {
    float ratio = speed * inverse_scale;
    float exceeded = FAST ? __expf(-__powf(ratio, shape)) : expf(-powf(ratio, shape));
    energy += exceeded * speed * speed;
  }
  yields[thread_x()] = energy;
}

KERNEL annual_yields(float* yields, const float2* climates, int bins) { integrate_weibull<false>(yields, climates, bins); }
KERNEL annual_yields_v2(float* yields, const float2* climates, int bins) { integrate_weibull<true>(yields, climates, bins); }

KERNEL feeder_totals(float* totals, const int* feeders, const float* readings) {
  atomicAdd(&totals[feeders[thread_x()]], readings[thread_x()]);
}

KERNEL feeder_totals_v2(float* totals, const int* feeders, const float* readings) {
  int feeder = feeders[thread_x()];
  float reading = readings[thread_x()];
  if (__all_sync(~0u, feeder == __shfl_sync(~0u, feeder, 0))) {
    reading = warp_sum(reading);
    if (lane_id() != 0) return;
  }
  atomicAdd(&totals[feeder], reading);
}

KERNEL regulation_mileage(float* mileage, const float* __restrict__ setpoints, int n) {
  float sum = 0;
  for (int i = thread_x(); i < n; i += grid_threads()) sum += fabsf(setpoints[i + 1] - setpoints[i]);
  sum = block_sum(sum);
  if (threadIdx.x == 0) atomicAdd(mileage, sum);
}

INLINE double next_charge(double charge, double current, double capacity) {
  return fmin(fmax(charge + (current - 0.5) * 0.01, 0.0), capacity);
}

KERNEL cell_charges(double2* __restrict__ next, const double2* charges, const double2* currents, const double2* capacities) {
  int i = thread_x();
  double2 charge = charges[i], current = currents[i], capacity = capacities[i];
  next[i] = {next_charge(charge.x, current.x, capacity.x), next_charge(charge.y, current.y, capacity.y)};
}

KERNEL overload_counts(int* counts, const float4* __restrict__ flows, const float* __restrict__ ratings) {
  constexpr int VECTORS = 512;
  int line = thread_x() / 32, count = 0;
  float rating = ratings[line];
#pragma unroll
  for (int i = 0; i < VECTORS / 32; i++) {
    float4 flow = flows[line * VECTORS + i * 32 + lane_id()];
    count += (flow.x > rating) + (flow.y > rating) + (flow.z > rating) + (flow.w > rating);
  }
  count = __reduce_add_sync(~0u, count);
  if (lane_id() == 0) counts[line] = count;
}

// Sixteen lanes share a block of 8 x 8, two to a row.
KERNEL block_jacobi(float* __restrict__ corrections, const float4* inverses, const float4* residuals) {
  float sums[4];
  int first = blockIdx.x * blockDim.x * 4 + threadIdx.x;
#pragma unroll
  for (int r = 0; r < 4; r++) {
    int i = first + r * blockDim.x;
    float4 a = inverses[i], x = residuals[i / 16 * 2 + i % 2];
    sums[r] = a.x * x.x + a.y * x.y + a.z * x.z + a.w * x.w;
  }
#pragma unroll
  for (int r = 0; r < 4; r++) {
    float sum = sums[r] + __shfl_xor_sync(~0u, sums[r], 1);
    if (threadIdx.x % 2 == 0) corrections[(first + r * blockDim.x) / 2] = sum;
  }
}

constexpr int CONDUCTORS = 1024;

// A charge is (x, y, squared height, strength).
KERNEL ground_potentials(float* potentials, const float2* probes, const float4* charges) {
  __shared__ float4 tile[CONDUCTORS];
  for (int i = threadIdx.x; i < CONDUCTORS; i += blockDim.x) tile[i] = charges[i];
  __syncthreads();
  float2 probe[4];
  float sum[4] = {};
  for (int r = 0; r < 4; r++) probe[r] = probes[thread_x() + r * grid_threads()];
#pragma unroll 8
  for (int i = 0; i < CONDUCTORS; i++) {
    float4 charge = tile[i];
#pragma unroll
    for (int r = 0; r < 4; r++) {
      float dx = probe[r].x - charge.x, dy = probe[r].y - charge.y, inverse;
      asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(fmaf(dx, dx, fmaf(dy, dy, charge.z))));
      sum[r] += charge.w * inverse;
    }
  }
  for (int r = 0; r < 4; r++) potentials[thread_x() + r * grid_threads()] = sum[r];
}
