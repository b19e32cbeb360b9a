"""Lines, dots, areas, labels and fields. A mark with a `name` is listed in its panel's legend.

Points are an array (n, 2), or (n, 3) in space, and may be `Moving` or `Growing`. A row of NaN
lifts the pen. Later marks are drawn over earlier ones.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.maths.geometry import Box
from chalkplot.ui.scene import Growing, Moving, Spec

from .palette import GREY, INK, PAPER

Places: TypeAlias = Floats | Moving | Growing
NOWHERE = np.empty((0, 2))


def xy(*columns: Any) -> Floats:
    """Points from their coordinates. A single number is repeated."""
    points = np.empty((np.broadcast(*columns).size, len(columns)))
    for j, column in enumerate(columns):
        points[:, j] = column
    return points


def each_point(points: Floats) -> Moving:
    """One of the points (frames, 2) in each frame."""
    return Moving(points[:, None])


def _scatter(points: Places, mode: str, name: str, opacity: float) -> Spec:
    columns: list[Any]
    if isinstance(points, Moving):
        width = points.each[0].shape[1]
        columns = [Moving([frame[:, j] for frame in points.each]) for j in range(width)]
    elif isinstance(points, Growing):
        columns = [Growing(column, points.stops) for column in points.values.T]
    else:
        columns = list(points.T)
    kind = "scatter3d" if len(columns) == 3 else "scatter"
    places = dict(zip("xyz", columns, strict=False))
    return {"type": kind, "mode": mode, "name": name, "opacity": opacity, **places}


def line(
    points: Places,
    colour: str = INK,
    width: float = 2,
    dash: str = "solid",
    name: str = "",
    opacity: float = 1,
) -> Spec:
    style = {"color": colour, "width": width, "dash": dash}
    return _scatter(points, "lines", name, opacity) | {"line": style}


def dots(
    points: Places,
    colour: str = INK,
    size: float | Floats | Moving = 8,
    symbol: str = "circle",
    name: str = "",
    opacity: float = 1,
    ids: Ints | Moving | None = None,
) -> Spec:
    """Markers. A symbol that ends in "-open" is an outline. Those with `ids` can be dragged."""
    rim = (
        1.6
        if symbol.endswith("-open")
        else 0.8
        if isinstance(size, float | int) and size >= 7
        else 0
    )
    marker = {"color": colour, "size": size, "symbol": symbol}
    trace = _scatter(points, "markers", name, opacity)
    trace["marker"] = marker | {"line": {"color": PAPER, "width": rim}, "opacity": 1}
    return trace if ids is None else trace | {"customdata": ids}


def held_in_view(
    points: Floats, across: Spec, up: Spec, colour: str, size: float, symbol: str = "circle"
) -> Spec:
    """One of the points (frames, 2) in each frame. Off the axes, it is an arrowhead on the edge."""
    low, high = np.transpose(
        [
            np.sort(10 ** np.array(own["range"]) if own["type"] == "log" else own["range"])
            for own in (across, up)
        ]
    )
    ways = [points[:, 1] > high[1], points[:, 1] < low[1], points[:, 0] > high[0]]
    heads = [f"triangle-{way}" for way in ("up", "down", "right", "left")]
    symbols = np.select([*ways, points[:, 0] < low[0]], heads, symbol).tolist()
    mark = dots(each_point(points.clip(low, high)), colour, size, symbol)
    if set(symbols) != {symbol}:
        mark["marker"]["symbol"] = Moving(symbols)
    return mark


def area(
    outline: Places, colour: str, opacity: float = 0.2, name: str = "", overlap: bool = False
) -> Spec:
    """An outline inside another makes a hole, or with `overlap` a darker patch."""
    trace = _scatter(outline, "none", name, opacity) | {"fill": "toself", "fillcolor": colour}
    return trace | {"meta": {"overlap": True}} if overlap else trace


def label(
    points: Places,
    text: str | Sequence[str] | Moving,
    colour: str = INK,
    position: str = "middle center",
    size: float = 13,
) -> Spec:
    """Text beside each point. "top left" puts it above the point and to its left."""
    font = {"color": colour, "size": size}
    return _scatter(points, "text", "", 1) | {
        "text": text,
        "textposition": position,
        "textfont": font,
    }


def arrow(points: Places, colour: str, width: float = 2.5, name: str = "") -> Spec:
    """A line with a head at the end of each piece."""
    head = {"color": colour, "size": 5 + 2.5 * width}
    return line(points, colour, width, name=name) | {"mode": "lines+markers", "marker": head}


def threads(points: Floats, widths: Floats, colour: str, name: str = "") -> Spec:
    """Separate segments, whose widths in pixels (frames, segments) change."""
    tenths = np.asarray((10 * widths).clip(0, 255).round(), np.uint8)
    return line(points, colour, name=name, opacity=0.7) | {"meta": {"widths": Moving(list(tenths))}}


def cursor(places: Floats, low: float, high: float) -> Spec:
    """An upright line that stands at one of the places (frames,) in each frame."""
    return line(Moving(xy(places, low, places, high).reshape(-1, 2, 2)), INK, 1.5)


def guide(points: Places, name: str = "") -> Spec:
    return line(points, GREY, 1.3, "dash", name)


def field(
    values: Floats | Moving, box: Box, shades: Sequence[str], limits: tuple[float, float] = (0, 1)
) -> Spec:
    """Cells (rows, columns) that fill the box from its bottom left, shaded from low to high.

    A NaN cell is left clear.
    """
    rows, columns = (values.each[0] if isinstance(values, Moving) else values).shape
    dx, dy = (box.right - box.left) / columns, (box.top - box.bottom) / rows
    return {
        "type": "heatmap",
        "z": values,
        "x0": box.left + dx / 2,
        "dx": dx,
        "y0": box.bottom + dy / 2,
        "dy": dy,
        "zmin": limits[0],
        "zmax": limits[1],
        "colorscale": [[i / (len(shades) - 1), shade] for i, shade in enumerate(shades)],
        "showscale": False,
    }


def _in_bytes(shares: Floats) -> Ints | Moving:
    """Pictures (frames, rows, columns). A single one is sent as a constant."""
    frames = np.asarray(np.nan_to_num(255 * shares, nan=127).clip(0, 255).round(), np.uint8)
    return Moving(list(frames)) if len(frames) > 1 else frames[0]


def wash(shares: Floats, box: Box, shades: Sequence[str], opacity: float = 0.45) -> Spec:
    """A smooth field for each frame (frames, m, m), measured on `box.grid(m)`, from 0 to 1."""
    dx, dy = np.array([box.right - box.left, box.top - box.bottom]) / (shares.shape[1] - 1) / 2
    cells = Box(box.left - dx, box.right + dx, box.bottom - dy, box.top + dy)
    trace = field(_in_bytes(shares), cells, shades, (0, 255))
    return trace | {"zsmooth": "best", "opacity": opacity}


def tiles(
    shares: Floats,
    places: Sequence[Box],
    shades: Sequence[str],
    enlarge: str = "",
    names: Sequence[str] = (),
) -> Spec:
    """A small picture in each place, for each frame: (frames, places, m, m), from 0 to 1.

    Pointing at one shows it, with its name, in the panel whose key is `enlarge`.
    """
    values = _in_bytes(shares.reshape(len(shares), -1, shares.shape[-1]))
    meta = {"tiles": [list(map(float, box)) for box in places], "enlarge": enlarge, "names": names}
    smooth = {"zsmooth": "best"} if enlarge else {}
    return field(values, places[0], shades, (0, 255)) | {"meta": meta} | smooth


def sheet(points: Floats | Moving, shades: tuple[str, str], opacity: float) -> Spec:
    """A surface in space through a grid of points (m, m, 3), shaded from low to high."""
    x, y, z = (
        Moving([p[..., j] for p in points.each]) if isinstance(points, Moving) else points[..., j]
        for j in range(3)
    )
    colours = [[0, shades[0]], [1, shades[1]]]
    return {"type": "surface", "x": x, "y": y, "z": z, "colorscale": colours, "opacity": opacity}


def between(x: Floats, low: Floats | float, high: Floats | float) -> Floats:
    """The outline of the region between two curves."""
    return np.vstack([xy(x, low), xy(x, high)[::-1]])


def boxes(left: Any, right: Any, bottom: Any, top: Any) -> Floats:
    """The outlines of rectangles, for bars."""
    sides = xy(left, right, bottom, top, np.nan)
    return sides[:, [0, 2, 1, 2, 1, 3, 0, 3, 0, 2, 4, 4]].reshape(-1, 2)


def layer(name: str, *marks: Spec) -> list[Spec]:
    """Marks that a tour can show or hide by this name. A name in the legend serves as well."""
    return [mark | {"legendgroup": name} for mark in marks]


def key(name: str, colour: str, symbol: str = "square", opacity: float = 1) -> Spec:
    """An entry in the legend, with nothing in the picture."""
    return dots(xy(np.nan, np.nan), colour, 9, symbol, name, opacity)
