// The peers: cuBLASLt on FP8 operands, through the loader of the bf16 peer.
#include "../../gemm/peers/cublas.cpp"

namespace {

// From cublasLt.h, cublas_api.h and library_types.h.
constexpr int REAL_E4M3 = 28, NOT_SUPPORTED = 15;
constexpr int ATTRIBUTE_A_SCALES = 17, ATTRIBUTE_B_SCALES = 18, ATTRIBUTE_FAST_ACCUMULATION = 25;
constexpr int ATTRIBUTE_A_SCALE_MODE = 31, ATTRIBUTE_B_SCALE_MODE = 32;
constexpr int SCALES_1X128 = 4, SCALES_128X128 = 5;

template <class Value>
int set(void* operation, int attribute, Value value) {
  return call("cublasLtMatmulDescSetAttribute", operation, attribute, &value, sizeof value);
}

// cuBLAS is column-major, so it computes c.T = b @ a.T. Its A is our b.
int describe_fp8(Problem& problem, uint64_t m, uint64_t n, uint64_t k, bool block_scales, bool promote) {
  TRY("cublasLtMatmulDescCreate", &problem.operation, COMPUTE_F32, REAL_F32);
  TRY("cublasLtMatrixLayoutCreate", &problem.a, REAL_E4M3, k, m, k);
  TRY("cublasLtMatrixLayoutCreate", &problem.b, REAL_E4M3, k, n, k);
  TRY("cublasLtMatrixLayoutCreate", &problem.c, REAL_BF16, n, m, n);
  if (int status = set(problem.operation, ATTRIBUTE_TRANSPOSE_A, TRANSPOSE)) return status;
  if (int status = set(problem.operation, ATTRIBUTE_FAST_ACCUMULATION, int8_t(!promote))) return status;
  if (!block_scales) return 0;
  // Versions before 12.9 refuse these.
  bool refused = set(problem.operation, ATTRIBUTE_A_SCALE_MODE, SCALES_128X128) ||
                 set(problem.operation, ATTRIBUTE_B_SCALE_MODE, SCALES_1X128);
  return refused ? UNAVAILABLE : 0;
}

int find_kernels(Problem& problem, void* handle, uint64_t workspace_bytes) {
  void* preference;
  TRY("cublasLtMatmulPreferenceCreate", &preference);
  TRY("cublasLtMatmulPreferenceSetAttribute", preference, PREFERENCE_WORKSPACE_BYTES,
      &workspace_bytes, sizeof workspace_bytes);
  int status = call("cublasLtMatmulAlgoGetHeuristic", handle, problem.operation, problem.b, problem.a,
                    problem.c, problem.c, preference, MOST_SUGGESTIONS, problem.suggestions, &problem.count);
  bool has_none = status == NOT_SUPPORTED || (status == 0 && problem.count == 0);
  return has_none ? UNAVAILABLE : status;
}

}  // namespace

// Runs the kernel that cuBLAS ranks at `suggestion`; 0 is the one that a plain call gets.
int scaled_matmul(const void* a, const void* b, const float* a_scales, const float* b_scales, void* c,
                  void* workspace, int workspace_bytes, int m, int n, int k, int block_scales,
                  int promote, int suggestion, void* stream) {
  if (!library()) return UNAVAILABLE;
  static void* handle = nullptr;
  static std::map<std::tuple<int, int, int, int, int>, Problem> problems;
  if (!handle) TRY("cublasLtCreate", &handle);
  Problem& problem = problems[{m, n, k, block_scales, promote}];
  if (problem.count == 0)
    if (int status = describe_fp8(problem, m, n, k, block_scales, promote)) return status;
  // The scales belong to the operation, and may lie elsewhere in each call.
  if (int status = set(problem.operation, ATTRIBUTE_A_SCALES, b_scales)) return status;
  if (int status = set(problem.operation, ATTRIBUTE_B_SCALES, a_scales)) return status;
  if (problem.count == 0)
    if (int status = find_kernels(problem, handle, workspace_bytes)) return status;
  float one = 1, zero = 0;
  return call("cublasLtMatmul", handle, problem.operation, &one, b, problem.b, a, problem.a, &zero,
              c, problem.c, c, problem.c, problem.suggestions[suggestion % problem.count].algorithm,
              workspace, size_t(workspace_bytes), stream);
}
