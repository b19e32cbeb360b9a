"""A table whose rows are encoded one at a time, each from the labels above it."""

from string import ascii_uppercase

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.maths.geometry import Box
from chalkplot.ui.figures.axes import blank
from chalkplot.ui.figures.marks import area, boxes, label, line, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, GREY, MISTAKE, ORANGE
from chalkplot.ui.scene import DragFrame, Moving, Panel


def statistics_panel(categories: Ints, y: Ints, leaky: Floats, ordered: Floats) -> Panel:
    n, rows = len(y), np.arange(len(y))
    peers = [rows[categories == own] for own in categories]

    def bands(frames: list[Ints], left: float, right: float) -> Moving:
        return Moving([boxes(np.full(len(r), left), right, -r - 0.45, -r + 0.45) for r in frames])

    def so_far(values: Floats) -> Moving:
        return Moving([[f"{v:.2f}" for v in values[: t + 1]] for t in rows])

    traces = [
        area(bands([rows[[t]] for t in rows], -0.5, 3.5), GREY, 0.18),
        area(bands(peers, 1.55, 2.45), MISTAKE, 0.22, "rows that leaky uses"),
        area(
            bands([own[own < t] for t, own in enumerate(peers)], 2.55, 3.45),
            GREEN,
            0.3,
            "that ordered uses",
        ),
        line(xy([-0.5, 3.5], 0.6), GREY, 1),
        label(xy(np.arange(4), 1.2), ["Category", "Label", "Leaky", "Ordered"], GREY),
        label(xy(0, -rows), [ascii_uppercase[k] for k in categories]),
        *(label(xy(1, -rows)[y == k], str(k), colour) for k, colour in enumerate((BLUE, ORANGE))),
        label(xy(2, -rows), so_far(leaky), MISTAKE),
        label(xy(3, -rows), so_far(ordered), GREEN),
    ]
    alt = "Each row's category and label, and the two numbers that stand for its category."
    return Panel(
        "rows", "", alt, blank(Box(-0.5, 3.5, 0.4 - n, 1.8)), traces, [DragFrame(0 * rows, -rows)]
    )
