"""Gradient descent: a race, one update taken apart, SGD on real data, and a map of tunings."""

from chalkplot.ui.lesson import Lesson

from .map import MAP
from .race import RACE
from .sgd import SGD
from .update import UPDATE

LESSON = Lesson(
    "A model learns by walking downhill on its loss, one small step at a time. The gradient says "
    "which way is up, and the learning rate says how far to step. "
    "Optimizers differ in what they remember from earlier steps.",
    [RACE, UPDATE, SGD, MAP],
)
