"""What each cluster is like, in the table's own terms."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..data.dataset import count
from .clusters import Clusters, able_columns
from .columns import Column, as_number, kind_of, written
from .differences.words import percent
from .predictions import in_front

ALL, MAX_DESCRIBED = "All rows", 40


def group_name(k: int) -> str:
    return f"Group {k + 1}"


def labelled_rows(found: Clusters, frame: pd.DataFrame) -> pd.DataFrame:
    groups = pd.Series(found.labels + 1, frame.index, "Int64", "group").mask(found.labels < 0)
    return in_front(groups.to_frame(), frame)


def verdict(found: Clusters) -> str:
    k, width = found.count, f"silhouette {found.silhouettes[found.count]:.2f}"
    if found.clear:
        return f"The rows fall into {k} groups, with few rows in the gaps between them ({width})."
    if clear := [str(own) for own, share in found.gaps.items() if share == 1]:
        return (
            f"Some of these {k} groups run into each other ({width}). "
            f"The rows part clearly into {' or '.join(clear)}."
        )
    if max(found.gaps.values()) > 0 and found.gaps[k] > 0:
        return (
            f"There is no clear grouping: some of these {k} groups run into each other ({width}). "
            "Take them as handy slices, not as natural kinds."
        )
    return (
        f"There is no clear grouping. k-means cuts any cloud into pieces, and no gap was found "
        f"between these {k} ({width}). Take them as handy slices, not as natural kinds."
    )


def profiles(
    found: Clusters, frame: pd.DataFrame, columns: Mapping[str, Column]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each number and each label, and a column for each group and for `ALL`.

    The first holds means and shares as text. The second holds how many standard deviations a group
    lies from all rows. The columns that were used come first, and of those the most telling. A
    row that only repeats an earlier one is left out.
    """
    others = [n for n in able_columns(columns) if n not in found.columns and not columns[n].unfit]
    means, gaps, used = dict[str, list[str]](), dict[str, np.ndarray](), set[str]()
    for name in [*found.columns, *others[:MAX_DESCRIBED]]:
        kind, values = kind_of(frame[name]), frame[name]
        if kind == "category":
            labels = sorted(values.dropna().unique())
            parts = {
                f"{name} = {label}": (values == label).astype(float).mask(values.isna())
                for label in labels[len(labels) == 2 :]
            }
        else:
            parts = {name: as_number(values)}
        used |= set(parts if name in found.columns else ())
        for title, part in parts.items():
            n = part.notna() * (1.0 if found.counts is None else found.counts)
            own = (n * part).groupby(found.labels).sum() / n.groupby(found.labels).sum()
            each = np.append(own.reindex(range(found.count)), (n * part).sum() / n.sum())
            spread = np.sqrt((n * (part - each[-1]) ** 2).sum() / n.sum())
            gaps[title] = np.nan_to_num((each[:-1] - each[-1]) / (spread or 1))
            means[title] = [_mean_words(kind, mean, part.std()) for mean in each]
    groups, sizes = [group_name(k) for k in range(found.count)], found.sizes
    ranked = sorted(
        gaps, key=lambda title: (title not in used, -(gaps[title] ** 2 @ sizes).round(6))
    )
    told = pd.Series([tuple(means[title]) + tuple(gaps[title].round(9)) for title in ranked])
    order = [title for title, again in zip(ranked, told.duplicated(), strict=True) if not again]
    return (
        pd.DataFrame([means[title] for title in order], order, [*groups, ALL]),
        pd.DataFrame([gaps[title] for title in order], order, groups),
    )


def _mean_words(kind: str, mean: float, spread: float) -> str:
    if np.isnan(mean) or kind == "category":
        return "" if np.isnan(mean) else percent(mean)
    if kind == "date":
        return written(pd.Timestamp(round(mean), unit="D"))
    return f"{mean:z,.{int(np.clip(1 - np.floor(np.log10(spread)), 0, 12)) if spread > 0 else 2}f}"


def portraits(found: Clusters, means: pd.DataFrame, gaps: pd.DataFrame) -> list[str]:
    """A sentence for each group: its size, and what sets it apart most."""
    sentences = []
    for group, size in zip(gaps, found.sizes, strict=True):
        marks = gaps[group].sort_values(key=abs, ascending=False, kind="stable")
        traits = [
            f"{'more' if gap > 0 else 'less'} “{title}” "
            f"({means[group][str(title)]}, against {means[ALL][str(title)]} in all)"
            for title, gap in marks[marks.abs() > 0.3][:3].items()
        ]
        share = percent(size / found.sizes.sum())
        told = "; ".join(traits) or "near the average in every column"
        sentences.append(f"{group}, {count(int(size), 'row')} ({share}): {told}.")
    return sentences
