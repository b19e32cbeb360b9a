"""Things about a table that can make a model look better than it is."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..data.dataset import MAX_LEVELS
from ..data.roles import counts_rows
from ..evaluation.roc import auc
from .columns import Column, as_number, kind_of

TIMES = ("year", "time", "timestamp", "date", "period")


def too_many_copies(rows: pd.DataFrame, copies: int, columns: dict[str, Column]) -> bool:
    """Whether there are more identical rows than chance explains.

    Chance is measured by shuffling each column on its own. Where every column has only a few
    values, rows that agree in one tend to agree in the rest, and copies are natural.
    """
    if copies < max(5, 0.02 * len(rows)) or all(
        columns[c].distinct <= MAX_LEVELS for c in rows.columns
    ):
        return False
    rng = np.random.default_rng(0)
    shuffled = pd.DataFrame({name: rng.permutation(pd.factorize(rows[name])[0]) for name in rows})
    return bool(copies > 3 * shuffled.duplicated().sum() + 4)


def gives_away(values: pd.Series, y: Floats, classify: bool) -> bool:
    """Whether one column alone predicts the target almost without error."""
    if kind_of(values) == "category":
        groups = pd.factorize(values)[0] + 1
    else:
        ranks = as_number(values).rank()
        known, n = ranks.notna().to_numpy(), len(y)
        if known.mean() > 0.5 and ranks.nunique() > 1 and np.ptp(y[known]) > 0:
            if (
                not classify
                and abs(ranks[known].corr(pd.Series(y, ranks.index)[known].rank())) > 0.99
            ):
                return True
            if (
                classify
                and y.max() == 1
                and abs(auc(y[known], ranks[known].to_numpy()) - 0.5) > 0.497
            ):
                return True
        groups = np.ceil(ranks.fillna(0).to_numpy() / n * min(64, n // 8)).astype(int)
        if ranks.nunique() <= min(64, n // 8):
            groups = pd.factorize(ranks)[0] + 1
    # Predict each row from the other rows of its group.
    targets = np.eye(y.max() + 1)[y] if classify else y[:, None]
    sums = np.zeros((groups.max() + 1, targets.shape[1]))
    np.add.at(sums, groups, targets)
    others = np.bincount(groups)[groups, None] - 1
    guesses = np.where(others > 0, (sums[groups] - targets) / others.clip(1), targets.mean(axis=0))
    return bool(((guesses - targets) ** 2).mean() < 0.03 * targets.var(axis=0).mean())


def time_column(frame: pd.DataFrame) -> str | None:
    """A column of dates or years along which the rows run."""
    for name in frame:
        timely = str(name).lower().strip() in TIMES or (
            counts_rows(frame[name]) and frame[name].between(1500, 2200).all()
        )
        if kind_of(frame[name]) == "date" or (timely and kind_of(frame[name]) == "number"):
            steps = np.sign(np.diff(as_number(frame[name]).dropna()))
            if np.count_nonzero(steps) > 3 and abs(steps.sum()) > 0.9 * np.count_nonzero(steps):
                return str(name)
    return None


def neighbours_agree(y: Floats) -> bool:
    """Whether each row's target is much like that of the row before."""
    if len(y) < 30 or np.ptp(y[1:]) == 0 or np.ptp(y[:-1]) == 0:
        return False
    ranks = pd.Series(y).rank().to_numpy()
    return bool(np.corrcoef(ranks[1:], ranks[:-1])[0, 1] > 0.6)
