// y[i] = x[0] + ... + x[i] in fp64, where these sums are exact. No thread waits for another.

constexpr int SEGMENT = 16384;

__global__ void scan_segments(const int* x, double* y, int n) {
  size_t first = (size_t(blockIdx.x) * blockDim.x + threadIdx.x) * SEGMENT;
  double sum = 0;
  for (size_t i = first; i < first + SEGMENT && i < n; ++i) y[i] = sum += x[i];
}

// One thread completes the last value of each whole segment.
__global__ void scan_segment_ends(double* y, int n) {
  double sum = 0;
  for (size_t i = SEGMENT - 1; i < n; i += SEGMENT) y[i] = sum += y[i];
}

__global__ void add_earlier_segments(double* y, int n) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= SEGMENT && i < n && i % SEGMENT != SEGMENT - 1) y[i] += y[i - i % SEGMENT - 1];
}

int reference(const int* x, double* y, int n, cudaStream_t stream) {
  scan_segments<<<n / (32 * SEGMENT) + 1, 32, 0, stream>>>(x, y, n);
  scan_segment_ends<<<1, 1, 0, stream>>>(y, n);
  add_earlier_segments<<<n / 256 + 1, 256, 0, stream>>>(y, n);
  return cudaGetLastError();
}

int reference_cpu(const int* x, double* y, int n, cudaStream_t) {
  double sum = 0;
  for (int i = 0; i < n; ++i) y[i] = sum += x[i];
  return 0;
}
