// Populations, habitats and field trials.
#include "common.cuh"

INLINE unsigned advance(unsigned& state) { return state = state * 1664525u + 1013904223u; }
INLINE float draw(unsigned& state) { return __uint_as_float(0x3f800000u | advance(state) >> 9) - 1.0f; }

constexpr int PLOTS = 32;

template <int THREAD_STRIDE, int PLOT_STRIDE>
INLINE void permute_plots(int* extremes, int rounds) {
  __shared__ int ranks[128 * PLOTS];
  int* own = ranks + threadIdx.x * THREAD_STRIDE;
  for (int i = 0; i < PLOTS; i++) own[i * PLOT_STRIDE] = i;
  unsigned state = mix_bits(thread_x());
  int largest = 0;
  for (int round = 0; round < rounds; round++) {
    int treated = 0;
    for (int i = PLOTS - 1; i >= PLOTS / 2; i--) {
      int j = __umulhi(advance(state), i + 1), picked = own[j * PLOT_STRIDE];
      own[j * PLOT_STRIDE] = own[i * PLOT_STRIDE];
      own[i * PLOT_STRIDE] = picked;
      treated += picked;
    }
    largest = max(largest, treated);
  }
  extremes[thread_x()] = largest;
}

KERNEL permutation_test(int* extremes, int rounds) { permute_plots<PLOTS, 1>(extremes, rounds); }
KERNEL permutation_test_v2(int* extremes, int rounds) { permute_plots<1, 128>(extremes, rounds); }

// Proposes a point of the unit square, and accepts about one in six.
INLINE bool propose_seed(unsigned& state, float& distance) {
  float x = draw(state), y = draw(state), level = draw(state);
  distance = x * x + y * y;
  return level < __expf(-4.5f * distance);
}

KERNEL seed_dispersal(float* spreads, int seeds) {
  unsigned state = mix_bits(thread_x());
  float sum = 0, distance;
  for (int seed = 0; seed < seeds; seed++) {
    while (!propose_seed(state, distance)) {}
    sum += distance;
  }
  spreads[thread_x()] = sum;
}

KERNEL seed_dispersal_v2(float* spreads, int seeds) {
  unsigned state = mix_bits(thread_x());
  float sum = 0, distance;
  for (int seed = 0; seed < seeds;) {
    bool accepted = propose_seed(state, distance);
    sum += accepted ? distance : 0.0f;
    seed += accepted;
  }
  spreads[thread_x()] = sum;
}

template <typename Literal>
INLINE void spread_infection(float* recovered, const float* contact_rates, int days) {
  float contact = contact_rates[thread_x()], susceptible = 0.99f, exposed = 0.01f, infectious = 0;
  for (int day = 0; day < days; day++) {
    float infections = contact * susceptible * infectious;
    susceptible -= infections;
    infectious = infectious * Literal(0.9) + exposed * Literal(0.2);
    exposed = exposed * Literal(0.8) + infections;
  }
  recovered[thread_x()] = 1.0f - susceptible - exposed - infectious;
}

KERNEL herd_outbreaks(float* recovered, const float* contact_rates, int days) { spread_infection<double>(recovered, contact_rates, days); }
KERNEL herd_outbreaks_v2(float* recovered, const float* contact_rates, int days) { spread_infection<float>(recovered, contact_rates, days); }

constexpr int MAX_LAG = 20;

KERNEL delayed_growth(float* sizes, const float* rates, int lag, int steps) {
  float history[MAX_LAG], size = 0.1f, rate = 0.05f * rates[thread_x()];
  for (int i = 0; i < lag; i++) history[i] = size;
  for (int step = 0, oldest = 0; step < steps; step++) {
    size += rate * size * (1.0f - history[oldest]);
    history[oldest] = size;
    oldest = oldest + 1 == lag ? 0 : oldest + 1;
  }
  sizes[thread_x()] = size;
}

// The lag is MAX_LAG, which divides `steps`.
KERNEL delayed_growth_v2(float* sizes, const float* rates, int, int steps) {
  float history[MAX_LAG], size = 0.1f, rate = 0.05f * rates[thread_x()];
#pragma unroll
  for (int i = 0; i < MAX_LAG; i++) history[i] = size;
  for (int step = 0; step < steps; step += MAX_LAG)
#pragma unroll
    for (int i = 0; i < MAX_LAG; i++) {
      size += rate * size * (1.0f - history[i]);
      history[i] = size;
    }
  sizes[thread_x()] = size;
}

KERNEL foraging_walks(float2* ends, int steps) {
  unsigned state = mix_bits(thread_x());
  float2 position = {}, velocity = {};
  for (int step = 0; step < steps; step++) {
    velocity.x = 0.9f * velocity.x - 0.01f * position.x + draw(state) - 0.5f;
    velocity.y = 0.9f * velocity.y - 0.01f * position.y + draw(state) - 0.5f;
    position.x += velocity.x;
    position.y += velocity.y;
  }
  ends[thread_x()] = position;
}

KERNEL __launch_bounds__(1024) climate_analogs(float* scores, const float4* sites, const float4* references, int site_count, int reference_count) {
  extern __shared__ float4 climates[];
  for (int i = threadIdx.x; i < reference_count; i += blockDim.x) climates[i] = references[i];
  __syncthreads();
  if (thread_x() >= site_count) return;
  float4 site = sites[thread_x()];
  float closest = 1e9f;
#pragma unroll 8
  for (int i = 0; i < reference_count; i++) {
    float4 other = climates[i];
    closest = fminf(closest, fabsf(site.x - other.x) + fabsf(site.y - other.y) + fabsf(site.z - other.z) + fabsf(site.w - other.w));
  }
  scores[thread_x()] = closest;
}

constexpr int PATCHES = 36;

