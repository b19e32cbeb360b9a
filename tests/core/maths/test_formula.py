import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from chalkplot.core import InputError
from chalkplot.core.maths.formula import Formula
from chalkplot.core.maths.surfaces import typed_surface

CASES = {
    "x^2*y - 3/x + 2": lambda x, y: x**2 * y - 3 / x + 2,
    "sin(x*y) + cos(x)^3 - tan(y/4)": lambda x, y: (x * y).sin() + x.cos() ** 3 - (y / 4).tan(),
    "exp(-x^2) * log(y) + sqrt(x + y)": lambda x, y: (-(x**2)).exp() * y.log() + (x + y).sqrt(),
    "x^y + 2^x + abs(x - y) * tanh(y)": lambda x, y: x**y + 2**x + (x - y).abs() * y.tanh(),
    "(x - 5)² − pi×y": lambda x, y: (x - 5) ** 2 - torch.pi * y,
}


@pytest.mark.parametrize("text", CASES)
def test_values_and_gradients_equal_autograd(text):
    points = torch.tensor(np.random.default_rng(0).uniform(0.2, 3, (20, 2)), requires_grad=True)
    values = CASES[text](points[:, 0], points[:, 1])
    values.sum().backward()
    at = points.detach().numpy()
    np.testing.assert_allclose(Formula(text).value(at), values.detach(), rtol=1e-12)
    np.testing.assert_allclose(Formula(text).gradient(at), points.grad, rtol=1e-11)


@pytest.mark.parametrize("text", ["x^2 + y^2", "x^0", "7"])
def test_the_gradient_is_defined_at_the_origin(text):
    assert Formula(text).gradient(np.zeros(2)).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os').system('true')", "cannot contain"),
        ("x.real", "not allowed"),
        ("exit()", "not allowed"),
        ("x if y else 1", "not allowed"),
        ("z + 1", "“z”"),
        ("2x", r"\* is missing"),
        ("(x", "bracket"),
        ("", "incomplete"),
        ("x+" * 101 + "x", "characters long"),
        ("-" * 40 + "x", "nested"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Formula(text)


def test_a_tower_of_powers_overflows_as_a_float():
    assert Formula("9**9**9**9").value(np.zeros(2)) == np.inf
    with pytest.raises(InputError, match="too large"):
        typed_surface("9**9**9**9")


@given(st.lists(st.sampled_from([*"xy09.e+-*/^() j", "sin(", "log(", "1e999"]), max_size=12))
def test_any_text_gives_a_formula_or_an_input_error(pieces):
    try:
        formula = Formula("".join(pieces))
    except InputError:
        return
    assert formula.gradient(np.ones((3, 2))).shape == (3, 2)
