"""Logistic regression: the probability field, Newton's method, and the coefficient table."""

from chalkplot.ui.lesson import Lesson

from .field import FIELD
from .newton import NEWTON
from .table import TABLE

LESSON = Lesson(
    "Logistic regression gives each point a score that rises steadily in one direction. An "
    "S-shaped curve turns the score into a probability.",
    [FIELD, NEWTON, TABLE],
)
