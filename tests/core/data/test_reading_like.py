"""A second file is read by the first one's rules, and keeps every row."""

import io
import pickle

import pandas as pd
import pytest

from chalkplot.core.data import read_table
from chalkplot.core.data.reading import warnings_in


def second(first, text, **options):
    table = read_table(text.encode(), like=read_table(first.encode(), **options))
    return table.frame.astype(object).where(table.frame.notna(), None).to_dict("list")


@pytest.mark.parametrize(
    ("first", "options", "written", "read"),
    [
        (["25/01/2023", "03/02/2023"], {}, ["02/12/2023"], [pd.Timestamp("2023-12-02")]),
        (["1,234", "2,345"], {"decimal": ","}, ["3,456"], [3.456]),
        (["1,5", "2,25"], {}, ["3,456", "1.200"], [3.456, 1200]),
        (["1,234.5", "2.5"], {}, ["3,456"], [3456]),
        (["1,5", "2,25"], {}, ["3.5", "1.200"], [3.5, 1.2]),
        (["1", "2", "-9"], {"missing": [-9]}, ["-9", "4", "soon"], [None, 4, None]),
        (["007", "012"], {}, ["120"], ["120"]),
        (["1", "2"], {"kinds": {"v": "category"}}, ["2.0"], ["2"]),
        (["Yes", "Yes", "No"], {}, ["YES", "YES", "maybe"], ["Yes", "Yes", "maybe"]),
        (["DE", "NA", "FR"], {}, ["NA"], ["NA"]),
        (["low", "high"], {}, ["NA", "EU"], [None, "EU"]),
        (["43:30", "27:00"], {}, ["1:02:30", "09:15"], [62.5, 9.25]),
        (["4 kg", "5 kg"], {}, ["6 kg", "900 g", "7"], [6, None, 7]),
        (["4", "5"], {}, ["", ""], [None, None]),
        (["2024-01-05"], {}, ["", ""], [None, None]),
    ],
)
def test_a_column_is_read_as_it_was(first, options, written, read):
    def text(values):
        return "n\tv\n" + "".join(f"{i}\t{value}\n" for i, value in enumerate(values))

    assert second(text(first), text(written), **options)["v"] == read


@pytest.mark.parametrize("times", [1, 30])
def test_every_row_is_kept(times):
    rows = "Total,9,9\na,1,2\n\n,,\nname,x,y\nb,3,4\n" * times
    found = second("name,x,y\na,1,2\nb,3,4\n", f"A title\nname,x,y\n{rows}Source: me,,\n\n")
    assert found["x"] == [*[9, 1, None, None, None, 3] * times, None]


def test_headers_and_separators_are_found_by_the_first_file_s_names():
    first = "Q1,Q2,town\nHow old?,How tall?,Where?\n30,170,a\n40,180,b\n50,160,a\n"
    assert second(first, "Q1,Q2\nHow old?,How tall?\n35,150\n") == {"Q1": [35], "Q2": [150]}
    assert second(first, "Q2;Q1\n150;35\n") == {"Q2": [150], "Q1": [35]}
    assert second(first, "town\nNew York\n") == {"town": ["New York"]}
    assert second("1,2,a\n3,4,b\n5,7,a\n", "5,,b\n") == {
        "column 1": [5],
        "column 2": [None],
        "column 3": ["b"],
    }


def test_ticked_options_get_the_same_columns():
    first = "n,by\n1,Bus;Car\n2,Car\n3,Car;Tram\n4,Bus;Car;Tram\n5,Tram\n"
    assert second(first, "n,by\n1,car\n2,Boat;Bus\n3,\n") == {
        "n": [1, 2, 3],
        "by: Bus": ["no", "yes", None],
        "by: Car": ["yes", "no", None],
        "by: Tram": ["no", "no", None],
    }


def test_a_workbook_s_numbers_need_no_decimal_mark():
    with pd.ExcelWriter(file := io.BytesIO(), engine="openpyxl") as book:
        pd.DataFrame({"z": range(9)}).to_excel(book, sheet_name="Other", index=False)
        pd.DataFrame({"x": [1.234], "y": [2]}).to_excel(book, sheet_name="New", index=False)
    first = read_table(b"x;y\n1,5;2\n2,5;3\n")
    assert read_table(file.getvalue(), like=first, sheet="New").frame["x"].tolist() == [1.234]


def test_notes_are_records():
    table = pickle.loads(pickle.dumps(read_table(b"ambiguous;v\na;1,234\n;5,678\n")))
    (doubt,) = warnings_in(table.notes)
    assert (doubt.kind, doubt.column, doubt.remedy) == ("decimal mark", "v", "decimal")
    assert all(note.kind for note in table.notes)
