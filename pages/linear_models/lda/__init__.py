"""Discriminant analysis: boundaries, sphering, and the projection beside PCA's."""

from chalkplot.ui.lesson import Lesson

from .boundaries import BOUNDARIES
from .projection import PROJECTION
from .sphering import SPHERING

LESSON = Lesson(
    "Discriminant analysis fits a bell curve to each class, and gives a point to the likeliest "
    "one. LDA makes the classes share one shape, so its borders are straight. "
    "QDA gives each its own, so they curve.",
    [BOUNDARIES, SPHERING, PROJECTION],
)
