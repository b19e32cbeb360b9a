"""Many trees: bagging, the random forest and AdaBoost."""

from chalkplot.ui.lesson import Lesson

from .adaboost import ADABOOST
from .bagging import BAGGING
from .forest import FOREST

LESSON = Lesson(
    "One tree is jumpy: change a few rows, and it changes its mind. Grow many that differ, and "
    "let them vote. Where they make different mistakes, the vote can put them right.",
    [BAGGING, FOREST, ADABOOST],
)
