from collections import Counter

import numpy as np
import pytest
from scipy import optimize, special
from sklearn.linear_model import QuantileRegressor
from sklearn.metrics import hinge_loss, log_loss
from sklearn.neighbors import KNeighborsClassifier

from chalkplot.core.models import robust
from chalkplot.core.models.neighbours import vote
from chalkplot.core.models.next_character import CharacterCounts, right_guesses


@pytest.mark.parametrize("seed", range(5))
def test_each_line_has_the_least_of_its_own_loss(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=13)
    y = x + rng.standard_cauchy(13)
    np.testing.assert_allclose(robust.squares_line(x, y), np.polyfit(x, y, 1)[::-1])
    median = QuantileRegressor(alpha=0).fit(x[:, None], y)
    np.testing.assert_allclose(robust.absolute_line(x, y), [median.intercept_, *median.coef_])
    theirs = optimize.least_squares(
        robust.errors_of, [0, 0], loss="huber", f_scale=0.7, args=(x, y), ftol=1e-14
    )
    np.testing.assert_allclose(robust.huber_line(x, y, 0.7), theirs.x, atol=1e-4)
    np.testing.assert_allclose(robust.huber(y, 0.7), special.huber(0.7, y))


def test_the_losses_of_a_classifier_equal_scikit_learns():
    z, y = np.array([-2.0, 0.3, 4, 1.5]), np.array([0, 0, 1, 1])
    assert robust.cross_entropy(z * (2 * y - 1)).mean() == pytest.approx(
        log_loss(y, special.expit(z))
    )
    assert robust.hinge(z * (2 * y - 1)).mean() == pytest.approx(hinge_loss(y, z))
    assert -np.log(robust.likelihood(np.array([0.3]), y)) / 4 == pytest.approx(
        log_loss(y, [0.3] * 4)
    )


def test_the_vote_equals_scikit_learns():
    rng = np.random.default_rng(0)
    X, y, at = rng.normal(size=(50, 2)), rng.integers(3, size=50), rng.normal(size=(20, 2))
    np.testing.assert_allclose(
        vote(X, y, at, 5, 3), KNeighborsClassifier(5).fit(X, y).predict_proba(at)
    )


def test_counts_back_off_and_a_guess_never_sees_its_own_answer():
    model, text = CharacterCounts(2), "abracadabra"
    for place in range(len(text)):
        model.learn(text, place)
    assert model.predict("zab", 3) == ("ab", Counter(r=2))
    assert model.predict("za", 2) == ("a", Counter(b=2, c=1, d=1))
    assert not any(right_guesses("abcdefg", 2))
    written = model.write("ab", 200, np.random.default_rng(0))
    assert all(written[i : i + 3] in text for i in range(200))
