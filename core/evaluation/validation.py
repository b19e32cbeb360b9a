"""Held-out rows: dealing them into folds, choosing by them, and two ways to spoil them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from ..arrays import Flags, Floats, Ints
from ..data.dataset import spread
from ..errors import InputError
from ..models.neighbours import vote

COLUMNS, TELLING = 30, 0.22  # in `contest`: how many columns, and how far each shifts by class


def deal_folds(y: Ints, k: int, seed: int = 0) -> Ints:
    """Each row's fold (n,). Classes are dealt evenly, unless one has too few rows for that."""
    if len(y) < k:
        raise InputError(f"{k} folds need {k} rows, and the data has {len(y)}. Choose fewer folds.")
    even = np.unique(y, return_counts=True)[1].min() >= k
    folds = np.empty(len(y), int)
    dealer = (StratifiedKFold if even else KFold)(k, shuffle=True, random_state=seed)
    for fold, (_, held) in enumerate(dealer.split(y, y)):
        folds[held] = fold
    return folds


def scaled_vote(X: Floats, y: Ints, neighbours: int, classes: int) -> Callable[[Floats], Floats]:
    """A model that gives each class's share of the vote. It learns its scaling from X alone."""
    units = spread(X)
    return lambda places: vote(X / units, y, places / units, neighbours, classes)


def right_when_held_out(X: Floats, y: Ints, folds: Ints, neighbours: int) -> Flags:
    """Whether each row (n,) is classed rightly by its nearest neighbours in the other folds."""
    right = np.empty(len(y), bool)
    for held in folds == np.unique(folds)[:, None]:
        votes = scaled_vote(X[~held], y[~held], neighbours, y.max() + 1)(X[held])
        right[held] = votes.argmax(axis=1) == y[held]
    return right


def standard_error(share: Floats, n: int) -> Floats:
    """About how far luck moves a share that is measured on n rows."""
    return np.sqrt(share * (1 - share) / n)


def centroid_rule(X: Floats, y: Ints) -> tuple[Floats, Floats]:
    """The step (p,) from class 0's mean to class 1's, and the place (p,) halfway between them."""
    low, high = X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
    return high - low, (low + high) / 2


@dataclass(frozen=True)
class Contest:
    """Whether each candidate gets each row right: (candidates, rows)."""

    training: Flags
    validation: Flags
    test: Flags

    @property
    def leaders(self) -> Ints:
        """After each try, the candidate with the best validation score so far."""
        scores = self.validation.mean(axis=1)
        return np.searchsorted(best := np.maximum.accumulate(scores), best)


def contest(sizes: tuple[int, int, int], candidates: int, rng: np.random.Generator) -> Contest:
    """Made-up rows in three sets. Each candidate is a centroid rule on half of the columns."""
    labels = [np.arange(size) % 2 for size in sizes]
    sets = [rng.standard_normal((len(y), COLUMNS)) + TELLING * y[:, None] for y in labels]
    step, middle = centroid_rule(sets[0], labels[0])
    weights = step * (rng.random((candidates, COLUMNS)) < 0.5)
    return Contest(
        *((weights @ (X - middle).T > 0) == y for X, y in zip(sets, labels, strict=True))
    )


def winners_scores(
    sizes: tuple[int, int, int], candidates: int, rng: np.random.Generator, repeats: int = 100
) -> Floats:
    """The leader's validation and test accuracy (2, candidates), as means over many contests."""
    runs = (contest(sizes, candidates, rng) for _ in range(repeats))
    scores = [
        [part.mean(axis=1)[run.leaders] for part in (run.validation, run.test)] for run in runs
    ]
    return np.mean(scores, axis=0)


def coin_flips(n: int, columns: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
    """Noise (n, columns), and labels (n,) that have nothing to do with it."""
    return rng.standard_normal((n, columns)), rng.permutation(n) % 2


def with_copies(X: Floats, y: Ints, copies: int, folds: Ints) -> tuple[float, float]:
    """Copy the first rows. Accuracy when copies are dealt anywhere, and when kept with their rows.

    `folds` (2n,) has a fold for each row, and then one for each possible copy.
    """
    rows = np.append(np.arange(len(y)), np.arange(copies))
    leaky, honest = (
        float(right_when_held_out(X[rows], y[rows], dealt, 1).mean())
        for dealt in (folds[: len(rows)], folds[rows])
    )
    return leaky, honest


def best_columns(X: Floats, y: Ints, keep: int) -> Ints:
    """The columns in which the two classes' means are furthest apart."""
    return np.argsort(-np.abs(centroid_rule(X, y)[0]))[:keep]


def with_selection(X: Floats, y: Ints, keep: int, folds: Ints) -> tuple[float, float]:
    """Accuracy when the columns are chosen once from all the rows, and when afresh in each fold."""
    right, chosen_first = np.empty((2, len(y))), best_columns(X, y, keep)
    for held in folds == np.unique(folds)[:, None]:
        for way, columns in enumerate([chosen_first, best_columns(X[~held], y[~held], keep)]):
            own = X[:, columns]
            step, middle = centroid_rule(own[~held], y[~held])
            right[way, held] = ((own[held] - middle) @ step > 0) == y[held]
    return float(right[0].mean()), float(right[1].mean())
