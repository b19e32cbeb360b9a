"""Where the table lies among preambles, second tables, sheets and sums."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from chalkplot.core.analysis.script import reading_code
from chalkplot.core.data import read_table
from chalkplot.core.data.reading import preview_cells, warnings_in

HEADER = "time,temp,A1,A2"
ROWS = [f"0:{i + 10}:00,30,0.{i + 11},0.{2 * i + 13}" for i in range(12)]
PREAMBLE = ["Program,2.4", "", "Day,03/14/2024", "Unit number:,40417", ",Warm up first"] * 6
PAIRS = [f"{i}.5,{i * i}" for i in range(12)]


def read(*lines, **options):
    return read_table("\n".join(lines).encode(), **options)


def workbook(*merged, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


AROUND = {
    "a preamble longer than the table": ([*PREAMBLE, "", "590", ""], []),
    "a preamble that touches the header": (PREAMBLE, []),
    "a wide preamble": (["Made by,Ann,on,Monday", "Plate,7,of,9", ""], []),
    "many comments": ([f"# line {i}, of, the, notes" for i in range(200)], []),
    "a small table above": (["well,low,high,n", "A1,1,2,3", "A2,4,5,6", ""], []),
    "a small table below": ([], ["", "Results", "well,low,high,n", "A1,1,2,3", "A2,4,5,6"]),
    "a long legend below": ([], ["", *(f"key {i},what it means" for i in range(40))]),
}


@pytest.mark.parametrize(("above", "below"), AROUND.values(), ids=AROUND)
def test_the_table_is_found_among_other_rows(above, below):
    table = read(*above, HEADER, *ROWS, *below)
    pd.testing.assert_frame_equal(table.frame, read(HEADER, *ROWS).frame)
    assert table.used.skip_rows == len(above)


@pytest.mark.parametrize("mark", [",", ";", "\t", "   "])
@pytest.mark.parametrize("lines", [8, 40])
def test_the_separator_is_found_under_lines_of_prose(mark, lines):
    prose = ["Logged at the upper field", "Lamp: on, then off", "Checked by Ann on the day"] * 20
    table = [line.replace(",", mark) for line in (HEADER, *ROWS)]
    frame = read(*prose[:lines], "", *table).frame
    pd.testing.assert_frame_equal(frame, read(HEADER, *ROWS).frame)


@pytest.mark.parametrize("gap", [[""], []])
def test_a_preamble_as_wide_as_the_table(gap):
    settings = ["Mode,Reader", "Points,2048", "Lamp,on", "Slit,wide", "Speed,slow", "By,Ann"]
    frame = read(*settings, *gap, "x,y", *PAIRS).frame
    assert (list(frame), len(frame)) == (["x", "y"], 12)


@pytest.mark.parametrize("place", [1, 2, 5, 10])
@pytest.mark.parametrize(
    "odd", [["al,absent,absent"], ["", "al,absent,absent"], ["al,ill,away"], ["North,,"]]
)
def test_an_odd_row_ends_nothing(place, odd):
    rows = [f"pupil {i},{i + 3},{i * i}.5" for i in range(12)]
    frame = read("name,quiz,exam", *rows[:place], *odd, *rows[place:]).frame
    assert (list(frame), len(frame)) == (["name", "quiz", "exam"], 13)


def test_a_column_that_turns_from_words_to_numbers_loses_no_rows():
    rows = [f"pupil {i},{'K' if i < 9 else i // 9}" for i in range(40)]
    assert read("name,grade", *rows).frame.shape == (40, 2)


def test_first_rows_that_await_their_numbers_are_kept():
    rows = [f"job {i},open,unset" if i < 9 else f"job {i},{i},{i}.5" for i in range(25)]
    assert read("job,hours,cost", *rows).frame.shape == (25, 3)


def test_a_name_may_start_as_a_comment_does():
    assert list(read("#,mass,height", ",kg,cm", *(f"{p},7" for p in PAIRS)).frame)[1] == "mass"


def test_a_survey_with_one_response():
    ids = ",".join(f'"{{""ImportId"":""{j}""}}"' for j in range(4))
    answer = "2024-01-01 10:00:00,100,1,fine"
    frame = read("Began,Progress,Q1,Q2", "Start,Progress,Pick one,Say more", ids, answer).frame
    assert frame.to_numpy().tolist() == [[pd.Timestamp("2024-01-01 10:00"), 100, 1, "fine"]]


def test_samples_numbered_out_of_order_are_a_header():
    genes = [f"g{i},{90 * i - 62},{'PA'[i % 2]},{41 * i},P,{7 - 33 * i},A" for i in range(8)]
    frame = read("gene,7,call,1,call,4,call", *genes).frame
    assert (len(frame), list(frame)[:4]) == (8, ["gene", "7", "call", "1"])


def test_a_heading_merged_over_years():
    rows = [["Area", "Estimates", None, None, "Final"], [None, 2001, 2002, 2003]]
    rows += [[f"Town {i}", 500 + i, 600 + i, 700 + i, 90 * i] for i in range(6)]
    text = "\n".join(",".join(str(cell or "") for cell in row) for row in rows)
    for raw in (workbook("A1:A2", "B1:D1", "E1:E2", Table=rows), text.encode()):
        frame = read_table(raw).frame
        assert list(frame) == ["Area", *(f"Estimates {y}" for y in (2001, 2002, 2003)), "Final"]
        assert len(frame) == 6


def test_the_sheet_with_the_longest_run_wins_over_a_codebook():
    layout = [[None, "Place", f"Town {i}"] for i in range(30)]
    data = [["Set:", "Wool"], [], ["YEAR", "2012", None, "2013", None], ["PLACE (names)"]]
    data += [[f"Town {i}", i + 0.5, None, 2.5 * i, "p" if i % 5 else None] for i in range(20)]
    table = read_table(workbook(Layout=layout, Wool=[*data, [], ["Marks:"], ["p", "not final"]]))
    assert (list(table.frame), len(table.frame)) == (["PLACE (names)", "2012", "2013"], 20)


def test_a_first_row_without_numbers_is_data():
    rows = [f"Land {i},{i}.5,{i}.25" for i in range(9)]
    assert len(read("country,2019,2020", "Korea (North),,", *rows).frame) == 10


def test_aligned_columns_with_notes_and_flags():
    notes = [
        "Millbrook (Upper Field)",
        "A gap is ---.",
        "Sun from the new sensor has a # after it.",
    ]
    rows = [f"  2021  {i + 1:2}  {i}.5  {i}0.5" for i in range(12)]
    rows[0], rows[3], rows[11] = "  2021  1  0.5  ---", rows[3] + "*", rows[11] + "#  Unchecked"
    frame = read(*notes, "  year  mo  high  sun", "            degC  hours", *rows).frame
    assert list(frame) == ["year", "mo", "high", "sun"]
    np.testing.assert_array_equal(frame["sun"], [np.nan, *(10 * i + 0.5 for i in range(1, 12))])


TOWNS = np.random.default_rng(0).integers(200, 900, (12, 2))
REGIONS = [TOWNS[:3], TOWNS[3:7], TOWNS[7:]]
SUMS, TOTAL = [own.sum(axis=0) for own in REGIONS], TOWNS.sum(axis=0)
OVER = [row for own in REGIONS for row in (own.sum(axis=0), *own)]
NESTED = {
    "level by level": [TOTAL, *SUMS, *TOWNS],
    "towns in another order": [TOTAL, *SUMS, *TOWNS[::-1]],
    "over their rows": [TOTAL, *OVER],
    "without a total": OVER,
    "under their rows": [TOTAL, *OVER][::-1],
}


@pytest.mark.parametrize("rows", NESTED.values(), ids=NESTED)
def test_subtotals_without_a_word_are_set_aside(rows):
    lines = [f"Place {i},{a},{b},{a / b:.2f}" for i, (a, b) in enumerate(rows)]
    table = read("area,sheep,goats,ratio", *lines)
    assert sorted(table.frame["sheep"]) == sorted(TOWNS[:, 0])
    assert [note.kind for note in warnings_in(table.notes)] == ["totals"]


def test_ordinary_rows_are_no_subtotals():
    rng = np.random.default_rng(1)
    for _ in range(60):
        values = np.sort(rng.lognormal(3, 1.5, rng.integers(6, 30)).astype(int))[::-1]
        table = read("town,people", *(f"Town {i},{v}" for i, v in enumerate(values)))
        assert len(table.frame) >= len(values) - (values[0] == values[1:].sum())


def test_pointing_gives_the_options_that_read_that_table():
    raw = "\n".join(["a,b", "1,2", "3,5", "", "", "x,y,z", *(f"{p},7" for p in PAIRS)]).encode()
    preview = preview_cells(raw)
    assert preview.roles(read_table(raw).used)[2:5] == ["left out", "header", "data"]
    assert preview.as_header([3]) == {"skip_rows": 5, "header_rows": 1}
    table = read_table(raw, **preview.as_header([0]), **preview.as_last(2))
    assert table.frame.to_dict("list") == {"a": [1, 3], "b": [2, 5]}
    assert preview.roles(table.used)[:4] == ["header", "data", "data", "left out"]


@pytest.mark.parametrize("footer", ["Source: me\n", "\nSource: me\nNote: none\n"])
@pytest.mark.parametrize("later", ["", "Source: me\n", "One\nTwo\nThree\n"])
def test_the_script_reads_all_of_a_longer_file_with_notes_or_none(tmp_path, footer, later):
    def text(n):
        return "a,b\n" + "".join(f"{i},{i % 4}\n" for i in range(n))

    (path := tmp_path / "t.csv").write_text(text(30) + later)
    names, raw = {"pd": pd, "path": path}, (text(10) + footer).encode()
    exec(reading_code(raw, read_table(raw), {}), names)
    assert names["table"]["a"].tolist() == list(range(30))
