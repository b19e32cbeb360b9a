"""Mean, median, variance, covariance and correlation."""

from chalkplot.ui.lesson import Lesson

from .anscombe import ANSCOMBE
from .cloud import CLOUD
from .values import VALUES

LESSON = Lesson(
    "A few numbers can sum up a column: where its middle is, and how far its values spread. "
    "One more says how two columns move together.",
    [VALUES, CLOUD, ANSCOMBE],
)
