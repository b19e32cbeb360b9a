"""Awkward tables and settings give a picture or a sentence that names the cause."""

import json
import re
from functools import cache

import numpy as np
import pytest

from chalkplot.core.data import read_table
from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.packing import pack_edits
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source
from tests.pages.refusals import AWKWARD_TABLES, DRAWN_AS_COMPONENTS, REAL_TABLES, refusals_of

BY_SLUG = {entry.slug: entry.lesson() for entry in LESSONS}
DATA_VIEWS = {
    f"{slug}/{view.key}": view
    for slug, lesson in BY_SLUG.items()
    for view in lesson.views
    if "data" in Settings(view.controls, {}).controls
}
A, B, C = np.random.default_rng(0).normal(size=(3, 30)).round(3)
KINDS = ["u", "v"] * 15


def table(**columns):
    cells = np.broadcast_arrays(*(np.array(column, object) for column in columns.values()))
    lines = [columns, *zip(*cells, strict=True)]
    return "\n".join(",".join(map(str, line)) for line in lines).encode()


AWKWARD = {
    "one class": table(a=A, b=B, kind="u"),
    "a class of one": table(a=A, b=B, kind=["u"] * 29 + ["v"]),
    "identical points": table(a=1.5, b=2.5, kind=KINDS),
    "a constant column": table(a=A, b=7, kind=KINDS),
    "a copied column": table(a=A, b=2 * A, kind=KINDS),
    "no spread in a class": table(a=[0.5, 1.5] * 15, b=[2.5, 0.5] * 15, kind=KINDS),
    "infinities": table(a=["inf", "-inf", "1e308", *A[3:]], b=B, kind=KINDS),
    "huge numbers": table(a=A * 1e40, b=B * 1e-40, c=1e15 + C.round(), kind=KINDS),
    "gaps in every row": table(a=[1.5, ""] * 15, b=["", 2.5] * 15, kind=KINDS),
    "an empty target": table(a=A, b=B, kind=""),
    "only text": table(a=list("abc") * 10, b=list("vwxyz") * 6),
    "only numbers": table(a=A, b=B, c=C),
    "one number column": table(a=A, kind=KINDS),
    "a label for each row": table(a=A, b=B, kind=[f"k{i}" for i in range(30)]),
    "an identifier": table(name=[f"n{i}" for i in range(30)], a=A, kind=KINDS),
    "thousands of categories": table(
        a=np.tile(A, 150), town=[f"t{i % 2200}" for i in range(4500)], kind=KINDS * 150
    ),
    "one row": table(a=[1.5], b=[2.5], kind=["u"]),
    "two rows": table(a=[1.5, 2], b=[2.5, 0], kind=["u", "v"]),
    "more columns than rows": table(
        **{f"c{j}": np.roll(A, j)[:8] for j in range(20)}, kind=KINDS[:8]
    ),
}


@cache
def source_of(name):
    return upload_source("mine.csv", read_table(AWKWARD[name]))


def settings_for(view, name, **texts):
    return Settings(view.controls, {"data": "upload", **texts}, source_of(name))


def uploaded(view, name, **texts):
    return view.scene(settings_for(view, name, **texts))


def words(scene):
    caption = scene.caption if isinstance(scene.caption, str) else scene.caption[-1]
    return " ".join([caption, *scene.notes])


@pytest.mark.sweep
@pytest.mark.parametrize("key", DATA_VIEWS)
def test_awkward_tables(key, check_scene, subtests):
    view, refusals = DATA_VIEWS[key], refusals_of(key, AWKWARD_TABLES)
    assert set(refusals) <= set(AWKWARD)
    for name in AWKWARD:
        with subtests.test(name):
            usual, other = settings_for(view, name), settings_for(view, name, x="_pca", scale="0")
            check_scene(view.scene(usual), refusal := refusals.get(name))
            if other.values != usual.values:
                refusal = None if (key, name) in DRAWN_AS_COMPONENTS else refusal
                check_scene(view.scene(other), refusal)


@pytest.mark.parametrize(
    ("view", "name", "cause"),
    [
        ("spread/values", "one row", "2 values or more"),
        ("bayes/bells", "one class", "only one class"),
        ("bayes/bells", "no spread in a class", "no variance"),
        ("bayes/naive", "no spread in a class", "u has no variance in “a”"),
        ("bayes/naive", "a class of one", "fewer than 3 rows"),
        ("lasso/path", "two rows", "10 rows"),
        ("lasso/path", "identical points", "constant"),
        ("trees/split", "one class", "only one class"),
        ("trees/grow", "identical points", "constant"),
        ("trees/prune", "two rows", "6 rows"),
        ("trees/grow", "huge numbers", "too large for a tree"),
        ("forests/bagging", "one class", "only one class"),
        ("forests/forest", "two rows", "6 rows"),
        ("forests/forest", "one number column", "two columns"),
        ("forests/adaboost", "no spread in a class", "nothing to boost"),
        ("svm/soft", "one class", "only one class"),
        ("svm/soft", "a class of one", "two points in each class"),
        ("svm/soft", "identical points", "there is no line"),
        ("svm/hard", "identical points", "No line separates"),
        ("svm/soft", "a constant column", "Constant"),
        ("svm/soft", "infinities", "Left out 3 rows"),
        ("lda/boundaries", "a class of one", "fewer than 3 rows"),
        ("lda/boundaries", "a copied column", "singular"),
        ("lda/sphering", "a copied column", "singular"),
        ("pca/table", "identical points", "rows are the same"),
        ("lda/boundaries", "one number column", "two columns"),
        ("roc/threshold", "only text", "one column"),
        ("bias-variance/learning", "two rows", "15 rows"),
        ("least-squares/table", "more columns than rows", "8 rows can settle only 8"),
        ("least-squares/ridge", "more columns than rows", "no single answer"),
        ("least-squares/line", "one row", "different x values"),
        ("logistic-regression/table", "a copied column", "follows from earlier"),
        ("logistic-regression/table", "no spread in a class", "separate"),
        ("logistic-regression/field", "no spread in a class", "no best fit"),
        ("boosting/trees", "identical points", "is constant"),
        ("kernels/boundary", "a class of one", "two points in each class"),
        ("feature-importance/impurity", "one class", "only one class"),
        ("feature-importance/impurity", "identical points", "column"),
        ("validation/folds", "a class of one", "only 1 row for 5 folds"),
        ("kinds-of-learning/clustering", "two rows", "4 groups need 4 rows"),
    ],
)
def test_the_cause_is_named(view, name, cause):
    assert cause in words(uploaded(DATA_VIEWS[view], name))


