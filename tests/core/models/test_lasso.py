import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.utils.estimator_checks import parametrize_with_checks

from chalkplot.core import InputError
from chalkplot.core.data import load_table
from chalkplot.core.models import Lasso
from chalkplot.core.models.budgets import best_in_circle, best_in_diamond
from chalkplot.core.models.lasso import (
    coordinate_descent,
    cross_validated_errors,
    lasso_path,
    moments,
)

PLAYERS = load_table("hitters")
X, Y = PLAYERS.iloc[:, :16].to_numpy(float), PLAYERS["log salary"].to_numpy()
pytestmark = pytest.mark.filterwarnings("error::chalkplot.core.errors.FitWarning")


def theirs(alpha):
    return linear_model.Lasso(alpha, tol=1e-13, max_iter=10**6)


@parametrize_with_checks([Lasso(0.01)])
def test_scikit_learns_contract(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")
    check(estimator)


@pytest.mark.parametrize("alpha", [0.001, 0.05, 0.4, 30])
@pytest.mark.parametrize("rows", [X, scale(X)], ids=["raw", "standardised"])
def test_it_equals_scikit_learns(rows, alpha):
    ours, other = Lasso(alpha).fit(rows, Y), theirs(alpha).fit(rows, Y)
    assert ours.coef_ == pytest.approx(other.coef_, abs=1e-7)
    assert ours.intercept_ == pytest.approx(other.intercept_)
    assert ((ours.coef_ == 0) == (other.coef_ == 0)).all()


@given(st.integers(0, 999), st.integers(4, 30), st.integers(3, 30))
def test_it_is_optimal_with_copies_constants_and_more_columns_than_rows(seed, n, p):
    rng, penalties = np.random.default_rng(seed), np.array([0.002, 0.02, 0.3])
    rows, y = rng.normal(size=(n, p)), rng.normal(size=n)
    rows[:, 1], rows[:, 2] = rows[:, 0], 0.1
    for alpha, beta in zip(penalties, lasso_path(rows, y, penalties), strict=True):
        pulls = (rows - rows.mean(axis=0)).T @ (y - rows @ beta) / n
        assert np.abs(pulls).max() <= alpha + 1e-8
        assert pulls[beta != 0] == pytest.approx(alpha * np.sign(beta[beta != 0]), abs=1e-8)


@pytest.mark.parametrize("alpha", [0.01, 0.4, 30])
@pytest.mark.parametrize("rows", [X[:, :7], scale(X[:, :10])], ids=["raw", "standardised"])
def test_the_descent_that_the_lesson_shows_agrees_with_both_solvers(rows, alpha):
    rows = np.column_stack([rows, np.full(len(Y), 0.1)])
    plain = coordinate_descent(rows, Y, alpha)
    for other in (theirs(alpha).fit(rows, Y).coef_, lasso_path(rows, Y, np.array([alpha]))[0]):
        assert plain == pytest.approx(other, abs=1e-7)
        assert ((plain == 0) == (other == 0)).all()


def test_cross_validation_scales_inside_each_fold():
    folds = PredefinedSplit(np.random.default_rng(0).permutation(len(Y)) % 5)
    model = make_pipeline(StandardScaler(), theirs(0.05))
    scores = cross_val_score(model, X, Y, cv=folds, scoring="neg_mean_squared_error")
    assert cross_validated_errors(X, Y, np.array([0.05]), True).mean == pytest.approx(
        -scores.mean()
    )


@pytest.mark.parametrize("alpha", [0.02, 0.25])
def test_each_penalty_matches_a_budget(alpha):
    rows = scale(X[:, 2:4])
    G, c = moments(rows, Y)
    lasso, ridge = (m.fit(rows, Y).coef_ for m in (theirs(alpha), linear_model.Ridge(263 * alpha)))
    best = np.linalg.solve(G, c)
    assert best_in_diamond(best, G, np.abs(lasso).sum()[None])[0] == pytest.approx(lasso)
    assert best_in_circle(best, G, np.linalg.norm(ridge)[None])[0] == pytest.approx(ridge)


def test_a_negative_penalty_is_refused():
    with pytest.raises(InputError, match="no penalty"):
        Lasso(-1).fit(X, Y)
