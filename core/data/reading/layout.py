"""Find the table in a grid.

It holds the longest run of rows whose cells keep their types. From there it reaches up to its
header, and down to its notes or to another table. An odd row on the way ends nothing.
"""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from ...arrays import Flags, Ints
from ...errors import InputError
from ..dataset import count
from .body import NUMBER, Body, CellTypes, Row
from .child.runs import HEADER_ROWS, WORDS
from .grid import Grid, Texts, flags
from .missing import is_blank
from .names import fitted_to_rows, header_names, named_columns, reach_of, without_flag_columns
from .options import Reading, Rules, quoted
from .titles import Climb, after_gaps, body_of_longest_run, is_rule
from .totals import TOTAL, without_totals

NOTE = re.compile(r"(?i)[*#©†(]|(sources?|notes?|total|sum|end|copyright|generated|exported)\b")
PERIOD = re.compile(r"(?i)time|period|year")
MAX_ROWS_JUDGED, MAX_CELLS_JUDGED = 400, 30_000  # at each end of the file


def find_table(grid: Grid, reading: Reading) -> dict[str, Texts]:
    """The cells of the data, by column name."""
    filled, options = grid.filled(), reading.options
    numbers = np.flatnonzero(filled)
    numbers = numbers[numbers >= (options.skip_rows or 0)]
    bare = options.header_rows == 0 or (reading.like and reading.like.used.header_rows == 0)
    if len(numbers) < (1 if bare else 2):
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    judged = max(min(MAX_ROWS_JUDGED, MAX_CELLS_JUDGED // len(grid.columns)), 12)
    top, type_of = grid.rows(numbers[:judged]), CellTypes()
    titles, headers = _known_header(top, reading.like) if reading.like else (None, None)
    doubtful = False
    if options.skip_rows is not None:
        titles = 0
    elif titles is None:
        climb = Climb(grid, numbers[:judged], top, type_of)
        doubtful = climb.may_be_a_table(titles := climb.top())
    if titles:
        _note_titles(top[:titles], doubtful, reading)
    top, numbers = top[titles:], numbers[titles:]
    if options.header_rows is not None:
        headers = options.header_rows
    elif headers is None:
        headers = _count_headers(top, after_gaps(numbers[:judged]), type_of)
    if headers >= len(numbers):
        raise InputError("The file has no rows of data under a header. Choose a fuller file.")
    data = top[headers:] or top
    body = Body(
        data[: _count_rows(data, after_gaps(numbers[headers:judged]), top[0], type_of)], type_of
    )
    header_numbers, numbers = numbers[:headers], numbers[headers:]
    if headers and len(top) > headers + 1 and is_rule(top[headers]) and not reading.like:
        reading.note("Left out a row of dashes under the header.", "empty rows")
        numbers = numbers[1:]
    if reading.like:
        numbers = np.arange(header_numbers[-1] + 1 if headers else numbers[0], len(filled))
    footers = options.footer_rows or 0
    if options.footer_rows is None and not reading.like:
        end = _end_of_table(grid, numbers, body, top[0], judged)
        footers = len(numbers) - end + _count_footers(grid, numbers[:end], body, end <= len(top))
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
        marked = (NOTE.match(first) or TOTAL.fullmatch(first)) and footers < 10
        if options.footer_rows is None and not marked:
            reading.warn(words, "footers", None, "footer_rows", {"Keep as data": 0})
        else:
            reading.note(words, "footers")
        numbers = numbers[:-footers]

    reading.rules.header = {cell for row in top[:headers] for cell in row if cell}
    names = header_names(top[:headers], len(grid.columns), options.header_rows is None, reading)
    if headers > 1 and _names_the_labels(top[headers - 1], top[headers - 2], body):
        names = [own or name for own, name in zip(top[headers - 1], names, strict=True)]
    if not reading.like:
        if empty := int((~filled[numbers[0] :] & (grid.lengths[numbers[0] :] > 1)).sum()):
            reading.note(f"Left out {count(empty, 'empty row')}.", "empty rows")
        if headers:
            numbers = _without_repeats(grid, numbers, top[0], reading)
            numeric = [j for j, usual in body.types.items() if usual == NUMBER]
            numbers = without_totals(grid, numbers, numeric, reading)
    if headers and filled[numbers].any():
        without_flag_columns(names, grid, numbers, body.types, reading)
        length = int(grid.lengths[header_numbers].max())
        names = fitted_to_rows(names, grid, length, numbers[filled[numbers]], reading)
    return named_columns(names, grid, numbers, reading)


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


def _note_titles(rows: list[list[str]], doubtful: bool, reading: Reading) -> None:
    first = quoted(next(filter(None, rows[0])))
    words = f"Skipped {count(len(rows), 'row')} above the table, beginning {first}."
    if doubtful:
        words += " They may be another table."
        reading.warn(words, "titles", None, "skip_rows", {"Read from the top": 0})
    else:
        reading.note(words, "titles")


def _count_rows(rows: Sequence[Row], apart: Flags, header: Row, type_of: CellTypes) -> int:
    """How many of these rows come before another table or a block of notes."""
    if not len(gaps := np.flatnonzero(apart[3 : len(rows)]) + 3):
        return len(rows)
    return _first_break(rows, apart, header, body_of_longest_run(rows[: gaps[0]], type_of)[1])


def _first_break(rows: Sequence[Row], apart: Flags, header: Row, body: Body) -> int:
    """The table ends at a gap after which there is another header, or rows of other types."""
    for i in map(int, np.flatnonzero(apart[1 : len(rows) - 1]) + 1):
        odd = [body.odd_words(row) for row in rows[i : i + 20]]
        if body.is_data(rows[i]) or body.odd_words(header) in odd[:2]:
            continue
        headed = any(len(odd[k]) > 1 and not body.is_data(rows[i + k]) for k in (0, 1))
        unlike = len(body.types) > 1 or reach_of(rows[i]) != body.width
        if headed or (any(odd) and unlike and not any(map(body.is_data, rows[i:]))):
            return i
    return len(rows)


def _end_of_table(grid: Grid, numbers: Ints, body: Body, header: Row, judged: int) -> int:
    """How many of the rows belong to the table. Only those near either end are judged."""
    apart = after_gaps(numbers)
    for first in sorted({0, max(len(numbers) - judged, 0)}):
        if apart[first : first + judged].any():
            rows = grid.rows(numbers[first : first + judged])
            if (end := _first_break(rows, apart[first:], header, body)) < len(rows):
                return first + end
    return len(numbers)


def _count_headers(rows: list[list[str]], apart: Flags, type_of: CellTypes) -> int:
    if len(rows) < 2:
        return 1
    rows = rows[: 1 + _count_rows(rows[1:], apart[1:], rows[0], type_of)]
    if not Body(rows[1:], type_of).could_be_header(rows[0]):
        return 0
    body, headers = Body(rows[min(HEADER_ROWS, len(rows) - 1) :], type_of), 1
    while headers < min(HEADER_ROWS, len(rows) - 1):
        row, above = rows[headers], rows[headers - 1]
        fits, recurs = body.fits(row), body.recurs(row)
        units = len(fits) > 1 or (len(fits) == 1 and _is_unit(row, body))
        words = not (any(fits) or any(recurs)) and (units or len(recurs) > 2)
        spans = len(set(above[: body.width]) - {""}) < body.width - body.margin
        grouped = spans and row[body.margin] in ("", above[body.margin])
        years = grouped and body.are_numbered_names(row) and not body.are_numbered_names(above)
        if not (words or years or _names_the_labels(row, above, body)):
            break
        headers += 1
    return headers


def _names_the_labels(row: Row, header: Row, body: Body) -> bool:
    """A pivot table has "year" beside its years, and the name of its rows' labels underneath."""
    reach = reach_of(row)
    if not body.types or not 0 < reach <= min(body.types) or row[0] == "":
        return False
    periods = PERIOD.fullmatch(header[reach - 1]) and body.type_of(header[reach]) != WORDS
    return bool(periods) or row[reach - 1].lower().endswith(("(labels)", "(codes)"))


def _is_unit(row: Row, body: Body) -> bool:
    """One odd cell may just be bad data. It is a unit if it is in brackets, or stands alone."""
    j = next(j for j in body.types if not is_blank(row[j]))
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
            and body.types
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
