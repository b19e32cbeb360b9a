import numpy as np
import pytest
from scipy.optimize import approx_fprime

from chalkplot.core.maths.slopes import (
    CURVES,
    chord_slope,
    contours,
    gradient,
    loss,
    penguins,
    walk,
)


@pytest.mark.parametrize("curve", CURVES.values(), ids=CURVES)
@pytest.mark.parametrize("run", [1e-7, -1e-7])
def test_chords_close_in_on_the_derivative(curve, run):
    x = np.linspace(0, 4, 20)
    assert chord_slope(curve.height, x, run) == pytest.approx(curve.derivative(x), abs=1e-5)


def test_the_gradient_and_the_contours_are_those_of_the_loss():
    x, y = penguins()
    here = np.array([0.3, -1.0])
    assert gradient(here, x, y) == pytest.approx(approx_fprime(here, loss, 1e-8, x, y), rel=1e-5)
    best, (ring,) = contours(np.array([2.0]), x, y)
    assert best == pytest.approx(np.polyfit(x, y, 1))
    assert loss(ring, x, y) == pytest.approx(loss(best, x, y) + 2)


def test_a_walk_settles_just_below_the_limit_and_diverges_just_above():
    x, y = (column - column.mean() for column in penguins())
    assert walk(0, 0.95 / x.var(), 300, x, y)[-1] == pytest.approx(np.polyfit(x, y, 1)[0])
    assert abs(walk(0, 1.05 / x.var(), 300, x, y)[-1]) > 1e6
