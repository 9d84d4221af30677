"""The peer: FlashMLA's dense decoding kernel for Hopper, from the wheel `sgl-flash-mla`."""

from collections.abc import Callable

import torch

LATENT_DIM = 512
SCALE = (128 + 64) ** -0.5  # of a head's own query and key, which the latent ones stand for
INSTALL = "pip install --no-deps sgl-flash-mla==1.0.0"


def decoder(q: torch.Tensor, pages: torch.Tensor, length: int) -> Callable[..., torch.Tensor]:
    """`q` is [request, token, head, 576], and `pages` is [request, page, 64, 576]."""
    try:
        from flash_mla import flash_mla_with_kvcache, get_mla_metadata
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"FlashMLA is not installed; run `{INSTALL}`") from error

    batch, pages_each = pages.shape[:2]
    table = torch.arange(batch * pages_each, dtype=torch.int32, device=q.device).view(batch, -1)
    lengths = torch.full((batch,), length, dtype=torch.int32, device=q.device)
    schedule, _ = get_mla_metadata()

    def decode(q: torch.Tensor, pages: torch.Tensor, _length: int) -> torch.Tensor:
        cache = pages.flatten(0, 1).unsqueeze(2)  # one KV head
        output, _ = flash_mla_with_kvcache(
            q,
            cache,
            table,
            lengths,
            LATENT_DIM,
            schedule,
            softmax_scale=SCALE,
            causal=True,
            use_legacy=True,
        )
        return output.transpose(1, 2)  # a view, with a head's tokens together

    # The first call fills the schedule. A server does that once for all layers, so it is not timed.
    decode(q, pages, length)
    return decode
