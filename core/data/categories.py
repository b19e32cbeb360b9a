"""Columns of categories, as columns of 0 and 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from ..arrays import Ints
from ..errors import InputError, no_such
from .dataset import MAX_LEVELS, Dataset, select


@dataclass(frozen=True, kw_only=True)
class Encoded(Dataset):
    origins: tuple[str, ...]  # for each column, the table's column that it came from
    baselines: Mapping[str, str]  # for each category, the level that has no column

    @property
    def groups(self) -> dict[str, Ints]:
        """For each of the table's columns, the positions of the columns that stand for it."""
        origins = np.array(self.origins, object)
        return {name: np.flatnonzero(origins == name) for name in dict.fromkeys(self.origins)}


def levels_of(column: pd.Series, notes: list[str]) -> tuple[pd.Series, list[str]]:
    """The column as text, and its levels, with the commonest first."""
    text = column.astype(str).where(column.notna(), "(missing)")
    counts = text.value_counts(sort=False).sort_index().sort_values(ascending=False, kind="stable")
    if len(counts) > MAX_LEVELS:
        shared = counts[counts > 1].index[: MAX_LEVELS - 1]
        notes.append(
            f"“{column.name}” has {len(counts):,} categories. The {len(shared)} commonest are "
            "kept, and the others are joined."
            if len(shared)
            else f"“{column.name}” names each row, so it says nothing about new rows."
        )
        return levels_of(text.where(text.isin(shared), "(other)"), notes)
    return text, list(counts.index)


def encode(frame: pd.DataFrame, columns: Sequence[str], target: str) -> Encoded:
    """Like `select`. A category gets a column for each level but its commonest, the baseline."""
    if not columns:
        raise InputError("No column is chosen. Choose at least one.")
    parts: list[tuple[str, str, pd.Series]] = []
    notes: list[str] = []
    baselines: dict[str, str] = {}
    for name in columns:
        if name not in frame:
            raise no_such("column", name, map(str, frame))
        if is_numeric_dtype(frame[name]):
            parts.append((name, name, frame[name]))
            continue
        text, (baseline, *others) = levels_of(frame[name], notes)
        parts += [(name, f"{name}: {level}", (text == level) * 1.0) for level in sorted(others)]
        if others:
            baselines[name] = baseline
        else:
            parts.append((name, name, pd.Series(0.0, frame.index)))
    if listed := [f"{level} for “{name}”" for name, level in baselines.items()]:
        more = f" and {len(listed) - 3} more" if len(listed) > 3 else ""
        notes.append(
            f"A category's baseline is its commonest level: {', '.join(listed[:3])}{more}."
        )
    names: list[str] = []
    for _, name, _ in parts:
        while name in names or name == target:
            name += "′"
        names.append(name)
    wide = pd.concat(
        [*(part for _, _, part in parts), frame[target]], axis=1, keys=[*names, target]
    )
    data, origins = select(wide, names, target), tuple(origin for origin, _, _ in parts)
    return Encoded(
        data.X,
        data.y,
        data.columns,
        target,
        (),
        (*data.notes, *notes),
        origins=origins,
        baselines=baselines,
    )
