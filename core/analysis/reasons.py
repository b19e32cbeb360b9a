"""Why one row got its prediction: Shapley values, which add up to it from a typical one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from .columns import model_inputs
from .effects import outcome_of
from .explain import Explanation

BACKGROUND = 48  # training rows that stand for "not knowing" a column
MAX_PLAYERS = 20  # any further columns count as one
REST = "(the other columns)"


@dataclass(frozen=True)
class Reasons:
    """`typical` plus the sum of `contributions` is `prediction`."""

    typical: float  # the mean prediction for the background rows
    contributions: pd.Series  # by column, the largest first
    prediction: float


def usual_row(found: Explanation) -> int:
    """The index of the worst mistake, or else of the first held-out row."""
    study = found.study
    return int(study.rows.index[study.test[[*found.worst(1), 0][0]]])


def background_of(found: Explanation) -> Floats:
    """Prepared training rows, spread evenly from the lowest prediction to the highest."""
    X = found.X_train[np.random.default_rng(0).permutation(len(found.X_train))[:1000]]
    order, size = (
        np.argsort(outcome_of(found, X, scored=True), kind="stable"),
        min(BACKGROUND, len(X)),
    )
    return X[order[((np.arange(size) + 0.5) * len(X) / size).astype(int)]]


def reasons_for(
    found: Explanation, row: pd.DataFrame, background: Floats, ranked: Sequence[str] = ()
) -> Reasons:
    """`row` is one row of the table. `ranked` names the columns, the most important first.

    Each background row is turned into this one a column at a time, in a random order and in its
    reverse. A column's contribution is the mean change that its turn makes.
    """
    features = found.study.features
    names = list(ranked or features)[:MAX_PLAYERS]
    players = names + [REST] * (len(features) > len(names))
    owners = np.array(
        [names.index(own) if own in names else len(names) for own, _ in found.encoded()]
    )
    x = found.steps.transform(model_inputs(row, features))[0]
    rng, m = np.random.default_rng(0), len(players)
    turns = np.array([rng.permutation(m) for _ in background])  # when each player's turn comes
    turns, starts = np.vstack([turns, m - 1 - turns]), np.vstack([background, background])
    taken = turns[:, None, owners] < np.arange(m + 1)[:, None]  # (orders, m + 1, prepared columns)
    walks = np.where(taken, x, starts[:, None]).reshape(-1, len(x))
    said = outcome_of(found, walks, scored=True).reshape(len(turns), m + 1)
    changes = np.take_along_axis(np.diff(said, axis=1), turns, axis=1).mean(axis=0)
    contributions = pd.Series(changes, players).sort_values(key=abs, ascending=False, kind="stable")
    return Reasons(float(said[:, 0].mean()), contributions, float(said[0, -1]))
