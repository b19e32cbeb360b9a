"""Slopes, derivatives and gradients."""

from chalkplot.ui.lesson import Lesson

from .curve import CURVE
from .downhill import DOWNHILL
from .gradient import GRADIENT

LESSON = Lesson(
    "A slope says how fast one thing changes when you nudge another. Many models learn by "
    "measuring the slope of their error, and stepping downhill.",
    [CURVE, DOWNHILL, GRADIENT],
)
