import numpy as np
import pandas as pd
import pytest

from chalkplot.core import InputError
from chalkplot.core.analysis import Question, prepare
from chalkplot.core.analysis.shaping import Derive, Keep, Relabel, shape

NAN = np.nan
TABLE = pd.DataFrame(
    {
        "body mass (g)": [10.0, 20, NAN, 40],
        "body": [1, 2, 0, 4],
        "plan": pd.Series(["Month-to-month", "Two year", None, "One year"], dtype="str"),
        "year": [2020, 2021, 2022, 2023],
        "seen on": pd.to_datetime(["2024-01-31", "2024-03-01", None, "2023-12-25"]),
        "1990": [5, 6, 7, 8],
    }
)


@np.errstate(all="ignore")
def as_script_does(shaped):
    names = {"table": shaped.base.copy(), "np": np, "pd": pd}
    exec("\n".join(["from itertools import *", "from typing import *", *shaped.code()]), names)
    return names["table"]


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("body mass (g) / body", [10, 10, NAN, 10]),
        ('`body mass (g)` - [BODY] * "body"', [9, 16, NAN, 24]),
        ("log(body)", [0, np.log(2), NAN, np.log(4)]),
        ("-body^2 + 2^3^2", [511, 508, 512, 496]),
        ("12 / body / 2", [6, 3, NAN, 1.5]),
        ("body - 1 - 1", [-1, 0, -2, 2]),
        ("year ^ 9 / year ** 8", [2020, 2021, 2022, 2023]),
        ("year - year(seen on)", [-4, -3, NAN, 0]),
        ("seen on - 2024-01-01", [30, 60, NAN, -7]),
        ("month(seen on) % 2", [1, 1, NAN, 0]),
        ("weekday(seen on)", ["Wednesday", "Friday", NAN, "Monday"]),
        ("bins(body mass (g), 20, 40)", ["under 20", "20 to under 40", NAN, "40 or more"]),
        ("if(body mass (g) > 15, 'big', 'small')", ["small", "big", NAN, "big"]),
        ("if(missing(plan), 0, round(body / 3, 1))", [0.3, 0.7, 0, 1.3]),
        ("plan = two year", ["no", "yes", NAN, "no"]),
        ("min([1990], 6)", [5, 6, 6, 6]),
    ],
)
def test_a_formula_gives_these_values_here_and_in_a_script(formula, values):
    shaped = shape(TABLE, [Derive("new", formula)])
    assert shaped.frame["new"].tolist() == pytest.approx(values, nan_ok=True)
    pd.testing.assert_frame_equal(as_script_does(shaped), shaped.frame)
    assert "new" not in TABLE


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ("body mass (g) >= 20", [1, 3]),
        ("not body mass (g) >= 20", [0]),
        ("plan != 'Two year'", [0, 3]),
        ("plan == Month-to-month or body = 0", [0, 2]),
        ("plan in (One year, “Two year”) AND year <> 2023", [1]),
        ("plan not in ['One year']", [0, 1]),
        ("1 <= body < 4", [0, 1]),
        ("body > 0 & body < 2 | year == 2023", [0, 3]),
        ("seen on >= '2024-01-31'", [0, 1]),
        ("plan is missing", [2]),
        ("plan is not missing and contains(plan, 'YEAR')", [1, 3]),
    ],
)
def test_a_condition_keeps_these_rows_and_never_one_that_it_cannot_judge(condition, rows):
    shaped = shape(TABLE, [Keep(condition)])
    assert shaped.frame.index.tolist() == as_script_does(shaped).index.tolist() == rows
    assert f"kept {len(rows)} of 4 rows" in shaped.notes[0]


@pytest.mark.parametrize(
    ("formula", "place", "cause"),
    [
        ("body + yeer", "character 8", "Did you mean “year”"),
        ("lgo(body)", "character 1", "Did you mean “log”"),
        ("2 * (body + 1", "character 5", "never closed"),
        ("body)", "character 5", "closes no bracket"),
        ("body +", "the end", "a column or a value is needed"),
        ("2 body", "character 3", "missing?"),
        ("body * plan", "character 6", "“plan” holds text"),
        ("plan = Tow year", "character 8", "Did you mean “Two year”"),
        ("plan > 'One year'", "character 6", "no order"),
        ("body = 'a'", "character 6", "cannot be compared"),
        ("seen on > '31/01/2024'", "character 11", "not a date"),
        ("bins(body, 3, 2)", "character 1", "rising"),
        ("log(body, 2)", "character 1", "written like log(x)"),
        ("body / 1990", "character 8", "Write [1990]"),
        ("body * 9^9^9", "character 9", "no finite value"),
        ("__import__('os')", "character 1", "no function"),
        ("body.__class__", "character 5", "not expected"),
        ("(" * 99 + "body" + ")" * 99, "character", "nested"),
    ],
)
def test_a_bad_formula_names_the_place_and_the_cause(formula, place, cause):
    with pytest.raises(InputError) as error:
        shape(TABLE, [Derive("new", formula)])
    assert f"at {place}" in str(error.value)
    assert cause in str(error.value)


def test_any_jumble_gives_a_table_that_the_script_repeats_or_an_input_error():
    words = "body plan 2 0 - * / ^ ( ) , < = and not in log( if( bins( year( missing( 'a' [1990]"
    words, rng, worked = (
        [*words.split(), "seen on", "body", "2024-01-01"],
        np.random.default_rng(0),
        0,
    )
    for _ in range(700):
        text = " ".join(rng.choice(words, rng.integers(1, 5)))
        text += ")" * (text.count("(") - text.count(")"))
        try:
            shaped = shape(TABLE, [Derive("new", text)])
        except InputError:
            continue
        worked += 1
        pd.testing.assert_frame_equal(as_script_does(shaped), shaped.frame)
    assert worked > 20


def test_steps_say_how_many_rows_they_touched():
    steps = [
        Relabel("plan", ("One year", "Two year"), "Long"),
        Relabel("body", ("0",), "none"),
        Derive("inverse", "1 / (year - 2020)"),
        Keep("plan = Long"),
    ]
    shaped = shape(TABLE, steps)
    assert [note.split(": ")[1][:20] for note in shaped.notes] == [
        "2 rows.",
        "1 row.",
        "filled in for 3 of 4",
        "kept 2 of 4 rows. Of",
    ]
    assert [note.level for note in shaped.notes].index("warning") == 2
    assert shaped.frame["body"].tolist() == ["2", "4"]
    pd.testing.assert_frame_equal(as_script_does(shaped), shaped.frame)


@pytest.mark.parametrize("target", ["pay", "log pay", "well paid"])
def test_columns_that_share_a_formula_with_the_target_are_left_out(people, target):
    steps = [
        Derive("log pay", "log(pay)"),
        Derive("well paid", "log pay > 3.8"),
        Derive("decades", "age / 10"),
    ]
    shaped = shape(people[["age", "noise", "pay"]], steps)
    study = prepare(shaped.frame, Question(target), shaped.columns_for(target))
    assert study.features == ["age", "noise", "decades"]
    assert any("give it away" in note for note in study.warnings)


def test_row_numbers_stay_out_after_a_filter(people):
    shaped = shape(people[["age", "pay"]].assign(n=range(160)), [Keep("age > 35")])
    assert prepare(shaped.frame, Question("pay"), shaped.columns).features == ["age"]
