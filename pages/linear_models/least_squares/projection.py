"""The fit of three points, as the shadow of one arrow on a plane in 3-D."""

import numpy as np

from chalkplot.core.arrays import Floats
from chalkplot.core.maths.geometry import Box, angle_between, length, segments
from chalkplot.core.models.least_squares import (
    LeastSquares,
    with_ones,
)
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis_around, plane, space
from chalkplot.ui.figures.marks import arrow, dots, each_point, label, line, sheet, xy
from chalkplot.ui.figures.palette import BLUE, GREEN, INK, MISTAKE
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import DragSpot, Grid, Moving, Panel, Scene
from chalkplot.ui.settings import Settings
from chalkplot.ui.snippet import Snippet

from .common import TOWARDS, YOUR_LINE, line_knobs, line_marks, lines_of

THREE_X = np.array([-1.0, 0.5, 2.0])
HEIGHTS = [
    Number(
        f"y{i + 1}", f"Height of point {i + 1}", y, "You can also drag the point.", -1.0, 3.0, 0.05
    )
    for i, y in enumerate((0.5, 2.9, 1.2))
]


def _space_panel(y: Floats, fitted: Floats) -> Panel:
    order = [0, 2, 1]  # with the middle point's axis upright, the plane lies like a floor
    A, origin, y, fitted = with_ones(THREE_X)[order], np.zeros(3), y[order], fitted[:, order]
    flat = Box(-0.2, 1.9, -0.5, 0.8).grid(9) @ A.T
    traces = [
        sheet(flat, (GREEN, GREEN), 0.16),
        *(arrow(np.array([origin, column]), GREEN, 2) for column in A.T),
        label(A.T, ["ones", "x"], GREEN, "top left"),
        arrow(np.array([origin, y]), BLUE, 3, "y"),
        arrow(Moving([np.array([origin, row]) for row in fitted]), INK, 3, "predictions"),
        line(Moving([np.array([row, y]) for row in fitted]), MISTAKE, 3.5, name="errors"),
        dots(each_point(fitted), INK, 8),
        label(y[None], "y", BLUE, "top right"),
    ]
    everything = np.vstack([flat.reshape(-1, 3), fitted, y])
    x, deep, up = (
        axis_around(f"Point {i + 1}", everything[:, j], 0.02) for j, i in enumerate(order)
    )
    wide, long, high = np.ptp(everything, axis=0)
    alt = "The three heights as one arrow in 3-D, above the plane of all that a line can predict."
    return Panel(
        "space",
        "One axis for each point. Drag to turn.",
        alt,
        space(x, deep, up, (wide, long, high), (0.8, -1, 0.5)),
        traces,
    )


def draw_projection(s: Settings) -> Scene:
    y = np.array([s.y1, s.y2, s.y3])
    _, lines, fitted = lines_of(s, THREE_X, y)
    errors, points = y - fitted, xy(THREE_X, y)
    lengths = length(errors)
    angles = [angle_between(errors, column) for column in with_ones(THREE_X).T]
    traces = [
        *line_marks(lines),
        line(Moving([segments(points, xy(THREE_X, row)) for row in fitted]), MISTAKE, 3),
        dots(points, BLUE, 24, opacity=0.5),
        label(points, ["  1", "  2", "  3"], BLUE, "top right"),
    ]
    knobs = [DragSpot((x, height), None, f"y{i + 1}") for i, (x, height) in enumerate(points)]
    alt = "Three points, a line, and the three errors."
    return Scene(
        caption=[
            "The points lie on this line, so y lies in the green plane and there is no error."
            if miss < 1e-9
            else "The error stands square to the green plane, so nothing in the plane is nearer "
            "to y."
            if np.isclose(miss, lengths[-1])
            else "Every line is one place in the green plane. The red error leans, so a nearer "
            "place exists."
            for miss in lengths
        ],
        panels=[
            _space_panel(y, fitted),
            Panel(
                "three",
                "Three points",
                alt,
                plane(Box(-1.5, 2.5, -1.3, 3.3), ("x", "y")),
                traces,
                [*knobs, *line_knobs(s)],
            ),
        ],
        grid=Grid(("space three",), (3, 2)),
        bar=TOWARDS,
        numbers={
            "length": Quantity(
                lengths,
                ".2f",
                "Length of the error",
                colour=MISTAKE,
                help="The square root of the squared misses, added up.",
            ),
            "ones": Quantity(
                angles[0],
                ".0f°",
                "Its angle to “ones”",
                help="At 90°, lifting or lowering the line cannot help.",
            ),
            "x": Quantity(
                angles[1], ".0f°", "Its angle to “x”", help="At 90°, tilting the line cannot help."
            ),
            **{f"e{i + 1}": Quantity(errors[:, i], ".2f") for i in range(3)},
        },
        snippet=Snippet(
            (
                f"""
                import numpy as np
                from chalkplot.core.models import LeastSquares
                x, y = np.array({THREE_X.tolist()}), np.array({y.tolist()})
                shadow = LeastSquares().fit(x[:, None], y).predict(x[:, None])
                predictions = (1 - way) * ({s.a} + {s.b} * x) + way * shadow
                """,
            ),
            "np.linalg.norm(y - predictions)",
            shows="length",
            bar="way",
        ),
    )


PROJECTION = View(
    key="projection",
    title="Shadow in 3-D",
    hint="Three heights make one arrow, y. The best fit is its shadow on a plane. Press play.",
    controls=(*HEIGHTS, *YOUR_LINE),
    draw=draw_projection,
    experiments=[
        Experiment(
            title="The shortest way down",
            question=(
                "The line moves to the best one. At what angle does the red error meet the green "
                "plane?"
            ),
            answers=("45°", "90°", "It depends on the points"),
            right=1,
            before=Setup(at=0),
            after=Setup(at="Best"),
            holds=lambda a, b: abs(a.ones - 90) > 5 and np.allclose([b.ones, b.x], 90),
            because=(
                "It stands at {b.ones} to one column and {b.x} to the other, and has shrunk from "
                "{a.length} to {b.length}. The shortest way to a plane is always square to it."
            ),
        ),
    ],
    maths=[
        Equation(
            r"\hat y = X\beta \qquad \lVert y - \hat y \rVert^2 = \sum_i e_i^2",
            "$X$ has two columns: ones, and $x$. $\\beta$ holds the intercept and the slope. The "
            "predictions $\\hat y$ are a mix of the columns, so they lie in a plane, the **column "
            "space**. $e_i$ is point $i$'s error.",
            "The errors are ({e1}, {e2}, {e3}), an arrow of length {length}",
        ),
        Equation(
            r"X^\top (y - X\beta) = 0 \qquad X = QR \;\Rightarrow\; R\beta = Q^\top y",
            "The error is square to each column: these are the normal equations again. To solve "
            "them, write $X$ as $Q$, whose columns are square to each other, times a triangle "
            "$R$. Inverting $X^\\top X$ can lose twice as many digits.",
        ),
    ],
    code=[LeastSquares],
)
