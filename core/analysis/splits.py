"""Part rows into training and held-out rows, and the training rows into folds.

`labels` keeps the classes' shares alike on each side. `groups` keeps a group on one side.
`timed` rows are in order, and a model is only ever tested on later ones.
"""

from typing import Any, TypeAlias

import numpy as np
from sklearn.model_selection import (
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    train_test_split,
)

from ..arrays import Ints
from ..errors import InputError

Fold: TypeAlias = tuple[Ints, Ints]
FOLDS = 5


def hold_out(
    n: int, labels: Ints | None, groups: Ints | None, timed: bool, share: float, seed: int
) -> Fold:
    if groups is not None and len(np.unique(groups)) < FOLDS:
        raise InputError(f"A split by group needs {FOLDS} or more groups. Choose another column.")
    try:
        if groups is not None:
            train, test = next(
                GroupShuffleSplit(1, test_size=share, random_state=seed).split(
                    groups, groups=groups
                )
            )
        elif timed:
            train, test = train_test_split(np.arange(n), test_size=share, shuffle=False)
        else:
            train, test = train_test_split(
                np.arange(n), test_size=share, stratify=labels, random_state=seed
            )
    except ValueError:
        train = test = np.arange(0)
    if len(train) <= FOLDS or len(test) < 2:
        raise InputError(
            f"A test size of {share:g} leaves too few of the {n:,} rows on one side. "
            "Choose another."
        )
    return train, test


def splitter(labels: Ints | None, groups: Ints | None, timed: bool, seed: int) -> Any:
    """The scikit-learn object that makes the folds."""
    if groups is not None:
        return GroupKFold(max(min(FOLDS, len(np.unique(groups))), 2))
    if timed:
        return TimeSeriesSplit(FOLDS)
    if labels is None:
        return KFold(FOLDS, shuffle=True, random_state=seed)
    return StratifiedKFold(
        int(np.clip(np.bincount(labels).min(), 2, FOLDS)), shuffle=True, random_state=seed
    )


def folds_of(
    n: int, labels: Ints | None, groups: Ints | None, timed: bool, seed: int
) -> list[Fold]:
    try:
        return list(splitter(labels, groups, timed, seed).split(np.zeros(n), labels, groups))
    except ValueError:
        raise InputError(
            "Too few rows or groups are left to cross-validate. Hold out fewer."
        ) from None
