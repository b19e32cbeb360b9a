"""Find where a table starts, by climbing from its longest run of rows to its header."""

import re
from collections.abc import Sequence

import numpy as np

from ...arrays import Flags, Ints
from .body import Body, CellTypes, Row
from .child.runs import EMPTY, HEADER_ROWS, longest_run
from .grid import Grid
from .names import reach_of


def is_rule(row: Row) -> bool:
    return len(row) > 1 and all(re.fullmatch("[-–=+: ]*", cell) for cell in row)


def after_gaps(numbers: Ints) -> Flags:
    """Which of these rows follow blank ones, where not every row does."""
    steps = np.diff(numbers, prepend=numbers[:1])
    return steps > max(np.median(steps[1:1000]) if len(steps) > 4 else 1, 1)


def body_of_longest_run(rows: Sequence[Row], type_of: CellTypes) -> tuple[int, Body]:
    """Where it starts, and what its rows are like. Its first row may yet be a header of years."""
    types = ["".join(map(type_of, row)) for row in rows]
    if not all(row[0].startswith("#") for row in rows[-2:]):
        types = [EMPTY * len(t) if r[0][:1] == "#" else t for r, t in zip(rows, types, strict=True)]
    size, start, stop = longest_run(types)
    if size <= 0:
        start, stop = len(rows) // 2, len(rows)
    fullest = max(len(own) - own.count(EMPTY) for own in types[start:stop])
    full = [i for i in range(start, stop) if len(types[i]) - types[i].count(EMPTY) >= fullest / 2]
    return full[0], Body([rows[i] for i in full[1:] or full], type_of)


class Climb:
    """The rows at the top of a file, held against its longest run."""

    def __init__(self, grid: Grid, numbers: Ints, rows: list[list[str]], types: CellTypes) -> None:
        self.rows, self.apart, self.lengths = rows, after_gaps(numbers), grid.lengths[numbers]
        self.start, self.body = body_of_longest_run(rows, types)
        self.usual_length = np.median(self.lengths[self.start : len(rows)])
        above = rows[: self.start + 1]
        self.data = [self.body.is_data(row) and not self._is_comment(row) for row in above]
        self.odd = [self.body.odd_words(row) for row in above]
        self.wide = [i for i, row in enumerate(above) if self.body.is_wide(row)]

    def top(self) -> int:
        """The table's first row: the nearest header that has no more of the table above it."""
        rows, body, top = self.rows, self.body, self.start
        for i in reversed(range(min(self.start + 1, len(rows) - 1))):
            if not self._heads(i):
                if self.data[i] or (top == i + 1 and self._goes_with(i, rows[top])):
                    top = i
                continue
            top = i
            while top and self._goes_with(top - 1, rows[i]):
                if body.types and self.data[top - 1]:
                    break
                top -= 1
            # Several different words over numbers leave little doubt. One may be an odd cell.
            again = i and not self.apart[i] and self.odd[i] & self.odd[i - 1]
            sure = len(self.odd[i]) > 1 and not again
            top = i if sure and i - top >= HEADER_ROWS else top
            if not self._goes_on_above(top, i, sure):
                return top
        while top and not self.apart[top] and (fits := body.fits(rows[top - 1])) and all(fits):
            top -= 1  # with no header, rows with gaps may stand first
        return top

    def may_be_a_table(self, top: int) -> bool:
        """Whether the rows above `top` are more than titles and settings."""
        full = sum(reach_of(row) >= self.body.width for row in self.rows[:top])
        return max(full, sum(self.data[:top])) > max(top / 2, 2)

    def _heads(self, i: int) -> bool:
        row, body = self.rows[i], self.body
        fits = body.fits(row)
        named = sum(fits) <= len(fits) / 2 or body.are_numbered_names(row)
        filled = bool(fits) or not body.types or all(row[body.margin + 1 : body.width])
        return body.is_wide(row) and named and filled and body.could_be_header(row)

    def _goes_with(self, i: int, below: Row) -> bool:
        """Whether row i could belong with a row below it, and so is no title or comment."""
        row, body, length = self.rows[i], self.body, self.lengths[i]
        reach, cells = reach_of(row), sum(map(bool, row))
        if self.apart[i + 1] or cells < 2 or self._is_comment(row) or is_rule(row):
            return False
        if not below[body.margin] and body.are_numbered_names(below):
            return True  # a heading over years
        ragged = length != self.usual_length
        title = reach < reach_of(below) and (ragged or cells == reach - body.margin)
        beyond = reach > max(body.widest, reach_of(below)) and length > self.usual_length
        sentence = row[reach - 1].endswith(".") and " " not in "".join(row) and row[1].islower()
        return body.is_wide(row) and not (title or beyond or (sentence and reach > 3))

    def _goes_on_above(self, top: int, header: int, sure: bool) -> bool:
        """Whether what looked like a header is only an odd row, or the header once more."""
        wide, data = [i for i in self.wide if i < top], sum(self.data[:top])
        if data < max(len(wide) / 2, 1):
            return False
        if not any(map(self._heads, wide[:HEADER_ROWS])):
            return data == len(wide) > 2 and not (sure or self.apart[top])
        return self.odd[header] in self.odd[:top] or not (sure and self.apart[top])

    def _is_comment(self, row: Row) -> bool:
        named = reach_of(row) == self.body.width and " " not in row[0]  # as in #,name,score
        return row[0].startswith("#") and not named
