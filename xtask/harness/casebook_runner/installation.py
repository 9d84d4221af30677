"""Says in one line what this interpreter lacks."""

import platform
import sys

from .failures import SetupError, first_line

LIBRARIES = {"torch": "PyTorch", "triton": "Triton"}


def require_pytorch() -> None:
    try:
        import torch  # noqa: F401
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "torch":
            advice = "install it, or name another interpreter with --python"
            raise SetupError(f"{sys.executable} has no PyTorch; {advice}") from None
        raise SetupError(f"{sys.executable} cannot import PyTorch: {first_line(error)}") from None


def versions() -> list[str]:
    """Of Python, and of the libraries that have been imported."""
    imported = [(title, sys.modules.get(name)) for name, title in LIBRARIES.items()]
    return [f"Python {platform.python_version()}"] + [
        f"{title} {module.__version__}" for title, module in imported if module is not None
    ]
