"""Turn one column of text cells into numbers or labels."""

import re

import numpy as np
import pandas as pd

from .dataset import count

# Among labels only the first set is missing, since "None" or "NA" can be a real category.
BLANKS = {"", "?", "nan", "n/a", "#n/a", "null"}
BLANKS_AMONG_NUMBERS = BLANKS | {"na", "none", "-", "--", "—", ".", "#div/0!", "#value!"}


def _number(decimal: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '][0-9]{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return rf"[+-]?(?:{digits}(?:[eE][+-]?[0-9]+)?|[iI]nf(?:inity)?)"


WITH_POINT, WITH_COMMA = _number(".", ","), _number(",", ".")


def looks_like_number(cell: str) -> bool:
    return re.fullmatch(f"{WITH_POINT}|{WITH_COMMA}", cell.replace("−", "-")) is not None


def read_column(cells: pd.Series, separator: str, notes: list[str]) -> pd.Series:
    """Numbers if every cell that is not blank is one, and otherwise text."""
    cells = cells.str.strip()
    lower = cells.str.lower()
    filled = cells[~lower.isin(BLANKS_AMONG_NUMBERS)]
    column = _as_numbers(filled, separator, notes)
    if column is None or (filled.empty and not lower.isin(BLANKS | {"na"}).all()):
        column = cells[~lower.isin(BLANKS) & ~_r_missing(cells, filled)]
    column = column.reindex(cells.index)
    if missing := int(column.isna().sum()):
        notes.append(f"“{cells.name}” has {count(missing, 'missing cell')}.")
    return column


def _r_missing(cells: pd.Series, filled: pd.Series) -> pd.Series:
    """R writes NA for a missing label. Among other short codes, such as EU, it is a code."""
    return (cells == "NA") & (not filled.str.fullmatch("[A-Z]{2,4}").all())


def _as_numbers(cells: pd.Series, separator: str, notes: list[str]) -> pd.Series | None:
    name = f"“{cells.name}”"
    plain = cells.str.replace("−", "-").str.replace("[\u00a0\u202f]", " ", regex=True)
    point, comma = plain.str.fullmatch(WITH_POINT), plain.str.fullmatch(WITH_COMMA)
    if not (point.all() or comma.all()):
        if (point | comma).mean() >= 0.8:
            odd = cells[~(point if point.sum() >= comma.sum() else comma)].iloc[0]
            notes.append(f"{name} is mostly numbers, but is kept as text because of “{odd[:40]}”.")
        return None
    if plain.str.fullmatch("0[0-9]+").any():
        notes.append(f"{name} is kept as text: its leading zeros suggest codes.")
        return None
    has_comma = plain.str.contains(",", regex=False)
    decimal_comma = comma.all() and (not point.all() or (separator == ";" and has_comma.any()))
    if point.all() and comma.all() and has_comma.any():
        meaning = "a decimal mark" if decimal_comma else "a thousands mark"
        notes.append(
            f"In {name}, “{cells[has_comma].iloc[0]}” can be read two ways. "
            f"The comma was taken as {meaning}."
        )
    elif decimal_comma:
        notes.append(f"{name} is written with decimal commas.")
    digits = plain.str.replace("[. ']" if decimal_comma else "[, ']", "", regex=True)
    digits = digits.str.replace(",", ".")
    whole = len(digits) > 0 and digits.str.fullmatch("[+-]?[0-9]{1,18}").all()
    numbers = pd.Series(digits.to_numpy(object).astype(np.int64 if whole else float), cells.index)
    if infinite := int(np.isinf(numbers).sum()):
        notes.append(f"{name} has {count(infinite, 'infinite value')}.")
    return numbers
