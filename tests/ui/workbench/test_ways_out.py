"""The page, the report, the command and its JSON give the same warnings, and the right numbers."""

import json
from html import escape

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from streamlit.testing.v1 import AppTest

from chalkplot.core.analysis import explain
from chalkplot.core.analysis.differences import Contrast, compare_groups
from chalkplot.core.analysis.shaping import Derive, Keep
from chalkplot.pages.catalog import LESSONS
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.protocol.state import LessonState, query_of
from chalkplot.ui.workbench import tries
from chalkplot.ui.workbench.arrivals import notice_upload
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.command import analyze

RNG = np.random.default_rng(0)
X, Z = RNG.normal(size=(2, 120)).round(2)
COIN = np.where(RNG.random(120) < 0.5, "yes", "no")
SHED = np.resize(["east", "north", "north", "east", "west"], 120)
TABLES = {
    "rest on the other 48": {"x": X, "z": np.where(np.arange(120) % 5 < 2, Z, np.nan), "y": X + Z},
    "shed = west": {"x": X, "shed": SHED, "y": np.where(SHED == "west", "yes", COIN)},
    "separate the classes": {"x": X, "z": Z, "y": np.where(X + Z > 0, "yes", "no")},
}


def uploaded(frame, bench=None, name="mine.csv"):
    (file := TableFile(name, pd.DataFrame(frame).to_csv(index=False).encode())).read()
    notice_upload(bench := bench or Bench(), file)
    bench.remember(bench.settings())
    return bench


def on_the_page(bench, found):
    def page():
        import streamlit as st

        from chalkplot.pages.start.analyze.parts import warn_of

        warn_of(*st.session_state["given"], ())

    app = AppTest.from_function(page, default_timeout=120)
    app.session_state["given"] = bench, found
    assert not app.run().exception
    return "".join(each.proto.body for each in app.get("html"))


@pytest.mark.parametrize("words", TABLES)
def test_what_the_coefficients_fit_says_every_way_out_says(words, tmp_path, capsys):
    pd.DataFrame(TABLES[words]).to_csv(path := tmp_path / "t.csv", index=False)
    model = "ridge" if "48" in words else "lda"
    flags = [str(path), "--target=y", f"--model={model}"]
    assert analyze([*flags, "--json", f"--out={tmp_path}"]) == 0
    warnings = json.loads(capsys.readouterr().out)["warnings"]
    assert any(words in warning for warning in warnings)
    assert analyze(flags) == 0
    printed, report = capsys.readouterr().out, (tmp_path / "report.html").read_text("utf-8")
    bench = uploaded(TABLES[words])
    study = bench.work.study(bench.settings(), bench.shaped)
    page = on_the_page(bench, explain(study, model, "rmse" if model == "ridge" else "auc"))
    listed = report.partition('<ul class="warnings">')[2].partition("</ul>")[0]
    assert listed == "".join(f"<li>{escape(warning)}</li>" for warning in warnings)
    assert all(each in printed and escape(each) in page for each in warnings)
    assert "nan" not in printed.split()


def test_coefficients_rest_on_whole_rows_however_few_they_are(tmp_path, capsys):
    frame = pd.DataFrame(TABLES["rest on the other 48"])
    frame["y"] += RNG.normal(size=120)
    frame.to_csv(path := tmp_path / "t.csv", index=False)
    assert analyze([str(path), "--target=y", "--model=least-squares", "--json"]) == 0
    said, whole = json.loads(capsys.readouterr().out)["coefficients"], frame.dropna()
    fit = sm.OLS(whole["y"], sm.add_constant(whole[["x", "z"]])).fit()
    assert np.allclose([[term["low"], term["high"]] for term in said], fit.conf_int())


def test_a_step_that_failed_is_in_the_report():
    bench = uploaded({"x": X, "shed": SHED})
    bench.table.steps = (Derive("twice", "2 * x"), Keep("gone > 1"))
    found = compare_groups(bench.shaped.frame, Contrast("x", "shed"))
    listed = bench.takeaway().comparison_report(found).partition('<ul class="warnings">')[2]
    assert listed.startswith("<li>Not done: Keep rows where gone &gt; 1.")


def test_a_new_upload_has_none_of_the_old_tables_what_ifs_or_second_file():
    bench = uploaded({"x": X, "y": Z})
    bench.what_if["x"], bench.table.second = 9, ("new.csv", b"x\n1", "id")
    uploaded({"x": Z, "other": X, "y": X}, bench, "other.csv")
    assert (bench.what_if, bench.table.second) == ({}, None)


def tried(*comparisons, slowly=False, monkeypatch):
    clock = iter(range(0, 10**6, 100 if slowly else 1))
    monkeypatch.setattr(tries, "monotonic", lambda: next(clock))
    monkeypatch.setattr(tries, "MANY", 1)
    seen = tries.Tries()
    for comparison in comparisons:
        seen.show(tuple(comparison))
    return int(seen.notes()[0].split()[3])


def test_comparisons_that_were_only_passed_through_are_not_counted(monkeypatch):
    on_the_way = ("aA", "bA", "bB", "bB", "cB", "cC")
    assert tried(*on_the_way, monkeypatch=monkeypatch) == 2
    assert tried(*on_the_way, slowly=True, monkeypatch=monkeypatch) == 5
    assert tried("aA", "aB", "aC", "aD", "aC", monkeypatch=monkeypatch) == 3


def test_a_lesson_takes_the_positive_class_and_leaves_out_the_same_columns():
    bench = uploaded({"leak": X, "a": Z, "b": X * Z, "c": X - Z, "y": COIN})
    for name, value in (("positive", "1"), ("leave_out", ["1"])):
        bench.change(bench.settings(), name, value)
    bench.remember(bench.settings())
    chosen = bench.lesson_choices(bench.settings(), target="target")
    assert chosen == {"data": "upload"} | bench.for_lessons(bench.table.file)
    lessons = {entry.slug: entry.lesson() for entry in LESSONS}
    for slug, view in (("svm", "soft"), ("logistic-regression", "table"), ("pca", "table")):
        state = LessonState(lessons[slug], upload=bench.table.source)
        state.open(query_of({"view": view, **chosen, "add": "1"}))
        notes = " ".join(state.view.scene(state.settings()).notes)
        used = state.settings().values.get("cols") or [state.settings().x, state.settings().y]
        assert ("1" in used, state.notices) == (False, [])
        assert slug == "pca" or "positive class is no" in notes
