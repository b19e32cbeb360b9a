"""Curves along the bar's own axis, with a cursor at the present frame that can be dragged."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.ui.scene import DragFrame, Panel, Spec, nearest

from .axes import axis, chart
from .marks import cursor, dots, each_point, held_in_view, line, xy
from .palette import INK


class Series(NamedTuple):
    values: Floats  # (frames,)
    colour: str = INK
    name: str = ""
    dash: str = "solid"
    symbol: str = "circle"


def trend(
    key: str,
    title: str,
    x: Floats,
    across: Spec,
    up: Spec,
    series: Sequence[Series],
    under: Sequence[Spec] = (),
    over: Sequence[Spec] = (),
    runs_off: bool = False,
) -> Panel:
    """`runs_off` is for curves that may grow too far for an axis on which the rest can be read."""
    low, high = (10.0**end if up["type"] == "log" else end for end in up["range"])
    traces = [
        *under,
        *(line(xy(x, one.values), one.colour, 2.2, one.dash, one.name) for one in series),
        cursor(x, low, high),
        *(
            (
                held_in_view(xy(x, one.values), across, up, one.colour, 10, one.symbol)
                if runs_off
                else dots(each_point(xy(x, one.values)), one.colour, 10, one.symbol)
            )
            | {"legendgroup": one.name}
            for one in series
        ),
        *over,
    ]
    alt = f"{title}: {up['title']['text']} against {across['title']['text']}."
    return Panel(key, title, alt, chart(across, up), traces, [DragFrame(x)])


def share_axis(title: str, series: Sequence[Series]) -> Spec:
    """Per cent, from zero to above the highest value. Small wobbles are left looking small."""
    top = np.nanmax(np.concatenate([[0.15], *(one.values for one in series)]))
    return axis(title, 0, 1.15 * top, ".0%")


def angle_axis(title: str) -> Spec:
    return axis(title, 0, 180, ticks={angle: f"{angle}°" for angle in range(0, 181, 45)})


def angles_through(lines: Mapping[str, float]) -> tuple[Floats, dict[str, int]]:
    """Angles for a bar, from 0° to 180°, that meet each named one exactly; and their frames."""
    angles, marks = np.arange(0.0, 181, 2), dict[str, int]()
    for name, angle in lines.items():
        marks[name] = nearest(angles, angle)
        angles[marks[name]] = angle
    return angles, marks
