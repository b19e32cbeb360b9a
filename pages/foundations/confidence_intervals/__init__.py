"""Confidence intervals: a stream of them with a tally, and the bootstrap on a real column."""

from chalkplot.ui.lesson import Lesson

from .coverage import COVERAGE
from .resampling import BOOTSTRAP

LESSON = Lesson(
    "A sample gives only an estimate. A confidence interval is a range around it, made by a method "
    "that aims to hold the truth in, say, 95% of samples.",
    [COVERAGE, BOOTSTRAP],
)
