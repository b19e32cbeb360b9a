"""Find groups of like rows with k-means, and say whether gaps really part them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.impute import KNNImputer
from sklearn.metrics import pairwise_distances, pairwise_distances_argmin, silhouette_score
from sklearn.metrics.pairwise import nan_euclidean_distances

from ..arrays import Floats, Ints
from ..data.dataset import MAX_LEVELS, count
from ..errors import InputError, no_such
from ..notes import Note
from .columns import Column, as_number, describe_all, kind_of, written
from .overview import sample_cases
from .weights import Weight, is_count, weights_of

MAX_CLUSTERS, MAX_COLUMNS, FEWEST_ROWS, BATCH = 8, 100, 12, 50_000


@dataclass(frozen=True)
class Grouping:
    """No columns stands for `usual_columns`, and no count for the one that the rows support."""

    columns: Sequence[str] = ()
    count: int | None = None


@dataclass(frozen=True)
class Clusters:
    columns: list[str]
    labels: Ints  # (n,), for every row. Cluster 0 is the largest, and -1 is none.
    rows: pd.DataFrame  # the sample that they were found in
    X: Floats  # that sample, standardised
    own: Ints  # its labels
    silhouettes: dict[int, float]  # for each count that was tried
    gaps: dict[int, float]  # for each count, the share of pairs of clusters that a gap parts
    notes: list[Note]
    counts: Floats | None = None  # (n,): how many cases each row stands for, if not one

    @property
    def count(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels + 1, self.counts)[1:].astype(int)

    @property
    def clear(self) -> bool:
        return self.gaps[self.count] == 1


def able_columns(columns: Mapping[str, Column]) -> list[str]:
    return [
        name
        for name, column in columns.items()
        if column.distinct > 1 and (column.kind != "category" or column.distinct <= MAX_LEVELS)
    ]


def usual_columns(columns: Mapping[str, Column]) -> list[str]:
    """Measures, if there are two. A column of a few codes would only give its own codes back."""
    able = [columns[name] for name in able_columns(columns)]
    able = [
        c for c in able if not c.unfit and not c.subject and c.missing < 0.5 and c.kind != "date"
    ]
    numbers = [column for column in able if column.kind == "number"]
    measures = [column for column in numbers if column.distinct > 4]
    chosen = next((own for own in (measures, numbers) if len(own) > 1), able)
    return [column.name for column in chosen[:MAX_COLUMNS]]


def find_clusters(
    frame: pd.DataFrame,
    grouping: Grouping,
    columns: Mapping[str, Column] | None = None,
    weight: Weight | None = None,
) -> Clusters:
    columns = columns or describe_all(frame)
    names = list(grouping.columns) or usual_columns(columns)
    for name in (name for name in names if name not in able_columns(columns)):
        if name not in columns:
            raise no_such("column", name, columns)
        raise InputError(f"“{name}” is constant, or has too many labels to group by. Leave it out.")
    if not 0 < len(names) <= MAX_COLUMNS:
        raise InputError(f"Finding groups needs from 1 to {MAX_COLUMNS} columns that vary.")
    filled = frame[names].notna().any(axis=1).to_numpy()
    rows, unused, sampled = sample_cases(frame[filled], weight)
    counts = weights_of(frame, weight) if is_count(weight) else None
    encode = _Encoding(rows[names])
    X = _filled_in(encode(rows))
    most = min(MAX_CLUSTERS, len(np.unique(X, axis=0)), len(X) // 4)
    if len(X) < FEWEST_ROWS or most < 2:
        raise InputError(f"Finding groups needs {FEWEST_ROWS} or more rows, not all alike.")
    if grouping.count is not None and not 2 <= grouping.count <= most:
        raise InputError(f"These rows can make from 2 to {most} groups. Choose a number of those.")

    centres = {k: _centres(X, k, 6) for k in range(2, most + 1)}
    distances = pairwise_distances(X[:1000])
    widths = {k: _silhouette(distances, X[:1000], own) for k, own in centres.items()}
    blurred = X + np.random.default_rng(0).uniform(-0.5, 0.5, X.shape) * _grain(X)
    gaps = {k: _parted(blurred, own) for k, own in centres.items()}
    if encode.labels:  # labels have gaps by nature, so they must also beat shuffled columns
        rng = np.random.default_rng(0)
        shuffled = pd.DataFrame({name: rng.permutation(rows[name][:1000]) for name in names})
        mixed = _filled_in(encode(shuffled.astype(rows[names].dtypes)))
        apart = pairwise_distances(mixed)
        for k in (k for k in gaps if gaps[k]):
            gaps[k] *= widths[k] > _silhouette(apart, mixed, _centres(mixed, k, 3)) + 0.05
    clear = [k for k in gaps if gaps[k] == 1]
    k = grouping.count or (max(clear) if clear else max(widths, key=widths.__getitem__))

    parts = (encode(frame[i : i + BATCH]) for i in range(0, len(frame), BATCH))
    labels = np.concatenate([_nearest(part, centres[k]) for part in parts])
    sizes = np.bincount(labels, filled * (1 if counts is None else counts), k)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    notes = [Note(f"k-means groups the rows by {count(len(names), 'column')}, each standardised.")]
    if weight and unused is not None:
        words = f"Finding groups does not use the sampling weight “{weight.column}”."
        notes.append(Note(f"{words} Each row counts once here.", "weights", level="warning"))
    if sampled:
        words = f"The groups are found in a random {len(rows):,} rows, which are drawn."
        notes.append(Note(f"{words} Every row then joins the nearest."))
    if gappy := int(frame[names][filled].isna().any(axis=1).sum()):
        words = f"A cell is missing in {count(gappy, 'row')}. Each goes by the cells that it has."
        notes.append(Note(words, level="warning" if gappy > 0.1 * len(frame) else "routine"))
    notes += _far_values(rows.loc[~rows.index.duplicated(), names])
    if not filled.all():
        notes.append(
            Note(f"No group for {count(int((~filled).sum()), 'row')} with no value there.")
        )
    own = rank[_nearest(encode(rows), centres[k])]
    labels = np.where(filled, rank[labels], -1)
    return Clusters(names, labels, rows, X, own, widths, gaps, notes, counts)


class _Encoding:
    """Each column gets a variance of 1 in all. A label's is shared among its columns of 0 and 1."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.names = list(rows)
        self.labels = {
            name: sorted(values.dropna().unique())
            for name, values in rows.items()
            if kind_of(values) == "category"
        }
        parts = [self._plain(rows[name]) for name in self.names]
        self.middles = [part.mean().fillna(0) for part in parts]
        self.units = [np.sqrt(part.var(ddof=0).sum()) or 1 for part in parts]

    def _plain(self, values: pd.Series) -> pd.DataFrame:
        if (labels := self.labels.get(values.name)) is None:
            return as_number(values).to_frame()
        each = {label: values == label for label in labels[len(labels) == 2 :]}
        return pd.DataFrame(each, values.index, dtype=float).mask(values.isna(), axis=0)

    def __call__(self, rows: pd.DataFrame) -> Floats:
        each = zip(self.names, self.middles, self.units, strict=True)
        return np.hstack([(self._plain(rows[n]) - m) / unit for n, m, unit in each])


