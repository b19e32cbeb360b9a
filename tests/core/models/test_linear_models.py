import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import datasets, linear_model
from sklearn.utils.estimator_checks import parametrize_with_checks

from chalkplot.core import InputError
from chalkplot.core.data import load_table
from chalkplot.core.data.categories import encode
from chalkplot.core.errors import FitWarning
from chalkplot.core.models import LeastSquares, LogisticRegression
from chalkplot.core.models.least_squares import ridge_path, with_ones
from chalkplot.core.models.logistic import LogLoss, newton
from chalkplot.core.stats.coefficients import coefficient_table

X, Y = datasets.load_diabetes(return_X_y=True, scaled=False)
HIGH = (np.median(Y) < Y).astype(int)


@parametrize_with_checks(
    [LeastSquares(), LeastSquares(1.0), LogisticRegression(), LogisticRegression(1.0)]
)
def test_scikit_learns_contract(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or else one check is skipped
    check(estimator)


@pytest.mark.parametrize("alpha", [0, 0.1, 500])
def test_least_squares_equals_scikit_learns(alpha):
    ours, theirs = LeastSquares(alpha).fit(X, Y), linear_model.Ridge(alpha, solver="svd").fit(X, Y)
    expected = np.append(theirs.intercept_, theirs.coef_)
    np.testing.assert_allclose(np.append(ours.intercept_, ours.coef_), expected)
    np.testing.assert_allclose(ridge_path(X, Y, np.array([alpha]))[0], expected)


def test_residuals_are_square_to_the_columns_and_leverage_is_a_points_pull_on_itself():
    fit = LeastSquares().fit(X, Y)
    np.testing.assert_allclose(with_ones(X).T @ fit.residuals_, 0, atol=1e-6)
    raised = LeastSquares().fit(X, Y + (np.arange(len(Y)) == 7))
    assert (raised.predict(X) - fit.predict(X))[7] == pytest.approx(fit.leverage_[7])


def test_the_table_equals_scipys():
    table, theirs = (
        coefficient_table(LeastSquares().fit(X[:40, :1], Y[:40])),
        stats.linregress(X[:40, 0], Y[:40]),
    )
    np.testing.assert_allclose(table.stderr, [theirs.intercept_stderr, theirs.stderr])
    assert table.p_value[1] == pytest.approx(theirs.pvalue)
    assert table.high[1] == pytest.approx(theirs.slope + stats.t.ppf(0.975, 38) * theirs.stderr)


def test_longley_to_ten_digits(shared):
    lines = (shared / "textbook" / "Longley.dat").read_text().splitlines()
    certified = np.array([line.split()[1:] for line in lines[30:37]], float)
    rows = np.loadtxt(lines[60:])
    table = coefficient_table(LeastSquares().fit(rows[:, 1:], rows[:, 0]))
    np.testing.assert_allclose(np.c_[table.estimate, table.stderr], certified, rtol=1e-10)


def test_prostate_as_in_esl_table_3_2(shared):
    rows = pd.read_csv(shared / "textbook" / "prostate.csv", index_col=0)
    columns, y, train = rows.iloc[:, :8], rows["lpsa"], rows["train"] == "T"
    columns = (columns - columns.mean()) / columns.std()
    fit = LeastSquares().fit(columns[train], y[train])
    assert round(fit.intercept_, 2) == 2.46
    assert fit.coef_[[0, 1, 4]].round(2).tolist() == [0.68, 0.26, 0.31]
    assert fit.coef_stderr_[[0, 1, 4]].round(2).tolist() == [0.13, 0.10, 0.12]
    assert round(((fit.predict(columns[~train]) - y[~train]) ** 2).mean(), 3) == 0.521


def test_saheart_as_in_esl_table_4_2(shared):
    columns = ["sbp", "tobacco", "ldl", "famhist", "obesity", "alcohol", "age"]
    data = encode(pd.read_csv(shared / "textbook" / "SAheart.csv"), columns, "chd")
    table = coefficient_table(LogisticRegression().fit(data.X, data.y))
    assert table.estimate.round(3).tolist() == [
        -4.13,
        0.006,
        0.08,
        0.185,
        0.939,
        -0.035,
        0.001,
        0.043,
    ]
    assert table.stderr.round(3).tolist() == [0.964, 0.006, 0.026, 0.057, 0.225, 0.029, 0.004, 0.01]


def test_default_as_in_islr_table_4_1():
    rows = load_table("default")
    table = coefficient_table(LogisticRegression().fit(rows[["balance"]], rows["default"]))
    assert table.estimate.round(4).tolist() == [-10.6513, 0.0055]
    assert table.stderr.round(4).tolist() == [0.3612, 0.0002]


@pytest.mark.parametrize("C", [np.inf, 0.01])
def test_logistic_regression_equals_scikit_learns(C):
    ours = LogisticRegression(C).fit(X, HIGH)
    theirs = linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, HIGH)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)
    assert not ours.path_[0].any()
    assert len(ours.path_) < 10


