"""The table that a regression is reported with: an unpenalised fit, in the columns' own units."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..data.dataset import count
from ..errors import InputError
from ..models.least_squares import LeastSquares
from ..models.logistic import LogisticRegression, odds_ratio
from ..notes import Note
from ..stats.coefficients import coefficient_table
from .columns import kind_of, listed, ordered_labels
from .models import MAX_CATEGORIES
from .study import Study

MAX_TERMS = 200
KIND = "coefficients"  # of its notes
INTERCEPT, RARE = "(intercept)", "(a rare value)"


@dataclass(frozen=True)
class Regression:
    """`table` has a row for each term, and the intercept first. Its columns are: term, column,
    reference, estimate, stderr, low, high, p, and for classes odds_ratio, odds_low, odds_high."""

    table: pd.DataFrame
    spreads: np.ndarray  # by term: a number's standard deviation, and 1 for a label
    notes: list[Note]


def regression_of(study: Study) -> Regression:
    """On all the rows in use, held out or not. A class is set against all the others."""
    X, y, notes = study.X, study.y, list[Note]()
    whole = X.notna().all(axis=1).to_numpy()
    gappy = X.isna().sum().sort_values(ascending=False).loc[lambda gaps: gaps > 0].index.tolist()
    X, y = X[whole], y[whole]
    if len(y) < len(study.features) + 3 and gappy:
        raise InputError(
            f"Only {count(len(y), 'row')} lack no number. Leave out {listed(gappy, 3)}, "
            "where most are missing."
        )
    if gappy:
        words = f"The coefficients leave out {count(int((~whole).sum()), 'row')} with a missing"
        words += f" number in {listed(gappy, 3)}, and rest on the other {len(y):,}."
        notes.append(Note(words, KIND, level="warning" if whole.mean() < 0.8 else "routine"))
    y = (y == study.positive).astype(int) if study.classify else y
    if study.classify:
        kept, one_sided = _without_one_sided_labels(X, y)
        if one_sided:
            words = f"No odds ratio can be given for {listed(one_sided, 4)}, whose rows are all of"
            words += f" one class. The coefficients leave them out: {int((~kept).sum()):,} in all."
            notes.append(Note(words, KIND, level="warning"))
            X, y = X[kept], y[kept]
    terms, design = _design(study, X)
    if design.shape[1] > min(MAX_TERMS, len(y) - 2):
        raise InputError(
            f"{design.shape[1]:,} terms are too many for a table of coefficients from "
            f"{len(y):,} rows. Leave some columns out."
        )
    if design.shape[1] == 0 or np.ptp(y) == 0:
        raise InputError("Nothing varies in the complete rows, so there are no coefficients.")
    with warnings.catch_warnings(action="ignore"):  # said below, with the columns' names
        fit = (LogisticRegression() if study.classify else LeastSquares()).fit(design, y)
        found = coefficient_table(fit)
    separated = getattr(fit, "separated_", False)  # it stopped anywhere on its way to infinity
    estimate = np.where(separated, np.nan, found.estimate)
    table = pd.DataFrame(terms, columns=["term", "column", "reference"]).assign(
        estimate=estimate,
        stderr=found.stderr,
        low=found.low,
        high=found.high,
        p=found.p_value,
    )
    if study.classify:
        ends = {"odds_ratio": estimate, "odds_low": found.low, "odds_high": found.high}
        table = table.assign(**{name: odds_ratio(values) for name, values in ends.items()})
    kind = "logistic regression" if study.classify else "least-squares fit"
    words = f"The coefficients are from a {kind} of their own, with no penalty, on {len(y):,} rows."
    notes.insert(0, Note(words, KIND))
    if fit.aliased_.any():
        names = listed(table["term"][1:][fit.aliased_].tolist(), 4)
        words = f"These follow from earlier terms, and have no coefficient: {names}."
        notes.append(Note(words, KIND))
    if separated:
        words = "Some columns separate the classes without a single mistake, so the coefficients"
        words += " grow without end and cannot be given. Leave such a column out, or join labels."
        notes.append(Note(words, "separated", level="warning"))
    if study.question.by_group or study.question.by_time:
        words = "The coefficients' intervals take the rows as independent. Rows that share a group,"
        words += " or follow each other in time, make them too narrow."
        notes.append(Note(words, KIND, level="warning"))
    spreads = np.where(table["reference"] == "", np.append(1, design.std(axis=0, ddof=1)), 1)
    return Regression(table, spreads, notes)


def _without_one_sided_labels(X: pd.DataFrame, y: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Such a label's coefficient is infinite, and its rows then tell nothing about the others.

    Gives the rows to keep, and those labels. If too little would be left, all rows are kept.
    """
    kept, labels = np.ones(len(y), bool), list[str]()
    names = [name for name in X if kind_of(X[name]) == "category"]
    for name in [n for n in names if X[n].nunique() <= MAX_CATEGORIES] * 2:
        rates = pd.Series(y[kept]).groupby(X[name][kept].to_numpy()).mean()
        pure = rates.index[rates % 1 == 0]
        kept &= ~X[name].isin(pure).to_numpy()
        labels += [f"{name} = {label}" for label in pure]
    enough = kept.mean() >= 0.5 and np.ptp(y[kept]) > 0
    return (kept, labels) if enough else (np.ones(len(y), bool), [])


def _design(study: Study, X: pd.DataFrame) -> tuple[list[tuple[str, str, str]], np.ndarray]:
    """Each label but a column's first gets a column of 0 and 1."""
    terms = [(INTERCEPT, "", "")]
    columns: list[np.ndarray] = [np.empty((len(X), 0))]
    for name in study.features:
        if (kind := kind_of(study.rows[name])) != "category":
            terms.append((f"{name} (a day)" if kind == "date" else name, name, ""))
            columns.append(X[name].to_numpy(float))
            continue
        common = X[name].value_counts().index[:MAX_CATEGORIES]
        codes, labels = ordered_labels(X[name].where(X[name].isin(common), RARE))
        first, *others = sorted(range(len(labels)), key=lambda k: labels[k] in (RARE, "(missing)"))
        terms += [(f"{name} = {labels[k]}", name, labels[first]) for k in others]
        if len(terms) > 10 * MAX_TERMS:
            raise InputError(
                "There are too many labels for a table of coefficients. Leave some out."
            )
        columns += [codes == k for k in others]
    return terms, np.column_stack(columns).astype(float)
