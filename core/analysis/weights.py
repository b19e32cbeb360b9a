"""A column that says how much each row counts."""

import re
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError, no_such
from .columns import kind_of, written

COUNT, SAMPLING = "count", "sampling"
MAX_CASES = 1e15  # whole numbers are exact up to here
NAMED_LIKE_WEIGHT = re.compile(r"(?i)weight|wg?h?t|gewicht|poids|pond|peso|factor|^p?w\d*$")


@dataclass(frozen=True)
class Weight:
    """A count says that a row happened so many times, so n is their sum.

    A sampling weight adds no rows, and needs robust errors.
    """

    column: str
    kind: str  # COUNT or SAMPLING


def checked_weight(values: pd.Series, kind: str | None = None) -> Weight:
    """Check a column of weights. Whole numbers are counts, unless its name says it is a weight."""
    name = str(values.name)
    if kind not in (None, COUNT, SAMPLING):
        raise no_such("kind of weight called", str(kind), (COUNT, SAMPLING))
    if kind_of(values) != "number":
        raise InputError(f"“{name}” does not hold numbers, so it cannot count or weigh the rows.")
    known = values.dropna().astype(float)
    broken = known[known % 1 != 0]
    for wrong, rule in (
        (known[known < 0], "A count or a weight cannot be negative."),
        (known[known > MAX_CASES / len(values)], "That is too large for a count or a weight."),
        (broken if kind == COUNT else (), "A count is a whole number. Is it a sampling weight?"),
    ):
        if len(wrong):
            row, value = next(iter(pd.Series(wrong).items()))
            raise InputError(f"“{name}” has {written(value)} in row {int(str(row)) + 1}. {rule}")
    if not known.any():
        raise InputError(f"“{name}” is 0 or missing in every row, so no row would count.")
    return Weight(
        name, kind or (SAMPLING if len(broken) or NAMED_LIKE_WEIGHT.search(name) else COUNT)
    )


def is_count(weight: Weight | None) -> TypeGuard[Weight]:
    return weight is not None and weight.kind == COUNT


def cases_in(frame: pd.DataFrame, weight: Weight | None) -> int:
    """The n of a table: the sum of its counts, or else the number of its rows."""
    return int(frame[weight.column].sum()) if is_count(weight) else len(frame)


def weights_of(frame: pd.DataFrame, weight: Weight | None) -> Floats | None:
    """Each row's weight (n,), or None if each counts once."""
    return None if weight is None else frame[weight.column].to_numpy(float)


def expand(table: Any, counts: str, most: int, seed: int) -> Any:
    """Repeat each row as often as its count says. Beyond `most` cases, draw so many at random."""
    sizes = table[counts].to_numpy("int64")
    ends, total = sizes.cumsum(), sizes.sum()
    cases = np.random.default_rng(seed).choice(total, min(total, most), replace=False)
    return table.iloc[ends.searchsorted(np.sort(cases), side="right")]
