"""A tree as a diagram, with its columns' names and thresholds. Rows that say yes go right."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.geometry import Box, segments
from chalkplot.ui.numbers import show
from chalkplot.ui.scene import Moving, Panel

from .axes import blank
from .bars import shortened
from .marks import area, boxes, label, layer, line, xy
from .palette import GREY, INK, ORANGE

NARROW = 12  # letters


class Drawing(NamedTuple):
    """One frame. Places are numbered as `core.models.trees.top_nodes` numbers them."""

    splits: Mapping[int, tuple[str, str]]  # two lines of text
    leaves: Mapping[int, tuple[str, str]]
    lit: int | None = None
    reached: int = 0  # the leaf whose way down is picked out


def question(nodes: Any, node: int, columns: Sequence[str], X: Floats) -> tuple[str, str]:
    j, threshold = nodes.feature[node], nodes.threshold[node]
    if ": " in columns[j] and np.isin(X[:, j], (0, 1)).all():
        name, level = columns[j].split(": ", 1)
        return shortened(name, 19), f"is {shortened(level, 12)}?"
    return shortened(columns[j], 19), f"> {show(threshold, '.4g')}?"


def _wrapped(name: str) -> str:
    """On two lines, if it is too long for a box in a row of four on a phone."""
    if len(name) <= NARROW:
        return name
    breaks = [
        i + 1 for i, c in enumerate(name) if c in " _" and len(name) - NARROW <= i + 1 <= NARROW
    ]
    cut = min(breaks, key=lambda i: abs(i - len(name) / 2), default=(len(name) + 1) // 2)
    return f"{name[:cut].rstrip()}\n{name[cut:]}"


def tree_panel(title: str, drawings: Sequence[Drawing], depth: int) -> Panel:
    """Eight leaves with long names do not fit in a row, so every other one then hangs lower."""
    crowded = any(
        k >= 8 and max(map(len, text)) > 6 for own in drawings for k, text in own.leaves.items()
    )
    drop = 0.8 * crowded

    def centres(places: Iterable[int], hang: float = drop) -> Floats:
        numbers = np.array(list(places), float)
        level = np.floor(np.log2(numbers))
        return xy((numbers + 0.5) / 2**level - 1, -level - hang * (level == 3) * (numbers % 2))

    def cards(places: Iterable[int]) -> Floats:
        (x, y), level = centres(places).T, -centres(places, 0)[:, 1]
        half = np.where(crowded & (level == 3), 0.088, np.minimum(0.2, 0.48 / 2**level))
        return boxes(x - half, x + half, y - 0.36, y + 0.36)

    def edges(places: Iterable[int]) -> Floats:
        children, rim = [k for k in places if k > 1], np.array([0, 0.36])
        bends = centres(children, 0) + rim
        starts = np.vstack([centres(k // 2 for k in children) - rim, bends])
        return segments(starts, np.vstack([bends, centres(children) + rim]))

    texts = [{**each.splits, **each.leaves} for each in drawings]
    words = [
        [f"{_wrapped(a) if k >= 4 else a}\n{b}".strip() for k, (a, b) in own.items()]
        for own in texts
    ]
    ways = [[each.reached >> k for k in range(each.reached.bit_length())] for each in drawings]
    traces = [
        *layer(
            "nodes",
            line(Moving([edges(own) for own in texts]), GREY, 1.3),
            area(Moving([cards(each.splits) for each in drawings]), GREY, 0.16),
            area(
                Moving([cards([each.lit] if each.lit else []) for each in drawings]), ORANGE, 0.45
            ),
            line(Moving([cards(each.leaves) for each in drawings]), GREY, 1),
        ),
        *layer(
            "way down",
            line(Moving([np.vstack([edges(own), cards(own)]) for own in ways]), INK, 2.5),
        ),
        *layer(
            "nodes",
            label(
                xy([0.24, 0.76], -0.42),
                Moving([["no", "yes"] if own.splits else ["", ""] for own in drawings]),
                GREY,
                size=12,
            ),
            label(Moving([centres(own) for own in texts]), Moving(words), INK, size=12),
        ),
    ]
    alt = f"{title}. Each box asks about one column, and rows that say yes go right."
    spare = 0.03 * crowded
    room = Box(-spare, 1 + spare, -depth - drop - 0.42, 0.42)
    return Panel("tree", title, alt, blank(room), traces)
