import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from chalkplot.core import InputError
from chalkplot.core.boosting import race as racing
from chalkplot.core.boosting.apart import apart
from chalkplot.core.boosting.bundles import merge, plan_bundles, sparse_table, unmerge
from chalkplot.core.boosting.goss import gain_errors, goss_weights, split_gains
from chalkplot.core.boosting.gradient import LOSSES, boost
from chalkplot.core.boosting.ordered import leaky_statistic, ordered_boosting, ordered_statistic
from chalkplot.core.data import load_table
from chalkplot.core.models.trees import leaves_of
from tools.harness import ROOT

RNG = np.random.default_rng(0)
X, NEW = RNG.normal(size=(300, 3)), RNG.normal(size=(50, 3))
Y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + 0.3 * RNG.normal(size=300)
LABELS = (Y > 0).astype(int)


def test_squared_loss_gives_scikit_learns_stages():
    theirs = GradientBoostingRegressor(n_estimators=25, learning_rate=0.2, max_depth=2).fit(X, Y)
    ours = boost(X, Y, LOSSES["squared"], 25, 0.2, 2)
    assert ours.staged(X)[1:] == pytest.approx(np.array(list(theirs.staged_predict(X))))


def test_log_loss_gives_scikit_learns_stages():
    theirs = GradientBoostingClassifier(n_estimators=25, learning_rate=0.2, max_depth=1)
    staged = np.array(list(theirs.fit(X, LABELS).staged_decision_function(NEW)))[..., 0]
    assert boost(X, LABELS, LOSSES["log"], 25, 0.2, 1).staged(NEW)[1:] == pytest.approx(staged)


@pytest.mark.parametrize("name", LOSSES)
def test_each_tree_is_fitted_to_the_negative_gradient(name):
    loss, y = LOSSES[name], LABELS if name == "log" else Y
    model = boost(X, y, loss, 5, 0.5, 2, subsample=0.5)
    for F, stage in zip(model.staged(X), model.stages, strict=False):
        slope = (loss.value(y, F + 1e-7) - loss.value(y, F - 1e-7)) / 2e-7
        assert stage.residuals == pytest.approx(-slope, abs=1e-5)
        assert stage.nodes.n_node_samples[0] == 150


@pytest.mark.parametrize("name", ["squared", "absolute"])
def test_no_other_step_gives_a_leaf_a_lower_loss(name):
    loss = LOSSES[name]
    model = boost(X, Y, loss, 3, 0.3, 2)
    F, stage = model.staged(X)[2], model.stages[2]
    leaves = leaves_of(stage.nodes, X)
    for leaf in np.unique(leaves):

        def total(step, own=leaves == leaf):
            return loss.value(Y[own], F[own] + step).sum()

        assert total(stage.steps[leaf]) <= minimize_scalar(total).fun + 1e-9


def test_goss_keeps_the_largest_gradients_and_its_sum_is_unbiased():
    gradients = np.random.default_rng(1).exponential(size=200) - 0.3
    weights = goss_weights(gradients, 0.2, 0.1, np.random.default_rng(0), draws=4000)
    assert (weights[:, np.argsort(-np.abs(gradients))[:40]] == 1).all()
    assert ((weights == (1 - 0.2) / 0.1).sum(axis=1) == 20).all()
    for side in (np.ones(200), X[:200, 0] < 0):
        sums = weights @ (gradients * side)
        assert abs(sums.mean() - gradients @ side) < 4 * sums.std() / np.sqrt(4000)


def test_the_largest_gain_is_where_a_tree_splits():
    x, gradients = X[:, 0], Y - Y.mean()
    stump = boost(X[:, :1], Y, LOSSES["squared"], 1, 1, 1).stages[0].nodes
    gains = split_gains(x, gradients, np.ones(300), np.sort(x)[:-1])
    assert gains.argmax() + 1 == stump.n_node_samples[1]


def test_goss_beats_uniform_sampling_when_few_gradients_are_large():
    gradients = Y * np.where(np.arange(300) < 25, 1, 0.02)
    goss, uniform = gain_errors(X[:, 0], gradients, 0.1, 0.1, np.linspace(-1, 1, 9), 0)
    assert goss < uniform / 3


