"""A lesson's first guess at an upload is right, is said, and can be changed."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import scale

from chalkplot.core.data import read_table
from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source

VIEWS = {f"{e.slug}/{view.key}": view for e in LESSONS for view in e.lesson().views}
DATA_VIEWS = [name for name, view in VIEWS.items() if "data" in Settings(view.controls, {}).values]
RNG = np.random.default_rng(0)
Y = RNG.integers(0, 2, 120)
P = (0.35 + 0.3 * Y + RNG.normal(0, 0.18, 120)).clip(0.01, 0.99).round(2)
HARD, Q = (P > 0.5).astype(int), (1 - P).round(2)
A, B, C = (RNG.normal(size=(3, 3)) @ RNG.normal(size=(3, 120))).round(3)


def called(negative, positive, y=Y):
    return np.where(y, positive, negative)


def opened(name, columns, **texts):
    raw = pd.DataFrame(columns).to_csv(index=False).encode()
    upload = upload_source("mine.csv", read_table(raw))
    settings = Settings(VIEWS[name].controls, {"data": "upload", **texts}, upload)
    assert not settings.refused
    return VIEWS[name].scene(settings), settings


@pytest.mark.parametrize(
    ("columns", "positive"),
    [
        ({"actual": Y, "predicted_label": HARD, "predicted_prob": P}, "1"),
        ({"y_true": Y, "y_pred": HARD, "y_score": P}, "1"),
        ({"PredictedClass": HARD, "Probability": P, "Label": Y}, "1"),
        ({"relapse": Y, "output": P, "prediction": HARD}, "1"),
        ({"label": Y, "prob_0": Q, "prob_1": P}, "1"),
        ({"label": Y, "p1": P, "p0": Q}, "1"),
        ({"label": Y, "prob_0": Q}, "0"),
        ({"label": 2 * Y - 1, "score": P}, "1"),
        ({"label": 2 * Y - 1, "prob_-1": Q, "prob_1": P}, "1"),
        ({"status": called("well", "sick"), "score": P}, "sick"),
        ({"status": called("well", "sick"), "P(well)": Q, "P(sick)": P}, "sick"),
        ({"status": called("well", "sick"), "prob_0": Q, "prob_1": P}, "sick"),
        ({"status": called("well", "sick"), "prob_well": Q}, "well"),
        ({"mail": called("not spam", "spam"), "p_not_spam": Q, "p_spam": P}, "spam"),
        ({"pet": called("dog", "cat"), "guess": called("dog", "cat", HARD), "score": P}, "cat"),
        ({"sick": Y, "score": P, "site": np.arange(120) % 3}, "1"),
    ],
    ids=lambda value: value if isinstance(value, str) else ",".join(value),
)
def test_roc_finds_the_truth_the_score_and_the_positive_class(columns, positive):
    scene, s = opened("roc/threshold", columns)
    assert scene.values(0)["auc"] == pytest.approx(roc_auc_score(Y, P))
    assert s.controls["pos"].options[s.pos] == positive
    assert not s.controls["pos"].more


def test_the_score_follows_the_positive_class():
    scene, _ = opened("roc/threshold", {"label": Y, "prob_0": Q, "prob_1": P}, pos="1")
    assert scene.values(0)["auc"] == pytest.approx(roc_auc_score(1 - Y, Q))


@pytest.mark.parametrize("view", ["threshold", "costs", "pairs"])
@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"y_true": 1, "y_pred": HARD, "y_score": P}, "“y_true” has only one class"),
        ({"status": "sick", "score": P}, "“status” has only one class"),
        ({"y_true": Y, "y_pred": HARD}, "only two values"),
        ({"label": Y, "score": Q}, "below 0.5"),
    ],
)
def test_roc_says_what_is_amiss(view, columns, said):
    scene, _ = opened(f"roc/{view}", columns)
    assert said in (scene.notes[0] if scene.panels else scene.caption)


@pytest.mark.parametrize("view", ["threshold", "costs"])
@pytest.mark.parametrize("scores", [1000 + 5 * P, 1e7 + P, 1 - P * 1e-7], ids=["1e3", "1e7", "1"])
def test_each_threshold_has_a_label_of_its_own(view, scores):
    bar = opened(f"roc/{view}", {"label": Y, "score": scores})[0].bar
    assert len(set(bar.texts())) == len(bar.values)


MARKS = RNG.choice([30, 60, 90], (3, 120))
ANSWERS = RNG.integers(1, 6, (3, 120))


@pytest.mark.parametrize(
    ("columns", "fitted"),
    [
        ({"month": np.arange(120) % 12 + 1, "a": A, "b": B, "c": C}, [A, B, C]),
        (dict(zip(("maths", "english", "art"), MARKS, strict=True)), MARKS),
        (dict(zip(("q1", "q2", "q3"), ANSWERS, strict=True)), ANSWERS),
        ({"a": A, "b": B, "c": C, "kind": ["u", "v", None] * 40}, [A, B, C]),
        ({"a": A, "b": B, "kind": ["u", "v", None] * 40}, [A, B]),
        ({"a": A, "b": B, "c": C, "town": [f"t{i % 40}" for i in range(120)]}, [A, B, C]),
    ],
    ids=["months", "marks", "answers", "blanks", "two columns", "towns"],
)
def test_no_colour_changes_pcas_fit(columns, fitted, check_scene):
    share = PCA().fit(scale(np.transpose(fitted))).explained_variance_ratio_[0]
    _, s = opened("pca/table", columns)
    assert "cols" not in s.controls["target"].resets
    for colour in s.controls["target"].options:
        scene, _ = opened("pca/table", columns, target=colour)
        check_scene(scene)
        assert scene.values(0)["share"] == pytest.approx(share)
        assert sum(len(trace["x"]) for trace in scene.panels[0].traces) == 120


def test_no_colour_changes_which_rows_pca_samples():
    X = RNG.normal(size=(3, 2500)).round(3)
    columns = {"a": X[0], "b": X[1], "c": X[2], "kind": ["u"] * 2490 + ["v"] * 10}
    shares = [opened("pca/table", columns, target=t)[0].values(0)["share"] for t in ("_none", "4")]
    assert shares[0] == shares[1] != opened("pca/table", columns, sample="1")[0].values(0)["share"]


@pytest.mark.parametrize("name", DATA_VIEWS)
def test_every_view_says_which_columns_and_rows_it_uses(name):
    columns = {"site": ["east", "west", "west"] * 40, "a": A, "b": B, "c": C, "label": Y}
    scene, s = opened(name, columns, where="1", among="2")
    (note,) = [note for note in scene.notes if note.startswith("This uses")]
    sampled = "A random 60 of the 80 rows" in " ".join(scene.notes)
    assert f"{60 if sampled else 80} of your 120 rows" in note
    assert "“site” is west" in note
    for key in {"target", "x", "y", "score", "cols", "pos", "where", "among"} & set(s.controls):
        assert not s.controls[key].more
        chosen = s.values[key] if isinstance(s.values[key], tuple) else [s.values[key]]
        assert all(s.controls[key].options[each] in note for each in chosen if each[0] != "_")
