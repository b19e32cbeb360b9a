"""A typed f(x, y) and its exact gradient. The text is parsed and checked, and is never run."""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..errors import InputError

LONGEST = 200
DEEPEST = 30
CONSTANTS = {"pi": np.pi, "e": np.e}

# Each function, beside its derivative.
FUNCTIONS: dict[str, tuple[Callable[[Floats], Floats], Callable[[Floats], Floats]]] = {
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda u: -np.sin(u)),
    "tan": (np.tan, lambda u: 1 / np.cos(u) ** 2),
    "tanh": (np.tanh, lambda u: 1 - np.tanh(u) ** 2),
    "exp": (np.exp, np.exp),
    "log": (np.log, lambda u: 1 / u),
    "sqrt": (np.sqrt, lambda u: 0.5 / np.sqrt(u)),
    "abs": (np.abs, np.sign),
}

# Each operator gives its value, then its derivatives by its left and by its right side.
OPERATORS: dict[type, Callable[[Floats, Floats], tuple[Floats, Floats | int, Floats | int]]] = {
    ast.Add: lambda a, b: (a + b, 1, 1),
    ast.Sub: lambda a, b: (a - b, 1, -1),
    ast.Mult: lambda a, b: (a * b, b, a),
    ast.Div: lambda a, b: (a / b, 1 / b, -a / b**2),
    ast.Pow: lambda a, b: (a**b, b * a ** (b - (b != 0)), a**b * np.log(a + (a == 0))),
}
ALLOWED = f"Use x, y, numbers, + - * / ^, brackets, pi, e and {', '.join(FUNCTIONS)}."


class Dual(NamedTuple):
    """A value (...), and its derivatives (2, ...) by x and y. A constant has none."""

    value: Floats
    slope: Floats | None


class Formula:
    """A function f(x, y) and its exact gradient, from text. Points have the shape (..., 2).

    Parameters
    ----------
    text
        Such as `x^2 + sin(3*y)`. It is parsed and never run. `ALLOWED` says what it may hold.

    Example
    -------
    >>> f, point = Formula("x^2 + 3*y"), np.array([2.0, 1.0])
    >>> float(f.value(point)), f.gradient(point)
    (7.0, array([4., 3.]))
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._tree = _parse(text)

    @property
    def source(self) -> str:
        """The formula in Python's spelling."""
        return ast.unparse(self._tree)

    def value(self, points: Floats) -> Floats:
        return self._at(points).value + np.zeros(points.shape[:-1])

    def gradient(self, points: Floats) -> Floats:
        slope = self._at(points).slope
        return np.zeros(points.shape) + (0 if slope is None else np.moveaxis(slope, 0, -1))

    def _at(self, points: Floats) -> Dual:
        points = np.asarray(points, float)
        by_x, by_y = np.eye(2).reshape(2, 2, *[1] * (points.ndim - 1))
        with np.errstate(all="ignore"):  # overflow gives inf, and the undefined gives NaN
            return _evaluate(self._tree, Dual(points[..., 0], by_x), Dual(points[..., 1], by_y))


def _evaluate(node: ast.expr, x: Dual, y: Dual) -> Dual:
    """Work outwards from x and y, applying the chain rule at each operation."""
    match node:
        case ast.Name("x"):
            return x
        case ast.Name("y"):
            return y
        case ast.Name(name):
            return Dual(np.asarray(CONSTANTS[name]), None)
        case ast.Constant(number):
            return Dual(np.asarray(number, float), None)
        case ast.UnaryOp(sign, operand):
            u, by_u = _evaluate(operand, x, y), -1 if isinstance(sign, ast.USub) else 1
            return _chain(by_u * u.value, (by_u, u))
        case ast.Call(ast.Name(name), [argument]):
            u, (function, derivative) = _evaluate(argument, x, y), FUNCTIONS[name]
            return _chain(function(u.value), (derivative(u.value), u))
        case ast.BinOp(left, operator, right):
            a, b = _evaluate(left, x, y), _evaluate(right, x, y)
            value, by_a, by_b = OPERATORS[type(operator)](a.value, b.value)
            return _chain(value, (by_a, a), (by_b, b))
    raise AssertionError("_check lets nothing else through")


def _chain(value: Floats, *inputs: tuple[Floats | int, Dual]) -> Dual:
    terms = [by_input * dual.slope for by_input, dual in inputs if dual.slope is not None]
    return Dual(value, sum(terms[1:], terms[0]) if terms else None)


def _parse(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise InputError(f"The formula is over {LONGEST} characters long. Shorten it.")
    text = text.translate(str.maketrans({"^": "**", "²": "**2", "³": "**3", "−": "-", "×": "*"}))
    if odd := re.search(r"[^a-zA-Z0-9 .+*/()-]", text):
        raise InputError(f"A formula cannot contain “{odd[0]}”. {ALLOWED}")
    if glued := re.search(r"(?<![a-zA-Z])[0-9][0-9.]* *(?![eE][+-]?[0-9])[a-zA-Z(]", text):
        raise InputError(f"A * is missing in “{glued[0]}”. Write 2*x, not 2x.")
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, MemoryError, RecursionError):
        raise InputError(
            "The formula is incomplete, or a bracket or a * is missing. Try x^2 + 3*y^2."
        ) from None
    _check(tree, depth=1)
    return tree


def _check(node: ast.expr, depth: int) -> None:
    if depth > DEEPEST:
        raise InputError(f"The formula is nested over {DEEPEST} deep. Simplify it.")
    match node:
        case ast.Name(name) if name in ("x", "y", *CONSTANTS):
            pass
        case ast.Constant(number) if type(number) in (int, float):
            pass
        case ast.UnaryOp(ast.UAdd() | ast.USub(), inner):
            _check(inner, depth + 1)
        case ast.Call(ast.Name(name), [inner], []) if name in FUNCTIONS:
            _check(inner, depth + 1)
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            _check(left, depth + 1)
            _check(right, depth + 1)
        case _:
            raise InputError(f"“{ast.unparse(node)}” is not allowed in a formula. {ALLOWED}")
