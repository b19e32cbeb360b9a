"""What the views of this lesson share."""

from collections.abc import Sequence

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.geometry import Box, segments
from chalkplot.core.maths.slopes import penguins
from chalkplot.ui.figures.axes import plane
from chalkplot.ui.figures.marks import dots, guide, layer, line, xy
from chalkplot.ui.figures.palette import BLUE, INK, MISTAKE
from chalkplot.ui.scene import Handle, Moving, Panel

LOSS_MEANS = "How bad the line is: the mean of its squared misses."
CREDIT = "Thirty penguins, measured by Kristen Gorman and Palmer Station LTER."


def line_panel(w: Floats, through: tuple[float, float], handles: Sequence[Handle] = ()) -> Panel:
    """The penguins, and a line through one place with the slope `w` (1,) or (frames,)."""
    (x, y), ends = penguins(), np.array([16.5, 24])
    lines = [xy(ends, through[1] + own * (ends - through[0])) for own in w]
    gaps = [segments(xy(x, y), xy(x, through[1] + own * (x - through[0]))) for own in w]
    traces = [
        *layer("start", guide(lines[0])),
        line(Moving(gaps) if len(w) > 1 else gaps[0], MISTAKE, 1, name="misses", opacity=0.7),
        *layer("penguins", dots(xy(x, y), BLUE, 7)),
        *layer("line", line(Moving(lines) if len(w) > 1 else lines[0], INK, 2.5)),
    ]
    layout = plane(Box(16.5, 24, 1.5, 7.5), ("Flipper length, cm", "Body mass, kg"), equal=False)
    alt = "Penguins' masses against their flipper lengths, a line, and how far it misses each."
    return Panel("fit", "The line", alt, layout, traces, handles)