@pytest.mark.parametrize("seed", range(10))
def test_newton_never_climbs_and_ends_at_one_place_from_any_start(seed):
    loss = LogLoss(with_ones(X[:, 2] / 10 - 2), HIGH, np.zeros(2))
    path = newton(loss, np.random.default_rng(seed).uniform(-8, 8, 2))
    assert (np.diff(loss.value(path)) < 1e-9).all()
    np.testing.assert_allclose(loss.gradient(path[-1]), 0, atol=1e-5)


@pytest.mark.parametrize(("model", "y"), [(LeastSquares, Y), (LogisticRegression, HIGH)])
def test_a_column_that_follows_from_others_is_named_and_left_out(model, y):
    with pytest.warns(FitWarning, match=r"\[2, 3\]"):
        fit = model().fit(np.c_[X[:, :2], X[:, 0] - 3 * X[:, 1], np.full(len(X), 0.1), X[:, 2]], y)
    table, expected = coefficient_table(fit), coefficient_table(model().fit(X[:, :3], y))
    np.testing.assert_allclose(table.p_value[[0, 1, 2, 5]], expected.p_value)
    assert np.isnan(table.estimate[3:5]).all()


def test_with_more_columns_than_rows_the_fit_is_exact_and_has_no_errors():
    fit = LeastSquares().fit(X[:5], Y[:5])
    np.testing.assert_allclose(fit.predict(X[:5]), Y[:5])
    assert (fit.aliased_.sum(), np.isnan(fit.coef_stderr_).all()) == (6, True)


@pytest.mark.parametrize("x", [[0, 1, 2, 3, 4, 5], [0, 1, 2, 2, 3, 4]], ids=["whole", "in part"])
def test_separation_is_reported(x):
    with pytest.warns(FitWarning, match="separated"):
        fit = LogisticRegression().fit(np.c_[x], [0, 0, 0, 1, 1, 1])
    assert np.isnan(fit.coef_stderr_).all()
    assert not LogisticRegression(1).fit(np.c_[x], [0, 0, 0, 1, 1, 1]).separated_


def test_a_far_point_on_its_own_side_is_not_separation():
    assert not LogisticRegression().fit(np.c_[[0, 1, 2, 3, 200]], [0, 1, 0, 1, 1]).separated_


def test_categories_are_set_against_the_commonest_and_identifiers_are_named():
    frame = pd.DataFrame(
        {"c": list("aab") * 6 + [None] * 2, "id": list("abcdefghijklmnopqrst"), "y": range(20)}
    )
    data = encode(frame, ["c", "id"], "y")
    assert data.columns == ("c: (missing)", "c: b", "id")
    assert {name: own.tolist() for name, own in data.groups.items()} == {"c": [0, 1], "id": [2]}
    assert "names each row" in " ".join(data.notes)
    with pytest.raises(InputError, match="Did you mean “id”"):
        encode(frame, ["idd"], "y")


def test_newtons_bowl_is_a_contour_of_the_quadratic_through_the_present_place():
    loss = LogLoss(with_ones(X[:, 2] / 30 - 1), HIGH, np.zeros(2))
    w = np.array([0.3, 0.5])
    steps = loss.bowl(w) - w
    rises = steps @ loss.gradient(w) + ((steps @ loss.hessian(w)) * steps).sum(axis=1) / 2
    assert rises == pytest.approx(0, abs=1e-8)
    assert steps[:-1].mean(axis=0) == pytest.approx(newton(loss, w, 1)[1] - w)


@pytest.mark.parametrize("ratio", [1, 0.1])
def test_wamplers_polynomials_to_nine_digits(ratio):
    """NIST's Wampler1 and Wampler2: y is exactly a polynomial of degree 5 in x = 0 to 20."""
    powers, true = np.arange(21.0)[:, None] ** np.arange(6), ratio ** np.arange(6.0)
    fit = LeastSquares().fit(powers[:, 1:], powers @ true)
    np.testing.assert_allclose([fit.intercept_, *fit.coef_], true, rtol=1e-9)
