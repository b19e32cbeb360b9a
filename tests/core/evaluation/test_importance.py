import numpy as np
import pytest
from sklearn import inspection
from sklearn.ensemble import RandomForestClassifier

from chalkplot.core.data import as_classes, load_table
from chalkplot.core.data.categories import encode
from chalkplot.core.evaluation import importance

RNG = np.random.default_rng(0)
X = RNG.normal(size=(600, 4))
Y = (X[:, 0] + 0.5 * X[:, 1] + 0.3 * RNG.normal(size=600) > 0).astype(int)
FOREST = RandomForestClassifier(10, random_state=0).fit(X[:300], Y[:300])


def test_impurity_importance_is_scikit_learns():
    each = [importance.impurity_importance(tree.tree_) for tree in FOREST.estimators_]
    assert each[0] == pytest.approx(FOREST.estimators_[0].feature_importances_)
    assert np.mean(each, axis=0) == pytest.approx(FOREST.feature_importances_)


def test_permutation_importance_is_scikit_learns_within_sampling_error():
    ours = importance.permutation_importance(
        lambda rows: FOREST.score(rows, Y[300:]), X[300:], np.arange(4)[:, None], RNG, 30
    )
    theirs = inspection.permutation_importance(
        FOREST, X[300:], Y[300:], n_repeats=30, random_state=0
    )
    error = np.sqrt((ours.var(axis=1) + theirs.importances_std**2) / 30)
    assert (np.abs(ours.mean(axis=1) - theirs.importances_mean) < 4 * error).all()


def test_a_categorys_columns_are_shuffled_together():
    data = as_classes(encode(load_table("penguins"), ["island"], "species"))
    mixed = importance.shuffled(data.X, data.groups["island"], np.random.default_rng(0))
    assert mixed.shape[1] == 2
    assert mixed.sum(axis=1).max() == 1
    assert (mixed != data.X).any()


def test_correlated_columns_are_joined():
    wide = np.column_stack([X[:, :2], -np.exp(X[:, 0]), np.ones(600)])
    joined = importance.join_correlated(wide, dict(zip("abcd", np.arange(4)[:, None], strict=True)))
    assert {name: list(own) for name, own in joined.items()} == {
        "a + c": [0, 2],
        "b": [1],
        "d": [3],
    }
