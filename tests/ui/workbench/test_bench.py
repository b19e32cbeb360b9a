"""No change in the workbench loses a choice, and a project file brings them all back."""

import gc
import json
import time
from threading import Event

import pytest

from chalkplot.core import InputError
from chalkplot.core.analysis.project import read_project
from chalkplot.core.analysis.shaping import Derive, Keep
from chalkplot.core.data import load_table
from chalkplot.ui.hosts.streamlit.table_file import TableFile
from chalkplot.ui.workbench.arrivals import notice_upload, open_project
from chalkplot.ui.workbench.bench import Bench
from chalkplot.ui.workbench.job import Job

PENGUINS = load_table("penguins")


def upload(bench, frame=PENGUINS, name="mine.csv"):
    file = TableFile(name, frame.to_csv(index=False).encode())
    file.read()
    notice_upload(bench, file)
    bench.remember(bench.settings())
    return bench


def choose(bench, **choices):
    """By the words on the screen. The page runs again after each."""
    for name, value in choices.items():
        s = bench.settings()
        keys = {label: key for key, label in s.controls[name].options.items()}
        bench.change(s, name, keys[value] if isinstance(value, str) else [keys[v] for v in value])
        bench.remember(bench.settings())


@pytest.fixture
def bench():
    made = upload(Bench())
    made.add_step(Derive("kg", "body_mass_g / 1000"))
    made.add_step(Derive("shape", "bill_length_mm / bill_depth_mm"))
    choose(made, target="shape", value="sex", across="island", metric="MAE")
    choose(made, leave_out=["island", "bill_length_mm", "bill_depth_mm"])
    return made


def test_reset_keeps_the_table_and_other_steps_and_can_be_undone(bench):
    before = bench.project()
    bench.reset_some(["metric", "model"])
    assert (bench.data, bench.project().metric) == ("upload", None)
    assert bench.project().question == before.question
    bench.undo()
    assert bench.project() == before


def test_choices_follow_their_columns_when_a_step_goes_and_later_ones_outlast_its_undo(bench):
    bench.remove_step(0)
    bench.remember(bench.settings())
    assert (bench.project().question.target, "kg" in bench.shaped.frame) == ("shape", False)
    choose(bench, across="species")
    bench.add_step(Keep("shape > 2"))
    bench.undo()
    assert (len(bench.table.steps), bench.project().contrast.by) == (3, "species")


def test_a_column_that_was_left_out_stays_out_and_a_new_leak_joins_it(bench):
    choose(bench, target="flipper_length_mm")
    bench.add_step(Derive("wing", "2 * flipper_length_mm"))
    features = bench.work.study(bench.settings(), bench.shaped).features
    assert {"island", "wing"} & set(features) == set()
    assert "bill_length_mm" in features


def test_a_bad_step_changes_nothing(bench):
    before = bench.project()
    with pytest.raises(InputError):
        bench.add_step(Keep("kg > 99"))
    assert bench.project() == before


def test_a_look_at_a_sample_loses_nothing(bench):
    before = bench.project()
    choose(bench, data="Sample: Cars", target="weight")
    choose(bench, data="Your own table")
    assert bench.project() == before


def test_lessons_get_the_shaped_table_and_source_that_makes_it(bench, tmp_path, monkeypatch):
    bench.add_step(Keep("sex = male"))
    source, names = bench.table.file.source, {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_bytes(bench.table.file.raw)
    exec(source.code, names)
    assert names["data"].equals(source.frame)
    assert bench.for_lessons(bench.table.file)["target"] == str(source.frame.shape[1])


def test_a_project_holds_every_choice_and_no_rows(bench):
    choose(bench, split="By group", by="species", k="4", look="Two columns", x="kg")
    bench.table.file.set_kinds({"flipper_length_mm": "category"})
    text = bench.project().text()
    assert not any(cell in text for cell in ("Torgersen", "3750", "39.1"))
    for table_first in (True, False):
        other = upload(Bench()) if table_first else Bench()
        other.use("upload")
        open_project(other, read_project(text))
        other = other if table_first else upload(other)
        assert other.notices == []
        assert other.project().text() == text


def test_next_months_table_says_what_changed_and_keeps_the_rest(bench):
    bench.table.file.set_kinds({"body_mass_g": "number"})
    changed = PENGUINS.drop(columns="body_mass_g").assign(colony=1, island=range(344))
    other = upload(Bench(), changed.iloc[:, ::-1])
    open_project(other, read_project(bench.project().text()))
    gone, new, retyped = other.notices
    assert ("“body_mass_g”" in gone, "“colony”" in new, "now holds numbers" in retyped) == (1, 1, 1)
    assert (list(other.table.broken), other.project().question.target) == ([0], "shape")


def test_choices_carry_over_to_a_like_table_only(bench):
    question = bench.project().question
    assert upload(bench, PENGUINS[:200], "june.csv").project().question == question
    assert upload(bench, load_table("cars"), "cars.csv").table.steps == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("a,b\n1,2", "not a Chalkplot project"),
        ({"format": 2}, "has format 2"),
        ({"format": 1, "question": {"target": 3}}, "“target” has the wrong kind"),
        ({"format": 1, "question": {"seed": 3}}, "key is missing"),
        ({"format": 1, "question": {"target": "a", "task": "regresion"}}, "“regression”"),
        ({"format": 1, "steps": [{"do": "run", "code": "x"}]}, "“steps” has the wrong kind"),
        ({"format": 1, "reading": {"skip_rows": "x"}}, "“skip_rows” has the wrong kind"),
        ({"format": 1, "goals": 1}, "Did you mean “goal”"),
    ],
)
def test_a_bad_project_file_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_project(data if isinstance(data, str) else json.dumps(data))


def test_a_job_waits_for_its_visitor_and_ends_when_it_is_let_go():
    here, made, ended = Event(), Event(), Event()

    def endless():
        try:
            while True:
                made.set()
                yield time.sleep(0.01)
        finally:
            ended.set()

    job = Job(endless(), here.is_set)
    assert not made.wait(0.2)
    here.set()
    assert made.wait(60)
    del job
    gc.collect()
    assert ended.wait(60)
