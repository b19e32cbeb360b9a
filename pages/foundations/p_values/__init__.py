"""p-values: the null distribution, power, peeking, and a permutation test."""

from chalkplot.ui.lesson import Lesson

from .null import NULL
from .peeking import PEEKING
from .permutation import PERMUTATION
from .power import POWER

LESSON = Lesson(
    "Suppose that nothing is going on. That is the null hypothesis. The p-value is how often "
    "chance alone would then give a result at least as extreme as yours.",
    [NULL, POWER, PEEKING, PERMUTATION],
)
