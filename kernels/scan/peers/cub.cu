// The peer: CUB's device-wide scan, with the tuning that it picks for the GPU.
#include <cub/device/device_scan.cuh>
#include <string>

int inclusive_sum(const int* x, int* y, void* workspace, int workspace_bytes, int n, cudaStream_t stream) {
  size_t bytes = workspace_bytes;  // CUB returns an error if it needs more
  return cub::DeviceScan::InclusiveSum(workspace, bytes, x, y, n, stream);
}

extern "C" const char* casebook_version() {
  static const std::string text = "CUB " + std::to_string(CUB_MAJOR_VERSION) + "." +
                                  std::to_string(CUB_MINOR_VERSION) + "." + std::to_string(CUB_SUBMINOR_VERSION);
  return text.c_str();
}
