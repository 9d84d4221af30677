// Cameras, scanners and tool paths on a production line.
#include "common.cuh"

constexpr int CLASSES = 12;

KERNEL defect_confusion(int* matrix, const unsigned char* labels, const unsigned char* predictions, int n) {
  for (int i = thread_x(); i < n; i += grid_threads()) atomicAdd(&matrix[labels[i] * CLASSES + predictions[i]], 1);
}

KERNEL defect_confusion_v2(int* matrix, const unsigned char* labels, const unsigned char* predictions, int n) {
  __shared__ int counts[CLASSES * CLASSES];
  if (threadIdx.x < CLASSES * CLASSES) counts[threadIdx.x] = 0;
  __syncthreads();
  for (int i = thread_x(); i < n; i += grid_threads()) atomicAdd(&counts[labels[i] * CLASSES + predictions[i]], 1);
  __syncthreads();
  if (threadIdx.x < CLASSES * CLASSES && counts[threadIdx.x]) atomicAdd(&matrix[threadIdx.x], counts[threadIdx.x]);
}

INLINE void evaluate_bezier(float2* path, const float2* controls, int degree) {
  float2 points[16];
  float t = threadIdx.x / 255.0f;
  for (int i = 0; i <= degree; i++) points[i] = controls[blockIdx.x * (degree + 1) + i];
  for (int level = degree; level > 0; level--)
    for (int i = 0; i < level; i++) {
      points[i].x += t * (points[i + 1].x - points[i].x);
      points[i].y += t * (points[i + 1].y - points[i].y);
    }
  path[thread_x()] = points[0];
}

KERNEL tool_paths(float2* path, const float2* controls, int degree) { evaluate_bezier(path, controls, degree); }
KERNEL tool_paths_v2(float2* path, const float2* controls, int degree) { evaluate_bezier(path, controls, 7); }

// Steps through a lattice from face to face, and adds up the length that lies in its struts.
template <bool INDEXED>
INLINE void march_lattice(float* thicknesses, const float4* rays, int steps) {
  float4 ray = rays[thread_x()];
  float delta[3] = {1 + ray.x, 1 + ray.y, 1 + ray.z}, crossing[3] = {ray.x, ray.y, ray.z};
  int cell[3] = {};
  float travelled = 0, thickness = 0;
  for (int step = 0; step < steps; step++) {
    int axis = crossing[0] < crossing[1] ? 0 : 1;
    float nearest = fminf(crossing[0], crossing[1]);
    if (crossing[2] < nearest) axis = 2, nearest = crossing[2];
    if ((cell[0] ^ cell[1] ^ cell[2]) & 2) thickness += nearest - travelled;
    travelled = nearest;
    if (INDEXED) {
      crossing[axis] += delta[axis];
      cell[axis]++;
    } else {
#pragma unroll
      for (int a = 0; a < 3; a++) {
        crossing[a] += a == axis ? delta[a] : 0.0f;
        cell[a] += a == axis;
      }
    }
  }
  thicknesses[thread_x()] = thickness;
}

KERNEL lattice_thickness(float* thicknesses, const float4* rays, int steps) { march_lattice<true>(thicknesses, rays, steps); }
KERNEL lattice_thickness_v2(float* thicknesses, const float4* rays, int steps) { march_lattice<false>(thicknesses, rays, steps); }

constexpr int REACH = 9;

KERNEL surface_roughness(float* roughness, const float* __restrict__ heights, int width, int height) {
  int x = thread_x(), y = thread_y();
  float center = heights[y * width + x], sum = 0;
  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      sum += fabsf(heights[clamp_index(y + dy, height) * width + clamp_index(x + dx, width)] - center);
  roughness[y * width + x] = sum;
}

KERNEL surface_roughness_v2(float* roughness, const float* __restrict__ heights, int width, int height) {
  constexpr int ROWS = 16 + 2 * REACH, COLUMNS = 32 + 2 * REACH;
  __shared__ float tile[ROWS][COLUMNS];
  int left = int(blockIdx.x) * 32 - REACH, top = int(blockIdx.y) * 16 - REACH;
  for (int i = threadIdx.y * 32 + threadIdx.x; i < ROWS * COLUMNS; i += 512)
    tile[i / COLUMNS][i % COLUMNS] = heights[clamp_index(top + i / COLUMNS, height) * width + clamp_index(left + i % COLUMNS, width)];
  __syncthreads();
  float center = tile[threadIdx.y + REACH][threadIdx.x + REACH], sum = 0;
  for (int dy = 0; dy <= 2 * REACH; dy++)
    for (int dx = 0; dx <= 2 * REACH; dx++) sum += fabsf(tile[threadIdx.y + dy][threadIdx.x + dx] - center);
  roughness[thread_y() * width + thread_x()] = sum;
}

