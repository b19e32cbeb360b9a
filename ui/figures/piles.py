"""Histograms that grow, frame by frame, as simulated values arrive."""

import numpy as np

from chalkplot.core.arrays import Flags, Floats, Ints
from chalkplot.ui.scene import Moving, Spec

from .marks import area, boxes


def arrivals(total: int, frames: int = 70) -> Ints:
    """How many have arrived in each frame: one by one at first, then faster and faster."""
    return np.unique(np.geomspace(1, total, frames).round().astype(int))


def bars(edges: Floats, bottoms: Floats | float, tops: Floats) -> Floats:
    return boxes(edges[:-1], edges[1:] - 0.08 * np.diff(edges), bottoms, tops)


def piles(
    values: Floats,
    counts: Ints,
    edges: Floats,
    marked: Flags,
    styles: tuple[tuple[str, str], tuple[str, str]],
) -> tuple[list[Spec], float]:
    """The marked values and the others, stacked, with a colour and name each; and the tallest bar.

    Heights are shares of those that have arrived, or of 100 until that many have.
    """
    inside, low, high, tallest = values.clip(edges[0], edges[-1]), [], [], 0.0
    for count in counts:
        own, rest = (
            np.histogram(inside[:count][m[:count]], edges)[0] / max(count, 100)
            for m in (marked, ~marked)
        )
        low.append(bars(edges, 0, own))
        high.append(bars(edges, own, own + rest))
        tallest = max(tallest, float((own + rest).max()))
    marks = [
        area(Moving(part), colour, 0.75, name)
        for part, (colour, name) in zip((low, high), styles, strict=True)
    ]
    return marks, tallest
