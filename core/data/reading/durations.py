"""Lengths of time and times of day, as numbers: 43:17, 9:30 pm, 1h 20m."""

import re

import numpy as np
import pandas as pd

AMOUNT = r"[0-9]+(?:\.[0-9]+)?"
CLOCK = (
    r"^(?P<minus>-)?(?:(?P<days>[0-9]+) days?,? )?"
    r"(?P<a>[0-9]{1,4}):(?P<b>[0-5][0-9](?:[.,][0-9]+)?)"
    r"(?::(?P<c>[0-5][0-9](?:[.,][0-9]+)?))? ?(?:(?P<half>[ap])\.?m\.?)?$"
)
WORDED = (
    rf"^p?(?:(?P<d>{AMOUNT}) ?d(?:ays?)?,? ?)?t?(?:(?P<h>{AMOUNT}) ?h(?:rs?|ours?)?,? ?)?"
    rf"(?:(?P<m>{AMOUNT}) ?m(?:ins?|inutes?)?,? ?)?(?:(?P<s>{AMOUNT}) ?s(?:ecs?|econds?)?)?$"
)
SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}


def are_durations(sample: list[str]) -> bool:
    """Words count only where they mix units, since 5m and 1980s are something else."""
    cells = [cell.lower() for cell in sample if len(cell) < 60]
    worded = [found for cell in cells if (found := re.match(WORDED, cell)) and found.lastgroup]
    units = {unit for found in worded for unit, amount in found.groupdict().items() if amount}
    clocks = sum(bool(re.match(CLOCK, cell)) for cell in cells)
    mixed = len(units) > 1 and any(re.search("h|min|[a-z] ?[0-9]", each[0]) for each in worded)
    return clocks + (len(worded) if mixed else 0) > len(sample) / 2


def parse_durations(cells: pd.Series, unit: str | None) -> tuple[pd.Series, str]:
    """The values and their unit. The first part of 43:17 is in that unit, whichever it is."""
    lower = cells.str.lower()
    clock, worded = lower.str.extract(CLOCK), lower.str.extract(WORDED).astype(float)
    days, a, b, c = (clock[part].str.replace(",", ".").astype(float) for part in ["days", *"abc"])
    short = a.notna() & c.isna() & clock.half.isna()
    if unit is None:
        of_day = (a[short] < 24).all() and lower[short].str.fullmatch("[0-9]{2}:[0-9]{2}").all()
        unit = "hours" if of_day and a.notna().any() else "minutes"
    a = a.where(clock.half.isna(), a % 12 + 12 * (clock.half == "p"))
    seconds = 86400 * days.fillna(0) + 3600 * a + 60 * b + c.fillna(0)
    seconds = seconds.mask(short, (a + b / 60) * max(SECONDS[unit], 60)) * np.where(
        clock.minus == "-", -1, 1
    )
    spelled = (worded * [86400, 3600, 60, 1]).sum(axis=1, min_count=1)
    return seconds.fillna(spelled) / SECONDS[unit], unit
