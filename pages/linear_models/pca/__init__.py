"""Principal components: a line through a cloud, a real table, and digits rebuilt."""

from chalkplot.ui.lesson import Lesson

from .digits import REBUILD
from .line import LINE
from .table import REAL_TABLE

LESSON = Lesson(
    "Principal component analysis finds the directions in which the data varies most. Keep a few "
    "of them, and a wide table becomes a picture, and no other directions would lose less.",
    [LINE, REAL_TABLE, REBUILD],
)
