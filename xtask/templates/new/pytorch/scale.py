# TODO(write) your callable, with one switch between before and after; here that is `fused`

import torch


def inputs(n: int) -> tuple[torch.Tensor, torch.Tensor]:
    return torch.randn(n, device="cuda"), torch.randn(n, device="cuda")


def scale(x: torch.Tensor, y: torch.Tensor, fused: bool) -> torch.Tensor:
    # ANCHOR: switch
    if fused:
        return torch.add(y, x, alpha=2)
    return y + 2 * x
    # ANCHOR_END: switch
