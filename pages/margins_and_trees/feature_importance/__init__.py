"""Feature importance: by impurity, by shuffling, and the traps in both."""

from chalkplot.ui.lesson import Lesson

from .impurity import IMPURITY
from .permutation import PERMUTATION
from .traps import TRAPS

LESSON = Lesson(
    "Which columns does a model rely on? There are several ways to measure that, and they can "
    "disagree. Each has a trap.",
    [IMPURITY, PERMUTATION, TRAPS],
)
