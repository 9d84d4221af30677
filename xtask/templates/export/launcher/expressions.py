"""The catalog's expressions. Integers have 64 bits, and their division leaves no negative rest."""

import math
import operator
from collections.abc import Callable
from typing import Any

from .description import Expression, Names, Tree
from .errors import UnsupportedError

INT64 = range(-(2**63), 2**63)
FLOAT32_MAX = (2 - 2**-23) * 2.0**127


def checked(value: int) -> int:
    if value not in INT64:
        raise OverflowError
    return value


def divide(a: int, b: int) -> int:
    return checked((a - a % abs(b)) // b)


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": lambda a, b: a - b * divide(a, b),
    "cdiv": lambda a, b: -divide(checked(-a), b),
    "min": min,
    "max": max,
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "&&": lambda a, b: a != 0 and b != 0,
    "||": lambda a, b: a != 0 or b != 0,
}
FLOAT_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "cdiv": lambda a, b: math.ceil(a / b),
    "min": min,
    "max": max,
    "<": operator.lt,
    ">": operator.gt,
}


def names_in(tree: Tree) -> set[str]:
    if isinstance(tree, list):
        return {name for operand in tree[1:] for name in names_in(operand)}
    return {tree} if isinstance(tree, str) else set()


def evaluate(expression: Expression, names: Names) -> int:
    return compute(expression, names, lambda symbol, a, b: checked(int(OPERATORS[symbol](a, b))))


def evaluate_float(expression: Expression, names: Names) -> float:
    value = compute(expression, names, lambda symbol, a, b: FLOAT_OPERATORS[symbol](float(a), b))
    if not abs(value) <= FLOAT32_MAX:
        raise UnsupportedError(f"{with_values(expression, names)} is too large for a 32-bit float")
    return float(value)


def compute(expression: Expression, names: Names, apply: Callable[[str, Any, Any], Any]) -> Any:
    """Fails on an unknown name anywhere, and on bad arithmetic in a branch that is taken."""

    def value_of(tree: Tree) -> Any:
        if isinstance(tree, int):
            return tree
        if isinstance(tree, str):
            return names[tree]
        symbol, *operands = tree
        if symbol == "if":
            condition, then, otherwise = operands
            return value_of(then if value_of(condition) else otherwise)
        return apply(symbol, *map(value_of, operands))

    if unknown := sorted(names_in(expression["tree"]) - names.keys()):
        raise UnsupportedError(f"`{expression['text']}` needs {unknown[0]}, which has no value")
    try:
        return value_of(expression["tree"])
    except ArithmeticError:
        cause = f"{with_values(expression, names)} overflows or divides by zero"
        raise UnsupportedError(cause) from None


def with_values(expression: Expression, names: Names) -> str:
    """For a message: `k % 8 == 0` (k = 173)."""
    used = sorted(names_in(expression["tree"]) & names.keys())
    values = ", ".join(f"{name} = {names[name]}" for name in used)
    return f"`{expression['text']}` ({values})" if values else f"`{expression['text']}`"
