"""Activations: their shapes and slopes, softmax, and bends that add up to a curve."""

from chalkplot.ui.lesson import Lesson

from .hinges import HINGES
from .shapes import SHAPES
from .softmax import SOFTMAX

LESSON = Lesson(
    "An activation is the bend after each weighted sum. It lets a network draw curves, and its "
    "slope decides how well the network learns.",
    [SHAPES, SOFTMAX, HINGES],
)
