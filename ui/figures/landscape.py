"""A loss as a landscape, in contours or in 3-D, and paths across it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.maths.geometry import Box, level_lines
from core.maths.surfaces import contour_heights, height_ranks

from ..scene import Growing, Handle, Panel, Spec
from .axes import axis, plane, space
from .marks import dots, each_point, field, line, xy
from .palette import PAPER

SILVER = "silver"
Height = Callable[[Floats], Floats]  # from points (..., 2) to heights (...)


class Trail(NamedTuple):
    points: Floats  # (steps + 1, 2)
    colour: str
    name: str = ""
    symbol: str = "circle"


def _trail_marks(trail: Trail, points: Floats, steps: Ints) -> list[Spec]:
    so_far, solid = Growing(points, steps + 1), points.shape[1] == 3
    marks = [
        line(so_far, trail.colour, 5 if solid else 1.8 if len(points) < 400 else 1, name=trail.name)
    ]
    if len(points) < 130 and not solid:
        marks.append(dots(so_far, trail.colour, 4))
    return [*marks, dots(each_point(points[steps]), trail.colour, 6 if solid else 12, trail.symbol)]


def contour_panel(
    height: Height,
    box: Box,
    trails: Sequence[Trail],
    steps: Ints,
    handles: Sequence[Handle] = (),
    titles: tuple[str, str] = ("x", "y"),
    over: Sequence[Spec] = (),
) -> Panel:
    """Frame t shows each trail up to `steps[t]`."""
    grid = box.grid(91)
    heights = height(grid)
    shading = np.sqrt(height_ranks(heights))
    traces = [
        field(shading, box, [PAPER, SILVER]) | {"zsmooth": "fast", "opacity": 0.55},
        line(level_lines(grid, heights, contour_heights(heights)), SILVER, 1),
        *(mark for trail in trails for mark in _trail_marks(trail, trail.points, steps)),
        *over,
    ]
    alt = "Contour lines of the loss, and the path that each optimizer has taken."
    return Panel("land", "Loss from above", alt, plane(box, titles), traces, handles)


def solid_panel(
    height: Height, title: str, box: Box, trails: Sequence[Trail], steps: Ints
) -> Panel:
    grid = box.grid(45)
    heights = height(grid)
    heights = np.where(np.abs(heights) < 1e30, heights, np.nan)
    low, high = np.nanmin(heights), np.nanmax(heights)
    lift = 0.01 * (high - low) or 0.01  # keeps a path from sinking into the surface
    surface = {
        "type": "surface",
        "x": grid[0, :, 0],
        "y": grid[:, 0, 1],
        "z": heights,
        "colorscale": [[0, "whitesmoke"], [1, "grey"]],
        "showscale": False,
        "opacity": 0.75,
        "lighting": {"ambient": 0.9, "diffuse": 0.3, "specular": 0},
    }
    traces = [surface]
    for trail in trails:
        points = xy(*trail.points.T, height(trail.points) + lift)
        flat = trail._replace(symbol=trail.symbol if "-" not in trail.symbol else "circle")
        traces += _trail_marks(flat, np.where(np.abs(points) < 1e30, points, np.nan), steps)
    across, deep = box.right - box.left, box.top - box.bottom
    layout = space(
        axis("x", box.left, box.right),
        axis("y", box.bottom, box.top),
        axis(title, low - lift, high + 2 * lift),
        (across, deep, 0.45 * across),
    )
    alt = "The loss as a surface in 3-D, and the path that each optimizer has taken."
    return Panel("solid", "Drag to turn", alt, layout, traces)
