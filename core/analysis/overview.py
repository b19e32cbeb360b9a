"""A first look at a table, before any target is chosen."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.metrics import silhouette_score

from ..arrays import Floats, Ints
from ..data.dataset import Dataset, standardise
from ..errors import InputError
from ..models.kmeans import best_k_means
from .columns import Column, as_number, kind_of

MAX_ROWS = 2000


def sample(frame: pd.DataFrame, most: int = MAX_ROWS) -> tuple[pd.DataFrame, str]:
    """At most so many rows, and a note if that is not all of them."""
    if len(frame) <= most:
        return frame, ""
    return frame.sample(
        most, random_state=0
    ), f"A random {most:,} of the {len(frame):,} rows are used."


def histogram(values: pd.Series, bins: int = 30) -> tuple[Ints, Floats]:
    """Counts (b,) and edges (b + 1,). Whole numbers in a short range get a bar each."""
    known = as_number(values).dropna().to_numpy()
    if len(known) == 0:
        return np.zeros(1, int), np.array([0.0, 1.0])
    low, high = known.min(), known.max()
    if high - low < 2 * bins and abs(high) < 1e12 and (known % 1 == 0).all():
        return np.histogram(known, np.arange(low - 0.5, high + 1))
    return np.histogram(known, np.linspace(low, max(high, low + 1e-9 * abs(low)), bins + 1))


def outline(values: pd.Series) -> tuple[list[int], str]:
    """A column's distribution in a few bars, and in a few words."""
    if kind_of(values) == "number":
        values = as_number(values)
    if values.count() == 0:
        return [], ""
    if kind_of(values) == "category":
        sizes = values.value_counts()
        return sizes[:20].tolist(), ", ".join(
            f"{label} {size / len(values):.0%}" for label, size in sizes[:3].items()
        )
    form = "%Y-%m-%d" if kind_of(values) == "date" else ",.6g"
    low, middle, high = (
        format(value, form) for value in (values.min(), values.median(), values.max())
    )
    return histogram(values, 20)[0].tolist(), f"{low} to {high}, median {middle}"


def measures(
    frame: pd.DataFrame, columns: dict[str, Column], most: int
) -> tuple[pd.DataFrame, list[str]]:
    """The columns of numbers that are worth a look, on a sample of rows, with notes."""
    names = [
        name for name, column in columns.items() if column.kind == "number" and not column.unfit
    ]
    rows, note = sample(frame)
    numbers = pd.DataFrame({name: as_number(rows[name]) for name in names[:most]})
    numbers = numbers.loc[:, numbers.nunique() > 1]
    if numbers.shape[1] < 2:
        raise InputError(
            "This needs two columns of numbers that vary. Change a column's type, if one is wrong."
        )
    return numbers, [
        note,
        f"These are the first {most} of {len(names)} columns of numbers."
        if len(names) > most
        else "",
    ]


@dataclass(frozen=True)
class Groups:
    data: Dataset  # standardised
    counts: Ints  # (T,): the numbers of clusters that were tried
    labels: Ints  # (T, n)
    silhouettes: Floats  # (T,): near 1 for clear clusters, and near 0 for none


def find_groups(numbers: pd.DataFrame) -> Groups:
    data = Dataset(
        numbers.fillna(numbers.median()).to_numpy(),
        np.zeros(len(numbers), int),
        tuple(numbers.columns),
    )
    if numbers.isna().any(axis=None):
        data = data.noting("A missing number is filled in with its column's median.")
    data = standardise(data)
    counts = np.arange(2, min(8, len(np.unique(data.X, axis=0)) - 1) + 1)
    if len(counts) == 0:
        raise InputError("Clusters need three or more rows that differ. Bring more rows.")
    labels = np.array(
        [best_k_means(data.X, int(k), np.random.default_rng(0)).labels[-1] for k in counts]
    )
    widths = [
        silhouette_score(data.X[:800], own[:800])
        if 1 < len(set(own[:800])) < len(own[:800])
        else np.nan
        for own in labels
    ]
    return Groups(data, counts, labels, np.array(widths))
