"""Comparing row by row and allowing for a column, by the command and on the workbench."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from chalkplot.core.analysis.differences import Contrast, compare_groups
from chalkplot.core.analysis.project import read_project
from chalkplot.core.analysis.weights import COUNT, SAMPLING, Weight
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.protocol.encoding import encode_scene
from chalkplot.ui.workbench.arrivals import notice_upload, open_project
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.command import analyze
from chalkplot.ui.workbench.differences import difference_scene, difference_tables

RNG = np.random.default_rng(0)
PLOTS = pd.DataFrame(
    {
        "plot": [f"P{k}" for k in range(24)],
        "soil": ["clay", "loam"] * 12,
        "wet": RNG.choice(["yes", "no"], 24),
        "shade": np.arange(24) % 3,
        "before": (before := RNG.normal(60, 9, 24).round(1)),
        "after": (before - RNG.normal(2, 1, 24)).round(1),
    }
)
CONTRASTS = [
    Contrast("after", against="before"),
    Contrast("after", fixed="55", paired="shade"),
    Contrast("wet", fixed="30%", positive="no"),
    Contrast("after", "before", by_kind="number"),
    Contrast("after", "before", adjust="soil"),
    Contrast("after", "soil", adjust="shade"),
    Contrast("after", "soil", adjust="shade", adjust_kind="number"),
    Contrast("wet", "soil", adjust="before"),
]


@pytest.fixture
def path(tmp_path):
    PLOTS.to_csv(made := tmp_path / "plots.csv", index=False)
    return str(made)


def opened():
    bench, file = Bench(), TableFile("plots.csv", PLOTS.to_csv(index=False).encode())
    file.read()
    notice_upload(bench, file)
    return bench


@pytest.mark.parametrize("more", [[], ["--paired", "plot"]])
def test_before_and_after_is_asked_about_and_either_flag_answers(path, capsys, more):
    asked = [path, "--target", "after", "--by", "before", *more, "--json"]
    assert analyze(asked) == 2
    said = capsys.readouterr().err
    for flag, test in (("--against", stats.ttest_rel), ("--numeric", stats.pearsonr)):
        assert f"({flag} before)" in said
        assert analyze([*asked, flag, "before"]) == 0
        found = json.loads(capsys.readouterr().out)["comparison"]
        assert (found["statistic"], found["p"]) == pytest.approx(test(PLOTS.after, PLOTS.before))


@pytest.mark.parametrize("flags", ["--against 55", "--against before", "--by soil --adjust shade"])
def test_a_project_file_asks_the_same_again(path, capsys, tmp_path, flags):
    assert analyze([path, "--target", "after", *flags.split(), "--json", f"--out={tmp_path}"]) == 0
    first = json.loads(capsys.readouterr().out)
    assert analyze([path, "--project", str(tmp_path / "project.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == first
    assert ("plain" in first["comparison"]) == ("--adjust" in flags)


@pytest.mark.parametrize("contrast", CONTRASTS, ids=lambda own: own.title)
def test_each_choice_is_in_the_project_and_the_link(contrast):
    saved = read_project(replace(opened().project(), goal="compare", contrast=contrast).text())
    open_project(bench := opened(), saved)
    (other := opened()).texts = bench.settings().link()
    assert (bench.project().contrast, other.project().contrast) == (contrast, contrast)


@pytest.mark.parametrize(("remedy", "then"), [("against", CONTRASTS[0]), ("slope", CONTRASTS[3])])
def test_an_answer_to_the_question_can_be_undone(remedy, then):
    (bench := opened()).answer(remedy, "before")
    assert bench.project().contrast == then
    bench.undo()
    assert bench.project().contrast == Contrast("after", "before")


@pytest.mark.parametrize("weight", [None, Weight("n", COUNT), Weight("n", SAMPLING)])
def test_each_kind_has_a_picture_and_tables(weight):
    for contrast in CONTRASTS:
        found = compare_groups(PLOTS.assign(n=1 + PLOTS.shade), contrast, weight=weight)
        scene = difference_scene(found, "plot")
        assert encode_scene(scene).json
        assert ("At the same" in scene.panels[-1].alt) == bool(contrast.adjust)
        assert "nan" not in " ".join(own.to_string() for own in difference_tables(found).values())
