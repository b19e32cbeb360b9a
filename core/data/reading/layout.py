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
from .grid import Grid, Texts, flags
from .missing import AMONG_NUMBERS
from .numbers import is_number
from .options import Reading, quoted

Row = Sequence[str]
NOTE = re.compile(r"(?i)[*#©†(]|(sources?|notes?|total|sum|end|copyright|generated|exported)\b")
TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt|合計)\W*")


class Body:
    """What the rows of data are like, judged from a sample of them."""

    def __init__(self, rows: list[list[str]]) -> None:
        columns = [
            [cell for cell in column if not _blank(cell)] for column in zip(*rows, strict=True)
        ]
        self.labels = {j: Counter(cells) for j, cells in enumerate(columns)}
        self.tests = {}  # for each column of numbers or dates, whether a cell is one
        for j, cells in enumerate(columns):
            for test in (is_number, is_date):
                if cells and sum(map(test, cells[-15:])) >= 0.7 * len(cells[-15:]):
                    self.tests[j] = test
                    break

    def fits(self, row: Row) -> list[bool]:
        """For each filled cell in a column of numbers or dates, whether it is one."""
        return [test(row[j]) for j, test in self.tests.items() if not _blank(row[j])]

    def recurs(self, row: Row) -> list[bool]:
        """For each filled cell in a column of a few labels, whether it is one of them."""
        return [
            row[j] in seen
            for j, seen in self.labels.items()
            if row[j] and j not in self.tests and 0 < len(seen) <= seen.total() / 3
        ]


def _blank(cell: str) -> bool:
    return cell.lower() in AMONG_NUMBERS


def _reach(row: Row) -> int:
    """The number of cells up to the last that holds something."""
    return next((j for j in range(len(row), 0, -1) if row[j - 1]), 0)


