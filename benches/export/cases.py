"""The experiments that are exported, and the shapes at which they are checked. None is listed."""

Sizes = dict[str, int]

GEMMS = [
    *("gemm/best-cute", "gemm/best-cutile", "gemm/best-triton", "gemm/best-cutlass"),
    "gemm/any-shape-cute",
]
GEMM_SHAPES: list[Sizes] = [
    {"m": 3000, "n": 5000, "k": 3072},
    {"m": 16, "n": 4096, "k": 11008},
    {"m": 2304, "n": 2048, "k": 7168},
    {"m": 777, "n": 1000, "k": 72},
    {"m": 1, "n": 8, "k": 8},
]

ATTENTIONS = ["attention/best-cute", "attention/best-cutile", "attention/best-triton"]
ATTENTION_SHAPES: list[Sizes] = [
    {"batch": 2, "heads": 12, "seq": 3001, "causal": 1},
    {"batch": 3, "heads": 7, "seq": 1536, "causal": 0},
    {"batch": 5, "heads": 11, "seq": 77, "causal": 1},
    {"batch": 1, "heads": 1, "seq": 1, "causal": 0},
]

# One of each kind of launch. These sizes replace those of the workload's first check.
OTHERS: dict[str, Sizes] = {
    "self-test/healthy": {"n": 777_777},  # two streams, zeroed scratch, a C++ host function
    "sgemm/best-cuda": {"m": 500, "n": 388, "k": 99},  # a C++ kernel
    "gemm/descriptors-triton": {"m": 700, "n": 520, "k": 136},  # descriptors made in the kernel
    "gemm/cga-triton": {"m": 700, "n": 520, "k": 136},  # clusters
    "gemm/tma-loads-cutile": {"m": 700, "n": 520, "k": 136},  # 64-bit indices
    "layers/overlap-triton": {"n": 50_000},  # programmatic dependent launch
    "odd-gemm/padding-cutile": {"m": 333, "k": 130},  # prepared inputs
    "particles/layout": {"n": 5001, "used": 2, "fields": 5},  # variants that read other inputs
    "mla-decode/split-cute": {"b": 3, "h": 24, "s": 2, "t": 1500},  # several host functions
    "segment-sum/balance-cutile": {"segments": 96, "short": 100},  # an input of indices
    "varlen-attention/balance-cutile": {"batch": 6, "long": 4},  # a kernel that plans the next
    "srgb/table": {"n": 80_008},  # a `prepare` that has no input
    "fp8-gemm/recipes-triton": {"m": 260, "n": 384},  # FP8, and a reference for each recipe
    "w4a16-gemm/weights-cutile": {"m": 11, "n": 448},  # packed 4-bit integers
    "rms-norm/fusion-triton": {"rows": 19, "cols": 1504},  # a float, and two outputs
}

# These also run at random shapes. No size of theirs depends on another.
BEST = [
    *GEMMS,
    *ATTENTIONS,
    *("mla-decode/best-cute", "mla-decode/best-cutile", "mla-decode/best-triton"),
    *("sgemm/best-cuda", "softmax/best", "transpose/best", "copy/best"),
]

EXPERIMENTS = list(dict.fromkeys([*BEST, *OTHERS]))


def package_of(experiment: str) -> str:
    """Also the name of its folder."""
    return experiment.replace("/", "_").replace("-", "_")
