"""From a table and a contrast to the rows, the groups and the kind of comparison."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from ...data.dataset import MAX_LEVELS, count
from ...errors import InputError, no_such
from ..columns import HUGE, Column, as_number, describe_all, listed, ordered_labels
from ..labels import joined_labels
from ..shaping.helpers import bins
from ..weights import COUNT, Weight
from .adjusting import adjusted
from .cautions import add_cautions
from .means import independent_means
from .pairing import by_subject, row_by_row
from .rates import independent_rates
from .records import MAX_GROUPS, Comparison, Contrast
from .samples import Sample
from .slopes import slope
from .twins import ask_about_twins, warn_of_twins


def guess_groups(column: Column, rows: float) -> str:
    """Whether a column makes "groups", as a few doses do, or is a "number"."""
    few = column.distinct <= max(min(MAX_LEVELS, rows / 3), 2)
    return "groups" if column.kind == "category" or (few and column.kind == "number") else "number"


def guess_task(target: Column, beside: pd.DataFrame | None = None) -> str:
    """A rating has a mean. So have all numbers but 0 and 1, if the target is set against something.

    `beside` then holds the target, and any column that it is set against.
    """
    two = target.distinct <= 2 and (
        beside is None or (beside.isin([0, 1]) | beside.isna()).all(axis=None)
    )
    return "classification" if target.kind == "category" or two else "regression"


def rows_meant(frame: pd.DataFrame, weight: Weight | None) -> float:
    return frame[weight.column].sum() if weight and weight.kind == COUNT else len(frame)


def compare_groups(
    frame: pd.DataFrame,
    contrast: Contrast,
    columns: Mapping[str, Column] | None = None,
    weight: Weight | None = None,
) -> Comparison:
    """It uses every row. `columns` is `describe_all(frame)`, for a caller who has it already."""
    columns = columns or describe_all(frame)
    _check(contrast, columns, weight)
    if weight and not (weighty := frame[weight.column] > 0).all():
        frame = frame[weighty]
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):  # said in our words
        found = (_across if contrast.by else _against)(frame, contrast, columns, weight)
        if not contrast.by:
            row_by_row(found)
        elif found.kind == "slope":
            slope(found)
            warn_of_twins(found)
        elif found.contrast.paired:
            by_subject(found)
        elif found.kind == "rates":
            independent_rates(found)
        else:
            independent_means(found, found.sample, found.x)
        if not found.tests:
            raise InputError(
                "With sampling weights, the test needs values that vary in each group."
            )
        found = adjusted(found) if contrast.adjust else found
        add_cautions(found, columns)
    return found


def _check(contrast: Contrast, columns: Mapping[str, Column], weight: Weight | None) -> None:
    used = contrast.columns
    for name in (
        name for name in [*used, *([weight.column] if weight else [])] if name not in columns
    ):
        raise no_such("column", name, columns)
    if len(set(used)) < len(used):
        raise InputError("A column cannot be compared with itself. Choose different columns.")
    if weight and weight.column in used:
        raise InputError(f"“{weight.column}” weights the rows, so it cannot be compared as well.")
    ways = [bool(contrast.by), bool(contrast.against), contrast.fixed is not None]
    if not any(ways):
        raise InputError("Say what to compare with: groups, another column, or a number.")
    if sum(ways) > 1 or (contrast.adjust and not contrast.by):
        raise InputError(
            "A comparison row by row cannot have groups or allow for a column. Derive the change, "
            f"as in “change={contrast.target} - {contrast.against or contrast.fixed}”, and "
            "compare that across the groups."
        )
    if contrast.adjust and contrast.paired:
        raise InputError("A comparison can be paired or allow for a column, not both. Choose one.")
    for name in filter(None, (contrast.target, contrast.against)):
        if columns[name].kind == "date":
            raise InputError(f"“{name}” holds dates. Derive a number from it, such as its year.")


def _rows(
    frame: pd.DataFrame, contrast: Contrast, weight: Weight | None, kind: str, numbers: list[Column]
) -> Comparison:
    """A comparison of the rows that have every value, with `x` and `y` still to be filled in."""
    used = contrast.columns
    known = frame[used].notna().all(axis=1)
    for column in numbers:
        if column.kind == "category":
            raise InputError(f"“{column.name}” holds text, so it cannot be taken as a number.")
        known &= as_number(frame[column.name]).notna()
    rows = frame if known.all() else frame[known]
    w = rows[weight.column].to_numpy(float) if weight else np.ones(len(rows))
    if weight and weight.kind == COUNT and (w % 1).any():
        raise InputError(f"“{weight.column}” has fractions, so it cannot be a count of rows.")
    found = Comparison(contrast, kind, rows, np.empty(0), np.empty(0), w, weight)
    if gaps := len(frame) - len(rows):
        words = f"Set aside {count(gaps, 'row')} with a missing cell in {listed(used)}."
        many = rows_meant(rows, weight) < 0.8 * rows_meant(frame, weight)
        found.warn(words, "rows") if many else found.note(words, "rows")
    if (n := round(rows_meant(rows, weight))) < 4:
        raise InputError(f"Only {count(n, 'row')} can be compared. Bring 4 or more.")
    return found


def _across(
    frame: pd.DataFrame, contrast: Contrast, columns: Mapping[str, Column], weight: Weight | None
) -> Comparison:
    target, by, n = columns[contrast.target], columns[contrast.by], rows_meant(frame, weight)
    third = columns[contrast.adjust] if contrast.adjust else None
    classify = (contrast.task or guess_task(target)) == "classification"
    grouped = (contrast.by_kind or guess_groups(by, n)) == "groups"
    levelled = third and (contrast.adjust_kind or guess_groups(third, n)) == "groups"
    ask_about_twins(contrast, target, by, grouped)
    if contrast.paired and not grouped:
        if frame[contrast.paired].dropna().duplicated().any():
            raise InputError(f"Pairing needs groups, and “{by.name}” is taken as a number.")
        contrast = replace(contrast, paired=None)  # each has one row, so nothing is lost
    kinds = ((target, classify), (by, grouped), (third, levelled))
    kind = "rates" if classify else "means" if grouped else "slope"
    found = _rows(frame, contrast, weight, kind, [c for c, labels in kinds if c and not labels])

    def values(column: Column, labels: object, what: str) -> tuple[np.ndarray, list[str]]:
        own = found.rows[column.name]
        return _labelled(found, own, what) if labels else (as_number(own).to_numpy(), [])

    found.y, found.classes = values(target, classify, "classes")
    found.x, found.names = values(by, grouped, "groups")
    if classify and not grouped:
        found.x, found.names = _labelled(found, _cut(found, by), "groups")
    if kind == "means" and not contrast.paired:
        _without_lone_rows(found)
    if third:
        found.z, found.levels = values(third, levelled, "groups")
    for column, own in ((target, found.y), (by, found.x), (third, found.z)):
        if column and np.ptp(own) == 0:
            raise InputError(
                f"“{column.name}” has only one value here, so nothing can be compared."
            )
    _choose_the_class(found)
    return found


def _against(
    frame: pd.DataFrame, contrast: Contrast, columns: Mapping[str, Column], weight: Weight | None
) -> Comparison:
    names = [contrast.target, *filter(None, [contrast.against])]
    both = [columns[name] for name in names]
    classify = (contrast.task or guess_task(both[0], frame[names])) == "classification"
    found = _rows(frame, contrast, weight, "rates" if classify else "means", both * (not classify))
    if not classify:
        found.y, found.x = (as_number(found.rows[names[k]]).to_numpy() for k in (0, -1))
    elif both[0].kind != both[-1].kind:
        raise InputError(f"Only one of {listed(names)} holds text, so they are not one measure.")
    else:
        stacked = pd.concat([found.rows[name] for name in names]).rename(contrast.target)
        codes, found.classes = _labelled(found, stacked, "classes")
        found.y, found.x = codes[: len(found.rows)], codes[-len(found.rows) :]
        if len(found.classes) > 2 and not np.isin(pd.unique(found.x), pd.unique(found.y)).any():
            raise InputError(f"{listed(names)} share no label, so they are not one measure.")
        if found.classes == ["0"]:  # a rate of 0, and not of 100% noughts
            found.classes.append("1")
        _choose_the_class(found)
    found.names = names
    if contrast.fixed is not None:
        found.fixed = _fixed(contrast.fixed, classify, columns)
        found.names = [*names, f"{100 * found.fixed:.12g}%" if classify else f"{found.fixed:.12g}"]
    return found


def _fixed(text: str, rate: bool, columns: Mapping[str, Column]) -> float:
    if not (text := text.strip().replace("−", "-")):
        raise InputError("Type the number to compare with.")
    value = np.nan
    with suppress(ValueError):
        value = float(text[:-1]) / 100 if rate and text.endswith("%") else float(text)
    if not abs(value) < HUGE:
        if any(map(str.isalpha, text)):
            raise no_such("column", text, columns)
        raise InputError(f"“{text}” is not a plain number. Write one such as 1200 or 36.6.")
    if rate and not 0 < value < 1:
        raise InputError(f"A rate lies between 0 and 1, and {text} does not. Write 0.3, or 30%.")
    return value


def _choose_the_class(found: Comparison) -> None:
    if found.classes:
        wanted = found.contrast.positive or found.classes[-1]
        if wanted not in found.classes:
            raise no_such("class", wanted, found.classes)
        found.positive = found.classes.index(wanted)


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


def round_quartiles(own: Sample) -> list[float]:
    """Round numbers near the quartiles, to cut at."""
    quartiles, values = own.quantiles([0.25, 0.5, 0.75]), own.values
    for digits in (2, 3, 6, 12):
        cuts = sorted({float(f"{cut:.{digits}g}") for cut in quartiles})
        if np.abs(np.subtract.outer(quartiles, cuts)).min(axis=1).max() <= np.ptp(quartiles) / 20:
            break
    if cuts[-1] <= values.min() < values.max():
        return [float(f"{values[values > values.min()].min():.12g}")]
    return cuts


def _cut(found: Comparison, by: Column) -> pd.Series:
    if by.kind == "date":
        raise InputError(f"“{by.name}” holds dates. Derive groups from it, such as its year.")
    found.cuts = round_quartiles(found.sample.of(found.x))
    found.note(
        f"“{by.name}” is cut near its quartiles. Derive a column with bins() for other cuts."
    )
    return bins(pd.Series(found.x, name=by.name), *found.cuts)


def _without_lone_rows(found: Comparison) -> None:
    sizes = np.bincount(found.x, None if found.sampled else found.w)
    if len(lone := np.flatnonzero(sizes == 1)):
        names = listed([found.names[k] for k in lone])
        if len(found.names) - len(lone) < 2:
            raise InputError(f"Two groups need two or more rows each. These have one: {names}.")
        found.warn(f"Left out, since one row shows no spread: {names}.", "tiny")
        found.keep(~np.isin(found.x, lone))