INLINE void migrate(float* totals, const float* rates, int years) {
  float prey[PATCHES], hunters[PATCHES], rate = 0.02f * rates[thread_x()];
#pragma unroll
  for (int i = 0; i < PATCHES; i++) {
    prey[i] = 0.5f + rate * i;
    hunters[i] = 1.2f - rate * i;
  }
  for (int year = 0; year < years; year++)
#pragma unroll
    for (int i = 0; i < PATCHES; i++) {
      prey[i] += rate * (prey[(i + 1) % PATCHES] - prey[i] * hunters[i]);
      hunters[i] += rate * (prey[i] * hunters[i] - hunters[(i + 1) % PATCHES]);
    }
  float total = 0;
#pragma unroll
  for (int i = 0; i < PATCHES; i++) total += prey[i] + hunters[i];
  totals[thread_x()] = total;
}

KERNEL __launch_bounds__(320, 4) island_ring(float* totals, const float* rates, int years) { migrate(totals, rates, years); }
KERNEL __launch_bounds__(320) island_ring_v2(float* totals, const float* rates, int years) { migrate(totals, rates, years); }

// A block follows the grains of one row of `spans`: (source, first, end).
KERNEL pollen_escapes(int* escapes, const int3* spans, int steps) {
  int3 span = spans[blockIdx.x];
  int escaped = 0;
  for (int grain = span.y + threadIdx.x; grain < span.z; grain += blockDim.x) {
    unsigned state = mix_bits(grain);
    float height = 2.0f;
    for (int step = 0; step < steps; step++) height = fabsf(height + draw(state) - 0.51f);
    escaped += height > 2.0f;
  }
  escaped = warp_sum(escaped);
  if (lane_id() == 0) atomicAdd(escapes + span.x, escaped);
}

template <bool FAST>
INLINE void grow_stands(float* volumes, const float2* stands, int seasons) {
  float2 stand = stands[thread_x()];
  float volume = 0.05f + stand.x, capacity = 4.0f + stand.y;
  for (int season = 0; season < seasons; season++)
    volume += 0.02f * volume * (FAST ? __logf(__fdividef(capacity, volume)) : logf(capacity / volume));
  volumes[thread_x()] = volume;
}

KERNEL gompertz_stands(float* volumes, const float2* stands, int seasons) { grow_stands<false>(volumes, stands, seasons); }
KERNEL gompertz_stands_v2(float* volumes, const float2* stands, int seasons) { grow_stands<true>(volumes, stands, seasons); }

constexpr int SPECIES = 28;
__constant__ float competition[SPECIES * SPECIES];

INLINE void sum_competition(float* pressures, const int* species, const float* table, int neighbors) {
  const float* row = table + species[thread_x()] * SPECIES;
  float pressure = 0;
  for (int i = 1; i <= neighbors; i++) pressure += row[species[thread_x() + i]];
  pressures[thread_x()] = pressure;
}

KERNEL crowding(float* pressures, const int* species, const float*, int neighbors) { sum_competition(pressures, species, competition, neighbors); }

KERNEL crowding_v2(float* pressures, const int* species, const float* coefficients, int neighbors) {
  __shared__ float table[SPECIES * SPECIES];
  for (int i = threadIdx.x; i < SPECIES * SPECIES; i += blockDim.x) table[i] = coefficients[i];
  __syncthreads();
  sum_competition(pressures, species, table, neighbors);
}

// The state is the base-2 logarithm of each of four stocks.
KERNEL ricker_stocks(float4* stocks, const float4* rates, int years) {
  float4 rate = rates[thread_x()], stock = {0.1f, 0.1f, 0.1f, 0.1f};
  auto step = [](float logarithm, float growth) {
    float size;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(size) : "f"(logarithm));
    return logarithm + (3.0f + growth) * (1.0f - size);
  };
#pragma unroll 8
  for (int year = 0; year < years; year++)
    stock = {step(stock.x, rate.x), step(stock.y, rate.y), step(stock.z, rate.z), step(stock.w, rate.w)};
  stocks[thread_x()] = stock;
}

KERNEL allele_frequencies(float4* frequencies, const float4* advantages, int generations) {
  float4 s = advantages[thread_x()], p = {0.01f, 0.01f, 0.01f, 0.01f};
  auto step = [](float share, float advantage) { return fmaf(fmaf(-share, share, share), fmaf(-2.0f, share, advantage), share); };
#pragma unroll 16
  for (int i = 0; i < generations; i++) p = {step(p.x, s.x), step(p.y, s.y), step(p.z, s.z), step(p.w, s.w)};
  frequencies[thread_x()] = p;
}

// One warp compares two animals, whose 8,192 markers take two bits each.
KERNEL marker_mismatches(int* counts, const uint4* calves, const uint4* sires) {
  auto differing = [](unsigned bits) { return __popc((bits | bits >> 1) & 0x55555555u); };
  int pair = thread_x() / 32, count = 0;
#pragma unroll
  for (int i = 0; i < 4; i++) {
    uint4 a = calves[pair * 128 + i * 32 + lane_id()], b = sires[pair * 128 + i * 32 + lane_id()];
    count += differing(a.x ^ b.x) + differing(a.y ^ b.y) + differing(a.z ^ b.z) + differing(a.w ^ b.w);
  }
  count = __reduce_add_sync(~0u, count);
  if (lane_id() == 0) counts[pair] = count;
}

// A thread takes one row of a site's 4 x 4 matrix.
KERNEL stage_projection(float* next, const float4* matrices, const float4* stages) {
  float4 row = matrices[thread_x()], counts = stages[thread_x() / 4];
  next[thread_x()] = row.x * counts.x + row.y * counts.y + row.z * counts.z + row.w * counts.w;
}
