"""What the views of this lesson share."""

from typing import Any

import numpy as np

from chalkplot.core.arrays import Flags, Floats, Ints
from chalkplot.core.data.plane import Measured
from chalkplot.core.maths.geometry import segments
from chalkplot.core.models.trees import cells
from chalkplot.ui.figures.marks import area, boxes, layer, line
from chalkplot.ui.figures.palette import CLASS_COLOURS, INK
from chalkplot.ui.picker import Picker
from chalkplot.ui.scene import Moving, Spec

SHAPES = ("quarters", "overlap", "cigars", "moons", "circles")
CLASSES = Picker("penguins", SHAPES, "classes", "two", most_rows=150, most_classes=3)


def leaf_flags(ends: Ints, asks: Flags) -> Flags:
    """Which nodes (m, nodes) are leaves of each smaller tree."""
    return (ends == np.arange(ends.shape[1])) & ~asks


def cut_lines(cuts: Floats, asks: Flags, colour: str = INK, width: float = 1.8) -> Spec:
    return line(Moving([segments(cuts[own, ::2], cuts[own, 1::2]) for own in asks]), colour, width)


def class_regions(nodes: Any, data: Measured, said: Ints, leaves: Flags, asks: Flags) -> list[Spec]:
    parts, cuts = cells(nodes, data.box)
    tints = [
        area(Moving([boxes(*parts[own & (said == k)].T) for own in leaves]), CLASS_COLOURS[k], 0.14)
        for k in range(len(data.classes))
    ]
    return [*layer("regions", *tints), *layer("cuts", cut_lines(cuts, asks, width=1.4))]
