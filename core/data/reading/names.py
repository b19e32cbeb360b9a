"""Give each column of a grid one name of its own."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Ints
from ...errors import InputError
from ..dataset import count
from .grid import Grid, Texts, flags
from .numbers import FLAG
from .options import Reading, quoted


def reach_of(row: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((j for j in range(len(row), 0, -1) if row[j - 1]), 0)


def header_names(
    headers: list[list[str]], width: int, guessed: bool, reading: Reading
) -> list[str]:
    if not headers:
        words = "The first row holds data, not names, so the columns are numbered."
        if guessed and not reading.like:
            offers = {"It holds names": 1, "It is right": 0}
            reading.warn(words, "header", None, "header_rows", offers)
        else:
            reading.note(words, "header")
        return [""] * width
    first, *others = headers
    if not others:
        return first
    reach = max(map(reach_of, headers))
    # A name that repeats heads a group of columns, unless a survey's questions stand below it.
    grouped = sum(times for times in Counter(first[:reach]).values() if times > 1)
    survey = any(cell.startswith('{"') or cell.endswith("?") for row in others for cell in row)
    corner = all(reach_of(row) <= 2 < reach and row[0] for row in others)  # it heads the labels
    if corner or (all(first[1:reach]) and (grouped < reach / 2 or survey)):
        example = next(filter(None, others[0]))
        reading.note(
            f"The header has {len(headers)} rows. "
            f"Names come from the first, not from the row with {quoted(example)}.",
            "header",
        )
        return first
    reading.note(
        f"The header has {len(headers)} rows, which are joined into one name for each column.",
        "header",
    )
    groups = list(first)
    for j in range(1, width):
        groups[j] = groups[j] or groups[j - 1]  # a merged cell spans its group
    parts = zip(groups, first, *others, strict=True)
    return [
        " ".join(dict.fromkeys(filter(None, [group if any(rest) else own, *rest])))
        for group, own, *rest in parts
    ]


def without_flag_columns(
    names: list[str], grid: Grid, numbers: Ints, typed: Collection[int], reading: Reading
) -> None:
    """Empty each unnamed column that only flags some of the numbers to its left.

    Where spaces part the cells, any word after a row's last number is such a flag.
    """
    found: set[str] = set()
    for j in (j for j, name in enumerate(names) if not name and j not in typed):
        last = reading.options.separator == " " and j >= reach_of(names)
        if (reach_of(names) - 1 if last else j - 1) not in typed:
            continue
        cells = grid.columns[j].take(numbers).unique()
        words = cells.filter(pc.not_equal(cells, ""))
        pattern = r"^\D+$" if last else f"^(?:{FLAG.replace(' ?', '').replace(' ', '')})$"
        if 0 < len(words) < len(cells) and flags(pc.match_substring_regex(words, pattern)).all():
            found.update(words[:6].to_pylist())
            grid.columns[j] = pa.chunked_array([pa.repeat("", len(grid.lengths))])
            if last:
                grid.lengths = np.minimum(grid.lengths, j)
    if found:
        listed = ", ".join(map(quoted, sorted(found)[:6]))
        reading.note(f"Left out the flags that stand beside some numbers: {listed}.", "flags")


def fitted_to_rows(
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
        short := numbers[grid.lengths[numbers] < min(grid.lengths[numbers].max(), reach_of(names))]
    ):
        reading.warn(
            f"Found {count(len(short), 'row')} with too few cells, the first being row "
            f"{short[0] + 1}. The absent cells count as missing. Check that row in the file.",
            "short rows",
        )
    return names


def named_columns(
    names: list[str], grid: Grid, numbers: Ints, reading: Reading
) -> dict[str, Texts]:
    together = numbers[-1] - numbers[0] + 1 == len(numbers)
    kept, empty = [], []
    wanted = reading.like.columns if reading.like else {}
    if reading.like and not reading.options.header_rows:  # an empty column keeps its number
        names = [f"column {j + 1}" for j in range(len(names))]
    for name in names:
        whole = grid.columns.pop(0)
        cells = whole.slice(numbers[0], len(numbers)) if together else whole.take(numbers)
        if pc.any(pc.not_equal(cells, "")).as_py() or name in wanted:
            kept.append((name, cells))
        elif name:
            empty.append(quoted(name))
    if dropped := len(names) - len(kept):
        listed = f", including {', '.join(empty[:8])}" if empty else ""
        reading.note(f"Left out {count(dropped, 'empty column')}{listed}.", "empty columns")
    names = [name for name, _ in kept]
    unnamed = reading.options.header_rows and names and not names[0]
    if unnamed and ("row name" in wanted or len(kept[0][1].unique()) == len(numbers)):
        reading.note("The first column has no name. It was taken for row names.", "row names")
        names[0] = "row name"
    return dict(zip(distinct_names(names, reading), (cells for _, cells in kept), strict=True))


def _bare(name: str) -> str:
    return re.sub(r"[\s_]+", "", name).casefold()


def distinct_names(header: Sequence[str], reading: Reading) -> list[str]:
    names: dict[str, None] = {}
    copies: Counter[str] = Counter()
    # A second file's names are taken as the first one's, whatever their case and spaces.
    known = {_bare(name): name for name in reading.like.columns} if reading.like else {}
    for j, written in enumerate(header):
        own = known.get(_bare(written), written)
        name = base = (written if own in header else own) or f"column {j + 1}"
        while name in names:
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        if name != base:
            reading.note(
                f"The name {quoted(base)} is used again, so that column is called {quoted(name)}.",
                "repeated name",
                name,
            )
        names[name] = None
    return list(names)