@pytest.mark.parametrize(
    ("view", "texts", "cause", "refused"),
    [
        ("spread/values", {"x": "2"}, "variance is 0", False),
        ("spread/cloud", {"x": "1", "y": "2"}, "“b” does not vary", False),
        ("bayes/bells", {"x": "2"}, "“b” has only one value", True),
        ("bayes/naive", {"cols": "1,2"}, "Constant, and so of no use: “b”", False),
        ("lasso/budget", {"target": "1", "x": "2", "y": "3"}, "“b” is constant", True),
        ("lasso/path", {"target": "2"}, "“b” is constant", True),
    ],
)
def test_a_constant_column_that_is_chosen_is_named(view, texts, cause, refused, check_scene):
    scene = uploaded(DATA_VIEWS[view], "a constant column", **texts)
    check_scene(scene, cause if refused else None)
    assert cause in words(scene)


@pytest.mark.parametrize("view", BY_SLUG["svm"].views, ids=lambda view: view.key)
def test_with_one_class_removed_the_points_stay_editable(view):
    points = pack_edits(dict.fromkeys(range(0, 200, 2)))
    scene = view.scene(Settings(view.controls, {"points": points}))
    assert "Add a point of each class" in scene.caption
    assert scene.panels[0].handles


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"rate_gd": "5"}, "Plain diverged at step"),
        ({"surface": "typed", "f": "9**9**9**9"}, "too large"),
        ({"surface": "typed", "f": "log(x)"}, "undefined, or huge, at the start"),
        ({"surface": "typed", "f": "sqrt(-x)"}, "undefined"),
        ({"surface": "typed", "f": "open(x)"}, "not allowed"),
    ],
)
def test_descents_that_go_wrong(texts, cause):
    view = BY_SLUG["gradient-descent"].views[0]
    assert cause in words(view.scene(Settings(view.controls, texts)))


@pytest.mark.parametrize(
    "f", ["1", "x", "1/x", "tan(x*y)", "exp(x^2*y^2)/1e40", "-x^4", "sqrt(-x)", "abs(x+4)^0.5"]
)
@pytest.mark.parametrize("key", ["race", "update", "map"])
def test_awkward_formulas_draw(key, f, check_scene):
    view = BY_SLUG["gradient-descent"].view(key)
    for solid in "01":
        check_scene(
            view.scene(Settings(view.controls, {"surface": "typed", "f": f, "solid": solid}))
        )


@pytest.mark.parametrize(
    ("text", "cause", "refused"),
    [(" \n", "no text", True), ("ab 字 " * 99_999, "first 5,000", False)],
    ids=["empty", "long"],
)
def test_empty_and_very_long_text(text, cause, refused, check_scene):
    view = BY_SLUG["kinds-of-learning"].view("text")
    scene = view.scene(Settings(view.controls, {"text": text}))
    check_scene(scene, cause if refused else None)
    assert cause in words(scene)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("an identifier", "names each row"), ("thousands of categories", "2,200")],
)
def test_a_forest_is_told_of_identifiers_and_many_categories(name, cause):
    view = DATA_VIEWS["feature-importance/permutation"]
    assert cause in words(uploaded(view, name, cols="1,2"))


@cache
def real_tables(folder):
    names = json.loads((folder / "expected.json").read_text())["files"]
    return [upload_source(name, read_table(folder / name)) for name in names]


@pytest.mark.sweep
@pytest.mark.parametrize("key", DATA_VIEWS)
def test_real_tables_give_a_picture_or_a_remedy(key, shared, check_scene, subtests):
    view, refusals = DATA_VIEWS[key], refusals_of(key, REAL_TABLES)
    uploads = real_tables(shared / "tables")
    assert set(refusals) < {upload.title for upload in uploads}
    for upload in uploads:
        with subtests.test(upload.title):
            scene = view.scene(Settings(view.controls, {"data": "upload"}, upload))
            check_scene(scene, refusals.get(upload.title))
            assert scene.panels or re.search(r"\. (Choose|Raise) ", scene.caption)
