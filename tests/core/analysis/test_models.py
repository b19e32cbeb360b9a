import importlib
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import inspection, metrics
from sklearn.cluster import KMeans
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from chalkplot.core.analysis import Question, Result, compare, explain, prepare
from chalkplot.core.analysis.compare import beats_baseline
from chalkplot.core.analysis.metrics import Predictions, score
from chalkplot.core.analysis.models import MODELS, estimator, preparation
from chalkplot.core.analysis.predictions import own_predictions, predict_table
from chalkplot.core.analysis.summary import summarise
from chalkplot.core.data import read_table
from chalkplot.core.data.writing import safe_csv
from chalkplot.core.models.kmeans import k_means

RICH = Question("rich", ignore=["pay", "band"])
COMPARE = importlib.import_module("chalkplot.core.analysis.compare")


def results_of(study, *how):
    return [item for item in compare(study, *how) if isinstance(item, Result)]


@pytest.mark.parametrize("classes", [2, 4])
def test_scores_equal_scikit_learns(classes):
    rng = np.random.default_rng(0)
    y, chances = rng.integers(0, classes, 90), rng.dirichlet(np.ones(classes), 90)
    said, how = Predictions(chances.argmax(axis=1), chances), "binary" if classes == 2 else "macro"
    for name in ("precision", "recall", "f1"):
        assert score(name, y, said) == pytest.approx(
            getattr(metrics, f"{name}_score")(y, said.values, average=how)
        )
    theirs = metrics.roc_auc_score(y, chances[:, 1] if classes == 2 else chances, multi_class="ovr")
    assert score("auc", y, said) == pytest.approx(theirs)
    assert score("r2", y, Predictions(chances[:, 0])) == pytest.approx(
        metrics.r2_score(y, chances[:, 0])
    )


def test_fold_scores_equal_those_of_a_whole_pipeline(people):
    study = prepare(people, RICH)
    pipeline = make_pipeline(preparation(study), estimator(study, "svm-rbf", {}))
    theirs = cross_val_score(
        pipeline, study.X.iloc[study.train], study.y[study.train], cv=study.folds, scoring="roc_auc"
    )
    np.testing.assert_allclose(results_of(study, "svm-rbf")[-1].scores["auc"], theirs)


def test_the_comparison_never_sees_the_held_out_rows(people):
    study = prepare(people, RICH)
    X, y = study.X.copy(), study.y.copy()
    X.iloc[study.test, 0], y[study.test] = 1e9, 0
    ours, spoilt = (results_of(s, "knn")[-1] for s in (study, replace(study, X=X, y=y)))
    assert ours.scores["auc"].tolist() == spoilt.scores["auc"].tolist()


@pytest.mark.parametrize(("seed", "target"), list(enumerate(["rich", "band", "pay", "rich"])))
def test_with_the_target_shuffled_nothing_beats_the_baseline(people, seed, target):
    rng = np.random.default_rng(seed)
    table = people.assign(**{target: rng.permutation(people[target])})
    if seed == 3:  # copies would leak the answer, if they were kept
        table = pd.concat([table] * 3, ignore_index=True)
    study = prepare(table, Question(target))
    results = results_of(study)
    assert not [result.problem for result in results if result.problem]
    for metric in results[0].scores:
        assert not any(beats_baseline(result, results, metric) for result in results)
    found = explain(study, "forest", next(iter(results[0].scores)))
    assert "does not beat that" in summarise(found, results)[1]
    assert "nothing beats the baseline" in summarise(found, results)[-1]


def test_a_leak_or_a_real_signal_does_beat_it(people):
    table = people.assign(rich=np.random.default_rng(3).permutation(people.rich))
    leaky = prepare(pd.concat([table] * 3, ignore_index=True), Question("rich", duplicates="keep"))
    for study in (leaky, prepare(people, RICH)):
        results = results_of(study, "forest")
        assert beats_baseline(results[-1], results, "auc")


