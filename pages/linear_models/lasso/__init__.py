"""The lasso, beside ridge."""

from chalkplot.ui.lesson import Lesson

from .budget import BUDGET
from .path import PATH
from .twins import TWINS

LESSON = Lesson(
    "The lasso fits a straight-line model on a budget: the sizes of its coefficients may only add "
    "up to so much. It spends nothing at all on some columns, and so it chooses among them.",
    [BUDGET, PATH, TWINS],
)
