import numpy as np
import pytest
from scipy import stats

from chalkplot.core.stats.intervals import (
    POPULATIONS,
    bootstrap,
    bootstrap_interval,
    covers,
    middle,
    t_interval,
    z_interval,
)
from chalkplot.core.stats.tests import (
    any_false_alarm,
    bonferroni,
    ever_below,
    null_density,
    p_value,
    peeking,
    permutation_test,
    power,
    t_statistic,
)

DRAWS = 20_000
NOISE = np.random.default_rng(0).standard_normal((DRAWS, 12))


def near(share, draws=DRAWS):
    """Within four standard errors of a share that is measured on so many draws."""
    return pytest.approx(share, abs=4 * np.sqrt(share * (1 - share) / draws))


def test_the_t_test_and_its_interval_equal_scipys():
    theirs = stats.ttest_1samp(NOISE[:9], 0, axis=1)
    np.testing.assert_allclose(p_value(t_statistic(NOISE[:9]), 12), theirs.pvalue)
    np.testing.assert_allclose(t_interval(NOISE[:9], 0.9).T, theirs.confidence_interval(0.9))
    looks = [stats.ttest_1samp(NOISE[:9, :n], 0, axis=1).pvalue for n in (4, 8, 12)]
    np.testing.assert_allclose(peeking(NOISE[:9], 4).T, looks)


@pytest.mark.parametrize("effect", [0, 0.4, 1])
def test_power_equals_the_noncentral_t_and_the_simulation(effect):
    limit, shifted = stats.t.isf(0.025, 11), stats.nct(11, effect * np.sqrt(12))
    assert power(effect, 12, 0.05) == pytest.approx(shifted.sf(limit) + shifted.cdf(-limit))
    assert (p_value(t_statistic(NOISE + effect), 12) < 0.05).mean() == near(
        float(power(effect, 12, 0.05))
    )


def test_false_alarms_and_coverage_match_theory():
    apart = p_value(t_statistic(NOISE.reshape(DRAWS, 4, 3)), 3)
    assert ever_below(apart, 0.05)[-1] == near(1 - 0.95**4)
    assert covers(t_interval(NOISE[:, :2], 0.95)).mean() == near(0.95)
    assert covers(z_interval(NOISE[:, :3], 0.95)).mean() == near(1 - 2 * stats.t.sf(1.959964, 2))


def test_the_permutation_test_agrees_with_scipys_exact_one_with_ties():
    x, groups = (
        np.array([0.1, 0.2, 0.2, 0.3, 0.3, 0.4, 0.5, 0.7]),
        np.array([0, 0, 1, 0, 0, 1, 1, 1]),
    )
    exact = stats.permutation_test(
        (x[groups == 1], x[groups == 0]), lambda a, b: a.mean() - b.mean()
    )
    ours = permutation_test(x, groups, DRAWS, np.random.default_rng(0))
    assert (ours.observed, ours.p_after(DRAWS)) == (
        pytest.approx(exact.statistic),
        near(exact.pvalue),
    )
    assert permutation_test(np.ones(8), groups, 99, np.random.default_rng(0)).p_after(99) == 1


def test_the_bootstrap_agrees_with_scipys():
    x, rng = np.exp(NOISE[:60, 0]), np.random.default_rng(0)
    theirs = stats.bootstrap((x,), np.mean, method="percentile", n_resamples=DRAWS, rng=rng)
    for ours in (
        middle(bootstrap(x, np.mean, DRAWS, rng), 0.95),
        bootstrap_interval(x, 0.95, rng, DRAWS),
    ):
        # A 2.5% quantile's own standard error is about 2.7 / √draws standard errors.
        np.testing.assert_allclose(
            ours, theirs.confidence_interval, atol=4 * 4 * theirs.standard_error / np.sqrt(DRAWS)
        )


@pytest.mark.parametrize("name", POPULATIONS)
def test_each_population_has_mean_0_and_variance_1_and_is_drawn_as_its_density(name):
    x, population = np.linspace(-8, 400, 400_001), POPULATIONS[name]
    density = population.density(x)
    np.testing.assert_allclose(
        [np.trapezoid(x**k * density, x) for k in range(3)], [1, 0, 1], atol=1e-3
    )
    drawn = population.draw(np.random.default_rng(0), (DRAWS, 1))
    assert (drawn < 0).mean() == near(np.trapezoid(density[x <= 0], x[x <= 0]))


def test_many_tests_raise_false_alarms_and_bonferroni_holds_them():
    p, tests = np.random.default_rng(0).random((DRAWS, 10)), np.arange(1, 11)
    assert ever_below(p, 0.05)[-1] == near(any_false_alarm(0.05, tests)[-1])
    assert bonferroni(p, 0.05).tolist() == [near(any_false_alarm(0.05 / k, k)) for k in tests]


def test_the_area_under_the_null_density_is_the_share_of_studies():
    t = np.linspace(-1, 1, 101)
    assert (np.abs(t_statistic(NOISE[:, :3])) < 1).mean() == near(
        np.trapezoid(null_density(t, 3), t)
    )
