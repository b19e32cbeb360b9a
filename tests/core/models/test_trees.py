import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from chalkplot.core import InputError
from chalkplot.core.data import load_table
from chalkplot.core.maths.geometry import loose_box
from chalkplot.core.models import AdaBoost, PrunedTree
from chalkplot.core.models.forest import grow_forest
from chalkplot.core.models.pruning import answers, growth, stops
from chalkplot.core.models.splits import entropy, every_split, gini
from chalkplot.core.models.trees import cells, grow, leaves_of
from chalkplot.core.models.voting import likeness, out_of_bag_error, vote_error


def noisy(seed, classes=2, n=120):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    return rng.normal(size=(n, 2)) + y[:, None] * [1, 0.6], y


@parametrize_with_checks([PrunedTree(0.01), AdaBoost(10)])
def test_scikit_learns_contract(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")
    check(estimator)


@pytest.mark.parametrize("impurity", [gini, entropy])
@given(seed=st.integers(0, 999))
def test_the_best_split_gains_what_scikit_learns_does(impurity, seed):
    X, y = noisy(seed, 3)
    x = X[:, :1].round(1)
    nodes = DecisionTreeClassifier(criterion=impurity.__name__, max_depth=1).fit(x, y).tree_
    splits, costs = every_split(x[:, 0], y, 3), nodes.impurity * nodes.n_node_samples / len(y)
    gains = splits.gains(impurity)
    assert gains.max() == pytest.approx(costs @ [1, -1, -1])
    assert gains[np.abs(splits.thresholds - nodes.threshold[0]).argmin()] == pytest.approx(
        gains.max()
    )


def test_the_hitters_tree_of_islr():
    players = load_table("hitters")
    X, y = players[["years", "hits"]].to_numpy(float), players["log salary"].to_numpy()
    nodes = grow(X, y, 3, max_leaf_nodes=8)
    asks = growth(nodes)
    assert (len(y), nodes.feature[asks[2]].tolist()) == (263, [0, 1])
    assert nodes.threshold[asks[2]].tolist() == [4.5, 117.5]
    guesses = answers(nodes, y, classify=False)[stops(nodes, asks)[:, leaves_of(nodes, X)]]
    assert np.unique(guesses[2]).round(3).tolist() == [5.107, 5.998, 6.740]
    for splits in range(1, 8):
        theirs = DecisionTreeRegressor(max_depth=3, max_leaf_nodes=splits + 1).fit(X, y)
        assert guesses[splits] == pytest.approx(theirs.predict(X))


def test_each_row_lies_in_its_leafs_cell():
    X, y = noisy(0)
    nodes = grow(X, y, 5)
    own = cells(nodes, loose_box(X))[0][leaves_of(nodes, X)]
    assert ((own[:, ::2] < X) & (own[:, 1::2] > X)).all()


@given(st.integers(0, 999), st.integers(2, 3), st.sampled_from([0, 0.00413, 0.0117, 0.031, 0.9]))
def test_pruning_equals_scikit_learns(seed, classes, alpha):
    (X, y), new = noisy(seed, classes), noisy(seed + 1)[0]
    theirs, ours = (
        DecisionTreeClassifier(random_state=0, ccp_alpha=alpha).fit(X, y),
        PrunedTree(alpha).fit(X, y),
    )
    assert ours.n_leaves_ == theirs.get_n_leaves()
    np.testing.assert_allclose(ours.predict_proba(new), theirs.predict_proba(new))
    prices = theirs.cost_complexity_pruning_path(X, y).ccp_alphas
    assert np.abs(prices[:, None] - ours.alphas_).min(axis=1).max() < 1e-11


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_adaboost_equals_scikit_learns(seed, classes):
    X, y = noisy(seed, classes)
    theirs, ours = (
        AdaBoostClassifier(n_estimators=25, random_state=0).fit(X, y),
        AdaBoost(25).fit(X, y),
    )
    assert [own.say for own in ours.rounds_] == pytest.approx(theirs.estimator_weights_)
    assert (ours.staged_shares(X).argmax(axis=2) == list(theirs.staged_predict(X))).all()


@pytest.mark.parametrize(
    ("model", "y", "cause"),
    [
        (AdaBoost(), [0, 0, 0, 0], "one class"),
        (AdaBoost(), [0, 1, 1, 0], "better than chance"),
        (PrunedTree(-1), [0, 1, 1, 0], "no price"),
    ],
)
def test_bad_input_names_its_cause(model, y, cause):
    with pytest.raises(InputError, match=cause):
        model.fit([[0, 0], [0, 1], [1, 0], [1, 1]], y)


def test_the_vote_and_the_out_of_bag_error_equal_scikit_learns():
    (X, y), (new, truth) = noisy(0), noisy(1)
    bag = BaggingClassifier(n_estimators=41, oob_score=True, random_state=0).fit(X, y)
    draws = np.array([np.bincount(rows, minlength=len(y)) for rows in bag.estimators_samples_])
    votes, on_new = (
        np.array([tree.predict(rows) for tree in bag.estimators_]) for rows in (X, new)
    )
    right = bag.oob_decision_function_[np.arange(len(y)), y]
    assert out_of_bag_error(votes, y, draws)[-1] == pytest.approx(
        ((right < 0.5) + (right == 0.5) / 2).mean()
    )
    assert vote_error(on_new, truth)[-1] == pytest.approx(1 - bag.score(new, truth))


def test_bags_leave_out_37_per_cent_and_the_mean_of_the_trees_has_the_promised_variance():
    (X, y), (new, truth) = noisy(0), noisy(1)
    forest = grow_forest(X, y, 100)
    assert (forest.draws == 0).mean() == pytest.approx(0.368, abs=0.01)
    variance, rho = likeness(votes := forest.votes(new), truth)
    assert (votes != truth).mean(axis=0).var() == pytest.approx(
        rho * variance + (1 - rho) * variance / 100
    )
