"""Find the table in a grid: under its titles and headers, and above its notes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from ...arrays import Ints
from ...errors import InputError
from ..dataset import count
from .dates import is_date
from .durations import are_durations
from .grid import Grid, Texts, flags
from .missing import is_blank
from .names import fitted_to_rows, header_names, named_columns, reach_of
from .numbers import is_amount
from .options import Reading, Rules, quoted
from .totals import TOTAL, without_totals

Row = Sequence[str]
NOTE = re.compile(r"(?i)[*#©†(]|(sources?|notes?|total|sum|end|copyright|generated|exported)\b")


class Body:
    """What the rows of data are like, judged from a sample of them."""

    def __init__(self, rows: list[list[str]]) -> None:
        columns = [
            [cell for cell in column if not is_blank(cell)] for column in zip(*rows, strict=True)
        ]
        self.labels = {j: Counter(cells) for j, cells in enumerate(columns)}
        self.tests = {}  # for each column of numbers or dates, whether a cell is one
        for j, cells in enumerate(columns):
            for test in (is_amount, is_date, _is_time):
                if cells and sum(map(test, cells[-15:])) >= 0.7 * len(cells[-15:]):
                    self.tests[j] = test
                    break

    def fits(self, row: Row) -> list[bool]:
        """For each filled cell in a column of numbers or dates, whether it is one."""
        return [test(row[j]) for j, test in self.tests.items() if not is_blank(row[j])]

    def recurs(self, row: Row, times: int = 1) -> list[bool]:
        """For each filled cell in a column of a few labels, whether it is one of them."""
        return [
            seen[row[j]] >= times
            for j, seen in self.labels.items()
            if row[j] and j not in self.tests and 0 < len(seen) <= seen.total() / 3
        ]


def _is_time(cell: str) -> bool:
    return ":" in cell and are_durations([cell])


def find_table(grid: Grid, reading: Reading) -> dict[str, Texts]:
    """The cells of the data, by column name."""
    filled, options = grid.filled(), reading.options
    numbers = np.flatnonzero(filled)
    numbers = numbers[numbers >= (options.skip_rows or 0)]
    bare = options.header_rows == 0 or (reading.like and reading.like.used.header_rows == 0)
    if len(numbers) < (1 if bare else 2):
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    top = grid.rows(numbers[: max(min(150, 30_000 // len(grid.columns)), 12)])
    titles, headers = _known_header(top, reading.like) if reading.like else (None, None)
    if options.skip_rows is not None:
        titles = 0
    elif titles is None:
        titles = _count_titles(top, grid.lengths[numbers[: len(top)]])
    if titles:
        reading.note(
            f"Skipped {count(titles, 'row')} above the table, beginning "
            f"{quoted(max(top[0], key=len))}.",
            "titles",
        )
    top, numbers = top[titles:], numbers[titles:]
    if options.header_rows is not None:
        headers = options.header_rows
    elif headers is None:
        headers = _count_headers(top)
    body = Body(top[headers:])
    header_numbers, numbers = numbers[:headers], numbers[headers:]
    if headers and len(top) > headers + 1 and _is_rule(top[headers]) and not reading.like:
        reading.note("Left out a row of dashes under the header.", "empty rows")
        numbers = numbers[1:]
    if reading.like:
        numbers = np.arange(header_numbers[-1] + 1 if headers else numbers[0], len(filled))
    footers = options.footer_rows or 0
    if options.footer_rows is None and not reading.like:
        footers = _count_footers(grid, numbers, body, sampled=len(numbers) <= len(top))
    if footers >= len(numbers):
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    reading.settle(
        skip_rows=int([*header_numbers, *numbers[:1]][0]), header_rows=headers, footer_rows=footers
    )
    if footers:
        first = next(filter(None, grid.rows(numbers[-footers:])[0]), "")
        words = (
            f"Left out {count(footers, 'row')} of notes or totals below the data, beginning "
            f"{quoted(first)}."
        )
        if options.footer_rows is None and not (NOTE.match(first) or TOTAL.fullmatch(first)):
            reading.warn(words, "footers", None, "footer_rows", {"Keep as data": 0})
        else:
            reading.note(words, "footers")
        numbers = numbers[:-footers]

    reading.rules.header = {cell for row in top[:headers] for cell in row if cell}
    names = header_names(top[:headers], len(grid.columns), options.header_rows is None, reading)
    if not reading.like:
        if empty := int((~filled[numbers[0] :] & (grid.lengths[numbers[0] :] > 1)).sum()):
            reading.note(f"Left out {count(empty, 'empty row')}.", "empty rows")
        if headers:
            numbers = _without_repeats(grid, numbers, top[0], reading)
            numeric = [j for j, test in body.tests.items() if test is is_amount]
            numbers = without_totals(grid, numbers, numeric, reading)
    if headers and filled[numbers].any():
        length = int(grid.lengths[header_numbers].max())
        names = fitted_to_rows(names, grid, length, numbers[filled[numbers]], reading)
    return named_columns(names, grid, numbers, reading)


def _is_rule(row: Row) -> bool:
    return len(row) > 1 and all(re.fullmatch("[-–=+: ]*", cell) for cell in row)


def _known_header(rows: list[list[str]], like: Rules) -> tuple[int | None, int | None]:
    """How many titles and header rows there are, going by the first file's header."""
    known = like.header | set(like.columns)
    hits = [sum(cell in known for cell in row) for row in rows]
    mostly = [hit > sum(map(bool, row)) / 2 for hit, row in zip(hits, rows, strict=True)]
    if not any(hits) and like.used.header_rows == 0:
        return None if like.used.skip_rows else 0, 0
    if not any(hits):
        return None, None
    first = next(i for i, hit in enumerate(hits) if hit and (mostly[i] or hit == max(hits)))
    further = mostly[first + 1 : first + (like.used.header_rows or 1)]
    return first, 1 + [*further, False].index(False)


