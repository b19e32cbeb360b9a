"""Every picture of the workbench, on ordinary and on awkward tables."""

import json
from contextlib import contextmanager
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from chalkplot.core import InputError
from chalkplot.core.analysis import Question, Result, compare, explain, prepare
from chalkplot.core.analysis.clusters import Grouping, find_clusters
from chalkplot.core.analysis.columns import describe_all
from chalkplot.core.analysis.differences import Contrast, compare_groups
from chalkplot.core.data import load_table, read_table
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.settings import Settings
from chalkplot.ui.sources import upload_source
from chalkplot.ui.workbench import findings, look, results
from chalkplot.ui.workbench.bench import SAMPLES, Bench
from chalkplot.ui.workbench.clusters import portray
from chalkplot.ui.workbench.differences import difference_scene, difference_tables
from chalkplot.ui.workbench.questions import question_of
from tests.pages.refusals import WORKBENCH

RNG = np.random.default_rng(0)
ODD = pd.DataFrame(
    {
        "flat": 1,
        "gaps": np.where(np.arange(30) == 3, 2.5, np.nan),
        "wild": [np.inf, 1e300, *RNG.normal(size=28)],
        "x": RNG.normal(size=30),
        "day": pd.date_range("2020-01-01", periods=30),
        "kind": ["a"] * 25 + ["b"] * 5,
    }
)
CASES = {
    "two classes": (load_table("penguins"), "sex", "svm-linear"),
    "three classes": (load_table("penguins"), "species", "logistic"),
    "ten classes": (load_table("digits")[:300], "digit", "knn"),
    "a number": (load_table("cars"), "mpg", "svm-linear"),
    "odd classes": (ODD, "kind", "lda"),
    "odd number": (ODD, "x", "ridge"),
    "one column": (ODD[["x", "kind"]], "kind", "forest"),
}


LOOKED_AT = {
    "odd": ODD,
    "penguins": load_table("penguins"),
    "one row": ODD[:1],
    "text": ODD[["kind"]],
}


@pytest.fixture
def checking(monkeypatch, check_scene):
    """Gathers the scenes that the workbench makes for one case of refusals.py, and checks them."""
    encode_scene = findings.encode_scene

    @contextmanager
    def check(case):
        scenes, listed, met = [], WORKBENCH.get(case, []), set()
        monkeypatch.setattr(findings, "encode_scene", lambda s: scenes.append(s) or encode_scene(s))
        yield scenes
        for scene in scenes:
            refusal = next((w for w in listed if not scene.panels and w in scene.caption), None)
            check_scene(scene, refusal)
            met.add(refusal)
        assert met == {None, *listed}

    return check


@pytest.mark.filterwarnings("ignore::RuntimeWarning:sklearn", "ignore::UserWarning")
@pytest.mark.parametrize("case", CASES)
def test_every_finding_is_a_picture_or_a_sentence(checking, case):
    frame, target, key = CASES[case]
    study = prepare(frame, Question(target))
    so_far = [item for item in compare(study, key) if isinstance(item, Result)]
    metric = next(iter(so_far[0].scores))
    with checking(f"findings: {case}") as scenes:
        made = list(findings.findings(explain(study, key, metric), so_far))
        findings.picture(lambda: results.comparison_scene(so_far, metric))
        findings.picture(lambda: look.target_scene(study))
    found = {finding.key.partition("/")[0] for finding in made}
    assert found == {"summary", "ranked", *findings.TITLES} - (
        set() if study.classify else {"threshold"}
    )
    assert sum(not scene.panels for scene in scenes) <= 2


@pytest.mark.parametrize("case", LOOKED_AT)
def test_every_look_is_a_picture_or_a_sentence(checking, case):
    columns = describe_all(frame := LOOKED_AT[case])
    assert len(look.column_table(frame, columns)) == frame.shape[1]
    with checking(f"looks: {case}"):
        for name in frame:
            findings.picture(partial(look.distribution_scene, frame, name))
            findings.picture(partial(look.scatter_scene, frame, name, frame.columns[-1], name))
        findings.picture(lambda: look.correlation_scene(frame, columns))
        findings.picture(lambda: look.groups_scene(frame, columns))


@pytest.mark.parametrize("case", ["odd", "penguins"])
def test_every_comparison_and_grouping_is_a_picture_or_a_sentence(checking, case):
    frame = LOOKED_AT[case]

    def compared(target, by):
        found = compare_groups(frame, Contrast(target, by))
        assert "nan" not in " ".join(t.to_string() for t in difference_tables(found).values())
        return difference_scene(found, None)

    def grouped(*names):
        return portray(find_clusters(frame, Grouping(names)), frame, describe_all(frame)).scene

    with checking(f"groups: {case}") as scenes:
        for target, by in permutations(frame, 2):
            findings.picture(partial(compared, target, by))
        for names in [(), *zip(frame)]:
            findings.picture(partial(grouped, *names))
    assert sum(bool(scene.panels) for scene in scenes) > 8


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_end_of_each_control_gives_a_study_or_a_sentence(sample):
    bench, studies = Bench(), 0
    for control in Settings(bench.declared(), {"data": sample}).controls.values():
        for end in control.ends()[:3]:
            s = Settings(bench.declared(), {"data": sample, control.name: control.write(end)})
            assert not s.refused
            assert Settings(bench.declared(), s.link()).values == s.values
            if s.source is None:
                continue
            shaped = bench.shaper(s.data).shaped
            try:
                studies += bench.work.study(s, shaped).question == question_of(s, shaped)
            except InputError as error:
                assert str(error).endswith(".")  # noqa: PT017
    assert studies > 20


def test_a_failed_option_keeps_the_table_and_a_good_one_changes_it():
    file = TableFile("t.csv", b"a,b\n1,-200\n2,5\n")
    file.read()
    file.change(Settings(file.declared(), file.texts), "skip_rows", "9")
    assert (bool(file.problem), len(file.source.frame)) == (True, 2)
    file.change(Settings(file.declared(), file.texts), "skip_rows", "(guess)")
    file.change(Settings(file.declared(), file.texts), "missing", "-200; 7")
    file.set_kinds({"a": "category"})
    assert file.options == {"missing": ["-200", "7"], "kinds": {"a": "category"}}
    assert file.source.frame.equals(read_table(file.raw, **file.options).frame)


@pytest.mark.sweep
@pytest.mark.filterwarnings("ignore::RuntimeWarning:sklearn", "ignore::UserWarning")
def test_each_real_table_goes_through_the_workbench(checking, shared, subtests):
    for name in json.loads((shared / "tables" / "expected.json").read_text())["files"]:
        with subtests.test(name), checking(name) as scenes:
            source = upload_source(name, read_table(shared / "tables" / name))
            frame = source.frame
            findings.picture(lambda f=frame: look.correlation_scene(f, describe_all(f)))
            study = prepare(frame, Question(source.target))
            key = "logistic" if study.classify else "ridge"
            so_far = [item for item in compare(study, key) if isinstance(item, Result)]
            list(findings.findings(explain(study, key, next(iter(so_far[0].scores))), so_far))
            assert sum(bool(scene.panels) for scene in scenes) >= 3
