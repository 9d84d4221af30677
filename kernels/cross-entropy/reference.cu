// The cross-entropy of each row, and its gradient with respect to the logits, in fp64.
#include <cuda_bf16.h>

#include <cmath>

// A warp for each row. There is no shift by the maximum: fp64 has the range for these inputs.
extern "C" __global__ void reference(const __nv_bfloat16* logits, const int* targets, double* losses,
                                     double* gradient, int classes) {
  size_t row = blockIdx.x;
  logits += row * classes;
  gradient += row * classes;
  double sum = 0;
#pragma unroll 8
  for (int col = threadIdx.x; col < classes; col += 32) sum += exp(double(float(logits[col])));
  for (int lanes = 16; lanes > 0; lanes /= 2) sum += __shfl_xor_sync(~0u, sum, lanes);
  double log_sum = log(sum);
  int target = targets[row];
  if (threadIdx.x == 0) losses[row] = log_sum - float(logits[target]);
#pragma unroll 8
  for (int col = threadIdx.x; col < classes; col += 32)
    gradient[col] = exp(float(logits[col]) - log_sum) - (col == target);
}

int reference_cpu(const __nv_bfloat16* logits, const int* targets, double* losses, double* gradient,
                  int rows, int classes, cudaStream_t) {
  for (int row = 0; row < rows; ++row, logits += classes, gradient += classes) {
    double sum = 0;
    for (int col = 0; col < classes; ++col) sum += gradient[col] = std::exp(double(float(logits[col])));
    for (int col = 0; col < classes; ++col) gradient[col] /= sum;
    losses[row] = -std::log(gradient[targets[row]]);
    gradient[targets[row]] -= 1;
  }
  return 0;
}
