import numpy as np
import pandas as pd
import pytest

from chalkplot.core import InputError
from chalkplot.core.analysis import Question, prepare

RICH = {"target": "rich", "ignore": ["pay", "band"]}


def said(study):
    return " ".join(remark.text for remark in study.remarks)


def test_a_clean_table_gets_no_warning(people):
    study = prepare(people, Question(**RICH))
    assert (study.warnings, study.classes, study.positive) == ([], ["no", "yes"], 1)
    assert sorted([*study.train, *study.test]) == list(range(160))
    assert sorted(np.concatenate([check for _, check in study.folds])) == list(range(128))
    assert not prepare(people, Question("pay")).classify


def test_the_positive_class_does_not_move_the_split(people):
    yes, no = (prepare(people, Question(**RICH, positive=label)) for label in ("yes", "no"))
    assert (no.classes[no.positive], no.test.tolist()) == ("no", yes.test.tolist())
    assert (no.y == 1 - yes.y).all()


def test_identifiers_and_constants_are_left_out_unless_asked_for(people):
    odd = {
        "row": range(160),
        "CustomerID": np.arange(160) * 7 % 161,
        "name": [f"p{i}" for i in range(160)],
        "flat": 1,
    }
    study = prepare(people.assign(**odd), Question(**RICH))
    assert not set(odd) & set(study.features)
    assert all(f"“{name}”" in " ".join(study.warnings) for name in odd)
    assert "row" in prepare(people.assign(**odd), Question(**RICH, include=["row"])).features


def test_copies_are_dropped_only_when_they_are_too_many_to_be_chance(people):
    tripled = pd.concat([people] * 3, ignore_index=True).assign(row=range(480))
    assert len(prepare(tripled, Question(**RICH)).y) == 160
    kept = prepare(tripled, Question(**RICH, duplicates="keep"))
    assert (len(kept.y), "too many to be chance" in " ".join(kept.warnings)) == (480, True)
    natural = people[["town", "band", "rich"]]
    assert "can drop them" in said(prepare(natural, Question("rich")))
    assert len(prepare(natural, Question("rich")).y) == 160


@pytest.mark.parametrize(
    ("change", "question", "words"),
    [
        (lambda t: t, {"target": "rich"}, "“pay” alone gives the target away"),
        (lambda t: t.assign(cents=t.pay * 100), {"target": "pay"}, "“cents” alone gives"),
        (lambda t: t.assign(code=t.band.str.upper()), {"target": "band"}, "“code” alone gives"),
        (lambda t: t.assign(why=t.noise.where(t.rich == "yes")), RICH, "“why” alone gives"),
        (lambda t: t.assign(rich=t.rich.mask(t.index < 7)), RICH, "7 rows without a target"),
        (lambda t: t.assign(rich=t.rich.mask(t.index < 2, "odd")), RICH, "2 rows of rare classes"),
        (lambda t: t.assign(rich=np.where(t.index < 9, "yes", "no")), RICH, "“yes” is rare"),
        (lambda t: t[:40], RICH, "only 40 rows"),
        (lambda t: t.sort_values("joined"), RICH, "split by time"),
        (lambda t: t.assign(pay=t.noise.cumsum()), {"target": "pay"}, "split by time"),
        (lambda t: t.rename(columns={"firm": "patient_id"}), RICH, "split by group"),
        (lambda t: t, {**RICH, "most_rows": 100}, "A random 100 of the 160"),
    ],
)
def test_what_is_wrong_is_said(people, change, question, words):
    assert words in said(prepare(change(people), Question(**question)))


def test_a_split_by_time_only_tests_on_later_rows(people):
    study = prepare(people, Question(**RICH, by_time="joined"))
    days = study.rows.joined
    for earlier, later in [(study.train, study.test), *study.folds]:
        assert days.iloc[earlier].max() <= days.iloc[later].min()


def test_a_split_by_group_keeps_each_group_on_one_side(people):
    study = prepare(people, Question(**RICH, by_group="firm"))
    firms = study.rows.firm.to_numpy()
    assert "firm" not in study.features
    for one, other in [
        (study.train, study.test),
        *((study.train[a], study.train[b]) for a, b in study.folds),
    ]:
        assert not set(firms[one]) & set(firms[other])


@pytest.mark.parametrize(
    ("rows", "question", "cause"),
    [
        (160, {"target": "Rich"}, "Did you mean “rich”"),
        (160, {"target": "rich", "positive": "yess"}, "Did you mean “yes”"),
        (160, {"target": "town", "task": "regression"}, "holds text"),
        (160, {"target": "pay", "task": "classification"}, "too many to be classes"),
        (160, {"target": "rich", "test_size": 0.99}, "too few"),
        (160, {"target": "rich", "by_group": "town"}, "5 or more groups"),
        (6, {"target": "pay"}, "Too few rows"),
    ],
)
def test_a_bad_question_names_its_cause(people, rows, question, cause):
    with pytest.raises(InputError, match=cause):
        prepare(people[:rows], Question(**question))