def _filled_in(X: Floats) -> Floats:
    """Take a missing cell from the most alike row. A mean would put the row between the groups."""
    return KNNImputer(n_neighbors=1, keep_empty_features=True).fit_transform(X)


def _nearest(X: Floats, centres: Floats) -> Ints:
    """Each row's nearest centre, by the cells that it has."""
    return np.nan_to_num(nan_euclidean_distances(X, centres)).argmin(axis=1)


def _far_values(rows: pd.DataFrame) -> Iterator[Note]:
    """Warn of a few cells that set a column's whole scale, which hides any groups in it."""
    for name in (str(name) for name in rows if kind_of(rows[name]) == "number"):
        values = as_number(rows[name]).dropna()
        away = (values - values.median()).abs()
        rest = values.drop(away.nlargest(1 + len(values) // 100).index)
        far = values[away > 3 * away[rest.index].max()]
        if len(far) and values.std() > 3 * rest.std() > 0:
            cells = ", ".join(f"{written(v)} in row {i + 1}" for i, v in list(far.items())[:3])
            near = values.drop(far.index)
            words = f"“{name}” has {cells}, and otherwise runs from {written(near.min())} to "
            words += f"{written(near.max())}. That hides any groups in this column. Correct the"
            yield Note(f"{words} table, or keep only the other rows.", "far", name, "warning")


def _centres(X: Floats, k: int, tries: int) -> Floats:
    model: Any = KMeans(k, n_init=tries, random_state=0).fit(X)
    return model.cluster_centers_


def _silhouette(distances: Floats, X: Floats, centres: Floats) -> float:
    labels = pairwise_distances_argmin(X, centres)
    several = 1 < len(np.unique(labels)) < len(labels)
    return float(silhouette_score(distances, labels, metric="precomputed")) if several else 0.0


def _grain(X: Floats) -> Floats:
    """The usual step (p,) between a column's values. Ratings have gaps that mean nothing."""
    return np.array([np.median(np.diff(np.unique(x))) if np.ptp(x) else 0 for x in X.T])


def _parted(X: Floats, centres: Floats) -> float:
    """The share of pairs of clusters between which the rows clearly thin out.

    k-means always finds some thin place in the rows that it is given. So each half of the rows is
    counted along the lines between centres that were found in the other half.
    """
    k, halves = len(centres), np.array_split(np.random.default_rng(0).permutation(len(X)), 2)
    pairs = list(combinations(range(k), 2))
    counts = np.zeros((2, len(pairs), 5))  # rows near the two centres, and at three places between
    for half, (learn, check) in enumerate((halves, halves[::-1])):
        if len(learn) < k:
            return 0
        own = _centres(X[learn], k, 3)
        own = own[linear_sum_assignment(pairwise_distances(centres, own))[1]]
        labels = pairwise_distances_argmin(X[check], own)
        for row, (i, j) in zip(counts[half], pairs, strict=True):
            line = own[j] - own[i]
            along = (X[check][np.isin(labels, (i, j))] - own[i]) @ line / (line @ line or 1)
            row += (np.abs(along[:, None] - [0, 1, 0.35, 0.5, 0.65]) < 1 / 6).sum(axis=0)
    dips = (counts[..., 2:].min(axis=2) < 0.8 * counts[..., :2].min(axis=2)).all(axis=0)
    peak, valley = (part.min(axis=1) for part in np.split(counts.sum(axis=0), [2], axis=1))
    chance = stats.binom.cdf(valley, valley + peak, 0.5)
    return float(np.mean(dips & (valley < 0.6 * peak) & (chance < 0.02)))
