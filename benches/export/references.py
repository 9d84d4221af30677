"""Every config of every variant against its workload's fp64 reference."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from behaviour import check_graph, small_sample
from cases import Sizes

RANDOM_SHAPES = 60


def configs_of(package: Any) -> Iterator[tuple[str, str, Callable[..., torch.Tensor]]]:
    """Each with its variant's name, and its own."""
    for name, variant in package.EXPERIMENT.variants.items():
        for config in range(len(variant.function["configs"])):
            yield name, f"{name}, config {config}", partial(variant, config=config)


def agree_at(sizes: Sizes, package: Any) -> str:
    """Launched from the host, and from a graph."""
    sample = small_sample(package, **sizes)
    ran, refused = 0, set()
    for variant, name, function in configs_of(package):
        try:
            accuracy = sample.accuracy(function(*sample.arguments), variant)
        except package.UnsupportedError as error:
            refused.add(str(error))
            continue
        assert accuracy.passes, f"{name}: {accuracy}"
        check_graph(function, sample, variant)
        ran += 1
    assert ran > 0, refused
    return "; ".join([f"{ran} configs right", *sorted(refused)])


def random_size(listed: list[int], draw: random.Random) -> int:
    """Tiny, anything up to twice the checked sizes, or that as a multiple of 8."""
    if max(listed) <= 1:
        return draw.choice(listed)  # it may be a flag
    size = draw.randint(1, 2 * max(listed))
    return draw.choice([draw.randint(1, 9), size, size + -size % 8, size + -size % 8])


def agree_at_random_shapes(package: Any) -> str:
    """A kernel must be right at each, or refuse it."""
    checks = [shape["sizes"] for shape in package.EXPERIMENT.description["shapes"].values()][:2]
    draw = random.Random(0)
    right, refused, wrong = 0, 0, []
    for _ in range(RANDOM_SHAPES):
        sizes = {name: random_size([check[name] for check in checks], draw) for name in checks[0]}
        sample = small_sample(package, **sizes)
        if not sample.expected.isfinite().all():
            continue  # no problem has these sizes, such as more new tokens than cached ones
        for variant, name, function in configs_of(package):
            try:
                out = function(*sample.arguments).fill_(torch.nan)
            except package.UnsupportedError:
                refused += 1
                continue
            accuracy = sample.accuracy(function(*sample.arguments, out=out), variant)
            if accuracy.passes:
                right += 1
            else:
                wrong.append(f"{name} at {sizes}: {accuracy}")
    assert right > 0 and not wrong, "\n".join([f"{right} right, {len(wrong)} wrong", *wrong[:12]])
    return f"{right} calls right and {refused} refused at random shapes"
