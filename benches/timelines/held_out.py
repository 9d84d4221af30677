"""Models whose traces were first read after the rules were set."""

from functools import partial

import torch
import torch.nn.functional as F
from case import BF16, DEVICE, Case, Step, graphed, inference, integers, placed, random, training
from torch import Tensor, nn


def recurrent(graph: bool) -> Step:
    cell, inputs = placed(lambda: nn.GRUCell(256, 256)), random(40, 32, 256)

    def unroll() -> Tensor:
        state = torch.zeros_like(inputs[0])
        for x in inputs:
            state = cell(x, state)
        return state

    return graphed(inference(unroll)) if graph else inference(unroll)


def patches(weights: bool, dtype: torch.dtype = BF16) -> Step:
    layer = placed(lambda: nn.MultiheadAttention(768, 12), dtype)
    x = random(1024, 16, 768, dtype=dtype)
    optimizer = torch.optim.AdamW(layer.parameters())
    return training(lambda: layer(x, x, x, need_weights=weights)[0].mean(), optimizer)


def encoder() -> Step:
    model = placed(
        lambda: nn.TransformerEncoder(
            nn.TransformerEncoderLayer(1024, 16, 4096, batch_first=True), 2
        )
    )
    x = random(64, 512, 1024)
    return training(lambda: model(x).mean(), torch.optim.AdamW(model.parameters(), fused=True))


def perceptron(width: int, dtype: torch.dtype) -> Step:
    model = placed(
        lambda: nn.Sequential(nn.Linear(2048, width), nn.ReLU(), nn.Linear(width, 2048)), dtype
    )
    x = random(16384, 2048, dtype=dtype)
    return training(lambda: F.mse_loss(model(x), x), torch.optim.SGD(model.parameters(), lr=1e-3))


def upsampler(layout: torch.memory_format) -> Step:
    def layers() -> nn.Module:
        return nn.Sequential(
            nn.Conv2d(64, 64, 3, padding=1),
            nn.SiLU(),
            nn.ConvTranspose2d(64, 64, 2, 2),
            nn.SiLU(),
            nn.Conv2d(64, 32, 3, padding=1),
        )

    model, x = placed(layers), random(32, 64, 128, 128).contiguous(memory_format=layout)
    return inference(model, x)


def recommender(resident: bool) -> Step:
    table = placed(lambda: nn.EmbeddingBag(1_000_000, 128))
    tower = placed(lambda: nn.Sequential(nn.Linear(512, 4096), nn.ReLU(), nn.Linear(4096, 128)))
    ids, dense = integers(1_000_000, 32768, 32), random(32768, 512)
    if not resident:
        ids, dense = ids.cpu(), dense.cpu()
    return inference(lambda: torch.linalg.vecdot(table(ids.to(DEVICE)), tower(dense.to(DEVICE))))


def experts(routed_on_host: bool) -> Step:
    weights, x, choice = random(16, 2048, 2048), random(32768, 2048), integers(16, 32768)

    def step() -> list[Tensor]:
        if routed_on_host:
            return [
                x[torch.where(choice == index)[0]] @ weight for index, weight in enumerate(weights)
            ]
        groups = choice.argsort().chunk(16)
        return [x[rows] @ weight for rows, weight in zip(groups, weights, strict=True)]

    return step


def towers(foreach: bool) -> Step:
    model = placed(lambda: nn.Sequential(*(nn.Linear(256, 256) for _ in range(30))), torch.float32)
    x = random(256, 256, dtype=torch.float32)
    return training(
        lambda: model(x).mean(),
        torch.optim.RMSprop(model.parameters(), momentum=0.9, foreach=foreach),
    )


def normalization(by_hand: bool) -> Step:
    x, weight, bias, matrix = random(32768, 2048), random(2048), random(2048), random(2048, 2048)

    def norm() -> Tensor:
        centred = x - x.mean(-1, keepdim=True)
        return centred / (centred.square().mean(-1, keepdim=True) + 1e-5).sqrt() * weight + bias

    return lambda: (norm() if by_hand else F.layer_norm(x, (2048,), weight, bias)) @ matrix


SEQUENCES = [
    Case(
        "held-gru", partial(recurrent, False), "launch-batching", "held-gru-graphed", schedule=True
    ),
    Case("held-gru-graphed", partial(recurrent, True), healthy=True),
    Case(
        "held-mha-weights",
        partial(patches, True),
        "materialized-attention",
        "held-mha",
        shapes=False,
    ),
    Case("held-mha", partial(patches, False)),
    Case("held-encoder", encoder, healthy=True),
    Case(
        "held-experts",
        partial(experts, True),
        "host-synchronization",
        "held-experts-sorted",
        stacks=True,
    ),
    Case("held-experts-sorted", partial(experts, False), healthy=True),
    Case(
        "held-rmsprop-loop",
        partial(towers, False),
        "multi-tensor-optimizer",
        "held-rmsprop",
        tf32=True,
        steps=2,
    ),
    Case("held-rmsprop", partial(towers, True), tf32=True, steps=2),
]
LAYERS = [
    Case(
        "held-mlp-fp32",
        partial(perceptron, 2048, torch.float32),
        "tf32-matmul",
        "held-mlp-tf32",
        shapes=False,
    ),
    Case("held-mlp-tf32", partial(perceptron, 2048, torch.float32), tf32=True, healthy=True),
    Case(
        "held-mlp-5461",
        partial(perceptron, 5461, BF16),
        "misaligned-dimensions",
        "held-mlp-5504",
        schedule=True,
    ),
    Case("held-mlp-5504", partial(perceptron, 5504, BF16), healthy=True),
    Case(
        "held-upsampler-nchw",
        partial(upsampler, torch.contiguous_format),
        "layout-conversions",
        "held-upsampler",
    ),
    Case("held-upsampler", partial(upsampler, torch.channels_last)),
    Case(
        "held-recommender",
        partial(recommender, False),
        "pageable-transfers",
        "held-recommender-resident",
    ),
    Case("held-recommender-resident", partial(recommender, True), healthy=True),
    Case(
        "held-norm-by-hand",
        partial(normalization, True),
        "kernel-fusion",
        "held-norm",
        shapes=False,
    ),
    Case("held-norm", partial(normalization, False), healthy=True),
]
