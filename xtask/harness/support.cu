// The harness's own kernels: inputs, comparison, and the state of the GPU before a timing.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <cstdint>
#include <type_traits>

using u64 = unsigned long long;

// In the order of `Dtype` in the Rust source.
enum Dtype { BF16, F16, F32, F64, I32, E4M3, E5M2, I8, U8, I4X2, U4X2 };

// Two 4-bit integers, the first in the low half.
struct Int4x2 { uint8_t bits; };
struct Uint4x2 { uint8_t bits; };

template <class T>
constexpr bool is_packed = std::is_same_v<T, Int4x2> || std::is_same_v<T, Uint4x2>;
template <class T>
constexpr bool is_narrow_integer = is_packed<T> || (std::is_integral_v<T> && sizeof(T) == 1);

#define FOR_EACH(index, count) \
  for (u64 index = u64{blockIdx.x} * blockDim.x + threadIdx.x; index < (count); index += u64{gridDim.x} * blockDim.x)

__device__ u64 mix(u64 x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

// Calls `work` with a value of the element type.
template <class Work>
__device__ void with_type(int dtype, Work work) {
  switch (dtype) {
    case BF16: return work(__nv_bfloat16{});
    case F16: return work(__half{});
    case F32: return work(float{});
    case F64: return work(double{});
    case I32: return work(int{});
    case E4M3: return work(__nv_fp8_e4m3{});
    case E5M2: return work(__nv_fp8_e5m2{});
    case I8: return work(int8_t{});
    case U8: return work(uint8_t{});
    case I4X2: return work(Int4x2{});
    case U4X2: return work(Uint4x2{});
    default: __trap();
  }
}

// `index` counts values, of which a packed element holds two.
template <class T>
__device__ double value_at(const T* elements, u64 index) {
  if constexpr (is_packed<T>) {
    int nibble = (elements[index / 2].bits >> (index % 2 * 4)) & 0xf;
    return std::is_same_v<T, Int4x2> ? (nibble ^ 8) - 8 : nibble;
  } else {
    return static_cast<double>(elements[index]);
  }
}

// Outputs are poisoned with all bits set, a NaN that arithmetic does not produce.
template <class T>
__device__ bool is_poison(const T* element) {
  auto bytes = reinterpret_cast<const unsigned char*>(element);
  for (int i = 0; i < sizeof(T); ++i)
    if (bytes[i] != 0xff) return false;
  return true;
}

template <class T>
__device__ void add_to(T* total, T mine) {
  for (int offset = 16; offset > 0; offset /= 2) mine += __shfl_down_sync(~0u, mine, offset);
  if (threadIdx.x % 32 == 0) atomicAdd(total, mine);
}

// Two normal values by Box-Muller. Zeros or small integers would draw less power and run faster.
__device__ float2 normal_pair(u64 bits) {
  float uniform = (static_cast<unsigned>(bits >> 40) + 1) * 0x1p-24f;
  float radius = sqrtf(fmaxf(-2.f * __logf(uniform), 0.f));
  float angle = (static_cast<unsigned>(bits & 0xffffff) * 0x1p-23f - 1.f) * 3.14159265f;
  return {radius * __cosf(angle), radius * __sinf(angle)};
}

// FP8 saturates at its largest finite value.
template <class T>
__device__ T rounded(float value) {
  return T(value);
}

template <>
__device__ int rounded(float value) {
  return __float2int_rn(value);
}

// It runs before every timed launch, so each thread stores 16 bytes at a time.
extern "C" __global__ void fill(void* data, int dtype, u64 count, u64 seed, float scale) {
  with_type(dtype, [&](auto type) {
    using T = decltype(type);
    constexpr int LENGTH = 16 / sizeof(T);
    struct alignas(16) Chunk { T values[LENGTH]; };
    FOR_EACH(index, (count + LENGTH - 1) / LENGTH) {
      u64 first = index * LENGTH;
      Chunk chunk;
#pragma unroll
      for (int i = 0; i < LENGTH; i += 2) {
        u64 bits = mix(mix(seed) + (first + i) * 0x9e3779b97f4a7c15);
        if constexpr (is_narrow_integer<T>) {  // uniform, since quantized values fill their range
          memcpy(chunk.values + i, &bits, 2);
        } else {
          float2 pair = normal_pair(bits);
          chunk.values[i] = rounded<T>(scale * pair.x);
          chunk.values[i + 1] = rounded<T>(scale * pair.y);
        }
      }
      if (first + LENGTH <= count) {
        static_cast<Chunk*>(data)[index] = chunk;
      } else {
#pragma unroll
        for (int i = 0; i < LENGTH; ++i)
          if (first + i < count) static_cast<T*>(data)[first + i] = chunk.values[i];
      }
    }
  });
}

extern "C" __global__ void sum_squares(const double* data, u64 count, double* total) {
  double mine = 0;
  FOR_EACH(index, count) mine += data[index] * data[index];
  add_to(total, mine);
}

extern "C" __global__ void rms_of_rows(const double* data, u64 rows, u64 length, double* rms) {
  FOR_EACH(row, rows) {
    double sum = 0;
    for (u64 i = row * length; i < (row + 1) * length; ++i) sum += data[i] * data[i];
    rms[row] = sqrt(sum / length);
  }
}

struct Comparison {
  double squared_error;
  u64 worst;  // the bits of a double that is not negative, which order as integers do
  u64 unwritten;
  u64 not_finite;
};

extern "C" __global__ void compare(const void* actual, int dtype, const double* expected, u64 count,
                                   double rms, u64 row_length, const double* row_rms, Comparison* result) {
  double squared_error = 0, worst = 0;
  u64 unwritten = 0, not_finite = 0;
  with_type(dtype, [&](auto type) {
    auto elements = static_cast<const decltype(type)*>(actual);
    FOR_EACH(index, count) {
      double value = value_at(elements, index);
      if (isfinite(value)) {
        double error = fabs(value - expected[index]);
        double scale = fabs(expected[index]) + (row_rms ? row_rms[index / row_length] : rms);
        squared_error += error * error;
        if (error > worst * scale) worst = error / scale;
      } else if (is_poison(elements + index)) {
        ++unwritten;
      } else {
        ++not_finite;
      }
    }
  });
  add_to(&result->squared_error, squared_error);
  add_to(&result->unwritten, unwritten);
  add_to(&result->not_finite, not_finite);
  atomicMax(&result->worst, static_cast<u64>(__double_as_longlong(worst)));
}

extern "C" __global__ void checksum(const uint8_t* data, u64 bytes, u64* total) {
  u64 mine = 0;
  FOR_EACH(index, bytes / 2) mine += mix(reinterpret_cast<const uint16_t*>(data)[index] + (index << 32));
  FOR_EACH(odd, bytes % 2) mine += mix(data[bytes - 1] + (bytes / 2 << 32));
  add_to(total, mine);
}

// From Ampere on, a kernel can mark lines as the last to be evicted, and those outlive a flush.
extern "C" __global__ void unpin(const char* data, u64 bytes) {
#if __CUDA_ARCH__ >= 800
  FOR_EACH(line, bytes / 128)
    asm volatile("applypriority.global.L2::evict_normal [%0], 128;" ::"l"(data + line * 128));
#endif
}

// Reads rather than writes: dirty lines would be written back during the kernel being timed.
extern "C" __global__ void evict(const uint4* zeros, u64 count, unsigned* never_written) {
  unsigned seen = 0;
  FOR_EACH(index, count) {
    uint4 chunk = zeros[index];
    seen |= chunk.x | chunk.y | chunk.z | chunk.w;
  }
  if (seen != 0) *never_written = seen;
}

// Keeps the stream busy while the host queues a launch, so that no gap is timed.
extern "C" __global__ void hold(u64 cycles) {
  long long start = clock64();
  while (static_cast<u64>(clock64() - start) < cycles) {}
}
