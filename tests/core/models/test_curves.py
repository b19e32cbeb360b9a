import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.polynomial.legendre import legvander
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from chalkplot.core.models import curves

RNG = np.random.default_rng(0)
X, Y, AT = RNG.uniform(-1, 1, 40), RNG.normal(size=40), RNG.uniform(-1, 1, 25)


def _by(model, features=lambda x: x[:, None]):
    return model.fit(features(X), Y).predict(features(AT))


@pytest.mark.parametrize(
    ("fit", "levels", "oracle"),
    [
        (curves.polynomial, [0, 3, 12], lambda d: Polynomial.fit(X, Y, d)(AT)),
        (curves.nearest_neighbours, [1, 7, 40], lambda k: _by(KNeighborsRegressor(k))),
        (curves.tree, [1, 3, 8], lambda depth: _by(DecisionTreeRegressor(max_depth=depth))),
        (curves.ridge, [0.01, 10], lambda a: _by(Ridge(a), lambda x: legvander(x, 12)[:, 1:])),
    ],
)
def test_every_level_equals_a_separate_fit(fit, levels, oracle):
    expected = [oracle(level) for level in levels]
    np.testing.assert_allclose(fit(X, Y, AT, np.array(levels)), expected, atol=1e-7)


def test_too_high_a_degree_stops_at_the_points():
    x, y = np.array([-1.0, 0, 0, 1]), np.array([1.0, 0, 2, 3])
    np.testing.assert_allclose(curves.polynomial(x, y, x, np.array([9]))[0], [1, 1, 1, 3])
