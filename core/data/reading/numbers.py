"""Numbers as people write them: 1.234,5 and $1,200 and 45% and (300)."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import Floats

CURRENCY = r"(?:US|R|A|C|NZ|HK)?\$|[€£¥₹₩₽₺￥円元]|USD|EUR|GBP|CHF|JPY|INR|kr\.?|zł|Kč|Rs\.?"
FULL_WIDTH = re.compile("[０-９]")
SIGNS = rf"{CURRENCY}|%"


# A unit of one letter needs a space before it, since 5m may be a million and 3g a network.
UNIT = (
    r"(?: "
    r"?(?:[kcmµ]m|[kmµ]g|lbs?|oz|ft|mi|m[lL]|ms|sec|min|hrs?|°[CF]?|[kMG]B|[kM]?Hz|kWh?|km/h|mph"
    r"|m/s|bpm|mmHg|mg/dL|kcal|[kc]?m[²³]|cc|hp)| "
    r"(?:[mgtlLshVW]|in|(?:hour|day|week|month|year)s?))"
)
# What statistics offices put after a number: 7.7 p for provisional, 12.3* or 45 [2] for a footnote.
FLAG = r"(?: [bcdefnprsuz]{1,3}| [EPR]| ?\([a-zA-Z]{1,2}\)| ?\[\w{1,3}\]| ?[*†‡#]{1,3})"
_FLAGGED = re.compile(rf"([0-9%]){FLAG}$")
POWERS = {"k": 3, "K": 3, "M": 6, "mn": 6, "B": 9, "bn": 9, "T": 12}  # of ten, as in 60.9K
_SCALED = re.compile(rf"([0-9]) ?({'|'.join(POWERS)})$")


def _pattern(decimal: str, thousands: str) -> str:
    first, three = "[1-9][0-9]{0,2}", rf"[{thousands} '][0-9]{{3}}"
    grouped = rf"{first}(?:{three})+|{first}(?:[{thousands}][0-9]{{2}})+{three}"  # or as in India
    digits = rf"(?:(?:[0-9]+|{grouped})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return rf"[+-]?(?:{digits}(?:[eE][+-]?[0-9]+)?|[iI]nf(?:inity)?)"


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
ANY_NUMBER = re.compile("|".join(PATTERNS.values()))

# Each rewrite brings a cell closer to a plain signed number.
REWRITES = (
    ("[\u00a0\u202f\u2009]", " "),
    ("[−–]", "-"),
    ("’", "'"),
    (rf"^([(+-]?) *(?:{SIGNS}) *", r"\1"),
    (rf" *(?:{SIGNS})(\)?)$", r"\1"),
    (r"^\( *([0-9.,' ]*[0-9]) *\)$", r"-\1"),
    (r"^([0-9.,' ]*[0-9])-$", r"-\1"),
)
_COMPILED = [(re.compile(pattern), new) for pattern, new in REWRITES]


def is_number(cell: str) -> bool:
    if len(cell) > 60:
        return False
    if ANY_NUMBER.fullmatch(cell):
        return True
    cell = unicodedata.normalize("NFKC", cell) if FULL_WIDTH.search(cell) else cell
    for pattern, new in _COMPILED:
        cell = pattern.sub(new, cell)
    return ANY_NUMBER.fullmatch(cell) is not None


def is_amount(cell: str) -> bool:
    """A number, with or without a flag or a K for thousands."""
    return is_number(_SCALED.sub(r"\1", _FLAGGED.sub(r"\1", cell)))


def without_powers(cells: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Cells such as 60.9K as 60.9, and the suffix of each cell that had one."""
    bare = cells.str.replace(_SCALED.pattern, r"\1", regex=True)
    return bare, cells[bare != cells].str.replace(r"^.*[0-9] ?", "", regex=True)


def are_codes_with_letters(cells: pd.Series, suffixes: pd.Series) -> bool:
    """Whether these different cells are more like seat 12B or a 4K screen than like amounts."""
    if cells[suffixes.index].str.contains(f"[.,]|{CURRENCY}").any():
        return False
    letters = set(suffixes)
    return not ("k" in letters or {"K", "M"} <= letters or ("K" in letters and len(cells) > 8))


def without_flags(cells: pd.Series) -> tuple[pd.Series, list[str]]:
    """The cells, and the different flags that came off. Letters on every cell may be units."""
    bare = cells.str.replace(_FLAGGED.pattern, r"\1", regex=True)
    found = cells[bare != cells].str.extract(f"({FLAG})$")[0].str.strip().unique().tolist()
    units = found == ["s"] or ({"c", "f"} == set(found) and (bare != cells).all())
    return (cells, []) if units else (bare, sorted(found))


def without_units(cells: pd.Series) -> tuple[pd.Series, list[str]]:
    """Cells such as 40 kg as 40, and the different units that came off. Days and day are one."""
    ending = rf"([0-9]){UNIT}$"
    bare = cells.str.replace(ending, r"\1", regex=True)
    written = cells[bare != cells].str.replace(r"^.*[0-9] ?", "", regex=True).unique()
    return bare, sorted(unit for unit in written if f"{unit}s" not in written or len(unit) < 2)


def decimal_evidence(cells: list[str]) -> str | None:
    """The one decimal mark with which these cells can all be read, if there is just one."""
    digits = [re.sub(r"[^0-9.,]", "", cell).strip(".,") for cell in cells]
    if not all(map(is_number, cells)):
        return None
    fitting = [
        m for m, pattern in PATTERNS.items() if all(re.fullmatch(pattern, d or "0") for d in digits)
    ]
    return fitting[0] if len(fitting) == 1 else None


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where a cell is no number
    decimal: str
    two_ways: str | None  # a cell that the other decimal mark would also read, differently
    signs: list[str]  # the currency and percent signs that were taken off
    grouped: bool  # whether there were thousands marks


def parse_numbers(cells: pd.Series, preferred: str) -> Numbers:
    """Read with the decimal mark that fits the most cells, or on a tie with the preferred one."""
    cells = cells.str.normalize("NFKC") if cells.str.contains(FULL_WIDTH.pattern).any() else cells
    plain = cells
    for pattern, new in REWRITES:
        plain = plain.str.replace(pattern, new, regex=True)
    fits = {mark: plain.str.fullmatch(pattern) for mark, pattern in PATTERNS.items()}
    decimal = max(fits, key=lambda mark: (fits[mark].sum(), mark == preferred))
    other = "," if decimal == "." else "."
    marked = plain.str.contains("[.,]")
    two_ways = (
        cells[marked].iloc[0] if marked.any() and fits[other].sum() == fits[decimal].sum() else None
    )
    good = plain[fits[decimal]]
    digits = good.str.replace(f"[{other} ']", "", regex=True)
    values = np.full(len(cells), np.nan)
    values[fits[decimal].to_numpy()] = digits.str.replace(",", ".").astype(float)
    changed = cells[fits[decimal] & (plain != cells)]
    signs = changed.str.replace("[-+−–0-9.,'’() \u00a0\u202f\u2009]", "", regex=True).unique()
    return Numbers(
        values, decimal, two_ways, sorted(set(signs) - {""}), bool((digits != good).any())
    )
