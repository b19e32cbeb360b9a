"""How much of the classes survives when a table is cut down to a few axes."""

import numpy as np
from sklearn.model_selection import StratifiedKFold

from ..arrays import Floats, Ints
from ..data.dataset import spread
from ..models.discriminant import LDA
from ..models.pca import PCA


def error_by_axes(X: Floats, y: Ints, finder: PCA | LDA, most: int) -> Floats:
    """The cross-validated error (most,) of LDA on the first 1, 2, ... axes that `finder` finds.

    The scaling and the axes come from each fold's training rows alone. NaN past the last axis.
    """
    mistakes = np.zeros(most)
    folds = StratifiedKFold(min(5, int(np.bincount(y).min())), shuffle=True, random_state=0)
    for train, test in folds.split(X, y):
        scaled = X / spread(X[train])
        places = finder.fit(scaled[train], y[train]).transform(scaled)
        mistakes[places.shape[1] :] = np.nan
        for k in range(1, min(most, places.shape[1]) + 1):
            model = LDA().fit(places[train, :k], y[train])
            mistakes[k - 1] += (model.predict(places[test, :k]) != y[test]).sum()
    return mistakes / len(y)
