"""Find the longest run of rows whose cells keep their types. That is where a table is.

A row is given as one letter for each cell: EMPTY, WORDS, or another for each type of value.
"""

from collections.abc import Sequence
from typing import NamedTuple

EMPTY, WORDS = " ", "w"
VALUE_WEIGHT = 5  # a column of numbers says far more than one of words, which prose has too
HEADER_ROWS = 3


class Run(NamedTuple):
    size: int  # its cells, weighted
    start: int
    stop: int


def longest_run(rows: Sequence[str]) -> Run:
    """The first of the largest runs.

    >>> longest_run(["w  ", "wn ", "www", "wnn", "wn ", "wnn", "w  "])
    Run(size=29, start=3, stop=7)
    """
    best, start, types = Run(-1, 0, 0), 0, ""
    for i, row in enumerate([*rows, None]):
        joined = None if row is None else _joined(types, row) if i else row
        if joined is None:
            if (size := _size(rows[start:i], types)) > best.size:
                best = Run(size, start, i)
            start = i
        types = joined or row or ""
    return best


def _joined(types: str, row: str) -> str | None:
    """The types of a run with this row in it, or None if the row starts another."""
    if row == types:
        return types
    if len(row.rstrip()) > 2 * len(types.rstrip()) - 1 and set(row) <= {EMPTY, WORDS}:
        return None  # a header under its titles
    if any(a != b and EMPTY not in (a, b) for a, b in zip(types, row, strict=True)):
        return None
    return "".join(b if a == EMPTY else a for a, b in zip(types, row, strict=True))


def _size(rows: Sequence[str], types: str) -> int:
    if set(types) <= {
        EMPTY,
        WORDS,
    }:  # a few rows of words may be a header, and lone words are prose
        return sum(words for row in rows[HEADER_ROWS:] if (words := row.count(WORDS)) > 1)
    cells = "".join(rows)
    words = cells.count(WORDS)
    return words + VALUE_WEIGHT * (len(cells) - cells.count(EMPTY) - words)
