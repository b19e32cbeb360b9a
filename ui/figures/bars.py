"""Bars with a name each, and a matrix of shaded cells."""

from collections.abc import Sequence

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.geometry import Box, segments
from chalkplot.ui.scene import Panel, Spec

from .axes import axis, axis_around, chart
from .marks import area, boxes, field, label, line, xy
from .palette import BLUE, INK


def shortened(name: str, most: int = 28) -> str:
    name = " ".join(name.split())
    return name if len(name) <= most else f"{name[: most // 2]}…{name[len(name) - most // 2 + 1 :]}"


def name_axis(names: Sequence[str], title: str = "") -> Spec:
    """Name i stands at -i, so the first is at the top."""
    ticks = {-i: shortened(name) for i, name in enumerate(names)}
    return axis(title, 0.4 - len(names), 0.6, ticks=ticks) | {"fixedrange": True}


def bar_panel(
    key: str,
    title: str,
    names: Sequence[str],
    values: Floats,
    across: str,
    errors: Floats | None = None,
    colours: Sequence[str] = (),
) -> Panel:
    """With `errors`, a whisker reaches that far to each side of a bar's end."""
    rows, reach = -np.arange(len(names)), np.zeros(len(names)) if errors is None else errors
    outlines = boxes(0, values, rows - 0.33, rows + 0.33)
    parts = zip(np.split(outlines, len(colours) or 1), colours or [BLUE], strict=True)
    traces = [area(own, colour, 0.75) for own, colour in parts]
    if errors is not None:
        traces.append(line(segments(xy(values - errors, rows), xy(values + errors, rows)), INK))
    x = axis_around(across, np.concatenate([[0], values - reach, values + reach]), 0.04)
    return Panel(
        key,
        title,
        f"{title}: {across} for each of {len(names)} names.",
        chart(x, name_axis(names)),
        traces,
    )


def cell_panel(
    title: str,
    names: Sequence[str],
    shading: Floats,
    texts: Sequence[str],
    shades: Sequence[str],
    low: float,
    titles: tuple[str, str] = ("", ""),
) -> Panel:
    """`shading` (K, K) runs from `low` to 1. `texts` go row by row, and are shown if they fit."""
    K = len(names)
    traces = [
        field(shading[::-1], Box(-0.5, K - 0.5, 0.5 - K, 0.5), shades, (low, 1)) | {"opacity": 0.65}
    ]
    if K <= 14:
        rows, columns = np.divmod(np.arange(K * K), K)
        traces.append(label(xy(columns, -rows), list(texts), size=20 if K < 5 else 12))
    ticks = {i: shortened(name, 16) for i, name in enumerate(names)}
    tilt = {"tickangle": 0 if sum(map(len, ticks.values())) < 40 else -40, "automargin": True}
    across = axis(titles[0], -0.5, K - 0.5, ticks=ticks) | tilt
    layout = chart(across, name_axis(names, titles[1]) | {"range": [0.5 - K, 0.5]}, equal=K < 5)
    return Panel(
        "cells", title, f"{title}, with a row and a column for each of {K} names.", layout, traces
    )
