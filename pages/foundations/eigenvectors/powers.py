"""A matrix applied again and again."""

import numpy as np

from chalkplot.core.maths.geometry import direction
from chalkplot.core.maths.linear import eigen, power_iteration, svd, turn_between
from chalkplot.ui.controls import Number
from chalkplot.ui.figures.axes import axis
from chalkplot.ui.figures.marks import arrow, guide, label, line, xy
from chalkplot.ui.figures.palette import GREY, PURPLE
from chalkplot.ui.figures.plane_map import eigen_marks, from_origin, matrix_panel
from chalkplot.ui.figures.trend import Series, trend
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity
from chalkplot.ui.scene import Bar, DragSpot, Grid, Moving, Scene
from chalkplot.ui.settings import Settings

from .common import eigen_numbers, matrix_controls, matrix_of, matrix_snippet


def draw_powers(s: Settings) -> Scene:
    found, ns = eigen(M := matrix_of(s)), np.arange(16)
    fan, stretches = power_iteration(
        M, np.vstack([[s.vx, s.vy], direction(np.arange(3, 360, 10))]), ns[-1]
    )
    leads = found.leads
    off = np.abs(turn_between(fan[:, 0], found.vectors[0])) if leads else np.full(len(ns), np.nan)
    traces = [
        *eigen_marks(found),
        label(xy(s.vx - 0.05, s.vy), "v", PURPLE, "middle left", 16),
        line(Moving([from_origin(2 * tips[1:]) for tips in fan]), GREY, 1, opacity=0.6),
        arrow(Moving([from_origin(2 * tips[:1]) for tips in fan]), PURPLE, 4, "Mⁿv"),
    ]
    story = (
        "In the long run, nearly every direction swings towards the leading eigenvector."
        if leads
        else "No one eigenvalue is the largest in size, so the directions do not gather."
    )
    top = [guide(xy(ns, abs(found.values[0])), "largest |λ|")]
    return Scene(
        caption=story if fan[-1, 0].any() else "This v is squashed to zero, and stays there.",
        panels=[
            matrix_panel("M, again and again", M, traces, [DragSpot((s.vx, s.vy), "vx", "vy")]),
            trend(
                "stretch",
                "Stretch",
                ns,
                axis("n", 0, ns[-1]),
                axis("Stretch of the next step", 0, 1.15 * svd(M).stretches[0] or 1),
                [Series(stretches[:, 0], PURPLE)],
                top,
            ),
        ],
        grid=Grid(("plane stretch",), (2, 1)),
        bar=Bar("n", ns, start=2),
        numbers={
            "off": Quantity(
                off,
                ".1f°",
                "Off the leading line",
                help="The angle to the eigenvector that is stretched most.",
            ),
            "stretch": Quantity(
                stretches[:, 0],
                ".2f",
                "Next stretch",
                colour=PURPLE,
                help="How much longer the vector gets from one more use of M.",
            ),
            **eigen_numbers(M, found),
        },
        notes=["Only directions are drawn: each vector is set back to one length."],
        snippet=matrix_snippet(
            M,
            "power_iteration",
            f"_, stretches = power_iteration(M, np.array({[[s.vx, s.vy]]}), n)",
            "stretches[-1, 0]",
            "stretch",
            "n",
        ),
    )


POWERS = View(
    key="powers",
    title="Powers",
    hint="Step along the bar to apply the matrix again and again.",
    controls=(
        matrix_controls,
        Number("vx", "v, across", -1.0, "You can also drag its ring.", -2, 2, 0.05, more=True),
        Number("vy", "v, up", 1.75, "You can also drag its ring.", -2, 2, 0.05, more=True),
    ),
    draw=draw_powers,
    experiments=[
        Experiment(
            title="Fifteen times",
            question="We apply M fifteen times to a whole fan of vectors. Where do they point?",
            answers=("All along one line", "Along two lines, half each", "Still all around"),
            right=0,
            before=Setup(at=0),
            after=Setup(at=15),
            holds=lambda a, b: a.off > 45 and b.off < 0.01 and np.isclose(b.stretch, b.largest),
            because=(
                "The part along the leading eigenvector grows fastest, and swamps the other. v "
                "began {a.off} off that line, and ends {b.off} off."
            ),
        ),
    ],
    maths=[
        Equation(
            r"M^n v = \lambda_1^n\, c_1 v_1 + \lambda_2^n\, c_2 v_2",
            "Write $v$ as $c_1 v_1 + c_2 v_2$, a mix of the two eigenvectors. Each of the $n$ "
            "steps multiplies each part by its own eigenvalue $\\lambda$. "
            "The larger in size wins, unless its part was zero.",
            "At n = {bar}, the next stretch is {stretch}. The largest |λ| is {largest}",
        ),
    ],
    code=[power_iteration],
)
