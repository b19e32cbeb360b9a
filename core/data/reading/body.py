"""What a table's rows of data are like, so that any other row can be held against them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .child.runs import EMPTY, WORDS
from .dates import is_date
from .durations import are_durations
from .missing import is_blank
from .names import reach_of
from .numbers import is_amount

Row = Sequence[str]
NUMBER, DATE, TIME = "ndt"
_DIGITS = str.maketrans("123456789", "0" * 9)


class CellTypes:
    """Gives each cell's type as a letter. Cells that differ only in digits are judged once."""

    def __init__(self) -> None:
        self._known: dict[str, str] = {}
        self._shapes: dict[str, str] = {}

    def __call__(self, cell: str) -> str:
        if cell not in self._known:
            if (shape := cell[:61].translate(_DIGITS)) not in self._shapes:
                self._shapes[shape] = _type_of(cell[:61])
            self._known[cell] = self._shapes[shape]
        return self._known[cell]


def _type_of(cell: str) -> str:
    if is_blank(cell):
        return EMPTY
    if not re.search(r"(?i)\d|^[+-]?inf", cell):
        return WORDS
    if is_amount(cell):
        return NUMBER
    return DATE if is_date(cell) else TIME if ":" in cell and are_durations([cell]) else WORDS


class Body:
    """It is judged from a sample of the rows of data."""

    def __init__(self, rows: Sequence[Row], type_of: CellTypes) -> None:
        self.type_of = type_of
        self.labels: dict[int, Counter[str]] = {}
        self.types: dict[int, str] = {}  # of each column of numbers, dates or times
        for j, column in enumerate(zip(*rows, strict=True)):
            self.labels[j], types = Counter(), Counter[str]()
            for cell, times in Counter(column).items():
                if (own := type_of(cell)) != EMPTY:
                    self.labels[j][cell] = times
                    types[own] += times
            for usual, times in types.most_common(1):
                if usual != WORDS and times >= 0.7 * types.total():
                    self.types[j] = usual
        reaches = [reach_of(row) for row in rows]
        self.width, self.widest = max(int(np.median(reaches)), 1), max(reaches)
        self.margin = min(next(j for j, cell in enumerate(row) if cell) for row in rows)

    def fits(self, row: Row) -> list[bool]:
        """For each filled cell in a column of numbers or dates, whether it is one."""
        found = ((self.type_of(row[j]), usual) for j, usual in self.types.items())
        return [own == usual for own, usual in found if own != EMPTY]

    def recurs(self, row: Row, times: int = 1) -> list[bool]:
        """For each filled cell in a column of a few labels, whether it is one of them."""
        return [
            seen[row[j]] >= times
            for j, seen in self.labels.items()
            if row[j] and j not in self.types and 0 < len(seen) <= seen.total() / 3
        ]

    def is_wide(self, row: Row) -> bool:
        """Whether it reaches over half of the table, as a title does not."""
        return reach_of(row) - self.margin > (self.width - self.margin) / 2

    def is_data(self, row: Row) -> bool:
        """Whether it is plainly a row of the table."""
        fits = self.fits(row) if self.types else [self.type_of(c) == WORDS for c in row if c]
        return self.is_wide(row) and sum(fits) > len(fits) / 2

    def odd_words(self, row: Row) -> set[str]:
        """The different cells that stand where another type belongs."""
        return {
            row[j] for j, usual in self.types.items() if self.type_of(row[j]) not in (usual, EMPTY)
        }

    def could_be_header(self, row: Row) -> bool:
        if fits := self.fits(row):
            return not all(fits) or self.are_numbered_names(row)
        recurs = self.recurs(row)
        return sum(recurs) <= len(recurs) / 2

    def are_numbered_names(self, row: Row) -> bool:
        """Numbers can be names too: years, or the numbers of samples."""
        places = [j for j in self.types if self.type_of(row[j]) == NUMBER]
        if not all(row[j].isdecimal() and len(row[j]) < 6 for j in places):
            return False
        names, recurs = [int(row[j]) for j in places], self.recurs(row)
        if len(names) < 2 or any(recurs):
            return False
        steps = {b - a for a, b in pairwise(names)}
        below = [cell for j in places for cell in self.labels[j]]
        fractions = len(below) > 9 and sum(map(str.isdecimal, below)) < len(below) / 20
        if len(recurs) > 1 and (min(steps) > 0 or len(set(names)) == len(names) > 2):
            return True
        if fractions and len(names) > 2 and min(steps) > 0:
            return True
        years = all(1800 <= name <= 2100 for name in names)
        counted = len(names) > 2 and steps == {1} and names[0] < 2
        return (years or counted) and not any(row[j] in self.labels[j] for j in places)
