// The peer: cuBLASLt, with the bias in its own epilogue.
#include "../../gemm/peers/cublas.cpp"

namespace {

// From cublasLt.h.
constexpr int ATTRIBUTE_EPILOGUE = 7, ATTRIBUTE_BIAS_POINTER = 8;
constexpr uint32_t EPILOGUE_BIAS = 4;

int set_bias(Problem& problem, const void* bias) {
  return call("cublasLtMatmulDescSetAttribute", problem.operation, ATTRIBUTE_BIAS_POINTER, &bias,
              sizeof bias);
}

// Asks for suggestions again, since not every kernel of the plain product can add a bias.
int fuse_bias(Problem& problem, void* handle, const void* bias, uint64_t workspace_bytes) {
  void* preference;
  TRY("cublasLtMatmulDescSetAttribute", problem.operation, ATTRIBUTE_EPILOGUE, &EPILOGUE_BIAS,
      sizeof EPILOGUE_BIAS);
  if (int status = set_bias(problem, bias)) return status;
  TRY("cublasLtMatmulPreferenceCreate", &preference);
  TRY("cublasLtMatmulPreferenceSetAttribute", preference, PREFERENCE_WORKSPACE_BYTES,
      &workspace_bytes, sizeof workspace_bytes);
  TRY("cublasLtMatmulAlgoGetHeuristic", handle, problem.operation, problem.b, problem.a, problem.c,
      problem.c, preference, MOST_SUGGESTIONS, problem.suggestions, &problem.count);
  return problem.count == 0;
}

}  // namespace

int matmul_with_bias(const void* x, const void* w, const void* bias, void* y, void* workspace,
                     int workspace_bytes, int m, int n, int k, int suggestion, void* stream) {
  if (!library()) return UNAVAILABLE;
  static void* handle = nullptr;
  static std::map<std::tuple<int, int, int>, Problem> problems;
  if (!handle) TRY("cublasLtCreate", &handle);
  Problem& problem = problems[{m, n, k}];
  if (problem.count == 0) {
    if (int status = problem.describe(handle, m, n, k, workspace_bytes)) return status;
    if (int status = fuse_bias(problem, handle, bias, workspace_bytes)) return status;
  }
  if (int status = set_bias(problem, bias)) return status;
  float one = 1, zero = 0;
  return call("cublasLtMatmul", handle, problem.operation, &one, w, problem.b, x, problem.a, &zero,
              y, problem.c, y, problem.c, problem.suggestions[suggestion % problem.count].algorithm,
              workspace, size_t(workspace_bytes), stream);
}
