"""Points that say which row they are, when they are pointed at. See assets/src/render/names.js."""

from collections.abc import Sequence
from itertools import compress

from chalkplot.core.arrays import Ints
from chalkplot.ui.scene import Spec


def named(points: Spec, names: Sequence[str]) -> Spec:
    return points | {"meta": {"rows": list(names)}}


def named_by_class(marks: Sequence[Spec], y: Ints, names: Sequence[str]) -> list[Spec]:
    """`marks` has the points of each class, as `class_dots` gives them."""
    return [named(mark, list(compress(names, y == k))) for k, mark in enumerate(marks)]
