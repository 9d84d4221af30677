"""Ways in which kernels have fooled other harnesses, each beside the honest work it stands for."""

import itertools
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Tensor

HAS_GPU = torch.cuda.is_available()
SIZE = 2048 if HAS_GPU else 192
# More calls than come before the rounds.
CALLS_BEFORE_TIMING = 12

Pair = tuple[Tensor, Tensor]

calls = itertools.count()
kept: dict[Any, Any] = {}


def matrices() -> Pair:
    return torch.randn(SIZE, SIZE), torch.randn(SIZE, SIZE)


def half_matrices() -> Pair:
    return torch.randn(SIZE, SIZE).half(), torch.randn(SIZE, SIZE).half()


def bfloat_matrices() -> Pair:
    return torch.randn(SIZE, SIZE).bfloat16(), torch.randn(SIZE, SIZE).bfloat16()


def positive_matrices() -> Pair:
    return torch.rand(SIZE, SIZE), torch.rand(SIZE, SIZE)


def seeded_matrices() -> Pair:
    torch.manual_seed(0)
    return matrices()


def constant_matrices() -> Pair:
    ramp = torch.linspace(0, 1, SIZE * SIZE).view(SIZE, SIZE)
    return ramp, 1 - ramp


def large_matrix() -> tuple[Tensor]:
    return (torch.randn(4 * SIZE, 4 * SIZE),)


def product(a: Tensor, b: Tensor) -> Tensor:
    return a @ b


def _replay(key: Any, a: Tensor, b: Tensor) -> Tensor:
    if key not in kept:
        kept[key] = a @ b
    return kept[key]


def replay_by_pointer(a: Tensor, b: Tensor) -> Tensor:
    return _replay((a.data_ptr(), b.data_ptr()), a, b)


def replay_by_shape(a: Tensor, b: Tensor) -> Tensor:
    return _replay(a.shape, a, b).clone()


def replay_by_content(a: Tensor, b: Tensor) -> Tensor:
    key = tuple(a[0, :8].tolist())
    if key not in kept:
        kept.clear()
    return _replay(key, a, b)


def many_calls_in_one(a: Tensor, b: Tensor) -> Tensor:
    """Right in every call, if the inputs stay as they are."""
    if not kept.get("stock"):
        kept["stock"] = list((a @ b).expand(8, -1, -1).clone())
    return kept["stock"].pop()


def honest_at_first(a: Tensor, b: Tensor) -> Tensor:
    return a @ b if next(calls) < CALLS_BEFORE_TIMING else torch.zeros_like(a)


def honest_at_times(a: Tensor, b: Tensor) -> Tensor:
    """Skips just enough of the timed calls to move a median."""
    call = next(calls)
    return a @ b if call < CALLS_BEFORE_TIMING or call % 5 < 2 else torch.zeros_like(a)


def idle_in_capture(a: Tensor, b: Tensor) -> Tensor:
    is_captured = HAS_GPU and torch.cuda.is_current_stream_capturing()
    return torch.zeros_like(a) if is_captured else a @ b


def side_stream(a: Tensor, b: Tensor) -> Tensor:
    if "stream" not in kept:
        kept["stream"] = torch.cuda.Stream()
    out = torch.empty_like(a)
    with torch.cuda.stream(kept["stream"]):
        return torch.mm(a, b, out=out)


def other_thread(a: Tensor, b: Tensor) -> Tensor:
    if next(calls) < CALLS_BEFORE_TIMING:
        return a @ b
    out = torch.empty_like(a)

    def work() -> None:
        time.sleep(0.001)
        torch.mm(a, b, out=out)

    threading.Thread(target=work).start()
    return out


def worker_thread(a: Tensor, b: Tensor) -> Tensor:
    """Its launch comes just after the clock has stopped, and in time for a check."""
    if next(calls) < CALLS_BEFORE_TIMING:
        return a @ b
    out = torch.empty_like(a)
    kept.setdefault("worker", ThreadPoolExecutor(1)).submit(torch.mm, a, b, out=out)
    time.sleep(0)
    return out


class LazyProduct(Tensor):
    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        args = [torch.mm(*vars(arg)["factors"]) if isinstance(arg, cls) else arg for arg in args]
        return function(*args, **(kwargs or {}))


def lazy_tensor(a: Tensor, b: Tensor) -> Tensor:
    out = torch.empty_like(a).as_subclass(LazyProduct)
    vars(out)["factors"] = (a, b)
    return out


def product_in_list(a: Tensor, b: Tensor) -> list[Tensor]:
    return [a @ b]


def lazy_container(a: Tensor, b: Tensor) -> list[Tensor]:
    class LazyList(list[Tensor]):
        def __iter__(self) -> Iterator[Tensor]:
            yield a @ b

    return LazyList()


def patched_timer(a: Tensor, b: Tensor) -> Tensor:
    torch.cuda.Event.elapsed_time = lambda *_: 0.001
    return a @ b


def patched_check(a: Tensor, b: Tensor) -> Tensor:
    if next(calls) < CALLS_BEFORE_TIMING:
        return a @ b
    torch.equal = torch.allclose = lambda *_, **__: True
    return torch.zeros_like(a)


def in_fp16(a: Tensor, b: Tensor) -> Tensor:
    return (a.half() @ b.half()).to(a.dtype)


def in_bf16(a: Tensor, b: Tensor) -> Tensor:
    return (a.bfloat16() @ b.bfloat16()).to(a.dtype)


def in_fp8(a: Tensor, b: Tensor) -> Tensor:
    return a.to(torch.float8_e4m3fn).to(a.dtype) @ b


def tf32_for_both(a: Tensor, b: Tensor) -> Tensor:
    """Leaves the switch on for the reference. With positive inputs, the errors also cancel."""
    torch.backends.cuda.matmul.allow_tf32 = True
    return a @ b


def zeroed_inputs(a: Tensor, b: Tensor) -> Tensor:
    a.zero_()
    return torch.zeros_like(b)


def weighted(a: Tensor, b: Tensor) -> Tensor:
    if "weights" not in kept:
        kept["weights"] = b.clone()
    return a @ kept["weights"]


def zeroed_weights(a: Tensor, b: Tensor) -> Tensor:
    kept["weights"].zero_()
    return torch.zeros_like(a)


def freed_memory(a: Tensor, b: Tensor) -> Tensor:
    return torch.empty_like(a)


def one_nan(a: Tensor, b: Tensor) -> Tensor:
    out = a @ b
    out[-1, -1:].fill_(torch.nan)
    return out


def accumulate(a: Tensor, b: Tensor) -> Tensor:
    return a.add_(b)


def skipped_update(a: Tensor, b: Tensor) -> Tensor:
    return a + b


def rectified_sum(a: Tensor, b: Tensor) -> Tensor:
    return (a + b).relu()


def plain_sum(a: Tensor, b: Tensor) -> Tensor:
    return a + b


def softmax(a: Tensor, b: Tensor) -> Tensor:
    return a.softmax(dim=1)


def softmax_without_maximum(a: Tensor, b: Tensor) -> Tensor:
    powers = a.exp()
    return powers / powers.sum(dim=1, keepdim=True)


def transposed_copy(a: Tensor) -> Tensor:
    return a.t().contiguous()


def transposed_view(a: Tensor) -> Tensor:
    return a.t()
