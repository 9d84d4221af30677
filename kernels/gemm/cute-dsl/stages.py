"""Shared memory, which each launch divides into as many stages as its tile allows."""

from typing import NamedTuple

import cutlass
from cutlass import BFloat16, Boolean, Int32, Int64, Uint8, cute
from integers import select
from tile_shape import TileShape

BF16_BYTES = 2
SHARED_BYTES = 226 * 1024  # what a block can have, less 1 KiB for the barriers
STORE_SLOT_BYTES = 64 * 64 * BF16_BYTES  # what one TMA store of the epilogue reads
MOST_STAGES = 12
ENOUGH_STAGES = 4


class Plan(NamedTuple):
    """The left operand's stages come first, then the right's. The epilogue has the end."""

    tile_n: Int32
    stages: Int32
    store_slots: Int32  # for each consumer


def make_plan(shape: TileShape, tile_n: Int32, one_tile: Boolean) -> Plan:
    """A block's last tile is stored through the stages, so with `one_tile` it needs no slots."""
    stage_bytes = (shape.tile_m + tile_n) * shape.tile_k * BF16_BYTES
    slot_bytes = shape.consumers * STORE_SLOT_BYTES
    with_none, with_one, with_two = [
        (SHARED_BYTES - slots * slot_bytes) // stage_bytes for slots in range(3)
    ]
    fitting = select(one_tile, with_none, select(with_two >= ENOUGH_STAGES, with_two, with_one))
    stages = cutlass.min(fitting, MOST_STAGES)
    return Plan(tile_n, stages, (SHARED_BYTES - stages * stage_bytes) // slot_bytes)


class Position(NamedTuple):
    """A stage of the pipeline, and the phase of its barriers."""

    stage: Int32
    phase: Int32

    def advanced(self, stages: Int32) -> "Position":
        wraps = self.stage == stages - 1
        return Position(select(wraps, 0, self.stage + 1), self.phase ^ Int32(wraps))


class Stages(NamedTuple):
    plan: Plan
    warp: Int32  # this one's index in its warpgroup
    left: Int32  # addresses in shared memory
    right: Int32
    full: cute.Pointer  # an mbarrier for each stage
    empty: cute.Pointer


def shared_pointer(address: Int32) -> cute.Pointer:
    return cute.make_ptr(BFloat16, address, cute.AddressSpace.smem, assumed_align=1024)


@cute.jit
def init_barriers(barriers: cute.Pointer, arrivals: Int32) -> None:
    with cute.arch.elect_one():
        for stage in cutlass.range_constexpr(MOST_STAGES):
            cute.arch.mbarrier_init(barriers + stage, arrivals)


@cute.jit
def make_stages(
    shape: cutlass.Constexpr[TileShape],
    allocator: cutlass.Constexpr,
    plan: Plan,
    warp_index: Int32,
) -> Stages:
    left = allocator.allocate_array(Uint8, SHARED_BYTES, byte_alignment=1024).toint()
    full = allocator.allocate_array(Int64, MOST_STAGES, byte_alignment=8)
    empty = allocator.allocate_array(Int64, MOST_STAGES, byte_alignment=8)
    if warp_index == 0:
        init_barriers(full, Int32(1))
        init_barriers(empty, Int32(shape.consumers))
    right = left + plan.stages * (shape.tile_m * shape.tile_k * BF16_BYTES)
    return Stages(plan, warp_index & 3, left, right, full, empty)


@cute.jit
def release(stages: Stages, stage: Int32) -> None:
    """One thread of each consumer arrives to free a stage."""
    if stages.warp == 0:
        with cute.arch.elect_one():
            cute.arch.mbarrier_arrive(stages.empty + stage)
