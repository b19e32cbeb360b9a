import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from chalkplot.core import InputError
from chalkplot.core.data import Dataset
from chalkplot.core.evaluation.roc import auc, cheapest_threshold, confusion, pair_credit, roc_curve
from chalkplot.core.evaluation.scoring import coarsen, held_out_scores, thresholds_for

# Few different scores, so that ties are common. Both classes are always present.
CASES = st.lists(st.tuples(st.integers(0, 1), st.integers(-3, 3)), max_size=30).map(
    lambda rows: np.array([(0, 1), (1, 1), *rows]).T
)


@given(CASES)
def test_curve_and_area_equal_scikit_learns_with_ties(case):
    y, scores = case
    curve = roc_curve(y, scores)
    fpr, tpr, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
    np.testing.assert_allclose([curve.fpr, curve.recall, curve.thresholds], [fpr, tpr, thresholds])
    precision = metrics.precision_recall_curve(y, scores)[0]
    np.testing.assert_allclose(curve.precision[1:], precision[-2::-1])
    corners = curve.corners()
    areas = [
        auc(y, scores),
        pair_credit(y, scores).mean(),
        np.trapezoid(corners.recall, corners.fpr),
    ]
    np.testing.assert_allclose(areas, metrics.roc_auc_score(y, scores))


@given(CASES)
def test_measures_at_a_threshold_equal_scikit_learns(case):
    y, scores = case
    at, flagged = confusion(y, scores, [1]), scores >= 1
    for name in ("precision", "recall", "f1", "accuracy", "balanced_accuracy"):
        assert getattr(at, name)[0] == pytest.approx(getattr(metrics, f"{name}_score")(y, flagged))
    assert auc(y, flagged) == pytest.approx(at.balanced_accuracy[0])


@given(CASES, st.sampled_from([0.1, 1, 7]))
def test_no_threshold_is_cheaper_than_the_cheapest(case, miss):
    y, scores = case
    costs = [miss * (y[scores < t] == 1).sum() + (y[scores >= t] == 0).sum() for t in range(-3, 5)]
    assert cheapest_threshold(roc_curve(y, scores).corners(), miss)[1] == pytest.approx(min(costs))


def test_another_prevalence_is_the_same_as_copying_rows():
    y, scores = np.array([1, 1, 0, 0]), np.array([3, 1, 2, 0])
    copies = np.array([1, 1, 9, 9])
    copied = confusion(y.repeat(copies), scores.repeat(copies), [1, 2])
    np.testing.assert_allclose(
        confusion(y, scores, [1, 2]).at_prevalence(0.1).precision, copied.precision
    )


@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=30).map(np.array))
def test_thresholds_run_from_flagging_everyone_to_flagging_nobody(scores):
    steps = thresholds_for(scores)
    assert steps[0] <= scores.min()
    assert steps[-1] > scores.max()
    assert (np.diff(steps) > 0).all()
    assert len(steps) < 150


def test_held_out_scores_find_nothing_in_noise():
    X, y = np.random.default_rng(0).normal(size=(200, 60)), np.arange(200) % 2
    assert abs(auc(y, held_out_scores(X, y)) - 0.5) < 0.1


def test_two_grades_are_hard_labels():
    data = Dataset(np.array([[0.1], [0.5], [0.9]]), np.zeros(3), ("p",))
    assert coarsen(data, 2).X[:, 0].tolist() == [0, 1, 1]


@pytest.mark.parametrize(
    ("y", "scores", "cause"), [([1, 1], [0, 1], "both"), ([0, 1], [0, np.inf], "finite")]
)
def test_bad_input_names_its_cause(y, scores, cause):
    with pytest.raises(InputError, match=cause):
        auc(y, scores)
