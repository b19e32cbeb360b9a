"""Whether a scene's marks lie inside their axes, and its labels inside their panels.

Panels are sized as the stage lays them out on a laptop and on a phone, and text is measured by a
rough width for each letter.
"""

from functools import cache
from unicodedata import east_asian_width

import numpy as np

from chalkplot.ui.scene import Growing, Moving

LAPTOP, PHONE = (790, 468), 358  # the pixels that all the panels share
HEADING, SPARE = 20, 14  # a panel's title; and how far a label may stand outside the axes
OFFSET = np.array([7, 4])  # of a label that stands beside its point
SMALLEST = 10  # pixels of text


def _frames(value, frames):
    if isinstance(value, Moving):
        return value.each
    return [value.values[: value.stops.max()] if isinstance(value, Growing) else value] * frames


def _shares(values, axis):
    """From 0 at one end of the axis to 1 at the other."""
    values, (low, high) = np.asarray(values, float), axis["range"]
    if axis["type"] == "log":
        values = np.log10(np.maximum(values, 1e-300))
    return (values - low) / (high - low)


def marks_outside(panel):
    """Points, and the tops of changing bars, that cannot be seen. Lines and shading may run on."""
    axes = panel.layout.get("scene", panel.layout)
    for i, trace in enumerate(panel.traces):
        bars = "fill" in trace and isinstance(trace["y"], Moving) and axes["yaxis"]["range"][0] == 0
        names = "xyz" if trace.get("mode") == "markers" else "y" * bars
        for name in (name for name in names if name in trace):
            values = np.concatenate(_frames(trace[name], 1))
            outside = np.abs(_shares(values, axes[f"{name}axis"]) - 0.5) > 0.51
            if outside.any():
                yield f"{panel.key}: {trace['name'] or i} has {name} = {values[outside][0]:.3g}"


def panel_sizes(scene, panel):
    """Its width and height on a laptop, and on a phone."""
    grid, keys = scene.grid, [each.key for each in scene.panels]
    cells = np.array([row.split() for row in grid.rows] if grid else [keys])
    widths, heights = (grid.widths, grid.heights) if grid else ([1] * len(keys), [1])
    shapes = {
        key: (
            np.dot(widths, (cells == key).any(axis=0)) / sum(widths),
            np.dot(heights, (cells == key).any(axis=1)) / sum(heights),
        )
        for key in keys
    }
    wide, high = shapes[panel.key]
    largest = wide * high == max(a * b for a, b in shapes.values())
    stacked = (290 if largest else 230) if wide < 1 or high == 1 else 60 + 240 * high
    return {
        "laptop": (wide * (LAPTOP[0] + 12) - 12, high * LAPTOP[1] - HEADING),
        "phone": (PHONE, stacked),
    }


def _plot_area(layout, width, height):
    def room(axis):
        bare = axis.get("tickvals") == [] or axis.get("showticklabels") is False
        return (4 if bare else 24) + 18 * bool(axis["title"]["text"]), bare

    (left, bare), (bottom, _) = room(layout["yaxis"]), room(layout["xaxis"])
    area = np.array([width - left - 14 * (not bare) - 14, height - bottom - 4])
    if "scaleanchor" in layout["yaxis"]:
        spans = np.array([np.ptp(layout[name]["range"]) for name in ("xaxis", "yaxis")])
        return spans * (area / spans).min()
    return area


def _width(letter):
    if east_asian_width(letter) in "WF":
        return 1
    return 0.3 if letter in " .,:;il()'’tfjr" else 0.85 if letter in "%mwMW" else 0.58


@cache
def _extent(text):
    """The width and height of a label, in units of its font's size."""
    lines = text.split("\n")
    return max(sum(map(_width, line)) for line in lines), 1.1 * len(lines) - 0.3


def _labels(trace, frames):
    """The x, y and text of each label that a trace shows in any frame."""
    keys = ("x", "y", "text")
    moves = any(isinstance(trace[key], Moving) for key in keys)
    each = (_frames(trace[key], frames if moves else 1) for key in keys)
    across, up, written = [], [], []
    for x, y, texts in zip(*each, strict=True):
        texts = [texts] * len(x) if isinstance(texts, str) else texts[: len(x)]
        across.append(x[: len(texts)])
        up.append(y[: len(texts)])
        written.extend(texts)
    return np.concatenate(across), np.concatenate(up), written


def labels_astray(scene, panel):
    """Labels that are cut off, or too small to read."""
    traces = [trace for trace in panel.traces if trace.get("mode") == "text"]
    if "scene" in panel.layout or not traces:
        return
    layout, sizes = panel.layout, panel_sizes(scene, panel)
    areas = {screen: _plot_area(layout, *size) for screen, size in sizes.items()}
    for trace in traces:
        x, y, texts = _labels(trace, scene.frames)
        shares = np.transpose([_shares(x, layout["xaxis"]), _shares(y, layout["yaxis"])])
        extents = np.array([_extent(text) for text in texts]).reshape(-1, 2)
        level, side = trace["textposition"].split()
        lean = np.array(
            [{"left": -1, "right": 1}.get(side, 0), {"bottom": -1, "top": 1}.get(level, 0)]
        )
        for screen, area in areas.items():
            shrink = min(max(sizes[screen][0] / layout.get("meta", {}).get("width", 1), 0.6), 1)
            if (size := shrink * trace["textfont"]["size"]) < SMALLEST:
                yield f"{panel.key}: text of {size:.1f} px on a {screen}"
            halves = size / 2 * extents
            middles = area * shares + lean * (halves + OFFSET)
            cut = (np.abs(middles - area / 2) + halves > area / 2 + SPARE).any(axis=1)
            if lost := [texts[i] for i in np.flatnonzero(cut) if texts[i]]:
                yield f"{panel.key}: “{lost[0]}” is cut off on a {screen}"
