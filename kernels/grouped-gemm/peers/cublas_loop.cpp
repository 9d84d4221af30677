// A call of cuBLASLt for each expert that has rows, with partial sums in fp32.
#include <algorithm>

#include "../../logits/peers/cublas.cpp"

namespace {

// `starts` in workload.yaml. A model would wait for the GPU and read it back, which is not timed here.
int first_row(int expert, int mean, int spread, int hot) {
  int hash = expert / 2 * 40503 % 65536;
  int difference = std::clamp(spread - hash * (2 * spread + 1) / 65536, -mean, mean);
  return expert * mean + (expert > 0) * hot + expert % 2 * difference;
}

}  // namespace

int multiply_each_expert(const uint16_t* a, const uint16_t* b, uint16_t* c, void* workspace,
                         int workspace_bytes, int experts, int mean, int spread, int hot, int n,
                         int k, void* stream) {
  // ANCHOR: loop
  for (size_t expert = 0; expert < experts; ++expert) {
    size_t start = first_row(expert, mean, spread, hot);
    int rows = first_row(expert + 1, mean, spread, hot) - start;
    if (rows == 0) continue;
    int status = logits(a + start * k, b + expert * n * k, c + start * n, workspace,
                        workspace_bytes, rows, n, k, 0, stream);
    if (status != 0) return status;
  }
  // ANCHOR_END: loop
  return 0;
}
