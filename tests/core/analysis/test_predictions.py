"""A second file is read by the first one's rules, and gets one line for each of its rows."""

import io

import numpy as np
import pandas as pd
import pytest

from chalkplot.core import InputError
from chalkplot.core.analysis import Question, explain, prepare
from chalkplot.core.analysis.predictions import predict_table
from chalkplot.core.analysis.shaping import Derive, Keep, Relabel, shape
from chalkplot.core.data import read_table

SIZES = "id,size,cut,price\n" + "".join(
    f"r{i},{40 + i % 21},{['fair', 'good'][i % 2]},{10 * (40 + i % 21) + 7 * (i % 2)}\n"
    for i in range(84)
)


def predictor(text, target, steps=(), **options):
    table = read_table(text.encode(), **options)
    shaped = shape(table.frame, steps)
    study = prepare(shaped.frame, Question(target, "regression"), shaped.columns_for(target))
    found = explain(study, "least-squares", "rmse")

    def predict(new):
        return predict_table(found, read_table(new.encode(), like=table), shaped)

    return predict, found, table


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y"])
def test_dates_keep_their_order(form):
    days = pd.date_range("2023-01-01", periods=340)
    rows = "".join(f"{day:{form}},{10 * i}\n" for i, day in enumerate(days))
    predicted, _ = predictor(f"day,sales\n{rows}", "sales")[0](f"day\n{days[335]:{form}}\n")
    assert predicted.prediction.tolist() == pytest.approx([3350])


def test_a_chosen_decimal_comma_holds():
    rows = "".join(
        f'"{i % 3 + 1},{100 + 7 * i}",{i % 3 * 1000 + 1100 + 7 * i}\n' for i in range(40)
    )
    predicted, notes = predictor(f"mass,y\n{rows}", "y", decimal=",")[0]('mass\n"2,125"\n')
    assert predicted.prediction.tolist() == pytest.approx([2125])
    assert [note for note in notes if note.level == "warning"] == []


def test_every_row_keeps_its_place_and_says_what_is_wrong_with_it():
    new = "id,size,cut\na,50,good\n\nb,52000,good\n,,\nc,-40,odd\nd,50,GOOD\ne,,fair\nf,,\n"
    predicted, notes = predictor(SIZES, "price")[0](new)
    assert predicted.row.tolist() == list(range(1, 9))
    assert predicted.id.fillna("-").tolist() == list("a-b-cdef")
    assert predicted.prediction.isna().tolist() == [0, 1, 0, 1, 0, 0, 0, 1]
    assert predicted.prediction[[0, 5]].tolist() == pytest.approx([507, 507])
    said = ["", "empty", "range of 40 to 60", "empty", "never met", "", "missing", "no value"]
    for words, remark in zip(said, predicted.remark, strict=True):
        assert words in remark if words else remark == ""
    far, label = [note for note in notes if note.kind == "unfamiliar"]
    assert ("rows 3, 5: 52000, -40" in far, "row 5: odd" in label) == (True, True)


def test_the_steps_apply_to_it_and_no_row_goes():
    steps = [
        Derive("double", "2 * size"),
        Relabel("cut", ("good",), "fine"),
        Keep("double < 116"),
        Keep("price > 400"),
    ]
    predicted, _ = predictor(SIZES, "price", steps)[0]("size,cut\n59,good\n50,good\n")
    assert predicted.double.tolist() == [118, 100]
    assert predicted.prediction.tolist() == pytest.approx([np.nan, 507], nan_ok=True)
    assert ("double < 116" in predicted.remark[0], predicted.remark[1]) == (True, "")


def test_it_has_a_choice_of_sheet():
    _, found, table = predictor(SIZES, "price")
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        for name, frame in {
            "other": pd.DataFrame({"a": range(9), "b": range(9)}),
            "new": pd.DataFrame({"size": [45, 50], "cut": "fair"}),
        }.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    with pytest.raises(InputError, match="right sheet"):
        predict_table(found, read_table(book.getvalue(), like=table, sheet="other"))
    predicted, _ = predict_table(found, read_table(book.getvalue(), like=table, sheet="new"))
    assert predicted.prediction.tolist() == pytest.approx([450, 500])
