import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from core.data import read_table

LABELS = st.sampled_from(["red", "dark, blue", 'say "hi"', "two\nlines", "größe", "a;b"])
ROWS = st.lists(
    st.tuples(st.integers(-999, 999), st.none() | st.integers(1, 99), LABELS), min_size=2
)


@given(
    ROWS,
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_written_table_reads_back(rows, separator, ending, encoding):
    rows = [(1, 0.25, "red"), *((a, b and b / 4, label) for a, b, label in rows)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows([("a", "b", "c"), *rows])
    frame = read_table(text.getvalue().encode(encoding)).frame
    assert list(frame) == ["a", "b", "c"]
    np.testing.assert_array_equal(frame[["a", "b"]], np.array([row[:2] for row in rows], float))
    assert frame.c.tolist() == [row[2] for row in rows]


def test_guesses_are_noted(tmp_path):
    (tmp_path / "t.csv").write_text("x;y\n1,5;a\n;b\n2,25;a\n")
    table = read_table(tmp_path / "t.csv")
    np.testing.assert_array_equal(table.frame.x, [1.5, np.nan, 2.25])
    assert all(
        word in " ".join(table.notes) for word in ("semicolons", "decimal commas", "missing")
    )


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not plain text"),
        (b"<html>a,b\n1,2", "web page"),
    ],
)
def test_what_is_no_table_is_refused(raw, cause):
    with pytest.raises(InputError, match=cause):
        read_table(raw)


@given(st.binary(max_size=60) | st.text('a1,;\t"\n\r .', max_size=40).map(str.encode))
def test_any_bytes_give_a_table_or_an_input_error(raw):
    try:
        table = read_table(raw)
    except InputError:
        return
    assert len(table.frame) > 0
