"""From a table and a contrast to the rows, the groups and the kind of comparison."""

import warnings
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...data.dataset import MAX_LEVELS, count
from ...errors import InputError, no_such
from ..columns import Column, as_number, describe_all, listed, ordered_labels
from ..labels import joined_labels
from ..shaping.helpers import bins
from ..subjects import repeated_subject
from .means import independent_means, paired_means
from .rates import independent_rates, paired_rates
from .records import TINY, Comparison, Contrast
from .slopes import slope

MAX_GROUPS = 60


def guess_kinds(target: Column, by: Column, rows: int) -> tuple[str, str]:
    """The task, and the kind of `by`. A rating has a mean, and a few doses are groups."""
    classes = target.kind == "category" or target.distinct <= 2
    few = by.distinct <= max(min(MAX_LEVELS, rows / 3), 2)
    return (
        "classification" if classes else "regression",
        "groups" if by.kind == "category" or (few and by.kind == "number") else "number",
    )


def compare_groups(
    frame: pd.DataFrame, contrast: Contrast, columns: Mapping[str, Column] | None = None
) -> Comparison:
    """It uses every row. `columns` is `describe_all(frame)`, for a caller who has it already."""
    columns = columns or describe_all(frame)
    found = _chosen(frame, contrast, columns)
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):  # said in our words
        if found.kind == "slope":
            slope(found)
        elif contrast.paired:
            _by_subject(found, contrast.paired)
        elif found.kind == "rates":
            independent_rates(found)
        else:
            independent_means(found, [found.y[found.x == k] for k in range(len(found.names))])
    _warn(found, columns)
    return found


def _chosen(frame: pd.DataFrame, contrast: Contrast, columns: Mapping[str, Column]) -> Comparison:
    used = [name for name in (contrast.target, contrast.by, contrast.paired) if name is not None]
    for name in (name for name in used if name not in columns):
        raise no_such("column", name, columns)
    if len(set(used)) < len(used):
        raise InputError("A column cannot be compared with itself. Choose different columns.")
    target, by = columns[contrast.target], columns[contrast.by]
    task, by_kind = guess_kinds(target, by, len(frame))
    classify, grouped = (
        (contrast.task or task) == "classification",
        (contrast.by_kind or by_kind) == "groups",
    )
    if target.kind == "date":
        raise InputError(f"“{target.name}” holds dates. Derive a number from it, such as its year.")
    for column, labels in ((target, classify), (by, grouped)):
        if column.kind == "category" and not labels:
            raise InputError(f"“{column.name}” holds text, so it cannot be taken as a number.")
    if contrast.paired and not grouped:
        raise InputError(f"Pairing needs groups, and “{by.name}” is taken as a number.")

    y, x = (
        frame[c.name] if own else as_number(frame[c.name])
        for c, own in ((target, classify), (by, grouped))
    )
    known = y.notna() & x.notna() & frame[used].notna().all(axis=1)
    kind = "rates" if classify else "means" if grouped else "slope"
    found = Comparison(contrast, kind, frame[known], x[known].to_numpy(), y[known].to_numpy())
    if gaps := int((~known).sum()):
        words = f"Set aside {count(gaps, 'row')} with a missing cell in {listed(used)}."
        found.warn(words, "rows") if gaps > 0.2 * len(frame) else found.note(words, "rows")
    if known.sum() < 4:
        raise InputError(f"Only {count(int(known.sum()), 'row')} can be compared. Bring 4 or more.")
    if classify:
        found.y, found.classes = _labelled(found, y[known], "classes")
    if grouped or classify:
        found.x, found.names = _labelled(found, x[known] if grouped else _cut(found, by), "groups")
        if not contrast.paired and not classify:
            _without_lone_rows(found)
    for column, values in ((target, found.y), (by, found.x)):
        if len(values) == 0 or np.ptp(values) == 0:
            raise InputError(
                f"“{column.name}” has only one value here, so nothing can be compared."
            )
    if classify:
        wanted = contrast.positive or found.classes[-1]
        if wanted not in found.classes:
            raise no_such("class", wanted, found.classes)
        found.positive = found.classes.index(wanted)
    return found


def _labelled(found: Comparison, values: pd.Series, what: str) -> tuple[np.ndarray, list[str]]:
    if (distinct := values.nunique()) > MAX_GROUPS:
        raise InputError(
            f"“{values.name}” has {distinct:,} different values, and {MAX_GROUPS} {what} are the "
            "most. Keep fewer rows, join labels, or cut it into bins."
        )
    if same := joined_labels(values, None):
        found.joined[str(values.name)] = same
        pairs = ", ".join(f"“{short}” and “{full}”" for short, full in same.items())
        found.warn(f"In “{values.name}”, these are joined: {pairs}.", "spellings")
    return ordered_labels(values.replace(same) if same else values)