def test_a_model_that_fails_or_is_slow_says_so_and_the_rest_go_on(people, monkeypatch):
    some = {key: MODELS[key] for key in ("baseline", "lda", "svm-rbf", "logistic")}
    monkeypatch.setattr(COMPARE, "models_for", lambda _: list(some))
    monkeypatch.setitem(
        MODELS, "lda", replace(some["lda"], classifier=lambda: some["lda"].classifier(solver="x"))
    )
    monkeypatch.setitem(MODELS, "svm-rbf", replace(some["svm-rbf"], most_rows=10))
    problems = [result.problem[:8] for result in results_of(prepare(people, RICH))]
    assert problems == ["", "It faile", "Too slow", ""]
    monkeypatch.setattr(COMPARE, "PATIENCE", 0)
    assert "would take about" in results_of(prepare(people, RICH))[-1].problem


def test_importance_agrees_with_scikit_learns_and_coefficients_with_the_truth(people):
    study = prepare(people, Question("pay", ignore=["rich", "band"], test_size=0.5))
    found = explain(study, "least-squares", "rmse")
    whole = make_pipeline(found.steps, found.model)
    theirs = inspection.permutation_importance(
        whole,
        study.X.iloc[study.test],
        found.y,
        scoring="neg_root_mean_squared_error",
        n_repeats=30,
        random_state=0,
    )
    ours = found.importance().mean(axis=1)[study.features]
    assert (np.abs(ours - theirs.importances_mean) <= 4 * theirs.importances_std / np.sqrt(4)).all()
    assert set(found.coefficients().index[:2]) == {"age", "town = south"}
    errors = np.abs(found.said.values - found.y)
    assert errors[found.worst(3)].tolist() == sorted(errors)[:-4:-1]


def test_new_rows_are_read_with_the_first_files_types(people):
    def read(rows, **options):
        return read_table(rows.to_csv(index=False).encode(), **options)

    first = read(people.assign(firm=people.firm.astype(str).str.zfill(3)))
    table = first.frame
    found = explain(prepare(table, RICH), "logistic", "auc")
    own = own_predictions(found, table)
    new = table.loc[own.index].drop(columns="rich").assign(town=lambda t: t.town.str.upper())
    predicted, _ = predict_table(found, read(new, like=first))
    np.testing.assert_allclose(predicted["probability of yes"], own["probability of yes"])
    _, notes = predict_table(found, read(new.drop(columns="age").assign(town="west"), like=first))
    assert all(words in " ".join(notes) for words in ("“age” is absent", "never met"))


def test_a_download_cannot_hold_a_formula():
    frame = pd.DataFrame({"=name": ["=1+1", "@x", "-a", " +b", "fine"], "n": -1.5})
    back = read_table(safe_csv(frame)).frame
    assert back["'=name"].tolist() == ["'=1+1", "'@x", "'-a", "' +b", "fine"]
    assert (back.n == -1.5).all()


@pytest.mark.parametrize("seed", range(4))
def test_k_means_equals_scikit_learns_and_never_raises_its_cost(seed):
    X = np.random.default_rng(seed).normal(size=(200, 3))
    ours, theirs = k_means(X, X[:4]), KMeans(4, init=X[:4], n_init=1, tol=0).fit(X)
    np.testing.assert_allclose(ours.centres[-1], theirs.cluster_centers_)
    assert (np.diff(ours.costs) <= 1e-9).all()


def test_twin_columns_hide_each_other_until_they_are_shuffled_together():
    x, other, noise = np.random.default_rng(0).normal(size=(3, 2000))
    table = pd.DataFrame({"a": x, "b": x, "c": other, "y": x + 0.01 * noise})
    found = explain(prepare(table, Question("y")), "ridge", "rmse")
    alone, together = (found.importance(joined).mean(axis=1) for joined in (False, True))
    # A shuffled standard normal is off by √2, and each twin carries half the weight.
    assert together.to_dict() == {"a + b": pytest.approx(2**0.5, rel=0.1)}
    assert alone["a"] == pytest.approx(2**0.5 / 2, rel=0.1)


def test_k_means_lowers_its_cost_at_every_half_step():
    X = np.random.default_rng(0).normal(size=(80, 2))
    costs = (run := k_means(X, X[:4])).half_steps(X)[2]
    assert (np.diff(costs) <= 1e-9).all()
    assert costs[1::2] == pytest.approx(run.costs)
