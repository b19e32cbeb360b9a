"""Work out what a row stands for: one thing, several cases, or a part of one thing's record."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from ..data.dataset import count
from ..notes import Note, Unclear
from .columns import Column, listed
from .weights import COUNT, SAMPLING, Weight

ONE, WIDE, REPEATED = "one", "wide", "repeated"  # with COUNT and SAMPLING, the kinds of row
MAX_KEYS = 12
NAMED_LIKE_COUNT = re.compile(
    r"(?i:(^|[^a-z])(n|num|number|counts?|cnt|freq|frequency|tally|n?cases|anzahl|effectif)"
    r"([^a-z]|$))|[a-z](Count|Freq)"
)
NAMED_LIKE_SAMPLING = re.compile(r"(?i)(sampling|survey)[ _.]?(weight|wg?t)|^pweight$")
TIME = "year|quarter|month|week|day|date|time|period|visit|wave|session|trial|round"
OCCASION = re.compile(
    r"(?i)(?<![a-z])(before|after|pre(?=test|[^a-z]|$)|post(?=test|[^a-z]|$)|baseline|follow.?up"
    rf"|({TIME}|t)[ _.]?\d+)|(?<!\d)(19|20)\d\d(?!\d)"
)


@dataclass(frozen=True)
class RowMeaning:
    """`columns` hold the count, the weight, the measurements or the subject."""

    kind: str
    sentence: str
    columns: tuple[str, ...] = ()
    doubted: tuple[str, ...] = ()  # an answer about these alone depends on a weight not yet taken
    named: bool = False  # whether that weight's name gives it away too

    def ask_first(self, used: Iterable[str | None]) -> None:
        """Raise `Unclear` if an answer about these columns would pass over a likely weight."""
        names = set(filter(None, used))
        if not names or not names <= set(self.doubted):
            return
        what = "how many cases each row stands for" if self.kind == COUNT else "a sampling weight"
        raise Unclear(
            f"Is {listed(self.columns[:1])} {what}? The answer depends on it.",
            *(
                Note(f"Yes: weigh the rows by “{name}”.", "rows", name, remedy="weight")
                for name in self.columns
            ),
            Note("No: each row counts once.", "rows", remedy="no_weight"),
        )


def weighted_rows(frame: pd.DataFrame, weight: Weight, subject: str | None) -> RowMeaning:
    one = f"one of several about the same “{subject}”" if subject else "one case"
    name, rows = weight.column, count(len(frame), "row")
    words = (
        f"Each row stands for as many cases as “{name}” says: {frame[name].sum():,.0f} in {rows}."
        if weight.kind == COUNT
        else f"Each row is {one}, with “{name}” as its sampling weight: {rows} in all."
    )
    return RowMeaning(weight.kind, words, (name,))


def repeated_rows(frame: pd.DataFrame, name: str, verb: str = "is") -> RowMeaning:
    words = f"Each row {verb} one of several about the same “{name}”: "
    words += f"there are {frame[name].nunique():,}, in {count(len(frame), 'row')}."
    return RowMeaning(REPEATED, words, (name,))


def single_rows(frame: pd.DataFrame) -> RowMeaning:
    return RowMeaning(ONE, f"Each row is one case, and counts once: {len(frame):,} in all.")


def guess_rows(frame: pd.DataFrame, columns: Mapping[str, Column]) -> RowMeaning:
    """What a row seems to be, if nobody has said."""
    numbers = [c.name for c in columns.values() if c.kind == "number" and c.distinct > 1]
    for name in filter(NAMED_LIKE_SAMPLING.search, numbers):
        words = f"Each row may be one case of a sample, with “{name}” as its sampling weight."
        others = tuple(other for other in columns if other != name)
        return RowMeaning(SAMPLING, f"{words} That is not used yet.", (name,), others, True)
    for column in (column for column in columns.values() if column.subject):
        return repeated_rows(frame, column.name, "seems to be")

    named = [n for n in numbers if NAMED_LIKE_COUNT.search(n) and could_count(frame[n])]
    keys, filled = _keys(frame, [c for c in columns.values() if c.name not in named])
    rest = [c.name for c in columns.values() if c.name not in keys and not c.unfit]
    pair = rest if len(rest) == 2 else list(columns)
    if len(pair) == 2 and not keys:  # perhaps a list of values, each with its frequency
        alone = [n for n in pair if n not in named and columns[n].distinct == len(frame)]
        keys, filled = tuple(n for n in alone if not _is_a_time(columns[n])), 1
    combination = f"Each row is one {'combination' if len(keys) > 1 else 'value'} of {listed(keys)}"
    # In a sparse grid, it takes many rows to show that no two meet by more than chance.
    if keys and named and (filled >= 0.5 or (filled * len(frame) >= 8 and len(rest) <= 3)):
        words = f"{combination}. “{named[0]}” may count its cases, but is not used so yet."
        return RowMeaning(COUNT, words, tuple(named[:3]), keys, True)
    labels = tuple(name for name in rest if name not in named)
    if len(named) == 1 and len(labels) > 1 and all(_is_a_label(columns[n]) for n in labels):
        words = f"Each row has {listed(labels)}, and “{named[0]}” may count its cases."
        return RowMeaning(COUNT, f"{words} That is not used yet.", (named[0],), labels, True)
    if wide := _occasions(numbers):
        words = f"Each row seems to be one case, measured in several columns: {listed(wide, 3)}."
        return RowMeaning(WIDE, words, wide)
    times = [n for n in keys if _is_a_time(columns[n])]
    subject = max(set(keys) - set(times), key=lambda n: (columns[n].distinct, n), default=None)
    if times and subject and columns[subject].distinct >= 5 and filled >= 0.5:
        return repeated_rows(frame, subject, "seems to be")
    if (
        filled >= 0.75
        and keys
        and len(rest) == 1
        and rest[0] in numbers
        and could_count(frame[rest[0]])
    ):
        return RowMeaning(COUNT, f"{combination}. It counts once.", tuple(rest), keys)
    return single_rows(frame)


def _is_a_label(column: Column) -> bool:
    return column.kind != "number" or column.distinct <= 2


def _is_a_time(column: Column) -> bool:
    return column.kind == "date" or bool(re.search(f"(?i){TIME}", column.name))


def could_count(values: pd.Series) -> bool:
    known = values.dropna()
    return bool(((known >= 0) & (known % 1 == 0)).all())


def _keys(frame: pd.DataFrame, columns: Iterable[Column]) -> tuple[tuple[str, ...], float]:
    """Columns of labels that tell all rows apart, and the share of their combinations met."""
    able = [c for c in columns if 1 < c.distinct <= 0.7 * len(frame)]
    able.sort(key=lambda c: (c.kind != "number", -c.distinct))  # measures are given up first
    able = able[-MAX_KEYS:]
    if math.prod(c.distinct for c in able) < len(frame):
        return (), 0
    rows, keys = frame[:20_000], [column.name for column in able]
    if not keys or rows.duplicated(keys).any():
        return (), 0
    for column in able:
        fewer = [name for name in keys if name != column.name]
        if fewer and not rows.duplicated(fewer).any():
            keys = fewer
    filled = len(rows) / math.prod(rows[name].nunique(dropna=False) for name in keys)
    return tuple(name for name in frame if name in keys), filled


def _occasions(names: Iterable[str]) -> tuple[str, ...]:
    """The most columns whose names differ only in a time, such as before and after, or a year."""
    sets: dict[str, list[str]] = {}
    for name in names:
        stem, found = OCCASION.subn("", name)
        if found:
            sets.setdefault(re.sub(r"[\W_]", "", stem).lower(), []).append(name)
    most = max(sets.values(), key=len, default=[])
    return tuple(most) if len(most) > 1 else ()
