"""Notice a target that was worked out from other columns, as a total or a ratio is."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from ..arrays import Floats

MAX_TERMS = 40
MAX_TO_MULTIPLY = 12  # with more columns, their products in pairs are too many to try
Terms = dict[tuple[str, ...], Floats]  # each under the names of the columns that it is made of


def formula_columns(numbers: pd.DataFrame, y: Floats) -> list[str]:
    """The columns of which y (n,) is a formula, if it is one.

    Weighted sums, products of powers, and sums of products are tried. The target may be rounded,
    and a few of its cells may be mistyped.
    """
    numbers = numbers.loc[:, numbers.notna().mean() > 0.5]
    if (whole := numbers.notna().all(axis=1).to_numpy()).sum() >= 30:
        numbers, y = numbers[whole], y[whole]
    numbers = numbers.fillna(numbers.median())
    for terms, target, rounding in _forms(numbers, y):
        if used := _exact_terms(terms, target, rounding):
            return [name for name in map(str, numbers) if any(name in term for term in used)]
    return []


def _forms(numbers: pd.DataFrame, y: Floats) -> Iterator[tuple[Terms, Floats, Floats]]:
    """Terms that might add up to a target, and how far rounding may have moved each row's."""
    step = next((10.0**-d for d in range(7) if np.allclose(y, y.round(d), 0, 1e-9)), 0)
    plain: Terms = {(str(name),): numbers[name].to_numpy(float) for name in numbers}
    rounding = np.full(len(y), step / 2)
    yield plain, y, rounding
    if (up := y > 0).mean() > 0.5:
        logs = {term: np.log(x[up]) for term, x in plain.items() if (x[up] > 0).all()}
        yield logs, np.log(y[up]), rounding[up] / y[up]
    if len(plain) <= MAX_TO_MULTIPLY:
        pairs = combinations_with_replacement(plain, 2)
        yield plain | {a + b: plain[a] * plain[b] for a, b in pairs}, y, rounding


def _exact_terms(terms: Terms, y: Floats, rounding: Floats) -> list[tuple[str, ...]]:
    if not terms or len(y) < 8:
        return []
    X = np.column_stack(list(terms.values()))
    used, misses = _fewest_terms(X, y)
    if len(y) >= 30 and not _exact(y, misses, rounding):  # try without the worst twentieth
        kept = np.abs(misses) <= np.quantile(np.abs(misses), 0.95)
        X, y, rounding = X[kept], y[kept], rounding[kept]
        used, misses = _fewest_terms(X, y)
    if not _exact(y, misses, rounding):
        return []
    for j in list(used):  # an early choice may only have stood in for later ones
        others = [k for k in used if k != j]
        A = np.column_stack([np.ones(len(y)), X[:, others] / X[:, others].std(axis=0)])
        if (y - A @ np.linalg.lstsq(A, y)[0]).var() <= 1.5 * misses.var() + 1e-14 * y.var():
            used = others
    return [list(terms)[j] for j in used]


def _exact(y: Floats, misses: Floats, rounding: Floats) -> bool:
    rounded = (np.abs(misses) <= 1.5 * rounding).all()
    return bool(misses.var() < (5e-3 if rounded else 1e-5) * y.var())


def _fewest_terms(X: Floats, y: Floats) -> tuple[list[int], Floats]:
    """Forward selection: take the term that explains most of what is left, while that helps."""
    rest, misses, used = X - X.mean(axis=0), y - y.mean(), list[int]()
    least = 1e-12 * (X**2).sum(axis=0)
    while len(used) < min(MAX_TERMS, len(y) // 3) and misses.var() > 1e-16 * y.var():
        sizes = (rest**2).sum(axis=0)
        gains = (misses @ rest) ** 2 / np.where(sizes > least, sizes, np.inf)
        if gains.max() <= 4 * misses.var():  # what noise alone would give
            break
        used.append(j := int(gains.argmax()))
        unit = rest[:, j] / np.sqrt(sizes[j])
        misses, rest = misses - unit * (unit @ misses), rest - np.outer(unit, unit @ rest)
    return used, misses
