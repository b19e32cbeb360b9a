import numpy as np
import pytest
from sklearn import datasets, decomposition
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from chalkplot.core import InputError
from chalkplot.core.data.shapes import TRUE_CURVES
from chalkplot.core.evaluation.axes import error_by_axes
from chalkplot.core.evaluation.bias_variance import decompose, learning_curve
from chalkplot.core.models import LDA, PCA, curves

WAVE = TRUE_CURVES["wave"]


@pytest.mark.parametrize(
    ("fit", "levels"),
    [
        (curves.polynomial, [0, 3, 7]),
        (curves.nearest_neighbours, [1, 15]),
        (curves.tree, [1, 6]),
        (curves.ridge, [0.1, 30]),
    ],
)
def test_the_three_terms_add_up_to_an_error_that_is_measured_here(fit, levels):
    levels, rng = np.array(levels), np.random.default_rng(1)
    parts = decompose(fit, levels, WAVE, 30, 0.4, np.random.default_rng(0), refits=400)
    errors = []
    for _ in range(400):
        x, new = (np.arange(30) + rng.uniform(size=30)) / 15 - 1, rng.uniform(-1, 1, 200)
        predicted = fit(x, WAVE(x) + rng.normal(0, 0.4, 30), new, levels)
        errors.append(((predicted - WAVE(new) - rng.normal(0, 0.4, 200)) ** 2).mean(axis=1))
    allowed = 4 * np.sqrt(2 / 400) * np.std(errors, axis=0)  # four standard errors of a difference
    assert (np.abs(parts.total - np.mean(errors, axis=0)) < allowed).all()
    assert (np.abs(parts.total - parts.test_error) < allowed).all()


def test_the_variances_known_from_theory():
    flat, rng = np.zeros_like, np.random.default_rng(0)
    knn = decompose(curves.nearest_neighbours, np.array([1, 5]), flat, 50, 1, rng, 600)
    np.testing.assert_allclose(knn.variance, [1, 1 / 5], rtol=0.05)
    line = decompose(curves.polynomial, np.array([3]), TRUE_CURVES["line"], 100, 1, rng, 600)
    assert line.variance[0] == pytest.approx(4 / 100, rel=0.1)
    assert line.bias_squared[0] < 2e-4


def test_learning_curves_close_in_on_the_noise_in_any_units():
    rng = np.random.default_rng(0)
    x = rng.uniform(1000, 5000, 900)
    run = learning_curve(curves.polynomial, 2, x, x / 100 + rng.normal(0, 2, 900), rng)
    assert run.training_error[0] < 4 < run.validation_error[0]
    np.testing.assert_allclose([run.training_error[-1], run.validation_error[-1]], 4, rtol=0.12)
    with pytest.raises(InputError, match="constant"):
        learning_curve(curves.polynomial, 2, np.ones(20), x[:20], rng)


def test_error_by_axes_equals_a_cross_validated_pipeline():
    X, y = datasets.load_wine(return_X_y=True)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    models = [make_pipeline(StandardScaler(), decomposition.PCA(k), LDA()) for k in (1, 2, 3)]
    theirs = [(cross_val_predict(model, X, y, cv=folds) != y).mean() for model in models]
    np.testing.assert_allclose(error_by_axes(X, y, PCA(), 3), theirs)
    assert np.isnan(error_by_axes(X, y, LDA(), 3)).tolist() == [False, False, True]
