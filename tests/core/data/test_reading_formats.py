"""Files that state their own structure: workbooks, Parquet, ARFF, JSON and statistics packages."""

import io
import json

import openpyxl
import pandas as pd
import pyreadstat
import pytest

from chalkplot.core import InputError
from chalkplot.core.data import read_table
from chalkplot.core.data.reading import warnings_in


def cells(raw, **options):
    frame = read_table(raw, **options).frame
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


def workbook(change=lambda book: None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


DATA = [["area", "crop"], *([f"a{i}", i * i] for i in range(9))]
COVERS = {
    "Summary": [["Harvest"], [], ["Updated:", None, "May"], ["By:", None, "us"], [None, "More"]],
    "Contents": [["no", "title"], [1, "Crops"], [2, "Rain"], [3, "Sun"]],
    "Front": [[f"Line {i} of a long preface"] for i in range(40)],
}


@pytest.mark.parametrize("name", COVERS)
def test_a_cover_sheet_is_passed_over_and_offered(name):
    table = read_table(workbook(**{name: COVERS[name], "Crops": DATA}))
    assert table.frame.shape == (9, 2)
    assert set(warnings_in(table.notes)[0].offers.values()) == {name, "Crops"}


def test_a_hidden_sheet_is_read_only_when_asked_for():
    def hide(book):
        book["Lookup"].sheet_state = "veryHidden"

    raw = workbook(hide, Lookup=[["k", "v"], *([f"k{i}", i] for i in range(40))], Crops=DATA)
    assert list(cells(raw)) == ["area", "crop"]
    assert list(cells(raw, sheet="Lookup")) == ["k", "v"]


@pytest.mark.parametrize("order", [("Stray", "Crops"), ("Crops", "Stray")])
def test_a_far_off_cell_spoils_only_its_own_sheet(order):
    def stray(book):
        book["Stray"]["XFD1048576"] = 1

    raw = workbook(stray, **dict.fromkeys(order, DATA))
    assert read_table(raw).used.sheet == read_table(raw, sheet="Crops").used.sheet == "Crops"
    with pytest.raises(InputError, match="stray cell"):
        read_table(raw, sheet="Stray")


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_merged_cells_stand_in_each_of_their_rows(engine):
    meant = {"site": [*"NNNSSS"], "depth": [1, 2, 3] * 2, "mass": [1.5, None, 3, 4, 5, 6]}
    frame, file = pd.DataFrame(meant).set_index(["site", "depth"]), io.BytesIO()
    frame.to_excel(file, engine=engine, startrow=2, startcol=1)
    assert cells(file.getvalue()) == meant


def test_a_chosen_decimal_comma_leaves_a_workbook_s_numbers_alone():
    raw = workbook(S=[["a", "b"], [1.234, "1,234"], [2.5, "2,5"]])
    assert cells(raw, decimal=",") == {"a": [1.234, 2.5], "b": [1.234, 2.5]}


def test_a_workbook_s_numbers_that_were_typed_as_text_show_their_decimal_mark():
    raw = workbook(S=[["a", "b", "c"], ["3.286", "1.234,5", 1.234], ["12", "2,5", 2]])
    assert cells(raw) == {"a": [3286, 12], "b": [1234.5, 2.5], "c": [1.234, 2]}


def test_parquet_keeps_its_meaning_and_loses_pandas_index():
    frame = pd.DataFrame(
        {
            "month": pd.PeriodIndex(["2024-03", None, "2024-05"], freq="M"),
            "took": pd.to_timedelta([90, None, 0.5], unit="s"),
            "grade": pd.Categorical([3, 1, 3]),
            "zip": pd.Categorical(["10", "20", None]),
            "lists": [[1], [2], []],
        },
        index=[7, 2, 5],
    )
    assert cells(frame.to_parquet()) == {
        "month": [pd.Timestamp("2024-03-01"), None, pd.Timestamp("2024-05-01")],
        "took": [90, None, 0.5],
        "grade": ["3", "1", "3"],
        "zip": ["10", "20", None],
    }
    assert cells(b"took\n1:30\n0:02:00\n", like=read_table(frame.to_parquet())) == {
        "took": [90, 120]
    }
    dated = pd.DataFrame({"x": [1, 2]}, pd.to_datetime(["2024-01-02", "2024-01-03"]))
    assert cells(dated.to_parquet())["date"] == list(dated.index)


def test_arff_s_dates_comments_and_weights():
    raw = (
        b"@relation r\n@attribute day date 'dd/MM/yyyy' % when\n@attribute k {x,'5%'}\n@data\n"
        b"01/02/2020,x % it's first\n03/02/2020,'5%',{2}\n{0 05/02/2020}, {3}\n?,x\n"
    )
    days = [*pd.to_datetime(["2020-02-01", "2020-02-03", "2020-02-05"]), None]
    assert cells(raw) == {"day": days, "k": ["x", "5%", "x", "x"], "row weight": [1, 2, 3, 1]}
    assert read_table(raw).weight == "row weight"


MEANT = {"x": [1.5, None, 3.0], "group": ["a", "b", "é"]}


@pytest.mark.parametrize("orient", ["records", "lines", "columns", "index", "split", "table"])
def test_json_as_pandas_writes_it(orient):
    options = {"orient": "records", "lines": True} if orient == "lines" else {"orient": orient}
    options |= {"index": False} if orient == "table" else {}
    assert cells(pd.DataFrame(MEANT).to_json(**options).encode()) == MEANT


def test_json_as_services_write_it():
    records = [{"id": 1, "at": {"lat": 2.5}}, {"id": 2, "ok": True}]
    raw = json.dumps({"count": 2, "result": {"items": records}}).encode("utf-16")
    assert cells(raw) == {"id": [1, 2], "at.lat": [2.5, None], "ok": [None, "True"]}
    for around in ("%s", "// exported in May\n%s", "```json\n%s\n```"):
        assert cells((around % json.dumps(MEANT)).encode()) == MEANT
    assert cells(b'[["a", "b"], [1, 2], [3, 5]]') == {"a": [1, 3], "b": [2, 5]}
    with pytest.raises(InputError, match="broken at line 2"):
        cells(b'{"a": 1}\n{"a": }\n')
    with pytest.raises(InputError, match="no list of records"):
        cells(b"[]")


@pytest.mark.parametrize("form", ["sav", "dta"])
def test_value_labels(tmp_path, form):
    frame = pd.DataFrame({"sex": [1, 2, 1, 2, None], "mood": [1, 2, 3, 4, 5]})
    labels = {"sex": {1: "man", 2: "woman"}, "mood": {1: "low", 5: "high"}}
    getattr(pyreadstat, f"write_{form}")(
        frame, path := tmp_path / "t", variable_value_labels=labels
    )
    assert cells(path) == {"sex": ["man", "woman", "man", "woman", None], "mood": [1, 2, 3, 4, 5]}
    assert [note.column for note in warnings_in(read_table(path).notes)] == ["mood"]
    assert cells(path, kinds={"sex": "number", "mood": "category"}) == {
        "sex": [1, 2, 1, 2, None],
        "mood": ["low", "2", "3", "4", "high"],
    }
    with pytest.raises(InputError, match="damaged"):
        read_table(path.read_bytes()[:150])


def test_what_spss_declares_missing_is_missing(tmp_path):
    frame = pd.DataFrame({"age": [30, 99, 40]})
    pyreadstat.write_sav(frame, tmp_path / "t", missing_ranges={"age": [99]}, compress=True)
    assert cells(tmp_path / "t") == {"age": [30, None, 40]}


@pytest.mark.parametrize("form", ["xport", "por", "old stata"])
def test_other_statistics_files(tmp_path, form):
    meant = {"X": [1.5, None], "DAY": list(pd.to_datetime(["2024-03-01", "2024-03-02"]))}
    if form == "old stata":
        pd.DataFrame(meant).to_stata(tmp_path / "t", write_index=False)
    else:
        getattr(pyreadstat, f"write_{form}")(pd.DataFrame(meant), tmp_path / "t")
    assert cells(tmp_path / "t") == meant