@pytest.mark.parametrize("seed", range(20))
def test_bundles_without_conflicts_decode_to_the_columns(seed):
    table, _ = sparse_table(30, seed / 40, np.random.default_rng(seed))
    plan = plan_bundles(table)
    merged = merge(table, plan)
    assert merged.shape[1] < table.shape[1]
    assert (unmerge(merged, plan, table.shape[1]) == table).all()
    loose = plan_bundles(table, 3)
    lost = unmerge(merge(table, loose), loose, table.shape[1]) != table
    assert lost.sum() <= 3 * merge(table, loose).shape[1]


def test_an_ordered_statistic_by_hand():
    categories, y = np.array([0, 1, 0, 0, 1]), np.array([1, 0, 1, 0, 1])
    assert ordered_statistic(categories, y) == pytest.approx([0.5, 0.5, 0.75, 2.5 / 3, 0.25])
    assert leaky_statistic(categories, y)[0] == pytest.approx(2.5 / 4)


@pytest.mark.parametrize("row", [0, 5, 11])
def test_nothing_ordered_depends_on_its_own_label_or_a_later_one(row):
    categories, y = np.arange(12) % 3, Y[:12]
    changed = y + 5 * (np.arange(12) >= row)
    first, second = (ordered_statistic(categories, each) for each in (y, changed))
    assert (first[: row + 1] == second[: row + 1]).all()
    assert leaky_statistic(categories, y)[row] != leaky_statistic(categories, changed)[row]
    (r1, first), (r2, second) = (ordered_boosting(X[:12], e, NEW, 4, 0.5, 2) for e in (y, changed))
    assert (first[: row + 1] == second[: row + 1]).all()
    assert (first[row + 1] != second[row + 1]).any()
    assert r2[row] - r1[row] == pytest.approx(5)


def test_the_last_supporting_model_is_plain_boosting():
    _, models = ordered_boosting(X[:20, :1], Y[:20], NEW[:, :1], 5, 0.5, 2, Y[:20].mean())
    plain = boost(X[:20, :1], Y[:20], LOSSES["squared"], 5, 0.5, 2)
    assert models[-1] == pytest.approx(plain.staged(NEW[:, :1])[-1])


def test_the_race_goes_on_without_the_libraries(monkeypatch):
    monkeypatch.setattr(racing, "find_spec", lambda _: None)
    assert racing.absent_libraries() == ["LightGBM", "CatBoost"]
    wages = load_table("wages")
    results = racing.race(wages, "wage", 0.2, 2)
    assert list(results) == ["Ours", "scikit-learn"]
    assert all(own.errors.min() < 0.87 * wages["wage"].std() for own in results.values())


with_the_extra = pytest.mark.skipif(racing.absent_libraries(), reason="No boosting extra")


@with_the_extra
def test_lightgbms_stages_are_its_own_predictions():
    def both():
        import lightgbm

        wages = load_table("wages")
        y, table = wages["wage"].to_numpy(), wages.drop(columns="wage")
        table = table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "category"))
        stages = racing.RUNNERS["LightGBM"](table, y, 0.2, 3)(table)
        model = lightgbm.LGBMRegressor(
            n_estimators=racing.TREES, learning_rate=0.2, max_depth=3, n_jobs=1, verbose=-1
        ).fit(table, y)
        return [
            (stages[k - 1], model.predict(table, num_iteration=k)) for k in (1, 7, racing.TREES)
        ]

    for stage, own in apart(both):
        assert stage == pytest.approx(own)


BESIDE_TORCH = """
import sys
import torch
from chalkplot.core.analysis import Question, explain, prepare
from chalkplot.core.boosting.apart import apart
from chalkplot.core.boosting.race import race
from chalkplot.core.data import load_table

wages = load_table("wages").head(300)
print(*race(wages, "wage", 0.2, 2))
for target, metric in (("wage", "r2"), ("insured", "auc")):
    explain(prepare(wages, Question(target)), "lightgbm", metric).scores()

def loaded():
    return sorted({"lightgbm", "torch"} & set(__import__("sys").modules))

print(*loaded())
print(*apart(loaded))
"""


@with_the_extra
def test_lightgbm_and_torch_never_share_a_process():
    printed = subprocess.check_output([sys.executable, "-c", BESIDE_TORCH], cwd=ROOT, text=True)
    assert printed.splitlines() == ["Ours scikit-learn LightGBM CatBoost", "torch", "lightgbm"]


def test_a_process_that_dies_is_reported_and_replaced():
    with pytest.raises(InputError, match="ended before it answered"):
        apart(os._exit, 1)
    assert apart(abs, -2) == 2
