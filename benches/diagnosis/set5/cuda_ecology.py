"""Populations, habitats and field trials."""

import torch
from case import Launch, Pair, healthy, slow
from nvcc import Source, blocks
from tensors import int32s, multiprocessors, spans, uniform, zeros
from twins import twins

SOURCE = Source("ecology")


@slow("shared-bank-conflicts")
def permutation_test() -> Pair:
    """Fisher-Yates shuffles, with each thread's 32 ranks side by side in shared memory."""
    trials = 384_000
    extremes = zeros(trials, dtype=torch.int32)
    return twins(SOURCE, "permutation_test", trials // 128, 128, extremes, 10)


@slow("warp-divergence")
def seed_dispersal() -> Pair:
    """Rejection sampling, where a warp waits for its unluckiest lane at every sample."""
    trees = 512_000
    return twins(SOURCE, "seed_dispersal", trees // 128, 128, zeros(trees), 48, tolerance=1e-3)


@slow("accidental-fp64")
def herd_outbreaks() -> Pair:
    """An SEIR model in floats, whose three rates are written as double literals."""
    herds = 1_120_000
    data = (zeros(herds), uniform(herds), 180)
    return twins(SOURCE, "herd_outbreaks", herds // 224, 224, *data, tolerance=1e-4)


@slow("local-memory-arrays")
def delayed_growth() -> Pair:
    """A delayed logistic equation, whose ring of past values has a run-time length."""
    lakes = 768_000
    data = (zeros(lakes), uniform(lakes), 20, 400)
    return twins(SOURCE, "delayed_growth", lakes // 256, 256, *data, tolerance=1e-4)


@slow("underfilled-grid")
def foraging_walks() -> Pair:
    """Correlated random walks of 22,528 animals, which make 22 blocks of 1,024."""
    animals = 22_528
    ends = zeros(animals, 2)
    large, small = (
        SOURCE.kernel("foraging_walks", animals // block, block, ends, 8000) for block in (1024, 64)
    )
    return Pair(large, small, 1e-6)


@slow("wave-quantization")
def climate_analogs() -> Pair:
    """The closest reference climate, with a table that fills an SM and seven blocks too many."""
    sites, references = (multiprocessors() + 7) * 896, 9000
    data = (zeros(sites), uniform(sites, 4), uniform(references, 4), sites, references)
    two_waves, one_wave = (
        SOURCE.kernel(
            "climate_analogs", blocks(sites, block), block, *data, shared_bytes=16 * references
        )
        for block in (896, 1024)
    )
    return Pair(two_waves, one_wave, 1e-6)


@slow("register-spills")
def island_ring() -> Pair:
    """Two species on a ring of 36 islands, with launch bounds that leave 48 registers."""
    rings = 320_000
    data = (zeros(rings), uniform(rings), 60)
    return twins(SOURCE, "island_ring", rings // 320, 320, *data, tolerance=1e-4)


@slow("load-imbalance")
def pollen_escapes() -> Pair:
    """Random flights with a block for each source, where six sources shed 100 times more."""
    grains = [150_000 if source % 400 == 170 else 1000 + source % 997 for source in range(2400)]
    escapes = zeros(len(grains), dtype=torch.int32)
    whole, cut = (
        SOURCE.kernel("pollen_escapes", len(rows), 256, escapes, rows, 64, accumulates=True)
        for rows in (spans(grains, max(grains)), spans(grains, 2048))
    )
    return Pair(whole, cut, 0)


@slow("slow-math-functions")
def gompertz_stands() -> Pair:
    """The growth of forest stands, with a precise logarithm and quotient in each season."""
    stands = 1_536_000
    data = (zeros(stands), uniform(stands, 2), 120)
    return twins(SOURCE, "gompertz_stands", stands // 384, 384, *data, tolerance=1e-4)


@slow("divergent-constant-reads")
def crowding() -> Pair:
    """Competition along a transect, from a constant table indexed by both plants' species."""
    plants, neighbors = 512_000, 24
    table = uniform(28, 28)
    SOURCE.set_constant("competition", table)
    data = (zeros(plants), int32s(28, plants + neighbors), table, neighbors)
    return twins(SOURCE, "crowding", plants // 512, 512, *data)


@healthy
def ricker_stocks() -> Launch:
    """Ricker's map of fish stocks, bound by one hardware exponential in each step."""
    threads = multiprocessors() * 8192
    data = (zeros(threads, 4), uniform(threads, 4), 320)
    return SOURCE.kernel("ricker_stocks", threads // 256, 256, *data)


@healthy
def allele_frequencies() -> Launch:
    """Balancing selection over many generations, bound by fp32 arithmetic."""
    threads = multiprocessors() * 8192
    data = (zeros(threads, 4), uniform(threads, 4), 960)
    return SOURCE.kernel("allele_frequencies", threads // 128, 128, *data)


@healthy
def marker_mismatches() -> Launch:
    """Parentage checks on packed genotypes with a warp for each pair, bound by DRAM."""
    pairs = 80_000
    data = (zeros(pairs, dtype=torch.int32), int32s(1 << 30, pairs, 512), int32s(99, pairs, 512))
    return SOURCE.kernel("marker_mismatches", pairs // 8, 256, *data)


@healthy
def stage_projection() -> Launch:
    """A 4 x 4 matrix times a vector at every site, bound by DRAM."""
    sites = 3_200_000
    data = (zeros(sites, 4), uniform(sites, 4, 4), uniform(sites, 4))
    return SOURCE.kernel("stage_projection", sites // 128, 512, *data)
