"""What the views of this lesson share."""

import numpy as np

from chalkplot.core import InputError
from chalkplot.core.data import Dataset
from chalkplot.ui.figures.palette import BLUE, ORANGE

LASSO, RIDGE = ORANGE, BLUE


def need_variety(data: Dataset, rows: int) -> None:
    if len(data.y) < rows:
        raise InputError(
            f"This view needs {rows} rows or more, and has {len(data.y)}. Choose other data."
        )
    if (data.y == data.y[0]).all():
        raise InputError(
            f"“{data.target}” is constant, so there is nothing to predict. Choose another target."
        )
    if not np.ptp(data.X, axis=0).any():
        raise InputError("Every chosen column is constant. Choose columns that vary.")
