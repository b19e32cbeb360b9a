import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.estimator_checks import parametrize_with_checks

from chalkplot.core import InputError
from chalkplot.core.models import NaiveBayes
from chalkplot.core.stats.bayes import crowd, posterior

X, Y = load_wine(return_X_y=True)


@parametrize_with_checks([NaiveBayes()])
def test_scikit_learns_contract(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")
    check(estimator)


@pytest.mark.parametrize("priors", [None, [0.7, 0.2, 0.1]])
@pytest.mark.parametrize("seen", [1, 4, 13])
def test_each_belief_is_scikit_learns_on_the_columns_so_far(priors, seen):
    theirs = GaussianNB(priors=priors, var_smoothing=0).fit(X[:, :seen], Y)
    ours = NaiveBayes(priors).fit(X, Y).beliefs(X)[:, seen]
    np.testing.assert_allclose(ours, theirs.predict_proba(X[:, :seen]), atol=1e-12)


def test_a_copy_counts_twice_and_a_constant_not_at_all():
    def log_odds(rows):
        chances = NaiveBayes([1, 1, 1]).fit(rows, Y).predict_proba(rows)
        return np.log(chances[:, 0] / chances[:, 1])

    once = log_odds(X[:, :1])
    assert log_odds(X[:, [0, 0]]) == pytest.approx(2 * once)
    assert log_odds(np.column_stack([X[:, 0], np.full(178, 0.1)])) == pytest.approx(once)


def test_one_class_is_refused():
    with pytest.raises(InputError, match="one class"):
        NaiveBayes().fit(X, 0 * Y)


def test_the_theorem_agrees_with_counting_people():
    assert crowd(0.01, 0.9, 0.09).tolist() == [1, 9, 89, 901]
    _, true, false, _ = crowd(0.01, 0.9, 0.09, people=10**6)
    assert posterior(0.01, 0.9, 0.09) == pytest.approx(true / (true + false))