def find_table(grid: Grid, reading: Reading) -> dict[str, Texts]:
    """The cells of the data, by column name."""
    filled, options = grid.filled(), reading.options
    numbers = np.flatnonzero(filled)
    numbers = numbers[numbers >= (options.skip_rows or 0)]
    if len(numbers) < (1 if options.header_rows == 0 else 2):
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    top = grid.rows(numbers[: max(min(150, 30_000 // len(grid.columns)), 12)])
    titles = (
        _count_titles(top, grid.lengths[numbers[: len(top)]]) if options.skip_rows is None else 0
    )
    if titles:
        reading.note(
            f"Skipped {count(titles, 'row')} above the table, beginning "
            f"{quoted(max(top[0], key=len))}."
        )
    top, numbers = top[titles:], numbers[titles:]
    headers = _count_headers(top) if options.header_rows is None else options.header_rows
    body = Body(top[headers:])
    header_numbers, numbers = numbers[:headers], numbers[headers:]
    footers = (
        _count_footers(grid, numbers, body) if options.footer_rows is None else options.footer_rows
    )
    if footers >= len(numbers):
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    reading.settle(
        skip_rows=int([*header_numbers, *numbers[:1]][0]), header_rows=headers, footer_rows=footers
    )
    if footers:
        first = next(filter(None, grid.rows(numbers[-footers:])[0]))
        reading.note(
            f"Left out {count(footers, 'row')} of notes or totals below the data, beginning "
            f"{quoted(first)}."
        )
        numbers = numbers[:-footers]
    if empty := int((~filled[numbers[0] :] & (grid.lengths[numbers[0] :] > 1)).sum()):
        reading.note(f"Left out {count(empty, 'empty row')}.")

    names = _names(top[:headers], len(grid.columns), reading)
    if headers:
        numbers = _without_repeats(grid, numbers, top[0], reading)
        names = _fitted_to_rows(
            names, grid, int(grid.lengths[header_numbers].max()), numbers, reading
        )
    return _named_columns(names, grid, numbers, reading)


def _count_titles(rows: list[list[str]], lengths: Ints) -> int:
    """A title reaches less far than the table does, or is a comment."""
    lower = rows[len(rows) // 2 :]
    width = max(int(np.median([_reach(row) for row in lower])), 1)
    margin = min(next(j for j, cell in enumerate(row) if cell) for row in rows)
    body = Body(lower)
    for i, row in enumerate(rows[:-2]):
        first, reach = next(filter(None, row)), _reach(row)
        if any(body.fits(row)) and all(body.fits(row)):
            return i  # data, with gaps
        above_header = reach < _reach(rows[i + 1]) and _is_header(rows[i + 1], body, strictly=True)
        ragged = lengths[i] != np.median(lengths) or all(row[:reach])
        comment = first.startswith("#") and (
            rows[i + 1][0].startswith("#") or (not any(body.fits(rows[i + 1])) and bool(body.tests))
        )
        if not (reach - margin <= (width - margin) / 2 or (above_header and ragged) or comment):
            return i
    return max(len(rows) - 2, 0) if _reach(rows[-2]) >= width else 0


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
    j = next(j for j in body.tests if not _blank(row[j]))
    return row[j][0] in "([" or (len(row) > 1 and sum(map(bool, row)) == 1)


def _count_footers(grid: Grid, numbers: Ints, body: Body) -> int:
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
        if (
            any(fits)
            or any(body.recurs(row))
            or len(body.labels) == 1
            or not (sparse or (apart and fits))
        ):
            break
        wordy = len(cells[0].split()) > 3 or ":" in cells[0]
        if apart or wordy or fits or NOTE.match(cells[0]):
            footers = len(rows) - i
    return footers


def _names(headers: list[list[str]], width: int, reading: Reading) -> list[str]:
    if not headers:
        reading.note("The first row holds data, not names, so the columns are numbered.")
        return [""] * width
    first, *others = headers
    if not others:
        return first
    reach = max(map(_reach, headers))
    if all(first[1:reach]) and len(set(first[:reach])) == reach:
        example = next(filter(None, others[0]))
        reading.note(
            f"The header has {len(headers)} rows. "
            f"Names come from the first, not from the row with {quoted(example)}."
        )
        return first
    reading.note(
        f"The header has {len(headers)} rows, which are joined into one name for each column."
    )
    groups = list(first)
    for j in range(1, width):
        groups[j] = groups[j] or groups[j - 1]  # a merged cell spans its group
    parts = zip(groups, first, *others, strict=True)
    return [
        " ".join(filter(None, [group if any(rest) else own, *rest])) for group, own, *rest in parts
    ]


def _without_repeats(grid: Grid, numbers: Ints, header: Row, reading: Reading) -> Ints:
    """Files that were joined end to end repeat their header."""
    same = np.ones(len(numbers), bool)
    for column, name in zip(grid.columns, header, strict=True):
        if same.any():
            same &= flags(pc.equal(column, name))[numbers]
    if len(header) < 2 or not same.any() or same.all():
        return numbers
    reading.note(f"Left out {count(int(same.sum()), 'row')} that only repeat the header.")
    return numbers[~same]


def _fitted_to_rows(
    names: list[str], grid: Grid, length: int, numbers: Ints, reading: Reading
) -> list[str]:
    """Account for rows that are longer or shorter than the header, which has `length` cells."""
    beyond = np.zeros(len(numbers), bool)
    for column in grid.columns[length:]:
        beyond |= flags(pc.not_equal(column, ""))[numbers]
    one_more = beyond.any() and (grid.lengths[numbers] == length + 1).all()
    if one_more and len(grid.columns[0].take(numbers).unique()) == len(numbers):
        return ["", *names[:-1]]  # R gives its row names no name
    if beyond.any():
        row = numbers[beyond.argmax()]
        raise InputError(
            f"Row {row + 1} has {grid.lengths[row]} cells, but the header has {length}. Put "
            "quotation marks around any cell that contains the separator, or set the separator."
        )
    if len(
        short := numbers[grid.lengths[numbers] < min(grid.lengths[numbers].max(), _reach(names))]
    ):
        reading.note(
            f"Found {count(len(short), 'row')} with too few cells, the first being row "
            f"{short[0] + 1}. The absent cells count as missing."
        )
    return names


def _named_columns(
    names: list[str], grid: Grid, numbers: Ints, reading: Reading
) -> dict[str, Texts]:
    together = numbers[-1] - numbers[0] + 1 == len(numbers)
    kept, empty = [], []
    for name in names:
        whole = grid.columns.pop(0)
        cells = whole.slice(numbers[0], len(numbers)) if together else whole.take(numbers)
        if pc.any(pc.not_equal(cells, "")).as_py():
            kept.append((name, cells))
        elif name:
            empty.append(quoted(name))
    if dropped := len(names) - len(kept):
        listed = f", including {', '.join(empty[:8])}" if empty else ""
        reading.note(f"Left out {count(dropped, 'empty column')}{listed}.")
    names = [name for name, _ in kept]
    if reading.options.header_rows and not names[0] and len(kept[0][1].unique()) == len(numbers):
        reading.note("The first column has no name. It was taken for row names.")
        names[0] = "row name"
    return dict(zip(distinct_names(names, reading), (cells for _, cells in kept), strict=True))


def distinct_names(header: Sequence[str], reading: Reading) -> list[str]:
    names: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for j, written in enumerate(header):
        name = base = written or f"column {j + 1}"
        while name in names:
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        if name != base:
            reading.note(
                f"The name {quoted(base)} is used again, so that column is called {quoted(name)}."
            )
        names[name] = None
    return list(names)
