// Policies, claims and portfolios.
#include "common.cuh"

KERNEL worst_losses(float* __restrict__ worst, const float* __restrict__ losses, int years, int policies) {
  int policy = thread_x() / 32;
  float largest = 0;
  for (int year = lane_id(); year < years; year += 32) largest = fmaxf(largest, losses[(blockIdx.y * years + year) * policies + policy]);
  for (int offset = 16; offset > 0; offset /= 2) largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, offset));
  if (lane_id() == 0) worst[blockIdx.y * policies + policy] = largest;
}

KERNEL worst_losses_v2(float* __restrict__ worst, const float* __restrict__ losses, int years, int policies) {
  int policy = thread_x();
  float largest = 0;
#pragma unroll 8
  for (int year = 0; year < years; year++) largest = fmaxf(largest, losses[(blockIdx.y * years + year) * policies + policy]);
  worst[blockIdx.y * policies + policy] = largest;
}

constexpr int AGES = 128;
__constant__ float mortality[AGES];

INLINE float annuity(const float* rates, int age, int years) {
  float alive = 1, value = 0;
  for (int year = 0; year < years; year++) {
    alive *= 0.97f * (1 - rates[age + year]);
    value += alive;
  }
  return value;
}

KERNEL annuity_values(float* values, const int* ages, const float* table, int years) {
  values[thread_x()] = annuity(mortality, ages[thread_x()], years);
}

KERNEL annuity_values_v2(float* values, const int* ages, const float* table, int years) {
  __shared__ float rates[AGES];
  if (threadIdx.x < AGES) rates[threadIdx.x] = table[threadIdx.x];
  __syncthreads();
  values[thread_x()] = annuity(rates, ages[thread_x()], years);
}

constexpr int FACTORS = 10;
__constant__ unsigned levels[FACTORS];

INLINE float premium(unsigned cell, const unsigned* counts) {
  unsigned points = 0;
#pragma unroll
  for (int factor = 0; factor < FACTORS; factor++) {
    points += cell % counts[factor] * (3 * factor + 2);
    cell /= counts[factor];
  }
  return 200.0f + 1.5f * points;
}

KERNEL tariff_cells(float* premiums, int cells) {
  for (int cell = thread_x(); cell < cells; cell += grid_threads()) premiums[cell] = premium(cell, levels);
}

KERNEL tariff_cells_v2(float* premiums, int cells) {
  const unsigned known_levels[FACTORS] = {3, 5, 6, 7, 5, 9, 3, 7, 11, 5};
  for (int cell = thread_x(); cell < cells; cell += grid_threads()) premiums[cell] = premium(cell, known_levels);
}

constexpr int RATINGS = 64;

// A thread computes its 16 outputs in groups of R x R.
template <int R>
INLINE void square_migrations(float* powers, const float* matrices, int squarings) {
  __shared__ __align__(16) float buffers[2][RATINGS][RATINGS];
  constexpr int SIZE = RATINGS * RATINGS, ACROSS = RATINGS / R;
  for (int i = threadIdx.x; i < SIZE; i += 256) buffers[0][i / RATINGS][i % RATINGS] = matrices[blockIdx.x * SIZE + i];
  __syncthreads();
  for (int s = 0; s < squarings; s++) {
    auto& from = buffers[s % 2];
#pragma unroll 1
    for (unsigned group = threadIdx.x; group < ACROSS * ACROSS; group += 256) {
      int row = group / ACROSS * R, column = group % ACROSS * R;
      float sum[R][R] = {};
#pragma unroll 16
      for (int k = 0; k < RATINGS; k++)
        for (int i = 0; i < R; i++)
          for (int j = 0; j < R; j++) sum[i][j] += from[row + i][k] * from[k][column + j];
      for (int i = 0; i < R; i++)
        for (int j = 0; j < R; j++) buffers[1 - s % 2][row + i][column + j] = sum[i][j];
    }
    __syncthreads();
  }
  for (int i = threadIdx.x; i < SIZE; i += 256) powers[blockIdx.x * SIZE + i] = buffers[squarings % 2][i / RATINGS][i % RATINGS];
}

KERNEL rating_migrations(float* powers, const float* matrices, int squarings) { square_migrations<1>(powers, matrices, squarings); }
KERNEL rating_migrations_v2(float* powers, const float* matrices, int squarings) { square_migrations<4>(powers, matrices, squarings); }

constexpr int ASSETS = 128;

INLINE float tree_total(float value) {
  __shared__ float terms[ASSETS];
  terms[threadIdx.x] = value;
  __syncthreads();
  for (int width = blockDim.x / 2; width > 0; width /= 2) {
    if (threadIdx.x < width) terms[threadIdx.x] += terms[threadIdx.x + width];
    __syncthreads();
  }
  value = terms[0];
  __syncthreads();
  return value;
}

INLINE float shuffled_total(float value) {
  __shared__ float4 sums;
  value = warp_sum(value);
  if (lane_id() == 0) (&sums.x)[threadIdx.x / 32] = value;
  __syncthreads();
  float4 all = sums;
  __syncthreads();
  return all.x + all.y + all.z + all.w;
}

template <float TOTAL(float)>
INLINE void project_to_simplex(float* weights, const float* scores, int rounds) {
  float score = scores[thread_x()], low = -1, high = 1;
  for (int i = 0; i < rounds; i++) {
    float level = 0.5f * (low + high);
    bool too_much = TOTAL(fmaxf(score - level, 0.0f)) > 1;
    low = too_much ? level : low;
    high = too_much ? high : level;
  }
  weights[thread_x()] = fmaxf(score - low, 0.0f);
}

KERNEL portfolio_weights(float* weights, const float* scores, int rounds) { project_to_simplex<tree_total>(weights, scores, rounds); }
KERNEL portfolio_weights_v2(float* weights, const float* scores, int rounds) { project_to_simplex<shuffled_total>(weights, scores, rounds); }

constexpr int CASH_FLOWS = 120;
__constant__ double cash_flows[CASH_FLOWS];

// Horner's rule that carries the rounding error of every product and sum.
KERNEL present_values(double* values, const double* discounts) {
  double discount = discounts[thread_x()], sum = 0, error = 0;
#pragma unroll
  for (int i = 0; i < CASH_FLOWS; i++) {
    double product = __dmul_rn(sum, discount), product_error = fma(sum, discount, -product);
    sum = __dadd_rn(product, cash_flows[i]);
    double added = sum - product;
    error = fma(error, discount, product_error + ((product - (sum - added)) + (cash_flows[i] - added)));
  }
  values[thread_x()] = sum + error;
}

INLINE float ceded(float loss, float retention, float limit) { return fminf(fmaxf(loss - retention, 0.0f), limit); }

KERNEL layer_losses(float4* __restrict__ layers, const float4* losses, const float2* terms) {
  int i = blockIdx.y * grid_threads() + thread_x();
  float4 loss = losses[i];
  float2 term = terms[blockIdx.y];
  layers[i] = {ceded(loss.x, term.x, term.y), ceded(loss.y, term.x, term.y), ceded(loss.z, term.x, term.y), ceded(loss.w, term.x, term.y)};
}
