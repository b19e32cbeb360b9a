"""What a model has learned, as a field over the plane; and its losses, epoch by epoch."""

from collections.abc import Sequence

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.data import Dataset
from chalkplot.core.maths.geometry import Box, level_lines, winning_regions
from chalkplot.core.neural.activations import ACTIVATIONS
from chalkplot.ui.scene import Moving, Panel, Spec

from .axes import axis, plane, steps_axis
from .classes import class_dots
from .marks import area, line, wash
from .palette import BLUE, CLASS_COLOURS, INK, ORANGE, PAPER
from .trend import Series, trend

SIZE = 44
SHADES = (BLUE, PAPER, ORANGE)


def places(box: Box, size: int = SIZE) -> Floats:
    return box.grid(size).reshape(-1, 2)


def score_marks(box: Box, scores: Floats, width: float = 2.2) -> list[Spec]:
    """Log-odds (frames, SIZE²) at `places(box)` as colours, and the line where they are 0.

    A single frame's serve for every frame.
    """
    grid, maps = box.grid(SIZE), np.reshape(scores, (-1, SIZE, SIZE)).astype(float)
    borders = [level_lines(grid, own, [0]) for own in maps]
    return [
        wash(ACTIVATIONS["sigmoid"].value(maps), box, SHADES, 0.42),
        line(Moving(borders) if len(maps) > 1 else borders[0], INK, width),
    ]


def learned_marks(box: Box, outputs: Floats, classes: bool = True) -> list[Spec]:
    """outputs: (frames, SIZE², outputs), at `places(box)`."""
    grid, maps = box.grid(SIZE), outputs.reshape(len(outputs), SIZE, SIZE, -1).astype(float)
    if not classes:
        return [wash(0.5 + maps[..., 0] / 4, box, SHADES, 0.6)]
    if maps.shape[-1] == 1:
        return score_marks(box, outputs, 1.6)
    regions = zip(*(winning_regions(grid, own) for own in maps), strict=True)
    return [area(Moving(own), CLASS_COLOURS[k], 0.25) for k, own in enumerate(regions)]


def twin_panel(key: str, title: str, data: Dataset, box: Box, outputs: Floats) -> Panel:
    traces = [*learned_marks(box, outputs), *class_dots(data, size=6, named=False)]
    alt = f"{title}: the training points, and the class that the network gives to each place."
    return Panel(key, title, alt, plane(box, data.columns, equal=False), traces)


def loss_panel(
    epochs: Ints, series: Sequence[Series], title: str = "Loss", under: Sequence[Spec] = ()
) -> Panel:
    """A loss that has run away leaves by the top, so that the others can still be read."""
    values = np.array([one.values for one in series])
    top = 1.08 * min(values.max(), 4 * values[:, 0].min()) or 1
    across = steps_axis("Epoch", int(epochs[-1]))
    return trend("loss", title, epochs, across, axis("Loss", 0, top), series, under, runs_off=True)
