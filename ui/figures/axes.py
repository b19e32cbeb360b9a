"""Axes. Each has a title and a fixed range, so nothing jumps from frame to frame."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.geometry import Box
from chalkplot.ui.numbers import show
from chalkplot.ui.scene import Spec


def axis(
    title: str, low: float, high: float, form: str = "", ticks: Mapping[Any, str] | None = None
) -> Spec:
    """`form` is a d3 format for the ticks, such as ".0%"."""
    spec: Spec = {"title": {"text": title}, "type": "linear", "range": [float(low), float(high)]}
    if form:
        spec["tickformat"] = form
    if ticks is not None:
        spec |= {"tickvals": list(ticks), "ticktext": list(ticks.values()), "showgrid": False}
    return spec


def axis_around(title: str, values: Floats, room: float = 0.06, form: str = "") -> Spec:
    """An axis that holds all the finite values, with some room at each end."""
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (0, 1)
    spare = room * (high - low) or max(abs(high) / 10, 1)
    return axis(title, low - spare, high + spare, form)


def log_axis(title: str, low: float, high: float) -> Spec:
    """Ticks stand at powers of ten, and at 2 and 5 between them on a short axis."""
    first, last = np.log10(low), np.log10(high)
    steps = (1, 2, 5) if abs(last - first) < 2.2 else (1,)
    stride = int(abs(last - first) // 6) + 1
    powers = range(int(min(first, last)) - 1, int(max(first, last)) + 1)
    ticks = [step * 10.0**power for power in powers if power % stride == 0 for step in steps]
    texts = [show(tick).removeprefix("1×") for tick in ticks]
    return axis(title, first, last) | {"type": "log", "tickvals": ticks, "ticktext": texts}


def power_axis(title: str, low: float, high: float) -> Spec:
    """An even axis of exponents, labelled with their powers of ten. A field can lie on it."""
    powers = range(int(np.ceil(low)), int(np.floor(high)) + 1)
    return axis(title, low, high, ticks={k: show(10.0**k).removeprefix("1×") for k in powers})


def bare(low: float, high: float, title: str = "") -> Spec:
    """An axis without ticks, for a picture that has no scale."""
    return axis(title, low, high, ticks={}) | {"showline": False, "fixedrange": True}


def chart(x: Spec, y: Spec, equal: bool = False) -> Spec:
    """With `equal`, a unit is as long across as it is up, so angles and circles are true."""
    if equal:
        x, y = x | {"constrain": "domain"}, y | {"constrain": "domain", "scaleanchor": "x"}
    return {"xaxis": x, "yaxis": y}


def plane(box: Box, titles: tuple[str, ...], equal: bool = True) -> Spec:
    return chart(axis(titles[0], box.left, box.right), axis(titles[1], box.bottom, box.top), equal)


def space(
    x: Spec,
    y: Spec,
    z: Spec,
    sides: tuple[float, float, float],
    eye: tuple[float, float, float] = (-0.6, -1.2, 0.8),
) -> Spec:
    """Three axes, in a box with sides of these relative lengths, first seen from `eye`."""
    ratio = {name: side / max(sides) for name, side in zip("xyz", sides, strict=True)}
    camera = {"eye": dict(zip("xyz", eye, strict=True))}
    return {"scene": {"xaxis": x, "yaxis": y, "zaxis": z, "aspectratio": ratio, "camera": camera}}


def needing(pixels: int) -> Spec:
    """Part of a layout: its labels need this width. In a narrower panel they shrink."""
    return {"meta": {"width": pixels}}


def blank(box: Box, equal: bool = False, width: int = 390) -> Spec:
    """No axes at all, for a diagram."""
    return chart(bare(box.left, box.right), bare(box.bottom, box.top), equal) | needing(width)


def steps_axis(title: str, last: int, first: int = 0) -> Spec:
    """An axis for a count, with ticks at whole numbers only."""
    spec = axis(title, first, max(last, first + 1))
    return spec | {"dtick": 1} if last - first < 8 else spec
