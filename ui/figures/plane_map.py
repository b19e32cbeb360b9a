"""Pictures of a matrix acting on the plane."""

from collections.abc import Sequence

import numpy as np

from chalkplot.core.arrays import Floats, Ints
from chalkplot.core.maths.geometry import Box, direction, join, segments
from chalkplot.core.maths.linear import Eigen, svd
from chalkplot.ui.numbers import show
from chalkplot.ui.scene import DragSpot, Handle, Moving, Panel, Spec

from .axes import blank, plane
from .marks import area, arrow, boxes, label, line, xy
from .palette import BLUE, GREEN, GREY, ORANGE, PURPLE

CIRCLE = direction(np.linspace(0, 360, 73))
LETTER = (
    np.array(
        [[-3, -5], [-1, -5], [-1, -1], [2, -1], [2, 1], [-1, 1], [-1, 3], [4, 3], [4, 5], [-3, 5]]
    )
    / 8
)
BOX = Box(-2.7, 2.7, -2.15, 2.15)


def from_origin(tips: Floats) -> Floats:
    return segments(np.zeros_like(tips), tips)


def mapped(points: Floats, matrices: Floats | Sequence[Floats]) -> Moving:
    return Moving([points @ matrix.T for matrix in matrices])


def lattice(axes: Floats) -> Floats:
    """Grid lines half a unit apart, along two vectors (2, 2)."""
    lines = [[[k, -4], [k, 4]] for k in np.arange(-4, 4.1, 0.5)]
    return np.asarray(join(np.concatenate([lines, np.flip(lines, 2)])) @ axes)


def eigen_marks(found: Eigen) -> list[Spec]:
    if found.kind in ("none", "all"):
        return []
    names = [f"λ = {show(value, '.2f')}" for value in found.values[: len(found.vectors)]]
    return [
        line(segments(-9 * found.vectors, 9 * found.vectors), GREEN, 1.8, "dash", "eigenvectors"),
        label(-1.75 * found.vectors, names, GREEN, "bottom right"),
    ]


def matrix_panel(
    title: str, M: Floats, traces: Sequence[Spec], handles: Sequence[Handle] = ()
) -> Panel:
    """The matrix's two columns can be dragged. They set the controls a and c, and b and d."""
    columns = [
        arrow(from_origin(M.T[[j]]), colour, 1.5, f"column {j + 1}")
        for j, colour in enumerate((BLUE, ORANGE))
    ]
    spots = [DragSpot((M[0, 0], M[1, 0]), "a", "c"), DragSpot((M[0, 1], M[1, 1]), "b", "d")]
    alt = f"{title}. The plane, with the two columns of the matrix as arrows."
    return Panel(
        "plane", title, alt, plane(BOX, ("x", "y")), [*traces, *columns], [*handles, *spots]
    )


def stages_panel(stages: Sequence[Floats], names: Sequence[str], present: Ints) -> Panel:
    """The letter and the circle after each whole move. Frame t picks out `present[t]`."""
    reach = 1.1 * max(svd(M).stretches[0] for M in stages)
    row, column = np.divmod(np.arange(len(stages)), 2)
    x, y = 2.0 * column, -2.1 * row

    def shapes(outline: Floats) -> Floats:
        return join([outline @ M.T / reach + at for M, at in zip(stages, xy(x, y), strict=True)])

    traces = [
        area(
            Moving([boxes(x[k] - 1, x[k] + 1, y[k] - 1, y[k] + 1.1) for k in present]), GREY, 0.14
        ),
        area(shapes(CIRCLE), PURPLE, 0.12),
        area(shapes(LETTER), PURPLE, 0.7),
        label(xy(x, y + 0.95), list(names)),
    ]
    alt = "The shape after each of the moves."
    return Panel(
        "stages",
        "Move by move",
        alt,
        blank(Box(-1, 3, y[-1] - 1, 1.1), equal=True, width=200),
        traces,
    )
