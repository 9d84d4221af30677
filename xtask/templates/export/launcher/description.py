"""What `experiment.json` holds. `casebook export` writes it."""

from typing import Literal, TypedDict

# The value of each size, parameter and property of the GPU.
Names = dict[str, int]
Extents = tuple[int, ...]
# A number, a name, or a list of an operator and its operands.
Tree = int | str | list


class Expression(TypedDict):
    text: str
    tree: Tree


class Buffer(TypedDict):
    dtype: str
    shape: list[Expression]
    zeroed: bool
    values: Expression | None  # of element `i`, in the experiment's own inputs


class Integer(TypedDict):
    kind: Literal["integer"]
    value: Expression


class Float(TypedDict):
    """A 32-bit float, from an expression whose division does not round."""

    kind: Literal["float"]
    value: Expression


class Constant(TypedDict):
    """A 32-bit float."""

    kind: Literal["constant"]
    value: float


class Pointer(TypedDict):
    kind: Literal["pointer"]
    buffer: str


class Array(TypedDict):
    """cuTile's: a pointer, then the extents and the strides."""

    kind: Literal["array"]
    buffer: str
    wide_indices: bool
    aligned_rows: bool


class Descriptor(TypedDict):
    """Triton's: a tensor map, then the extents and the strides."""

    kind: Literal["descriptor"]
    buffer: str


class Step(TypedDict):
    """One launch of a kernel, or one call of a host function."""

    build: str
    params: Names
    values: list[tuple[str, Expression]]
    arguments: list[Integer | Float | Constant | Pointer | Array | Descriptor]
    grid: list[Expression]
    block: list[Expression]
    shared_bytes: Expression | None
    requires: list[Expression]
    stream: int
    waits_for: list[int]


class Config(TypedDict):
    params: Names
    scratch: dict[str, Buffer]
    steps: list[Step]
    obstacles: dict[str, str]  # by architecture: why it cannot run there


class Inference(TypedDict):
    """One axis of an input, whose extent is linear in `size` and needs no size still unknown."""

    size: str
    input: str
    axis: int


class Signature(TypedDict):
    """A function takes `inputs` and then `given_sizes`, each in order."""

    inputs: dict[str, Buffer]
    given_sizes: list[str]
    unit_sizes: list[str]  # taken as 1, since only their product with another size matters
    inferences: list[Inference]
    outputs: dict[str, Buffer]


class Ranking(TypedDict):
    """A stored search among a function's configs."""

    architecture: str
    gpu_names: list[str]
    sizes: Names
    configs: list[int]  # the fastest first


class Function(TypedDict):
    name: str
    checked_against: str | None  # for a variant: one of the quantized references
    signature: Signature
    configs: list[Config]
    rankings: list[Ranking]
    most_elements: int  # of any one buffer


class TensorMap(TypedDict):
    """The codes are the driver's."""

    data_type: int
    swizzle: int
    box_extents: list[int]


class CompiledLaunch(TypedDict):
    """What Triton decided of its kernel's launch."""

    threads: int
    shared_bytes: int
    cluster_blocks: int
    scratch_bytes_per_block: int
    overlaps_previous: bool
    tensor_maps: list[TensorMap]


class Build(TypedDict):
    file: str
    kernel: str | None  # None for a library with a host function
    launch: CompiledLaunch | None


class Target(TypedDict):
    names: Names  # what expressions can read of the architecture
    builds: dict[str, Build]


class Tolerance(TypedDict):
    """In multiples of the output type's rounding error."""

    norm: float
    worst: float
    by_row: bool


class Shape(TypedDict):
    sizes: Names
    scales: dict[str, float]
    tolerance: Tolerance


class QuantizedReference(TypedDict):
    function: Function
    tolerance: Tolerance | None  # in place of the shape's


class Description(TypedDict):
    inputs: dict[str, Buffer]
    shapes: dict[str, Shape]
    variants: list[Function]
    reference: Function
    quantized_references: dict[str, QuantizedReference]
    prepare: Function | None
    targets: dict[str, Target]  # by architecture
