"""The exported script, when it is run, gives the very same scores."""

import sys

import pandas as pd
import pytest

from chalkplot.core.analysis import Question, explain, prepare
from chalkplot.core.analysis.models import MODELS
from chalkplot.core.analysis.script import reading_code, script
from chalkplot.core.analysis.shaping import Derive, Keep, Relabel, shape
from chalkplot.core.data import read_table

TARGETS = {"rich": ["pay", "band"], "band": ["pay", "rich"], "pay": ["rich", "band"]}


@pytest.fixture
def agrees(tmp_path, monkeypatch):
    def check(table, key, question, steps=(), **options):
        (path := tmp_path / "it's.csv").write_text(table.to_csv(index=False))
        read = read_table(path, **options)
        shaped = shape(read.frame, steps)
        found = explain(prepare(shaped.frame, question), key, "auc")
        code = script(found, str(path), reading_code(path.read_bytes(), read, options), shaped)
        printed = {}
        monkeypatch.setattr(sys, "argv", ["analysis.py"])
        monkeypatch.chdir(tmp_path)
        exec(code, {"print": printed.__setitem__})
        assert printed == pytest.approx(found.scores(), rel=1e-9)
        assert list(tmp_path.iterdir()) == [path]
        return code

    return check


@pytest.mark.parametrize("key", MODELS)
def test_every_model(people, agrees, key):
    if not MODELS[key].installed:
        pytest.skip("Install the boosting extra: pip install -e '.[boosting]'")
    for target, ignore in TARGETS.items():
        if MODELS[key].regressor if target == "pay" else MODELS[key].classifier:
            code = agrees(people.drop(columns="joined"), key, Question(target, ignore=ignore))
            assert "chalkplot" not in code
            assert len(code.splitlines()) < 70


@pytest.mark.parametrize(
    "more",
    [
        {"by_time": "joined"},
        {"by_time": "(row order)"},
        {"by_group": "firm"},
        {"most_rows": 120, "seed": 1},
        {"positive": "no"},
    ],
    ids=str,
)
def test_every_way_to_choose_rows(people, agrees, more):
    table = pd.concat([people] * 2, ignore_index=True).assign(n=range(320))
    table.loc[[3, 4], "rich"] = [None, "rare"]
    table.loc[7, "noise"] = float("inf")
    agrees(
        table,
        "svm-rbf",
        Question("rich", ignore=TARGETS["rich"], **more),
        kinds={"firm": "category"},
    )


def test_names_and_labels_stay_text(people, agrees):
    nasty = '\'"""]);raise SystemExit#\n{x} KFold('
    table = people.rename(
        columns={"rich": f"a{nasty}", "age": f"b{nasty}", "joined": f"c{nasty}"}
    ).replace("yes", f"z{nasty}")
    agrees(table, "logistic", Question(f"a{nasty}", ignore=TARGETS["rich"]))


def rows_of(line):
    return "".join(line(i) + "\n" for i in range(13, 28))


FILES = {
    "semicolons, commas and a code page": (
        "Größe;Höhe;Stadt\n" + rows_of(lambda i: f"{i},5;{i % 4},25;{['Köln', 'Müritz'][i % 2]}")
    ).encode("cp1252"),
    "titles and a note": (
        "My survey\n\na,b,c\n" + rows_of(lambda i: f"{i},{i % 4},x") + "Source: me\n"
    ).encode(),
    "days first": ("day,b\n" + rows_of(lambda i: f"{i}/02/2023,{i % 4}")).encode(),
    "money and marks": (
        "cost,b,zip\n" + rows_of(lambda i: f'"${i},000.50",{i % 4 or "?"},0{i}')
    ).encode(),
    "no header": rows_of(lambda i: f"{i}.5  {i % 4}.5   {i % 3}.1").encode(),
    "spellings": ("a,b\n" + rows_of(lambda i: f"{i},{['Yes', 'yes ', 'No'][i % 3]}")).encode(),
}


@pytest.mark.parametrize("raw", FILES.values(), ids=FILES)
def test_pandas_alone_reads_what_it_can(tmp_path, raw):
    (path := tmp_path / "t.csv").write_bytes(raw)
    names = {"pd": pd, "path": path}
    exec(reading_code(raw, table := read_table(raw), {}), names)
    pd.testing.assert_frame_equal(names["table"], table.frame, check_dtype=False)


def test_a_script_that_cannot_stand_alone_says_what_to_install(people):
    raw = ("lap,b\n" + rows_of(lambda i: f"1:{i},{i % 4}")).encode()
    found = explain(prepare(people, Question("pay")), "ridge", "rmse")
    code = script(found, "t.csv", reading_code(raw, read_table(raw), {}))
    assert "It needs Chalkplot itself" in code.partition("import")[0]


def test_the_steps_are_in_the_script(people, agrees):
    steps = [
        Derive("stage", "bins(age, 35, 45)"),
        Keep("year(joined) < 2022 or noise > 0"),
        Relabel("town", ("north", "east"), "it's {far}"),
    ]
    assert "chalkplot" not in agrees(people, "ridge", Question("pay"), steps)