def _cut(found: Comparison, by: Column) -> pd.Series:
    if by.kind == "date":
        raise InputError(f"“{by.name}” holds dates. Derive groups from it, such as its year.")
    quartiles = np.quantile(found.x, [0.25, 0.5, 0.75], method="higher")
    for digits in (2, 3, 6, 12):
        found.cuts = sorted({float(f"{cut:.{digits}g}") for cut in quartiles})
        if (
            np.abs(np.subtract.outer(quartiles, found.cuts)).min(axis=1).max()
            <= np.ptp(quartiles) / 20
        ):
            break
    if found.cuts[-1] <= found.x.min() < found.x.max():
        found.cuts = [float(f"{found.x[found.x > found.x.min()].min():.12g}")]
    found.note(
        f"“{by.name}” is cut near its quartiles. Derive a column with bins() for other cuts."
    )
    return bins(pd.Series(found.x, name=by.name), *found.cuts)


def _keep(found: Comparison, kept: np.ndarray) -> None:
    present, found.x = np.unique(found.x[kept], return_inverse=True)
    found.rows, found.y = found.rows[kept], found.y[kept]
    found.names = [found.names[k] for k in present]


def _without_lone_rows(found: Comparison) -> None:
    if len(lone := np.flatnonzero(np.bincount(found.x) == 1)):
        names = listed([found.names[k] for k in lone])
        if len(found.names) - len(lone) < 2:
            raise InputError(f"Two groups need two or more rows each. These have one: {names}.")
        found.warn(f"Left out, since one row shows no spread: {names}.", "tiny")
        _keep(found, ~np.isin(found.x, lone))


def _by_subject(found: Comparison, paired: str) -> None:
    """Each subject counts once in each group. If all keep to one group, there are no pairs."""
    who = pd.factorize(found.rows[paired])[0]
    wide = pd.Series(found.y).groupby([who, found.x]).mean().unstack()
    repeats, whole = wide.count().sum() < len(who), wide.dropna()
    if found.kind == "rates" and (repeats or len(found.classes) > 2):
        raise InputError(
            f"Paired rates need two classes, and one row for each “{paired}” in each group. "
            "Join labels, or keep fewer rows."
        )
    if repeats:
        found.note(f"Rows with the same “{paired}” in one group are averaged, and count once.")
    if repeats and (wide.count(axis=1) == 1).all() and wide.count().min() > 1:
        found.note(f"Each “{paired}” is in one group only, so the groups are not paired.")
        found.design = "averaged"
        independent_means(found, [own.dropna().to_numpy() for _, own in wide.items()])
        return
    if len(whole) < 2:
        raise InputError(
            f"Fewer than two values of “{paired}” are found in every group, so there are no pairs. "
            "Pair by another column, or keep fewer groups."
        )
    if np.ptp(whole.to_numpy(), axis=1).max() == 0:
        raise InputError(f"Each “{paired}” has the same value in every group: nothing changed.")
    if lost := len(wide) - len(whole):
        words = f"Left out {lost:,} of the {len(wide):,} values of “{paired}”, which lack a group."
        found.warn(words, "rows")
        _keep(found, np.isin(who, whole.index))
    found.design = "paired"
    (paired_rates if found.kind == "rates" else paired_means)(found, whole)


def _warn(found: Comparison, columns: Mapping[str, Column]) -> None:
    contrast = found.contrast
    if tiny := [group.name for group in found.groups if group.more["n"] < TINY]:
        words = f"Tiny groups, of fewer than {TINY}: {listed(tiny)}."
        found.warn(f"{words} One odd row could change the answer.", "tiny")
    elif len(found.x) < TINY:
        found.warn(f"There are only {len(found.x)} rows. One could change the answer.", "tiny")
    if found.pair_count > 1:
        words = (
            f"{found.pair_count:,} pairs are compared, so some would look different by chance. "
            "Their intervals and p-values are widened for that (Bonferroni)."
        )
        found.warn(words, "many") if found.pair_count > 10 else found.note(words, "many")
    if columns[contrast.by].leak:
        words = f"A formula ties “{contrast.by}” to “{contrast.target}”, so they must go together."
        found.warn(words, "leak")
    if not contrast.paired and (who := _subject(found, columns)):
        words = f"Rows repeat by “{who}”, but the test takes each row as a new subject."
        remedy = "paired" if found.kind != "slope" and not found.cuts else None
        found.warn(f"{words} Its p-value and intervals may mislead.", "subjects", who, remedy)


def _subject(found: Comparison, columns: Mapping[str, Column]) -> str | None:
    """A column that says who each row is about, if some have several rows."""
    rows, target, by = found.rows[:5000], found.contrast.target, found.contrast.by
    others = [column for name, column in columns.items() if name not in (target, by)]
    for column in (c for c in others if c.subject and rows[c.name].dropna().duplicated().any()):
        return column.name
    for column in others if found.names else ():  # one row for each in every group
        each = found.rows[column.name]
        if 3 <= column.distinct == len(each) / len(found.names) and column.kind != "date":
            cells = pd.factorize(each)[0] * len(found.names) + found.x
            if len(np.unique(cells)) == len(each):
                return column.name
    answers = pd.Series(found.y[:5000], rows.index, name=target)
    features = [by, *(column.name for column in others if not column.unfit)]
    named = {own.name: own for own in others if own.kind == "category" or own.unfit}
    return repeated_subject(rows, answers, features, named)
