"""A network as columns of small maps, joined by lines as wide as their weights."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from chalkplot.core.arrays import Flags, Floats
from chalkplot.core.maths.geometry import Box, segments
from chalkplot.ui.figures.axes import blank
from chalkplot.ui.figures.learned import SHADES
from chalkplot.ui.figures.marks import boxes, dots, label, line, threads, tiles, xy
from chalkplot.ui.figures.palette import BLUE, GREY, INK, MISTAKE, ORANGE
from chalkplot.ui.scene import Moving, Panel

TILE = 20  # cells along a map's side


def network_panel(
    inputs: Sequence[str],
    outputs: Sequence[str],
    maps: Sequence[Floats],
    weights: Sequence[Floats],
    dead: Flags,
) -> Panel:
    """maps: for each column, inputs included, values (frames, TILE², units) from −1 to 1.

    weights: (frames, units, inputs) for each layer. dead: (frames, hidden units).
    """
    counts = [own.shape[-1] for own in maps]
    tall = max(*counts, 4) * 1.22
    wide = max(tall * 0.95, 1.9 * len(counts))
    xs = np.linspace(0.5, wide - 0.5, len(counts))
    columns = [xy(x, ((n - 1) / 2 - np.arange(n)) * 1.22) for x, n in zip(xs, counts, strict=True)]
    centres, side = np.vstack(columns), np.array([0.5, 0])
    wires = np.vstack(
        [
            segments(np.tile(a + side, (len(b), 1)), np.repeat(b - side, len(a), axis=0))
            for a, b in pairwise(columns)
        ]
    )
    flat = np.hstack([own.reshape(len(own), -1) for own in weights])
    widths = 5 * np.tanh(np.abs(flat) / 3.5) * (1 if max(counts) < 7 else 0.7)
    shares = 0.5 + np.concatenate(maps, axis=-1).transpose(0, 2, 1) / 2
    hidden = [f"Layer {i}, unit {j + 1}" for i, n in enumerate(counts[1:-1], 1) for j in range(n)]
    places = [Box(x - 0.5, x + 0.5, y - 0.5, y + 0.5) for x, y in centres]
    names = [*inputs, *hidden, *outputs]
    traces = [
        threads(wires, widths * (flat > 0), ORANGE, "positive weight"),
        threads(wires, widths * (flat < 0), BLUE, "negative"),
        tiles(shares.reshape(len(shares), -1, TILE, TILE), places, SHADES, "plane", names),
        line(boxes(*np.array(places).T), GREY, 1),
        label(columns[0] - side, list(inputs), INK, "middle left", 12),
        label(xy(xs[[0, -1]], tall / 2), ["in", "out"], GREY, "top center", 12),
    ]
    if dead.any():
        units = centres[counts[0] : -counts[-1]]
        traces.append(dots(Moving([units[own] for own in dead]), MISTAKE, 14, "x", "dead"))
    alt = f"A network with layers of {counts} units. Each unit is a small map of its output."
    room = Box(-0.15 * wide, wide + 0.05, -tall / 2, 0.58 * tall)
    return Panel("network", "Point at a unit", alt, blank(room, equal=True), traces)
