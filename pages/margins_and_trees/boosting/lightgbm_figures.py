"""Pictures of GOSS's sample, and of sparse columns moving into bundles."""

from collections.abc import Sequence

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.boosting.bundles import Placing
from chalkplot.core.maths.geometry import Box, box_around
from chalkplot.ui.figures.axes import blank, plane
from chalkplot.ui.figures.marks import area, boxes, dots, label, line, xy
from chalkplot.ui.figures.palette import CLASS_COLOURS, GREEN, GREY, INK, MISTAKE
from chalkplot.ui.scene import Moving, Panel

FLIGHT = 4  # frames that a column takes to reach its bundle


def sample_panel(X: Floats, weights: Floats, largest: Floats) -> Panel:
    """weights: (frames, n). `largest` (frames, n) marks the rows kept for their gradient."""
    weight = weights.max()
    traces = [
        dots(X, "silver", 3.5, name="left out"),
        dots(Moving([X[own] for own in largest]), MISTAKE, 6, name="large gradient"),
        dots(
            Moving([X[(w > 0) & ~own] for w, own in zip(weights, largest, strict=True)]),
            GREEN,
            float(min(3.6 * weight**0.5, 13)),
            "diamond",
            f"drawn, counts × {weight:.3g}",
            0.55,
        ),
    ]
    return Panel(
        "plane",
        "Rows",
        "The rows that GOSS keeps, draws and leaves out.",
        plane(box_around(X), ("x1", "x2")),
        traces,
    )


def bundle_panel(X: Ints, names: Sequence[str], plan: Sequence[Placing], bundles: int) -> Panel:
    """Frame t has moved t / FLIGHT columns. A cell takes its bundle's offset as it lands."""
    n, p = X.shape
    times, first = np.arange(p * FLIGHT + 1) / FLIGHT, p + 1

    def cells(x: Floats | float, rows: Ints) -> Floats:
        return (
            boxes(x - 0.46, x + 0.46, -rows - 0.44, -rows + 0.44) if len(rows) else np.empty((0, 2))
        )

    rows, columns = np.nonzero(X)
    every = np.r_[:p, first : first + bundles]
    traces = [
        line(boxes(every - 0.5, every + 0.5, 0.5 - n, 0.5), "silver", 1),
        label(xy(np.arange(p), 1.1 + 0.8 * (np.arange(p) % 2)), list(names), size=12),
        label(xy(first + (bundles - 1) / 2, 1.1), "Bundles", size=13),
        label(xy(columns, -rows), [str(v) for v in X[rows, columns]], GREY),
    ]
    lost: list[list[Floats]] = [[np.empty((0, 2))] for _ in times]
    for step, (column, bundle, offset, _) in enumerate(plan):
        own, way = np.flatnonzero(X[:, column]), (times - step).clip(0, 1)
        xs = column + way * (first + bundle - column)
        later = [
            (i, other.column) for i, other in enumerate(plan) if i > step and other.bundle == bundle
        ]
        covered = np.array(
            [min((i + 1 for i, j in later if X[row, j]), default=np.inf) for row in own]
        )
        shown = [own[covered > t] for t in times]
        for t, time in enumerate(times):
            lost[t].append(xy(np.full(len(own), column), -own)[covered <= time])
        colour = CLASS_COLOURS[column]
        traces += [
            area(cells(column, own), colour, 0.13),
            area(Moving([cells(x, r) for x, r in zip(xs, shown, strict=True)]), colour, 0.45),
            label(
                Moving([xy(np.full(len(r), x), -r) for x, r in zip(xs, shown, strict=True)]),
                Moving(
                    [
                        [str(v + offset * (w == 1)) for v in X[r, column]]
                        for w, r in zip(way, shown, strict=True)
                    ]
                ),
                INK,
            ),
        ]
    traces.append(dots(Moving([np.vstack(own) for own in lost]), MISTAKE, 17, "x", "lost"))
    alt = "A sparse table on the left, and the bundles that its columns move into on the right."
    return Panel(
        "cells",
        "An empty cell is 0",
        alt,
        blank(Box(-0.6, first + bundles - 0.4, 0.3 - n, 2.4)),
        traces,
    )
