import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from chalkplot.core.evaluation import search
from chalkplot.core.evaluation.validation import (
    coin_flips,
    deal_folds,
    right_when_held_out,
    winners_scores,
    with_copies,
    with_selection,
)


def test_cross_validation_equals_scikit_learns():
    X, y = coin_flips(60, 2, np.random.default_rng(0))
    X[0, 0] = 40  # a scaler that saw this row would squash the column in every fold
    folds, model = deal_folds(y, 5), make_pipeline(StandardScaler(), KNeighborsClassifier(3))
    said = cross_val_predict(model, X, y, cv=PredefinedSplit(folds))
    assert (right_when_held_out(X, y, folds, 3) == (said == y)).all()
    assert np.bincount(folds, y).tolist() == [6] * 5


def test_a_class_smaller_than_the_number_of_folds_still_fills_every_fold():
    assert np.bincount(deal_folds(np.array([0] * 8 + [1] * 2), 5)).tolist() == [2] * 5


def test_one_validation_score_is_fair_and_the_best_of_many_is_not():
    validation, test = winners_scores((100, 40, 200), 50, np.random.default_rng(0), repeats=400)
    error = np.sqrt(0.25 * (1 / 40 + 1 / 200) / 400)
    assert abs(validation[0] - test[0]) < 3 * error
    assert validation[-1] - test[-1] > 20 * error


def test_leaks_find_skill_in_noise_and_honest_splits_do_not():
    scores = []
    for rng in map(np.random.default_rng, range(30)):
        X, y = coin_flips(60, 1000, rng)
        copied = with_copies(X[:, :2], y, 60, rng.permutation(120) % 5)
        scores.append([copied, with_selection(X, y, 10, deal_folds(y, 5))])
    leaky, honest = np.transpose(scores, (2, 0, 1))
    assert (leaky > 0.7).all()
    assert (abs(honest.mean(axis=0) - 0.5) < 3 * honest.std(axis=0) / np.sqrt(30)).all()


def test_each_cell_of_the_surface_is_a_real_fit():
    surface, (training, validation) = search.validation_surface(), search.ripple_rows()
    for row, column in [(10, 5), (30, 30), (56, 64)]:
        width, penalty = search.WIDTHS[column], search.PENALTIES[row]
        model = KernelRidge(penalty, kernel="rbf", gamma=0.5 / width**2)
        said = model.fit(training[:, :1], training[:, 1]).predict(validation[:, :1])
        assert surface[row, column] == pytest.approx(np.mean((said - validation[:, 1]) ** 2))
        assert search.Ranges((width, penalty), (99, 999)).cells(np.zeros(2)) == (row, column)


def test_random_search_hits_a_band_as_often_as_theory_says():
    grids, randoms = (search.search_pairs(3, 0, 4000)[..., 0] < 0.1).any(axis=-1).mean(axis=1)
    assert (grids, randoms) == pytest.approx((0.3, 1 - 0.9**9), abs=3 * np.sqrt(0.25 / 4000))
