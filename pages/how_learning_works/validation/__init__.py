"""Validation: three sets, k folds, and two leaks."""

from chalkplot.ui.lesson import Lesson

from .folds import K_FOLD
from .leakage import LEAKAGE
from .split import SPLIT

LESSON = Lesson(
    "A model tends to look too good on the rows that it learned from. To know how good it is, "
    "score it on rows that had no part in making it or choosing it.",
    [SPLIT, K_FOLD, LEAKAGE],
)
