"""What the views of this lesson share."""

from chalkplot.core import InputError
from chalkplot.core.arrays import Floats
from chalkplot.core.models import PCA
from chalkplot.ui.controls import Toggle

STANDARDISE = Toggle(
    "scale",
    "Standardise the columns",
    True,
    "Give each column mean 0 and variance 1.",
    resets=("points",),
)


def fitted(X: Floats) -> PCA:
    pca = PCA().fit(X)
    if pca.explained_variance_[0] == 0:
        raise InputError("All the rows are the same, so no direction varies. Use rows that differ.")
    return pca
