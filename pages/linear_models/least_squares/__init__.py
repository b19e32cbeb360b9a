"""Least squares: a line and its squares, the same as a shadow in 3-D, ridge, and the table."""

from chalkplot.ui.lesson import Lesson

from .line import LINE
from .projection import PROJECTION
from .ridge import RIDGE
from .table import TABLE

LESSON = Lesson(
    "A line misses each point by some error. Draw a square on each error. Least squares is the "
    "line whose squares have the least area in all.",
    [LINE, PROJECTION, RIDGE, TABLE],
)
