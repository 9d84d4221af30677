"""The two TMA descriptors of a matrix whose last tile may be smaller than the others."""

from typing import NamedTuple

import cutlass
from cutlass import Boolean


class Descriptors(NamedTuple):
    inner: cutlass.Pointer
    edge: cutlass.Pointer

    def of(self, is_edge: Boolean) -> cutlass.Pointer:
        return cutlass.select_(is_edge, self.edge, self.inner)
