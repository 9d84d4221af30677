"""What an exported function raises, besides TypeError for an argument of the wrong type."""


class UnsupportedError(ValueError):
    """The kernels do not take these tensors, or this GPU. Nothing was launched."""


class LaunchError(RuntimeError):
    """The driver, or a kernel's host function, reported a failure."""
