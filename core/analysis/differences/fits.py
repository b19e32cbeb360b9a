"""Linear and logistic fits from sums over cells.

statsmodels needs a dense column for each group, which is too slow and large for a million rows.
The exported script and the tests make the same fits with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from scipy.special import expit

from ...arrays import Floats
from .samples import Sample

MAX_STEPS = 50


@dataclass(frozen=True)
class Term:
    """`size` columns of a design. Each row has its value in the column of its code, and else 0."""

    codes: Any = 0
    size: int = 1
    values: Any = 1.0

    def __mul__(self, other: "Term") -> "Term":
        codes = self.codes * other.size + other.codes if other.size > 1 else self.codes
        codes = codes if self.size > 1 else other.codes
        return Term(codes, self.size * other.size, self.values * other.values)

    def sums(self, weights: Floats) -> Floats:
        own = weights * self.values if np.ndim(self.values) else weights
        return np.bincount(self.codes, own, self.size) if self.size > 1 else own.sum(keepdims=True)


class Design:
    """A constant, and then the terms. A column that the earlier ones add up to is not `kept`."""

    def __init__(self, rows: int, terms: Sequence[Term]) -> None:
        self.terms = [Term(), *terms]
        ends = np.cumsum([term.size for term in self.terms])
        self.spans = [slice(e - term.size, e) for term, e in zip(self.terms, ends, strict=True)]
        left = self.gram(np.ones(rows))
        least, self.kept = 1e-9 * left.diagonal(), np.zeros(len(left), bool)
        for j in range(len(left)):
            if left[j, j] > least[j]:
                self.kept[j] = True
                left[j:, j:] -= np.outer(left[j:, j], left[j, j:] / left[j, j])

    def gram(self, weights: Floats) -> Floats:
        """XᵀWX."""
        gram = np.zeros((self.spans[-1].stop,) * 2)
        parts = zip(self.terms, self.spans, strict=True)
        for (a, rows), (b, columns) in combinations_with_replacement(parts, 2):
            if a is b:
                gram[rows, rows] = np.diag(a.sums(weights * a.values))
            else:
                gram[rows, columns] = (a * b).sums(weights).reshape(a.size, b.size)
                gram[columns, rows] = gram[rows, columns].T
        return gram

    def inverse(self, weights: Floats) -> Floats:
        gram, kept = self.gram(weights), np.ix_(self.kept, self.kept)
        inverse = np.zeros_like(gram)
        inverse[kept] = np.linalg.pinv(gram[kept], rcond=1e-15, hermitian=True)
        return inverse

    def sums(self, weights: Floats) -> Floats:
        """Xᵀw."""
        return np.concatenate([term.sums(weights) for term in self.terms])

    def times(self, coefficients: Floats) -> Any:
        """Xβ."""
        parts = zip(self.terms, self.spans, strict=True)
        return sum(coefficients[span][term.codes] * term.values for term, span in parts)

    def df(self, term: int) -> int:
        return int(self.kept[self.spans[term]].sum())


@dataclass(frozen=True)
class Fit:
    design: Design
    coefficients: Floats
    covariance: Floats
    loss: float  # the sum of squared errors, or the deviance
    df: int  # n less the columns that are kept

    def wald(self, term: int) -> float:
        """Chi-squared, for all of a term's coefficients being 0. The constant is term 0."""
        own = np.r_[self.design.spans[term]][self.design.kept[self.design.spans[term]]]
        inverse = np.linalg.pinv(self.covariance[np.ix_(own, own)], hermitian=True)
        return float(self.coefficients[own] @ inverse @ self.coefficients[own])

    def error(self, gradient: Floats) -> float:
        """The standard error of a function of the coefficients, from its gradient."""
        return float(np.sqrt(max(gradient @ self.covariance @ gradient, 0)))


def standardised(own: Sample) -> Term:
    return Term(values=(own.values - own.mean) / np.sqrt(own.variance))


def least_squares(y: Sample, terms: Sequence[Term]) -> Fit:
    design, w = Design(len(y.values), terms), y.weights
    inverse, centred = design.inverse(w), y.values - y.mean
    coefficients = inverse @ design.sums(w * centred)
    misses, df = centred - design.times(coefficients), y.n - int(design.kept.sum())
    coefficients[0] += y.mean
    loss = w @ misses**2
    if y.sampled:
        covariance = inverse @ design.gram((w * misses) ** 2) @ inverse * y.n / df
    else:
        covariance = inverse * loss / df
    return Fit(design, coefficients, covariance, loss, df)


def logistic(y: Sample, squares: Floats, terms: Sequence[Term]) -> Fit:
    """By Newton's method. A row may stand for many, with `squares` their squared weights' sum."""
    design, w, sign = Design(len(y.values), terms), y.weights, 2 * y.values - 1

    def at(coefficients: Floats) -> tuple[Floats, float]:
        """The probability of each row's own class, and the deviance."""
        own = expit(sign * design.times(coefficients)).clip(1e-300, 1 - 1e-13)
        return own, float(-2 * w @ np.log(own))

    coefficients = np.zeros(len(design.kept))
    own, loss = at(coefficients)
    for _ in range(MAX_STEPS):
        inverse, pulls = design.inverse(w * own * (1 - own)), design.sums(w * sign * (1 - own))
        step = inverse @ pulls
        if pulls @ step < 1e-12 * w.sum():  # the deviance would fall by about this
            break
        while (tried := at(coefficients + step))[1] > loss * (1 + 1e-12):
            step /= 2
        coefficients, (own, loss) = coefficients + step, tried
    if y.sampled:
        inverse = inverse @ design.gram(squares * (1 - own) ** 2) @ inverse
    return Fit(design, coefficients, inverse, loss, y.n - int(design.kept.sum()))
