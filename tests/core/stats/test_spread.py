import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from chalkplot.core import InputError
from chalkplot.core.data import Dataset
from chalkplot.core.data.plane import FIRST_ADDED, in_own_units
from chalkplot.core.data.tables import anscombe
from chalkplot.core.stats import spread


@given(st.integers(0, 999), st.integers(3, 40), st.integers(-9, 9))
def test_each_summary_equals_numpys_or_scipys(seed, n, power):
    x, y = np.random.default_rng(seed).normal(5, size=(2, n)) * 10.0**power
    fit = stats.linregress(x, y)
    ours = [spread.mean(x), spread.median(x), spread.standard_deviation(x), spread.covariance(x, y)]
    np.testing.assert_allclose(ours, [x.mean(), np.median(x), x.std(ddof=1), np.cov(x, y)[0, 1]])
    np.testing.assert_allclose(
        [*spread.best_line(x, y), spread.correlation(x, y)], [fit.intercept, fit.slope, fit.rvalue]
    )


def test_anscombes_published_numbers():
    assert [round(spread.correlation(*own.T), 3) for own in anscombe()] == [0.816] * 3 + [0.817]
    for own in anscombe():
        assert spread.best_line(*own.T) == pytest.approx((3, 0.5), abs=0.003)


def test_a_constant_column_has_no_spread_and_one_row_is_refused():
    same = np.full(7, 0.1)
    assert spread.variance(same) == 0
    assert np.isnan(spread.correlation(same, np.arange(7.0)))
    with pytest.raises(InputError, match="2 rows"):
        spread.variance(same[:1])


@given(st.integers(-12, 12), st.integers(-5000, 5000))
def test_a_point_lands_where_it_was_put_in_any_units(power, shift):
    X = (np.random.default_rng(0).normal(size=(20, 2)) + shift) * [10.0**power, 1]
    data = Dataset(X, np.zeros(20, int), ("a", "b"))
    steps = in_own_units(data).ruler.edit(*X[3])
    assert np.abs(steps).max() < 11
    added = in_own_units(data, {FIRST_ADDED: steps}).X[-1]
    assert (np.abs(added - X[3]) <= np.ptp(X, axis=0) / 399).all()
