"""Decision trees: one split, growing, and pruning."""

from chalkplot.ui.lesson import Lesson

from .grow import GROW
from .prune import PRUNE
from .split import SPLIT

LESSON = Lesson(
    "A decision tree sorts rows by asking yes-or-no questions, each about one column. It picks "
    "the question that best unmixes the rows, and then does the same on each side.",
    [SPLIT, GROW, PRUNE],
)
