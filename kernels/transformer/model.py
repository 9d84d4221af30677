"""A small GPT, with a switch for each change that its walk-through makes."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

LAYERS = 2
WIDTH = 512
HEADS = 8
# A tokenizer's 8,192 tokens, and one that was added for the end of a text.
VOCABULARY = 8193
# As a logit, it has a probability of exactly zero.
NEVER = -1e4


@dataclass(frozen=True)
class Switches:
    fused_attention: bool
    fused_gelu: bool
    padded: bool


class Block(nn.Module):
    def __init__(self, length: int, switches: Switches) -> None:
        super().__init__()
        self.switches = switches
        self.attention_norm, self.mlp_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.out = nn.Linear(WIDTH, WIDTH, bias=False)
        self.up = nn.Linear(WIDTH, 4 * WIDTH, bias=False)
        self.down = nn.Linear(4 * WIDTH, WIDTH, bias=False)
        self.register_buffer("is_future", torch.ones(length, length, dtype=torch.bool).triu(1))

    def attend(self, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        # ANCHOR: attention
        if self.switches.fused_attention:
            return F.scaled_dot_product_attention(q, k, v, is_causal=True)
        scores = q @ k.transpose(-2, -1) / math.sqrt(q.shape[-1])
        return scores.masked_fill(self.is_future, -math.inf).softmax(dim=-1) @ v
        # ANCHOR_END: attention

    def gelu(self, x: Tensor) -> Tensor:
        # ANCHOR: gelu
        if self.switches.fused_gelu:
            return F.gelu(x, approximate="tanh")
        return 0.5 * x * (1 + torch.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))
        # ANCHOR_END: gelu

    def forward(self, x: Tensor) -> Tensor:
        parts = self.qkv(self.attention_norm(x)).chunk(3, dim=-1)
        q, k, v = (part.unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in parts)
        x = x + self.out(self.attend(q, k, v).transpose(1, 2).flatten(2))
        return x + self.down(self.gelu(self.up(self.mlp_norm(x))))


def pad_vocabulary(head: nn.Linear) -> None:
    # ANCHOR: padding
    extra = -head.out_features % 64
    head.weight = nn.Parameter(F.pad(head.weight.detach(), (0, 0, 0, extra)))
    head.bias = nn.Parameter(F.pad(head.bias.detach(), (0, extra), value=NEVER))
    head.out_features += extra
    # ANCHOR_END: padding


class Transformer(nn.Module):
    def __init__(self, length: int, switches: Switches) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, WIDTH)
        self.positions = nn.Parameter(torch.randn(length, WIDTH))
        self.blocks = nn.Sequential(*(Block(length, switches) for _ in range(LAYERS)))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, VOCABULARY)
        if switches.padded:
            pad_vocabulary(self.head)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.head(self.norm(self.blocks(self.embedding(tokens) + self.positions)))