def _count_titles(rows: list[list[str]], lengths: Ints) -> int:
    """A title reaches less far than the table does, or is a comment."""
    lower = rows[len(rows) // 2 :]
    width = max(int(np.median([reach_of(row) for row in lower])), 1)
    margin = min(next(j for j, cell in enumerate(row) if cell) for row in rows)
    body = Body(lower)
    for i, row in enumerate(rows[:-2]):
        first, reach = next(filter(None, row)), reach_of(row)
        if any(body.fits(row)) and all(body.fits(row)):
            return i  # data, with gaps
        above_header = reach < reach_of(rows[i + 1]) and _is_header(
            rows[i + 1], body, strictly=True
        )
        ragged = lengths[i] != np.median(lengths) or all(row[:reach])
        comment = first.startswith("#") and (
            rows[i + 1][0].startswith("#") or (not any(body.fits(rows[i + 1])) and bool(body.tests))
        )
        if not (reach - margin <= (width - margin) / 2 or (above_header and ragged) or comment):
            return i
    return max(len(rows) - 2, 0) if reach_of(rows[-2]) >= width else 0


def _is_header(row: Row, body: Body, strictly: bool = False) -> bool:
    fits = body.fits(row)
    if fits and not all(fits):
        return not strictly or not any(fits)
    if fits:  # numbers can be names too, if they count up as years do
        names = [row[j] for j in body.tests if row[j]]
        if not all(name.isdecimal() and len(name) < 6 for name in names) or any(body.recurs(row)):
            return False
        steps = {int(b) - int(a) for a, b in pairwise(names)}
        years = all(1800 <= int(name) <= 2100 for name in names)
        again = any(row[j] in body.labels[j] for j in body.tests)
        # Samples are numbered upwards, and their row is unlike the others in some further way.
        below = [cell for j in body.tests if row[j] for cell in body.labels[j]]
        unlike = len(body.recurs(row)) > 1 or (
            len(names) > 2 and len(below) > 9 and sum(map(str.isdecimal, below)) < len(below) / 20
        )
        if unlike and min(steps, default=0) > 0:
            return not strictly
        return (
            not strictly
            and not again
            and (years or (len(names) > 2 and steps == {1} and int(names[0]) < 2))
            and len(names) > 1
        )
    recurs = body.recurs(row)
    return not strictly and sum(recurs) <= len(recurs) / 2


def _count_headers(rows: list[list[str]]) -> int:
    if not _is_header(rows[0], Body(rows[1:])):
        return 0
    body, headers = Body(rows[min(3, len(rows) - 1) :]), 1
    while headers < min(3, len(rows) - 2):
        fits, recurs = body.fits(rows[headers]), body.recurs(rows[headers])
        units = len(fits) > 1 or (len(fits) == 1 and _is_unit(rows[headers], body))
        if any(fits) or any(recurs) or not (units or len(recurs) > 2):
            break
        headers += 1
    return headers


def _is_unit(row: Row, body: Body) -> bool:
    """One odd cell may just be bad data. It is a unit if it is in brackets, or stands alone."""
    j = next(j for j in body.tests if not is_blank(row[j]))
    return row[j][0] in "([" or (len(row) > 1 and sum(map(bool, row)) == 1)


def _count_footers(grid: Grid, numbers: Ints, body: Body, sampled: bool) -> int:
    """If the last rows were `sampled` for `body`, a label must occur in another row too."""
    last = numbers[-min(30, len(numbers) - 1) :] if len(numbers) > 1 else numbers[:0]
    rows, usual = grid.rows(last), np.median(grid.lengths[numbers[:1000]])
    footers = 0
    for i in reversed(range(len(rows))):
        row, fits = rows[i], body.fits(rows[i])
        cells = [cell for cell in row if cell]
        apart = last[i] - numbers[len(numbers) - len(rows) + i - 1] > 1
        if (
            TOTAL.fullmatch(cells[0])
            and body.labels[row.index(cells[0])][cells[0]] < 2
            and body.tests
        ):
            footers = len(rows) - i
            continue
        sparse = len(cells) <= max(len(body.labels) / 2, 1) or grid.lengths[last[i]] != usual
        wordy = len(cells[0].split()) > 3 or ":" in cells[0]
        if apart and sparse and len(body.labels) > 3 and cells[0].endswith((":", "=")):
            fits = []  # a remark with a number in it, as in "Measured:, 18"
        if (
            any(fits)
            or any(body.recurs(row, 1 + sampled))
            or len(body.labels) == 1
            or not (sparse or (apart and fits))
        ):
            break
        if apart or wordy or fits or NOTE.match(cells[0]):
            footers = len(rows) - i
    return footers


def _without_repeats(grid: Grid, numbers: Ints, header: Row, reading: Reading) -> Ints:
    """Files that were joined end to end repeat their header."""
    same = np.ones(len(numbers), bool)
    for column, name in zip(grid.columns, header, strict=True):
        if same.any():
            same &= flags(pc.equal(column, name))[numbers]
    if len(header) < 2 or not same.any() or same.all():
        return numbers
    reading.note(
        f"Left out {count(int(same.sum()), 'row')} that only repeat the header.", "repeated header"
    )
    return numbers[~same]
