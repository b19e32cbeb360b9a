"""The exported script, when it is run, gives the very same scores."""

import sys

import pandas as pd
import pytest

from core.analysis import Question, explain, prepare
from core.analysis.models import MODELS
from core.analysis.script import reading_code, script
from core.data import read_table

TARGETS = {"rich": ["pay", "band"], "band": ["pay", "rich"], "pay": ["rich", "band"]}


@pytest.fixture
def agrees(tmp_path, monkeypatch):
    def check(table, key, question, **options):
        (path := tmp_path / "it's.csv").write_text(table.to_csv(index=False))
        read = read_table(path, **options)
        found = explain(prepare(read.frame, question), key, "auc")
        code = script(found, str(path), reading_code(path.read_bytes(), read, options))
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
