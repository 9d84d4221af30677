"""The peer: the backward pass of cuDNN's fused attention, as PyTorch's autograd calls it."""

from collections.abc import Callable

import torch
from torch import Tensor

Gradients = dict[str, Tensor]


def make_backward(
    q: Tensor, k: Tensor, v: Tensor, o: Tensor, do: Tensor, lse: Tensor, batch: int
) -> Callable[..., Gradients]:
    """An untimed forward pass supplies the operator's other arguments, and the shape of its lse."""
    q, k, v, o, do = (matrix.unflatten(0, (batch, -1)) for matrix in (q, k, v, o, do))
    saved = torch.ops.aten._scaled_dot_product_cudnn_attention(q, k, v, None, True, 0.0, True)
    _, own_lse, starts_q, starts_k, max_q, max_k, seed, offset, _ = saved
    lse = lse.view(own_lse.shape)

    def backward(*_: object) -> Gradients:
        """The buffers are refilled in place, so the views above see each call's inputs."""
        dq, dk, dv = torch.ops.aten._scaled_dot_product_cudnn_attention_backward(
            do, q, k, v, o, lse, seed, offset, None, starts_q, starts_k, max_q, max_k, 0.0, True
        )
        return {"dq": dq, "dk": dk, "dv": dv}

    return backward
