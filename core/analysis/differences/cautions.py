"""What could make a comparison mislead: tiny groups, many pairs, and rows that repeat."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..columns import Column, listed
from ..subjects import panel_subject, repeated_subject
from ..weights import COUNT
from .records import MAX_GROUPS, TINY, Comparison


def add_cautions(found: Comparison, columns: Mapping[str, Column]) -> None:
    contrast = found.contrast
    if tiny := [group.name for group in found.groups if group.more["n"] < TINY]:
        words = f"Tiny groups, of fewer than {TINY}: {listed(tiny)}."
        found.warn(f"{words} One odd row could change the answer.", "tiny")
    elif (n := found.sample.n) < TINY:
        found.warn(f"There are only {n} rows. One could change the answer.", "tiny")
    elif (worth := found.sample.effective_n) < min(n / 2, 3 * TINY):
        words = f"The weights are so uneven that {n:,} rows tell as much as {worth:.0f} would."
        found.warn(f"{words} A few rows could change the answer.", "tiny")
    if found.pair_count > 1:
        words = (
            f"{found.pair_count:,} pairs are compared, so some would look different by chance. "
            "Their intervals and p-values are widened for that (Bonferroni)."
        )
        found.warn(words, "many") if found.pair_count > 10 else found.note(words, "many")
    for name in (name for name in (contrast.by, contrast.adjust) if name and columns[name].leak):
        words = f"A formula ties “{name}” to “{contrast.target}”, so they must go together."
        found.warn(words, "leak")
    if not contrast.paired and (who := _subject(found, columns)):
        words = f"Rows repeat by “{who}”, but the test takes each row as a new subject."
        words += " Its p-value and intervals may mislead."
        if found.kind != "slope" and not found.cuts:
            found.warn(words, "subjects", who, "paired")
        elif columns[who].distinct <= MAX_GROUPS:
            found.warn(f"{words} Allow for it, to compare within each.", "subjects", who, "adjust")
        else:
            found.warn(f"{words} Keep one row for each.", "subjects", who)


def _subject(found: Comparison, columns: Mapping[str, Column]) -> str | None:
    """A column that says who each row is about, if some have several rows."""
    rows, target, by = found.rows[:5000], found.contrast.target, found.contrast.by
    used = [*found.contrast.columns, found.weight and found.weight.column]
    others = [column for name, column in columns.items() if name not in used]
    for column in (c for c in others if c.subject and rows[c.name].dropna().duplicated().any()):
        return column.name
    if found.weight and found.weight.kind == COUNT:  # such rows are cells, and cells make a grid
        return None
    for column in others if by and found.names else ():  # one row for each in every group
        each = found.rows[column.name]
        if 3 <= column.distinct == len(each) / len(found.names) and column.kind != "date":
            cells = pd.factorize(each)[0] * len(found.names) + found.x
            if len(np.unique(cells)) == len(each):
                return column.name
    y = (found.y == found.positive) * 1.0 if found.classes else found.y
    if found.design == "against":
        y = y - (found.x == found.positive if found.classes else found.x)
    times = [column for name, column in columns.items() if name != target]
    if who := panel_subject(found.rows, y, found.x if by and found.names else None, others, times):
        return who
    answers = pd.Series(found.y[:5000], rows.index, name=target)
    features = [*filter(None, [by]), *(column.name for column in others if not column.unfit)]
    named = {own.name: own for own in others if own.kind == "category" or own.unfit}
    return repeated_subject(rows, answers, features, named)
