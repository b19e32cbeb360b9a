"""Counts give what the repeated rows give, and sampling weights what the formulas give."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

from chalkplot.core import InputError
from chalkplot.core.analysis import Question, Result, compare, explain, overview, prepare
from chalkplot.core.analysis.clusters import Grouping, find_clusters
from chalkplot.core.analysis.effects import effect_of
from chalkplot.core.analysis.profiles import profiles
from chalkplot.core.analysis.regression import regression_of
from chalkplot.core.analysis.shaping import Relabel, Stack, Weigh, shape
from chalkplot.core.analysis.weights import COUNT, SAMPLING, Weight

RNG = np.random.default_rng(0)
X = RNG.normal(size=80).round(2)
TABLE = pd.DataFrame(
    {
        "x": X,
        "twice": 2 * X,
        "soil": RNG.choice(["clay", "loam", "sand"], 80),
        "y": (X + RNG.normal(size=80)).round(2),
        "ok": np.where(X + RNG.normal(size=80) > 0, "yes", "no"),
        "n": RNG.integers(1, 7, 80),
    }
)
REPEATED = TABLE.loc[TABLE.index.repeat(TABLE["n"])].drop(columns="n").reset_index(drop=True)
COUNTS, SAMPLED = Weight("n", COUNT), Weight("n", SAMPLING)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [("Freq", [1, 2], COUNT), ("n", [1.5, 2], SAMPLING), ("PERWT", [120, 80], SAMPLING)],
)
def test_the_kind_is_guessed_and_can_be_overruled(name, values, kind):
    frame = pd.DataFrame({"a": ["x", "y"], name: values})
    assert shape(frame, [Weigh(name)]).weight == Weight(name, kind)
    assert shape(frame, [Weigh(name, SAMPLING)]).weight.kind == SAMPLING


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([1, -2], "-2 in row 2. A count or a weight cannot be negative"),
        ([1, 2.5], "2.5 in row 2. A count is a whole number"),
        ([1, np.inf], "too large"),
        ([0, np.nan], "no row would count"),
        (["a", "b"], "does not hold numbers"),
    ],
)
def test_bad_weights_are_refused(values, words):
    with pytest.raises(InputError, match=words):
        shape(pd.DataFrame({"a": ["x", "y"], "n": values}), [Weigh("n", COUNT)])


def test_rows_that_count_for_nothing_go_and_the_weight_stays_as_it_is():
    shaped = shape(pd.DataFrame({"a": [1, 2, 3], "n": [0, np.nan, 4]}), [Weigh("n")])
    assert (list(shaped.frame.index), shaped.notes[0].level) == ([2], "warning")
    assert not shaped.repeat(shaped.base[["a"]])[1]
    for step in (Relabel("n", ("4",), "four"), Stack(("a", "n"))):
        with pytest.raises(InputError, match="weighs the rows"):
            shaped.then(step)
    for question in (Question("n"), Question("y", include=["n"])):
        with pytest.raises(InputError, match="weighs the rows"):
            prepare(TABLE, question, weight=COUNTS)


@pytest.mark.parametrize(("target", "key", "metric"), [("y", "ridge", "r2"), ("ok", "lda", "auc")])
def test_counts_give_the_repeated_rows_models_and_coefficients(target, key, metric):
    ours = explain(prepare(TABLE, Question(target), weight=COUNTS), key, metric)
    theirs = explain(prepare(REPEATED, Question(target, duplicates="keep")), key, metric)
    assert ours.scores() == theirs.scores()
    assert ours.scores(of_baseline=True) == theirs.scores(of_baseline=True)
    assert ours.intervals()[0] == pytest.approx(theirs.intervals()[0])
    assert effect_of(ours, "x").raw == pytest.approx(effect_of(theirs, "x").raw)
    pd.testing.assert_frame_equal(ours.regression.table, theirs.regression.table, rtol=1e-5)
    assert ours.regression.spreads == pytest.approx(theirs.regression.spreads)
    assert ours.study.rows.index[ours.study.test[ours.worst()]].is_unique


def test_huge_counts_are_sampled_for_models_and_whole_for_coefficients():
    counts = np.array([30, 70, 65, 35]) * 10**9
    table = pd.DataFrame({"soil": list("aabb"), "up": ["yes", "no"] * 2, "n": counts})
    study = prepare(table, Question("up"), weight=COUNTS)
    assert (len(study.y), study.y.mean()) == (20_000, pytest.approx(0.475, abs=0.02))
    term = regression_of(study).table.iloc[1]
    assert term["odds_ratio"] == pytest.approx(65 / 35 * 70 / 30)
    assert term["stderr"] == pytest.approx(np.sqrt((1 / counts).sum()), rel=1e-4)


@pytest.mark.parametrize("target", ["y", "ok"])
def test_sampling_weights_get_sandwich_errors_whatever_their_scale(target):
    table = TABLE[["x", target]].assign(n=TABLE["n"] * 1000)
    found = regression_of(study := prepare(table, Question(target), weight=SAMPLED)).table
    design, w = np.column_stack([np.ones(80), X]), TABLE["n"].to_numpy()
    fitted, slope, factor = design @ found["estimate"].to_numpy(), 1, 80 / 78
    if study.classify:
        fitted = 1 / (1 + np.exp(-fitted))
        slope, factor = fitted * (1 - fitted), 1
    scores = design * (w * (study.y - fitted))[:, None]
    bread = np.linalg.inv(design.T * (w * slope) @ design)
    assert scores.sum(axis=0) == pytest.approx(0, abs=1e-6)
    errors = np.sqrt(np.diag(bread @ scores.T @ scores @ bread) * factor)
    assert found["stderr"].to_numpy() == pytest.approx(errors, rel=1e-5)


def test_sampling_weights_reach_the_fit_the_scores_and_the_baseline():
    study = prepare(TABLE[["x", "y", "n"]], Question("y"), weight=SAMPLED)
    found, learn, check = (
        explain(study, "least-squares", "r2"),
        *(TABLE.iloc[part] for part in (study.train, study.test)),
    )
    said = LinearRegression().fit(learn[["x"]], learn["y"], learn["n"]).predict(check[["x"]])
    assert found.scores()["r2"] == pytest.approx(
        r2_score(check["y"], said, sample_weight=check["n"])
    )
    assert found.baseline.values[0] == pytest.approx(np.average(learn["y"], weights=learn["n"]))
    rows = study.rows.iloc[study.train]
    by_soil = prepare(TABLE[["soil", "y", "n"]], Question("y"), weight=SAMPLED)
    means = (rows["y"] * rows["n"]).groupby(TABLE["soil"]).sum() / rows["n"].groupby(
        TABLE["soil"]
    ).sum()
    assert effect_of(explain(by_soil, "ridge", "r2"), "soil").raw[:, 1] == pytest.approx(means)


def test_what_cannot_use_sampling_weights_says_so():
    study = prepare(TABLE, Question("ok"), weight=SAMPLED)
    with pytest.raises(InputError, match="LDA cannot use sampling weights"):
        explain(study, "lda", "auc")
    results = (item for item in compare(study) if isinstance(item, Result) and item.key == "lda")
    assert next(results).problem == "It cannot use sampling weights."
    notes = find_clusters(TABLE, Grouping(["x", "y"]), weight=SAMPLED).notes
    assert any(note.level == "warning" and "sampling weight" in note for note in notes)


def test_counts_give_the_repeated_rows_overview_and_groups():
    weights = TABLE["n"].to_numpy(float)
    for name in REPEATED:
        assert overview.outline(TABLE[name], weights) == overview.outline(REPEATED[name])
    r = overview.correlations(TABLE[["x", "y"]], weights)
    assert r == pytest.approx(REPEATED[["x", "y"]].corr().to_numpy())
    shaped, plain, grouping = shape(TABLE, [Weigh("n")]), shape(REPEATED), Grouping(["x", "y"], 3)
    ours = find_clusters(TABLE, grouping, shaped.columns, COUNTS)
    theirs = find_clusters(REPEATED, grouping)
    assert list(ours.sizes) == list(theirs.sizes)
    gaps = profiles(ours, TABLE, shaped.columns)[1], profiles(theirs, REPEATED, plain.columns)[1]
    pd.testing.assert_frame_equal(*gaps)
