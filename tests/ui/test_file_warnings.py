"""Each of the reader's warnings is settled by its own button, and that can be undone."""

import pandas as pd
import pytest

from chalkplot.ui.hosts.streamlit.table_file import TableFile


@pytest.mark.parametrize(
    ("raw", "label", "first"),
    [
        ("n,v\n1,Côte\n2,Baie\n".encode("mac-roman"), "Côte (old Mac)", "Côte"),
        ("n,v\n1,lunedì\n2,sabato\n".encode("cp1252"), "It is right", "lunedì"),
        (b"n\tv\n1\t1,234\n2\t5,678\n", "Use a decimal comma", 1.234),
        (b"n,v\n1,03/04/2024\n2,05/06/2024\n", "Put the day first", pd.Timestamp("2024-04-03")),
        (b"n,v\n1,-200\n2,-200\n3,3\n4,4\n5,5\n6,6\n", "Count -200 as missing", None),
        (b"n,v\n1,NA\n2,EU\n3,UK\n", "Count NA as missing", None),
        (b"n,v\n" + b"1,2\n3,4\n" * 5 + b"5,<5\n6,7\n", "Read it as numbers", 2),
        (b"n,v\nTotal,15\na,1\nb,2\nc,4\nd,8\n", "Keep as data", 15),
        (b"7,3\n1,2\n5,4\n", "It holds names", 2),
    ],
)
def test_a_press_settles_it(raw, label, first):
    file = TableFile("mine.csv", raw)
    file.read()
    before, (doubt,) = file.table.frame, file.warnings()
    file.accept(doubt, label)
    value = file.table.frame.iloc[0, 1]
    assert (None if pd.isna(value) else value) == first
    assert doubt.kind not in [note.kind for note in file.warnings()]
    file.undo()
    assert file.table.frame.equals(before)
    assert file.warnings() == [doubt]


def test_pointing_far_down_a_file_sets_its_options_and_can_be_undone():
    file = TableFile("mine.csv", b"n,v\n" + b"".join(b"%d,%d\n" % (i, i % 7) for i in range(900)))
    file.read()
    file.point(file.preview().as_last(250), "the last row is row 251")
    assert (file.options, len(file.table.frame)) == ({"footer_rows": 650}, 250)
    file.undo()
    assert (file.options, len(file.table.frame)) == ({}, 900)
