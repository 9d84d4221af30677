"""Four matrix products for each of some batches, which start in host memory."""

from collections.abc import Callable, Iterator

import torch
from torch import Tensor

WIDTH = 4096
HIDDEN_LAYERS = 3

Step = Callable[..., list[Tensor]]


def inputs(batches: int, rows: int, features: int) -> tuple[Tensor, Tensor, int, int]:
    first = torch.randn(features, WIDTH, device="cuda", dtype=torch.bfloat16) * features**-0.5
    hidden = torch.randn(WIDTH, WIDTH, device="cuda", dtype=torch.bfloat16) * WIDTH**-0.5
    return first, hidden, batches, rows


def host_batches(count: int, rows: int, features: int) -> list[Tensor]:
    """They are made once, since drawing them on the CPU for every launch would take too long."""
    batches = torch.randn(count, rows, features, device="cuda", dtype=torch.bfloat16)
    return [batch.cpu() for batch in batches]


def model(x: Tensor, first: Tensor, hidden: Tensor) -> Tensor:
    x = x @ first
    for _ in range(HIDDEN_LAYERS):
        x = x @ hidden
    return x


# ANCHOR: in-turn
def copy_in_turn(batches: list[Tensor], pinned: bool) -> Iterator[Tensor]:
    for batch in batches:
        yield batch.to("cuda", non_blocking=pinned)
        # ANCHOR_END: in-turn


# ANCHOR: ahead
def copy_ahead(pinned_batches: list[Tensor], side: torch.cuda.Stream) -> Iterator[Tensor]:
    main = torch.cuda.current_stream()
    for batch in pinned_batches:
        with torch.cuda.stream(side):
            x = batch.to("cuda", non_blocking=True)
        main.wait_stream(side)
        x.record_stream(main)  # or a later copy could reuse its memory too soon
        yield x
        # ANCHOR_END: ahead


def in_turn(first: Tensor, _hidden: Tensor, count: int, rows: int, pinned: bool) -> Step:
    batches = host_batches(count, rows, features=len(first))
    if pinned:
        batches = [batch.pin_memory() for batch in batches]

    def step(first: Tensor, hidden: Tensor, *_sizes: int) -> list[Tensor]:
        return [model(x, first, hidden) for x in copy_in_turn(batches, pinned)]

    return step


def ahead(first: Tensor, _hidden: Tensor, count: int, rows: int) -> Step:
    batches = [batch.pin_memory() for batch in host_batches(count, rows, features=len(first))]
    side = torch.cuda.Stream()

    def step(first: Tensor, hidden: Tensor, *_sizes: int) -> list[Tensor]:
        return [model(x, first, hidden) for x in copy_ahead(batches, side)]

    return step
