"""The stream-K scheduler: which tiles, and which k-tiles of each, a worker computes.

A worker is a thread block. The workers first take whole tiles in turn. The k-tiles of the remaining
tiles are then numbered from end to end, and cut into equal shares. With no such tiles this is a
persistent GEMM, and with a whole number of shares for each tile it is split-K.
"""

from typing import NamedTuple

import cutlass
from cutlass import Boolean, Int32
from integers import Divisor, make_divisor, select


class Segment(NamedTuple):
    """The k-tiles from `start` up to `stop` of one tile."""

    tile: Int32
    start: Int32
    stop: Int32


class Schedule(NamedTuple):
    """The same for every worker."""

    k_tiles: Divisor  # in one tile
    workers: Divisor
    whole_tiles: Int32
    split_k_tiles: Int32  # in all the other tiles together
    split_workers: Divisor  # how many share those: at least 1, and no more than they are
    slices: Int32  # the shares of each tile in split-K, and otherwise 1
    slice_workers: Divisor

    # ANCHOR: slice-order
    def share_of(self, worker: Int32) -> Int32:
        """In split-K, neighbours take one slice of different tiles, so they read the same data."""
        slice_index, split_tile = self.slice_workers.divide(worker)
        return select(slice_index < self.slices, split_tile * self.slices + slice_index, worker)

    # ANCHOR_END: slice-order

    # ANCHOR: share
    def share_start(self, share: Int32) -> Int32:
        """Each worker's share of the split k-tiles stops where the next share starts."""
        earlier = cutlass.min(share, self.split_workers.value)
        return self.split_workers.quotient(earlier * self.split_k_tiles)

    # ANCHOR_END: share


def make_schedule(
    tiles: Int32,
    k_tiles: Int32,
    workers: Int32,
    split_tiles: Int32,
    split_workers: Int32,
    slices: Int32,
) -> Schedule:
    return Schedule(
        make_divisor(k_tiles),
        make_divisor(workers),
        tiles - split_tiles,
        split_tiles * k_tiles,
        make_divisor(split_workers),
        slices,
        make_divisor(split_workers // slices),
    )


class Work(NamedTuple):
    """One worker's part of a schedule."""

    schedule: Schedule
    worker: Int32
    whole_tiles: Int32
    share: Int32
    start: Int32  # of the share, in k-tiles from the start of the first split tile
    stop: Int32
    first_split_tile: Int32
    last_split_tile: Int32

    def segment_count(self) -> Int32:
        split_tiles = self.last_split_tile - self.first_split_tile + 1
        return self.whole_tiles + select(self.start < self.stop, split_tiles, 0)

    # ANCHOR: segment
    def segment(self, index: Int32) -> Segment:
        """Whole tiles come first. The share is then taken from its last tile to its first."""
        k_tiles, workers = self.schedule.k_tiles.value, self.schedule.workers.value
        is_whole = index < self.whole_tiles
        split_tile = self.last_split_tile - (index - self.whole_tiles)
        return Segment(
            select(is_whole, self.worker + index * workers, self.schedule.whole_tiles + split_tile),
            select(is_whole, 0, cutlass.max(self.start - split_tile * k_tiles, 0)),
            select(is_whole, k_tiles, cutlass.min(self.stop - split_tile * k_tiles, k_tiles)),
        )

    # ANCHOR_END: segment

    def first_share(self) -> Int32:
        """The share that holds the first k-tile of this one's first tile."""
        schedule = self.schedule
        k_tile = self.first_split_tile * schedule.k_tiles.value
        return ((k_tile + 1) * schedule.split_workers.value - 1) // schedule.split_k_tiles

    def leaves_a_partial(self) -> Boolean:
        """Whether the share stops inside a tile, which a later worker then finishes."""
        tile_stop = (self.last_split_tile + 1) * self.schedule.k_tiles.value
        return (self.start < self.stop) & (self.stop < tile_stop)

    def needs_partials(self) -> Boolean:
        """Whether the share finishes a tile that an earlier worker began."""
        k_tiles = self.schedule.k_tiles.value
        tile_start = self.first_split_tile * k_tiles
        return (self.start > tile_start) & (self.stop >= tile_start + k_tiles)


def work_of(schedule: Schedule, worker: Int32) -> Work:
    rounded_up = schedule.whole_tiles - worker + schedule.workers.value - 1
    share = schedule.share_of(worker)
    start, stop = schedule.share_start(share), schedule.share_start(share + 1)
    return Work(
        schedule,
        worker,
        whole_tiles=schedule.workers.quotient(rounded_up),
        share=share,
        start=start,
        stop=stop,
        first_split_tile=schedule.k_tiles.quotient(start),
        last_split_tile=schedule.k_tiles.quotient(cutlass.max(stop - 1, 0)),
    )
