"""Bayes' theorem: a test in a crowd, two bell curves, and naive Bayes."""

from chalkplot.ui.lesson import Lesson

from .bells import BELLS
from .crowd import CROWD
from .naive import NAIVE

LESSON = Lesson(
    "Evidence does not speak alone. What you should believe after a test also depends on how "
    "common the thing was before it. Bayes' theorem puts the two together.",
    [CROWD, BELLS, NAIVE],
)
