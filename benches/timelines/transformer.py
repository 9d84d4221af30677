"""A decoder in generation, in prefill and in training."""

import math
from collections.abc import Callable
from functools import partial

import torch
import torch.nn.functional as F
from case import BF16, Case, Step, graphed, inference, integers, placed, random, training
from torch import Tensor, nn


def attention_by_hand(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    scores = q @ k.transpose(-2, -1) / math.sqrt(q.size(-1))
    future = torch.ones(scores.shape[-2:], dtype=torch.bool, device=q.device).triu(1)
    return scores.masked_fill(future, -math.inf).softmax(-1) @ v


def attention_by_einsum(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    scores = torch.einsum("bhqd,bhkd->bhqk", q * q.size(-1) ** -0.5, k)
    weights = F.softmax(scores, dim=-1, dtype=torch.float32).to(q.dtype)
    return torch.einsum("bhqk,bhkd->bhqd", weights, v)


ATTENTION: dict[str, Callable[[Tensor, Tensor, Tensor], Tensor]] = {
    "hand": attention_by_hand,
    "einsum": attention_by_einsum,
    "sdpa": partial(F.scaled_dot_product_attention, is_causal=True),
}


class Block(nn.Module):
    def __init__(self, width: int, attention: str) -> None:
        super().__init__()
        self.attend = ATTENTION[attention]
        self.norm1, self.norm2 = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )

    def forward(self, x: Tensor, cache: Tensor | None = None) -> Tensor:
        heads = self.qkv(self.norm1(x)).chunk(3, dim=-1)
        q, k, v = (part.unflatten(-1, (-1, 64)).transpose(1, 2) for part in heads)
        if cache is None:
            mixed = self.attend(q, k, v)
        else:
            cache[0, :, :, -1:], cache[1, :, :, -1:] = k, v
            mixed = F.scaled_dot_product_attention(q, cache[0], cache[1])
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        return x + self.mlp(self.norm2(x))


class Decoder(nn.Module):
    def __init__(self, width: int, layers: int, vocabulary: int, attention: str = "sdpa") -> None:
        super().__init__()
        self.embed = nn.Embedding(vocabulary, width)
        self.blocks = nn.ModuleList(Block(width, attention) for _ in range(layers))
        self.head = nn.Linear(width, vocabulary, bias=False)

    def forward(self, tokens: Tensor, caches: Tensor | None = None) -> Tensor:
        x = self.embed(tokens)
        for layer, block in enumerate(self.blocks):
            x = block(x, None if caches is None else caches[layer])
        return self.head(x)


def generation(batch: int = 1, context: int = 512, graph: bool = False, read: str = "") -> Step:
    model = placed(lambda: Decoder(1024, 6, 32000))
    caches, token = random(6, 2, batch, 16, context, 64), integers(32000, batch, 1)
    advance = inference(lambda: token.copy_(model(token, caches).argmax(-1)))
    advance = graphed(advance) if graph else advance

    def step() -> object:
        advance()
        if read == "each":
            return [token[row].item() == 2 for row in range(batch)]
        return bool((token == 2).all()) if read == "once" else None

    return step


def prefill(attention: str, length: int = 2048) -> Step:
    return inference(placed(lambda: Decoder(1024, 3, 8192, attention)), integers(8192, 8, length))


def train(
    dtype: torch.dtype = BF16,
    vocabulary: int = 8192,
    attention: str = "sdpa",
    batch: int = 32,
    log: bool = False,
) -> Step:
    model = placed(lambda: Decoder(1024, 2, vocabulary, attention), dtype)
    tokens = integers(vocabulary, batch, 1024)
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    step = training(
        lambda: F.cross_entropy(model(tokens).flatten(0, 1), tokens.flatten()), optimizer
    )
    return (lambda: step().item()) if log else step


def train_deep(optimizer: Callable[..., torch.optim.Optimizer], **options: float) -> Step:
    model = placed(lambda: Decoder(512, 8, 8192))
    tokens = integers(8192, 8, 512)
    update = partial(optimizer, lr=1e-4, **options)(model.parameters())
    return training(lambda: F.cross_entropy(model(tokens).flatten(0, 1), tokens.flatten()), update)


ADAM, SGD = torch.optim.Adam, torch.optim.SGD
GENERATION = [
    Case("decode-eager", generation, "launch-batching", "decode-graphed", stacks=True),
    Case(
        "decode-eager-eos",
        partial(generation, read="once"),
        "launch-batching",
        "decode-graphed-eos",
        shapes=False,
    ),
    Case("decode-graphed", partial(generation, graph=True), healthy=True),
    Case("decode-graphed-eos", partial(generation, graph=True, read="once"), steps=6),
    Case(
        "decode-rows",
        partial(generation, 64, 256, True, "each"),
        "host-synchronization",
        "decode-batch",
        stacks=True,
    ),
    Case("decode-batch", partial(generation, 64, 256, True), healthy=True, schedule=True),
]
PREFILL = [
    Case(
        "prefill-hand",
        partial(prefill, "hand"),
        "materialized-attention",
        "prefill-sdpa",
        stacks=True,
    ),
    Case(
        "prefill-einsum",
        partial(prefill, "einsum"),
        "materialized-attention",
        "prefill-sdpa",
        shapes=False,
    ),
    Case("prefill-sdpa", partial(prefill, "sdpa"), healthy=True),
    Case("prefill-cold", partial(prefill, "sdpa", 1536), healthy=True, cold=True),
]
PRECISION = [
    Case(
        "train-fp32",
        partial(train, torch.float32, batch=4),
        "tf32-matmul",
        "train-tf32",
        schedule=True,
    ),
    Case(
        "train-tf32", partial(train, torch.float32, batch=4), tf32=True, healthy=True, schedule=True
    ),
    Case(
        "train-hand",
        partial(train, attention="hand", batch=16),
        "materialized-attention",
        "train-sdpa",
    ),
    Case("train-sdpa", partial(train, batch=16), healthy=True, shapes=False),
]
VOCABULARY = [
    Case(
        "train-50257",
        partial(train, vocabulary=50257, batch=8),
        "misaligned-dimensions",
        "train-50304",
        stacks=True,
    ),
    Case(
        "train-50257-bare",
        partial(train, vocabulary=50257, batch=8),
        "misaligned-dimensions",
        "train-50304",
        shapes=False,
    ),
    Case("train-50304", partial(train, vocabulary=50304, batch=8), healthy=True),
    Case("train-logged", partial(train, log=True), healthy=True, schedule=True),
]
OPTIMIZERS = [
    Case(
        "adam-loop",
        partial(train_deep, ADAM, foreach=False),
        "multi-tensor-optimizer",
        "adam-fused",
        steps=2,
    ),
    Case("adam-fused", partial(train_deep, ADAM, fused=True), steps=2),
    Case(
        "sgd-loop",
        partial(train_deep, SGD, momentum=0.9, weight_decay=0.1, foreach=False),
        "multi-tensor-optimizer",
        "sgd-foreach",
        shapes=False,
        steps=2,
    ),
    Case(
        "sgd-foreach",
        partial(train_deep, SGD, momentum=0.9, weight_decay=0.1),
        shapes=False,
        steps=2,
    ),
]
