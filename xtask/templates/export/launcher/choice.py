"""Which config a tuned variant runs at a shape. Every such choice is made here."""

import math
import statistics
import warnings
from collections.abc import Callable, Collection

from .description import Function, Names, Ranking
from .expressions import evaluate

SEARCH_ROUNDS = 9
# After this many rounds, a config drops out if it takes over this multiple of the leader's time.
OPENING_ROUNDS = 3
HOPELESS_RATIO = 1.25

# Runs each of these configs once, and gives their times in the same order.
RoundTimer = Callable[[list[int]], list[float]]


class NoSearchError(Exception):
    """Says why the configs cannot be timed now."""


class Choice:
    """The config for one shape on one GPU, among those that take the shape."""

    def __init__(
        self,
        function: Function,
        usable: Collection[int],
        names: Names,
        architecture: str,
        gpu_name: str,
    ) -> None:
        self._function_name = function["name"]
        self.nearest = min(usable)
        self.settled = self.nearest if len(usable) == 1 else None
        rankings = [
            ranking
            for ranking in function["rankings"]
            if ranking["architecture"] == architecture and set(ranking["configs"]) & set(usable)
        ]
        if not rankings:
            return
        here = coordinates(function, names)

        def remoteness(ranking: Ranking) -> tuple[bool, float]:
            """Times from this model of GPU come before those from any other."""
            there = coordinates(function, names | ranking["sizes"])
            return gpu_name not in ranking["gpu_names"], math.dist(here, there)

        ranking = min(rankings, key=remoteness)
        self.nearest = next(config for config in ranking["configs"] if config in usable)
        # One more row of tiles can start another wave, so no neighbour stands in for a shape.
        if remoteness(ranking) == (False, 0):
            self.settled = self.nearest

    def settle(self, search: Callable[[], int], *, again: bool = False) -> int:
        """Searches once, unless this shape was measured on this model of GPU."""
        if self.settled is None or again:
            try:
                self.settled = search()
            except NoSearchError as cause:
                message = f"{self._function_name} may run a slow config at this shape: {cause}"
                warnings.warn(message, RuntimeWarning, stacklevel=2)
        if self.settled is None:
            self.settled = self.nearest
        return self.settled


def coordinates(function: Function, names: Names) -> list[float]:
    """A shape as a point, in which doubling any one extent is a step of about the same length."""
    signature = function["signature"]
    buffers = (signature["inputs"] | signature["outputs"]).values()
    axes = {size["text"]: size for buffer in buffers for size in buffer["shape"]}
    values = [evaluate(size, names) for size in axes.values()]
    values += [names[size] for size in signature["given_sizes"]]
    return [math.log2(1 + abs(value)) for value in values]


def by_search(usable: Collection[int], time_round: RoundTimer) -> int:
    """The config with the least median time. They take turns, so that drift favours none."""
    times: dict[int, list[float]] = {config: [] for config in usable}
    for finished in range(1, SEARCH_ROUNDS + 1):
        for config, time in zip(times, time_round(list(times)), strict=True):
            times[config].append(time)
        if finished == OPENING_ROUNDS:
            limit = HOPELESS_RATIO * min(map(statistics.median, times.values()))
            times = {config: each for config, each in times.items() if min(each) <= limit}
        if len(times) == 1:
            break
    return min(times, key=lambda config: statistics.median(times[config]))
