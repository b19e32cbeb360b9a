"""Losses: what each one makes of an outlier, and of a confident mistake."""

from chalkplot.ui.lesson import Lesson

from .cross_entropy import CROSS_ENTROPY
from .likelihood import LIKELIHOOD
from .outlier import OUTLIER

LESSON = Lesson(
    "A loss is the price of a wrong answer. A model learns by making it small, so the loss that "
    "you choose decides what the model cares about.",
    [OUTLIER, CROSS_ENTROPY, LIKELIHOOD],
)
