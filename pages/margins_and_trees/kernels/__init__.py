"""Kernels: a lift into 3-D, curved boundaries, one prediction taken apart, and C against gamma."""

from chalkplot.ui.lesson import Lesson

from .boundary import BOUNDARY
from .lift import LIFT
from .map import MAP
from .sum import SUM

LESSON = Lesson(
    "Classes that no line can part may be easy to part in more dimensions. A kernel lets a "
    "support vector machine work there without ever going there.",
    [LIFT, BOUNDARY, SUM, MAP],
)