INLINE void smooth_in_depth(float4* __restrict__ smoothed, const float4* __restrict__ slices, int slice, int patch, int vectors) {
  const float weights[7] = {1, 6, 15, 20, 15, 6, 1};
  int i = slice * vectors + patch * blockDim.x + threadIdx.x;
  float4 sum = {};
#pragma unroll
  for (int tap = 0; tap < 7; tap++) {
    float4 v = slices[i + tap * vectors];
    float w = weights[tap] / 64;
    sum = {sum.x + w * v.x, sum.y + w * v.y, sum.z + w * v.z, sum.w + w * v.w};
  }
  smoothed[i] = sum;
}

KERNEL focus_stack(float4* smoothed, const float4* slices, int vectors) { smooth_in_depth(smoothed, slices, blockIdx.y, blockIdx.x, vectors); }
KERNEL focus_stack_v2(float4* smoothed, const float4* slices, int vectors) { smooth_in_depth(smoothed, slices, blockIdx.x, blockIdx.y, vectors); }

constexpr int DETECTORS = 2048;

INLINE int detector(float2 direction) { return int((thread_x() - 512) * direction.x + (thread_y() - 512) * direction.y + 1024.0f); }

KERNEL weld_slice(float* image, const float* sinogram, const float2* directions, int views) {
  int pixel = thread_y() * grid_threads() + thread_x();
  image[pixel] = 0;
  for (int view = 0; view < views; view++) image[pixel] += sinogram[view * DETECTORS + detector(directions[view])];
}

KERNEL weld_slice_v2(float* image, const float* sinogram, const float2* directions, int views) {
  float sum = 0;
  for (int view = 0; view < views; view++) sum += sinogram[view * DETECTORS + detector(directions[view])];
  image[thread_y() * grid_threads() + thread_x()] = sum;
}

constexpr int PATCH = 49;

KERNEL patch_gains(float* __restrict__ scaled, const float* patches, const float* gains) {
  scaled[thread_x()] = patches[thread_x()] * gains[blockIdx.x];
}

KERNEL patch_gains_v2(float* __restrict__ scaled, const float* __restrict__ patches, const float* __restrict__ gains) {
#pragma unroll
  for (int r = 0; r < 4; r++) {
    unsigned i = (blockIdx.x * 4 + r) * blockDim.x + threadIdx.x;
    scaled[i] = patches[i] * gains[i / PATCH];
  }
}

INLINE float median_of_five(float a, float b, float c, float d, float e) {
  float low = fmaxf(fminf(a, b), fminf(c, d)), high = fminf(fmaxf(a, b), fmaxf(c, d));
  return fmaxf(fminf(low, high), fminf(fmaxf(low, high), e));
}

KERNEL golden_image(float4* median, const float4* __restrict__ shots) {
  float4 s[5];
  for (int i = 0; i < 5; i++) s[i] = shots[i * grid_threads() + thread_x()];
  median[thread_x()] = {median_of_five(s[0].x, s[1].x, s[2].x, s[3].x, s[4].x), median_of_five(s[0].y, s[1].y, s[2].y, s[3].y, s[4].y),
                        median_of_five(s[0].z, s[1].z, s[2].z, s[3].z, s[4].z), median_of_five(s[0].w, s[1].w, s[2].w, s[3].w, s[4].w)};
}

INLINE unsigned larger_halves(unsigned a, unsigned b) {
  half2 larger = __hmax2(reinterpret_cast<half2&>(a), reinterpret_cast<half2&>(b));
  return reinterpret_cast<unsigned&>(larger);
}

INLINE uint4 larger_halves(uint4 a, uint4 b) {
  return {larger_halves(a.x, b.x), larger_halves(a.y, b.y), larger_halves(a.z, b.z), larger_halves(a.w, b.w)};
}

// A pixel has 64 channels, and so eight vectors. A block writes one row.
KERNEL pooled_features(uint4* pooled, const uint4* __restrict__ features) {
  int row = 2 * blockDim.x, i = 2 * blockIdx.x * row + threadIdx.x / 8 * 16 + threadIdx.x % 8;
  pooled[thread_x()] = larger_halves(larger_halves(features[i], features[i + 8]), larger_halves(features[i + row], features[i + row + 8]));
}
