"""Tables on which a model would look better, or worse, than it is."""

import numpy as np
import pandas as pd
import pytest

from chalkplot.core.analysis import Question, explain, prepare
from chalkplot.core.analysis.labels import same_labels
from chalkplot.core.analysis.summary import summarise
from chalkplot.core.data import load_table


def warned(study, kind):
    return [note for note in study.warnings if note.kind == kind]


@pytest.mark.parametrize(
    ("name", "first", "used"),
    [
        ("year", 1980, True),
        ("Jahr", 2001, True),
        ("age", 18, True),
        ("Alter", 18, True),
        ("day", 1, True),
        ("n", 1, False),
        ("order", 10_001, False),
        ("order_id", 1980, False),
    ],
)
def test_consecutive_years_and_ages_are_data_and_row_numbers_are_not(people, name, first, used):
    table = people[["noise", "pay"]][:40].assign(**{name: np.arange(40) + first})
    assert (name in prepare(table, Question("pay")).features) == used


def birds(names, shuffled=False):
    """Six sightings of each of thirty birds. Their measures say nothing of their health."""
    rng = np.random.default_rng(1)
    who = np.repeat(np.arange(30), 6)
    sizes = rng.normal(size=(30, 3))[who] + rng.normal(0, 0.05, (180, 3))
    table = pd.DataFrame(sizes, columns=["a", "b", "c"]).assign(
        tag=np.array(names)[who], status=rng.permutation(["ill", "well"] * 15)[who]
    )
    return table.sample(frac=1, random_state=0, ignore_index=True) if shuffled else table


@pytest.mark.parametrize("names", [[f"bird {i}" for i in range(30)], range(700, 730)])
@pytest.mark.parametrize("ignore", [[], ["tag"]])
@pytest.mark.parametrize("shuffled", [False, True])
def test_rows_that_repeat_are_noticed_whatever_the_column_is_called(names, ignore, shuffled):
    study = prepare(birds(names, shuffled), Question("status", ignore=ignore))
    assert [(note.column, note.remedy) for note in warned(study, "split")] == [("tag", "by_group")]


def test_the_remedy_takes_the_flattery_away():
    table = birds([f"bird {i}" for i in range(30)])
    flattered = explain(prepare(table, Question("status", ignore=["tag"])), "knn", "auc")
    honest = explain(prepare(table, Question("status", by_group="tag")), "knn", "auc")
    assert any("near perfect" in sentence for sentence in summarise(flattered, []))
    assert (warned(honest.study, "split"), honest.intervals()[1]) == ([], False)


FORMULAS = {
    "sum": (lambda t: t.a + t.b + t.c, "abc"),
    "rounded mean": (lambda t: ((t.a + t.b + t.c) / 3).round(), "abc"),
    "difference": (lambda t: t.a - t.c, "ac"),
    "product": (lambda t: t.a * t.b, "ab"),
    "rounded ratio": (lambda t: (t.a / (t.b / 10) ** 2).round(2), "ab"),
    "bill": (lambda t: t.a * t.b - t.c, "abc"),
    "mistyped": (lambda t: (t.a + t.b).mask(t.index % 50 == 3, 900), "ab"),
    "noisy": (lambda t: t.a + t.b + np.random.default_rng(5).normal(0, 2, len(t)), ""),
}


@pytest.mark.parametrize(("formula", "parts"), FORMULAS.values(), ids=FORMULAS)
def test_a_target_that_is_a_formula_is_called_out_with_its_columns(people, formula, parts):
    numbers = np.random.default_rng(2).integers(5, 60, (160, 4))
    table = pd.DataFrame(numbers, columns=list("abcd")).join(people[["age", "town"]])
    study = prepare(table.assign(total=formula(table)), Question("total"))
    said = [note.split(":")[0] for note in warned(study, "leak") if note.column is None]
    named = ", ".join(f"“{name}”" for name in parts)
    assert said == ([f"“total” is a formula of {named}"] if parts else [])


def test_noise_in_a_small_wide_table_is_no_formula():
    for seed in range(20):
        noise = np.random.default_rng(seed).normal(size=(14 + 2 * seed, 10)).round(2)
        table = pd.DataFrame(noise, columns=list("abcdefghij"))
        assert warned(prepare(table, Question("j")), "leak") == []


@pytest.mark.parametrize(
    ("table", "target"),
    [("penguins", "species"), ("cars", "mpg"), ("wine", "cultivar"), ("digits", "digit")],
)
def test_ordinary_tables_raise_no_such_alarm(table, target):
    warnings = prepare(load_table(table), Question(target)).warnings
    assert [note for note in warnings if note.kind == "leak" or note.remedy == "by_group"] == []


@pytest.mark.parametrize(
    ("labels", "same", "sure"),
    [
        ("Y Y Yes No N", {"Y": "Yes", "N": "No"}, True),
        ("yes yes TRUE 1 no 0", {"TRUE": "yes", "1": "yes", "0": "no"}, True),
        ("M Male F Female", {"M": "Male", "F": "Female"}, False),
        ("Yes Y No Maybe pos. positive", {"Y": "Yes", "pos.": "positive"}, False),
        ("A B AB O", {}, False),
        ("I III V", {}, False),
        ("A A+ B", {}, False),
    ],
)
def test_which_labels_are_one_class(labels, same, sure):
    assert same_labels(pd.Series(labels.split(), dtype="str")) == (same, sure)


def test_yes_and_y_are_one_class_unless_they_are_kept_apart(people):
    table = people[["age", "rich"]].copy()
    table.loc[::3, "rich"] = table.rich.str[0].str.upper()
    study = prepare(table, Question("rich", positive="Y"))
    assert study.classes == ["no", "yes"]
    assert (study.y == (people.rich == "yes")).all()
    assert warned(study, "spellings")[0].remedy == "spellings"
    assert len(prepare(table, Question("rich", spellings="keep")).classes) == 4


def test_a_rating_taken_as_classes_says_that_it_can_be_a_number(people):
    table = people[["age"]].assign(stars=np.arange(160) % 10 + 1)
    assert warned(prepare(table, Question("stars")), "task")[0].remedy == "task"
    assert warned(prepare(table, Question("stars", "classification")), "task") == []
