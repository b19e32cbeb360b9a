"""Find totals and subtotals that no word marks, by their sums alone.

A row may equal a few others by chance. So rows count only if, together, they cover the table.
"""

from bisect import bisect_left

import numpy as np

from ...arrays import Flags, Floats

ROUNDING = 2e-4  # by which a sum may be off, as a share of itself
MAX_TRIED = 4  # columns, one by one, since a column of means or rates does not add up
LEAST_LONE_SUM = 100  # one column of smaller whole numbers adds up too easily


def nested_sums(values: Floats) -> Flags:
    """Which rows of `values` (rows, columns) sum up others, above them or below them."""
    values = np.nan_to_num(values)
    amounts = [c for c in values.T if c.min() >= 0 and len(np.unique(c)) > len(c) / 2]
    tries = [np.column_stack(amounts)] if len(amounts) > 1 else []
    tries += [c[:, None] for c in amounts if c.max() >= LEAST_LONE_SUM][:MAX_TRIED]
    for columns in tries:
        for step in (1, -1):
            rows = columns[::step]
            if (rows[0] >= rows[1:3].sum(axis=0) * (1 - ROUNDING)).all():
                for found in (_over_their_rows(rows), _level_by_level(rows)):
                    if found.any():
                        return found[::step]
    return np.zeros(len(values), bool)


def _equal(a: Floats, b: Floats) -> bool:
    return bool((np.abs(a - b) <= ROUNDING * a).all())


def _over_their_rows(rows: Floats) -> Flags:
    """Each sum stands just above its own rows, as in: North, its towns, South, its towns."""
    sums, several = np.zeros(len(rows), bool), 0
    free: list[int] = []  # the rows below that no sum has taken yet, the nearest last
    running, keys = [np.zeros(rows.shape[1])], [0.0]  # their running totals
    for i in reversed(range(len(rows))):
        k = bisect_left(keys, keys[-1] - rows[i].sum() * (1 + ROUNDING))
        lone = len(free) - k == 1
        if k < len(free) and rows[i].any() and _equal(rows[i], running[-1] - running[k]):
            sums[i], several = True, several + (not lone)
            del free[k:], running[k + 1 :], keys[k + 1 :]
        free.append(i)
        running.append(running[-1] + rows[i])
        keys.append(float(running[-1].sum()))
    enough = several > (1 if rows.shape[1] > 1 else 2) or (several == 2 and len(rows) > 7)
    return sums & (enough and bool(sums[free].all()))


def _level_by_level(rows: Floats) -> Flags:
    """The total, then all the regions, then all the towns. A few rows may be left over."""
    running, starts = rows.cumsum(axis=0), [1]
    keys = running.sum(axis=1)
    while starts[-1] < len(rows):
        last = int(np.abs(keys - keys[starts[-1] - 1] - keys[0]).argmin())
        if last <= starts[-1] or not _equal(rows[0], running[last] - running[starts[-1] - 1]):
            break
        starts.append(last + 1)
    sizes = np.diff(starts)
    covered = len(sizes) > 1 and starts[-1] >= 0.8 * len(rows) and (np.diff(sizes) > 0).all()
    return np.arange(len(rows)) < (starts[-2] if covered else 0)
