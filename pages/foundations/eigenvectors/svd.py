"""Any matrix as a turn, a stretch and a turn."""

import numpy as np

from chalkplot.core.maths.linear import TurnStretchTurn, determinant, eigen, svd
from chalkplot.ui.figures.marks import area, arrow, line
from chalkplot.ui.figures.palette import GREEN, GREY, PURPLE
from chalkplot.ui.figures.plane_map import (
    CIRCLE,
    LETTER,
    from_origin,
    mapped,
    matrix_panel,
    stages_panel,
)
from chalkplot.ui.lesson import Equation, Experiment, Setup, View
from chalkplot.ui.numbers import Quantity, show
from chalkplot.ui.scene import Bar, Grid, Scene
from chalkplot.ui.settings import Settings

from .common import eigen_numbers, matrix_controls, matrix_of, matrix_snippet


def draw_svd(s: Settings) -> Scene:
    parts = svd(M := matrix_of(s))
    first, (long, short), last = (
        show(parts.first, ".0f°"),
        parts.stretches,
        show(parts.last, ".0f°"),
    )
    stories = [
        f"First, turn by {first}, so that the two green arrows lie along the axes.",
        f"Then stretch x by {long:.2f}, and y by {short:.2f}.",
        *["The determinant is negative, so flip y over."] * parts.flips,
        f"Last, turn by {last}. Together, these moves are M.",
    ]
    moves = np.arange(12 * len(stories) + 1) / 12
    steps = [parts.after(move) for move in moves]
    traces = [
        line(CIRCLE @ M.T, GREY, 1.3, "dash", "M's result"),
        line(np.vstack([LETTER, LETTER[:1]]) @ M.T, GREY, 1.3, "dash"),
        area(mapped(CIRCLE, steps), PURPLE, 0.12),
        area(mapped(LETTER, steps), PURPLE, 0.55),
        arrow(mapped(from_origin(parts.after(1)), steps), GREEN, 3),
    ]
    names = ["Turn", "Stretch", *["Flip"] * parts.flips, "Turn again"]
    numbers = eigen_numbers(M, eigen(M))
    return Scene(
        caption=[stories[max(int(np.ceil(move)) - 1, 0)] for move in moves],
        panels=[
            matrix_panel("Turn, stretch, turn", M, traces),
            stages_panel(
                steps[::12],
                ["Start", *(f"{k}. {name}" for k, name in enumerate(names, 1))],
                np.ceil(moves).astype(int),
            ),
        ],
        grid=Grid(("plane stages",), (4, 3)),
        bar=Bar("Moves", moves, ".1f", 24, {name: 12 * (k + 1) for k, name in enumerate(names)}),
        numbers={
            "singular": Quantity(
                f"{long:.2f}, {short:.2f}",
                label="Singular values",
                colour=PURPLE,
                help="The most and the least that the matrix stretches anything.",
            ),
            "values": numbers["values"],
            "det": Quantity(
                float(determinant(M)),
                ".2f",
                "Determinant",
                help="What areas are multiplied by. Below 0, the plane is flipped.",
            ),
            "area": Quantity(
                determinant(np.array(steps)),
                ".2f",
                "Area so far",
                help="What areas have been multiplied by, up to this move.",
            ),
            "long": Quantity(long, ".2f"),
            "largest": numbers["largest"],
            "first": Quantity(first),
            "last": Quantity(last),
        },
        snippet=matrix_snippet(
            M, "svd", "step = svd(M).after(moves)", "np.linalg.det(step)", "area", "moves"
        ),
    )


SVD = View(
    key="svd",
    title="SVD",
    hint="Any matrix, even one with no eigenvector, is a turn, a stretch and a turn. Press play.",
    controls=(matrix_controls,),
    draw=draw_svd,
    experiments=[
        Experiment(
            title="Eigenvalues or singular values?",
            question=(
                "Both of a shear's eigenvalues are 1. What is the most that it stretches any "
                "vector?"
            ),
            answers=("Exactly 1", "More than 1", "Less than 1"),
            right=1,
            before=Setup({"matrix": "shear"}, at=0),
            after=Setup({"matrix": "shear"}, at="Turn again"),
            holds=lambda a, b: b.largest == 1 and b.long > 1.5,
            because=(
                "Its singular values are {b.singular}. The SVD is the eigendecomposition only for "
                "a symmetric matrix with no negative eigenvalue."
            ),
        ),
    ],
    maths=[
        Equation(
            r"M = U \Sigma V^\top",
            "In the **SVD**, or singular value decomposition, $V^\\top$ and $U$ only turn or flip. "
            "$\\Sigma$ stretches along the axes by the singular values, which are never negative. "
            "They are the roots of the eigenvalues of $M^\\top M$. The SVD is the "
            "eigendecomposition only if $M$ is symmetric, with no negative eigenvalue. And "
            "$M^\\top M = P D^2 P^{-1}$, with $M$'s eigenvectors in $P$ and its eigenvalues in "
            "$D$, needs a symmetric $M$.",
            "Turn by {first}, stretch by {singular}, and turn by {last}",
        ),
    ],
    code=[svd, TurnStretchTurn],
)
